//! Geometry of convex outlines.

use crate::terrain::{Point, clipped, edges};

/// An area that is only a rounding error, in cells.
pub(super) const NO_AREA: f64 = 1e-7;
/// What 32-bit coordinates may leave open of an outline that is meant to be covered, in cells.
const CRACKS: f64 = 1e-4;

fn cross(one: Point, other: Point) -> f64 {
    one.x * other.y - one.y * other.x
}

/// It is positive for an outline that goes clockwise on the screen.
pub(super) fn signed_area(corners: &[Point]) -> f64 {
    let Some(first) = corners.first().copied() else { return 0.0 };
    edges(corners).map(|(from, to)| cross(from - first, to - first)).sum::<f64>() / 2.0
}

pub(super) fn area(corners: &[Point]) -> f64 {
    signed_area(corners).abs()
}

pub(super) fn box_corners([low, high]: [Point; 2]) -> Vec<Point> {
    vec![low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
}

/// The part of an outline, or of a line, that lies within a box.
pub(super) fn within(corners: &[Point], [low, high]: [Point; 2]) -> Vec<Point> {
    let sides = [(1.0, 0.0, low.x), (-1.0, 0.0, -high.x), (0.0, 1.0, low.y), (0.0, -1.0, -high.y)];
    let inside = sides.into_iter().fold(corners.to_vec(), |corners, (a, b, c)| {
        clipped(&corners, |point| a * point.x + b * point.y - c)
    });
    // A cut has to lie exactly on its side of the box, so that two cells' pieces meet.
    let exact = |value: f64, ends: [f64; 2]| {
        ends.into_iter().find(|end| (value - end).abs() < 1e-9).unwrap_or(value)
    };
    let on_the_sides =
        |at: Point| Point::new(exact(at.x, [low.x, high.x]), exact(at.y, [low.y, high.y]));
    hull(inside.into_iter().map(on_the_sides).collect())
}

/// The least convex outline around some points, clockwise and with no needless corner.
pub(super) fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup_by(|a, b| (*a - *b).length() < 1e-9);
    if points.len() < 3 {
        return points;
    }
    let mut outline: Vec<Point> = Vec::new();
    for _ in ["upper", "lower"] {
        let first = outline.len();
        for point in &points {
            while let [.., before, last] = outline[first..]
                && cross(last - before, *point - before) <= 1e-12
            {
                outline.pop();
            }
            outline.push(*point);
        }
        outline.pop();
        points.reverse();
    }
    outline
}

/// The area of an outline that none of some others covers.
pub(super) fn uncovered<'a>(outline: &[Point], others: impl Iterator<Item = &'a [Point]>) -> f64 {
    let mut left = vec![outline.to_vec()];
    for other in others.filter(|other| area(other) > NO_AREA) {
        let turn = signed_area(other).signum();
        for mut piece in std::mem::take(&mut left) {
            for (from, to) in edges(other) {
                let depth = |point: Point| turn * cross(to - from, point - from);
                let outside = clipped(&piece, |point| -depth(point));
                left.extend((area(&outside) > NO_AREA).then_some(outside));
                piece = clipped(&piece, depth);
            }
        }
    }
    left.iter().map(|piece| area(piece)).sum()
}

pub(super) fn is_covered<'a>(outline: &[Point], others: impl Iterator<Item = &'a [Point]>) -> bool {
    uncovered(outline, others) < CRACKS.min(area(outline) / 100.0)
}

/// Where an upright line at `x` enters an outline and where it leaves it.
pub(super) fn span_at(corners: &[Point], x: f64) -> Option<[f64; 2]> {
    let crossings = edges(corners)
        .filter(|(from, to)| from.x != to.x && (from.x.min(to.x)..=from.x.max(to.x)).contains(&x))
        .map(|(from, to)| from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x));
    crossings.map(|y| [y, y]).reduce(|[top, bottom], [y, _]| [top.min(y), bottom.max(y)])
}
