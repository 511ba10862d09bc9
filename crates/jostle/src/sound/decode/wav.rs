//! WAV files.
//!
//! Programs disagree on the lengths and the extra chunks of a WAV file, and the library is strict
//! about both. So it is handed only the format and the samples, with their true lengths.

use std::io::{Cursor, Read};

use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::codecs::PcmDecoder;
use symphonia::default::formats::WavReader;

use super::fault::Fault;
use super::packets::{Packets, check_limits};

/// A program that writes to a pipe cannot go back to fill in a length, and leaves 0 or about this.
const UNKNOWN_LENGTH: u32 = 0x7000_0000;

// The kinds of sample that a `fmt ` chunk can name.
const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xfffe;

pub(in crate::sound) fn read(bytes: &[u8]) -> Result<Packets, Fault> {
    let (format, data) = chunks(bytes)?;
    let format = checked_format(format)?;
    let [format_length, data_length] = [&format, data].map(|it| (it.len() as u32).to_le_bytes());
    let header: [&[u8]; 5] =
        [b"RIFF\xff\xff\xff\xffWAVEfmt ", &format_length, &format, b"data", &data_length];
    let file = ReadOnlySource::new(Cursor::new(header.concat()).chain(data));
    let source = MediaSourceStream::new(Box::new(file), Default::default());
    let mut reader = WavReader::try_new(source, Default::default())?;
    let codec = reader.tracks().first().and_then(|track| track.codec_params.as_ref()?.audio());
    let mut codec = codec.cloned().unwrap_or_default();
    // Where a sample has fewer bits than its bytes hold, they are the high ones, and need no shift.
    (codec.bits_per_coded_sample, codec.bits_per_sample) = (None, None);
    Packets::read(&mut reader, 0, codec, |codec| {
        Ok(Box::new(PcmDecoder::try_new(codec, &Default::default())?))
    })
}

/// A `fmt ` chunk without the values on which the library would overflow.
fn checked_format(chunk: &[u8]) -> Result<Vec<u8>, Fault> {
    let Some(&[k0, k1, c0, c1, r0, r1, r2, r3]) = chunk.first_chunk() else {
        return Err(Fault::invalid("it has no whole `fmt` chunk before its samples"));
    };
    check_limits(u32::from_le_bytes([r0, r1, r2, r3]), u16::from_le_bytes([c0, c1]).into())?;
    let length = match u16::from_le_bytes([k0, k1]) {
        PCM | FLOAT => 16,
        A_LAW | MU_LAW => 18,
        EXTENSIBLE => 40,
        _ => return Err(Fault::unsupported("its samples are compressed: save it as PCM")),
    };
    let mut format = chunk[..chunk.len().min(length)].to_vec();
    // These are the high bytes of the set of speakers. Only its low 18 bits name one.
    if let Some([third, fourth]) = format.get_mut(22..24) {
        (*third, *fourth) = (*third & 3, 0);
    }
    Ok(format)
}

/// The contents of the `fmt ` chunk and of the `data` chunk.
fn chunks(bytes: &[u8]) -> Result<(&[u8], &[u8]), Fault> {
    let [b'R', b'I', b'F', b'F', a, b, c, d, b'W', b'A', b'V', b'E', chunks @ ..] = bytes else {
        return Err(Fault::other_format(bytes, "WAV"));
    };
    let is_finished = u32::from_le_bytes([*a, *b, *c, *d]) as usize == bytes.len() - 8;
    let cut_off = |rest: &[u8]| {
        let (at, end) = (bytes.len() - rest.len(), bytes.len());
        Fault::invalid(format!("it is cut off at byte {end}, in the chunk that starts at {at}"))
    };
    let (mut rest, mut format) = (chunks, &[][..]);
    loop {
        let (&[name @ .., a, b, c, d], after) =
            rest.split_first_chunk::<8>().ok_or_else(|| cut_off(rest))?;
        let length = u32::from_le_bytes([a, b, c, d]);
        if &name == b"data" && (length >= UNKNOWN_LENGTH || length == 0 && !is_finished) {
            return Ok((format, after));
        }
        let (content, after) =
            after.split_at_checked(length as usize).ok_or_else(|| cut_off(rest))?;
        match &name {
            b"data" => return Ok((format, content)),
            b"fmt " => format = content,
            _ => {}
        }
        rest = match after {
            // A chunk of odd length is padded, unless its writer forgot.
            [pad, rest @ ..] if length % 2 == 1 && !pad.is_ascii_graphic() => rest,
            _ => after,
        };
    }
}
