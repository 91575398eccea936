//! What the search for dead ends has to know of shapes: where they bar the way, and which places are on their ledges.
//!
//! A place of the flood stands for every position whose left side is in its column, and whose feet are in the row above its `y`.

use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Character, Ground, Ledge, Ledges};
use crate::terrain::{
    Grid, Hull, Material, Part, Point, Silhouette, Slider, Surroundings, cell_of,
};

/// A border between two places is tried at so many points, with a body that is smaller by their spacing.
const PROBES: i32 = 8;

/// A hollow is searched at so many points to a tile. One with more points than the other number is taken to be open.
const POINTS_A_TILE: f64 = 6.0;
const LARGEST_HOLLOW: usize = 30_000;

pub(super) type Place = (i32, i32);

pub(super) struct ShapedFlood<'a> {
    grid: &'a Grid,
    character: &'a Character,
    hull: Hull,
    /// How far the hull's underside is above the feet.
    inset: f64,
    crossings: RefCell<FxHashMap<[Place; 2], bool>>,
    /// The points that are known to be in no sealed hollow.
    in_the_open: RefCell<FxHashSet<(i32, i32)>>,
}

impl<'a> ShapedFlood<'a> {
    pub fn new(grid: &'a Grid, character: &'a Character, hull: Hull, inset: f64) -> Self {
        Self {
            grid,
            character,
            hull,
            inset,
            crossings: RefCell::default(),
            in_the_open: RefCell::default(),
        }
    }

    /// The places from which a body is on one of the ledges of a group.
    pub fn places_on(&self, ledges: &Ledges, ledge: &Ledge) -> Vec<Place> {
        let column = |x: f64| cell_of(x - self.hull.half_width + 1e-3);
        let row = |y: f64| -cell_of(self.inset + 1e-3 - y);
        let boxed = |[left, right]: [f64; 2], [top, bottom]: [f64; 2]| {
            (column(left)..=column(right))
                .flat_map(move |x| (row(top)..=row(bottom)).map(move |y| (x, y)))
        };
        match ledges.ground_of(ledge) {
            Some(Ground::Surface(surface)) => (column(ledge.span[0])..=column(ledge.span[1]))
                .flat_map(|x| {
                    let span = [x, x + 1].map(|x| {
                        (f64::from(x) + self.hull.half_width).clamp(ledge.span[0], ledge.span[1])
                    });
                    let [top, bottom] = surface.heights_within(span);
                    (row(top)..=row(bottom)).map(move |y| (x, y))
                })
                .collect(),
            Some(Ground::Ladder(ladder)) => {
                let y = ledge.heights[0];
                boxed(
                    ladder.reach,
                    [(y - 1.0).max(ladder.heights[0]), (y + 1.0).min(ladder.heights[1])],
                )
                .collect()
            }
            Some(Ground::Spring(spring)) => boxed(
                spring.reach,
                [spring.heights[0], spring.heights[1] + self.character.hull.height],
            )
            .collect(),
            None => Vec::new(),
        }
    }

    /// Whether a body may get from one place to its neighbour, as far as shaped cells decide that.
    pub fn can_cross(&self, one: Place, other: Place) -> bool {
        let [first, second] = [one.min(other), one.max(other)];
        !self.has_near(first, |parts| !parts.is_empty())
            || *self
                .crossings
                .borrow_mut()
                .entry([first, second])
                .or_insert_with(|| self.is_open(first, second))
    }

    /// Whether solid shapes shut a body at `feet` in, away from the `start`.
    /// One place of the flood can lie on both sides of a thin slanted wall, so the flood may get in all the same.
    pub fn is_sealed_off(&self, feet: Point, start: Point) -> bool {
        let spacing = 1.0 / POINTS_A_TILE;
        let Hull { half_width, height, .. } = self.hull;
        let body = Silhouette {
            half_width: (half_width - spacing / 2.0).max(0.0),
            height: (height - spacing).max(0.0),
            radius: 0.0,
        };
        let surroundings = Surroundings::of(self.grid);
        let mut slider = Slider::new(&surroundings, body, self.character.floor_rules);
        // The smaller body at the nearest point is within the hull.
        let nearest = |feet: Point| {
            let rounded = |tiles: f64| (tiles * POINTS_A_TILE).round() as i32;
            (rounded(feet.x), rounded(feet.y - self.inset - spacing / 2.0))
        };
        let mut in_the_open = self.in_the_open.borrow_mut();
        in_the_open.insert(nearest(start));
        let mut seen = FxHashSet::default();
        let mut frontier = VecDeque::from([nearest(feet)]);
        while let Some((x, y)) = frontier.pop_front() {
            let at = Point::new(x.into(), y.into()) * spacing;
            slider.place(at);
            if slider.overlap(|material| material == Material::Solid).is_some()
                || !seen.insert((x, y))
            {
                continue;
            }
            if at.y < 0.0 || seen.len() > LARGEST_HOLLOW || in_the_open.contains(&(x, y)) {
                in_the_open.extend(seen);
                return false;
            }
            let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            frontier.extend(neighbours.into_iter().filter(|next| !seen.contains(next)));
        }
        !seen.is_empty()
    }

    /// Whether a body may slide down a slope in a place, and so get farther across than it could through the air.
    pub fn may_slide(&self, place: Place) -> bool {
        let is_steep =
            |normal: &Point| normal.y < 0.0 && !self.character.floor_rules.is_floor(*normal);
        self.has_near(place, |parts| parts.iter().any(|part| part.slants.iter().any(is_steep)))
    }

    /// Whether the parts of a shaped cell that a body in a place or the next ones can touch pass a test.
    fn has_near(&self, (x, y): Place, test: impl Fn(&[Part]) -> bool) -> bool {
        let passes = |x, y| self.grid.kind_at(x, y).is_shaped() && test(self.grid.parts_at(x, y));
        let rows = y - 1 - self.character.cells_tall()..=y;
        (x..=x + 1 + self.character.cells_wide()).any(|x| rows.clone().any(|y| passes(x, y)))
    }

    /// `second` is to the right of `first`, or below it.
    fn is_open(&self, first: Place, second: Place) -> bool {
        let spacing = 1.0 / f64::from(PROBES);
        let goes_down = first.0 == second.0;
        let Hull { half_width, height, .. } = self.hull;
        let body = match goes_down {
            true => Silhouette { half_width: half_width - spacing / 2.0, height, radius: 0.0 },
            false => Silhouette { half_width, height: height - spacing, radius: 0.0 },
        };
        let probe = |index: i32| {
            let share = f64::from(index) * spacing;
            let corner = Point::new(f64::from(second.0) + half_width, f64::from(first.1));
            corner
                + if goes_down {
                    Point::new(share, 0.01)
                } else {
                    Point::new(0.0, share - 1.0 - spacing / 2.0)
                }
        };
        let obstacles =
            Surroundings::of(self.grid).obstacles_within(body, [probe(0), probe(PROBES)]);
        let is_free = |at: Point| {
            !obstacles.iter().any(|solid| solid.material() == Material::Solid && solid.contains(at))
        };
        (0..=PROBES).map(probe).any(is_free)
    }
}
