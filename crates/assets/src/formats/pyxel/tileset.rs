//! An export does not name its tileset, so it has to be found.

use std::path::{Path, PathBuf};

use crate::error::{AssetError, Result, quote_path, quote_some};
use crate::formats::TilesetPath;
use crate::map::{MapCell, Model, Pictures, Tileset, is_one_of};
use crate::source::{File, Source, folder_of, lowercase, tidy};

/// Folders beside the map, or beside its folder, that are searched.
const PICTURE_FOLDERS: &[&str] = &[
    "art", "assets", "gfx", "graphics", "image", "images", "img", "res", "sprites", "textures",
    "tiles", "tileset", "tilesets",
];

/// A folder with more PNGs than this has no one likely among them, except by name.
const MOST_CANDIDATES: usize = 32;

/// Gives the map its tileset: the one that was named, the likely one nearby, or stand-ins.
pub(super) fn attach(
    source: &mut Source,
    map: &mut Model,
    named: Option<TilesetPath>,
) -> Result<()> {
    let named_folder = named.map(|named| match named {
        TilesetPath::Given(path) => path.into(),
        TilesetPath::InSideFile(field, path) => {
            folder_of(field.path()).join(path.replace('\\', "/"))
        }
    });
    if let Some(folder) = named_folder.filter(|folder| !numbered_pngs(source, folder).is_empty()) {
        return one_png_each(source, map, &folder);
    }
    let file = match named {
        Some(TilesetPath::Given(path)) => match source.open_any_case(path)? {
            Some(file) => file,
            None => source.open(path)?,
        },
        Some(TilesetPath::InSideFile(field, path)) => source.require(field, path)?,
        None => return search(source, map),
    };
    one_sheet(source, map, &file)
}

fn search(source: &mut Source, map: &mut Model) -> Result<()> {
    let namesake = source.path.with_extension("png");
    let folders = nearby_folders(source);
    let pngs_in = |folder: &PathBuf| -> Vec<PathBuf> {
        let paths = source.list(folder).into_iter().map(|name| folder.join(name));
        paths.filter(|path| file_name(path).ends_with(".png")).collect()
    };
    let (beside, all) = (pngs_in(&folders[0]), Vec::from_iter(folders.iter().flat_map(pngs_in)));
    let numbered = folders.iter().find(|folder| numbered_pngs(source, folder).len() > 1);
    let mut namesakes = all.iter().filter(|path| file_name(path) == file_name(&namesake));
    let guess = |pngs| numbered.is_none().then(|| one_likely(source, map, pngs)).flatten();
    let found = (namesakes.clone().find(|path| !is_picture_of(source, map, path)))
        .or_else(|| guess(&beside))
        .or_else(|| namesakes.next())
        .or_else(|| guess(&all));

    let file = match (found, numbered) {
        (Some(path), _) => Some(source.open(path)?),
        (None, Some(folder)) => return one_png_each(source, map, folder),
        (None, None) => source.open_any_case(&namesake)?,
    };
    if let Some(file) = file {
        return one_sheet(source, map, &file);
    }
    let seen = match all.len() {
        0 => "no PNG was found near the map".into(),
        _ => format!("it could be any of {}", quote_some(all.iter().map(|p| p.to_string_lossy()))),
    };
    source.warn(format!(
        "the tileset is not known, so the tiles are numbered stand-ins: {seen}. \
         Name it with --tileset, or with `tileset` in the side file"
    ));
    add_tileset(map, MapCell::LAST_TILE + 1, Pictures::Missing);
    Ok(())
}

/// Whether a PNG has the whole map's size, as an export of its picture has.
fn is_picture_of(source: &Source, map: &Model, png: &Path) -> bool {
    source.peek_png_size(png) == Some(map.bounds.size().floor().map(|side| side as u32))
}

/// Narrows `pngs` down by each sign of a tileset in turn, in the hope that one is left.
fn one_likely<'p>(source: &Source, map: &Model, pngs: &'p [PathBuf]) -> Option<&'p PathBuf> {
    let last_tile = map.layers.iter().filter_map(|layer| layer.cells.tiles().last().copied()).max();
    let holds_every_tile = |png: &Path| {
        let [width, height] = source.peek_png_size(png).unwrap_or_default();
        (width / map.tile_size[0]).saturating_mul(height / map.tile_size[1])
            > last_tile.unwrap_or(0)
    };
    let few = pngs.len() <= MOST_CANDIDATES;
    let signs: [&dyn Fn(&Path) -> bool; 3] = [
        &|png| few && !is_picture_of(source, map, png),
        &|png| file_name(png).contains("tile"),
        &|png| few && holds_every_tile(png),
    ];
    let mut left = Vec::from_iter(pngs);
    for sign in signs {
        let showing: Vec<_> = left.iter().copied().filter(|png| sign(png)).collect();
        left = if showing.is_empty() { left } else { showing };
    }
    if let [only] = left[..] { Some(only) } else { None }
}

/// The map's folder first.
fn nearby_folders(source: &Source) -> Vec<PathBuf> {
    let home = folder_of(&source.path);
    let mut folders = vec![home.to_owned()];
    for parent in [home.to_owned(), home.join("..")] {
        let names =
            source.list(&parent).into_iter().filter(|name| is_one_of(name, PICTURE_FOLDERS));
        let is_home = |folder: &PathBuf| tidy(folder) == tidy(home);
        folders.extend(names.map(|name| parent.join(name)).filter(|folder| !is_home(folder)));
    }
    folders
}

fn file_name(path: &Path) -> String {
    lowercase(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The tile that a file called `7.png` or `tile7.png` shows.
pub(super) fn tile_number(path: &Path) -> Option<u32> {
    let number = file_name(path).strip_suffix(".png")?.trim_start_matches("tile").parse().ok();
    number.filter(|&number| number <= MapCell::LAST_TILE)
}

fn numbered_pngs(source: &Source, folder: &Path) -> Vec<(u32, PathBuf)> {
    let paths = source.list(folder).into_iter().map(|name| folder.join(name));
    paths.filter_map(|path| Some((tile_number(&path)?, path))).collect()
}

fn one_png_each(source: &mut Source, map: &mut Model, folder: &Path) -> Result<()> {
    let mut count = 0;
    for (tile, path) in numbered_pngs(source, folder) {
        let file = source.open(&path)?;
        map.tiles.entry(tile).picture =
            source.picture(&file)?.map(|image| map.tiles.add_image(image));
        count = count.max(tile + 1);
    }
    add_tileset(map, count, Pictures::Each);
    Ok(())
}

fn one_sheet(source: &mut Source, map: &mut Model, file: &File) -> Result<()> {
    let Some(image) = source.picture(file)? else {
        add_tileset(map, MapCell::LAST_TILE + 1, Pictures::Missing);
        return Ok(());
    };
    let whole = map.tiles.add_image(image);
    let [columns, rows] = [0, 1].map(|axis| whole.size[axis] / map.tile_size[axis]);
    if columns * rows == 0 {
        let ([width, height], name) = (map.tile_size, quote_path(&source.path.to_string_lossy()));
        let cause = format!("the tileset is smaller than one {width}×{height} px tile of {name}");
        return Err(AssetError::invalid(&file.path, cause));
    }
    let pictures = Pictures::Sheet { image: whole.image, columns, margin: 0, spacing: 0 };
    add_tileset(map, columns * rows, pictures);
    Ok(())
}

pub(super) fn add_tileset(map: &mut Model, count: u32, pictures: Pictures) {
    map.tiles.add_set(Tileset { count, pictures, tile_size: map.tile_size, ..Tileset::default() });
}
