//! Works out which tile goes into which cell, for a look that was learned from a level.

use std::collections::{BTreeMap, HashSet};

use foothold_core::autotile::{LEFT, RIGHT, SIDES, UP, neighbours_of_kind};
use foothold_core::look::{Examples, LayerTile, Spot, ground_spots};
use foothold_core::scenery::PlatformRun;
use foothold_core::{Cell, Grid, TileKind, pick_for};
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::build::Build;
use super::tile_collision::TileBody;
use crate::assets::{LearnedLook, LearnedLooks, RampSet, RampTile};
use crate::catalog::Slot;
use crate::tiles::cells::paint;
use crate::tiles::tile_set::TileId;

/// How far a backdrop reaches past the map's sides and top, in tiles.
const OVERHANG: i32 = 24;

/// What some cells are for, from the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PaintRole {
    Backdrop,
    Ornaments,
    Ground,
    /// With the tiles under them.
    Ramps,
    /// With the index of the kind.
    Platforms(usize),
    /// The cells of those that a ladder's tile is painted into as well.
    Hatches(usize),
    /// `Ladder` or `Spring`.
    Fixtures(Slot),
    Hazards,
    Markers,
}

/// How the tiles' own collision compares with what was proven.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// It lies within the proven shapes, so boxes can be added to it.
    Within,
    Wrong,
}

/// The cells of one part in one of the learned layers.
pub struct Painted {
    pub layer: usize,
    pub part: PaintRole,
    pub cells: Vec<(Cell, TileId)>,
    /// The tiles that stand for their cells in the proof. The others only lie over those.
    pub bodies: Vec<TileBody>,
    pub fit: Fit,
    /// How far below a cell's top its surface is drawn, in tiles.
    pub inset: f32,
}

impl Painted {
    /// Ramps count as ground here.
    pub fn kind(&self) -> TileKind {
        match self.part {
            PaintRole::Ground | PaintRole::Ramps => TileKind::Solid,
            PaintRole::Fixtures(Slot::Spring) => TileKind::Spring,
            PaintRole::Fixtures(_) => TileKind::Ladder,
            PaintRole::Platforms(_) | PaintRole::Hatches(_) => TileKind::Platform,
            PaintRole::Hazards => TileKind::Hazard,
            _ => TileKind::Air,
        }
    }

    fn add_body(&mut self, body: TileBody) {
        if !self.bodies.contains(&body) {
            self.bodies.push(body);
        }
    }

    /// For a layer that holds only this part, in which each tile stands for its cell.
    pub fn bodies_of_all_tiles(&self) -> Vec<TileBody> {
        if self.part == PaintRole::Ramps {
            return self.bodies.clone();
        }
        let mut seen = HashSet::new();
        let tiles = self.cells.iter().map(|(_, tile)| *tile).filter(|tile| seen.insert(*tile));
        tiles.map(|tile| TileBody::new(tile, self.kind())).collect()
    }
}

struct Canvas<'a> {
    looks: &'a LearnedLooks,
    inset: f32,
    painted: BTreeMap<(usize, PaintRole), Painted>,
    fits: BTreeMap<PaintRole, Fit>,
}

