//! The steps put together, in the parts that stages, towers and endless runs share.

mod draft;
mod lessons;
mod locks;
pub(crate) mod pieces;
mod prepare;

pub(crate) use draft::{Draft, Repairs, ground_simplifications};
pub(crate) use locks::{Ends, Locks};
pub(crate) use prepare::prepare;

use super::attempt::Attempt;
use super::fitting::{Reach, StageSpec};
use super::furnishing::{Surfaces, furnish, remove_faulted, ways_past};
use super::layout::{StageLayout, pacing};
use crate::blueprint::{Blueprint, Section};
use crate::findings::Finding;
use crate::level::Level;
use crate::proof::Proof;
use crate::terrain::Cell;
use crate::warning::{JumpAdvice, Simplification, Warning};
use crate::work::pause;

/// Finds the route through a level's cells, and refuses one that is unfair to the player.
pub(crate) async fn find_route(level: &Level, reach: &Reach) -> Result<Proof, Vec<Finding>> {
    let proof = reach.prover.survey_in_steps(level, &reach.character).await?;
    let unfair = proof.unfair_places(level);
    if unfair.is_empty() { Ok(proof) } else { Err(unfair) }
}

/// Furnishes a level whose route is known, and takes out again each thing that the rest of the proof finds fault with.
pub(crate) async fn furnish_and_prove(
    surfaces: &mut impl Surfaces,
    spec: &StageSpec,
    proof: &mut Proof,
    rewards: &[Cell],
) -> Result<(), Vec<Finding>> {
    pause().await;
    furnish(surfaces, spec, proof, rewards);
    loop {
        pause().await;
        let findings = proof.inspect(&spec.reach.prover, surfaces.level());
        if findings.is_empty() {
            let has_moved_one = ways_past::secure(surfaces, proof, spec).await?;
            let in_the_way = proof.in_the_way_of_passages(surfaces.level());
            let has_lost_one = remove_faulted(surfaces.level_mut(), &in_the_way);
            // An enemy in a new place could be bounced off into a dead end.
            if !has_moved_one && !has_lost_one {
                return Ok(());
            }
        } else if !remove_faulted(surfaces.level_mut(), &findings) {
            return Err(findings);
        }
    }
}

/// What a successful attempt gives.
pub(crate) struct ProvenMap {
    pub level: Level,
    pub proof: Proof,
    pub layout: StageLayout,
    pub attempt: Attempt,
}

impl ProvenMap {
    /// `kept` are the locked sections.
    pub fn into_blueprint(
        self,
        spec: &StageSpec,
        kept: &[Section],
        warnings: Vec<Warning>,
    ) -> Blueprint {
        let mut map = Blueprint::bare(self.level, self.proof, self.attempt.seed);
        map.climbs = spec.config.style.climbs;
        map.beats = self.layout.spans();
        map.sections = pacing::sections(&spec.config, &map.beats, kept, &self.layout.unbroken());
        map.set_warnings(warnings);
        map
    }
}

/// The warning for a map for which something had to be given up.
pub(crate) fn simplified(spec: &StageSpec, ways: Vec<Simplification>) -> Option<Warning> {
    let advice = JumpAdvice::for_profile(&spec.reach.character.movement);
    (!ways.is_empty()).then_some(Warning::Simplified { ways, advice })
}
