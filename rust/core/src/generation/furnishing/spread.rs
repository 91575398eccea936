//! Spreads things along a stage.

use std::ops::Range;

use crate::dice::Dice;
use crate::released::GenerationConfig;

/// The borders of `count` even shares of the columns.
pub(crate) fn even_shares(columns: Range<i32>, count: i32) -> Vec<i32> {
    let length = i64::from((columns.end - columns.start).max(0));
    (0..=count)
        .map(|share| columns.start + (length * i64::from(share) / i64::from(count.max(1))) as i32)
        .collect()
}

/// The same, with shares that are narrower where the stage is harder.
pub(crate) fn shares_by_difficulty(
    config: &GenerationConfig,
    columns: Range<i32>,
    count: i32,
) -> Vec<i32> {
    if config.difficulty_curve.is_empty() || count == 0 {
        return even_shares(columns, count);
    }
    let sums = columns.clone().scan(0.0, |sum, x| {
        *sum += 0.15 + config.difficulty_at(x);
        Some(*sum)
    });
    let sums: Vec<f64> = sums.collect();
    let each = sums.last().unwrap_or(&0.0) / f64::from(count);
    (0..=count)
        .map(|share| {
            columns.start
                + sums.partition_point(|sum| *sum <= each * f64::from(share) + 1e-6) as i32
        })
        .collect()
}

/// Puts a thing into each share. The columns of a share are tried from a random one on, and then those of the next share.
pub(crate) fn scatter(
    borders: &[i32],
    dice: &mut Dice,
    mut place: impl FnMut(i32, &mut Dice) -> bool,
) {
    for (index, share) in borders.windows(2).enumerate() {
        let first = share[0];
        let end = share[1];
        let from = dice.between(first, end - 1);
        let next_end = borders.get(index + 2).unwrap_or(&end);
        for x in (from..end).chain(first..from).chain(end..*next_end) {
            if place(x, dice) {
                break;
            }
        }
    }
}

/// Up to `count` of the items, evenly spread.
pub(crate) fn evenly<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    let count = count.min(items.len());
    (0..count).map(move |index| items[(2 * index + 1) * items.len() / (2 * count)])
}
