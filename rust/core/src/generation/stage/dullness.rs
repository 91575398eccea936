//! What makes a layout that holds less than it was meant to be. A short stage is then laid out again.

use crate::abilities::AbilitySet;
use crate::blueprint::Step;
use crate::generation::MERGE;
use crate::generation::attempt::Attempt;
use crate::generation::fitting::StageSpec;
use crate::generation::layout::StageLayout;
use crate::generation::sketch::{PlacedBeat, Zone};
use crate::level::Level;
use crate::proof::Proof;
use crate::released::{GenerationConfig, MoveKind};

/// The settings may allow no better route, so only so many attempts look for one.
const ATTEMPTS_FOR_A_ROUTE: u32 = 16;
const ATTEMPTS_FOR_A_PEAK: u32 = 8;
/// A shorter stage has so few jumps that its climax nearly always has the hardest.
const PEAK_FROM: i32 = 160;
/// A route has a jump in so many columns.
const JUMP_EVERY: i32 = 24;
/// A winding route of at least so many columns covers this share of its style's range of height, and turns back by so many rows.
const WINDING_FROM: i32 = 220;
const LEAST_OF_THE_RANGE: f64 = 0.87;
const LEAST_TURN_BACK: f64 = 8.0;

pub(super) fn has_a_dull_route(
    level: &Level,
    layout: &StageLayout,
    proof: &Proof,
    spec: &StageSpec,
    attempt: Attempt,
) -> bool {
    // A motif of the style's own beats has no twist that is known to be its hardest.
    let has_a_peak = spec.own_beats.is_empty()
        || layout.beats.iter().any(|beat| beat.spans[0].step == Some(Step::Twist));
    attempt.number < ATTEMPTS_FOR_A_ROUTE
        && (is_tame(proof, spec)
            || winds_too_little(proof, spec)
            || (attempt.number < ATTEMPTS_FOR_A_PEAK
                && has_a_peak
                && peaks_early(level, proof, spec)))
}

/// Whether the hardest jump comes before the last third, as when a roof makes an ordinary one harder than the climax's.
fn peaks_early(level: &Level, proof: &Proof, spec: &StageSpec) -> bool {
    if spec.length() < PEAK_FROM
        || !spec.config.difficulty_curve.is_empty()
        || !spec.config.style.has_obstacles
    {
        return false;
    }
    let windows = proof.windows(&spec.reach.prover, &level.grid);
    let hardest = windows.iter().filter(|jump| jump.ticks.is_some()).min_by_key(|jump| jump.ticks);
    hardest.is_some_and(|jump| 3.0 * jump.takeoff.x < 2.0 * f64::from(spec.length()))
}

/// Whether the route has few jumps, or keeps within the height of one. A stage with few pits or cliffs is meant to be like that.
fn is_tame(proof: &Proof, spec: &StageSpec) -> bool {
    let (config, usual) = (&spec.config, GenerationConfig::default());
    let jumps = proof.route().filter(|step| step.kind == MoveKind::Jump).count() as i32;
    let [up, down] = [-1.0, 1.0].map(|way| longest_climb(proof, way));
    let jump = spec.reach.character.peak_height() + 1.0;
    // The user's own choice of beats may well be flat.
    let is_flat = spec.length() >= PEAK_FROM
        && spec.own_beats.is_empty()
        && config.beat_weights.is_empty()
        && config.style.terrain.height_range_tiles as f64 > 2.0 * jump
        && up.max(down) <= jump;
    config.style.has_obstacles
        && !spec.has_tension()
        && config.pit_density >= usual.pit_density
        && config.cliff_density >= usual.cliff_density
        && (jumps < spec.length() / JUMP_EVERY || is_flat)
}

/// The most rows between a landing of the route and a later one. `way` is -1 for upward, and 1 for downward.
fn longest_climb(proof: &Proof, way: f64) -> f64 {
    let mut lowest = f64::MAX;
    let climbs = proof.route().map(|step| way * step.landing.y).map(|along| {
        lowest = lowest.min(along);
        along - lowest
    });
    climbs.fold(0.0, f64::max)
}

/// Whether a route that should wind does not, as when it jumps from the top of one tower to the next.
fn winds_too_little(proof: &Proof, spec: &StageSpec) -> bool {
    let style = &spec.config.style;
    if !style.winds || spec.length() < WINDING_FROM {
        return false;
    }
    let [up, down] = [-1.0, 1.0].map(|way| longest_climb(proof, way));
    up.min(down) < LEAST_TURN_BACK
        || up.max(down) < LEAST_OF_THE_RANGE * style.terrain.height_range_tiles as f64
}

/// Whether the top of a rock or a platform leads past the longest jump, so that a much weaker character would finish.
pub(super) fn has_shortcut(
    level: &Level,
    layout: &StageLayout,
    spec: &StageSpec,
    attempt: Attempt,
) -> bool {
    const WEAKER: f64 = 0.8;
    let StageSpec { config, reach, .. } = spec;
    let is_a_twist =
        |beat: &PlacedBeat| beat.zone != Zone::Kept && beat.spans[0].step == Some(Step::Twist);
    let has_a_roofed_twist =
        layout.beats.iter().any(|beat| is_a_twist(beat) && beat.sketch.has_a_roof());
    // Asking takes a second search, which is spared where nothing stands above the ground around the last twist.
    let is_overlooked = || {
        let Some(peak) = layout.beats.iter().rfind(|beat| is_a_twist(beat)) else { return false };
        let around = peak.x - 2 * reach.gap..peak.end() + reach.gap;
        let mut near = layout
            .beats
            .iter()
            .filter(|beat| beat.x != peak.x && beat.x < around.end && around.start < beat.end());
        near.any(|beat| {
            !beat.sketch.platforms.is_empty()
                || !beat.sketch.slabs.is_empty()
                || beat.spans[0].name == MERGE
        })
    };
    let may_have_one = has_a_roofed_twist
        || (attempt.number < ATTEMPTS_FOR_A_ROUTE && !spec.has_tension() && is_overlooked());
    config.difficulty >= 0.5
        && config.difficulty_curve.is_empty()
        && may_have_one
        && reach.prover.has_a_route(level, &reach.character.weaker(WEAKER))
}

/// Whether a stage that shows both the wall jump and the dash can be finished with only one of them, as from high ground before a beat.
pub(super) fn spares_a_skill(
    level: &Level,
    layout: &StageLayout,
    StageSpec { reach, .. }: &StageSpec,
) -> bool {
    let [wall_jump, dash] = [AbilitySet::WALL_JUMP, AbilitySet::DASH];
    let is_spared = |skill| reach.prover.has_a_route(level, &reach.character.with_skills(skill));
    layout.shown_skills.has(wall_jump.with(dash)) && [wall_jump, dash].into_iter().any(is_spared)
}
