//! A part of the terrain as a body meets it: grown by the body's shape, so that the body can be taken for the point at its feet.

use super::{Material, Part, Point};

/// How far feet may be inside an obstacle and still count as outside, in tiles. It hides the seams between shapes.
/// It is no round number, in decimal or in binary. Feet would often lie exactly on such a limit, where rounding decides.
const SEAM: f64 = 0.000_987_654_3;

/// A capsule's round ends are taken as flat sides within the circle, with a corner every 15°. These are the sines of 0°, 15° and so on.
const CORNER_SINES: [f64; 7] = [
    0.0,
    0.258_819_045_102_520_8,
    0.5,
    std::f64::consts::FRAC_1_SQRT_2,
    0.866_025_403_784_438_6,
    0.965_925_826_289_068_3,
    1.0,
];

/// The sines of the normals of those sides: 7.5°, 22.5° and so on.
const ROUND_SINES: [f64; 6] = [
    0.130_526_192_220_051_6,
    0.382_683_432_365_089_8,
    0.608_761_429_008_720_7,
    0.793_353_340_291_235_2,
    0.923_879_532_511_286_7,
    0.991_444_861_373_810_4,
];

/// The shape of a body, in tiles: a box whose corners may be rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Silhouette {
    pub half_width: f64,
    pub height: f64,
    pub radius: f64,
}

impl Silhouette {
    /// With more room at its sides and above its head. Less than 0 shrinks it.
    pub fn padded(self, by: f64) -> Self {
        let half_width = self.half_width + by;
        let height = self.height + by;
        Self { half_width, height, radius: self.radius.min(half_width).min(height / 2.0) }
    }

    /// How far it extends from the middle of its feet along a direction of length 1, if a round end extends `share` of its radius.
    #[inline]
    fn extent(self, direction: Point, share: f64) -> f64 {
        let Self { half_width, height, radius } = self;
        let upright = if direction.y > 0.0 { -radius } else { radius - height };
        direction.x.abs() * (half_width - radius) + direction.y * upright + radius * share
    }

    /// That share for any direction.
    #[inline]
    fn roundness(self, direction: Point) -> f64 {
        if self.radius == 0.0 {
            return 1.0;
        }
        let corners = CORNER_SINES.into_iter().zip(CORNER_SINES.into_iter().rev());
        corners.map(|(x, y)| x * direction.x.abs() + y * direction.y.abs()).fold(0.0, f64::max)
    }
}

/// One side of an obstacle. Feet are outside of it where their distance along `normal` is more than `limit`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub normal: Point,
    pub limit: f64,
}

/// Where moving feet come to an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the motion that comes before it.
    pub share: f64,
    pub normal: Point,
    /// How far past that face the feet then are. It is no more than a seam.
    pub depth: f64,
}

/// A straight line that is not upright.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub through: Point,
    /// What `y` gains in each tile to the right.
    pub slope: f64,
}

impl Line {
    pub fn at(self, x: f64) -> Point {
        Point::new(x, self.through.y + (x - self.through.x) * self.slope)
    }

