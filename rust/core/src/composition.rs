//! What would give a stage away as generated: the figures that differ little from one stage to the next, or that no designer would choose.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::blueprint::{BeatSpan, Blueprint, Step};
use crate::generation::{FIRST_MEETING, FORK, MERGE, SECRET, is_open_ground};
use crate::level::MarkerKind;
use crate::rating::{floor_rows, idle_platforms, is_floorless, platform_runs};
use crate::terrain::{Cell, Grid, Point, TileKind};

/// The view of a map that does not state one.
const USUAL_VIEW: [i32; 2] = [36, 20];

/// The figures of one stage.
#[derive(Clone, Debug, Default)]
pub struct Composition {
    /// The kinds of beat that it has, other than open ground, rests and an enemy's first meeting.
    pub kinds: BTreeSet<String>,
    /// For each kind of idea, whether its last beat has a pit.
    pub ideas_end_in_pits: Vec<bool>,
    /// Whether the first of its hardest jumps is in its last third. None if no jump has to be timed.
    pub is_hardest_late: Option<bool>,
    /// Its runs of one-way cells, and those with no route, prize or enemy on them.
    pub platforms: usize,
    #[allow(missing_docs)]
    pub idle_platforms: usize,
    #[allow(missing_docs)]
    pub forks: Vec<Fork>,
    #[allow(missing_docs)]
    pub secrets: Vec<Secret>,
    /// Whether a checkpoint comes before its first twist. None if it has no twist.
    pub has_checkpoint_before_twist: Option<bool>,
    /// Whether a checkpoint is within half a screen of the goal.
    pub has_checkpoint_at_goal: bool,
    /// The share of its columns with no floor.
    pub openness: f64,
    /// The rows from the route's lowest floor to its highest.
    pub height_range: f64,
}

/// Two roads between the same places.
#[derive(Clone, Copy, Debug)]
pub struct Fork {
    /// Its length, in widths of the view.
    pub screens: f64,
    /// Whether each road has a hazard, a pit or an enemy, and also a prize.
    pub has_risks_and_rewards: bool,
}

/// A place off the route with a prize.
#[derive(Clone, Copy, Debug)]
pub struct Secret {
    /// A digest of its cells.
    pub shape: u64,
    /// Whether it has a prize that is out of the view from every floor of the route.
    pub is_hidden: bool,
}

impl Composition {
    /// Measures a stage. A tower has only its kinds, jumps and platforms measured.
    pub fn of(map: &Blueprint) -> Self {
        let (level, proof) = (map.level(), map.proof());
        let grid = &level.grid;
        let is_a_kind = |name: &&String| {
            !is_open_ground(name)
                && !["start", "goal", MERGE, FIRST_MEETING.name].contains(&name.as_str())
        };
        let windows = map.windows();
        let hardest = windows
            .iter()
            .filter(|window| window.ticks.is_some())
            .min_by_key(|window| window.ticks);
        let heights = || proof.route().map(|step| step.landing.y).chain([proof.start().y]);
        let of_any_map = Self {
            height_range: heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min),
            kinds: map.beats.iter().map(|beat| &beat.name).filter(is_a_kind).cloned().collect(),
            is_hardest_late: hardest
                .map(|jump| 3.0 * map.along(jump.takeoff) >= 2.0 * f64::from(map.length())),
            platforms: platform_runs(grid).len(),
            idle_platforms: idle_platforms(level, proof).len(),
            ..Self::default()
        };
        if map.climbs {
            return of_any_map;
        }
        let mut seen = BTreeSet::new();
        let last_beats =
            map.beats.iter().rev().filter(|beat| beat.step.is_some() && seen.insert(&beat.name));
        let twist = map.beats.iter().find(|beat| beat.step == Some(Step::Twist));
        let view = map.view_size().unwrap_or(USUAL_VIEW);
        let named = |name: &'static str| map.beats.iter().filter(move |beat| beat.name == name);
        Self {
            ideas_end_in_pits: last_beats
                .map(|beat| columns_of(beat).any(|x| is_floorless(grid, x)))
                .collect(),
            forks: named(FORK)
                .zip(named(MERGE))
                .map(|(fork, merge)| fork_between(map, fork, merge, view))
                .collect(),
            secrets: named(SECRET).map(|beat| secret_in(map, beat, view)).collect(),
            has_checkpoint_before_twist: twist
                .map(|twist| level.checkpoints.iter().any(|cell| cell.x < twist.x)),
            has_checkpoint_at_goal: level
                .checkpoints
                .iter()
                .any(|cell| level.goal.x - cell.x < view[0] / 2),
            openness: (0..grid.width()).filter(|x| is_floorless(grid, *x)).count() as f64
                / f64::from(grid.width()),
            ..of_any_map
        }
    }
}

