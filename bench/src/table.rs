//! Markdown tables, and the numbers in them.

use std::fmt;

/// A Markdown table, padded so that it reads as well in a terminal.
pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns hold words. The rest hold numbers, and are set to the right.
    pub labels: usize,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            let cells = self.rows.iter().chain([&self.head]).map(|row| &row[column]);
            cells.map(|cell| cell.chars().count()).fold(3, usize::max)
        };
        let rule =
            |column| "-".repeat(width(column) - 1) + if column < self.labels { "-" } else { ":" };
        let rule = (0..self.head.len()).map(rule).collect();
        for row in [&self.head, &rule].into_iter().chain(&self.rows) {
            for (column, cell) in row.iter().enumerate() {
                let width = width(column);
                if column < self.labels {
                    write!(f, "| {cell:<width$} ")?;
                } else {
                    write!(f, "| {cell:>width$} ")?;
                }
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

/// About three digits, and commas between thousands.
pub fn number(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        ..0.01 => format!("{value:.4}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => thousands(value.round() as usize),
    }
}

/// With commas between thousands.
pub fn thousands(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}
