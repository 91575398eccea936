//! A set of moments within the round of something that repeats.

use arrayvec::ArrayVec;

use crate::terrain::cell_of;

/// Further windows are forgotten, which only makes the proof more cautious.
const MOST_WINDOWS: usize = 4;

/// Some unbroken windows of a round. Phases are shares of the round, and a window may go on into the next one.
#[derive(Clone)]
pub(super) struct Phases {
    /// None stands for the whole round.
    windows: Option<ArrayVec<[f64; 2], MOST_WINDOWS>>,
    /// A shorter window is of no use, and is dropped.
    least: f64,
}

impl Phases {
    pub fn all(least: f64) -> Self {
        Self { windows: None, least }
    }

    /// Takes out the phases from one to a later one. They may lie in any round.
    pub fn remove(&mut self, [first, last]: [f64; 2]) {
        let mut left = ArrayVec::new();
        let mut keep = |from: f64, to: f64| {
            if to - from >= self.least && !left.is_full() {
                left.push([from, to]);
            }
        };
        match &self.windows {
            None => keep(last, first + 1.0),
            Some(windows) => {
                for &[from, to] in windows {
                    // The phases that stay lie between two rounds' removals, and a window meets at most two such gaps.
                    let rounds = f64::from(cell_of(from - first));
                    for rounds in [rounds, rounds + 1.0] {
                        keep(from.max(last + rounds), to.min(first + rounds + 1.0));
                    }
                }
            }
        }
        self.windows = Some(left);
    }

    pub fn is_empty(&self) -> bool {
        self.windows.as_ref().is_some_and(ArrayVec::is_empty)
    }

    /// The first and the last phase of its longest window.
    pub fn longest(&self) -> Option<[f64; 2]> {
        let Some(windows) = &self.windows else { return Some([0.0, 1.0]) };
        windows.iter().copied().max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_goes_on_into_the_next_round() {
        let mut phases = Phases::all(0.1);
        assert_eq!(phases.longest(), Some([0.0, 1.0]));
        phases.remove([0.25, 0.375]);
        phases.remove([-1.5, -1.25]);
        assert_eq!(phases.longest(), Some([0.75, 1.25]));
        phases.remove([0.75, 1.1875]);
        assert_eq!(phases.longest(), Some([0.375, 0.5]));
        phases.remove([2.4375, 2.4375]);
        assert!(phases.is_empty());
    }
}
