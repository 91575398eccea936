//! Keeps a route from needing a skill before the stage has introduced it.
//!
//! Each beat is proven with its own skills alone. But two beats can spoil a jump between them, and a skill might make up for that.

use crate::abilities::AbilitySet;
use crate::findings::Finding;
use crate::generation::beats::BEATS;
use crate::generation::layout::StageLayout;
use crate::generation::sketch::{PlacedBeat, Zone};
use crate::proof::Proof;
use crate::terrain::{Cell, cell_of};

/// A sprint and a dash both lengthen a jump, so either may stand in for the other.
const KINDS: [AbilitySet; 2] = [AbilitySet::WALL_JUMP, AbilitySet::DASH.with(AbilitySet::SPRINT)];

/// For each kind of skill, the first column of the beat that introduces it.
pub(super) struct Lessons([i32; 2]);

impl Lessons {
    pub fn of(layout: &StageLayout) -> Self {
        Self(KINDS.map(|kind| {
            // A designer's piece may need anything.
            let teaches = |placed: &&PlacedBeat| {
                let mut about_it =
                    BEATS.iter().filter(|beat| !beat.skills().among(kind).is_empty());
                placed.zone == Zone::Kept || about_it.any(|beat| beat.name == placed.spans[0].name)
            };
            layout.beats.iter().find(teaches).map_or(i32::MAX, |placed| placed.x)
        }))
    }

    pub fn check(&self, proof: &Proof) -> Result<(), Vec<Finding>> {
        let too_soon = proof.route().find(|step| {
            let mut lessons = KINDS.into_iter().zip(self.0);
            lessons.any(|(kind, x)| {
                !step.skills().among(kind).is_empty() && cell_of(step.landing.x) < x
            })
        });
        too_soon.map_or(Ok(()), |step| {
            let takeoff = step.takeoff();
            let farthest = Cell::new(cell_of(takeoff.x), cell_of(takeoff.y) - 1);
            Err(vec![Finding::Unfinishable { farthest }])
        })
    }
}
