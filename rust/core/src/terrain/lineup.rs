//! Who stands at a spawn point.

use serde::{Deserialize, Serialize};

use super::{Cell, Grid, Point};
use crate::movers::EnemyBounds;

/// The enemies of one spawn point. They are of one kind, and they march in step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lineup {
    /// The cell of its spawn point.
    pub cell: Cell,
    /// For each enemy, how many tiles it is to the right of the leftmost one, and how many rows above the spawn point.
    pub places: Vec<[f64; 2]>,
    /// The kind of enemy that was chosen for it. If it is empty, any kind will do.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub enemy_id: String,
    /// What the way past it is proven for. None if nobody has stated the enemy's speed.
    pub bounds: Option<EnemyBounds>,
}

/// No number is NaN.
impl Eq for Lineup {}

impl Lineup {
    /// The most enemies of one spawn point.
    pub const MOST_ENEMIES: usize = 8;

    /// Enemies that are no farther apart than this are a group, in tiles.
    pub const GROUP_TILES: f64 = 3.0;

    /// One of Foothold's own enemies, of any kind.
    pub(crate) fn usual(cell: Cell, flies: bool) -> Self {
        let bounds = Some(EnemyBounds::of_shipped_enemies(flies));
        Self { cell, places: vec![[0.0; 2]], enemy_id: String::new(), bounds }
    }

    /// The places of so many enemies of one width that march close together.
    pub(crate) fn close_together(width: f64, count: usize) -> Vec<[f64; 2]> {
        /// The room between two of them, in tiles.
        const ELBOW_ROOM: f64 = 0.15;
        let pitch = ((width + ELBOW_ROOM) * 20.0).round();
        (0..count).map(|index| [index as f64 * pitch / 20.0, 0.0]).collect()
    }

    /// How many of its enemies are close to another of them.
    pub(crate) fn count_in_groups(&self) -> usize {
        let near = |[x, y]: &[f64; 2]| {
            let is_near = |[right, up]: &&[f64; 2]| {
                Point::new(right - x, up - y).length() <= Self::GROUP_TILES
            };
            self.places.iter().filter(is_near).count()
        };
        self.places.iter().filter(|place| near(place) > 1).count()
    }

    /// What is wrong with its numbers in a patrol of so many columns, with the remedy.
    pub fn fault(&self, columns: i32) -> Option<String> {
        let is_in_the_patrol = |[right, up]: &[f64; 2]| {
            (0.0..f64::from(columns)).contains(right)
                && (0.0..=f64::from(Grid::MAX_BREADTH)).contains(up)
        };
        if !(1..=Self::MOST_ENEMIES).contains(&self.places.len()) {
            Some(format!("has {} places: give it 1 to {}", self.places.len(), Self::MOST_ENEMIES))
        } else if !self.places.iter().all(is_in_the_patrol) {
            Some(
                "has a place outside its patrol: use numbers from 0 up to the patrol's width"
                    .into(),
            )
        } else {
            self.bounds.filter(|bounds| !bounds.is_sound()).map(|_| {
                "has bounds that no enemy can keep: use sizes from 0 to 1000, and no mean speed above top_speed".into()
            })
        }
    }

    /// The tiles from its leftmost enemy to its rightmost.
    pub fn spread(&self) -> f64 {
        self.places.iter().map(|[right, _]| *right).fold(0.0, f64::max)
    }
}

impl Grid {
    pub(crate) fn lineups(&self) -> &[Lineup] {
        &self.lineups
    }

    pub(crate) fn lineup_at(&self, cell: Cell) -> Option<&Lineup> {
        let index = self.lineups.binary_search_by_key(&cell, |lineup| lineup.cell).ok()?;
        Some(&self.lineups[index])
    }

    /// Takes the place of any other in the same cell.
    pub(crate) fn set_lineup(&mut self, lineup: Lineup) {
        match self.lineups.binary_search_by_key(&lineup.cell, |other| other.cell) {
            Ok(index) => self.lineups[index] = lineup,
            Err(index) => self.lineups.insert(index, lineup),
        }
    }

    pub(crate) fn remove_lineup(&mut self, cell: Cell) {
        self.lineups.retain(|lineup| lineup.cell != cell);
    }
}
