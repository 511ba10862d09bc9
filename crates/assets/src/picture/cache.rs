//! All that is kept between frames to draw one map in play.

use std::sync::Arc;

use jostle_collide::Vec2;
use jostle_draw::Canvas;

use super::chunks::{Chunks, Pass};
use super::moment::Moment;
use super::props::Props;
use crate::map::{Depth, Edits, Model};

#[derive(Default)]
pub(crate) struct Cache {
    /// The baked picture of each pass that has been drawn.
    chunks: Vec<(Pass, Chunks)>,
    props: Props,
}

impl Cache {
    /// Draws one pass of a map whose own 0,0 lies at `shift`. With what lies under the sprites, the
    /// props are handed to the screen as actors.
    pub(crate) fn draw(
        &mut self,
        (map, edits, shift): (&Model, &Arc<Edits>, Vec2),
        pass: Pass,
        screen: &mut Canvas,
        now_ms: u64,
    ) {
        let mut moment = Moment::new(map, edits, now_ms);
        if pass == Pass::UnderSprites {
            self.props.catch_up(map, edits);
            self.props.draw(&mut moment, screen, shift);
        }
        let has_overlay =
            || map.layers.iter().any(|it| it.visible && it.depth == Depth::OverSprites);
        if (pass == Pass::OverSprites && !has_overlay())
            || !screen.visible().overlaps(map.bounds.translate(shift))
        {
            return;
        }
        let index = self.chunks.iter().position(|(known, _)| *known == pass).unwrap_or_else(|| {
            self.chunks.push((pass, Chunks::default()));
            self.chunks.len() - 1
        });
        self.chunks[index].1.draw((map, edits, shift), pass, screen, now_ms);
    }

    /// Whether the map had any props when it was last drawn.
    pub(crate) fn has_props(&self) -> bool {
        !self.props.is_empty()
    }
}
