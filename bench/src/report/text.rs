use super::table::Table;
use super::{Report, Row, number};
use crate::contenders;
use crate::measure::Figure;

/// A unit, and a value in it.
type Cell = Option<(String, String)>;

impl Report {
    /// Every table that has rows, under its heading.
    pub fn markdown(&self) -> String {
        let tables = [
            ("Time and memory", table(&self.scenes, value)),
            ("Wrong answers", table(&self.traps, value)),
            ("Targets", self.targets()),
            ("The work that was done", table(&self.scenes, work)),
            ("The deepest overlap at the end", table(&self.scenes, overlap)),
        ];
        let tables = tables.iter().filter(|(_, table)| !table.rows.is_empty());
        let sections = tables.map(|(title, table)| format!("### {title}\n\n{table}"));
        sections.collect::<Vec<_>>().join("\n")
    }
}

/// The rows and the contenders for which `cell` gives something.
fn table(rows: &[Row], cell: fn(&Row, &Figure) -> Cell) -> Table {
    let cell = |row: &Row, name: &str| cell(row, row.figure(name)?);
    let mut names: Vec<_> = contenders::ALL.iter().map(|contender| contender.name()).collect();
    names.retain(|name| rows.iter().any(|row| cell(row, name).is_some()));
    let line = |row: &Row| {
        let (unit, _) = names.iter().find_map(|name| cell(row, name))?;
        let values = names.iter().map(|name| cell(row, name).unwrap_or_default().1);
        Some([format!("`{}`", row.name), unit].into_iter().chain(values).collect())
    };
    let head = ["Scene", "Unit"].iter().chain(&names).map(|&name| name.into()).collect();
    Table { head, rows: rows.iter().filter_map(line).collect(), labels: 2 }
}

fn value(row: &Row, figure: &Figure) -> Cell {
    Some((row.unit.label(), row.unit.show(figure.value)))
}

fn work(_: &Row, Figure { outcome, .. }: &Figure) -> Cell {
    let travel = outcome.travel.map(|travel| ("px travelled".into(), number(travel)));
    travel.or(outcome.picture.map(|sum| ("screen's checksum".into(), format!("{sum:08x}"))))
}

fn overlap(_: &Row, figure: &Figure) -> Cell {
    Some(("px".into(), number(figure.outcome.overlap?)))
}
