//! Objects: the things on a map that are not cells.

use jostle_collide::{Groups, Rect, Shape, Vec2};

use super::{Placement, Properties};

/// A Tiled object, an LDtk entity, or an `[[objects]]` entry of the side file.
///
/// ```
/// # use jostle_assets::Map;
/// # let json = r#"{"tileswide":8,"tileshigh":8,"tilewidth":8,"tileheight":8,"layers":[]}"#;
/// let side_file = "[[objects]]\nclass = 'door'\nat = [16, 0]\nproperties = { to = 'cellar' }";
/// let map = Map::read("hall.json", &[("hall.json", json), ("hall.jostle.toml", side_file)])?;
/// let door = map.objects_called("door").next().unwrap();
/// assert_eq!(door.properties().text("to"), Some("cellar"));
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Object {
    /// Its place in the map's list.
    pub(crate) index: usize,
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) layer: Option<usize>,
    pub(crate) bounds: Rect,
    pub(crate) shape: Option<Shape>,
    /// A Tiled object's tile, whose marks and shapes it takes.
    pub(crate) tile: Option<(u32, Placement)>,
    /// An LDtk entity's tile, which is only its picture.
    pub(crate) entity_tile: Option<u32>,
    pub(crate) properties: Properties,
    /// Whom it blocks, and with what shapes.
    pub(crate) blocks: Groups,
    pub(crate) hitbox: Vec<Shape>,
    /// What it adds to the move of a body on it.
    pub(crate) drift: Vec2,
    /// Whether it is drawn among the actors, whatever its layer is.
    pub(crate) is_sorted: bool,
}

impl Object {
    /// An object that fills `bounds`, or a point if that has no area.
    pub(crate) fn new(bounds: Rect) -> Self {
        let has_area = bounds.w.raw() > 0 && bounds.h.raw() > 0;
        Self {
            index: 0,
            id: String::new(),
            name: String::new(),
            class: String::new(),
            layer: None,
            bounds,
            shape: has_area.then_some(Shape::Rect(bounds)),
            tile: None,
            entity_tile: None,
            properties: Properties::default(),
            blocks: Groups::NONE,
            hitbox: Vec::new(),
            drift: Vec2::ZERO,
            is_sorted: false,
        }
    }

    /// Whether it has a name or a class.
    pub(crate) fn is_labelled(&self) -> bool {
        !self.name.is_empty() || !self.class.is_empty()
    }

    /// Its index in [`Map::objects`](crate::Map::objects).
    pub fn index(&self) -> usize {
        self.index
    }

    /// The editor's id for it, which is how a property refers to it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, type or kind of entity, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its index in [`Map::layers`](crate::Map::layers), or `None` if it is from the side file.
    pub fn layer(&self) -> Option<usize> {
        self.layer
    }

    /// The top left of its [bounds](Self::bounds), however its editor anchors it.
    pub fn position(&self) -> Vec2 {
        self.bounds.position()
    }

    /// The box round it. A point's has no size.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its outline on the map, for a trigger or a path. A point has none.
    pub fn shape(&self) -> Option<&Shape> {
        self.shape.as_ref()
    }

    /// The tile that it shows. Where an LDtk entity shows several, it is the top left one.
    /// [`Map::object_picture`](crate::Map::object_picture) gives all of its picture.
    pub fn tile(&self) -> Option<u32> {
        self.tile.map(|(tile, _)| tile).or(self.entity_tile)
    }

    /// Its custom values, with those of its template and its tile.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The groups of the [movements](crate::Movement) that it blocks.
    pub fn blocks(&self) -> Groups {
        self.blocks
    }
}
