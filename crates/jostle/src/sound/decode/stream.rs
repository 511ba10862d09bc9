//! A file that is playing.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use symphonia::core::codecs::audio::AudioDecoder;

use super::packets::Packets;
use super::pool;
use crate::sound::Frame;

/// This many frames are decoded ahead, so that a very short loop is decoded only once.
const AHEAD: u64 = 2048;
/// A file of floats can hold any number. Past this, one is taken for damage.
const LOUDEST: f32 = 1000.0;

pub(super) struct Stream {
    packets: &'static Packets,
    /// `None` only once it has gone back to the pool.
    decoder: Option<Box<dyn AudioDecoder>>,
    /// The packet that follows the last one that the decoder saw.
    next_packet: usize,
    /// The decoded frames, and the numbers that they have in the file.
    frames: Vec<Frame>,
    decoded: Range<u64>,
    /// One packet's samples, with the channels in turn.
    samples: Vec<f32>,
    at: u64,
    looped: Option<Range<u64>>,
}

impl Stream {
    pub(super) fn new(packets: &'static Packets, looped: Option<Range<u64>>) -> Option<Self> {
        let (decoder, frames, samples) = (Some(packets.decoder()?), Vec::new(), Vec::new());
        Some(Self {
            packets,
            decoder,
            next_packet: 0,
            frames,
            decoded: 0..0,
            samples,
            at: 0,
            looped,
        })
    }

    /// Decodes from the packet that holds the frame `at`.
    fn decode(&mut self) {
        let Some(decoder) = &mut self.decoder else { return };
        let Packets { list, shares, .. } = self.packets;
        let first = list.partition_point(|(start, _)| *start <= self.at) - 1;
        if first != self.next_packet {
            // A Vorbis packet overlaps the one before it, so after a jump that one goes in first.
            decoder.reset();
            if let Some((_, before)) = list[..first].last() {
                _ = decoder.decode(before);
            }
        }
        self.frames.clear();
        self.next_packet = first;
        for (_, packet) in list[first..].iter().take_while(|(start, _)| *start < self.at + AHEAD) {
            let end = self.frames.len() + packet.dur.get() as usize;
            if let Ok(buffer) = decoder.decode(packet) {
                buffer.copy_to_vec_interleaved(&mut self.samples);
                let frames = self.samples.chunks(shares.len());
                self.frames.extend(frames.map(|samples| to_stereo(samples, shares)));
            }
            // A packet that the decoder refuses is silent, and the rest keep their places.
            self.frames.resize(end, [0.0; 2]);
            self.next_packet += 1;
        }
        self.decoded = list[first].0..list[first].0 + self.frames.len() as u64;
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.decoder.take().into_iter().for_each(pool::keep);
    }
}

impl Iterator for Stream {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if let Some(looped) = self.looped.as_ref().filter(|looped| looped.end == self.at) {
            self.at = looped.start;
        }
        if self.at == self.packets.length {
            return None;
        }
        // A panic in the library, on a file that passed its checks, must not end the device's thread.
        if !self.decoded.contains(&self.at)
            && catch_unwind(AssertUnwindSafe(|| self.decode())).is_err()
        {
            (self.at, self.looped) = (self.packets.length, None);
            return None;
        }
        let frame = self.frames[(self.at - self.decoded.start) as usize];
        self.at += 1;
        Some(frame)
    }
}

fn to_stereo(samples: &[f32], shares: &[Frame]) -> Frame {
    let sound = samples.iter().zip(shares).filter(|(sample, _)| sample.abs() <= LOUDEST);
    sound.fold([0.0; 2], |[left, right], (sample, share)| {
        [left + sample * share[0], right + sample * share[1]]
    })
}
