//! What the camera promises about the picture.

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Camera, Canvas, Color};

const SCREEN: Vec2 = Vec2::px(32, 18);

fn hitbox(at: Vec2) -> Rect {
    Rect { x: at.x, y: at.y, ..Rect::px(0, 0, 5, 4) }
}

fn raw(x: i32, y: i32) -> Vec2 {
    Vec2::new(Fx::from_raw(x), Fx::from_raw(y))
}

/// The view's top left after each tick of a walk, and the pixel of the screen that the hero is on.
fn walk(mut at: Vec2, steps: impl Iterator<Item = Vec2>) -> Vec<([i32; 2], usize)> {
    let (mut camera, mut canvas) = (Camera::new(hitbox(at)), Canvas::new(32, 18));
    let tick = |step| {
        at += step;
        camera.follow(hitbox(at));
        canvas.clear(Color::BLACK);
        canvas.set_camera(&camera);
        canvas.point(at, Color::WHITE);
        let view = camera.visible(SCREEN);
        let error = Vec2::new(view.x, view.y) + Vec2::px(14, 7) - at;
        assert!(error.x.abs().max(error.y.abs()) < Fx::px(2), "the view trails by {error:?}");
        let hero = canvas.image().pixels().iter().position(|pixel| *pixel == Color::WHITE);
        ([view.x.round(), view.y.round()], hero.unwrap())
    };
    steps.map(tick).collect()
}

#[test]
fn the_followed_sprite_holds_still_on_any_path() {
    let steps = (0..3000).map(|n| raw(n / 9 * 7919 % 700 - 350, n / 13 * 104_729 % 600 - 300));
    assert!(walk(raw(77, -300), steps).iter().all(|(_, hero)| *hero == 7 * 32 + 14));
}

#[test]
fn a_diagonal_walk_steps_both_axes_together() {
    for speed in [45, 128, 181, 192, 256, 271, 500] {
        for (phase, sign) in (0..256).step_by(16).zip([1, -1].into_iter().cycle()) {
            let ticks = walk(raw(0, phase), (0..80).map(|_| raw(speed, sign * speed)));
            for pair in ticks[12..].windows(2) {
                let [dx, dy] = [0, 1].map(|axis| pair[1].0[axis] - pair[0].0[axis]);
                assert_eq!(dx * sign, dy, "speed {speed}/256, phase {phase}/256");
            }
        }
    }
}

#[test]
fn the_view_stays_inside_the_map_even_while_it_shakes() {
    let mut camera = Camera::new(hitbox(Vec2::px(1, 1))).inside(Rect::px(0, 0, 100, 10));
    camera.shake(4, 20);
    let mut lefts = Vec::new();
    for _ in 0..20 {
        camera.follow(hitbox(Vec2::px(1, 1)));
        let view = camera.visible(SCREEN);
        assert_eq!(view.y, Fx::px(-4), "a map lower than the screen is centred");
        lefts.push(view.x.round());
    }
    assert_eq!((lefts.iter().min(), lefts.iter().max(), lefts[19]), (Some(&0), Some(&4), 0));
}

#[test]
fn the_view_waits_until_the_slack_is_used_up() {
    let mut camera = Camera::new(hitbox(Vec2::px(14, 7))).slack(Vec2::px(3, 3));
    camera.follow(hitbox(Vec2::px(19, 5)));
    assert_eq!(camera.visible(SCREEN), Rect::px(2, 0, 32, 18));
}
