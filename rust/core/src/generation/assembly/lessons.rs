//! Keeps a route from needing a skill before the stage has introduced it.
//!
//! Each beat is proven with its own skills alone. But two beats can spoil a jump between them, and a skill might make up for that.

use std::ops::Range;

use crate::abilities::AbilitySet;
use crate::blueprint::Step;
use crate::findings::Finding;
use crate::generation::beats::BEATS;
use crate::generation::layout::StageLayout;
use crate::generation::sketch::{PlacedBeat, Zone};
use crate::proof::Proof;
use crate::terrain::{Cell, cell_of};

/// A sprint and a dash both lengthen a jump, so either may stand in for the other.
const KINDS: [AbilitySet; 2] = [AbilitySet::WALL_JUMP, AbilitySet::DASH.with(AbilitySet::SPRINT)];

/// For each kind of skill, the columns of the beats that introduce it.
pub(super) struct Lessons([Vec<Range<i32>>; 2]);

impl Lessons {
    pub fn of(layout: &StageLayout) -> Self {
        Self(KINDS.map(|kind| {
            // A designer's piece may need anything.
            let teaches = |placed: &&PlacedBeat| {
                let mut about_it =
                    BEATS.iter().filter(|beat| !beat.skills().among(kind).is_empty());
                let span = &placed.spans[0];
                placed.zone == Zone::Kept
                    || (span.step == Some(Step::Introduce)
                        && about_it.any(|beat| beat.name == span.name))
            };
            layout.beats.iter().filter(teaches).map(|placed| placed.x..placed.end()).collect()
        }))
    }

    /// Whether the route gets round a skill's introduction, as from a high platform before it, and first uses the skill later.
    pub fn is_one_skipped(&self, proof: &Proof) -> bool {
        KINDS.into_iter().zip(&self.0).any(|(kind, lessons)| {
            let first = proof.route().find(|step| !step.skills().among(kind).is_empty());
            first.is_some_and(|step| {
                let ends = [step.takeoff().x, step.landing.x].map(cell_of);
                !lessons.iter().any(|columns| ends.iter().any(|x| columns.contains(x)))
            })
        })
    }

    pub fn check(&self, proof: &Proof) -> Result<(), Vec<Finding>> {
        let too_soon = proof.route().find(|step| {
            KINDS.into_iter().zip(&self.0).any(|(kind, lessons)| {
                let x = lessons.first().map_or(i32::MAX, |columns| columns.start);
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
