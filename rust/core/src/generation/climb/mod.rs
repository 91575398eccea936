//! Builds a climb: one-way platforms, called rungs, that lead up to a ledge.
//!
//! Cliffs, secrets, the storeys of towers and the rooms of dungeons all get theirs from [`lay`],
//! and differ only in the rule for the next rung. [`Climb`] is the rule for regular ones.
//! Where no rule's climb holds for a jump, [`RungSearch`] tries rung after rung.

mod search;

pub(crate) use search::RungSearch;

use super::Platform;

/// Lays rungs from the top down, until the rule gives none below the last. The top itself is not among them.
///
/// The ledge that a climb leads to has a fixed place, and the floor below has room to spare. So it is built in this direction.
pub(crate) fn lay(
    top: Platform,
    mut rung_below: impl FnMut(Platform) -> Option<Platform>,
) -> Vec<Platform> {
    let mut rungs = Vec::new();
    while let Some(rung) = rung_below(*rungs.last().unwrap_or(&top)) {
        rungs.push(rung);
    }
    rungs
}

/// A regular climb from a floor at height 0.
#[derive(Clone, Copy)]
pub(crate) struct Climb {
    height: i32,
    spacing: Spacing,
}

#[derive(Clone, Copy)]
enum Spacing {
    /// So many hops that are as alike as whole rows allow.
    Even { hops: i32 },
    /// Hops of exactly so many rows, but for the lowest. A jump of a fixed height can't overshoot those.
    Exact { hop: i32 },
}

impl Climb {
    /// With no hop above `hop` rows, and with at least `fewest` rungs if there are rows for them.
    pub fn even(height: i32, hop: i32, fewest: i32) -> Self {
        let hops = ((height + hop - 1) / hop).max(fewest + 1).min(height);
        Self { height, spacing: Spacing::Even { hops } }
    }

    pub fn exact(height: i32, hop: i32) -> Self {
        Self { height, spacing: Spacing::Exact { hop } }
    }

    /// The heights of its rungs, from the top down.
    pub fn heights(self) -> impl DoubleEndedIterator<Item = i32> {
        let hops = match self.spacing {
            Spacing::Even { hops } => hops,
            Spacing::Exact { hop } => (self.height + hop - 1) / hop,
        };
        (1..hops).map(move |from_top| match self.spacing {
            Spacing::Even { .. } => self.height - self.height * from_top / hops,
            Spacing::Exact { hop } => self.height - hop * from_top,
        })
    }

    /// Its rungs, from the top down. `column_of` gives each one's first column by its number, which is 0 for the highest.
    pub fn rungs(self, width: i32, column_of: impl Fn(i32) -> i32) -> Vec<Platform> {
        let mut heights = self.heights().zip(0..);
        lay(Platform { x: column_of(0), width, height: self.height }, |_| {
            heights.next().map(|(height, number)| Platform { x: column_of(number), width, height })
        })
    }
}
