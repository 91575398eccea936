//! The large shape of a stage: where it climbs to a summit, and where it comes down into a valley.

use crate::dice::{Dice, Stream};
use crate::generation::fitting::StageSpec;

/// The least and the most columns from a summit to a valley.
const LEG_TILES: [i32; 2] = [90, 200];

pub(crate) struct Relief {
    /// The lowest and the highest ground that the stage should keep to, counted from its start.
    pub band: [i32; 2],
    /// Each summit and valley in turn: its column and its height.
    turns: Vec<[i32; 2]>,
}

impl Relief {
    pub fn new(spec: &StageSpec, seed: u32) -> Self {
        let dice = &mut Dice::new(seed, Stream::Relief, 0);
        let range = spec.config.style.terrain.height_range_tiles as i32;
        let mut climbs = dice.chance(0.7);
        let below =
            if climbs { dice.between(0, range / 3) } else { dice.between(range / 2, range) };
        let band = [-below, range - below];
        let mut turns = Vec::new();
        let mut x = 0;
        while x < spec.length() {
            x += dice.between(LEG_TILES[0], LEG_TILES[1]);
            let short_of_it = dice.between(0, range / 4);
            turns.push([x, if climbs { band[1] - short_of_it } else { band[0] + short_of_it }]);
            climbs = !climbs;
        }
        Self { band, turns }
    }

    /// 1 where the stage is on its way to a summit, and -1 where it is on its way to a valley.
    pub fn heading_at(&self, x: i32) -> i32 {
        if self.aim_at(x) > self.band[0].midpoint(self.band[1]) { 1 } else { -1 }
    }

    /// The height that the ground in a column is heading for.
    pub fn aim_at(&self, x: i32) -> i32 {
        let next = self.turns.partition_point(|[column, _]| *column <= x);
        self.turns.get(next).map_or(0, |[_, height]| *height)
    }
}
