//! Takes away the ground's depths, so that the land of a sky stage floats.

use crate::dice::Dice;
use crate::terrain::{Grid, TileKind};

/// The rows below the usual ground that show the air under the lowest land.
pub(crate) const EXTRA_ROWS: i32 = 4;
/// The rows of ground at a shore, and the most that are added inland.
const THICKNESS: [i32; 2] = [2, 3];

/// For each column, the rows that are added to the land if it is far enough from a shore.
pub(crate) fn bulges(dice: &mut Dice) -> impl Iterator<Item = i32> {
    let mut bulge = THICKNESS[1];
    std::iter::repeat_with(move || {
        bulge = (bulge + dice.between(-1, 1) * dice.between(0, 1)).clamp(1, THICKNESS[1]);
        bulge
    })
}

pub(crate) fn float(grid: &mut Grid, bulges: &[i32]) {
    let rows = grid.height();
    let top = |x| {
        (x, rows - grid.column(x).iter().rev().take_while(|tile| tile.is_solid()).count() as i32)
    };
    let tops: Vec<(i32, i32)> = (0..grid.width()).map(top).collect();
    for land in tops.split(|(_, top)| *top == rows) {
        let underside = |index: usize| {
            let bulge = bulges[land[index].0 as usize];
            let deepest = land[index.saturating_sub(1)..land.len().min(index + 2)]
                .iter()
                .fold(0, |deepest, column| column.1.max(deepest));
            deepest + THICKNESS[0] + bulge.min(index.min(land.len() - 1 - index) as i32)
        };
        let mut undersides: Vec<i32> = (0..land.len()).map(underside).collect();
        // Behind a cliff it rises as a slope.
        for _ in 0..2 {
            (1..land.len()).for_each(|index| {
                undersides[index] = undersides[index].max(undersides[index - 1] - 2)
            });
            undersides.reverse();
        }
        for ((x, _), underside) in land.iter().zip(undersides) {
            (underside.min(rows - 1)..rows).for_each(|y| grid.put(*x, y, TileKind::Air));
        }
    }
}
