//! What a sketch is like, column by column.

use super::{Fill, Sketch, Slab};

impl Sketch {
    pub fn pits(&self) -> i32 {
        self.ground.windows(2).filter(|pair| pair[0].is_some() && pair[1].is_none()).count() as i32
    }

    /// How many of its columns have no floor. Platforms that move or crumble are none.
    pub fn floorless_columns(&self) -> i32 {
        let is_floorless = |x: i32| {
            let covers = |first: i32, width: i32| (first..first + width).contains(&x);
            let is_timed = self.timed.iter().any(|timed| timed.columns().contains(&x));
            (is_timed || !self.platforms.iter().any(|one| covers(one.x, one.width)))
                && !self.slabs.iter().any(|one| one.fill == Fill::Rock && covers(one.x, one.width))
        };
        (0..).zip(&self.ground).filter(|(x, ground)| ground.is_none() && is_floorless(*x)).count()
            as i32
    }

    pub fn has_a_roof(&self) -> bool {
        self.slabs.iter().any(|slab| slab.fill == Fill::Roof)
    }

    /// Whether a slab only keeps the sky above the whole sketch open.
    pub(super) fn is_sky(&self, slab: &Slab) -> bool {
        slab.fill == Fill::Air && slab.x == 0 && slab.width == self.width()
    }

    /// How many of its last columns are bare and level.
    pub fn level_columns_at_its_end(&self) -> i32 {
        let exit = Some(self.exit_height());
        let level = self.ground.iter().rev().take_while(|height| **height == exit).count() as i32;
        let platforms = self.platforms.iter().map(|one| one.x + one.width);
        let slabs = self.slabs.iter().filter(|one| !self.is_sky(one)).map(|one| one.x + one.width);
        let timed = self.timed.iter().map(|one| one.columns().end);
        let rewards = self.rewards.iter().map(|one| one.x + 1);
        let ends = platforms.chain(slabs).chain(timed).chain(rewards);
        ends.map(|end| self.width() - end).fold(level, i32::min).max(0)
    }

    /// The height of the highest thing in each column, with the sky that it keeps open for flyers.
    pub fn tops(&self) -> Vec<Option<i32>> {
        let mut tops = self.ground.clone();
        let platforms = self.platforms.iter().map(|one| (one.x..one.x + one.width, one.height));
        let slabs = self.slabs.iter().map(|one| {
            // A flyer is no floor to jump from, so a road need only clear its head.
            let top = if self.is_sky(one) { one.heights[1] / 2 } else { one.heights[1] };
            (one.x..one.x + one.width, top)
        });
        for (columns, height) in platforms.chain(slabs) {
            for x in columns.filter(|x| (0..self.width()).contains(x)) {
                tops[x as usize] = tops[x as usize].max(Some(height));
            }
        }
        tops
    }
}
