//! The nearest `.tiled-project`, which holds the default values of custom classes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Reader;
use crate::error::Result;
use crate::map::Properties;
use crate::source::{Record, RulesVersion, Text, folder_of, limits, lowercase};

/// How many folders are searched, from the map's own upward.
const MOST_FOLDERS: usize = 8;

/// What a class can be used as.
const USES: [&str; 5] = ["map", "layer", "tile", "object", "property"];

/// The default values of each class, by its name and by what it can be used as.
pub(super) type Classes = BTreeMap<(String, &'static str), Properties>;

impl Reader<'_, '_> {
    /// The default values of `class`, where it is used as one of [`USES`].
    pub(super) fn defaults(&mut self, class: &str, used_as: &'static str) -> Properties {
        if class.is_empty() || self.source.version == RulesVersion::One {
            return Properties::default();
        }
        if self.classes.is_none() {
            // A member that is itself of a class finds none here, so classes cannot form a circle.
            self.classes = Some(Classes::new());
            match self.find_project().map(|path| self.read_classes(&path)) {
                Some(Ok(classes)) => self.classes = Some(classes),
                // The map does not name the project, so a fault there must not keep it shut.
                Some(Err(error)) => {
                    self.source.warn(format!("classes have no default values: {error}"));
                }
                None => {}
            }
        }
        let defaults = self.classes.as_ref().and_then(|all| all.get(&(class.into(), used_as)));
        defaults.cloned().unwrap_or_default()
    }

    fn find_project(&self) -> Option<PathBuf> {
        let home = folder_of(&self.source.path).to_owned();
        let folders = std::iter::successors(Some(home), |folder| Some(folder.join("..")));
        folders.take(MOST_FOLDERS).find_map(|folder| {
            let names = self.source.list(&folder);
            Some(
                folder.join(names.iter().find(|name| lowercase(name).ends_with(".tiled-project"))?),
            )
        })
    }

    fn read_classes(&mut self, path: &Path) -> Result<Classes> {
        let (text, mut classes) = (Text::decode(self.source.open(path)?), Classes::new());
        for class in Record::root(&text)?.list("propertyTypes", "") {
            let class = class?;
            self.source.spend(limits::OBJECT_BYTES)?;
            let members = self.listed_properties(class.list("members", ""))?;
            for used_as in USES {
                let is_listed = match class.get("useAs") {
                    Some(uses) => uses.items()?.any(|it| it.text().is_ok_and(|it| it == used_as)),
                    None => true,
                };
                if is_listed {
                    classes.insert((class.string("name")?, used_as), members.clone());
                }
            }
        }
        Ok(classes)
    }
}
