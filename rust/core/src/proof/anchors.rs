//! Finds ladders and springs. Like floors, they are places that a move can end on and begin from.

use super::{CLEARANCE, Character};
use crate::terrain::{Cell, Grid, Material, Point, Silhouette, Slider, Surroundings};

/// How much of the body is sure to overlap a ladder, in tiles.
const LEAST_HOLD: f64 = 0.1;

/// A stretch of ladder that the body can climb both ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ladder {
    /// Where the body's middle is while it climbs, and how far it may be from there.
    pub x: f64,
    pub leeway: f64,
    /// The least and greatest `y` of the feet.
    pub heights: [f64; 2],
    /// The values of `x` at which the body touches it.
    pub reach: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spring {
    /// The values of `x` at which the body touches it.
    pub reach: [f64; 2],
    /// The least and greatest `y` that the feet are thrown from. An engine tells of a touch a tick or two late.
    pub heights: [f64; 2],
    /// None is the profile's.
    pub speed: Option<f64>,
}

/// The box around parts of one material that touch each other.
#[derive(Clone, Copy)]
struct Patch {
    material: Material,
    bounds: [Point; 2],
}

/// Those of some cells, which come column after column.
fn patches(grid: &Grid, cells: &[Cell], is_wanted: impl Fn(Material) -> bool) -> Vec<Patch> {
    let of_cell = |cell: &Cell| {
        let corner = cell.corner();
        let parts = grid.parts_at(cell.x, cell.y).iter().filter(|part| is_wanted(part.material));
        parts.map(move |part| Patch {
            material: part.material,
            bounds: part.bounds.map(|at| corner + at),
        })
    };
    let in_columns = merged(cells.iter().flat_map(of_cell).collect(), |at| [at.x, at.y]);
    merged(in_columns, |at| [at.y, at.x])
}

/// Joins those that are alike along the first of the `axes`, and touch along the second.
fn merged(mut patches: Vec<Patch>, axes: fn(Point) -> [f64; 2]) -> Vec<Patch> {
    let hundredths = |tiles: f64| (tiles * 100.0).round() as i64;
    let sides = |patch: &Patch| patch.bounds.map(|corner| hundredths(axes(corner)[0]));
    patches.sort_by_key(|patch| (sides(patch), hundredths(axes(patch.bounds[0])[1])));
    patches.dedup_by(|next, patch| {
        let touches = axes(next.bounds[0])[1] <= axes(patch.bounds[1])[1] + 0.01;
        let is_joined = touches && sides(next) == sides(patch) && next.material == patch.material;
        if is_joined {
            patch.bounds = crate::terrain::bounds(&[patch.bounds, next.bounds].concat());
        }
        is_joined
    });
    patches
}

pub(super) fn ladders(grid: &Grid, cells: &[Cell], character: &Character) -> Vec<Ladder> {
    if character.motor.abilities.climb.speed == 0.0 {
        return Vec::new();
    }
    let of_patch = |Patch { bounds: [low, high], .. }: Patch| {
        let body = character.body();
        let reach = [low.x - body.half_width, high.x + body.half_width];
        let leeway = character.ladder_leeway();
        let heights = [low.y, high.y + body.height - LEAST_HOLD - body.radius];
        let climbed_at = |x: f64| Ladder { x, leeway, heights, reach };
        // Beside a wall, a wide body climbs off the middle.
        let places =
            [0.0, -0.25, 0.25, -0.5, 0.5].map(|aside| f64::midpoint(low.x, high.x) + aside);
        let has_a_hold = |x: &f64| (x - reach[0]).min(reach[1] - x) >= LEAST_HOLD + leeway;
        let choices = places
            .into_iter()
            .filter(has_a_hold)
            .map(|x| climbed_at(x).clear_stretches(grid, character));
        let length = |stretches: &[Ladder]| -> f64 {
            stretches.iter().map(|stretch| stretch.heights[1] - stretch.heights[0]).sum()
        };
        choices
            .reduce(|best, other| if length(&other) > length(&best) + 0.25 { other } else { best })
    };
    let patches = patches(grid, cells, |material| material == Material::Ladder);
    patches.into_iter().filter_map(of_patch).flatten().collect()
}

impl Ladder {
    /// Its parts between the things that stop or hurt a climber. A one-way platform stops one who climbs down.
    fn clear_stretches(self, grid: &Grid, character: &Character) -> Vec<Self> {
        let padded = character.body().padded(CLEARANCE);
        let body = Silhouette { half_width: padded.half_width + self.leeway, ..padded };
        let feet = self.heights.map(|y| Point::new(self.x, y));
        let mut gaps: Vec<[f64; 2]> = Vec::new();
        for obstacle in Surroundings::of(grid).obstacles_within(body, feet) {
            let inside =
                obstacle.stretch_inside(Point::new(self.x, 0.0), Point::new(0.0, 1.0), 1e-6);
            gaps.extend(inside.and_then(|[top, bottom]| {
                match obstacle.material() {
                    Material::Ladder => None,
                    // The rounded corner of the next cell is no second platform.
                    Material::OneWay => (top < obstacle.bounds[0].y + 1e-6
                        || !obstacle.part.slants.is_empty())
                    .then_some([top, top]),
                    _ => Some([top, bottom]),
                }
            }));
        }
        gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
        gaps.push([self.heights[1]; 2]);

        let mut stretches = Vec::new();
        let mut top = self.heights[0];
        for [from, to] in gaps {
            let bottom = from.min(self.heights[1]);
            if bottom - top > 2.0 * character.rung_leeway() + 0.1 {
                stretches.push(Self { heights: [top, bottom], ..self });
            }
            top = top.max(to);
        }
        stretches
    }

    /// The values of `y` from which moves off it are tried: near its ends, and just above each row.
    pub fn stops(&self, character: &Character) -> Vec<f64> {
        let inset = character.rung_leeway() + 0.04;
        let [top, bottom] = [self.heights[0] + inset, self.heights[1] - inset];
        let rows = (top as i32..=bottom as i32 + 1).map(|row| f64::from(row) - inset);
        let between = rows.filter(|y| top + 0.2 < *y && *y < bottom - 0.2);
        std::iter::once(top).chain(between).chain([bottom]).collect()
    }
}

pub(super) fn springs(grid: &Grid, cells: &[Cell], character: &Character) -> Vec<Spring> {
    let body = character.body();
    let surroundings = Surroundings::of(grid);
    let of_patch = |Patch { material, bounds: [low, high] }: Patch| {
        let mut slider = Slider::new(&surroundings, body, character.floor_rules);
        let reach = [low.x - body.half_width, high.x + body.half_width];
        // How far down a body gets before it is thrown: to the floor, or else some way past the spring.
        let mut lowest_at = |x: f64| {
            slider.place(Point::new(x, low.y));
            slider.lower(high.y - low.y + 1.0);
            slider.at.y
        };
        let inner = [reach[0] + 0.1, f64::midpoint(low.x, high.x), reach[1] - 0.1];
        let [left, middle, right] = inner.map(&mut lowest_at);
        let lowest = middle.max(left.max(right).min(high.y.ceil()));
        let speed = if let Material::Spring(speed) = material { speed } else { None };
        Spring { reach, heights: [low.y, lowest], speed }
    };
    let patches = patches(grid, cells, |material| matches!(material, Material::Spring(_)));
    patches.into_iter().map(of_patch).collect()
}
