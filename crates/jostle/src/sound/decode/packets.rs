//! A sound file's packets, which are still encoded.

use std::io::ErrorKind;
use std::ops::Range;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::packet::Packet;

use super::fault::Fault;
use super::pool;
use crate::sound::Frame;

/// The highest sample rate, in hertz. It bounds the work of playing one second.
const HIGHEST_RATE: u32 = 768_000;
const MOST_CHANNELS: usize = 18;
/// This many packets are decoded when a file is read, since some faults of a header show only then.
const TRIED_PACKETS: usize = 8;

type NewDecoder = fn(&AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Error>;

pub(in crate::sound) struct Packets {
    /// Each packet, with the number of its first frame.
    pub(super) list: Vec<(u64, Packet)>,
    pub(super) rate: u32,
    /// How many frames there are.
    pub(super) length: u64,
    /// The frames that repeat in a loop.
    pub(super) looped: Range<u64>,
    /// How much of each channel goes to each speaker.
    pub(super) shares: Vec<Frame>,
    codec: AudioCodecParameters,
    new_decoder: NewDecoder,
}

impl Packets {
    /// Takes all the packets of one track, and makes sure that a decoder starts on them.
    pub(super) fn read(
        reader: &mut impl FormatReader,
        track: u32,
        codec: AudioCodecParameters,
        new_decoder: NewDecoder,
    ) -> Result<Self, Fault> {
        let (rate, channels) = (codec.sample_rate.unwrap_or(0), codec.channels.clone());
        let channels = channels.unwrap_or_default();
        check_limits(rate, channels.count())?;
        let mut decoder = pool::take(&codec).map_or_else(|| new_decoder(&codec), Ok)?;
        let (mut list, mut length) = (Vec::new(), 0);
        loop {
            match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == track => {
                    let frames = packet.dur.get();
                    list.push((length, packet));
                    length += frames;
                }
                Ok(Some(_)) => {}
                Ok(None) => break,
                // The file is known to be whole, but not every encoder marks the last Ogg page.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => return Err(error.into()),
            }
        }
        list.iter().take(TRIED_PACKETS).for_each(|(_, packet)| _ = decoder.decode(packet));
        pool::keep(decoder);
        let shares = shares(&channels);
        Ok(Self { list, rate, length, looped: 0..length, shares, codec, new_decoder })
    }

    pub(super) fn decoder(&self) -> Option<Box<dyn AudioDecoder>> {
        pool::take(&self.codec).or_else(|| (self.new_decoder)(&self.codec).ok())
    }
}

pub(super) fn check_limits(rate: u32, channels: usize) -> Result<(), Fault> {
    let (what, value, most) = match (rate, channels) {
        (1..=HIGHEST_RATE, 1..=MOST_CHANNELS) => return Ok(()),
        (1..=HIGHEST_RATE, _) => ("number of channels", channels, MOST_CHANNELS),
        _ => ("sample rate", rate as usize, HIGHEST_RATE as usize),
    };
    Err(Fault::invalid(format!("its {what} is {value}, and must be from 1 to {most}")))
}

/// Mixes any channels to two. Each speaker gets the mean of those on its side and in the middle.
fn shares(channels: &Channels) -> Vec<Frame> {
    const LEFT: Position =
        Position::FRONT_LEFT.union(Position::REAR_LEFT).union(Position::SIDE_LEFT);
    const RIGHT: Position =
        Position::FRONT_RIGHT.union(Position::REAR_RIGHT).union(Position::SIDE_RIGHT);
    let side = |position| match position {
        _ if LEFT.contains(position) => [1.0, 0.0],
        _ if RIGHT.contains(position) => [0.0, 1.0],
        _ => [1.0, 1.0],
    };
    let sides: Vec<Frame> = match (channels, channels.count()) {
        (_, 2) => vec![[1.0, 0.0], [0.0, 1.0]],
        (Channels::Positioned(positions), 3..) => positions.iter().map(side).collect(),
        (_, count) => vec![[1.0, 1.0]; count],
    };
    let sums = [0, 1].map(|speaker| sides.iter().map(|side| side[speaker]).sum::<f32>().max(1.0));
    sides.iter().map(|[left, right]| [left / sums[0], right / sums[1]]).collect()
}