impl Canvas<'_> {
    fn put(&mut self, part: PaintRole, cell: Cell, tile: LayerTile) -> &mut Painted {
        let layer = tile.layer;
        let inset = self.inset;
        let painted = self.painted.entry((layer, part)).or_insert_with(|| Painted {
            layer,
            part,
            cells: Vec::new(),
            bodies: Vec::new(),
            fit: Fit::Exact,
            inset,
        });
        painted.cells.push((cell, tile.into()));
        painted
    }

    fn tile(
        &mut self,
        part: PaintRole,
        kind: &Examples,
        spots: impl Iterator<Item = Spot>,
        seed: u32,
    ) {
        let mut judged = HashSet::new();
        for (spot, stack) in kind.paint(spots, seed) {
            for tile in stack.iter() {
                self.put(part, spot.cell, *tile);
            }
            if !judged.insert((stack.as_ptr(), spot.joins & UP, spot.joins & SIDES == SIDES)) {
                continue;
            }
            let collides = |tile: &&LayerTile| self.looks.collision(**tile).layers != 0;
            let Some(body) = stack.iter().find(collides).or(stack.first()) else { continue };
            let fit = self.fit_of(part, spot, stack);
            self.fits.entry(part).and_modify(|worst| *worst = fit.max(*worst)).or_insert(fit);
            for tile in stack {
                let Some(painted) = self.painted.get_mut(&(tile.layer, part)) else { continue };
                if tile == body {
                    painted.add_body(TileBody::new((*tile).into(), painted.kind()));
                }
                painted.inset = if part == PaintRole::Hazards { self.inset } else { kind.inset };
            }
        }
    }

    fn ramps(&mut self, ramps: &RampSet, laid: &[(Cell, &RampTile)]) {
        for (cell, ramp) in laid {
            let painted = self.put(PaintRole::Ramps, *cell, ramp.tile);
            if painted.bodies.is_empty() {
                painted.bodies = TileBody::of_ramps(ramps).collect();
            }
            if !ramp.shape.is_exact {
                self.fits.insert(PaintRole::Ramps, Fit::Wrong);
            }
        }
    }

    fn fixture(&mut self, part: PaintRole, cell: Cell, tile: LayerTile) {
        let painted = self.put(part, cell, tile);
        painted.add_body(TileBody::new(tile.into(), painted.kind()));
        if self.looks.collision(tile).layers != 0 {
            self.fits.insert(part, Fit::Wrong);
        }
    }

    fn fit_of(&self, part: PaintRole, spot: Spot, stack: &[LayerTile]) -> Fit {
        let shapes = || {
            stack.iter().map(|tile| self.looks.collision(*tile)).filter(|shape| shape.layers != 0)
        };
        let top = if spot.joins & UP == 0 { self.inset } else { 0.0 };
        match part {
            PaintRole::Hazards => Fit::Exact,
            PaintRole::Ground if shapes().any(|shape| shape.sticks_out(top)) => Fit::Wrong,
            // A cell with ground on all sides can't be touched, so its shape does not matter.
            PaintRole::Ground if spot.joins & SIDES == SIDES => Fit::Exact,
            PaintRole::Ground
                if self.inset == 0.0 && shapes().any(|shape| shape.mismatch(false).is_none()) =>
            {
                Fit::Exact
            }
            PaintRole::Ground => Fit::Within,
            _ if self.inset == 0.0
                && shapes().count() > 0
                && shapes().all(|shape| shape.mismatch(true).is_none()) =>
            {
                Fit::Exact
            }
            _ => Fit::Wrong,
        }
    }
}

impl Build {
    /// What this map is painted with, if the catalog has learned from a level.
    pub fn look(&self) -> Option<&LearnedLook> {
        self.asset_set.looks.as_ref().map(|looks| looks.of_map(self.blueprint.seed(), &self.ramps))
    }

