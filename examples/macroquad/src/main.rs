//! `jostle-collide` alone, inside macroquad. The game keeps its floats and its own frame time:
//! a float is rounded once on the way in, and `to_f32` gives it back.

use jostle_collide::{Body, Circle, Error, Events, Rect, Response, Wall, World};
use macroquad::prelude::*;

/// In pixels a second.
const HERO_SPEED: f32 = 240.0;
const BALL_SPEED: f32 = 900.0;
/// Each is `[x, y, width, height]`. At 1 px, a ball crosses many times their width in a frame.
const WALLS: [[f32; 4]; 6] = [
    [20.0, 50.0, 760.0, 1.0],
    [20.0, 580.0, 761.0, 1.0],
    [20.0, 50.0, 1.0, 530.0],
    [780.0, 50.0, 1.0, 530.0],
    [260.0, 180.0, 1.0, 260.0],
    [480.0, 300.0, 160.0, 60.0],
];

#[macroquad::main("jostle-collide in macroquad")]
async fn main() -> Result<(), Error> {
    let (mut world, mut events) = (World::new(), Events::new());
    for wall in WALLS {
        world.add_wall(Wall::new(Rect::try_from(wall)?))?;
    }
    let hero = world.add_body(Body::new(Rect::new(100, 290, 32, 32)))?;
    let mut balls = Vec::new();
    for index in 0..12 {
        let ball = Body::new(Circle::new(320 + index * 30, 120, 8)).response(Response::Bounce);
        balls.push((world.add_body(ball)?, Vec2::from_angle(index as f32 + 0.5)));
    }

    while !is_key_pressed(KeyCode::Escape) {
        // A velocity is the move of one step, so it is scaled by this frame's time.
        let seconds = get_frame_time().min(0.1);
        world.set_velocity(hero, (arrows() * HERO_SPEED * seconds).to_array())?;
        for &(ball, heading) in &balls {
            world.set_velocity(ball, (heading * BALL_SPEED * seconds).to_array())?;
        }
        world.step(&mut events)?;
        // A bounce has mirrored the ball's velocity.
        for (ball, heading) in
            balls.iter_mut().filter(|it| events.iter().any(|hit| hit.body == it.0))
        {
            let velocity = world.velocity(*ball).unwrap_or_default().to_f32();
            *heading = Vec2::from(velocity).normalize_or(*heading);
        }

        clear_background(Color::from_hex(0x211a35));
        draw_text("Arrows move. Nothing gets through a wall.", 20.0, 34.0, 28.0, WHITE);
        for [x, y, width, height] in WALLS {
            draw_rectangle(x, y, width, height, LIGHTGRAY);
        }
        for body in world.bodies() {
            let [x, y] = world.position(body).unwrap_or_default().to_f32();
            if body == hero {
                draw_rectangle(x, y, 32.0, 32.0, ORANGE);
            } else {
                draw_circle(x, y, 8.0, SKYBLUE);
            }
        }
        next_frame().await;
    }
    Ok(())
}

fn arrows() -> Vec2 {
    let axis = |back, on| f32::from(is_key_down(on)) - f32::from(is_key_down(back));
    vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down)).normalize_or_zero()
}
