//! Works out which tile goes into which cell, for a look that was learned from a level.

use std::collections::{BTreeMap, HashSet};

use foothold_core::autotile::{LEFT, RIGHT, SIDES, UP, neighbours_of};
use foothold_core::look::{Anchor, Examples, Footprint, LayerTile, Spot, ground_spots, strew};
use foothold_core::scenery::PlatformRun;
use foothold_core::{Cell, Grid, Point, Tile, pick_for};
use godot::prelude::*;

use super::build::Build;
use crate::catalog::theme::goes_with;
use crate::catalog::tile_set::TileId;
use crate::catalog::{FootholdCatalogEntry, Slot};
use crate::dressing::{Look, Looks, Prefab};

/// How far a backdrop reaches past the map's sides and top, in tiles.
const OVERHANG: i32 = 24;

/// What some cells are for, from the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Backdrop,
    Ornaments,
    Ground,
    /// With the index of the kind.
    Platforms(usize),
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
    pub part: Part,
    pub cells: Vec<(Cell, TileId)>,
    /// The tiles that stand for their cells in the proof. The others only lie over those.
    pub bodies: HashSet<TileId>,
    pub fit: Fit,
    /// How far below a cell's top its surface is drawn, in tiles.
    pub inset: f32,
}

impl Painted {
    pub fn kind(&self) -> Tile {
        match self.part {
            Part::Ground => Tile::Solid,
            Part::Platforms(_) => Tile::Platform,
            Part::Hazards => Tile::Hazard,
            _ => Tile::Air,
        }
    }
}

struct Canvas<'a> {
    looks: &'a Looks,
    inset: f32,
    painted: BTreeMap<(usize, Part), Painted>,
    fits: BTreeMap<Part, Fit>,
}

