//! Turns the steps of hills and stairs into ramps.
//!
//! It works on the painted cells, since a step of the hills may lie where two beats meet.

use std::ops::Range;

use super::StageLayout;
use crate::dice::cell_roll;
use crate::generation::beats::SMOOTHED;
use crate::generation::fitting::StageSpec;
use crate::generation::sketch::{Pitch, PlacedBeat, Zone};
use crate::level::Level;
use crate::terrain::{Grid, TileKind};

/// A taller step is a wall, and stays one.
const TALLEST_STEP: i32 = 3;
/// The level columns on each side of the start and the goal.
const FROM_START_AND_GOAL: i32 = 2;
/// The share of the beats whose ramps are gentle where there is room.
const GENTLE_SHARE: f64 = 0.6;
/// Each is the row of `cell_roll` for one choice. No cell has such a row.
const ROLL_OF_DENSITY: i32 = -4;
const ROLL_OF_PITCH: i32 = -5;

/// Gives the first column of each new ramp. The `barred` columns stay as they are.
pub(crate) fn smooth(
    level: &mut Level,
    layout: &StageLayout,
    spec: &StageSpec,
    seed: u32,
    barred: &[i32],
) -> Vec<i32> {
    if spec.config.slope_density == 0.0 {
        return Vec::new();
    }
    let heights: Vec<Option<i32>> =
        (0..level.grid.width()).map(|x| bare_height(&level.grid, x)).collect();
    let mut is_free = Vec::with_capacity(heights.len());
    for beat in &layout.beats {
        let may_change = beat.zone == Zone::Open
            || (beat.zone != Zone::Kept && SMOOTHED.contains(&beat.spans[0].name.as_str()));
        is_free.resize(beat.end() as usize, may_change);
    }
    // The level ground before a pit is the run-up of a jump, and that after it the landing.
    let lip = spec.reach.lip;
    let dangers = (0..).zip(&heights).filter(|(_, height)| height.is_none());
    let lips = dangers.flat_map(|(x, _)| x - lip..=x + lip);
    let ends = [level.start.x, level.goal.x]
        .into_iter()
        .flat_map(|x| x - FROM_START_AND_GOAL..=x + FROM_START_AND_GOAL);
    for x in lips.chain(ends).chain(barred.iter().copied()) {
        if let Some(column) = is_free.get_mut(x as usize) {
            *column = false;
        }
    }
    Smoother { grid: &mut level.grid, layout, spec, seed, heights, is_free }.smooth_all()
}

/// The rows of ground in a column, if there is some and nothing stands on it.
fn bare_height(grid: &Grid, x: i32) -> Option<i32> {
    let height = grid.column(x).iter().rev().take_while(|kind| kind.is_solid()).count() as i32;
    (height > 0 && grid.kind_at(x, grid.height() - height - 1).is_air()).then_some(height)
}

struct Smoother<'a> {
    grid: &'a mut Grid,
    layout: &'a StageLayout,
    spec: &'a StageSpec,
    seed: u32,
    /// Each column's [`bare_height`] before any ramp was made.
    heights: Vec<Option<i32>>,
    /// Whether a column may change.
    is_free: Vec<bool>,
}

/// A change of the ground's height.
struct GroundStep {
    /// The first column at the new height.
    x: i32,
    /// Before it and after it.
    heights: [i32; 2],
    /// The columns that its ramp may take.
    room: Range<i32>,
}

