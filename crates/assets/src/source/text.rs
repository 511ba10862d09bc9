//! Text as people save it, and places in it.

use std::path::PathBuf;

use lexical_parse_float::FromLexical;

use super::File;
use crate::error::AssetError;

/// A whole text file.
pub(crate) struct Text {
    pub(crate) path: PathBuf,
    pub(crate) content: String,
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else Latin-1.
pub fn decode_text(bytes: Vec<u8>) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|pair| unit(*pair));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let mut text: String = match *bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()),
    };
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    text
}

/// Reads a finite number such as `-12.5`, `.5` or `1e3`.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    f64::from_lexical(text.as_bytes()).ok().filter(|number| number.is_finite())
}

impl Text {
    pub(crate) fn decode(File { path, bytes }: File) -> Self {
        Self { path, content: decode_text(bytes.into_owned()) }
    }

    /// An error at the place where `part`, a slice of the content, begins.
    pub(crate) fn error(&self, part: &str, cause: impl Into<String>) -> AssetError {
        self.error_at(part.as_ptr().addr().wrapping_sub(self.content.as_ptr().addr()), cause)
    }

    /// An error at a byte offset.
    pub(crate) fn error_at(&self, offset: usize, cause: impl Into<String>) -> AssetError {
        let before = &self.content[..self.content.floor_char_boundary(offset)];
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
        AssetError::invalid(&self.path, cause).at(line, column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_reads_as_the_standard_library_reads_it() {
        let odd = "+1 .5 5. . -0 007 1e 1E+3 1e-400 1e400 inf NaN 0x1 1_0 1,5 --1 - e5 9007199254740993 \
                   0.001953124999999999999999999 2.2250738585072011e-308 1e99999999999999999999";
        let made = (1..20_000_u64).map(|seed| {
            let digits = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (seed % 61);
            format!("{}.{digits}e{}", seed % 7, (seed % 53) as i32 - 26)
        });
        for text in odd.split(' ').chain(["", " 1"]).map(String::from).chain(made) {
            let standard = text.parse().ok().filter(|number: &f64| number.is_finite());
            assert_eq!(parse_number(&text).map(f64::to_bits), standard.map(f64::to_bits), "{text}");
        }
    }
}
