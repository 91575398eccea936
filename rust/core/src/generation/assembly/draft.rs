//! From a layout that runs from left to right to its proven cells.

use super::lessons::Lessons;
use super::{ProvenMap, find_route, furnish_and_prove};
use crate::dice::Stream;
use crate::findings::Finding;
use crate::generation::attempt::{Attempt, Rejection};
use crate::generation::fitting::{Reach, StageSpec};
use crate::generation::furnishing::{AlongGround, Ground, obstacles, spawns};
use crate::generation::layout::{GroundBounds, StageLayout, arena, compose, smoothing, undercut};
use crate::generation::sketch::Zone;
use crate::level::Level;
use crate::proof::Proof;
use crate::rating::{has_repeat, unavoidable_jumps};
use crate::terrain::{Cell, TileKind};
use crate::warning::Simplification;
use crate::work::pause;

/// How often obstacles are moved within one attempt.
const OBSTACLE_MOVES: usize = 16;
/// A map is as it was asked for while no more than one in so many of its beats had to be levelled.
const LEVELLED_TOLERANCE: usize = 10;
/// For so many attempts a stage is laid out again if it has no ramp. Level terrain may never give one.
const ATTEMPTS_FOR_RAMPS: u32 = 16;
/// For so many attempts a stage needs room for the spawn points of its whole length. After those, a boss's room does not count.
const ATTEMPTS_FOR_ALL_SPAWNS: u32 = 6;

/// A layout's cells, with its enemies and obstacles. It is not proven yet.
pub(crate) struct Draft {
    pub level: Level,
    /// The first column of each obstacle.
    pub obstacles: Vec<i32>,
    /// The first column of each ramp that took the place of a step.
    ramps: Vec<i32>,
    ground: Ground,
    rewards: Vec<Cell>,
    lessons: Lessons,
}

impl Draft {
    /// Its only failure is [`Rejection::Retry`].
    pub async fn new(
        spec: &StageSpec,
        bounds: &dyn GroundBounds,
        attempt: Attempt,
        layout: &StageLayout,
        repairs: &Repairs,
    ) -> Result<Self, Rejection> {
        let count = spec.config.spawn_count() as usize;
        Self::with_spawn_points(count, spec, bounds, attempt, layout, repairs).await
    }

    /// The same with another number of spawn points than the config's.
    pub async fn with_spawn_points(
        count: usize,
        spec: &StageSpec,
        bounds: &dyn GroundBounds,
        attempt: Attempt,
        layout: &StageLayout,
        repairs: &Repairs,
    ) -> Result<Self, Rejection> {
        pause().await;
        let (mut level, rewards) = layout.to_level(spec, bounds);
        let ramps = smoothing::smooth(&mut level, layout, spec, attempt.seed, &repairs.stepped);
        if attempt.is_choosy && attempt.number < ATTEMPTS_FOR_RAMPS && lacks_ramps(&level, spec) {
            return Err(Rejection::Retry);
        }
        if spec.config.include_boss_room {
            arena::mark(&mut level);
        }
        let mut ground = Ground::of(&level, layout, bounds.seams());
        for cell in
            AlongGround::new(&mut level, &ground, spec, attempt.seed).checkpoints_for_rests()
        {
            level.checkpoints.push(cell);
            ground.shelter(cell.x);
        }
        let for_spawns = spawns::planned_room(&level, &ground, spec);
        let insists_on_all = attempt.number < ATTEMPTS_FOR_ALL_SPAWNS;
        let tiles = if insists_on_all { spec.length() } else { compose::tiles_with_ideas(spec) };
        if attempt.insists_on_its_plan()
            && for_spawns.len() < spawns::planned_count(&level, spec, tiles)
        {
            return Err(Rejection::Retry);
        }
        pause().await;
        let obstacles = if attempt.has_obstacles() && spec.config.style.has_obstacles {
            obstacles::place(
                &mut level,
                &mut ground,
                spec,
                attempt.seed,
                &repairs.barred,
                &for_spawns,
            )
        } else {
            Vec::new()
        };
        if attempt.is_choosy
            && (has_repeat(&level.grid, false) || asks_too_little(&level, layout, spec))
        {
            return Err(Rejection::Retry);
        }
        pause().await;
        spawns::place(count, &mut level, &mut ground, spec, &mut attempt.dice(Stream::Spawns));
        if spec.config.style.floats {
            undercut::float(&mut level.grid, &layout.outline);
        }
        Ok(Self { level, obstacles, ramps, ground, rewards, lessons: Lessons::of(layout) })
    }

    /// Furnishes it on the way.
    pub async fn prove(
        &mut self,
        spec: &StageSpec,
        attempt: Attempt,
    ) -> Result<Proof, Vec<Finding>> {
        let proof = find_route(&self.level, &spec.reach).await?;
        self.finish_proof(proof, spec, attempt).await
    }

    /// The same, but any place with no way out is a failure. Finding out whether a player can get there takes ten times as long.
    pub async fn prove_quickly(
        &mut self,
        spec: &StageSpec,
        attempt: Attempt,
    ) -> Result<Proof, Vec<Finding>> {
        let proof = find_route(&self.level, &spec.reach).await?;
        let dead_ends: Vec<Finding> = proof.dead_ends().map(Finding::Trap).collect();
        if dead_ends.is_empty() {
            self.finish_proof(proof, spec, attempt).await
        } else {
            Err(dead_ends)
        }
    }

