//! The list of maps in a `.world` file. Each is named, or is found by a pattern over file names.

use jostle_collide::Vec2;

use crate::error::Result;
use crate::source::{Field, Record, Source, limits};

/// One map of a world.
pub(crate) struct Member<'t> {
    /// Its path, from the world's folder.
    pub(crate) path: String,
    pub(crate) position: Vec2,
    /// The name or the pattern that lists it, for messages.
    pub(crate) field: Field<'t>,
}

/// The maps that a world names, and then those that its patterns match, in order of their names.
pub(crate) fn members<'t>(source: &mut Source, world: &Record<'t>) -> Result<Vec<Member<'t>>> {
    let mut members = Vec::new();
    for map in world.list("maps", "") {
        let map = map?;
        let field = map.need("fileName")?;
        members.push(Member {
            path: field.text()?.into(),
            position: map.point(["x", "y"])?,
            field,
        });
        limits::check_world(world.path(), members.len())?;
    }
    #[cfg(feature = "tiled")]
    patterns::add_matches(source, world, &mut members)?;
    #[cfg(not(feature = "tiled"))]
    let _ = source;
    Ok(members)
}

#[cfg(feature = "tiled")]
mod patterns {
    use regex_lite::RegexBuilder;

    use super::*;
    use crate::error::{quote, quote_path};
    use crate::source::{folder_of, lowercase};

    /// The most memory that one pattern may take, which also bounds the time of a match.
    const PATTERN_BYTES: usize = 1 << 16;

    /// A pattern may match any file, but Tiled opens only maps.
    const MAP_ENDINGS: [&str; 4] = [".tmx", ".tmj", ".json", ".xml"];

    pub(super) fn add_matches<'t>(
        source: &mut Source,
        world: &Record<'t>,
        members: &mut Vec<Member<'t>>,
    ) -> Result<()> {
        let mut names = source.list(folder_of(world.path()));
        names.retain(|name| MAP_ENDINGS.iter().any(|ending| lowercase(name).ends_with(ending)));
        for pattern in world.list("patterns", "") {
            let pattern = pattern?;
            let field = pattern.need("regexp")?;
            let text = field.text()?;
            source.spend(PATTERN_BYTES as u64 * (1 + names.len() as u64 / 16))?;
            let regex = RegexBuilder::new(&text).size_limit(PATTERN_BYTES).build();
            let regex =
                regex.map_err(|cause| field.error(format!("this pattern fails: {cause}")))?;
            if regex.captures_len() != 3 {
                return Err(field.expected("a pattern with two groups, for the x and the y"));
            }
            let int = |key, default| {
                pattern.or(key, |f| f.int(i32::MIN.into()..=i32::MAX.into()), default)
            };
            let steps = [int("multiplierX", 1)?, int("multiplierY", 1)?];
            let offsets = [int("offsetX", 0)?, int("offsetY", 0)?];

            let mut matches = names.iter().filter_map(|n| Some((n, regex.captures(n)?))).peekable();
            if matches.peek().is_none() {
                let cause = format!("no map in the world's folder matches {}", quote(&text));
                source.warn(field.error(cause).to_string());
            }
            for (name, groups) in matches {
                // As in Tiled, a map keeps the first place that it is given, and a group that is
                // no number counts as 0.
                if members.iter().any(|member| member.path == *name) {
                    continue;
                }
                let [x, y] = [0, 1].map(|axis| {
                    let count = groups.get(axis + 1).and_then(|group| group.as_str().parse().ok());
                    i64::from(count.unwrap_or(0i32)) * steps[axis] + offsets[axis]
                });
                if x.abs().max(y.abs()) > limits::REACH.into() {
                    let name = quote_path(name);
                    return Err(field.error(format!("{name} lies past the limit of ±1,000,000 px")));
                }
                let position = Vec2::px(x as i32, y as i32);
                members.push(Member { path: name.clone(), position, field });
                limits::check_world(world.path(), members.len())?;
            }
        }
        Ok(())
    }
}
