//! Tells kinds of ground apart by which tiles an author puts side by side.

use std::collections::BTreeMap;

/// A group joins its commonest neighbour if they meet at least this often for each of its cells.
/// The variants of one kind meet all the time, and two kinds only at their border.
const MEETINGS_A_CELL: f64 = 0.5;

/// Sorts stacks of tiles, by their numbers, into kinds.
#[derive(Default)]
pub(super) struct Kinds {
    counts: BTreeMap<usize, f64>,
    meetings: BTreeMap<usize, BTreeMap<usize, f64>>,
    joined_to: BTreeMap<usize, usize>,
}

impl Kinds {
    /// Notes a cell, and its neighbour to the left if that has the same role.
    pub fn note(&mut self, stack: usize, left: Option<usize>) {
        *self.counts.entry(stack).or_default() += 1.0;
        if let Some(left) = left.filter(|left| *left != stack) {
            for (one, other) in [(left, stack), (stack, left)] {
                *self.meetings.entry(one).or_default().entry(other).or_default() += 1.0;
            }
        }
    }

    /// Joins the groups, the smallest first.
    pub fn settle(&mut self) {
        loop {
            let mut kinds: Vec<usize> = self.counts.keys().copied().collect();
            kinds.sort_by(|a, b| self.counts[a].total_cmp(&self.counts[b]));
            let before = kinds.len();
            for kind in kinds {
                let (Some(count), Some(met)) = (self.counts.get(&kind), self.meetings.get(&kind))
                else {
                    continue;
                };
                let commonest = met.iter().max_by(|a, b| a.1.total_cmp(b.1));
                if let Some((other, _)) =
                    commonest.filter(|_| met.values().sum::<f64>() >= MEETINGS_A_CELL * count)
                {
                    self.join(kind, *other);
                }
            }
            if self.counts.len() == before {
                return;
            }
        }
    }

    /// Makes one kind of the two that these stacks are of.
    pub fn join(&mut self, one: usize, other: usize) {
        let (Some(gone), Some(kept)) = (self.of(one), self.of(other)) else { return };
        if gone == kept {
            return;
        }
        self.joined_to.insert(gone, kept);
        let count = self.counts.remove(&gone).unwrap_or(0.0);
        *self.counts.entry(kept).or_default() += count;
        for (neighbour, meetings) in self.meetings.remove(&gone).unwrap_or_default() {
            self.meetings.entry(neighbour).or_default().remove(&gone);
            for (from, to) in [(neighbour, kept), (kept, neighbour)] {
                if from != to {
                    *self.meetings.entry(from).or_default().entry(to).or_default() += meetings;
                }
            }
        }
    }

    /// The number of a stack's kind, if the stack was noted.
    pub fn of(&self, stack: usize) -> Option<usize> {
        let last = std::iter::successors(Some(stack), |stack| self.joined_to.get(stack).copied());
        last.last().filter(|kind| self.counts.contains_key(kind))
    }
}
