//! The tiles of a level's main layer, from which a mend is painted.

use std::collections::BTreeMap;

use foothold_core::check::tracing::{Shape, Shapes, Tracing, stand_in_for};
use foothold_core::{Cell, Grid, Point, TileKind};
use godot::prelude::*;

use crate::tiles::tile_set::TileId;

/// What is painted on a layer whose cells are those of the grid.
pub struct Palette {
    pub layer: InstanceId,
    /// Each tile with its shapes, counted from the corner of its cell. One that is more than plain
    /// ground has none.
    pub tiles: Vec<(TileId, Vec<Shape>)>,
    /// The layer's cells that are more than a picture, each with the index of its tile.
    pub cells: Vec<(Cell, usize)>,
}

/// A palette that can be asked about places.
pub struct Brush<'a> {
    palette: &'a Palette,
    /// The painted cells, counted from `corner`. A grid answers much faster than a set.
    painted: Grid,
    corner: Cell,
}

impl<'a> Brush<'a> {
    /// None for a layer whose cells lie farther apart than those of a level can.
    pub fn new(palette: &'a Palette) -> Option<Self> {
        let cells = || palette.cells.iter().map(|(cell, _)| *cell);
        let least = cells().reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y)));
        let most = cells().reduce(|a, b| Cell::new(a.x.max(b.x), a.y.max(b.y)));
        let corner = least.unwrap_or_default();
        let size = most.unwrap_or_default() - corner + Cell::new(1, 1);
        let fits = Grid::can_be(size.x.into(), size.y.into());
        let mut painted = fits.then(|| Grid::new(size.x, size.y))?;
        cells().for_each(|cell| painted.put(cell.x - corner.x, cell.y - corner.y, TileKind::Solid));
        Some(Self { palette, painted, corner })
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        let own = cell - self.corner;
        !self.painted.contains(own) || self.painted.kind_at(own.x, own.y).is_air()
    }

    /// The shapes of the layer's most usual platform, and then those of its most usual floor.
    pub fn floors(&self) -> impl Iterator<Item = &'a [Shape]> {
        let mut uses = vec![0; self.palette.tiles.len()];
        for (cell, tile) in &self.palette.cells {
            uses[*tile] += usize::from(self.is_free(*cell - Cell::new(0, 1)));
        }
        let kinds: Vec<_> = self.palette.tiles.iter().map(|(_, shapes)| kind_of(shapes)).collect();
        let most_used = |kind: TileKind| {
            (0..uses.len()).filter(|tile| kinds[*tile] == Some(kind)).max_by_key(|tile| uses[*tile])
        };
        let tiles = &self.palette.tiles;
        let chosen = [TileKind::Platform, TileKind::Solid].map(most_used);
        chosen.into_iter().flatten().map(move |tile| &tiles[tile].1[..])
    }

    /// For a cell of a new row, the tile with these shapes that the layer has most often in such
    /// a place. So the row gets its ends, and a floor gets its grass.
    pub fn tile_for(&self, shapes: &[Shape], cell: Cell, row: &[Cell]) -> Option<TileId> {
        // Each side, with what it counts to be alike there.
        const SIDES: [(Cell, u32); 4] = [
            (Cell::new(0, -1), 4),
            (Cell::new(-1, 0), 2),
            (Cell::new(1, 0), 2),
            (Cell::new(0, 1), 1),
        ];
        let fits: Vec<bool> = self.palette.tiles.iter().map(|(_, own)| own == shapes).collect();
        let mut counts: BTreeMap<(u32, usize), usize> = BTreeMap::new();
        for (other, tile) in self.palette.cells.iter().filter(|(_, tile)| fits[*tile]) {
            let is_alike = |side: Cell| {
                self.is_free(*other + side)
                    == (self.is_free(cell + side) && !row.contains(&(cell + side)))
            };
            let likeness =
                SIDES.iter().filter(|(side, _)| is_alike(*side)).map(|side| side.1).sum();
            *counts.entry((likeness, *tile)).or_default() += 1;
        }
        let best =
            counts.into_iter().max_by_key(|((likeness, tile), count)| (*likeness, *count, *tile));
        best.map(|((_, tile), _)| self.palette.tiles[tile].0)
    }
}

/// Solid or Platform for a tile that has a level floor across its whole width.
fn kind_of(tile: &[Shape]) -> Option<TileKind> {
    let mut shapes = Shapes::default();
    tile.iter().for_each(|shape| shapes.add(shape.clone()));
    let [low, _] = shapes.bounds()?;
    let mut raised = Shapes::default();
    tile.iter().for_each(|shape| raised.add(shape.moved(Point::new(0.0, -low.y))));
    let tracing = Tracing::of(&raised, &[]).ok()?;
    let Cell { x, y } = tracing.cell_at(Point::new(0.5, 1.0));
    match tracing.grid.kind_at(x, y) {
        TileKind::Irregular => stand_in_for(tracing.grid.parts_at(x, y)),
        kind => Some(kind),
    }
}
