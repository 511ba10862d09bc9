use super::table::Table;
use super::{Report, Row, number, thousands};
use crate::contenders;
use crate::measure::Figure;

impl Report {
    /// Every table that has rows, under its heading.
    pub fn markdown(&self) -> String {
        let tables = [
            (
                "Time and memory",
                self.by_scene(|row, figure| {
                    Some((row.scene.unit.label(), row.scene.unit.show(figure.value)))
                }),
            ),
            ("Targets", self.targets()),
            ("The same work", self.by_scene(|_, figure| work(figure))),
            (
                "Overlaps at the end",
                self.by_scene(|_, figure| {
                    Some(("pairs".into(), thousands(figure.outcome.overlaps?)))
                }),
            ),
        ];
        let tables = tables.iter().filter(|(_, table)| !table.rows.is_empty());
        tables
            .map(|(title, table)| format!("### {title}\n\n{table}"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// A row for each scene and a column for each contender for which `cell` gives a unit and a value.
    fn by_scene(&self, cell: impl Fn(&Row, &Figure) -> Option<(String, String)>) -> Table {
        let cell = |row: &Row, name: &str| cell(row, row.figure(name)?);
        let mut names: Vec<_> = contenders::ALL.iter().map(|contender| contender.name()).collect();
        names.retain(|name| self.rows.iter().any(|row| cell(row, name).is_some()));
        let line = |row: &Row| {
            let (unit, _) = names.iter().find_map(|name| cell(row, name))?;
            let values = names.iter().map(|name| cell(row, name).unwrap_or_default().1);
            Some([format!("`{}`", row.scene.name), unit].into_iter().chain(values).collect())
        };
        let head = ["Scene", "Unit"].iter().chain(&names).map(|&name| name.into()).collect();
        Table { head, rows: self.rows.iter().filter_map(line).collect(), labels: 2 }
    }
}

fn work(figure: &Figure) -> Option<(String, String)> {
    let travel = figure.outcome.travel.map(|travel| ("px travelled".into(), number(travel)));
    travel.or(figure.outcome.picture.map(|sum| ("screen's checksum".into(), format!("{sum:08x}"))))
}
