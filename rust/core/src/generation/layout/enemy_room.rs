//! Estimates whether a layout will have enough floors for enemies.

use crate::generation::fitting::{PLANNED_SPAWN_DENSITY, SPAWN_FROM_DANGER, StageSpec};
use crate::generation::sketch::{Fill, PlacedBeat, Zone};
use crate::level::{Habitat, Spawn};
use crate::released::GenerationConfig;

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
pub(crate) fn seems_roomy(beats: &[PlacedBeat], width: i32, spec: &StageSpec) -> bool {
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
    // The seams of a run take floors that this does not see, so it never goes by less than the usual room.
    let usual = PLANNED_SPAWN_DENSITY * spec.config.style.enemy_scale;
    f64::from(count) * spacing as f64
        >= (f64::from(width) * spec.planned_spawn_density.max(usual)).floor()
}

/// The columns between two spawn points that a layout is planned for.
pub(crate) fn usual_spacing() -> f64 {
    GenerationConfig::default().min_spawn_spacing_tiles as f64
}

/// Whether all of the game's enemies live in pens. Those are dug into open ground that has no gaps.
pub(crate) fn needs_pens(spec: &StageSpec) -> bool {
    let kinds = &spec.stock.enemies;
    !kinds.is_empty() && kinds.iter().all(|kind| kind.habitat == Habitat::Pen)
}

/// About how many spawn points one beat has, or has room for.
pub(crate) fn patrol_floors(beat: &PlacedBeat, spec: &StageSpec) -> i32 {
    let lands = beat.sketch.ground.split(Option::is_none);
    let is_roomy = |land: &&[Option<i32>]| {
        let mut floors = land.chunk_by(|a, b| a == b);
        land.len() as i32 > 2 * SPAWN_FROM_DANGER
            && floors.any(|floor| floor.len() as i32 >= Spawn::LEAST_FLOOR_TILES)
    };
    let is_free = beat.zone.takes_enemies()
        && (beat.zone == Zone::Open || !needs_pens(spec))
        && beat.sketch.slabs.iter().all(|slab| !keeps_enemies_away(slab.fill));
    let floors = if is_free { lands.filter(is_roomy).count() } else { 0 };
    (floors + beat.contents.spawns.len()) as i32
}
