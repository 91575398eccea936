//! The second step: beats in their places, and the cells that they make.

pub(crate) mod arena;
mod bounds;
pub(crate) mod casting;
mod ceiling;
pub(crate) mod compose;
pub(crate) mod dues;
mod enemy_room;
mod filler;
pub(crate) mod high_road;
mod hills;
pub(crate) mod pacing;
mod placing;
mod plan;
mod relief;
pub(crate) mod smoothing;
pub(crate) mod undercut;

pub(crate) use bounds::{GroundBounds, Unbounded};
pub(crate) use enemy_room::FROM_START_AND_GOAL;

use std::collections::BTreeSet;
use std::ops::Range;

use self::high_road::HighRoad;
use super::beats::FALLBACK;
use super::fitting::StageSpec;
use super::sketch::{DEPTH, Padding, PlacedBeat, Sketch, Zone};
use crate::abilities::AbilitySet;
use crate::blueprint::BeatSpan;
use crate::level::Level;
use crate::terrain::{Cell, Grid};

/// A map has at least so many rows, so that a camera has room for a whole screen. A wide view gets more, for a window of 4 by 3.
const MIN_ROWS: i32 = 24;

/// Hardly any beat has more columns.
const WIDEST_BEAT: i32 = 48;

#[derive(Default)]
pub(crate) struct StageLayout {
    pub beats: Vec<PlacedBeat>,
    pub roads: Vec<HighRoad>,
    /// It is that of a beat which the settings allow.
    pub name_of_level_ground: &'static str,
    /// Whether a pit or a cliff that the densities ask for is missing.
    pub falls_short: bool,
    /// The skills that have an idea which is meant to make the stage need them.
    pub shown_skills: AbilitySet,
    /// How many beats were levelled, or storeys made plain, since they did not hold.
    pub made_plain: usize,
    /// For each column, the roll that shapes a cavern's ceiling or the underside of floating land.
    pub outline: Vec<i32>,
}

impl StageLayout {
    /// The cells with what is kept, and the places that deserve a prize.
    pub fn to_level(&self, spec: &StageSpec, bounds: &dyn GroundBounds) -> (Level, Vec<Cell>) {
        let config = &spec.config;
        let mut whole = Sketch::default();
        whole.ground.reserve(self.end() as usize);
        let mut bases = Vec::with_capacity(self.beats.len());
        for beat in &self.beats {
            bases.push(whole.exit_height());
            whole.append(&beat.sketch);
        }
        for road in &self.roads {
            let fork = self.beats.partition_point(|beat| beat.x < road.columns.start);
            whole.overlay(&road.sketch, road.columns.start, bases[fork]);
        }
        let width = whole.width();
        let goal_height = goal_height(&whole, spec);
        let rewards = Sketch { rewards: std::mem::take(&mut whole.rewards), ..Sketch::default() };
        let (grid, zero_row) = paint(whole, spec, bounds, &self.outline);
        let start = Cell::new(config.start_margin_tiles as i32, zero_row - 1);
        let goal =
            Cell::new(width - 1 - config.goal_margin_tiles as i32, zero_row - goal_height - 1);
        let mut level = Level::new(grid, start, goal);
        for (beat, base) in self.beats.iter().zip(bases) {
            beat.contents.put(&mut level, Cell::new(beat.x, zero_row - base));
        }
        (level, rewards.reward_cells(zero_row).collect())
    }

    pub fn spans(&self) -> Vec<BeatSpan> {
        self.beats.iter().flat_map(|beat| beat.spans.clone()).collect()
    }

    /// The runs of columns that must stay together, since a high road passes over them.
    pub fn unbroken(&self) -> Vec<Range<i32>> {
        self.roads.iter().map(|road| road.columns.clone()).collect()
    }

    /// Takes out each high road that comes within `distance` of one of some columns. False if there was none.
    pub fn clear_roads_near(&mut self, columns: &[i32], distance: i32) -> bool {
        let is_near = |road: &mut HighRoad| {
            columns
                .iter()
                .any(|x| (road.columns.start - distance..road.columns.end + distance).contains(x))
        };
        let cleared: Vec<HighRoad> = self.roads.extract_if(.., is_near).collect();
        cleared.iter().for_each(|road| self.undo_fork(road.columns.clone()));
        !cleared.is_empty()
    }

