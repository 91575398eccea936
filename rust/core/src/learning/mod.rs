//! Fits a style to some levels that were made by hand.
//!
//! The levels are measured, and a first style is made from their figures. That style is then tried on some seeds and
//! corrected a few times, since the start, the goal and the floors for enemies pull each figure away from its setting.

mod figures;
mod structures;

pub use figures::{Figures, Spread};

use crate::abilities::Movement;
use crate::blueprint::Blueprint;
use crate::error::Error;
use crate::generation::{Generator, JumpInTiles, suits_a_learned_style};
use crate::level::Level;
use crate::released::{GenerationConfig, Style};
use crate::settings::{StageConfig, Stock, StyleRules, Terrain};
use crate::terrain::{Cell, Grid, TileKind};
use crate::text::TextError;
use crate::warning::Warning;
use crate::{text, work};

/// The least columns, and the least steps and gaps, that the levels must have together.
const LEAST_COLUMNS: usize = 100;
const LEAST_MOVES: usize = 12;
/// How often a style is tried and corrected, and on how many seeds.
const ROUNDS: usize = 12;
const SEEDS: i64 = 16;
/// The land's settings end up within this factor of the levels' own figures.
const MOST_CORRECTION: f64 = 2.5;
/// A style is unlike its levels in a figure that is off by more than this factor.
const UNLIKE: f64 = 2.0;
/// The least and the most columns of the stages that it is tried on.
const TRIAL_TILES: [usize; 2] = [120, 300];
/// The most enemies for each 100 columns that stand alone. A style with more needs encounters.
const MOST_SINGLE_ENEMIES: f64 = 4.0;
/// More spawn points than this would not fit.
const MOST_ENEMY_SCALE: f64 = 1.6;
/// Built-in beats have this share of their usual weights, so that the levels' own come first.
const BUILT_IN_SHARE: f64 = 0.25;
/// The share of the columns under rock from which a style has a ceiling.
const ROOFED: f64 = 0.7;

/// A level to learn from. It needs no start and no goal, and need not hold the guarantee.
#[derive(Clone, Debug)]
pub struct Example {
    /// Its tiles.
    pub grid: Grid,
    /// Where each enemy and each collectible is.
    pub enemies: Vec<Cell>,
    #[allow(missing_docs)]
    pub collectibles: Vec<Cell>,
}

/// A style, with the figures of the levels that it was learned from and those of its own stages.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Learned {
    pub style: StyleRules,
    pub source: Figures,
    pub result: Figures,
}

impl Learned {
    /// Says in which figures the style's stages are unlike the levels, if there are any.
    pub fn warning(&self) -> Option<String> {
        /// For each of the named figures, a difference that no player would notice.
        const UNNOTICED: [f64; 7] = [0.05, 0.2, 0.2, 0.5, 4.0, 2.0, 6.0];
        let pairs = self.source.named().into_iter().zip(self.result.named()).zip(UNNOTICED);
        let unlike: Vec<String> = pairs
            .filter(|(((_, own), (_, got)), unnoticed)| {
                own.max(*got) > UNLIKE * own.min(*got) && (own - got).abs() > *unnoticed
            })
            .map(|(((name, own), (_, got)), _)| format!("{name} ({got:.2} for {own:.2})"))
            .collect();
        (!unlike.is_empty()).then(|| {
            format!(
                "the style's stages are unlike the levels in {}: change the style's fields by hand, or start from a built-in style",
                unlike.join(", ")
            )
        })
    }
}

impl Example {
    /// Reads the text form. `legend` is as in [`Level::from_text_with`].
    pub fn from_text(text: &str, legend: &str) -> Result<Self, TextError> {
        let text = text::translated(text, legend)?;
        let (grid, markers) = text::cells_in(&text.lines().collect::<Vec<_>>())?;
        let marked =
            |symbol: char| markers.iter().filter(|one| one.1 == symbol).map(|one| one.0).collect();
        Ok(Self { grid, enemies: marked('E'), collectibles: marked('o') })
    }

    /// Without the empty columns at its sides and the empty rows under it, which would count as pits and as floating land.
    fn cropped(&self) -> Self {
        let cells = || self.grid.filled_cells().map(|(cell, _)| cell);
        let left = cells().next().map_or(0, |cell| cell.x);
        let [right, bottom] = cells()
            .fold([left, 0], |[right, bottom], cell| [right.max(cell.x), bottom.max(cell.y)]);
        let by = Cell::new(-left, 0);
        let mut grid = Grid::new(right + 1 - left, bottom + 1);
        for (cell, kind) in self.grid.filled_cells() {
            grid.put(cell.x + by.x, cell.y + by.y, kind);
        }
        let moved = |cells: &[Cell]| cells.iter().map(|cell| *cell + by).collect();
        Self { grid, enemies: moved(&self.enemies), collectibles: moved(&self.collectibles) }
    }
}

