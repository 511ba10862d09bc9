//! All that is heard of a night. Each seat hears what its own camera sees, from that side.

pub(crate) mod effects;
pub(crate) mod music;

use jostle::{Rect, Sound, Tick};

use self::effects::*;
use crate::rules::{Cue, CueKind, DAWN, Hero, Night, SEATS, Species, Weapon};
use crate::view::LOW_FLAME;

/// How long one piece of music takes to give way to the next, in milliseconds.
pub(crate) const CROSS_FADE: u16 = 1200;
/// How far outside the screen something can still be heard, in pixels.
const EARSHOT: i32 = 60;
/// How far to one side a sound at the screen's edge is, in percent.
const WIDEST_PAN: i32 = 80;
/// For each so many creatures, their feet are one percent louder.
const CREATURES_PER_PERCENT: usize = 130;
/// The notes of a minor pentatonic scale, in percent of the first, which embers climb.
const SCALE: [i32; 6] = [100, 119, 133, 150, 178, 200];

/// The sounds that a horde would make hundreds of at once. After one, its kind rests.
#[derive(Clone, Copy)]
enum Din {
    Hit,
    Pop,
    Ping,
    Slam,
    Splash,
    Blast,
    Crumble,
    Ember,
    Sizzle,
}

/// How long each [`Din`] rests, in ticks.
const RESTS: [u8; 9] = [5, 4, 6, 7, 10, 6, 10, 4, 12];

/// What each seat has heard lately.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Listeners {
    /// The ticks that each [`Din`] still rests for.
    rests: [[u8; RESTS.len()]; SEATS],
}

impl Listeners {
    /// Plays the night's last tick. `views` are the parts of the island that the seats see.
    pub(crate) fn listen(&mut self, tick: &mut Tick, night: &Night, views: [Rect; SEATS]) {
        let seats = tick.seats();
        // The first seat always listens, since a screen with no seat hears what that does.
        for seat in (0..SEATS).filter(|&seat| seat == 0 || seats.is_some_and(|seats| seats[seat])) {
            let (rests, view) = (&mut self.rests[seat], views[seat]);
            *rests = rests.map(|rest| rest.saturating_sub(1));
            for cue in &night.cues {
                let is_heard = match cue.kind {
                    CueKind::Ember(own) | CueKind::CardMoved(own) | CueKind::CardTaken(own) => {
                        seats.is_none() || usize::from(own) == seat
                    }
                    kind => carries_far(kind) || view.grow(EARSHOT).contains(cue.at),
                };
                if let Some(din) = din(cue.kind).filter(|_| is_heard) {
                    if rests[din as usize] > 0 {
                        continue;
                    }
                    rests[din as usize] = RESTS[din as usize];
                }
                if let Some(sound) = is_heard.then(|| sound(cue, night)).flatten() {
                    let side = (cue.at.x - view.center().x) / (view.w / 2) * WIDEST_PAN;
                    tick.play_for(seat, &sound.pan(side.round().clamp(-WIDEST_PAN, WIDEST_PAN)));
                }
            }
        }
        if !night.is_waiting() {
            let volume = night.creatures.len() / CREATURES_PER_PERCENT;
            tick.keep_playing(&SKITTER.volume(volume.min(100) as u8));
            if night.lantern.brightness() < LOW_FLAME {
                tick.keep_playing(&HEARTBEAT);
            }
        }
    }
}

/// The music that a night calls for.
pub(crate) fn theme(night: &Night) -> &'static Sound {
    match night.giant() {
        Some(_) => &music::GIANT,
        None if night.ticks < DAWN / 2 => &music::WATCH,
        None => &music::SWARM,
    }
}

/// Whether something is heard all over the island.
fn carries_far(kind: CueKind) -> bool {
    use CueKind::*;
    matches!(
        kind,
        LanternBitten
            | LevelUp
            | ShrineWoke
            | ShrineTaken
            | Tide(_)
            | GiantCame
            | Stomp(_)
            | Down(_)
            | Killed(Species::Giant)
    )
}

fn din(kind: CueKind) -> Option<Din> {
    Some(match kind {
        CueKind::Killed(Species::Giant) => return None,
        CueKind::Hit(_) => Din::Hit,
        CueKind::Killed(_) => Din::Pop,
        CueKind::Bounced(_) => Din::Ping,
        CueKind::Slammed => Din::Slam,
        CueKind::Splash => Din::Splash,
        CueKind::Blast(_) => Din::Blast,
        CueKind::Smashed(_) | CueKind::CrateBroke => Din::Crumble,
        CueKind::Ember(_) => Din::Ember,
        CueKind::LanternBitten => Din::Sizzle,
        _ => return None,
    })
}

fn sound(cue: &Cue, night: &Night) -> Option<Sound> {
    // No two hits in a row have quite the same pitch.
    let detuned = |percent: i32| percent + cue.at.x.raw().rem_euclid(17) - 8;
    Some(match cue.kind {
        CueKind::Fired(Weapon::Feather) => FEATHER.pitch(detuned(100)),
        CueKind::Fired(Weapon::Shard) => SHARD,
        CueKind::Fired(Weapon::Blade) => BLADE.pitch(detuned(100)),
        CueKind::Fired(Weapon::Boulder) => BOULDER,
        CueKind::Fired(Weapon::Crate) => CRATE,
        CueKind::Fired(Weapon::Wave) => WAVE,
        CueKind::Fired(Weapon::Bomb) => BOMB,
        CueKind::Fired(Weapon::Bell) => BELL,
        CueKind::Bounced(Weapon::Boulder) | CueKind::Slammed => SLAM,
        CueKind::Bounced(_) => PING.pitch(detuned(100)),
        CueKind::Killed(Species::Giant) | CueKind::GiantCame => ROAR,
        CueKind::Hit(species) => HIT.pitch(detuned(voice(species))),
        CueKind::Killed(species) => POP.pitch(detuned(voice(species))),
        CueKind::Splash => SPLASH,
        CueKind::Blast(_) => BLAST.pitch(detuned(100)),
        CueKind::Flare(_) => FLARE,
        CueKind::Stomp(_) => STOMP,
        CueKind::Smashed(_) => CRUMBLE,
        CueKind::CrateBroke => CRUMBLE.pitch(200).volume(35),
        CueKind::Ember(seat) => {
            let carried = night.heroes[usize::from(seat)].as_ref()?.embers.min(Hero::MOST_EMBERS);
            EMBER.pitch(SCALE[carried as usize * (SCALE.len() - 1) / Hero::MOST_EMBERS as usize])
        }
        CueKind::Hurt(_) => HURT,
        CueKind::Down(_) => DOWN,
        CueKind::Revived(_) | CueKind::Healed(_) | CueKind::Joined(_) => MEND,
        CueKind::LevelUp | CueKind::ShrineTaken => LEVEL_UP,
        CueKind::CardMoved(_) => CURSOR,
        CueKind::CardTaken(_) => CONFIRM,
        CueKind::LanternBitten => SIZZLE,
        CueKind::ShrineWoke => CHIME,
        CueKind::Tide(_) => HORN,
        CueKind::Ring(_) | CueKind::Left(_) => return None,
    })
}

/// The pitch at which a creature is hit, in percent. The larger it is, the lower.
fn voice(species: Species) -> i32 {
    match species {
        Species::Bat => 160,
        Species::Mite => 120,
        Species::Crab | Species::Puffer => 90,
        Species::Slime => 70,
        Species::Beetle | Species::Giant => 45,
    }
}
