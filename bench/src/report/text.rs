use jostle_bench::table::{Table, number};

use super::{Comparison, Report, Row};
use crate::contenders;
use crate::measure::Figure;
use crate::scenes::Unit;

/// A unit, and a value in it.
type Cell = Option<(String, String)>;

impl Report {
    /// Every table that has rows, under its heading.
    pub fn markdown(&self) -> String {
        let tables = [
            ("Time and memory", table(&self.scenes, value)),
            ("Relative to jostle", table(&self.scenes, ratio)),
            ("The worst tick", table(&self.worst, value)),
            ("The worst tick, relative to jostle", table(&self.worst, ratio)),
            ("Growth from N to 10 N", comparison_table(&self.growth)),
            ("With one thing in a far corner", comparison_table(&self.far)),
            ("Wrong answers", table(&self.traps, value)),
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

/// A line for each scene and contender, and a column for each variant.
fn comparison_table(comparisons: &[Comparison]) -> Table {
    let mut head = ["Scene", "Contender", "Unit"].map(String::from).to_vec();
    let variants = comparisons.iter().take(1).flat_map(|first| &first.columns);
    head.extend(variants.map(|column| column.name.clone()));
    let mut rows = Vec::new();
    for Comparison { name, columns } in comparisons {
        for &Figure { contender, .. } in &columns[0].figures {
            let cell = |column: &Row| {
                let value = column.unit.show(column.figure(contender)?.value);
                Some(if column.unit == Unit::Ratio { value + "×" } else { value })
            };
            let labels = [format!("`{name}`"), contender.into(), columns[0].unit.label()];
            let cells = columns.iter().map(|column| cell(column).unwrap_or_default());
            rows.push(labels.into_iter().chain(cells).collect());
        }
    }
    Table { head, rows, labels: 3 }
}

/// How many times as much as jostle another contender needs.
fn ratio(row: &Row, figure: &Figure) -> Cell {
    let ours = row.figure("jostle").filter(|ours| ours.contender != figure.contender)?;
    Some((Unit::Ratio.label(), number(figure.value / ours.value)))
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
