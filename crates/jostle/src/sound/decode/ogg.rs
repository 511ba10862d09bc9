//! Ogg Vorbis files.

use std::io::Cursor;
use std::panic::catch_unwind;

use symphonia::core::checksum::Crc32;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::formats::{FormatReader, Track};
use symphonia::core::io::{MediaSourceStream, Monitor, ReadOnlySource};
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

use super::fault::Fault;
use super::packets::Packets;

/// A page's header has this many bytes. The last is the number of lengths that follow it.
const HEADER: usize = 27;
/// The flag of a stream's last page, in the header's byte 5.
const LAST_PAGE: u8 = 4;

pub(super) fn read(bytes: &[u8]) -> Result<Packets, Fault> {
    let pages = whole_pages(bytes)?;
    // The library panics on some impossible headers, which only a faulty encoder could have put
    // under a right checksum.
    catch_unwind(|| packets(pages)).unwrap_or_else(|_| Err(Fault::invalid("its header is damaged")))
}

fn packets(pages: &[u8]) -> Result<Packets, Fault> {
    let file = ReadOnlySource::new(Cursor::new(pages));
    let source = MediaSourceStream::new(Box::new(file), Default::default());
    let mut reader = OggReader::try_new(source, Default::default())?;
    let vorbis = |track: &Track| {
        let codec = track.codec_params.as_ref()?.audio()?;
        (codec.codec == CODEC_ID_VORBIS).then(|| (track.id, codec.clone()))
    };
    let (track, codec) = reader.tracks().iter().find_map(vorbis).ok_or_else(|| {
        Fault::unsupported("it holds Opus or another codec: save it as Ogg Vorbis")
    })?;
    let mut packets = Packets::read(&mut reader, track, codec, |codec| {
        Ok(Box::new(VorbisDecoder::try_new(codec, &Default::default())?))
    })?;

    let metadata = reader.metadata();
    let tag = |name: &str| {
        let tags = &metadata.current()?.media.tags;
        let tag = tags.iter().find(|tag| tag.raw.key.eq_ignore_ascii_case(name))?;
        tag.raw.value.to_string().trim().parse::<u64>().ok()
    };
    let start = tag("LOOPSTART").unwrap_or(0);
    let length = tag("LOOPLENGTH").filter(|&length| length > 0);
    let end = length.map(|length| start.saturating_add(length)).or(tag("LOOPEND"));
    let end = end.filter(|&end| end > start).unwrap_or(u64::MAX).min(packets.length);
    if start > 0 && start >= end {
        return Err(Fault::invalid(format!("its LOOPSTART is {start}, and it ends at {end}")));
    }
    packets.looped = start..end;
    Ok(packets)
}

/// The file without any tag after its end. The library would skip a damaged page in silence, so
/// each is checked here.
fn whole_pages(bytes: &[u8]) -> Result<&[u8], Fault> {
    let (mut at, mut has_ended) = (0, false);
    while at < bytes.len() && (!has_ended || bytes[at..].starts_with(b"OggS")) {
        let fault = |what| Fault::invalid(format!("it is {what}, in the page at byte {at}"));
        let page = first_page(&bytes[at..]).ok_or_else(|| fault("cut off"))?;
        // The checksum, in bytes 22 to 25, is of the page with zeros there.
        let mut crc = Crc32::new(0);
        for part in [&page[..22], &[0; 4], &page[26..]] {
            crc.process_buf_bytes(part);
        }
        if crc.crc().to_le_bytes() != page[22..26] {
            return Err(fault("damaged"));
        }
        (at, has_ended) = (at + page.len(), page[5] & LAST_PAGE != 0);
    }
    Ok(&bytes[..at])
}

fn first_page(bytes: &[u8]) -> Option<&[u8]> {
    let lengths = bytes.get(HEADER..HEADER + usize::from(*bytes.get(HEADER - 1)?))?;
    let body: usize = lengths.iter().map(|&length| usize::from(length)).sum();
    bytes.get(..HEADER + lengths.len() + body)
}
