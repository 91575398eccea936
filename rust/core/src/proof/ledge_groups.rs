//! What follows for a ledge from its [group](super::shaped_ground). A ledge that has none answers for itself.

use super::{Character, Ground, Ledge, Ledges, Surface};
use crate::terrain::Point;

impl Ledges {
    pub fn ground_of(&self, ledge: &Ledge) -> Option<&Ground> {
        ledge.group.map(|group| &self.groups[group as usize].ground)
    }

    pub(super) fn surface_of(&self, ledge: &Ledge) -> Option<&Surface> {
        if let Ground::Surface(surface) = self.ground_of(ledge)? { Some(surface) } else { None }
    }

    /// The `y` of the feet on a ledge or its group.
    pub fn y_at(&self, ledge: &Ledge, x: f64) -> f64 {
        self.surface_of(ledge).map_or(ledge.heights[0], |surface| surface.y_at(x))
    }

    /// The line along which the feet go from one end of a ledge to the other.
    pub fn path_along(&self, ledge: &Ledge) -> Vec<Point> {
        let [left, right] = ledge.span.map(|x| Point::new(x, self.y_at(ledge, x)));
        let points = self.surface_of(ledge).into_iter().flat_map(|surface| &surface.points);
        let between = points.copied().filter(|point| left.x < point.x && point.x < right.x);
        std::iter::once(left).chain(between).chain([right]).collect()
    }

    /// Whether a ledge or its group is at the top of `row` all along a span.
    pub fn is_level(&self, ledge: &Ledge, span: [f64; 2], row: i32) -> bool {
        let heights =
            self.surface_of(ledge).map_or(ledge.heights, |surface| surface.heights_within(span));
        heights.into_iter().all(|y| (-1e-4..=self.sag).contains(&(y - f64::from(row))))
    }

    /// Going back from `front` against `direction`, where the stretch begins along which a running body stays on the floor.
    pub fn firm_since(
        &self,
        ledge: &Ledge,
        front: f64,
        direction: f64,
        character: &Character,
    ) -> f64 {
        let [rear, last] = self.whole(ledge).along(direction);
        let Some(surface) = self.surface_of(ledge) else { return rear * direction };
        // A round body is trusted as far around an edge as it is on square tiles.
        let rounded = 0.4 * character.body().radius;
        let front = (front * direction).min(last - rounded).max(rear) * direction;
        surface.firm_since(front, direction, character.motor.stride(), &character.floor_rules)
    }

    /// A ledge with the span and the ends of all of its surface.
    #[inline]
    pub fn whole(&self, ledge: &Ledge) -> Ledge {
        match self.surface_of(ledge) {
            Some(surface) => Ledge { span: surface.span(), ends: surface.ends, ..*ledge },
            None => *ledge,
        }
    }

    /// Whether two ledges are the same, or of one group.
    #[inline]
    pub fn are_joined(&self, one: usize, other: usize) -> bool {
        one == other || (self[one].group.is_some() && self[one].group == self[other].group)
    }

    /// A ledge and the others of its group.
    #[inline]
    pub fn joined_to(&self, ledge: usize) -> impl Iterator<Item = usize> {
        let members = self[ledge].group.map(|group| &self.groups[group as usize].members[..]);
        let alone = members.is_none().then_some(ledge);
        members.unwrap_or_default().iter().copied().chain(alone)
    }

    /// The ledges from one to another of its group.
    pub fn way_within_a_group(&self, first: usize, last: usize) -> Vec<usize> {
        let between = |ledge: &usize| (first.min(last)..=first.max(last)).contains(ledge);
        let mut way: Vec<usize> = self.joined_to(first).filter(between).collect();
        if last < first {
            way.reverse();
        }
        way
    }
}