impl Smoother<'_> {
    fn smooth_all(mut self) -> Vec<i32> {
        let width = self.grid.width();
        let changes: Vec<i32> = (1..width).filter(|x| self.rise_at(*x) != Some(0)).collect();
        let mut ramps = Vec::new();
        let mut level_from = 0;
        let mut was_ramp_toward = 0;
        for (index, &x) in changes.iter().enumerate() {
            let next = changes.get(index + 1).copied().unwrap_or(width);
            let rise = self.rise_at(x).unwrap_or(0);
            let way = rise.signum();
            // Ramps that go the same way join up. A top or a bottom keeps some level ground.
            let first = level_from + i32::from(was_ramp_toward != way);
            let end = next - i32::from(self.rise_at(next).map(i32::signum) != Some(way));
            let height =
                self.heights[x as usize].filter(|_| (1..=TALLEST_STEP).contains(&rise.abs()));
            let step = height.map(|height| GroundStep {
                x,
                heights: [height - rise, height],
                room: first..end,
            });
            let ramp = step.and_then(|step| self.smooth_one(&step));
            level_from = ramp.as_ref().map_or(x, |columns| columns.end);
            was_ramp_toward = if ramp.is_some() { way } else { 0 };
            ramps.extend(ramp.map(|columns| columns.start));
        }
        ramps
    }

    /// What the ground gains from the column before. None if one of the two has no bare ground.
    fn rise_at(&self, x: i32) -> Option<i32> {
        Some((*self.heights.get(x as usize)?)? - self.heights[x as usize - 1]?)
    }

    fn beat_at(&self, x: i32) -> &PlacedBeat {
        let beats = &self.layout.beats;
        &beats[beats.partition_point(|beat| beat.x <= x).max(1) - 1]
    }

    /// Gives the columns of the ramp. The dice are rolled for a whole beat, so that a flight of stairs is all ramps or has none.
    fn smooth_one(&mut self, step: &GroundStep) -> Option<Range<i32>> {
        let roll = |choice: i32| cell_roll(self.seed, self.beat_at(step.x).x, choice);
        if roll(ROLL_OF_DENSITY) >= self.spec.config.slope_density {
            return None;
        }
        let wish = if roll(ROLL_OF_PITCH) < GENTLE_SHARE { Pitch::Gentle } else { Pitch::Steep };
        let rise = step.heights[1] - step.heights[0];
        let (pitch, columns) = self
            .spec
            .slopes
            .pitches(wish, rise)
            .find_map(|pitch| Some((pitch, self.place(step, pitch.length(rise))?)))?;
        for x in changed(step, &columns) {
            self.set_column(step, x, step.heights[usize::from(x >= columns.end)], TileKind::Air);
        }
        for (x, (ground, kind)) in columns.clone().zip(pitch.columns(step.heights)) {
            self.set_column(step, x, ground, kind);
        }
        Some(columns)
    }

    /// A ramp lies on the lower floor if it can, and else cuts into the upper one.
    fn place(&self, step: &GroundStep, length: i32) -> Option<Range<i32>> {
        let goes_up = step.heights[1] > step.heights[0];
        let shifted = |toward_the_top: i32| {
            let first =
                if goes_up { step.x - length + toward_the_top } else { step.x - toward_the_top };
            first..first + length
        };
        let fits = |columns: &Range<i32>| {
            // A locked section ends with a beat, and must not cut a ramp off from its top.
            let [first, last] = if goes_up {
                [columns.start, columns.end]
            } else {
                [columns.start - 1, columns.end - 1]
            };
            step.room.start <= columns.start
                && columns.end <= step.room.end
                && self.beat_at(first).x == self.beat_at(last).x
                && changed(step, columns)
                    .all(|x| self.is_free[x as usize] && self.has_headroom(step, x))
        };
        (0..=length).chain([-1]).map(shifted).find(fits)
    }

    /// Whether there is only air from a column's ground to a body's height above the step's top.
    fn has_headroom(&self, step: &GroundStep, x: i32) -> bool {
        let top = step.heights[0].max(step.heights[1]) + self.spec.reach.character.cells_tall();
        let ground = self.heights[x as usize].unwrap_or(0);
        (ground..top).all(|height| self.grid.kind_at(x, self.grid.height() - height - 1).is_air())
    }

    /// Gives a column ground of a height within the step's, with a tile on it.
    fn set_column(&mut self, step: &GroundStep, x: i32, ground: i32, on_it: TileKind) {
        let rows = self.grid.height();
        let [before, after] = step.heights;
        self.grid.fill(x, rows - before.max(after)..rows - ground, TileKind::Air);
        self.grid.fill(x, rows - ground..rows - before.min(after), TileKind::Solid);
        self.grid.put(x, rows - ground - 1, on_it);
    }
}

/// A ramp's columns, and those between it and the step.
fn changed(step: &GroundStep, ramp: &Range<i32>) -> Range<i32> {
    ramp.start.min(step.x)..ramp.end.max(step.x)
}