    /// The cells of a learned look, in the order of the layers. `runs` are the platforms that are
    /// made of tiles.
    pub(super) fn learned_cells(&self, runs: &[PlatformRun]) -> Vec<Painted> {
        let (Some(looks), Some(look)) = (&self.asset_set.looks, self.look()) else {
            return Vec::new();
        };
        let level = self.blueprint.level();
        let seed = self.blueprint.seed();
        let grid = &level.grid;
        let mut canvas = Canvas {
            looks,
            inset: look.ground.inset,
            painted: BTreeMap::new(),
            fits: BTreeMap::new(),
        };
        let pick = |weights: &mut dyn Iterator<Item = f64>, cell: Cell| {
            pick_for(weights.collect::<Vec<_>>().into_iter(), seed, cell)
        };

        let earth = self.earth(look.ground.inset > 0.0);
        let is_in_sight = |spot: &Spot| {
            let rooms = self.blueprint.dungeon().map(|dungeon| dungeon.rooms());
            rooms.is_none_or(|rooms| rooms.iter().any(|room| room.area.contains(spot.cell)))
        };
        let ramps = look.ramps.lay(grid, seed).unwrap_or_default();
        let under_ramps: HashSet<Cell> =
            ramps.iter().filter(|(_, ramp)| ramp.is_under()).map(|(cell, _)| *cell).collect();
        canvas.tile(
            PaintRole::Ground,
            &look.ground,
            ground_spots(&earth)
                .filter(|spot| is_in_sight(spot) && !under_ramps.contains(&spot.cell)),
            seed,
        );
        canvas.ramps(&look.ramps, &ramps);
        let mut fixture_cells = HashSet::new();
        let tiles_for = |slot| look.fixtures.iter().filter(move |tile| tile.0 == slot);
        for family in [Slot::Ladder, Slot::Spring] {
            let has_a_brush = self.asset_set.brush(family).is_some();
            let has_tops = family == Slot::Ladder && tiles_for(Slot::LadderTop).next().is_some();
            for (cell, is_top) in self.tiled_fixture_cells(family).filter(|_| !has_a_brush) {
                let tiles = || tiles_for(if is_top && has_tops { Slot::LadderTop } else { family });
                let picked = pick(&mut tiles().map(|tile| tile.2), cell);
                if let Some((_, tile, _)) = picked.and_then(|index| tiles().nth(index)) {
                    canvas.fixture(PaintRole::Fixtures(family), cell, *tile);
                    fixture_cells.insert(cell);
                }
            }
        }
        let mut of_kinds = vec![Vec::new(); look.platforms.len()];
        for run in runs.iter().filter(|run| !self.is_cloud(run)) {
            let Some(kind) = pick(&mut look.platforms.iter().map(|kind| kind.1), run.cell) else {
                continue;
            };
            of_kinds[kind].extend((0..run.width).map(|x| in_a_run(run, x)));
        }
        for (index, spots) in of_kinds.into_iter().enumerate() {
            let (hatches, others): (Vec<Spot>, Vec<Spot>) =
                spots.into_iter().partition(|spot| fixture_cells.contains(&spot.cell));
            let kind = &look.platforms[index].0;
            canvas.tile(PaintRole::Platforms(index), kind, others.into_iter(), seed);
            canvas.tile(PaintRole::Hatches(index), kind, hatches.into_iter(), seed);
        }
        if let Some(kind) = pick(&mut look.hazards.iter().map(|kind| kind.1), Cell::new(-1, -2)) {
            let spots = self.spikes.iter().map(|cell| in_a_row(grid, *cell, TileKind::Hazard));
            canvas.tile(PaintRole::Hazards, &look.hazards[kind].0, spots, seed);
        }

        let marked = self.places().into_iter().filter(|place| place.slot == Slot::Collectible);
        let marked = marked.map(|place| (0, Slot::Collectible, place.cell)).chain([(
            1,
            Slot::Goal,
            level.goal,
        )]);
        let mut kept_clear = HashSet::new();
        for (index, slot, cell) in marked.filter(|_| self.entities) {
            let markers = &look.markers[index];
            let marker = pick(&mut markers.iter().map(|marker| marker.1), cell);
            if let Some(marker) = marker.filter(|_| self.asset_set.prefabs(slot).is_empty()) {
                canvas.put(PaintRole::Markers, cell, markers[marker].0);
                kept_clear.insert(cell);
            }
        }
        kept_clear.insert(level.goal);
        let footprints: Vec<_> =
            look.ornaments.iter().map(|(stamp, density)| (&stamp.footprint, *density)).collect();
        for (index, corner) in self.strewn(&footprints, false) {
            let tiles = &look.ornaments[index].0.tiles;
            if tiles.iter().all(|(cell, _)| !kept_clear.contains(&(corner + *cell))) {
                for (cell, tile) in tiles.iter() {
                    canvas.put(PaintRole::Ornaments, corner + *cell, *tile);
                }
            }
        }
        let [first, end] = [
            Cell::new(-OVERHANG, -OVERHANG),
            Cell::new(grid.width() + OVERHANG, grid.height() + 1),
        ];
        let [first, end] = [first - level.start, end - level.start];
        for (cell, tile) in look
            .backdrops
            .iter()
            .flat_map(|backdrop| backdrop.paint(first.x..end.x, first.y..end.y))
        {
            canvas.put(PaintRole::Backdrop, cell + level.start, tile);
        }
        let Canvas { painted, fits, .. } = canvas;
        let with_its_fit = |painted: Painted| Painted {
            fit: fits.get(&painted.part).copied().unwrap_or(Fit::Exact),
            ..painted
        };
        painted.into_values().map(with_its_fit).collect()
    }

    /// A layer with no collision that shows some ground but for its outermost cells, with its top
    /// left cell at `corner`.
    pub(super) fn learned_patch(&self, ground: &Grid, corner: Cell) -> Option<Gd<TileMapLayer>> {
        let looks = self.asset_set.looks.as_ref()?;
        let kind = &self.look()?.ground;
        let is_inside = |Spot { cell, .. }: &Spot| {
            (1..ground.width() - 1).contains(&cell.x) && (1..ground.height() - 1).contains(&cell.y)
        };
        let painted = kind.paint(ground_spots(ground).filter(is_inside), self.blueprint.seed());
        let is_shown = |tile: &&LayerTile| looks.layers[tile.layer].bind().is_shown();
        let index = painted.iter().flat_map(|(_, stack)| *stack).find(is_shown)?.layer;
        let mut layer = looks.layers[index].bind().instance();
        layer.set_collision_enabled(false);
        layer.set_position(Vector2::new(0.0, -kind.inset * self.scale().size().y));
        let cells = painted
            .iter()
            .flat_map(|(spot, stack)| stack.iter().map(|tile| (spot.cell + corner, *tile)));
        paint(
            &mut layer,
            cells.filter(|(_, tile)| tile.layer == index).map(|(cell, tile)| (cell, tile.into())),
        );
        Some(layer)
    }
}

fn in_a_run(run: &PlatformRun, x: i32) -> Spot {
    let joins = (u8::from(x > 0) * LEFT) | (u8::from(x + 1 < run.width) * RIGHT);
    Spot { cell: run.cell + Cell::new(x, 0), joins, depth: 0 }
}

fn in_a_row(grid: &Grid, cell: Cell, tile: TileKind) -> Spot {
    Spot { cell, joins: neighbours_of_kind(grid, cell, tile) & (LEFT | RIGHT), depth: 0 }
}