    /// Makes open ground of a fork and a merge that have no road between them.
    pub fn undo_fork(&mut self, columns: Range<i32>) {
        for x in [columns.start, columns.end - 1] {
            let index = self.beats.partition_point(|beat| beat.end() <= x);
            let beat = &mut self.beats[index];
            *beat = PlacedBeat::new(
                self.name_of_level_ground,
                None,
                beat.x,
                beat.sketch.clone(),
                Zone::Open,
            );
        }
    }

    /// Takes the platforms off the open beat at or next to each column. False if there were none.
    pub fn clear_platforms_near(&mut self, columns: &[i32]) -> bool {
        let has_spare_platforms = |beat: &PlacedBeat| {
            beat.zone == Zone::Open && !beat.sketch.platforms.is_empty() && beat.sketch.pits() == 0
        };
        self.replace_near(columns, has_spare_platforms, |sketch| Sketch {
            platforms: Vec::new(),
            ..sketch.clone()
        }) > 0
    }

    /// Levels the set piece at or next to each column, or if there is none, the hills. False if all is level there.
    pub fn level_near(&mut self, columns: &[i32]) -> bool {
        // A high road follows the heights of the beats under it.
        self.clear_roads_near(columns, WIDEST_BEAT);
        let is_uneven = |beat: &PlacedBeat| {
            // The boss may need what stands in its room.
            let is_the_arena = beat.spans.iter().any(|span| span.name == arena::NAME);
            beat.zone != Zone::Kept
                && !is_the_arena
                && beat.sketch != Sketch::level(beat.sketch.width())
        };
        let is_set_piece = |beat: &PlacedBeat| beat.zone != Zone::Open && is_uneven(beat);
        let level = |sketch: &Sketch| Sketch::level(sketch.width());
        let count = match self.replace_near(columns, is_set_piece, level) {
            0 => self.replace_near(columns, is_uneven, level),
            count => count,
        };
        self.made_plain += count;
        count > 0
    }

    /// Tells how many beats it replaced.
    fn replace_near(
        &mut self,
        columns: &[i32],
        suits: impl Fn(&PlacedBeat) -> bool,
        plainer: impl Fn(&Sketch) -> Sketch,
    ) -> usize {
        let culprit = |x: &i32| {
            let at = self.beats.partition_point(|beat| beat.x <= *x).saturating_sub(1);
            [at, at + 1, at.saturating_sub(1)]
                .into_iter()
                .find(|index| self.beats.get(*index).is_some_and(&suits))
        };
        let culprits: BTreeSet<usize> = columns.iter().filter_map(culprit).collect();
        for index in &culprits {
            let beat = &mut self.beats[*index];
            *beat = PlacedBeat::new(FALLBACK, None, beat.x, plainer(&beat.sketch), Zone::Open);
        }
        culprits.len()
    }

    pub fn end(&self) -> i32 {
        self.beats.last().map_or(0, PlacedBeat::end)
    }
}

/// The height of the ground under the goal. The last column can be higher, on the steps of a locked arena.
fn goal_height(whole: &Sketch, spec: &StageSpec) -> i32 {
    let ground = whole.ground.iter().nth_back(spec.config.goal_margin_tiles as usize);
    ground.copied().flatten().unwrap_or_else(|| whole.exit_height())
}

/// The cells of a stage or a stretch of one, and the row of a surface at height 0.
pub(crate) fn paint(
    mut whole: Sketch,
    spec: &StageSpec,
    bounds: &dyn GroundBounds,
    outline: &[i32],
) -> (Grid, i32) {
    let StageSpec { config, reach, .. } = spec;
    let has_ceiling = config.style.has_ceiling;
    if has_ceiling {
        whole = ceiling::cover(whole, reach, outline, config.style.winds);
    }
    let sky = reach.sky();
    let below = if config.style.floats { undercut::EXTRA_ROWS } else { 0 };
    let min_rows =
        MIN_ROWS.max(config.view_size_tiles[1].max(config.view_size_tiles[0] * 3 / 4) as i32);
    let mut padding = Padding { sky, spring_lift: reach.spring_lift, below, min_rows, has_ceiling };
    if has_ceiling && config.include_boss_room {
        // The camera shows most of a screen above the boss's floor, and must not look past the rock.
        padding.min_rows += goal_height(&whole, spec) - whole.extent(padding)[0] - DEPTH;
    }
    bounds.paint(&whole, padding)
}
