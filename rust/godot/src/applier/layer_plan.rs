//! Works out which tile goes into which cell of which layer.

use std::collections::BTreeSet;

use foothold_core::autotile::{DOWN, LEFT, Neighbours, RIGHT, UP, neighbours_of_kind};
use foothold_core::scenery::{PlatformRun, blocks, decorated, strewn};
use foothold_core::{Cell, Grid, TileKind, pick_for};

use super::build::Build;
use super::tile_collision::TileBody;
use crate::assets::{Brush, BrushVariant, RampTile};
use crate::catalog::Slot;
use crate::tiles::tile_set::TileId;

/// The share of the platforms in the open sky that are clouds.
const CLOUD_SHARE: f64 = 0.6;

/// The cells that one brush paints.
pub struct BrushCells<'a> {
    pub slot: Slot,
    pub brush: &'a Brush,
    pub style: &'a BrushVariant,
    pub cells: Vec<(Cell, TileId)>,
}

/// The cells of one layer, for each brush that paints into it. The first brush names the layer.
pub type LayerPlan<'a> = Vec<BrushCells<'a>>;

impl BrushCells<'_> {
    /// What the proof takes its cells for. Ramps count as ground here.
    pub fn kind(&self) -> TileKind {
        match self.slot {
            Slot::Ground | Slot::Block | Slot::Ramp => TileKind::Solid,
            Slot::Platform | Slot::Cloud => TileKind::Platform,
            Slot::Hazard => TileKind::Hazard,
            Slot::Ladder => TileKind::Ladder,
            Slot::Spring => TileKind::Spring,
            _ => TileKind::Air,
        }
    }

    /// What each tile that it may paint stands for.
    pub fn bodies(&self) -> Vec<TileBody> {
        match self.slot {
            Slot::Ramp => TileBody::of_ramps(&self.style.ramps).collect(),
            _ => {
                self.style.tiles.iter().map(|(tile, _)| TileBody::new(*tile, self.kind())).collect()
            }
        }
    }

    /// The tiles of ramps that it may paint.
    pub fn ramps(&self) -> &[RampTile] {
        if self.slot == Slot::Ramp { &self.style.ramps.tiles } else { &[] }
    }

    pub fn can_share_a_layer_with(&self, other: &Self) -> bool {
        let others = other.bodies();
        let is_ambiguous = |own: &TileBody| {
            others.iter().any(|other| other.tile == own.tile && other.kind != own.kind)
        };
        // Ramps that need generated collision would take the ground's own from it.
        let is_plain = |ramp: &RampTile| ramp.shape.is_exact;
        self.brush.tile_set == other.brush.tile_set
            && self.ramps().iter().all(is_plain)
            && !self.bodies().iter().any(is_ambiguous)
    }
}

/// The addon's ground has grass or snow on top. From above, a wall gets a tile with none, mirrored
/// into place.
fn capless(style: &BrushVariant, (cell, joins): (Cell, Neighbours), seed: u32) -> Option<TileId> {
    // Reversing the bits mirrors the ring of neighbours, and a rotation chooses the axis.
    let mirrored = |places: u32| joins.reverse_bits().rotate_left(places);
    let (joins, transform) = if joins & UP != 0 {
        (joins, 0)
    } else if joins & DOWN != 0 {
        (mirrored(5), TileId::FLIP_V)
    } else if joins & LEFT != 0 {
        (mirrored(7), TileId::TRANSPOSE)
    } else if joins & RIGHT != 0 {
        (joins.rotate_right(2), TileId::TRANSPOSE | TileId::FLIP_H)
    } else {
        return None;
    };
    let tile = style.lookup.pick(joins, seed, cell);
    Some(TileId { alternative: tile.alternative | transform, ..tile })
}

impl Build {
    /// The solid cells that are drawn as blocks.
    fn blocks(&self) -> Vec<Cell> {
        self.asset_set
            .brush(Slot::Block)
            .and(self.blueprint.stage())
            .map(|map| blocks(map))
            .unwrap_or_default()
    }

    /// The map without its blocks. One that `is_raised` has its last row twice.
    pub(super) fn earth(&self, is_raised: bool) -> Grid {
        let grid = &self.blueprint.level().grid;
        let mut earth = grid.clone();
        if is_raised {
            earth = Grid::new(grid.width(), grid.height() + 1);
            for (cell, tile) in grid.filled_cells() {
                earth.put(cell.x, cell.y, tile);
            }
            for x in 0..grid.width() {
                earth.put(x, grid.height(), grid.kind_at(x, grid.height() - 1));
            }
        }
        for cell in &self.blocks() {
            earth.put(cell.x, cell.y, TileKind::Air);
        }
        earth
    }

    pub(super) fn is_cloud(&self, run: &PlatformRun) -> bool {
        let shares = [CLOUD_SHARE, 1.0 - CLOUD_SHARE];
        run.could_be_cloud
            && self.blueprint.stage().is_some()
            && self.asset_set.brush(Slot::Cloud).is_some()
            && pick_for(shares.into_iter(), !self.blueprint.seed(), run.cell) == Some(0)
    }
}

/// The cells of a map's ramps and of the tiles under them, which are taken out of the ground's.
fn with_ramps<'a>(ground: &mut BrushCells<'a>, grid: &Grid, seed: u32) -> Option<BrushCells<'a>> {
    let laid = ground.style.ramps.lay(grid, seed).ok().filter(|laid| !laid.is_empty())?;
    let under: BTreeSet<Cell> =
        laid.iter().filter(|(_, ramp)| ramp.is_under()).map(|(cell, _)| *cell).collect();
    ground.cells.retain(|(cell, _)| !under.contains(cell));
    let cells = laid.iter().map(|(cell, ramp)| (*cell, ramp.tile.into())).collect();
    Some(BrushCells { slot: Slot::Ramp, cells, ..*ground })
}