impl From<&Level> for Example {
    fn from(level: &Level) -> Self {
        let group =
            |spawn: &crate::level::Spawn| vec![spawn.cell; level.lineup_of(spawn).places.len()];
        Self {
            grid: level.grid.clone(),
            enemies: level.spawns.iter().flat_map(group).collect(),
            collectibles: level.collectibles.clone(),
        }
    }
}

impl Generator {
    /// A style whose stages are like some levels, for a character that would play those.
    pub fn learn(
        &self,
        name: &str,
        examples: &[Example],
        movement: &Movement,
    ) -> Result<Learned, Error> {
        let usual = self.fit_config(&GenerationConfig::default(), movement)?;
        let JumpInTiles { gap, rise, .. } = self.jump_in_tiles(movement, None)?;
        let jump = [gap.max(1), rise];
        let examples = &distinct(examples);
        let source = Figures::of(examples, jump);
        check_amount(examples, &source)?;

        let length = (source.columns / examples.len()).clamp(TRIAL_TILES[0], TRIAL_TILES[1]);
        let mut config =
            StageConfig::from(&GenerationConfig { length_tiles: length as i64, ..usual });
        config.style = first_guess(name, &source, jump);
        add_built_in_beats(&mut config.style, examples);
        self.add_structures(&mut config, examples, movement, jump)?;
        let guess = config.style.terrain;
        let mut best: Option<Learned> = None;
        for _ in 0..ROUNDS {
            let stage = |seed| work::finish(self.stage(&config, movement, &Stock::default(), seed));
            let stages: Vec<Blueprint> = (0..SEEDS).map(stage).collect::<Result<_, _>>()?;
            let result =
                Figures::of(&stages.iter().map(|map| map.level().into()).collect::<Vec<_>>(), jump);
            // A style that asks for more than fits would warn its user at every other stage.
            let warns = |map: &&Blueprint| !map.warnings.is_empty();
            let is_crowded = stages.iter().filter(warns).count() > 1;
            if best.as_ref().is_none_or(|best| {
                !is_crowded && result.distance(&source) < best.result.distance(&source)
            }) {
                best = Some(Learned {
                    style: config.style.clone(),
                    source: source.clone(),
                    result: result.clone(),
                });
            }
            correct(&mut config.style, &source, &result, is_crowded);
            keep_near(&mut config.style.terrain, &guess);
        }
        best.ok_or_else(|| Error::setting("no style could be tried: use other levels"))
    }

    /// Makes a beat of each structure that the levels repeat, if it holds for the character.
    fn add_structures(
        &self,
        config: &mut StageConfig,
        examples: &[Example],
        movement: &Movement,
        jump: [i32; 2],
    ) -> Result<(), Error> {
        let mut covered = 0;
        for mut structure in structures::repeated_in(examples, jump) {
            structure.beat.name = format!("structure_{}", config.style.own_beats.len() + 1);
            // The character may not get to its collectibles, and it is still worth having without them.
            for beat in [structure.beat.clone(), structure.bare()] {
                let mut trial = config.clone();
                trial.style.own_beats = vec![beat];
                let warnings = self.review(&trial, movement, &Stock::default())?;
                if !warnings.iter().any(|warning| matches!(warning, Warning::BeatLeftOut { .. })) {
                    covered += structure.columns;
                    config.style.own_beats.extend(trial.style.own_beats);
                    break;
                }
            }
            if config.style.own_beats.len() == structures::MOST_KINDS {
                break;
            }
        }
        let columns: i32 = examples.iter().map(|example| example.grid.width()).sum();
        let share = f64::from(covered) / f64::from(columns);
        config.style.terrain.set_piece_share = rounded((1.5 * share).clamp(0.0, 0.4));
        Ok(())
    }
}

/// Cropped, and with each level only once. All of a level that came twice would count as a structure that repeats.
fn distinct(examples: &[Example]) -> Vec<Example> {
    let mut distinct: Vec<Example> = Vec::new();
    for example in examples.iter().map(Example::cropped) {
        if distinct.iter().all(|other| other.grid != example.grid) {
            distinct.push(example);
        }
    }
    distinct
}

fn check_amount(examples: &[Example], source: &Figures) -> Result<(), Error> {
    let Figures { columns, moves, .. } = *source;
    let is_upright = |example: &Example| example.grid.height() > 2 * example.grid.width();
    let fault = if !examples.is_empty() && examples.iter().all(is_upright) {
        "the levels go upward, and a style is learned from levels that run from left to right: add some of those, or use the style tower".into()
    } else if columns < LEAST_COLUMNS {
        format!(
            "the levels' width is {columns} in all, which is too little to learn from: add levels until they have {LEAST_COLUMNS} columns or more"
        )
    } else if moves < LEAST_MOVES {
        format!(
            "the levels have {moves} steps and gaps in all, which is too little to learn from: add levels until there are {LEAST_MOVES} or more, and check that their ground is read as solid"
        )
    } else {
        return Ok(());
    };
    Err(Error::setting(fault))
}

