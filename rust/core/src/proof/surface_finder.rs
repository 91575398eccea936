//! Finds the surfaces that a body can walk along among shapes of any kind.
//!
//! Each obstacle gives its upper faces that are level enough. What other obstacles cover is cut away, and the rest is joined end to end.

use super::flight::ONE_WAY_CATCH;
use super::{CLEARANCE, End, Surface};
use crate::terrain::{
    Cell, Face, FloorRules, Grid, Line, Material, Obstacle, Point, Silhouette, Slider, Surroundings,
};

/// Two surfaces are one if their heights differ by no more than this, in tiles. An engine's margin carries a body over such a step.
const JOINT: f64 = 0.0009;

/// They may be this far apart.
const CRACK: f64 = 0.004;

/// A surface is covered where it is this far inside an obstacle.
const COVERED: f64 = 0.0003;

/// A capsule is trusted to walk around a corner up to this rise in each tile across. It slips at 1.
const ROUNDED_RISE: f64 = 0.5;

/// How far along its radius a capsule then is.
const ROUNDED_REACH: f64 = 0.5;

/// A straight stretch of surface.
#[derive(Clone, Copy)]
struct Stretch {
    line: Line,
    span: [f64; 2],
    ends: [End; 2],
    is_one_way: bool,
    /// Whether the body rests on a corner there, and not on a side.
    is_on_a_corner: bool,
}

pub(super) struct SurfaceFinder<'a> {
    grid: &'a Grid,
    surroundings: Surroundings<'a>,
    rules: FloorRules,
    /// The body as it is carried.
    carried: Silhouette,
    /// The body with its clearance. None finds every place where a player might stand.
    padded: Option<Silhouette>,
    /// How much of a surface is given up at an open end.
    trim: f64,
    stretches: Vec<Stretch>,
    /// The lower ends of the faces that are too steep.
    slide_ends: Vec<Point>,
}

impl<'a> SurfaceFinder<'a> {
    /// For the places where a body is sure to stand, if its middle is no more than `grip` past an edge.
    pub fn cautious(grid: &'a Grid, body: Silhouette, rules: FloorRules, grip: f64) -> Self {
        let carried = body.padded(-CLEARANCE);
        let reach = carried.half_width - carried.radius * (1.0 - ROUNDED_REACH);
        let padded = Some(body.padded(CLEARANCE));
        Self { padded, trim: (reach - grip).max(0.0), ..Self::generous(grid, carried, rules) }
    }

    pub fn generous(grid: &'a Grid, carried: Silhouette, rules: FloorRules) -> Self {
        Self {
            grid,
            surroundings: Surroundings::of(grid),
            rules,
            carried,
            padded: None,
            trim: 0.0,
            stretches: Vec::new(),
            slide_ends: Vec::new(),
        }
    }

    /// Adds the top of some whole cells, from the first to the last of `columns`.
    pub fn add_floor(&mut self, row: i32, [first, last]: [i32; 2]) {
        let overhang = self.carried.half_width - self.carried.radius;
        self.add_uncovered(Stretch {
            line: Line { through: Cell::new(first, row).corner(), slope: 0.0 },
            span: [f64::from(first) - overhang, f64::from(last + 1) + overhang],
            ends: [End::Open; 2],
            is_one_way: (first..=last).any(|x| self.grid.kind_at(x, row).is_one_way()),
            is_on_a_corner: false,
        });
        if self.carried.radius > 0.0 {
            self.add_cell(Cell::new(first, row));
            self.add_cell(Cell::new(last, row));
        }
    }

    pub fn add_cell(&mut self, cell: Cell) {
        for part in self.grid.parts_at(cell.x, cell.y) {
            if matches!(part.material, Material::Solid | Material::OneWay) {
                let obstacle = Obstacle::new(part, cell.corner(), self.carried);
                obstacle.each_face(|face| {
                    self.add_face(&obstacle, face);
                    Some(())
                });
            }
        }
    }

