//! Cells in base 64, which may also be compressed.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::read::{GzDecoder, ZlibDecoder};

use crate::error::{AssetErrorKind, Result, quote};
use crate::source::{Field, Record};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Unpacks only as far as `add` accepts cells, so a small file cannot fill the memory.
pub(super) fn unpack(
    data: Field,
    storage: &Record,
    mut add: impl FnMut(u32) -> Result<()>,
) -> Result<()> {
    let corrupt =
        |cause: &dyn ToString| data.error(format!("the cells are corrupt: {}", cause.to_string()));
    let mut letters = data.text()?.into_owned().into_bytes();
    letters.retain(|letter| !letter.is_ascii_whitespace());
    let packed = BASE64.decode(letters).map_err(|error| corrupt(&error))?;
    let packed = packed.as_slice();
    let stream: Box<dyn Read> = match storage.string("compression")?.as_str() {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|e| corrupt(&e))?)
        }
        other => {
            let cause = format!("the compression {} is unknown", quote(other));
            return Err(storage.error(cause).of_kind(AssetErrorKind::Unsupported));
        }
    };
    let mut stream = BufReader::new(stream);
    while !stream.fill_buf().map_err(|error| corrupt(&error))?.is_empty() {
        let mut bytes = [0; 4];
        stream.read_exact(&mut bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => corrupt(&"they end in the middle of one"),
            _ => corrupt(&error),
        })?;
        add(u32::from_le_bytes(bytes))?;
    }
    Ok(())
}
