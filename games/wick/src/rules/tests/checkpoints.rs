use jostle::Movement::Swim;
use jostle::Save;

use super::*;

/// A night with something in each list: a tide, a shrine, embers and the giant's rubble.
fn busy_night() -> Play {
    let mut play = Play::new(&Start::new(4).level(3), &[Swim], None);
    let night = play.night();
    let rock = Island::all_cells().find(|&it| night.island.ground(it) == Ground::Rock).unwrap();
    night.island.change(rock, Ground::Rubble, &mut night.world, night.grid).unwrap();
    night.shrine = Some(Shrine { at: night.island.shrines[1], charge: 7 });
    night.tides -= 1;
    night.drop_ember(night.island.shores[0], 9);
    play.let_the_bot_play(3 * SECOND);
    play
}

#[test]
fn a_saved_night_comes_back_as_it_stood_and_plays_on() {
    const NIGHT: Save<Checkpoint> = Save::new("night", 1);
    let mut play = busy_night();
    let saved = Start::new(0).saved(NIGHT, &play.night().checkpoint()).load(NIGHT).unwrap();
    let facts = |night: &Night| {
        let (hero, Night { island, embers, shrine, tide, .. }) =
            (night.heroes[0].as_ref().unwrap(), night);
        let afoot = night.creatures.iter().filter(|it| !matches!(it.state, State::Adrift(_)));
        let creatures: Vec<_> = afoot.map(|it| (it.kind, it.at, it.health)).collect();
        let hero = (hero.kind, hero.at, hero.hearts, hero.embers, hero.gear);
        let progress =
            (night.ticks, night.score(), night.level, night.progress(), night.lantern.flame);
        assert!(shrine.is_some() && tide.is_some() && !embers.is_empty());
        format!("{:?}", (island, hero, progress, creatures, embers, shrine, tide))
    };
    let before = facts(play.night());
    *play.night() = Night::resume(&saved).unwrap();
    assert_eq!(facts(play.night()), before);

    let kills = play.night().kills;
    play.let_the_bot_play(5 * SECOND);
    assert!(play.night().kills > kills);
}

#[test]
fn a_damaged_night_is_refused_with_the_name_of_the_part() {
    type List = fn(&mut Checkpoint) -> &mut Vec<i32>;
    let parts: [(&str, List); 9] = [
        ("clock", |it| &mut it.clock),
        ("progress", |it| &mut it.progress),
        ("hero", |it| &mut it.hero),
        ("gear", |it| &mut it.gear),
        ("rubble", |it| &mut it.rubble),
        ("creatures", |it| &mut it.creatures),
        ("embers", |it| &mut it.embers),
        ("shrine", |it| &mut it.shrine),
        ("tide", |it| &mut it.tide),
    ];
    let damages: [fn(&mut Vec<i32>); 3] = [
        |list| list.push(0),
        |list| list[0] = i32::MAX,
        |list| *list.last_mut().unwrap() = i32::MIN,
    ];
    let whole = busy_night().night().checkpoint();
    for (part, list) in parts {
        for damage in damages {
            let mut saved = whole.clone();
            damage(list(&mut saved));
            let error = Night::resume(&saved).unwrap_err().to_string();
            assert_eq!(error, format!("the saved night is damaged, in its `{part}`"));
        }
    }
}
