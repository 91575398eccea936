//! Draws a stage's beats and arenas for the rooms of a dungeon. The dungeon proves them in their places.

use super::Generator;
use super::beats::{BEATS, BeatContext};
use super::fitting::StageSpec;
use super::layout::arena;
use super::sketch::{Fill, Sketch, Slab};
use crate::abilities::Movement;
use crate::blueprint::Step;
use crate::dice::Dice;
use crate::released::GenerationConfig;
use crate::settings::{StageConfig, Stock};
use crate::terrain::{Grid, TileKind};

/// The beats that test jumping, and need no more height than a room has.
const IN_TRIALS: [&str; 7] =
    ["gap", "pillars", "islands", "bridge", "steps", "dash_gap", "long_jump"];
/// How many sketches a place in a trial chooses from.
const SKETCHES: i32 = 10;

pub(crate) struct RoomBeats(StageSpec);

impl RoomBeats {
    /// None if no stage can be made for the character.
    pub fn new(
        generator: &Generator,
        movement: &Movement,
        stock: &Stock,
        view: [i32; 2],
        difficulty: f64,
    ) -> Option<Self> {
        let base = GenerationConfig {
            difficulty,
            view_size_tiles: view.map(i64::from),
            ..Default::default()
        };
        let mut config = StageConfig::from(&generator.fit_config(&base, movement).ok()?);
        config.base.include_boss_room = true;
        generator.spec(&config, movement, stock).ok().map(Self)
    }

    /// One or more beats over beds of spikes, within so many columns and rows. The ground around them is not a part of them.
    /// Each time that one has been `tried` before, it asks less.
    pub fn trial(&self, dice: &mut Dice, [columns, rows]: [i32; 2], tried: i32) -> Option<Grid> {
        let reach = &self.0.reach;
        let columns = columns + 2 * reach.lip;
        let highest = rows - reach.character.cells_tall() - 3;
        let mut course = Sketch::default();
        for _ in 0..SKETCHES {
            let shared = if course.width() > 0 { reach.lip - 1 } else { 0 };
            let room = columns - course.width() + shared;
            let beat = self.beat(dice, room, tried).filter(|beat| {
                beat.width() <= room && beat.tops().into_iter().flatten().all(|top| top <= highest)
            });
            if let Some(beat) = beat {
                course.append(&beat.trimmed(shared));
            }
        }
        let course = on_a_floor(course);
        let grid = course.paint_rows(rows, rows, false);
        let has_spikes = grid.filled_cells().any(|(_, kind)| kind == TileKind::Hazard);
        has_spikes.then_some(grid)
    }

    /// It ends as high as it begins.
    fn beat(&self, dice: &mut Dice, room: i32, tried: i32) -> Option<Sketch> {
        let spec = &self.0;
        let weight = |(kind, weight): (usize, &f64)| {
            weight * f64::from(IN_TRIALS.contains(&BEATS[kind].name))
        };
        let weights: Vec<f64> = spec.weights.iter().enumerate().map(weight).collect();
        let beat = &BEATS[dice.weighted(&weights).filter(|_| room > 2 * spec.reach.lip)?];
        let step = if dice.chance(0.7) { Step::Develop } else { Step::Twist };
        let is_cramped = dice.chance(0.5);
        let context = BeatContext::at(spec, dice, 0, 1.0, room);
        let mut sketch =
            (beat.draw)(&mut BeatContext { step, tried, is_cramped, has_peak: false, ..context })?;
        // The room's floor goes on at its own height.
        let last_lip = (sketch.width() - spec.reach.lip).max(0) as usize;
        if sketch.exit_height() != 0 && sketch.ground[last_lip - 1].is_none() {
            sketch.ground[last_lip..].fill(Some(0));
        }
        let is_on_the_floor = sketch.ground.iter().flatten().all(|height| *height >= 0)
            && sketch.platforms.iter().all(|platform| platform.height > 0);
        (is_on_the_floor && sketch.exit_height() == 0).then_some(sketch)
    }

    /// The steps and perches around a boss, who stands in its middle.
    pub fn arena(&self, dice: &mut Dice, rows: i32) -> Option<Grid> {
        let highest = rows - self.0.reach.character.cells_tall() - 3;
        Some(arena::inside(&self.0, dice, highest)?.paint_rows(rows, rows, false))
    }
}

/// With spikes at height 0 in place of its pits.
fn on_a_floor(mut sketch: Sketch) -> Sketch {
    let pits: Vec<i32> =
        (0..).zip(&sketch.ground).filter(|(_, height)| height.is_none()).map(|(x, _)| x).collect();
    for x in pits {
        sketch.ground[x as usize] = Some(0);
        sketch.slabs.insert(0, Slab { x, width: 1, heights: [0, 1], fill: Fill::Spikes });
    }
    sketch
}
