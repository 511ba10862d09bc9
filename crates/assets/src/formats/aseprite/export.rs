//! Aseprite's JSON export, as a hash or an array, beside its PNG.

use jostle_collide::Rect;

use crate::error::{Result, quote, quote_path};
use crate::sheet::{Clip, ClipDirection, FRAME_MS, SheetFile, Slice};
use crate::source::{Field, Record, Source, limits};

pub(crate) fn read_export(source: &mut Source, root: &Record) -> Result<SheetFile> {
    let (listed, meta) = (root.need("frames")?, root.need("meta")?.record()?);
    let own_name = root.path().with_extension("png");
    let own_name = own_name.file_name().unwrap_or_default().to_string_lossy();
    let stated = meta.or("image", Field::text, own_name.clone())?;
    // The export is often renamed together with its picture.
    let file = match source.follow(root.path(), &stated)? {
        None => source.follow(root.path(), &own_name)?,
        found => found,
    };
    let atlas = file.as_ref().map(|file| source.picture(file)).transpose()?.flatten();
    if file.is_none() {
        let stated = quote_path(&stated);
        source.warn(format!("the picture {stated} is missing: put it beside the JSON file"));
    }

    let (format, entries): (_, Box<dyn Iterator<Item = Field>>) = match listed.opens('[') {
        true => ("aseprite-json-array", Box::new(listed.items()?)),
        false => ("aseprite-json-hash", Box::new(listed.entries()?)),
    };
    let (mut frames, mut durations_ms, mut size) = (Vec::new(), Vec::new(), None);
    let mut numbers = Vec::new();
    for field in entries {
        let entry = field.record()?;
        numbers.push(frame_number(&entry.or("filename", Field::text, field.name())?));
        let packed = entry.need("frame")?.record()?;
        let [width, height] = packed.both(["w", "h"], Field::count)?;
        let padding = inner_padding(&entry, [width, height])?;
        let [width, height] = [width, height].map(|side| side - 2 * padding);
        let [left, top] =
            packed.both(["x", "y"], Field::count)?.map(|at| at.saturating_add(padding));
        let whole = entry.child("sourceSize")?.unwrap_or(packed).both(["w", "h"], Field::size)?;
        let trimmed = entry.child("spriteSourceSize")?.map(|part| part.point(["x", "y"]));
        let [trim_x, trim_y] = trimmed.transpose()?.unwrap_or_default().floor();
        let rotated = entry.or("rotated", Field::flag, false)?;

        source.spend(limits::VALUE_BYTES)?;
        let mut frame = source.blank(root.path(), *size.get_or_insert(whole))?;
        let color = |x: u32, y: u32| {
            let x = x.checked_add_signed(-trim_x).filter(|&x| x < width)?;
            let y = y.checked_add_signed(-trim_y).filter(|&y| y < height)?;
            // Packers lay a frame down a quarter turn clockwise.
            let (x, y) = if rotated { (height - 1 - y, x) } else { (x, y) };
            atlas.as_ref()?.get(left.checked_add(x)?, top.checked_add(y)?)
        };
        let columns = frame.width();
        for (pixel, at) in frame.pixels_mut().iter_mut().zip(0..) {
            *pixel = color(at % columns, at / columns).unwrap_or_default();
        }
        let [far_x, far_y] = if rotated { [height, width] } else { [width, height] };
        let far = [left.saturating_add(far_x), top.saturating_add(far_y)];
        if atlas.as_ref().is_some_and(|atlas| far[0] > atlas.width() || far[1] > atlas.height()) {
            source.warn("some frames lie outside the picture: export both again".into());
        }
        frames.push(frame);
        durations_ms.push(entry.or("duration", Field::count, FRAME_MS)?);
    }
    if frames.is_empty() {
        return Err(listed.error("the sheet has no frames"));
    }

    let mut sheet = SheetFile::new(format, frames, durations_ms);
    sheet.clips = meta.list("frameTags", "").map(|record| tag(&record?)).collect::<Result<_>>()?;
    for record in meta.list("slices", "") {
        source.spend(limits::VALUE_BYTES)?;
        sheet.slices.push(slice(&record?)?);
    }
    if let Some(numbers) = numbers.into_iter().collect::<Option<Vec<_>>>() {
        renumber(source, &mut sheet, &numbers);
    }
    Ok(sheet)
}

/// The clear border that the export's "inner padding" puts round a frame, inside its `frame`.
fn inner_padding(entry: &Record, [width, height]: [u32; 2]) -> Result<u32> {
    let Some(art) = entry.child("spriteSourceSize")? else { return Ok(0) };
    let across = width.saturating_sub(art.or("w", Field::count, width)?);
    let down = height.saturating_sub(art.or("h", Field::count, height)?);
    Ok(if across == down { across / 2 } else { 0 })
}

/// The number at the end of a frame's name, as in `hero 7.aseprite`.
fn frame_number(name: &str) -> Option<usize> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.rsplit(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

/// Tags and slices keep the sprite's numbering when the export leaves frames out, such as the empty
/// ones. This moves them to the frames that are there, which have these `numbers` in the sprite.
fn renumber(source: &mut Source, sheet: &mut SheetFile, numbers: &[usize]) {
    // Names may count from 1, so a late first number alone does not show that a frame is left out.
    let has_gaps = numbers.windows(2).any(|pair| pair[1].saturating_sub(pair[0]) > 1);
    let starts_late = numbers[0] > 0 && sheet.clips.iter().any(|clip| clip.to >= numbers.len());
    if !numbers.is_sorted_by(|a, b| a < b) || !(has_gaps || starts_late) {
        return;
    }
    let before = |frame: usize| numbers.partition_point(|&number| number < frame);
    sheet.clips.retain_mut(|clip| {
        let (from, past) = (before(clip.from), before(clip.to.saturating_add(1)));
        if from == past {
            source.warn(format!("the export has no frame of the tag {}", quote(&clip.name)));
        }
        (clip.from, clip.to) = (from, past.saturating_sub(1));
        from < past
    });
    for (frame, _) in sheet.slices.iter_mut().flat_map(|slice| &mut slice.keys) {
        *frame = before(*frame);
    }
}

fn tag(record: &Record) -> Result<Clip> {
    use ClipDirection::{Forward, PingPong, PingPongReverse, Reverse};
    let from = record.need("from")?.count()?;
    let to = record.need("to")?.int(from.into()..=u32::MAX.into())?;
    let direction = |field: Field| {
        let name = field.text()?;
        let known =
            [Forward, Reverse, PingPong, PingPongReverse].into_iter().find(|d| d.name() == name);
        known.ok_or_else(|| field.expected("forward, reverse, pingpong or pingpong_reverse"))
    };
    let direction = record.or("direction", direction, Forward)?;
    let repeat = record.or("repeat", |count| count.int(0..=u16::MAX.into()), 0)? as u32;
    Ok(Clip { repeat, ..Clip::new(record.string("name")?, from as usize, to as usize, direction) })
}

fn slice(record: &Record) -> Result<Slice> {
    let key = |key: Result<Record>| {
        let key = key?;
        let bounds = key.need("bounds")?.record()?;
        let area = Rect::at(bounds.point(["x", "y"])?, bounds.point(["w", "h"])?);
        Ok((key.or("frame", Field::count, 0)? as usize, area))
    };
    let keys = record.list("keys", "").map(key).collect::<Result<_>>()?;
    Ok(Slice { name: record.string("name")?, keys })
}