/// Plans the layers, from the back to the front. `runs` are the platforms that are made of tiles.
pub fn plan_layers<'a>(build: &'a Build, runs: &[PlatformRun]) -> Vec<LayerPlan<'a>> {
    let map = &build.blueprint;
    let asset_set = &build.asset_set;
    let grid = &map.level().grid;
    let seed = map.seed();
    let brushed = |slot, cells: &mut dyn Iterator<Item = (Cell, u8)>| {
        let brush = asset_set.brush(slot)?;
        let style = brush.style(seed, &build.ramps);
        Some(BrushCells {
            slot,
            brush,
            style,
            cells: cells
                .map(|(cell, joins)| (cell, style.lookup.pick(joins, seed, cell)))
                .collect(),
        })
    };
    let singles = |slot, cells: &mut dyn Iterator<Item = Cell>| {
        brushed(
            slot,
            &mut cells.map(|cell| {
                (cell, neighbours_of_kind(grid, cell, TileKind::Hazard) & (LEFT | RIGHT))
            }),
        )
        .filter(|brushed| !brushed.cells.is_empty())
    };

    let blocks = build.blocks();
    let earth = build.earth(false);
    // A layer that is raised to put its surface on the grid needs one more row to reach the map's
    // bottom.
    let is_raised = build.ground_style().is_some_and(|style| style.inset > 0.0);
    let below = (0..grid.width())
        .filter(|x| is_raised && earth.kind_at(*x, grid.height() - 1).is_solid())
        .map(|x| Cell::new(x, grid.height()));
    let with_joins = |cell| (cell, neighbours_of_kind(&earth, cell, TileKind::Solid));
    let mut floor = None;
    let mut doorways = BTreeSet::new();
    let mut ground = if let Some(dungeon) = map.dungeon() {
        // The rock between the rooms is never in sight, and may be most of the cells.
        let cells = || dungeon.rooms().iter().flat_map(|room| room.area.cells());
        let is_solid = |cell: &Cell| grid.kind_at(cell.x, cell.y).is_solid();
        floor = singles(
            Slot::Floor,
            &mut cells().filter(|cell| !is_solid(cell) || with_joins(*cell).1 != Neighbours::MAX),
        );
        doorways.extend((0..dungeon.doors().len()).flat_map(|door| dungeon.passage(door).cells()));
        let mut walls = brushed(Slot::Ground, &mut cells().filter(is_solid).map(with_joins));
        for walls in walls.iter_mut().filter(|walls| walls.brush.is_shipped && map.is_top_down()) {
            for (cell, tile) in &mut walls.cells {
                *tile = capless(walls.style, with_joins(*cell), seed).unwrap_or(*tile);
            }
        }
        walls
    } else {
        let solid = earth.filled_cells().filter(|(_, tile)| tile.is_solid()).map(|(cell, _)| cell);
        brushed(Slot::Ground, &mut solid.chain(below).map(with_joins))
    };

    let ramps = ground.as_mut().and_then(|ground| with_ramps(ground, grid, seed));

    let [platforms, clouds] = [Slot::Platform, Slot::Cloud].map(|slot| {
        let cells = |run: &PlatformRun| {
            let PlatformRun { cell, width, .. } = *run;
            (0..width).map(move |x| {
                (
                    Cell::new(cell.x + x, cell.y),
                    (u8::from(x > 0) * LEFT) | (u8::from(x + 1 < width) * RIGHT),
                )
            })
        };
        brushed(
            slot,
            &mut runs
                .iter()
                .filter(|run| build.is_cloud(run) == (slot == Slot::Cloud))
                .flat_map(cells),
        )
    });
    let [behind, before] =
        [(Slot::BackgroundDecoration, 0, 1.0), (Slot::ForegroundDecoration, 1, 0.5)].map(
            |(slot, layer, share)| {
                let is_on_earth = |cell: &Cell| {
                    earth.kind_at(cell.x, cell.y + 1).is_solid()
                        && grid.kind_at(cell.x, cell.y).is_air()
                        && !doorways.contains(cell)
                };
                let share = asset_set.decoration_density * share;
                match map.dungeon().filter(|_| map.is_top_down()) {
                    Some(dungeon) => singles(slot, &mut strewn(dungeon, layer, share)),
                    None => {
                        singles(slot, &mut decorated(grid, seed, layer, share).filter(is_on_earth))
                    }
                }
            },
        );
    let hazards = singles(Slot::Hazard, &mut build.spikes.iter().copied());
    let [ladders, springs] = [Slot::Ladder, Slot::Spring].map(|slot| {
        let mut cells = build
            .tiled_fixture_cells(slot)
            .map(|(cell, is_top)| (cell, if is_top { 0 } else { UP }));
        brushed(slot, &mut cells).filter(|brushed| !brushed.cells.is_empty())
    });

    let mut plans: Vec<LayerPlan> = Vec::new();
    let brushed_cells = [
        floor,
        behind,
        ground,
        ramps,
        singles(Slot::Block, &mut blocks.iter().copied()),
        platforms,
        clouds.filter(|brushed| !brushed.cells.is_empty()),
        ladders,
        springs,
        hazards,
        before,
    ];
    for brushed in brushed_cells.into_iter().flatten() {
        let is_alike = |plan: &&mut LayerPlan| {
            brushed.kind().is_floor()
                && plan[0].kind() == brushed.kind()
                && plan[0].style.inset == brushed.style.inset
                && brushed.can_share_a_layer_with(&plan[0])
        };
        match plans.last_mut().filter(is_alike) {
            Some(plan) => plan.push(brushed),
            None => plans.push(vec![brushed]),
        }
    }
    plans
}
