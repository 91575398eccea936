//! What a designer has changed in a built map, found by comparing it with what is read from the scene.

use std::collections::BTreeSet;

use crate::check::tracing::stand_in_for;
use crate::level::Level;
use crate::terrain::{Cell, TileKind, Timed};

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Item {
    Collectible,
    Checkpoint,
    Spawn,
}

/// One change, in the cells of the built map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Edit {
    Tile(Cell, TileKind),
    Added(Item, Cell),
    Removed(Item, Cell),
    TimedAdded(Timed),
    TimedRemoved(Cell),
}

impl Edit {
    /// Where it is. That may be above the map's first row.
    pub fn cell(&self) -> Cell {
        match *self {
            Self::Tile(cell, _)
            | Self::Added(_, cell)
            | Self::Removed(_, cell)
            | Self::TimedRemoved(cell) => cell,
            Self::TimedAdded(timed) => timed.cell,
        }
    }

    /// Its column, its row and a number for its kind. Scenes save these, so the numbers must stay as they are.
    pub fn key(&self) -> [i32; 3] {
        let kind = match *self {
            Self::Tile(_, kind) => kind.symbol() as i32,
            Self::Added(item, _) => -10 - item as i32,
            Self::Removed(item, _) => -20 - item as i32,
            Self::TimedAdded(_) => -1,
            Self::TimedRemoved(_) => -2,
        };
        [self.cell().x, self.cell().y, kind]
    }
}

impl Item {
    fn cells_in(self, level: &Level) -> Vec<Cell> {
        match self {
            Self::Collectible => level.collectibles.clone(),
            Self::Checkpoint => level.checkpoints.clone(),
            Self::Spawn => level.spawns.iter().map(|spawn| spawn.cell).collect(),
        }
    }
}

/// How `read` differs from `built`, in whose cells its corner is at `offset`. Nothing beside or below `built` counts.
pub fn between(built: &Level, read: &Level, offset: Cell) -> Vec<Edit> {
    let kind_in = |level: &Level, cell: Cell| {
        if !level.grid.contains(cell) {
            return TileKind::Air;
        }
        match level.grid.kind_at(cell.x, cell.y) {
            TileKind::Irregular => {
                stand_in_for(level.grid.parts_at(cell.x, cell.y)).unwrap_or(TileKind::Irregular)
            }
            kind => kind,
        }
    };
    let rows = offset.y.min(0)..built.grid.height();
    let cells = (0..built.grid.width()).flat_map(|x| rows.clone().map(move |y| Cell::new(x, y)));
    let mut edits: Vec<Edit> = cells
        .map(|cell| (cell, kind_in(read, cell + -offset)))
        .filter(|(cell, kind)| *kind != kind_in(built, *cell))
        .map(|(cell, kind)| Edit::Tile(cell, kind))
        .collect();
    for item in [Item::Collectible, Item::Checkpoint, Item::Spawn] {
        let before: BTreeSet<Cell> = item.cells_in(built).into_iter().collect();
        let now: BTreeSet<Cell> =
            item.cells_in(read).into_iter().map(|cell| cell + offset).collect();
        edits.extend(before.difference(&now).map(|cell| Edit::Removed(item, *cell)));
        edits.extend(now.difference(&before).map(|cell| Edit::Added(item, *cell)));
    }
    let before = built.grid.timed();
    let now: Vec<Timed> = read.grid.timed().iter().map(|timed| timed.moved(offset)).collect();
    let removed = before.iter().filter(|timed| !now.contains(timed));
    edits.extend(removed.map(|timed| Edit::TimedRemoved(timed.cell)));
    edits.extend(now.into_iter().filter(|timed| !before.contains(timed)).map(Edit::TimedAdded));
    edits.retain(|edit| {
        (0..built.grid.width()).contains(&edit.cell().x) && edit.cell().y < rows.end
    });
    edits
}
