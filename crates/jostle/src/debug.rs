//! The debug view: hitboxes, swept paths and contacts, drawn over the game.

use std::collections::VecDeque;

use jostle_collide::{BodyId, Event, EventKind, Filter, Hitbox, Id, Normal, Rect, Vec2, World};
use jostle_draw::{Canvas, Color};

use crate::Movement;

/// How long a path and a contact show, in ticks.
const MEMORY: u32 = 20;
/// The length of a contact's normal, in pixels.
const NORMAL_LENGTH: i32 = 7;

const WALL: Color = Color::hex(0xff4060);
const WALKERS_WALL: Color = Color::hex(0x50b0ff);
const BODY: Color = Color::hex(0x40ff80);
const PATH: Color = Color::WHITE;
const CONTACT: Color = Color::hex(0xffe030);

/// What F1 shows. A game fills it in [`Game::debug`](crate::Game::debug).
///
/// Bodies are green, their paths white, and contacts yellow, with their normals. Solids are red,
/// or blue if they block only walkers.
///
/// ```
/// # use jostle::*;
/// # struct MyGame { world: World, events: Events }
/// # impl MyGame {
/// fn debug(&self, view: &mut DebugView) {
///     view.world(&self.world);
///     view.events(&self.events);
/// }
/// # }
/// ```
#[derive(Debug)]
pub struct DebugView<'a> {
    screen: &'a mut Canvas,
    history: &'a mut History,
    /// Whether this tick is not in the history yet. A paused game shows one tick many times.
    is_new: bool,
}

/// The last few ticks, oldest first, each entry with its tick.
#[derive(Debug, Default)]
pub(crate) struct History {
    tick: Option<u32>,
    /// Within a tick, these are sorted by body.
    places: VecDeque<(u32, BodyId, Hitbox)>,
    contacts: VecDeque<(u32, Vec2, Normal)>,
}

impl History {
    fn search(&self, tick: u32, body: BodyId) -> Result<usize, usize> {
        self.places.binary_search_by_key(&(tick, body), |&(tick, body, _)| (tick, body))
    }

    fn place(&self, tick: u32, body: BodyId) -> Option<Hitbox> {
        self.search(tick, body).ok().map(|index| self.places[index].2)
    }
}

impl<'a> DebugView<'a> {
    pub(crate) fn new(screen: &'a mut Canvas, history: &'a mut History, tick: u32) -> Self {
        let is_new = history.tick.replace(tick) != Some(tick);
        if is_new {
            // A rewind leaves entries from the future.
            let recent = tick.saturating_sub(MEMORY)..tick;
            history.places.retain(|(tick, ..)| recent.contains(tick));
            history.contacts.retain(|(tick, ..)| recent.contains(tick));
        }
        Self { screen, history, is_new }
    }

    /// The screen, with the last camera that `draw` set. Draw on it whatever else helps.
    pub fn screen(&mut self) -> &mut Canvas {
        self.screen
    }

    /// Shows every hitbox in view, and the way that each body has come.
    pub fn world<T: Copy>(&mut self, world: &World<T>) {
        let Self { screen, history, .. } = self;
        let tick = history.tick.unwrap_or_default();
        if self.is_new {
            for (body, hitbox) in world.bodies().filter_map(|id| Some((id, world.hitbox(id)?))) {
                let (Ok(index) | Err(index)) = history.search(tick, body);
                history.places.insert(index, (tick, body, hitbox));
            }
        }

        world.visit_shapes(screen.visible(), Filter::ALL.with_sensors(), |found, shape, offset| {
            let color = match found.id {
                Id::Body(_) => BODY,
                _ if found.groups & Movement::WALL == Movement::Walk.group() => WALKERS_WALL,
                _ => WALL,
            };
            screen.stroke_shape(shape, offset, color);
        });

        for &(then, body, to) in &history.places {
            let from = then.checked_sub(1).and_then(|before| history.place(before, body));
            let Some(from) = from.filter(|&from| from != to) else { continue };
            let (from, to) = (from.bounds(), to.bounds());
            screen.line(from.center(), to.center(), PATH.alpha(faded(tick - then)));
            if then == tick {
                screen.stroke_rect(from, PATH.alpha(96));
            }
        }
    }

    /// Shows where the hits of this tick's move or step were. Call it after [`world`](Self::world).
    pub fn events<'e, T>(&mut self, events: impl IntoIterator<Item = Event<'e, T>>) {
        let Self { screen, history, .. } = self;
        let tick = history.tick.unwrap_or_default();
        let hits = events
            .into_iter()
            .filter(|event| matches!(event.kind, EventKind::Hit | EventKind::Crush));
        for hit in hits.filter(|_| self.is_new) {
            // A spent shot has left the world by now, and so its size is the one from before.
            let known = [tick, tick.saturating_sub(1)]
                .into_iter()
                .find_map(|tick| history.place(tick, hit.body));
            let half = known.map_or(Vec2::ZERO, |hitbox| hitbox.bounds().size() / 2);
            let is_centered = matches!(known, Some(Hitbox::Circle(_)));
            let center = if is_centered { hit.position } else { hit.position + half };
            let inward = hit.normal * 1;
            let side = Vec2::new(half.x * inward.x, half.y * inward.y);
            history.contacts.push_back((tick, center - side, hit.normal));
        }

        for &(then, at, normal) in &history.contacts {
            let color = CONTACT.alpha(faded(tick - then));
            // A slide along a wall hits it at every tick. One normal says it all.
            if Some(then) == history.contacts.back().map(|&(last, ..)| last) {
                screen.line(at, at + normal * NORMAL_LENGTH, color);
            }
            screen.fill_rect(Rect::centered(at, Vec2::px(3, 3)), color);
        }
    }
}

/// The opacity of what happened so many ticks ago.
fn faded(age: u32) -> u8 {
    (255 - age.min(MEMORY) * 200 / MEMORY) as u8
}

#[cfg(test)]
mod tests {
    use jostle_collide::{Body, Circle, Wall};

    use super::*;

    /// A body goes 20 px right, and hits a wall at x = 24.
    fn picture_of_a_hit(body: Body) -> Canvas {
        let (mut world, mut events) = (World::new(), jostle_collide::Events::new());
        world.add_wall(Wall::new(Rect::px(24, 0, 4, 16))).unwrap();
        world.add_body(body.velocity(Vec2::px(20, 0))).unwrap();
        let (mut screen, mut history) = (Canvas::new(32, 16), History::default());
        DebugView::new(&mut screen, &mut history, 0).world(&world);
        world.step(&mut events).unwrap();
        for _paused in 0..2 {
            screen.clear(Color::BLACK);
            let mut view = DebugView::new(&mut screen, &mut history, 1);
            view.world(&world);
            view.events(&events);
        }
        assert_eq!(history.contacts.len(), 1);
        screen
    }

    #[test]
    fn a_hit_shows_both_hitboxes_the_path_and_the_contact() {
        for body in [Body::new(Rect::px(0, 4, 8, 8)), Body::new(Circle::new(4, 8, 4))] {
            let screen = picture_of_a_hit(body);
            let seen = [(27, 1), (19, 4), (10, 8), (24, 8)].map(|(x, y)| screen.image().get(x, y));
            assert_eq!(seen, [WALL, BODY, PATH, CONTACT].map(Some));
        }
    }
}
