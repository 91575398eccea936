//! A convex shape in a cell, and what it is to a body.

use super::Point;

/// What a part does to a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    /// It stops a body from every side.
    Solid,
    /// It stops only a body that comes down on it.
    OneWay,
    /// It hurts on touch.
    Hazard,
    /// A body that touches it can climb.
    Ladder,
    /// It throws up a body that touches it, at a speed in tiles a second. None is the profile's `spring_speed`.
    Spring(Option<f64>),
}

/// A convex shape. One with two corners is a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What it does to a body.
    pub material: Material,
    /// In order, counted from the top left corner of its cell.
    pub corners: Vec<Point>,
    /// The top left and the bottom right of the box around it.
    pub bounds: [Point; 2],
    /// The outward normals of its sides that are neither level nor upright.
    pub(crate) slants: Vec<Point>,
}

impl Part {
    pub(crate) fn new(material: Material, corners: Vec<Point>) -> Self {
        let mut slants = Vec::new();
        for (from, to) in edges(&corners) {
            let along = to - from;
            if along.x.abs().min(along.y.abs()) < 1e-9 {
                continue;
            }
            let normal = Point::new(along.y, -along.x) * (1.0 / along.length());
            let is_outward = corners.iter().all(|corner| (*corner - from).dot(normal) <= 1e-9);
            slants.push(if is_outward { normal } else { normal * -1.0 });
        }
        Self { material, bounds: bounds(&corners), corners, slants }
    }

    /// How far it extends in a direction.
    #[inline]
    pub(crate) fn extent(&self, direction: Point) -> f64 {
        let distances = self.corners.iter().map(|corner| corner.dot(direction));
        distances.fold(f64::MIN, |most, distance| if distance > most { distance } else { most })
    }
}

pub(crate) fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The part of a convex outline in which `depth` is not below 0.
pub(crate) fn clipped(corners: &[Point], depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let cut = |(a, b): (Point, Point)| {
        let share = depth(a) / (depth(a) - depth(b));
        let crossing = ((depth(a) < 0.0) != (depth(b) < 0.0)).then(|| a + (b - a) * share);
        (depth(a) >= 0.0).then_some(a).into_iter().chain(crossing)
    };
    edges(corners).flat_map(cut).collect()
}

/// The top left and the bottom right of the box around some points.
pub(crate) fn bounds(points: &[Point]) -> [Point; 2] {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold([first; 2], |[low, high], point| {
        [
            Point::new(low.x.min(point.x), low.y.min(point.y)),
            Point::new(high.x.max(point.x), high.y.max(point.y)),
        ]
    })
}