    pub fn raised(self, by: f64) -> Self {
        Self { through: Point::new(self.through.x, self.through.y - by), ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Obstacle<'a> {
    pub part: &'a Part,
    /// The top left corner of the part's cell.
    corner: Point,
    body: Silhouette,
    /// The top left and the bottom right of the box around it.
    pub bounds: [Point; 2],
}

impl<'a> Obstacle<'a> {
    #[inline]
    pub fn new(part: &'a Part, corner: Point, body: Silhouette) -> Self {
        let bounds = [
            corner + part.bounds[0] - Point::new(body.half_width, 0.0),
            corner + part.bounds[1] + Point::new(body.half_width, body.height),
        ];
        Self { part, corner, body, bounds }
    }

    #[inline]
    pub fn material(&self) -> Material {
        self.part.material
    }

    /// Calls `visit` with each face until that gives None.
    #[inline]
    pub fn each_face(&self, mut visit: impl FnMut(Face) -> Option<()>) -> Option<()> {
        let [low, high] = self.bounds;
        visit(Face { normal: Point::new(0.0, -1.0), limit: -low.y })?;
        visit(Face { normal: Point::new(-1.0, 0.0), limit: -low.x })?;
        visit(Face { normal: Point::new(1.0, 0.0), limit: high.x })?;
        visit(Face { normal: Point::new(0.0, 1.0), limit: high.y })?;
        let face = |normal: Point, share: f64| Face {
            normal,
            limit: self.corner.dot(normal)
                + self.part.extent(normal)
                + self.body.extent(normal * -1.0, share),
        };
        for normal in &self.part.slants {
            visit(face(*normal, self.body.roundness(*normal)))?;
        }
        if self.body.radius > 0.0 {
            for (x, y) in ROUND_SINES.into_iter().zip(ROUND_SINES.into_iter().rev()) {
                for [x, y] in [[x, -y], [-x, -y], [x, y], [-x, y]] {
                    visit(face(Point::new(x, y), ROUND_SINES[5]))?;
                }
            }
        }
        Some(())
    }

    #[inline]
    pub fn contains(&self, feet: Point) -> bool {
        self.each_face(|face| (feet.dot(face.normal) < face.limit - SEAM).then_some(())).is_some()
    }

    /// None if the feet miss it, or begin inside.
    #[inline(always)]
    pub fn cast(&self, from: Point, motion: Point) -> Option<Hit> {
        let [low, high] = self.bounds;
        let to = from + motion;
        let misses = (from.y <= low.y + SEAM && (to.y < low.y || motion.y <= 0.0))
            || (from.x < low.x && to.x < low.x)
            || (from.x > high.x && to.x > high.x)
            || (from.y > high.y && to.y > high.y);
        if misses { None } else { self.cast_at_faces(from, motion) }
    }

    fn cast_at_faces(&self, from: Point, motion: Point) -> Option<Hit> {
        let mut entry = f64::MIN;
        let mut entered: Option<(f64, Face)> = None;
        let mut exit = f64::MAX;
        self.each_face(|face @ Face { normal, limit }| {
            let distance = from.dot(normal) - limit;
            let approach = -motion.dot(normal);
            if distance >= -SEAM {
                if approach <= 1e-12 || distance > approach {
                    return None;
                }
                entry = entry.max(distance / approach);
                // Feet that come to a corner, as at the foot of a ramp, meet the face that looks more upward.
                let rank = (distance - SEAM * normal.y.min(0.0)) / approach;
                // In a tie the top wins, so that the seam between two cells is level for a capsule.
                if entered.is_none_or(|(highest, _)| rank > highest + 1e-9) {
                    entered = Some((rank, face));
                }
            } else if approach < 0.0 {
                exit = exit.min((distance + SEAM) / approach);
            }
            Some(())
        })?;
        let share = entry.max(0.0);
        let (_, Face { normal, limit }) = entered.filter(|_| share < exit)?;
        Some(Hit { share, normal, depth: (limit - (from + motion * share).dot(normal)).max(0.0) })
    }

    /// The values of `t` for which `from + along * t` is more than `depth` inside it.
    pub fn stretch_inside(&self, from: Point, along: Point, depth: f64) -> Option<[f64; 2]> {
        let mut range = [f64::MIN, f64::MAX];
        self.each_face(|Face { normal, limit }| {
            let room = limit - depth - from.dot(normal);
            let rate = along.dot(normal);
            if rate > 1e-9 {
                range[1] = range[1].min(room / rate);
            } else if rate < -1e-9 {
                range[0] = range[0].max(room / rate);
            } else if room < 0.0 {
                return None;
            }
            (range[0] < range[1]).then_some(())
        })?;
        Some(range)
    }

    /// The values of `x` for which a line is more than `depth` inside it.
    pub fn columns_inside(&self, line: Line, depth: f64) -> Option<[f64; 2]> {
        let [left, right] = self.bounds.map(|corner| line.at(corner.x).y);
        if left.max(right) < self.bounds[0].y + depth || left.min(right) > self.bounds[1].y - depth
        {
            return None;
        }
        let range = self.stretch_inside(line.through, Point::new(1.0, line.slope), depth)?;
        Some(range.map(|t| line.through.x + t))
    }
}
