//! What makes a layout that holds less than it was meant to be. A short stage is then laid out again.

use crate::abilities::AbilitySet;
use crate::blueprint::Step;
use crate::generation::attempt::Attempt;
use crate::generation::fitting::StageSpec;
use crate::generation::layout::StageLayout;
use crate::generation::sketch::{PlacedBeat, Zone};
use crate::level::Level;
use crate::proof::Proof;
use crate::released::{GenerationConfig, MoveKind};

/// The settings may allow no better route, so only so many attempts look for one.
const ATTEMPTS_FOR_A_ROUTE: u32 = 16;
/// A route has a jump in so many columns.
const JUMP_EVERY: i32 = 24;
/// A winding route of at least so many columns covers this share of its style's range of height, and turns back by so many rows.
const WINDING_FROM: i32 = 220;
const LEAST_OF_THE_RANGE: f64 = 0.87;
const LEAST_TURN_BACK: f64 = 8.0;

pub(super) fn has_a_dull_route(proof: &Proof, spec: &StageSpec, attempt: Attempt) -> bool {
    attempt.number < ATTEMPTS_FOR_A_ROUTE
        && (has_few_jumps(proof, spec) || winds_too_little(proof, spec))
}

/// As when the route leads downhill all the way. A stage with few pits or cliffs is meant to be like that.
fn has_few_jumps(proof: &Proof, spec: &StageSpec) -> bool {
    let (config, usual) = (&spec.config, GenerationConfig::default());
    let jumps = proof.route().filter(|step| step.kind == MoveKind::Jump).count() as i32;
    config.style.has_obstacles
        && !spec.has_tension()
        && config.pit_density >= usual.pit_density
        && config.cliff_density >= usual.cliff_density
        && jumps < spec.length() / JUMP_EVERY
}

/// Whether a route that should wind does not, as when it jumps from the top of one tower to the next.
fn winds_too_little(proof: &Proof, spec: &StageSpec) -> bool {
    let longest_climb = |way: f64| {
        let mut lowest = f64::MAX;
        let climbs = proof.route().map(|step| way * step.landing.y).map(|along| {
            lowest = lowest.min(along);
            along - lowest
        });
        climbs.fold(0.0, f64::max)
    };
    let style = &spec.config.style;
    if !style.winds || spec.length() < WINDING_FROM {
        return false;
    }
    let [up, down] = [-1.0, 1.0].map(longest_climb);
    up.min(down) < LEAST_TURN_BACK
        || up.max(down) < LEAST_OF_THE_RANGE * style.terrain.height_range_tiles as f64
}

/// Whether the top of a rock leads past the longest jump, so that a much weaker character would finish.
pub(super) fn has_shortcut(
    level: &Level,
    layout: &StageLayout,
    StageSpec { config, reach, .. }: &StageSpec,
) -> bool {
    const WEAKER: f64 = 0.8;
    let is_a_roofed_twist =
        |beat: &PlacedBeat| beat.spans[0].step == Some(Step::Twist) && beat.sketch.has_a_roof();
    config.difficulty >= 0.5
        && config.difficulty_curve.is_empty()
        && layout.beats.iter().any(|beat| beat.zone != Zone::Kept && is_a_roofed_twist(beat))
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
