//! Sets how long each ferry pauses and each crumbling platform holds, once the route is known.

use super::Surfaces;
use crate::generation::fitting::{StageSpec, spare_seconds};
use crate::proof::Proof;

/// Each gets the time that the moves onto it and off it need, and more where the stage is easy.
pub(super) fn retime(surfaces: &mut impl Surfaces, spec: &StageSpec, proof: &Proof) {
    for (index, least) in proof.least_calms(&surfaces.level().grid).into_iter().enumerate() {
        let timed = surfaces.level().grid.timed()[index];
        if !timed.kind.hurts() && !surfaces.is_kept(timed.cell) {
            let spare = spare_seconds(spec.config.difficulty_at(timed.cell.x));
            surfaces.level_mut().grid.timed_mut()[index] = timed.with_calm(least + spare);
        }
    }
}
