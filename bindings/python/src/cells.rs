//! The cells of a grid or a mask, from rows or from one list.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::check::Value;

const MOST_CELLS: usize = 1 << 28;
const ROW: &str = "a string or a sequence of numbers";

/// A number for each cell, row after row.
pub(crate) struct Cells {
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    pub(crate) kinds: Vec<u16>,
    /// Whether any row was a string.
    pub(crate) has_signs: bool,
}

impl Cells {
    /// Reads rows of numbers, or of `signs`, which stand for their places. A short row ends in zeros.
    pub(crate) fn from_rows(value: &Value, signs: &str) -> PyResult<Self> {
        let (mut rows, mut columns) = (Vec::new(), 0);
        for row in value.sequence("a list of rows")? {
            let row = row?;
            columns = columns.max(row.any.len().map_err(|_| row.wrong_type(ROW))?);
            rows.push(row);
        }
        let mut cells = Self::empty(value, columns, rows.len())?;
        for (row, kinds) in rows.iter().zip(cells.kinds.chunks_mut(columns)) {
            if row.any.is_instance_of::<PyString>() {
                cells.has_signs = true;
                copy_signs(row, signs, kinds)?;
            } else {
                copy_numbers(row, kinds)?;
            }
        }
        Ok(cells)
    }

    /// Reads one list of all rows.
    pub(crate) fn from_list(value: &Value, columns: &Value) -> PyResult<Self> {
        let count = value.sequence("a sequence of numbers")?.count;
        let columns = columns.whole(1..=MOST_CELLS as i64)? as usize;
        if !count.is_multiple_of(columns) {
            return Err(PyValueError::new_err(format!(
                "{count} cells do not fill rows of {columns}"
            )));
        }
        let mut cells = Self::empty(value, columns, count / columns)?;
        copy_numbers(value, &mut cells.kinds)?;
        Ok(cells)
    }

    fn empty(value: &Value, columns: usize, rows: usize) -> PyResult<Self> {
        let count = columns.saturating_mul(rows);
        if !(1..=MOST_CELLS).contains(&count) {
            let cause =
                format!("{} has {count} cells, but must have from 1 to {MOST_CELLS}", value.name);
            return Err(PyValueError::new_err(cause));
        }
        Ok(Self {
            columns: columns as u32,
            rows: rows as u32,
            kinds: vec![0; count],
            has_signs: false,
        })
    }
}

fn copy_signs(row: &Value, signs: &str, kinds: &mut [u16]) -> PyResult<()> {
    for (place, (sign, kind)) in row.text()?.chars().zip(kinds).enumerate() {
        let Some(number) = signs.find(sign) else {
            let sign = row.part(place, row.any.get_item(place)?);
            return Err(sign.out_of_range(format_args!("one of the signs '{signs}'")));
        };
        *kind = number as u16;
    }
    Ok(())
}

fn copy_numbers(row: &Value, kinds: &mut [u16]) -> PyResult<()> {
    for (item, kind) in row.sequence(ROW)?.zip(kinds) {
        let item = item?;
        // Here `True` and `False` are numbers too, as in a mask that a comparison made.
        *kind = item.any.extract().or_else(|_| item.kind())?;
    }
    Ok(())
}
