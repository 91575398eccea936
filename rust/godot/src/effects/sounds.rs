//! Computes the default sounds, so that the addon needs no audio files.

use std::f32::consts::TAU;

use godot::classes::AudioStreamWav;
use godot::classes::audio_stream_wav::Format;
use godot::prelude::*;

const SAMPLE_RATE: f32 = 22050.0;
/// The share of full scale that the loudest note has. It leaves room for several sounds at once.
const LOUDNESS: f32 = 0.3;
/// A note swells for this long, so that it does not begin with a click.
const ATTACK_SECONDS: f32 = 0.004;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    /// The first three odd harmonics, which sound like a soft square wave.
    Reed,
    Sine,
    /// Random values, each held for one period.
    Noise,
}

/// A tone that slides from one pitch to another in Hz, and dies away within its seconds.
#[derive(Clone, Copy)]
pub(super) struct Note(pub Wave, pub [f32; 2], pub f32);

/// The notes, one after another.
pub(super) fn stream_of(notes: &[Note]) -> Gd<AudioStreamWav> {
    let bytes = notes.iter().flat_map(|note| samples_of(*note)).flat_map(i16::to_le_bytes);
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_mix_rate(SAMPLE_RATE as i32);
    stream.set_data(&bytes.collect());
    stream
}

fn samples_of(Note(wave, [from, to], seconds): Note) -> impl Iterator<Item = i16> {
    let count = (seconds * SAMPLE_RATE) as usize;
    let mut periods = 0.0_f32;
    (0..count).map(move |index| {
        let share = index as f32 / count as f32;
        periods += (from + (to - from) * share) / SAMPLE_RATE;
        let harmonic = |number: f32| (TAU * periods.fract() * number).sin() / number;
        let value = match wave {
            Wave::Reed => harmonic(1.0) + harmonic(3.0) + harmonic(5.0),
            Wave::Sine => harmonic(1.0),
            Wave::Noise => {
                let scattered = (periods as u32).wrapping_mul(0x9e37_79b9).wrapping_pow(2) >> 16;
                scattered as f32 / 32768.0 - 1.0
            }
        };
        let swell = (share * seconds / ATTACK_SECONDS).min(1.0);
        (value * swell * (1.0 - share).powf(1.5) * LOUDNESS * f32::from(i16::MAX)) as i16
    })
}
