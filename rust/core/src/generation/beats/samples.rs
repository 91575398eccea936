//! Leaves out the beats of skills, ladders, springs and timed things that can't be built for a character.
//!
//! A stage is laid out again until it shows the character's skills, ladders and springs. A beat that never holds would use up all the attempts.

use super::{BEATS, Beat, BeatContext};
use crate::blueprint::Step;
use crate::dice::{Dice, Stream};
use crate::generation::fitting::StageSpec;
use crate::warning::Warning;

/// As many sketches are tried as a layout does for one place.
const TRIES: i32 = 5;

/// It is for maps that run along the ground. A tower has storeys of its own under the same names.
pub(crate) fn drop_unbuildable(spec: &mut StageSpec) {
    let is_insisted_on =
        |beat: &Beat| !beat.skills().is_empty() || beat.has_a_lift() || beat.is_timed();
    for (index, beat) in BEATS.iter().enumerate().filter(|(_, beat)| is_insisted_on(beat)) {
        let holds = |step: Step| has_a_sound_sample(beat, step, spec);
        if spec.weights[index] > 0.0 && ![Step::Introduce, Step::Develop].into_iter().all(holds) {
            spec.weights[index] = 0.0;
        }
    }
    warn_if_none_is_timed(spec);
}

pub(crate) fn warn_if_none_is_timed(spec: &mut StageSpec) {
    let has_one =
        BEATS.iter().zip(&spec.weights).any(|(beat, weight)| beat.is_timed() && *weight > 0.0);
    if spec.config.timed_density > 0.0 && !has_one {
        spec.config.timed_density = 0.0;
        spec.warnings.push(Warning::NoTimedBeats);
    }
}

fn has_a_sound_sample(beat: &Beat, step: Step, spec: &StageSpec) -> bool {
    let mut dice = Dice::new(0, Stream::SetPieces, 0);
    (0..TRIES).any(|tried| {
        let context = BeatContext::at(spec, &mut dice, spec.length() / 2, 1.0, i32::MAX);
        let sketch = (beat.draw)(&mut BeatContext { step, tried, ..context });
        sketch.is_some_and(|sketch| beat.is_sound(&sketch, step, tried, spec))
    })
}
