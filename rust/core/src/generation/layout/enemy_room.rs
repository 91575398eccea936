//! Estimates whether a layout will have enough floors for enemies.

use crate::generation::fitting::PLANNED_SPAWN_DENSITY;
use crate::generation::sketch::{Fill, PlacedBeat};
use crate::level::Spawn;
use crate::released::GenerationConfig;

/// The free columns between a pit or a hazard and a spawn point.
pub(crate) const SPAWN_FROM_DANGER: i32 = 3;

/// A spawn point is farther than this from the start and the goal, in columns.
pub(crate) const FROM_START_AND_GOAL: i32 = 8;

struct Column {
    /// Of its ground. None in a pit, on spikes and under a roof.
    height: Option<i32>,
    takes_enemies: bool,
}

fn keeps_enemies_away(fill: Fill) -> bool {
    match fill {
        Fill::Spikes | Fill::Roof => true,
        Fill::Tile(kind) => kind.ramp_heights().is_none(),
        Fill::Rock | Fill::Air => false,
    }
}

/// Whether beats that fill `width` columns have about the planned room, by a look at their ground alone.
pub(crate) fn seems_roomy(beats: &[PlacedBeat], width: i32) -> bool {
    let mut columns: Vec<Column> = Vec::new();
    for beat in beats {
        let first = columns.len() as i32;
        let base = columns.last().and_then(|column| column.height).unwrap_or(0);
        let takes_enemies = beat.zone.takes_enemies();
        let column = |height: &Option<i32>| Column {
            height: height.map(|height| height + base),
            takes_enemies,
        };
        columns.extend(beat.sketch.ground.iter().map(column));
        for slab in beat.sketch.slabs.iter().filter(|slab| keeps_enemies_away(slab.fill)) {
            for x in first + slab.x..first + slab.x + slab.width {
                columns[x as usize] = Column { height: None, takes_enemies: false };
            }
        }
    }
    let spacing = GenerationConfig::default().min_spawn_spacing_tiles as usize;
    let mut count = 0;
    let mut free_from = 0;
    for (x, around) in columns.windows(2 * SPAWN_FROM_DANGER as usize + 1).enumerate() {
        let is_floor = |floor: &[Column]| {
            floor.iter().all(|column| column.takes_enemies && column.height == floor[0].height)
        };
        if x >= free_from
            && around.iter().all(|column| column.height.is_some())
            && around.windows(Spawn::LEAST_FLOOR_TILES as usize).any(is_floor)
        {
            count += 1;
            free_from = x + spacing;
        }
    }
    f64::from(count) * spacing as f64 >= (f64::from(width) * PLANNED_SPAWN_DENSITY).floor()
}
