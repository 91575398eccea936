//! One attempt at a stage that runs from left to right.

use super::ground::Ground;
use super::layout::{Layout, Placed, Zone};
use super::sketch::Fill;
use super::{
    Attempt, Brief, Built, arena, compose, furnish, obstacles, plan, spawns, stretches, undercut,
};
use crate::dice::Stream;
use crate::level::Level;
use crate::proof::{Character, Finding, survey};
use crate::rating::{has_repeat, unavoidable_jumps};
use crate::settings::{JumpProfile, Style};

/// How often obstacles are moved within one attempt.
const OBSTACLE_MOVES: usize = 16;

/// No findings means that it gave up early on a layout that lacks something or repeats itself.
pub(super) fn build(
    brief: &Brief,
    attempt: Attempt,
    kept: &[Placed],
) -> Result<Built, Vec<Finding>> {
    let mut layout = compose::lay_out(brief, attempt, kept);
    let is_choosy = attempt.is_choosy(brief);
    let altitude = layout.beats.iter().map(|beat| beat.sketch.exit_height()).sum();
    let is_adrift = brief.rails.as_ref().is_some_and(|rails| rails.left_to_climb(altitude) != 0);
    // A run has pits and cliffs enough, if one chapter lacks them.
    if is_adrift || (is_choosy && layout.falls_short && brief.rails.is_none()) {
        return Err(Vec::new());
    }
    if is_long(brief) {
        stretches::mend_layout(&mut layout, brief);
    }
    let (mut barred, mut moves) = (brief.seams().flat_map(|x| x - 2..x + 2).collect::<Vec<_>>(), 0);
    loop {
        let (obstacles, findings) = match dress(brief, attempt, &layout, &barred) {
            Ok(built) => return Ok(built),
            Err(failure) => failure,
        };
        // An obstacle can spoil a landing next to it, and a platform can catch a jump that was meant for the ground.
        let (reach, columns) =
            (&brief.reach, findings.iter().map(|finding| finding.cell().x).collect::<Vec<_>>());
        let is_near =
            |x: &i32| columns.iter().any(|column| (column - x).abs() <= reach.gap + reach.lip);
        let culprits: Vec<i32> = obstacles.into_iter().filter(is_near).collect();
        if !culprits.is_empty() && moves < OBSTACLE_MOVES {
            barred.extend(culprits.into_iter().flat_map(|x| x - reach.lip..=x + reach.lip));
            moves += 1;
        } else if !layout.clear_platforms_near(&columns)
            && (is_choosy || brief.rails.is_some() || !layout.level_near(&columns))
        {
            return Err(findings);
        }
    }
}

/// A chapter of an endless run has to keep its heights, so it is not mended by levelling.
fn is_long(brief: &Brief) -> bool {
    !brief.is_short() && brief.rails.is_none()
}

/// Puts everything on a layout, and proves it. A failure also gives the obstacles' columns.
fn dress(
    brief: &Brief,
    attempt: Attempt,
    layout: &Layout,
    barred: &[i32],
) -> Result<Built, (Vec<i32>, Vec<Finding>)> {
    let (mut level, rewards) = layout.to_level(brief);
    if brief.config.include_boss_room {
        arena::mark(&mut level);
    }
    let is_choosy = attempt.is_choosy(brief);
    let mut ground = Ground::of(&level, layout);
    // A segment's start is on its first floor.
    for seam in brief.seams() {
        ground.shelter(seam);
        (seam..level.grid.width())
            .find(|x| ground.cell(*x).is_some())
            .into_iter()
            .for_each(|x| ground.shelter(x));
    }
    furnish::furnish_rests(&mut level, &mut ground, brief);
    let for_spawns = spawns::planned_room(&level, &ground, brief);
    if is_choosy && for_spawns.len() < spawns::planned_count(&level, brief) {
        return Err(Default::default());
    }
    let mut obstacles = if attempt.has_obstacles() && brief.config.style != Style::Plain {
        obstacles::place(&mut level, &mut ground, brief, attempt.seed, barred, &for_spawns)
    } else {
        Vec::new()
    };
    if is_choosy && (has_repeat(&level.grid, false) || asks_too_little(&level, layout, brief)) {
        return Err(Default::default());
    }
    spawns::place(&mut level, &mut ground, brief, &mut attempt.dice(Stream::Spawns));
    if brief.config.style == Style::Sky {
        undercut::float(&mut level.grid, &layout.outline);
    }
    if is_long(brief) {
        stretches::mend_obstacles(&mut level, layout, brief, &mut obstacles);
    }
    brief.rails.iter().for_each(|rails| rails.shape_ends(&mut level.grid, brief.config.style));
    if is_choosy && brief.rails.is_none() && has_shortcut(&level, layout, brief) {
        return Err(Default::default());
    }
    let built = Built::prove(level, layout, brief, attempt, |level, proof| {
        furnish::furnish(level, &ground, brief, proof, &rewards, attempt.seed)
    });
    built.map_err(|findings| (obstacles, findings))
}

/// Whether a stage that is meant to have pits and cliffs can be run with hardly a jump.
fn asks_too_little(level: &Level, layout: &Layout, brief: &Brief) -> bool {
    const LEAST_JUMPS: usize = 5;
    let length = level.grid.width();
    plan::pits_for(brief, length) >= 2
        && plan::cliffs_for(brief, length) >= 1
        && layout.beats.iter().all(|beat| beat.zone != Zone::Kept)
        && unavoidable_jumps(&level.grid, &brief.reach.character.profile) < LEAST_JUMPS
}

/// Whether the top of a rock leads past the longest jump, so that a much weaker character would finish.
fn has_shortcut(level: &Level, layout: &Layout, Brief { config, reach, .. }: &Brief) -> bool {
    const WEAKER: f64 = 0.8;
    let ends_in_a_pit = |beat: &Placed| {
        beat.sketch.pits() > 1 && beat.sketch.slabs.iter().any(|slab| slab.fill == Fill::Roof)
    };
    let profile = &reach.character.profile;
    config.difficulty >= 0.5
        && config.difficulty_curve.is_empty()
        && layout.beats.iter().any(|beat| beat.zone != Zone::Kept && ends_in_a_pit(beat))
        && survey(
            level,
            &Character::new(&JumpProfile {
                safety_margin: profile.safety_margin * WEAKER,
                ..*profile
            }),
        )
        .is_ok()
}
