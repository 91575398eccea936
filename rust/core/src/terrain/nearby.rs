//! The obstacles around a moving body. The bodies of one move pass the same cells, so those are gathered only once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Obstacle, Point, Silhouette, Surroundings};

/// What was gathered is forgotten once it has so many obstacles.
const MOST_OBSTACLES: usize = 1 << 16;

pub(super) struct Nearby<'a> {
    surroundings: &'a Surroundings<'a>,
    body: Silhouette,
    gathered: Vec<Obstacle<'a>>,
    /// Those of `gathered` that are in each box of cells.
    known: FxHashMap<[i32; 4], Range<usize>>,
    /// Those that the body can meet while its feet are within `feet`.
    present: Range<usize>,
    feet: [Point; 2],
}

impl<'a> Nearby<'a> {
    pub fn new(surroundings: &'a Surroundings<'a>, body: Silhouette) -> Self {
        let feet = [Point::new(f64::MAX, f64::MAX); 2];
        Self {
            surroundings,
            body,
            gathered: Vec::new(),
            known: FxHashMap::default(),
            present: 0..0,
            feet,
        }
    }

    #[inline]
    pub fn all(&self) -> &[Obstacle<'a>] {
        &self.gathered[self.present.clone()]
    }

    /// Makes [`all`](Self::all) have what the body can meet while its feet are within a box.
    #[inline]
    pub fn cover(&mut self, [low, high]: [Point; 2]) {
        let [least, most] = self.feet;
        if low.x < least.x || low.y < least.y || high.x >= most.x || high.y >= most.y {
            self.gather([low, high]);
        }
    }

    fn gather(&mut self, feet: [Point; 2]) {
        let Self { surroundings, body, gathered, known, .. } = self;
        if gathered.len() > MOST_OBSTACLES {
            gathered.clear();
            known.clear();
        }
        let cells = Surroundings::cells_for(*body, feet);
        let key = [cells.left, cells.right, cells.top, cells.bottom];
        let found = known.entry(key).or_insert_with(|| {
            let first = gathered.len();
            surroundings.gather(cells, *body, gathered);
            first..gathered.len()
        });
        self.present = found.clone();
        let [left, right, top, bottom] = key.map(f64::from);
        self.feet = [
            Point::new(left + body.half_width, top + body.height),
            Point::new(right + 1.0 - body.half_width, bottom + 1.0),
        ];
    }
}
