//! How clips are timed, picked and interrupted.

use jostle_collide::Vec2;
use jostle_draw::{Animator, Canvas, Color, DrawError, Facing, Image, Sheet};

fn sheet() -> Result<Sheet, DrawError> {
    let image = Image::from_fn(16, 1, |x, _| Color::rgb(x as u8, 0, 0));
    Sheet::grid(&image, 2, 1)?
        .clip("idle", [7], 100)?
        .timed_clip("Walk-Right", [(1, 50), (2, 100)])?
        .clip("swim_up", [3], 100)?
        .clip("dash", [4, 5], 50)?
        .clip("hurt", [6], 50)
}

fn frames(animator: &mut Animator, ticks: usize) -> Vec<usize> {
    let sheet = sheet().unwrap();
    let next = |_| {
        let frame = animator.frame(&sheet);
        animator.tick(&sheet);
        frame
    };
    (0..ticks).map(next).collect()
}

#[test]
fn a_loop_shows_each_frame_for_its_time() {
    let mut hero = Animator::new();
    hero.steer(Vec2::px(1, 0), "walk");
    assert_eq!(frames(&mut hero, 4), [1, 1, 1, 2]);
    hero.steer(Vec2::px(2, 0), "walk");
    assert_eq!(frames(&mut hero, 6), [2, 2, 2, 2, 2, 1]);
}

#[test]
fn the_loop_follows_the_direction_and_the_gait() {
    let mut hero = Animator::new();
    let mut frame = |x, y, gait| {
        hero.steer(Vec2::px(x, y), gait);
        frames(&mut hero, 1)[0]
    };
    assert_eq!([frame(0, -1, "swim"), frame(0, 0, "swim"), frame(0, 1, "fly")], [3, 7, 7]);
}

#[test]
fn a_missing_side_is_the_other_side_mirrored() {
    let mut canvas = Canvas::new(2, 1);
    canvas.sprite(sheet().unwrap().look("walk_left", 0), Vec2::px(0, 0));
    assert_eq!(canvas.image().pixels(), [3, 2].map(|red| Color::rgb(red, 0, 0)));
}

#[test]
fn only_an_equal_or_higher_priority_interrupts_and_the_loop_returns() {
    let mut hero = Animator::new();
    assert!(hero.interrupt("dash", 1));
    assert!(!hero.interrupt("hurt", 0));
    assert_eq!(frames(&mut hero, 7), [4, 4, 4, 5, 5, 5, 7]);
    assert!(hero.interrupt("dash", 1) && hero.interrupt("hurt", 2));
    assert_eq!(frames(&mut hero, 4), [6, 6, 6, 7]);
}

#[test]
fn a_diagonal_keeps_the_facing_unless_it_points_away() {
    assert_eq!(Facing::Up.toward(Vec2::px(10, -9)), Facing::Up);
    assert_eq!(Facing::Up.toward(Vec2::px(0, 0)), Facing::Up);
    assert_eq!(Facing::Up.toward(Vec2::px(-10, 9)), Facing::Left);
}

#[test]
fn a_clip_with_a_frame_that_the_sheet_lacks_is_named_in_the_error() {
    let error = sheet().unwrap().clip("jump", [8], 50).unwrap_err();
    assert_eq!(
        error.to_string(),
        "clip `jump` shows frame 8, but the sheet has 8 frames, counted from 0"
    );
    assert!(sheet().unwrap().clip("jump", [], 50).is_err());
}

#[test]
fn a_clip_that_the_sheet_lacks_is_reported_once_and_leaves_the_hash_alone() {
    let (sheet, mut hero) = (sheet().unwrap(), Animator::new());
    let hash = jostle_collide::state_hash(&sheet);
    let shown = |hero: &Animator| hero.frame(&sheet.clone());
    hero.steer(Vec2::LEFT, "walk");
    assert_eq!((shown(&hero), sheet.ticks("only_asked")), (1, None));
    assert!(sheet.missing_clips().is_empty());

    hero.play("wlak");
    assert_eq!([shown(&hero), shown(&hero)], [7, 7]);
    hero.play("swim");
    assert_eq!(shown(&hero), 7);
    hero.interrupt("jump", 0);
    hero.tick(&sheet);
    assert_eq!(sheet.missing_clips(), ["wlak", "swim_left", "jump"]);
    assert_eq!(jostle_collide::state_hash(&sheet), hash);
    assert_eq!(allocation_counter::measure(|| _ = shown(&hero)).count_total, 0);
}

#[test]
fn a_sheet_needs_no_idle() {
    let sheet = Sheet::grid(&Image::new(2, 1), 1, 1).unwrap();
    assert_eq!(Animator::new().frame(&sheet), 0);
    assert!(sheet.missing_clips().is_empty());
}
