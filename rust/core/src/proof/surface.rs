//! A way along which a body can walk without a jump, however it rises and falls.

use super::End;
use crate::terrain::{FloorRules, Point};

/// A level stretch is a ledge of its own if it is this long, in tiles.
const LEAST_LEVEL: f64 = 1.0;

/// No ledge of a surface gains or loses much more height than this, and none is cut off that is shorter than the other.
const MOST_RISE: f64 = 2.0;
const LEAST_LENGTH: f64 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Surface {
    /// The path of the feet, from left to right. It has at least one point.
    pub points: Vec<Point>,
    pub ends: [End; 2],
    pub has_one_way: bool,
}

impl Surface {
    pub fn span(&self) -> [f64; 2] {
        [self.points[0].x, self.points[self.points.len() - 1].x]
    }

    /// The `y` of the feet. Past an end it is that end's.
    pub fn y_at(&self, x: f64) -> f64 {
        let after = self.points.partition_point(|point| point.x <= x);
        match (after.checked_sub(1).map(|index| self.points[index]), self.points.get(after)) {
            (Some(left), Some(right)) => left.y + slope(left, *right) * (x - left.x),
            (Some(left), None) => left.y,
            (None, _) => self.points[0].y,
        }
    }

    /// The least and greatest `y` between two values of `x`.
    pub fn heights_within(&self, [left, right]: [f64; 2]) -> [f64; 2] {
        let first = self.points.partition_point(|point| point.x <= left);
        let inner = self.points[first..].iter().take_while(|point| point.x < right);
        let heights = inner.map(|point| point.y).chain([self.y_at(right)]);
        heights.fold([self.y_at(left); 2], |[top, bottom], y| [top.min(y), bottom.max(y)])
    }

    /// The same between two values of `x`. None if nothing is left.
    pub fn cut_to(self, [left, right]: [f64; 2]) -> Option<Self> {
        let [first, last] = [left, right].map(|x| Point::new(x, self.y_at(x)));
        let inner = self.points.iter().copied().filter(|point| left < point.x && point.x < right);
        let points = std::iter::once(first).chain(inner).chain([last]).collect();
        (left < right).then_some(Self { points, ..self })
    }

    /// Going back from `front` against `direction`, how far a body that runs `stride` in each tick is sure to have stayed on the floor.
    /// It leaves the floor where that falls away faster than it is pulled down.
    pub fn firm_since(&self, front: f64, direction: f64, stride: f64, rules: &FloorRules) -> f64 {
        let points = &self.points;
        let count = points.len();
        // The points in the order in which the body passes them.
        let point = |index: usize| points[if direction > 0.0 { index } else { count - 1 - index }];
        let descent = |index: usize| slope(point(index), point(index + 1)) * direction;
        let behind = match direction > 0.0 {
            true => points.partition_point(|point| point.x < front),
            false => count - points.partition_point(|point| point.x <= front),
        };
        for index in (0..behind.min(count - 1)).rev() {
            if descent(index) * stride > rules.sure_pull() {
                let end = point(index + 1).x;
                return if (end - front) * direction > 0.0 { front } else { end };
            }
            let before = if index > 0 { descent(index - 1).min(0.0) } else { 0.0 };
            let overshoot = stride / (1.0 + before * before).sqrt() * (descent(index) - before);
            if before < 0.0 && overshoot > rules.sure_pull() {
                return point(index).x;
            }
        }
        point(0).x
    }

    /// The values of `x` at which it is cut into ledges, with both of its ends.
    pub fn cuts(&self) -> Vec<f64> {
        let [left, right] = self.span();
        let mut cuts = vec![left];
        let mut cut_at = |x: f64| {
            if x - cuts[cuts.len() - 1] >= LEAST_LENGTH && right - x >= LEAST_LENGTH {
                cuts.push(x);
            }
        };
        let mut risen = 0.0;
        for pair in self.points.windows(2) {
            let [from, to] = [pair[0], pair[1]];
            let rise = (to.y - from.y).abs();
            if rise < 1e-6 && to.x - from.x >= LEAST_LEVEL {
                cut_at(from.x);
                cut_at(to.x);
                risen = 0.0;
                continue;
            }
            risen += rise;
            while risen > MOST_RISE {
                risen -= MOST_RISE;
                cut_at(to.x - (to.x - from.x) * risen / rise);
            }
        }
        cuts.push(right);
        cuts
    }
}

fn slope(one: Point, other: Point) -> f64 {
    if one.x == other.x { 0.0 } else { (other.y - one.y) / (other.x - one.x) }
}