    fn add_face(&mut self, obstacle: &Obstacle, Face { normal, limit }: Face) {
        if normal.y > -1e-6 {
            return;
        }
        let x = obstacle.bounds[0].x;
        let through = Point::new(x, (limit - normal.x * x) / normal.y);
        let line = Line { through, slope: -normal.x / normal.y };
        let part = obstacle.part;
        // Around the top of a slope, a capsule is as safe as it is on that slope.
        let leads_to_a_slope = |side: &Point| {
            self.rules.is_floor(*side) && side.x * normal.x > 0.0 && side.x.abs() >= normal.x.abs()
        };
        let is_trusted = self.padded.is_none()
            || line.slope.abs() <= ROUNDED_RISE
            || part.slants.iter().any(leads_to_a_slope);
        let is_walked = self.rules.is_floor(normal) && is_trusted;
        if !is_walked && self.padded.is_some() {
            return;
        }

        let Some(span) = obstacle.columns_inside(line, -1e-7) else { return };
        if span[1] - span[0] < 1e-4 {
            return;
        }
        let on_it =
            part.corners.iter().filter(|corner| corner.dot(normal) > part.extent(normal) - 1e-9);
        let is_on_a_corner = on_it.count() < 2;
        let is_one_way = part.material == Material::OneWay;
        let stretch = Stretch { line, span, ends: [End::Open; 2], is_one_way, is_on_a_corner };

        if is_walked {
            self.add_uncovered(stretch);
        } else {
            let lower_end = |part: Stretch| line.at(part.span[usize::from(line.slope > 0.0)]);
            self.slide_ends.extend(self.uncovered(stretch).into_iter().map(lower_end));
        }
    }

    fn add_uncovered(&mut self, stretch: Stretch) {
        self.stretches.extend(self.uncovered(stretch));
    }

    fn uncovered(&self, stretch: Stretch) -> Vec<Stretch> {
        let mut covers = self.covers_of(stretch);
        covers.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let mut parts = Vec::new();
        let mut rest = stretch;
        for ([left, right], end) in covers {
            if left > rest.span[1] || right < rest.span[0] {
                continue;
            }
            if left > rest.span[0] {
                parts.push(Stretch {
                    span: [rest.span[0], left],
                    ends: [rest.ends[0], end],
                    ..rest
                });
            }
            rest.span[0] = right;
            rest.ends[0] = end;
        }
        parts.extend((rest.span[0] < rest.span[1]).then_some(rest));
        parts
    }

    /// The values of `x` at which the body can't be on a stretch, each with the kind of end that this makes.
    fn covers_of(&self, stretch: Stretch) -> Vec<([f64; 2], End)> {
        let line = stretch.line;
        let padded = self.padded.unwrap_or(self.carried);
        // The padded body is wider, and so stands higher on a slope. It is lifted by that, so that the way ahead is no wall to it.
        let lift = (padded.half_width - self.carried.half_width) * self.rules.steepest * 1.1;
        let lifted = Silhouette { height: padded.height - lift, ..padded }.padded(0.0);
        let [left, right] = stretch.span.map(|x| line.at(x));
        let feet =
            [Point::new(left.x, left.y.min(right.y)), Point::new(right.x, left.y.max(right.y))];
        let cells = Surroundings::cells_for(padded, feet);

        let mut covers = Vec::new();
        for x in cells.left..=cells.right {
            // What is wholly below a stretch covers none of it.
            for y in (cells.top..=cells.bottom).filter(|y| f64::from(*y) < feet[1].y) {
                for part in self.grid.parts_at(x, y) {
                    let inside = |body: Silhouette, line: Line| {
                        Obstacle::new(part, Cell::new(x, y).corner(), body)
                            .columns_inside(line, COVERED)
                    };
                    let (ranges, end) = match part.material {
                        Material::Solid => (
                            [inside(self.carried, line), inside(lifted, line.raised(lift))],
                            End::Wall,
                        ),
                        Material::Hazard => ([inside(padded, line), None], End::Hazard),
                        Material::Spring(_) => ([inside(padded, line), None], End::Spring),
                        Material::Ladder => continue,
                        Material::OneWay => {
                            let Some(below) = inside(self.carried, line) else { continue };
                            // Feet that are just below its top are caught by it. The corners within a one-way ramp carry nobody.
                            let is_hidden = stretch.is_one_way && stretch.is_on_a_corner;
                            let far_below = inside(self.carried, line.raised(ONE_WAY_CATCH));
                            match far_below.filter(|_| !is_hidden) {
                                Some([from, to]) => {
                                    ([Some([below[0], from]), Some([to, below[1]])], End::Open)
                                }
                                None => ([Some(below), None], End::Open),
                            }
                        }
                    };
                    let ranges =
                        ranges.into_iter().flatten().filter(|range| range[1] - range[0] > 1e-6);
                    covers.extend(ranges.map(|range| (range, end)));
                }
            }
        }
        covers
    }

