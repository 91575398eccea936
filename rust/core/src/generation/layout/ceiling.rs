//! The jagged ceiling of a cavern. It keeps above the jumps that the beats were proven with.

use crate::dice::Dice;
use crate::generation::fitting::Reach;
use crate::generation::sketch::{Fill, Sketch};
use crate::terrain::{Grid, TileKind};

/// For each column, the rows by which the ceiling is higher than it has to be.
pub(crate) fn lifts(dice: &mut Dice) -> impl Iterator<Item = i32> {
    let mut lift = 1;
    std::iter::repeat_with(move || {
        if dice.chance(0.45) {
            lift = (lift + dice.between(-1, 1)).clamp(0, 2);
        }
        if dice.chance(0.12) { 0 } else { lift }
    })
}

/// Roofs every column that has no roof yet. A ceiling that `is_built` is level from wall to wall, and any other is rough and sloping.
pub(crate) fn cover(mut stage: Sketch, reach: &Reach, lifts: &[i32], is_built: bool) -> Sketch {
    /// A built ceiling comes down after a small step only once in so many columns.
    const BAY: usize = 12;
    const NOTHING: i32 = i32::MIN / 2;
    let mut highest: Vec<i32> =
        stage.ground.iter().map(|height| height.unwrap_or(NOTHING)).collect();
    let mut is_roofed = vec![false; highest.len()];
    let columns = |x: i32, width: i32| x as usize..(x + width) as usize;
    let platforms = stage.platforms.iter().map(|one| (columns(one.x, one.width), one.height));
    let slabs = stage.slabs.iter().filter_map(|slab| {
        let top = match slab.fill {
            Fill::Tile(TileKind::Spring) => slab.heights[0] + reach.spring_lift,
            Fill::Rock | Fill::Tile(_) => slab.heights[1],
            Fill::Roof | Fill::Spikes | Fill::Air => return None,
        };
        Some((columns(slab.x, slab.width), top))
    });
    for (columns, top) in platforms.chain(slabs) {
        highest[columns].iter_mut().for_each(|height| *height = top.max(*height));
    }
    for sky in stage.slabs.iter().filter(|slab| slab.fill == Fill::Air) {
        let floor = sky.heights[1] - reach.sky();
        highest[columns(sky.x, sky.width)]
            .iter_mut()
            .for_each(|height| *height = floor.max(*height));
    }
    for roof in stage.slabs.iter().filter(|slab| slab.fill == Fill::Roof) {
        is_roofed[columns(roof.x, roof.width)].fill(true);
    }

    // It stays level for as far as a jump is still rising, and then slopes down.
    let level = (reach.gap * 2 / 3 + 1) as usize;
    let around = |x: usize| {
        // No jump leads through a wall.
        let is_open = |other: &usize| !(is_built && is_roofed[*other]);
        let before = (x.saturating_sub(level)..x).rev().take_while(is_open);
        let after = (x + 1..(x + level + 1).min(highest.len())).take_while(is_open);
        before.chain(after).map(|other| highest[other]).fold(highest[x], i32::max)
    };
    let mut cleared: Vec<i32> = (0..highest.len()).map(around).collect();
    for _ in 0..2 {
        for x in 1..cleared.len() {
            let is_a_small_step = cleared[x - 1] - cleared[x] <= 2 && x % BAY != 0;
            let fall = if !is_built {
                1
            } else if is_a_small_step || cleared[x] == NOTHING {
                0
            } else {
                Grid::MAX_BREADTH
            };
            cleared[x] = cleared[x].max(cleared[x - 1] - fall);
        }
        cleared.reverse();
    }
    let headroom = reach.sky();
    for (x, height) in cleared.into_iter().enumerate() {
        if !is_roofed[x] {
            let underside = height + headroom + if is_built { 1 } else { lifts[x] };
            stage = stage.slab(Fill::Roof, x as i32, 1, [underside, underside + 1]);
        }
    }
    stage
}