impl Canvas<'_> {
    fn put(&mut self, part: Part, cell: Cell, tile: LayerTile) -> &mut Painted {
        let (layer, inset) = (tile.layer, self.inset);
        let painted = self.painted.entry((layer, part)).or_insert_with(|| Painted {
            layer,
            part,
            cells: Vec::new(),
            bodies: HashSet::new(),
            fit: Fit::Exact,
            inset,
        });
        painted.cells.push((cell, tile.into()));
        painted
    }

    fn tile(&mut self, part: Part, kind: &Examples, spots: impl Iterator<Item = Spot>, seed: u32) {
        let mut judged = HashSet::new();
        for (spot, stack) in kind.paint(spots, seed) {
            stack.iter().for_each(|tile| _ = self.put(part, spot.cell, *tile));
            if !judged.insert((stack.as_ptr(), spot.joins & UP, spot.joins & SIDES == SIDES)) {
                continue;
            }
            let collides = |tile: &&LayerTile| self.looks.collision(**tile).layers != 0;
            let Some(body) = stack.iter().find(collides).or(stack.first()) else { continue };
            let fit = self.fit_of(part, spot, stack);
            self.fits.entry(part).and_modify(|worst| *worst = fit.max(*worst)).or_insert(fit);
            for tile in stack {
                let Some(painted) = self.painted.get_mut(&(tile.layer, part)) else { continue };
                painted.bodies.extend((tile == body).then_some(TileId::from(*tile)));
                painted.inset = if part == Part::Hazards { self.inset } else { kind.inset };
            }
        }
    }

    fn fit_of(&self, part: Part, spot: Spot, stack: &[LayerTile]) -> Fit {
        let shapes = || {
            stack.iter().map(|tile| self.looks.collision(*tile)).filter(|shape| shape.layers != 0)
        };
        let top = if spot.joins & UP == 0 { self.inset } else { 0.0 };
        match part {
            Part::Hazards => Fit::Exact,
            Part::Ground if shapes().any(|shape| shape.sticks_out(top)) => Fit::Wrong,
            // No body gets to a cell that has ground on all sides.
            Part::Ground if spot.joins & SIDES == SIDES => Fit::Exact,
            Part::Ground
                if self.inset == 0.0 && shapes().any(|shape| shape.mismatch(false).is_none()) =>
            {
                Fit::Exact
            }
            Part::Ground => Fit::Within,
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
    pub fn look(&self) -> Option<&Look> {
        self.dressing.looks.as_ref().map(|looks| looks.of_map(self.blueprint.seed()))
    }

    /// In the order of the layers. `runs` are the platforms that are made of tiles.
    pub(super) fn learned_cells(&self, runs: &[PlatformRun]) -> Vec<Painted> {
        let (Some(looks), Some(look)) = (&self.dressing.looks, self.look()) else {
            return Vec::new();
        };
        let (level, seed) = (self.blueprint.level(), self.blueprint.seed());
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
        canvas.tile(Part::Ground, &look.ground, ground_spots(&earth).filter(is_in_sight), seed);
        let mut of_kinds = vec![Vec::new(); look.platforms.len()];
        for run in runs.iter().filter(|run| !self.is_cloud(run)) {
            let Some(kind) = pick(&mut look.platforms.iter().map(|kind| kind.1), run.cell) else {
                continue;
            };
            of_kinds[kind].extend(
                (0..run.width).map(|x| in_a_row(grid, run.cell + Cell::new(x, 0), Tile::Platform)),
            );
        }
        for (index, spots) in of_kinds.into_iter().enumerate() {
            canvas.tile(Part::Platforms(index), &look.platforms[index].0, spots.into_iter(), seed);
        }
        if let Some(kind) = pick(&mut look.hazards.iter().map(|kind| kind.1), Cell::new(-1, -2)) {
            let spots = self.spikes.iter().map(|cell| in_a_row(grid, *cell, Tile::Hazard));
            canvas.tile(Part::Hazards, &look.hazards[kind].0, spots, seed);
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
            if let Some(marker) = marker.filter(|_| self.dressing.prefabs(slot).is_empty()) {
                canvas.put(Part::Markers, cell, markers[marker].0);
                kept_clear.insert(cell);
            }
        }
        kept_clear.insert(level.goal);
        let footprints: Vec<_> =
            look.ornaments.iter().map(|(stamp, density)| (&stamp.footprint, *density)).collect();
        for (index, corner) in self.strewn(&footprints, false) {
            let tiles = &look.ornaments[index].0.tiles;
            if tiles.iter().all(|(cell, _)| !kept_clear.contains(&(corner + *cell))) {
                tiles.iter().for_each(|(cell, tile)| {
                    _ = canvas.put(Part::Ornaments, corner + *cell, *tile)
                });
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
            canvas.put(Part::Backdrop, cell + level.start, tile);
        }
        let Canvas { painted, fits, .. } = canvas;
        let with_its_fit = |painted: Painted| Painted {
            fit: fits.get(&painted.part).copied().unwrap_or(Fit::Exact),
            ..painted
        };
        painted.into_values().map(with_its_fit).collect()
    }

    fn strewn(&self, footprints: &[(&Footprint, f64)], may_overlap: bool) -> Vec<(usize, Cell)> {
        let level = self.blueprint.level();
        if self.blueprint.is_top_down() || footprints.is_empty() {
            return Vec::new();
        }
        strew(&level.grid, self.blueprint.seed(), level.start, footprints, may_overlap)
    }

    /// The props that have a density, each with where its feet go, from left to right.
    pub(super) fn strewn_props(&self) -> Vec<(usize, Point)> {
        let (all, seed) = (self.dressing.prefabs(Slot::Prop), self.blueprint.seed());
        let tags = self.look().map_or(&[][..], |look| &look.tags);
        let is_strewn = |(_, prefab): &(usize, &Prefab)| {
            self.entities && prefab.listing.density > 0.0 && goes_with(&prefab.listing, tags)
        };
        let props: Vec<(usize, &Prefab)> = all.iter().enumerate().filter(is_strewn).collect();
        let tile = self.scale().size();
        let footprint_of = |(_, prefab): &(usize, &Prefab)| {
            let sunk = f64::from(prefab.listing.offset.y / tile.y);
            let (anchor, height) = match prefab.listing.placement {
                FootholdCatalogEntry::PLACEMENT_CEILING => (Anchor::Ceiling, prefab.size[1] + sunk),
                FootholdCatalogEntry::PLACEMENT_SKY => {
                    (Anchor::Sky((sunk - prefab.size[1]) as i32 + 1), prefab.size[1])
                }
                _ => (Anchor::Floor, prefab.size[1] - sunk),
            };
            let size = [prefab.size[0], height].map(|side| (side.round() as i32).clamp(1, 64));
            Footprint { anchor, size, base: [(size[0] - 1) / 3, size[0] - 1 - (size[0] - 1) / 3] }
        };
        let footprints: Vec<Footprint> = props.iter().map(footprint_of).collect();
        let densities: Vec<_> = footprints
            .iter()
            .zip(&props)
            .map(|(footprint, (_, prefab))| (footprint, prefab.listing.density))
            .collect();
        let place = |(index, corner): (usize, Cell)| {
            let ((number, prefab), Footprint { anchor, size, .. }) =
                (props[index], &footprints[index]);
            // What is narrower than its cells does not always stand in their middle.
            let step = pick_for([1.0; 9].into_iter(), seed ^ index as u32, corner).unwrap_or(4)
                as f64
                / 8.0
                - 0.5;
            let x = f64::from(corner.x)
                + f64::from(size[0]) / 2.0
                + step * (f64::from(size[0]) - prefab.size[0]).max(0.0);
            let y = match anchor {
                Anchor::Floor => f64::from(corner.y + size[1]),
                Anchor::Ceiling => f64::from(corner.y) + prefab.size[1],
                Anchor::Sky(_) => self.blueprint.level().start.feet().y,
            };
            (number, Point::new(x, y))
        };
        let mut placed: Vec<(usize, Point)> =
            self.strewn(&densities, true).into_iter().map(place).collect();
        placed.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        placed
    }

    pub(super) fn strewn_prop(&self, (index, feet): (usize, Point)) -> Gd<Node2D> {
        self.dressing.prefabs(Slot::Prop)[index].standing_at(self.scale().pixels(feet))
    }
}

fn in_a_row(grid: &Grid, cell: Cell, tile: Tile) -> Spot {
    Spot { cell, joins: neighbours_of(grid, cell, tile) & (LEFT | RIGHT), depth: 0 }
}