fn columns_of(beat: &BeatSpan) -> Range<i32> {
    beat.x..beat.x + beat.width
}

/// The heights at which one can stand in each of a grid's first columns, as text such as `4;4,8;;5`. Two stages are compared by compressing this.
pub fn floors_as_text(grid: &Grid, columns: i32) -> String {
    let mut text = String::new();
    for x in 0..columns.min(grid.width()) {
        text.extend((x > 0).then_some(';'));
        for (index, y) in floor_rows(grid, x).enumerate() {
            _ = write!(text, "{}{}", if index > 0 { "," } else { "" }, grid.height() - y);
        }
    }
    text
}

fn prizes(map: &Blueprint) -> impl Iterator<Item = Cell> {
    let supplies = map.level().marked(MarkerKind::Supply).map(|marker| marker.cell);
    map.level().collectibles.iter().copied().chain(supplies)
}

fn fork_between(map: &Blueprint, fork: &BeatSpan, merge: &BeatSpan, view: [i32; 2]) -> Fork {
    let grid = &map.level().grid;
    let columns = fork.x + fork.width..merge.x;
    // What is on the high road has open air under its floor, and no ground nearer than a jump.
    let jump = map.proof().character.peak_height() as i32;
    let is_high = |cell: &Cell| {
        let Some(floor) = floor_rows(grid, cell.x).find(|y| *y > cell.y) else { return false };
        let mut beside =
            (cell.x - 2..=cell.x + 2).flat_map(|x| (floor + 1..=floor + jump).map(move |y| (x, y)));
        floor + jump < grid.height() && beside.all(|(x, y)| grid.kind_at(x, y).is_air())
    };
    let is_on_both = |cells: Vec<Cell>, is_low_already: bool| {
        let (high, low): (Vec<Cell>, Vec<Cell>) =
            cells.into_iter().filter(|cell| columns.contains(&cell.x)).partition(is_high);
        !high.is_empty() && (is_low_already || !low.is_empty())
    };
    let hazards = grid.filled_cells().filter(|(_, kind)| kind.hurts()).map(|(cell, _)| cell);
    let risks = hazards.chain(map.level().spawns.iter().map(|spawn| spawn.cell)).collect();
    let is_a_pit = |x: i32| floor_rows(grid, x).all(|y| is_high(&Cell::new(x, y - 1)));
    Fork {
        screens: f64::from(merge.x + merge.width - fork.x) / f64::from(view[0]),
        has_risks_and_rewards: is_on_both(risks, columns.clone().any(is_a_pit))
            && is_on_both(prizes(map).collect(), false),
    }
}

fn secret_in(map: &Blueprint, beat: &BeatSpan, view: [i32; 2]) -> Secret {
    let (grid, proof) = (&map.level().grid, map.proof());
    let takeoffs = proof.route().map(|step| step.takeoff()).chain([proof.goal()]);
    let walks: Vec<(Point, Point)> = [proof.start()]
        .into_iter()
        .chain(proof.route().map(|step| step.landing))
        .zip(takeoffs)
        .collect();
    let [half_width, half_height] = view.map(|tiles| f64::from(tiles) / 2.0);
    let is_seen = |prize: &Cell| {
        let at = prize.feet();
        walks.iter().any(|(from, to)| {
            let nearest = at.x.clamp(from.x.min(to.x), from.x.max(to.x));
            (nearest - at.x).abs() <= half_width && (at.y - from.y).abs() <= half_height
        })
    };
    let base = floor_rows(grid, beat.x).last().unwrap_or(0);
    let changes =
        |x: i32| grid.runs(x).map(move |(rows, kind)| (x - beat.x, rows.start - base, kind));
    let cells: Vec<(i32, i32, TileKind)> =
        columns_of(beat).flat_map(changes).filter(|(_, y, _)| *y > -base).collect();
    Secret {
        shape: BuildHasherDefault::<FxHasher>::default().hash_one(cells),
        is_hidden: prizes(map).any(|prize| columns_of(beat).contains(&prize.x) && !is_seen(&prize)),
    }
}
