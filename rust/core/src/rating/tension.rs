//! Counts a stage's enemies, and the timed things that its route meets.

use std::ops::Add;

use crate::blueprint::Blueprint;
use crate::level::Level;
use crate::terrain::{Grid, Lineup, Point, TimedKind};

/// An enemy is near a pit if it comes within so many tiles of one.
const NEAR_A_PIT: f64 = 2.0;

/// Counts that can be added up over stages.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tension {
    /// The stage's length: its columns, or a tower's rows.
    pub tiles: usize,
    /// Bosses are not counted.
    pub enemies: usize,
    /// Those that begin within 3 tiles of another.
    pub in_groups: usize,
    /// Those that begin within 2 tiles of a column with no floor.
    pub near_pits: usize,
    /// The rides on moving platforms that the route needs.
    pub rides: usize,
    /// Crumbling platforms and timed hazards.
    pub other_timed: usize,
}

impl Tension {
    /// Counts one stage.
    pub fn of(map: &Blueprint) -> Self {
        let level = map.level();
        let enemies = places_of_enemies(level);
        let is_in_a_group = |one: &&Point| {
            enemies.iter().filter(|other| (**other - **one).length() <= Lineup::GROUP_TILES).count()
                > 1
        };
        Self {
            tiles: map.length() as usize,
            enemies: enemies.len(),
            in_groups: enemies.iter().filter(is_in_a_group).count(),
            near_pits: enemies.iter().filter(|place| is_near_a_pit(&level.grid, place.x)).count(),
            rides: map.proof().route().filter(|step| step.rides).count(),
            other_timed: level
                .grid
                .timed()
                .iter()
                .filter(|timed| timed.kind != TimedKind::Ferry)
                .count(),
        }
    }

    /// One of its counts for each 100 tiles of length.
    pub fn per_100_tiles(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.tiles.max(1) as f64
    }

    /// One of its counts as a share of the enemies.
    pub fn share_of_enemies(&self, count: usize) -> f64 {
        count as f64 / self.enemies.max(1) as f64
    }
}

impl Add for Tension {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            tiles: self.tiles + other.tiles,
            enemies: self.enemies + other.enemies,
            in_groups: self.in_groups + other.in_groups,
            near_pits: self.near_pits + other.near_pits,
            rides: self.rides + other.rides,
            other_timed: self.other_timed + other.other_timed,
        }
    }
}

fn places_of_enemies(level: &Level) -> Vec<Point> {
    let mut places = Vec::new();
    for spawn in &level.spawns {
        let lineup = level.lineup_of(spawn);
        let first = spawn.cell.feet() - Point::new(lineup.spread() / 2.0, spawn.hover().into());
        places.extend(lineup.places.iter().map(|[right, up]| first + Point::new(*right, -up)));
    }
    places
}

fn is_near_a_pit(grid: &Grid, x: f64) -> bool {
    let mut columns = (x - NEAR_A_PIT).floor() as i32..=(x + NEAR_A_PIT).floor() as i32;
    columns.any(|x| {
        (0..grid.width()).contains(&x) && !grid.column(x).iter().any(|tile| tile.is_floor())
    })
}
