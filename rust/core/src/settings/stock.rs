//! What a game has to build a stage from. Generation leaves out the rest, and makes room for what there is.

use crate::level::{Habitat, Spawn};
use crate::movers::EnemyBounds;
use crate::movers::gait::SWAY_TILES;
use crate::terrain::{Cell, Lineup};

/// Something that a stage can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Feature {
    /// One-way platforms, and with them the cliffs that they lead up.
    Platforms,
    Spikes,
    Props,
    Checkpoints,
    Collectibles,
    MovingPlatforms,
    FallingTraps,
}

/// A kind of enemy or gimmick, by the room that it takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// Its name in warnings. A kind without one is left out silently where it does not fit.
    pub name: Option<String>,
    /// Where it lives, if it is an enemy.
    pub habitat: Habitat,
    /// Its width and height, in tiles.
    pub size: [f64; 2],
    /// Its share among the kinds.
    pub weight: f64,
}

impl Kind {
    /// The whole cells that it takes, across and upright.
    pub fn cells(&self) -> [i32; 2] {
        cells_for(self.size)
    }

    /// Its weight as an enemy at a difficulty. Flyers are the harder ones to get past.
    pub(crate) fn weight_at(&self, difficulty: f64) -> f64 {
        if self.flies() { self.weight * (0.1 + 1.8 * difficulty) } else { self.weight }
    }

    pub(crate) fn flies(&self) -> bool {
        self.habitat == Habitat::Air
    }

    pub(crate) fn rows_above_the_floor(&self) -> i32 {
        rows_above_the_floor(self.habitat, self.size)
    }
}

/// What is known of a kind of enemy beyond the room that it takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnemyTraits {
    /// What the game calls it.
    pub id: String,
    /// None if nobody has stated its speed.
    pub bounds: Option<EnemyBounds>,
}

impl EnemyTraits {
    /// One of its kind at a spawn point.
    pub(crate) fn alone_in(&self, cell: Cell) -> Lineup {
        Lineup { cell, places: vec![[0.0; 2]], enemy_id: self.id.clone(), bounds: self.bounds }
    }
}

/// The whole rows above its floor that an enemy of `size` stays within.
pub(crate) fn rows_above_the_floor(habitat: Habitat, [width, height]: [f64; 2]) -> i32 {
    let hover = f64::from(Spawn::HOVER_TILES) + SWAY_TILES;
    cells_for([width, if habitat == Habitat::Air { hover + height } else { height }])[1]
}

pub(crate) fn cells_for(size: [f64; 2]) -> [i32; 2] {
    size.map(|side| ((side - 1e-3).ceil() as i32).clamp(1, 1000))
}

/// The sizes and shares of a game's things. It knows nothing of their looks.
#[derive(Clone, Debug, PartialEq)]
pub struct Stock {
    /// What the game does not have.
    pub lacks: Vec<Feature>,
    /// With none, there are no spawn points.
    pub enemies: Vec<Kind>,
    /// With none, there is no arena.
    pub bosses: Vec<Kind>,
    /// The game's own obstacles. Each is proven as a hazard of its size.
    pub gimmicks: Vec<Kind>,
    /// The only widths that platforms come in. With none, they come in any.
    pub platform_widths: Vec<i32>,
}

impl Default for Stock {
    fn default() -> Self {
        let kind = |habitat, size, weight| Kind { name: None, habitat, size, weight };
        Self {
            lacks: Vec::new(),
            enemies: vec![
                kind(Habitat::Ledge, [0.9, 0.7], 7.0),
                kind(Habitat::Air, [0.8, 0.6], 3.0),
            ],
            bosses: vec![kind(Habitat::Ledge, [1.3, 1.15], 1.0)],
            gimmicks: Vec::new(),
            platform_widths: Vec::new(),
        }
    }
}

impl Stock {
    /// What is known of one of its enemies. The default ones stand for all of Foothold's own.
    pub(crate) fn traits_of(&self, index: usize, stated: &[EnemyTraits]) -> EnemyTraits {
        stated.get(index).cloned().unwrap_or_else(|| {
            let kind = &self.enemies[index];
            let is_default = Self::default().enemies.iter().any(|default| {
                (&default.name, default.habitat, default.size)
                    == (&kind.name, kind.habitat, kind.size)
            });
            let bounds = is_default.then(|| EnemyBounds::of_shipped_enemies(kind.flies()));
            EnemyTraits { id: format!("kind_{index}"), bounds }
        })
    }

    pub(crate) fn has(&self, feature: Feature) -> bool {
        !self.lacks.contains(&feature)
    }
}
