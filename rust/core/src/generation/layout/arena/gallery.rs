//! A row of platforms above a boss that the player can't jump over, with a way up at each end.

use super::{BEHIND_THE_GOAL, GOAL, HIGHEST, PATROL, boss_in};
use crate::abilities::AbilitySet;
use crate::generation::fitting::{Ranges, Reach};
use crate::generation::sketch::{Padding, Sketch};
use crate::level::{Level, Spawn};
use crate::settings::{Kind, StageConfig};
use crate::terrain::Cell;

/// What a gallery is built for.
pub(crate) struct Gallery<'a> {
    pub(super) reach: &'a Reach,
    pub(super) ranges: &'a Ranges,
    /// The columns inside the gate.
    pub(super) width: i32,
    pub(super) highest: i32,
}

impl<'a> Gallery<'a> {
    /// The columns between a tower's goal and its side.
    pub const TOWER_MARGIN: i32 = 2;

    pub fn new(config: &StageConfig, reach: &'a Reach, ranges: &'a Ranges) -> Self {
        let (margin, highest) = if config.style.climbs {
            // The room may take a third of a tower's rows.
            let rows = config.length_tiles as i32 / 3;
            (Self::TOWER_MARGIN, rows - reach.character.cells_tall() - 1)
        } else {
            (config.goal_margin_tiles as i32, HIGHEST)
        };
        let width = GOAL + 1 + margin.min(BEHIND_THE_GOAL);
        Self { reach, ranges, width, highest: highest.min(HIGHEST) }
    }

    /// The inside of a room in which the player can cross above the whole patrol of a boss, both ways.
    pub fn over(&self, boss: &Kind) -> Option<Sketch> {
        let reach = self.reach;
        let height = boss.rows_above_the_floor() + 1;
        let width = self.ranges.width_near(3);
        let left = (PATROL[0] - 1 - width).max(0);
        let right = (PATROL[1] + 1).min(self.width - width);
        // Any more would touch each other.
        let most_strides = (right - left) / (width + 1);
        if height > self.highest || most_strides < 1 {
            return None;
        }
        // The gaps are there to drop onto the boss through.
        let stride = width + reach.narrowest_pit().min(reach.gap);
        let strides = ((right - left + stride - 1) / stride).min(most_strides);
        let mut room = Sketch::level(self.width);
        for index in 0..=strides {
            room = room.platform(left + index * (right - left) / strides, width, height);
        }
        let jumps = (height + reach.rise - 1) / reach.rise;
        for rung in (1..jumps).map(|jump| (height * jump + jumps - 1) / jumps) {
            // The lowest row has the goal's cell, which must stay air.
            let far = if rung == 1 { GOAL + 1 } else { right };
            if far + width > self.width {
                return None;
            }
            room = room.platform(left, width, rung).platform(far, width, rung);
        }
        let room = reach.connecting(room, [[0, 0], [GOAL, 0]], AbilitySet::NONE)?;

        let (grid, zero_row) = room.paint(Padding { sky: reach.sky(), ..Padding::default() });
        let ends = [0, GOAL].map(|x| Cell::new(x, zero_row - 1));
        let spawn = Spawn { habitat: boss.habitat, ..boss_in(ends[0]) };
        let character = reach.character.with_skills(AbilitySet::NONE);
        let leads_over = |[start, goal]: [Cell; 2]| {
            let level = Level::new(grid.clone(), start, goal);
            reach.prover.leads_over(level, &character, &spawn, boss.size)
        };
        (leads_over(ends) && leads_over([ends[1], ends[0]])).then_some(room)
    }
}