fn first_guess(name: &str, source: &Figures, [_, rise]: [i32; 2]) -> StyleRules {
    let mut style = StyleRules::with_beats(name, &[("trail", 1.0)]);
    let within = |pair: [f64; 2], most: f64| pair.map(|share| rounded(share.min(most)));
    style.has_ceiling = source.roofed_share >= ROOFED;
    style.floats = !style.has_ceiling && source.floating_share > 0.8;
    style.has_obstacles = source.hazards_per_100_columns >= 0.5;
    style.terrain = Terrain {
        openness: rounded(source.openness.min(Terrain::MOST_OPENNESS)),
        gaps: within(source.gaps.range, 1.0),
        rises: within(source.rises.range, 1.0),
        floor_lengths: within(source.floor_lengths.range, Terrain::LONGEST_FLOOR),
        floating_share: rounded(source.floating_share),
        height_range_tiles: (source.height_range as i64).clamp(rise.into(), 120),
        set_piece_share: 0.0,
    };
    if source.enemies_per_100_columns > MOST_SINGLE_ENEMIES {
        style.least_encounter_density = 0.3;
    }
    style
}

/// Without these, a style would have no use for a character's skills, for `timed_density`, or for the levels' ramps and ladders.
fn add_built_in_beats(style: &mut StyleRules, examples: &[Example]) {
    let has_tile = |is_it: fn(TileKind) -> bool| {
        examples.iter().flat_map(|example| example.grid.filled_cells()).any(|(_, kind)| is_it(kind))
    };
    let usual = StyleRules::from(Style::Meadow).beat_weights.into_iter();
    let suited = usual.filter(|(name, _)| suits_a_learned_style(name, has_tile));
    style
        .beat_weights
        .extend(suited.map(|(name, weight)| (name, rounded(weight * BUILT_IN_SHARE))));
}

/// Moves each setting by about the share that its figure is off.
fn correct(style: &mut StyleRules, source: &Figures, result: &Figures, is_crowded: bool) {
    // The figures pull at each other, so one round changes none by more than this.
    let factor = |wanted: f64, got: f64| ((wanted + 1e-3) / (got + 1e-3)).clamp(0.6, 1.5);
    let scaled = |value: f64, factor: f64, most: f64| rounded((value * factor).min(most));
    let terrain = &mut style.terrain;
    terrain.openness =
        scaled(terrain.openness, factor(source.openness, result.openness), Terrain::MOST_OPENNESS);
    for (pair, wanted, got, most) in [
        (&mut terrain.gaps, &source.gaps, &result.gaps, 1.0),
        (&mut terrain.rises, &source.rises, &result.rises, 1.0),
        (
            &mut terrain.floor_lengths,
            &source.floor_lengths,
            &result.floor_lengths,
            Terrain::LONGEST_FLOOR,
        ),
    ] {
        *pair = pair.map(|value| scaled(value, factor(wanted.mean, got.mean), most));
    }
    let height =
        terrain.height_range_tiles as f64 * factor(source.height_range, result.height_range);
    terrain.height_range_tiles = (height.round() as i64).clamp(1, 120);
    let coins = factor(source.collectibles_per_100_columns, result.collectibles_per_100_columns);
    style.collectible_scale = if source.collectibles_per_100_columns == 0.0 {
        0.0
    } else {
        scaled(style.collectible_scale, coins, 10.0)
    };
    let enemies = factor(source.enemies_per_100_columns, result.enemies_per_100_columns);
    let has_groups = style.least_encounter_density > 0.0;
    let can_change_them = has_groups && (enemies < 1.0 || style.least_encounter_density < 1.0);
    if can_change_them {
        style.least_encounter_density = scaled(style.least_encounter_density, enemies, 1.0);
    }
    if source.enemies_per_100_columns == 0.0 {
        style.enemy_scale = 0.0;
    } else if is_crowded {
        style.enemy_scale = scaled(style.enemy_scale, 0.9, MOST_ENEMY_SCALE);
    } else if !can_change_them || style.least_encounter_density > 0.5 {
        style.enemy_scale = scaled(style.enemy_scale, enemies.min(1.15), MOST_ENEMY_SCALE);
    }
}

/// A figure that its setting has little say in would drive that setting to its limit, where it tells a designer nothing.
fn keep_near(terrain: &mut Terrain, guess: &Terrain) {
    let near =
        |value: f64, guess: f64| value.clamp(guess / MOST_CORRECTION, guess * MOST_CORRECTION);
    for (pair, guess) in [
        (&mut terrain.gaps, guess.gaps),
        (&mut terrain.rises, guess.rises),
        (&mut terrain.floor_lengths, guess.floor_lengths),
    ] {
        *pair = [0, 1].map(|end| rounded(near(pair[end], guess[end])));
    }
    let height = near(terrain.height_range_tiles as f64, guess.height_range_tiles as f64);
    terrain.height_range_tiles = height.round().max(1.0) as i64;
}

/// To hundredths, which read well in a saved style.
fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
