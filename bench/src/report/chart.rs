//! A panel of bars for each timed scene. A bar's length is its share of the slowest in the panel.

use super::{Report, Row};
use crate::scenes::Unit;

const COLUMNS: usize = 2;
const MARGIN: usize = 16;
const PANEL_WIDTH: usize = 420;
/// The room for a contender's name, and for the longest bar after it.
const NAME_WIDTH: usize = 104;
const BAR_WIDTH: f64 = 250.0;
const LINE: usize = 19;

impl Report {
    /// As SVG.
    pub(super) fn chart(&self) -> String {
        let is_race =
            |row: &&Row| matches!(row.unit, Unit::Nanoseconds(_)) && row.figures.len() > 1;
        let rows: Vec<&Row> = self.scenes.iter().filter(is_race).collect();
        let (mut panels, mut top) = (String::new(), MARGIN);
        for band in rows.chunks(COLUMNS) {
            for (column, row) in band.iter().enumerate() {
                panels += &panel(row, [MARGIN + column * PANEL_WIDTH, top]);
            }
            top += LINE * (band.iter().map(|row| row.figures.len()).max().unwrap_or(0) + 2);
        }
        let width = MARGIN + COLUMNS * PANEL_WIDTH;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{top}" viewBox="0 0 {width} {top}" font-family="sans-serif" font-size="13" fill="#24292f">
<title>The time of each contender in each scene. Shorter is better.</title>
<rect width="{width}" height="{top}" rx="6" fill="#fff"/>
{panels}</svg>
"##
        )
    }
}

fn panel(row: &Row, [left, top]: [usize; 2]) -> String {
    let slowest = row.figures.iter().map(|figure| figure.value).fold(0.0, f64::max);
    let bars = row.figures.iter().zip(1..).map(|(figure, line)| {
        let (name, value) = (figure.contender, row.unit.show(figure.value));
        let (color, weight) = if name == "jostle" { ("#e8590c", 700) } else { ("#9aa5b1", 400) };
        let length = (BAR_WIDTH * figure.value / slowest).max(1.0);
        format!(
            r#"<g transform="translate({NAME_WIDTH} {y})" font-weight="{weight}"><text x="-6" y="12" text-anchor="end">{name}</text><rect y="1" width="{length:.1}" height="14" fill="{color}"/><text x="{end:.1}" y="12">{value}</text></g>
"#,
            y = line * LINE + 2,
            end = length + 5.0,
        )
    });
    format!(
        r##"<g transform="translate({left} {top})">
<text y="12"><tspan font-weight="700">{name}</tspan><tspan dx="8" fill="#57606a">{unit}</tspan></text>
{bars}</g>
"##,
        name = row.name,
        unit = row.unit.label(),
        bars = bars.collect::<String>(),
    )
}
