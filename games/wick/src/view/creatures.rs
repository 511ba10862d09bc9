//! Draws the horde.

use jostle::{Canvas, Color, Fx, Rect, Vec2};

use super::Scene;
use super::art::Pose;
use super::palette::{FOAM, INK, RED};
use super::widgets::PEN;
use crate::rules::{Creature, Outcome, Species, State};

/// How far outside the screen a creature's centre can be while some of it shows, in pixels.
const MARGIN: i32 = 14;
/// The pose of a creature that was hit, and of the giant as it lifts its arms.
const STRUCK: usize = 4;
/// How long a creature is white at dawn before it is gone, in thirds of a tick.
const SCORCH: u32 = 30;

impl<'a> Scene<'a> {
    pub(super) fn draw_creatures(self, screen: &mut Canvas) {
        self.for_each_visible(screen, |screen, creature, pose| {
            match (creature.kind, creature.state) {
                (Species::Giant, _) => {
                    let feet = creature.at + Vec2::px(0, 14);
                    screen.sprite(self.art.shadow.look().centered().scale(4), feet);
                    // It is under fire all the time, and would only ever show white.
                    let flash = Color::WHITE.alpha(if creature.flash > 0 { 40 } else { 0 });
                    screen.actor(
                        pose.body
                            .look()
                            .pivot(-pose.body_offset)
                            .flash(flash)
                            .shift(Vec2::px(0, -16)),
                        creature.hitbox(),
                    );
                }
                (_, State::Adrift(_)) => {
                    // Only its head is above the water.
                    let sunk = pose.body.size().y / 3;
                    screen.set_clip(Rect::new(creature.at.x - 16, creature.at.y - 16, 32, 18));
                    screen.sprite(&pose.body, creature.at + pose.body_offset + Vec2::DOWN * sunk);
                    screen.reset_clip();
                    screen.fill_rect(Rect::new(creature.at.x - 4, creature.at.y + 2, 8, 1), FOAM);
                }
                (_, State::Flung(left)) => {
                    let tumbling = pose.body.look().centered().turn(i32::from(left / 3));
                    screen.sprite(tumbling, creature.at - Vec2::px(0, 3));
                }
                // Mites lie under all else, so that thousands of them need no sorting.
                (Species::Mite, _) => screen.sprite(&pose.body, creature.at + pose.body_offset),
                _ => {
                    let hitbox = creature.hitbox();
                    let feet = Vec2::new(0, hitbox.h / 2) - pose.body_offset;
                    screen.actor(pose.body.look().pivot(feet), hitbox);
                }
            }
        });
    }

    /// Draws what shows of the creatures even in the dark.
    pub(super) fn draw_eyes(self, screen: &mut Canvas) {
        let giant = self
            .night
            .giant()
            .map(|giant| Rect::centered(giant.at - Vec2::px(0, 16), Vec2::px(48, 52)));
        self.for_each_visible(screen, |screen, creature, pose| {
            let is_hidden = matches!(giant, Some(giant) if giant.contains(creature.at));
            match creature.state {
                _ if is_hidden && creature.kind != Species::Giant => {}
                State::Adrift(_) | State::Flung(_) => {}
                _ => screen.sprite(&pose.glow, creature.at + pose.glow_offset),
            }
        });
    }

    /// Rings the ground that a puffer or the giant is about to strike.
    pub(super) fn draw_dangers(self, screen: &mut Canvas) {
        for creature in &self.night.creatures {
            let State::WindingUp(left) = creature.state else { continue };
            let (at, radius) = (creature.at, creature.kind.blast_radius());
            if creature.kind == Species::Beetle {
                // It gnaws at a wall, which harms nobody yet.
                screen.text("!", at - Vec2::px(0, 24), PEN.color(RED).centered());
                continue;
            }
            let color = if left / 4 % 2 == 0 { RED } else { Color::WHITE };
            screen.fill_circle(at, radius, RED.alpha(50));
            screen.stroke_circle(at, radius + 1, INK);
            screen.stroke_circle(at, radius, color);
            screen.stroke_circle(at, radius - 1, RED);
            if creature.kind == Species::Puffer {
                let swollen = Fx::ratio(90 - i32::from(left.min(45)), 45);
                let look = self.art.poses(Species::Puffer)[2].body.look().centered();
                screen.sprite(look.zoom(swollen).flash(color.alpha(110)), at);
            }
        }
    }

    fn for_each_visible(
        self,
        screen: &mut Canvas,
        mut draw: impl FnMut(&mut Canvas, &Creature, &'a Pose),
    ) {
        let view = screen.visible().grow(MARGIN);
        let [left, top, right, bottom] = [view.x, view.y, view.right(), view.bottom()].map(Fx::raw);
        // At dawn the creatures turn white and vanish, in the order of their phases.
        let sun = if self.night.outcome == Some(Outcome::Dawn) {
            3 * self.view.afterglow.min(100)
        } else {
            0
        };
        for creature in &self.night.creatures {
            let (x, y, phase) =
                (creature.at.x.raw(), creature.at.y.raw(), u32::from(creature.phase));
            let is_in_view = left < x && x < right && top < y && y < bottom;
            if (is_in_view || creature.kind == Species::Giant) && sun <= phase + SCORCH {
                let pose = if sun > phase { STRUCK } else { pose(creature, self.night.ticks) };
                draw(screen, creature, &self.art.poses(creature.kind)[pose]);
            }
        }
    }
}

fn pose(creature: &Creature, ticks: u32) -> usize {
    let ticks_per_frame = match (creature.kind, creature.state) {
        (Species::Giant, State::WindingUp(_)) => return STRUCK,
        (Species::Giant, _) => 16,
        _ if creature.flash > 0 => return STRUCK,
        (Species::Bat, _) => 5,
        _ => 8,
    };
    ((ticks + u32::from(creature.phase)) / ticks_per_frame % 4) as usize
}
