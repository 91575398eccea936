//! Generates one chapter of a run: a stretch that meets its neighbours, and holds in each of its segments alone.

use super::bounds::ChapterBounds;
use super::cut;
use crate::blueprint::Blueprint;
use crate::error::Error;
use crate::findings::Finding;
use crate::generation::assembly::{
    Draft, ProvenMap, Repairs, ground_simplifications, pieces, simplified,
};
use crate::generation::attempt::{Attempt, EASED_ATTEMPTS, Rejection, first_that_holds};
use crate::generation::beats;
use crate::generation::fitting::StageSpec;
use crate::generation::layout::compose;
use crate::proof::Proof;

/// The share of a stage's room for enemies that a chapter has, since its seams take some.
const SPAWN_ROOM: f64 = 0.8;

pub(super) fn fit(mut spec: StageSpec) -> StageSpec {
    spec.planned_spawn_density *= SPAWN_ROOM;
    beats::drop_unbuildable(&mut spec);
    pieces::add_on_the_ground(&mut spec);
    spec
}

/// A run's settings are reviewed once for all of its chapters, and these have pits, cliffs and spawn points as they fit.
/// So a chapter warns only of what it had to give up.
pub(super) async fn generate(
    spec: &StageSpec,
    bounds: &ChapterBounds,
    seed: u32,
) -> Result<Blueprint, Error> {
    let built =
        first_that_holds(spec, seed, async |attempt| build(spec, bounds, attempt).await).await;
    let map = built.map_err(Error::Unproven)?;
    let warnings = Vec::from_iter(simplified(spec, ground_simplifications(&map, spec)));
    Ok(map.into_blueprint(spec, &[], warnings))
}

async fn build(
    spec: &StageSpec,
    bounds: &ChapterBounds,
    mut attempt: Attempt,
) -> Result<ProvenMap, Rejection> {
    // A chapter has to keep its heights, so it can't be mended by levelling a beat. The last attempts have only open ground.
    if attempt.failures() >= EASED_ATTEMPTS as i32 / 2 {
        attempt.thinning = 1.0;
    }
    let mut layout = compose::lay_out(spec, bounds, attempt, &[]).await;
    let altitude = layout.beats.iter().map(|beat| beat.sketch.exit_height()).sum();
    if bounds.left_to_climb(altitude) != 0 {
        return Err(Rejection::Retry);
    }
    let mut repairs = Repairs::new(bounds);
    loop {
        let mut draft = Draft::new(spec, bounds, attempt, &layout, &repairs).await?;
        bounds.shape_ends(&mut draft.level.grid, &spec.config.style);
        let findings = match prove(&mut draft, spec, bounds, attempt).await {
            Ok(proof) => return Ok(ProvenMap { level: draft.level, proof, layout, attempt }),
            Err(findings) => findings,
        };
        let faults: Vec<i32> = findings.iter().map(|finding| finding.cell().x).collect();
        if !repairs.make_one(&mut layout, &draft, &spec.reach, &faults) {
            return Err(findings.into());
        }
    }
}

async fn prove(
    draft: &mut Draft,
    spec: &StageSpec,
    bounds: &ChapterBounds,
    attempt: Attempt,
) -> Result<Proof, Vec<Finding>> {
    let mut proof = draft.prove(spec, attempt).await?;
    cut::prove_each_segment(&spec.reach.prover, &mut draft.level, &mut proof, bounds.segment_tiles)
        .await?;
    Ok(proof)
}
