//! A stage that runs from left to right.

mod dullness;
mod shortfalls;
mod stretches;

use self::dullness::{has_a_dull_route, has_shortcut, spares_a_skill};
use super::assembly::{
    Draft, Ends, Locks, ProvenMap, Repairs, ground_simplifications, pieces, simplified,
};
use super::attempt::{Attempt, Rejection, first_that_holds};
use super::beats;
use super::fitting::StageSpec;
use super::furnishing::spawns;
use super::layout::{StageLayout, Unbounded, compose};
use super::sketch::PlacedBeat;
use crate::blueprint::Blueprint;
use crate::error::Error;
use crate::level::Level;
use crate::terrain::Grid;
use crate::warning::Warning;

/// A long stage is not laid out again if a spawn point has to leave its place. So it has room for so many times as many.
const SPAWN_ROOM: f64 = 1.1;

pub(crate) fn fit(mut spec: StageSpec) -> StageSpec {
    if !spec.is_short() {
        spec.planned_spawn_density *= SPAWN_ROOM;
    }
    beats::drop_unbuildable(&mut spec);
    pieces::add_on_the_ground(&mut spec);
    spec
}

pub(crate) async fn generate(
    spec: &StageSpec,
    locks: &Locks,
    seed: u32,
) -> Result<Blueprint, Error> {
    let built =
        first_that_holds(spec, seed, async |attempt| build(spec, attempt, &locks.runs).await).await;
    let map = built.map_err(|findings| locks.blame(findings))?;
    let mut warnings = spec.warnings.clone();
    warnings.extend(shortfalls::missing_terrain(&map.layout, spec));
    warnings.extend(simplified(spec, ground_simplifications(&map, spec)));
    warnings.extend(spawns::shortfall(&map.level, spec));
    Ok(map.into_blueprint(spec, &locks.sections, warnings))
}

/// A locked section may begin with a platform that is reached from a hill in the section before it, or end in a like way.
/// If no stage holds around the locked sections alone, their neighbours are kept too.
pub(crate) async fn reroll(
    spec: &StageSpec,
    map: &Blueprint,
    locked: &[i64],
    seed: u32,
) -> Result<Blueprint, Error> {
    let error = match generate(spec, &lock(map, locked, spec)?, seed).await {
        Ok(rerolled) => return Ok(rerolled),
        Err(error) => error,
    };
    for offsets in [-1..=0, -1..=1] {
        let is_kept = |index: &i64| locked.iter().any(|own| offsets.contains(&(index - own)));
        let kept: Vec<i64> = (0..map.sections.len() as i64).filter(is_kept).collect();
        let Ok(locks) = lock(map, &kept, spec) else { break };
        if let Ok(mut rerolled) = generate(spec, &locks, seed).await {
            rerolled.set_warnings([rerolled.typed_warnings(), &[Warning::NeighboursKept]].concat());
            return Ok(rerolled);
        }
    }
    Err(error)
}

async fn build(
    spec: &StageSpec,
    attempt: Attempt,
    kept: &[PlacedBeat],
) -> Result<ProvenMap, Rejection> {
    let mut layout = compose::lay_out(spec, &Unbounded, attempt, kept).await;
    if attempt.insists_on_its_plan() && layout.falls_short {
        return Err(Rejection::Retry);
    }
    let mut repairs = Repairs::new(&Unbounded);
    if !spec.is_short() {
        // Most long stages hold as they are laid out. Only one that does not is gone through stretch by stretch.
        let mut draft = Draft::new(spec, &Unbounded, attempt, &layout, &repairs).await?;
        if let Ok(proof) = draft.prove_quickly(spec, attempt).await {
            return Ok(ProvenMap { level: draft.level, proof, layout, attempt });
        }
        stretches::mend_layout(&mut layout, spec).await;
        if spec.config.slope_density > 0.0 {
            let draft = Draft::new(spec, &Unbounded, attempt, &layout, &repairs).await?;
            let faults = stretches::faults(&draft.level, &layout, spec).await;
            repairs.keep_steps_near(&draft, &spec.reach, &faults);
        }
    }
    loop {
        let mut draft = Draft::new(spec, &Unbounded, attempt, &layout, &repairs).await?;
        if !spec.is_short() {
            stretches::mend_obstacles(&mut draft.level, &layout, spec, &mut draft.obstacles).await;
        }
        if attempt.is_choosy
            && (has_shortcut(&draft.level, &layout, spec, attempt)
                || spares_a_skill(&draft.level, &layout, spec))
        {
            return Err(Rejection::Retry);
        }
        let findings = match draft.prove(spec, attempt).await {
            Ok(proof)
                if attempt.is_choosy
                    && (draft.skips_a_lesson(&proof)
                        || has_a_dull_route(&draft.level, &layout, &proof, spec, attempt)
                        || lacks_spawn_points(&draft.level, spec, attempt, &layout, &repairs)
                            .await) =>
            {
                return Err(Rejection::Retry);
            }
            Ok(proof) => return Ok(ProvenMap { level: draft.level, proof, layout, attempt }),
            Err(findings) => findings,
        };
        let faults: Vec<i32> = findings.iter().map(|finding| finding.cell().x).collect();
        let is_mended = repairs.make_one(&mut layout, &draft, &spec.reach, &faults)
            || (!attempt.is_choosy && layout.level_near(&faults));
        if !is_mended {
            return Err(findings.into());
        }
    }
}

/// Whether a proven layout has no way past as many spawn points as it must hold. `level` has those that the config asks for.
async fn lacks_spawn_points(
    level: &Level,
    spec: &StageSpec,
    attempt: Attempt,
    layout: &StageLayout,
    repairs: &Repairs,
) -> bool {
    let Some(least) = spec.least_spawn_points() else { return false };
    if least == spec.config.spawn_count() as usize {
        return level.spawns.len() < least;
    }
    match Draft::with_spawn_points(least, spec, &Unbounded, attempt, layout, repairs).await {
        Ok(mut draft) => {
            draft.prove(spec, attempt).await.is_ok() && draft.level.spawns.len() < least
        }
        Err(_) => false,
    }
}

/// Keeps some sections of `map`, by their indices.
fn lock(map: &Blueprint, locked: &[i64], spec: &StageSpec) -> Result<Locks, Error> {
    let level = map.level();
    let config = &spec.config;
    let changed_setting = |ends: Ends| {
        let course = compose::course(spec);
        let moves_start = if ends.has_start {
            i64::from(level.start.x) != config.start_margin_tiles
        } else {
            ends.tiles.start < course.start
        };
        let moves_goal = if ends.has_goal {
            i64::from(map.length() - 1 - level.goal.x) != config.goal_margin_tiles
        } else {
            ends.tiles.end > course.end
        };
        if (ends.has_goal || moves_goal) && level.boss.is_some() != config.include_boss_room {
            Some("include_boss_room")
        } else if moves_start {
            Some("start_margin_tiles")
        } else {
            moves_goal.then_some("goal_margin_tiles")
        }
    };
    let floor_rows = |x, length| {
        // The stage's last columns may have the steps of an arena.
        let last = if x + length == map.length() { level.goal.x } else { x + length - 1 };
        Some([lowest_floor(&level.grid, x)?, lowest_floor(&level.grid, last)?])
    };
    Locks::on(map, locked, spec, changed_setting, floor_rows)
}

fn lowest_floor(grid: &Grid, x: i32) -> Option<i32> {
    (1..grid.height())
        .rev()
        .find(|y| grid.kind_at(x, *y).is_solid() && !grid.kind_at(x, y - 1).is_solid())
}