    /// Whether the route first uses a skill somewhere other than in its introduction.
    pub fn skips_a_lesson(&self, proof: &Proof) -> bool {
        self.lessons.is_one_skipped(proof)
    }

    async fn finish_proof(
        &mut self,
        mut proof: Proof,
        spec: &StageSpec,
        attempt: Attempt,
    ) -> Result<Proof, Vec<Finding>> {
        self.lessons.check(&proof)?;
        let mut surfaces = AlongGround::new(&mut self.level, &self.ground, spec, attempt.seed);
        furnish_and_prove(&mut surfaces, spec, &mut proof, &self.rewards).await?;
        Ok(proof)
    }
}

/// The small changes that have been made to one layout's drafts, after their proofs failed.
pub(crate) struct Repairs {
    /// The columns that get no obstacle.
    barred: Vec<i32>,
    /// The columns that keep their steps.
    stepped: Vec<i32>,
    obstacle_moves: usize,
}

impl Repairs {
    pub fn new(bounds: &dyn GroundBounds) -> Self {
        let barred: Vec<i32> = bounds.seams().into_iter().flat_map(|x| x - 2..x + 2).collect();
        Self { stepped: barred.clone(), barred, obstacle_moves: 0 }
    }

    /// Makes one more change near the columns in which a draft has failed. False if none is left.
    ///
    /// An obstacle can spoil a landing next to it, a ramp a take-off, and a platform can catch a jump that was meant for the ground.
    pub fn make_one(
        &mut self,
        layout: &mut StageLayout,
        draft: &Draft,
        reach: &Reach,
        faults: &[i32],
    ) -> bool {
        let is_near =
            |x: &&i32| faults.iter().any(|fault| (fault - **x).abs() <= reach.gap + reach.lip);
        let mut culprits = draft.obstacles.iter().filter(is_near).peekable();
        if culprits.peek().is_none() || self.obstacle_moves == OBSTACLE_MOVES {
            return self.keep_steps_near(draft, reach, faults)
                || layout.clear_roads_near(faults, reach.gap)
                || layout.clear_platforms_near(faults);
        }
        self.barred.extend(culprits.flat_map(|x| x - reach.lip..=x + reach.lip));
        self.obstacle_moves += 1;
        true
    }

    /// Leaves the steps as they were near some columns. False if none of them has become a ramp.
    pub fn keep_steps_near(&mut self, draft: &Draft, reach: &Reach, faults: &[i32]) -> bool {
        let distance = reach.gap + reach.lip;
        let is_near = |x: &&i32| faults.iter().any(|fault| (fault - **x).abs() <= distance);
        let before = self.stepped.len();
        self.stepped
            .extend(draft.ramps.iter().filter(is_near).flat_map(|x| x - reach.lip..=x + reach.lip));
        self.stepped.len() > before
    }
}

/// What was given up for a map that runs from left to right.
pub(crate) fn ground_simplifications(map: &ProvenMap, spec: &StageSpec) -> Vec<Simplification> {
    let ProvenMap { attempt, layout, .. } = map;
    let mut ways = Vec::from_iter(attempt.lowered_difficulty());
    if attempt.thinning >= 1.0 {
        ways.push(Simplification::OnlyOpenGround);
    }
    if !attempt.has_obstacles() && spec.config.gimmick_density > 0.0 {
        ways.push(Simplification::NoObstacles);
    }
    if layout.made_plain * LEVELLED_TOLERANCE > layout.beats.len() {
        ways.push(Simplification::BeatsLevelled {
            count: layout.made_plain,
            all: layout.beats.len(),
        });
    }
    ways
}

/// Whether a stage has no ramp, though its length and `slope_density` should give some.
fn lacks_ramps(level: &Level, spec: &StageSpec) -> bool {
    /// At density 1 there should be a ramp for every so many tiles, at the least.
    const RAMP_EVERY: f64 = 24.0;
    let is_a_ramp = |(_, kind): (Cell, TileKind)| kind.is_shaped() && kind.ramp_heights().is_some();
    spec.config.count_for(spec.config.slope_density, RAMP_EVERY) > 0
        && !level.grid.filled_cells().any(is_a_ramp)
}

/// Whether a stage that is meant to have pits and cliffs can be run with hardly a jump.
fn asks_too_little(level: &Level, layout: &StageLayout, spec: &StageSpec) -> bool {
    const LEAST_JUMPS: f64 = 5.0;
    /// A shorter stage has no room for so many.
    const SHORTEST: i32 = 96;
    /// Of those, the jumps up the steps of hills, which ramps take away.
    const JUMPS_UP_HILLS: f64 = 2.0;
    let length = compose::tiles_with_ideas(spec);
    let share = f64::from(length) / f64::from(spec.length());
    let least =
        ((LEAST_JUMPS - JUMPS_UP_HILLS * spec.config.slope_density) * share).round() as usize;
    !spec.has_tension()
        && length >= SHORTEST
        && spec.supplies.pits.min(spec.supplies.cliffs) >= 1.0
        && layout.beats.iter().any(|beat| beat.spans[0].step.is_some())
        && layout.beats.iter().all(|beat| beat.zone != Zone::Kept)
        && unavoidable_jumps(&level.grid, &spec.reach.character.movement) < least
}
