//! Takes a box out of a level, so that it can be put into another: a hand-made piece, or locked sections.

use super::{Fill, Sketch};
use crate::level::{Level, Marker, MarkerKind, Spawn};
use crate::terrain::{Cell, CellBox, Lineup};

/// What stands on a cutout. Cells count from its first column, and from the row of its surface at height 0.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub spawns: Vec<Spawn>,
    pub collectibles: Vec<Cell>,
    pub checkpoints: Vec<Cell>,
    pub markers: Vec<Marker>,
    pub lineups: Vec<Lineup>,
}

impl Contents {
    /// What lies in a box, with `origin` as the new cell (0, 0). Patrols are cut off at its sides.
    pub fn within(level: &Level, (corner, [width, height]): CellBox, origin: Cell) -> Self {
        let last = corner.x + width - 1;
        let holds = |cell: &Cell| {
            (corner.x..=last).contains(&cell.x) && (corner.y..corner.y + height).contains(&cell.y)
        };
        let cut_off = |spawn: &Spawn| Spawn {
            patrol_left: spawn.patrol_left.max(corner.x),
            patrol_right: spawn.patrol_right.min(last),
            ..*spawn
        };
        // The arena is marked anew with each stage.
        let is_whole = |marker: &&Marker| {
            marker.kind != MarkerKind::Arena
                && holds(&marker.cell)
                && marker.columns().end - 1 <= last
        };
        let contents = Self {
            spawns: level.spawns.iter().filter(|spawn| holds(&spawn.cell)).map(cut_off).collect(),
            collectibles: level.collectibles.iter().copied().filter(holds).collect(),
            checkpoints: level.checkpoints.iter().copied().filter(holds).collect(),
            markers: level.markers.iter().filter(is_whole).copied().collect(),
            lineups: level
                .grid
                .lineups()
                .iter()
                .filter(|lineup| holds(&lineup.cell))
                .cloned()
                .collect(),
        };
        contents.moved(-origin)
    }

    pub fn put(&self, level: &mut Level, origin: Cell) {
        let contents = self.moved(origin);
        level.spawns.extend(contents.spawns);
        level.collectibles.extend(contents.collectibles);
        level.checkpoints.extend(contents.checkpoints);
        level.markers.extend(contents.markers);
        contents.lineups.into_iter().for_each(|lineup| level.grid.set_lineup(lineup));
    }

    pub fn moved(&self, by: Cell) -> Self {
        let moved = |cell: &Cell| *cell + by;
        Self {
            spawns: self.spawns.iter().map(|spawn| spawn.moved(by)).collect(),
            collectibles: self.collectibles.iter().map(moved).collect(),
            checkpoints: self.checkpoints.iter().map(moved).collect(),
            markers: self
                .markers
                .iter()
                .map(|marker| Marker { cell: moved(&marker.cell), ..*marker })
                .collect(),
            lineups: self
                .lineups
                .iter()
                .map(|lineup| Lineup { cell: moved(&lineup.cell), ..lineup.clone() })
                .collect(),
        }
    }
}

/// The cells of a box, with height 0 at the top of `zero_row`. Rock that stands on the level's last row is ground,
/// and rock that hangs from its first is roof.
pub(crate) fn sketch_of(
    level: &Level,
    (corner, [width, height]): CellBox,
    zero_row: i32,
) -> Sketch {
    let mut sketch = Sketch::default().pit(width);
    for x in 0..width {
        let column = &level.grid.column(corner.x + x)[corner.y as usize..][..height as usize];
        let mut y = corner.y;
        for run in column.chunk_by(|a, b| a == b && !a.is_one_way()) {
            let end = y + run.len() as i32;
            let heights = [zero_row - end, zero_row - y];
            let kind = run[0];
            if kind.is_solid() && end == level.grid.height() {
                sketch.ground[x as usize] = Some(heights[1]);
            } else if kind.is_solid() {
                sketch = sketch.slab(if y == 0 { Fill::Roof } else { Fill::Rock }, x, 1, heights);
            } else if !kind.is_released() {
                sketch = sketch.slab(Fill::Tile(kind), x, 1, heights);
            } else if kind.hurts() {
                sketch = sketch.slab(Fill::Spikes, x, 1, heights);
            } else if kind.is_one_way() {
                sketch = sketch.platform(x, 1, heights[1]);
            }
            y = end;
        }
    }
    let inside = level.grid.timed_within((corner, [width, height]));
    sketch.timed = inside.map(|timed| timed.moved(-Cell::new(corner.x, zero_row))).collect();
    sketch
}
