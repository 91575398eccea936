//! Whether the player can get past an enemy.

use super::Character;
use crate::level::{Habitat, Spawn};
use crate::movers::gait::SWAY_TILES;
use crate::settings::cells_for;
use crate::terrain::{Cell, Grid};

impl Character {
    /// Whether a jump clears an enemy of `size` that stands still, or the body fits under a flying one.
    pub fn gets_past(&self, habitat: Habitat, [width, height]: [f64; 2]) -> bool {
        let hover = f64::from(Spawn::HOVER_TILES);
        let fits_under = self.hull.height < hover - SWAY_TILES;
        let top = if habitat == Habitat::Air && !fits_under { hover + height } else { height };
        let across = width + self.movement.body_size[0];
        let margin = self.margin;
        self.envelope.distance_above(top) >= across + self.window
            && self.envelope.distance_above(top / margin) * margin >= across
    }

    /// Whether a patrol has floor to either side of an enemy of `size`, and no roof in the way of that jump.
    pub fn has_room(&self, grid: &Grid, spawn: &Spawn, size: [f64; 2]) -> bool {
        let [width, height] = cells_for(size);
        let headroom = height + self.cells_tall();
        let is_clear = |cell: Cell| {
            let feet = cell.y - spawn.hover();
            !grid.has_obstacle(cell.x, feet - headroom..feet + 1)
        };
        spawn.patrol_width() >= width + 2 && spawn.cells(grid).all(is_clear)
    }
}