    pub fn finish(mut self) -> Vec<Surface> {
        self.stretches.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]));
        let mut finished = Vec::new();
        let mut open: Vec<Surface> = Vec::new();
        for stretch in &self.stretches {
            let [first, last] = stretch.span.map(|x| stretch.line.at(x));
            finished.extend(open.extract_if(.., |surface| surface.span()[1] < first.x - CRACK));
            let meets = |surface: &&mut Surface| {
                let x = surface.span()[1].min(last.x);
                [first.x, x]
                    .into_iter()
                    .all(|x| (surface.y_at(x) - stretch.line.at(x).y).abs() <= JOINT)
            };
            match open.iter_mut().find(meets) {
                Some(surface) => extend(surface, stretch),
                None => open.push(Surface {
                    points: vec![first, last],
                    ends: stretch.ends,
                    has_one_way: stretch.is_one_way,
                }),
            }
        }
        let trimmed = |surface: Surface| {
            let [left, right] = surface.span();
            let [from_left, from_right] =
                surface.ends.map(|end| if end == End::Open { self.trim } else { 0.0 });
            let is_a_sliver = right - left < CRACK;
            surface.cut_to([left + from_left, right - from_right]).filter(|_| !is_a_sliver)
        };
        finished.into_iter().chain(open).filter_map(trimmed).chain(self.pockets()).collect()
    }

    /// The places where a sliding body is wedged with no floor under it, as surfaces of one point.
    fn pockets(&self) -> impl Iterator<Item = Surface> {
        let mut slider = Slider::new(&self.surroundings, self.carried, self.rules);
        let is_wedged = move |end: &&Point| {
            slider.place(**end - Point::new(0.0, 0.01));
            let never_stands = (0..8).all(|_| {
                slider.slide(&mut Point::new(0.0, 0.2), 1.0);
                slider.floor.is_none()
            });
            never_stands && (slider.at - **end).length() < 0.02
        };
        let pocket =
            |at: &Point| Surface { points: vec![*at], ends: [End::Wall; 2], has_one_way: false };
        self.slide_ends.iter().filter(is_wedged).map(pocket)
    }
}

/// Adds what a stretch has beyond the surface's right end.
fn extend(surface: &mut Surface, stretch: &Stretch) {
    surface.has_one_way |= stretch.is_one_way;
    let last = stretch.line.at(stretch.span[1]);
    let points = &mut surface.points;
    let end = points[points.len() - 1];
    if last.x <= end.x + 1e-6 {
        return;
    }
    // The two overlap by a hair where they cross. The corner is put on the crossing, so that a level stretch stays level.
    let before = points[points.len() - 2];
    let slope_before = (end.y - before.y) / (end.x - before.x);
    let turn = slope_before - stretch.line.slope;
    let gap = stretch.line.at(end.x).y - end.y;
    let crossing = end.x + gap / turn;
    if turn.abs() < 1e-9 && gap.abs() < 1e-9 {
        points.pop();
    } else if before.x < crossing && crossing < last.x && (crossing - end.x).abs() < 0.1 {
        points.pop();
        points.push(stretch.line.at(crossing));
    } else if last.x - end.x < 0.01 {
        // Two points so near each other would make a steep slope of a step that is too low to matter.
        points.pop();
    }
    points.push(last);
    surface.ends[1] = stretch.ends[1];
}
