//! Moves a body among shapes of any kind, by the rules of Godot's `move_and_slide`.

use super::obstacle::Hit;
use super::{Material, Nearby, Obstacle, Point, Silhouette, Surroundings, WallTouch};

/// How often a body is turned aside within one tick. It is Godot's default.
const MOST_SLIDES: usize = 4;

/// How near to a surface counts as touching it, in tiles. It is about Godot's collision margin.
const MARGIN: f64 = 0.004;

const DOWN: Point = Point::new(0.0, 1.0);

/// How a body treats slopes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloorRules {
    /// The greatest rise in each tile across that counts as a floor.
    pub steepest: f64,
    /// How far down the body is pulled to stay on a floor, in tiles.
    pub snap: f64,
    pub keeps_its_speed: bool,
    pub stops_on_slopes: bool,
    pub is_blocked_by_walls: bool,
    pub slides_on_ceilings: bool,
}

impl FloorRules {
    #[inline]
    pub fn is_floor(&self, normal: Point) -> bool {
        normal.x.abs() <= -normal.y * self.steepest
    }

    /// The greatest gap under the feet that the body is pulled across.
    pub fn pull(&self) -> f64 {
        self.snap.max(MARGIN)
    }

    /// The same with some to spare. An engine keeps a body a little above its floor, and so may miss a floor that is just within the snap.
    pub fn sure_pull(&self) -> f64 {
        (0.8 * self.snap - MARGIN).max(MARGIN / 2.0)
    }
}

/// What a body met in one tick, apart from the floor.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Touches {
    pub wall: bool,
    pub ceiling: bool,
    pub hazard: bool,
    /// Whether it is wedged between two walls, with no floor under it.
    pub wedge: bool,
}

pub(crate) struct Slider<'a> {
    surroundings: &'a Surroundings<'a>,
    body: Silhouette,
    rules: FloorRules,
    pub at: Point,
    /// The normal of the floor that it is on.
    pub floor: Option<Point>,
    /// All that the body can meet in this tick.
    nearby: Nearby<'a>,
}

fn along(vector: Point, normal: Point) -> Point {
    vector - normal * vector.dot(normal)
}

fn with_length(vector: Point, length: f64) -> Point {
    if vector == Point::default() { vector } else { vector * (length / vector.length()) }
}

/// Of two surfaces that it meets at once, a falling body rests on the more level one.
/// One that pushes sideways meets the steeper one, or else it would stand on the seams of a wall.
#[inline]
fn order_of(hit: &Hit, motion: Point) -> f64 {
    let level_first = if motion.x == 0.0 { 1e-9 } else { -1e-9 };
    hit.share - level_first * hit.normal.y.abs()
}

impl<'a> Slider<'a> {
    pub fn new(surroundings: &'a Surroundings<'a>, body: Silhouette, rules: FloorRules) -> Self {
        let at = Point::default();
        Self { surroundings, body, rules, at, floor: None, nearby: Nearby::new(surroundings, body) }
    }

    /// Puts the body somewhere in the air.
    pub fn place(&mut self, at: Point) {
        self.at = at;
        self.floor = None;
        self.look_around(Point::default());
    }

    /// Puts the body on what is within `slack` above or below a place. False if nothing is.
    pub fn place_on_the_ground(&mut self, near: Point, slack: f64) -> bool {
        self.place(near - DOWN * slack);
        self.lower(2.0 * slack)
    }

    /// Moves the body down by a distance, or onto what stops it before that. Tells whether something did.
    pub fn lower(&mut self, distance: f64) -> bool {
        self.look_around(DOWN * distance);
        let hit = self.first_hit(self.at, DOWN * distance);
        self.at.y += distance * hit.map_or(1.0, |hit| hit.share);
        self.floor = hit.map(|hit| hit.normal);
        hit.is_some()
    }

    /// Moves the body for a tick of `seconds`, and takes from `velocity` what a collision stops.
    pub fn slide(&mut self, velocity: &mut Point, seconds: f64) -> Touches {
        let rules = self.rules;
        let whole = *velocity * seconds;
        self.look_around(whole);
        let floor_before = self.floor.take();
        if self.nearby.all().is_empty() {
            self.at = self.at + whole;
            return Touches::default();
        }

        let rises = velocity.y < 0.0;
        let walks = floor_before.is_some() && !rises;
        let start = self.at;
        let mut motion = whole;
        if let Some(floor) = floor_before.filter(|_| walks && rules.keeps_its_speed)
            && self.first_hit(start, whole).is_none()
            && self.floor_below(start + whole).is_some()
        {
            motion = with_length(along(whole, floor), whole.x.abs());
        }
        let mut may_keep_its_speed = rules.keeps_its_speed && floor_before.is_some();
        let mut touches = Touches::default();
        let mut first_normal = None;
        for _ in 0..MOST_SLIDES {
            let hit = self.first_hit(self.at, motion);
            let travel = motion * hit.map_or(1.0, |hit| hit.share);
            touches.hazard |= self.meets_a_hazard(travel);
            self.at = self.at + travel;
            let Some(Hit { normal, depth, .. }) = hit else { break };
            // Or else it would sink a little at each seam, until it fell through the floor.
            self.at = self.at + normal * depth;
            first_normal.get_or_insert(normal);
            if rules.is_floor(normal) {
                self.floor = Some(normal);
            } else if rules.is_floor(normal * -1.0) {
                touches.ceiling = true;
            } else {
                touches.wall = true;
            }

            let rest = motion - travel;
            let is_on_a_floor = self.floor.is_some();
            let falls_straight = velocity.x.abs() < 0.01 * velocity.y;
            let is_blocked = rules.is_blocked_by_walls && touches.wall && whole.x * normal.x <= 0.0;
            if (is_on_a_floor && rules.stops_on_slopes && falls_straight) || (is_blocked && walks) {
                *velocity = Point::default();
                break;
            } else if is_blocked {
                motion = if is_on_a_floor { rest } else { along(DOWN * rest.y, normal) };
            } else if is_on_a_floor && std::mem::take(&mut may_keep_its_speed) {
                let left = whole.x.abs() - (self.at.x - start.x).abs();
                motion = with_length(along(rest, normal), left);
            } else if touches.ceiling && rises && !rules.slides_on_ceilings {
                velocity.y = 0.0;
                motion = Point::new(rest.x, 0.0);
            } else {
                motion = along(rest, normal);
                if motion.dot(*velocity) <= 0.0 {
                    motion = Point::default();
                }
                if touches.ceiling && rules.slides_on_ceilings {
                    *velocity = if rises { along(*velocity, normal) } else { DOWN * velocity.y };
                }
            }
        }

        if walks
            && self.floor.is_none()
            && let Some((depth, normal)) = self.floor_below(self.at)
        {
            touches.hazard |= self.meets_a_hazard(DOWN * depth);
            self.at.y += depth;
            self.floor = Some(normal);
        }
        let is_on_a_wall_only = touches.wall && !touches.ceiling && self.floor.is_none();
        if let Some(normal) =
            first_normal.filter(|normal| is_on_a_wall_only && whole.x * normal.x < 0.0)
        {
            let across = along(*velocity, normal).x;
            velocity.x = if whole.x * across < 0.0 { 0.0 } else { across };
        }
        // An engine lets a wedged body gain speed for ever. Here it would then look at ever more cells.
        touches.wedge =
            is_on_a_wall_only && whole.y > MARGIN && self.at.y - start.y < 1e-3 * whole.y;
        if touches.wedge || (self.floor.is_some() && !rises) {
            velocity.y = 0.0;
        }
        touches
    }

    /// The first thing that the body overlaps and that passes a test.
    pub fn overlap(&self, test: impl Fn(Material) -> bool) -> Option<Material> {
        self.overlap_at(self.at, test)
    }

    /// Whether there is a ladder just below the feet.
    pub fn is_above_a_ladder(&self) -> bool {
        self.overlap_at(self.at + DOWN * 0.1, |material| material == Material::Ladder).is_some()
    }

    /// Whether the body is inside something that blocks or hurts.
    pub fn is_obstructed(&self) -> bool {
        self.overlap(|material| matches!(material, Material::Solid | Material::Hazard)).is_some()
    }

    /// Whether nothing solid is within `depth` below the feet.
    pub fn has_room_below(&self, depth: f64) -> bool {
        let solids = self.of_material(Material::Solid);
        solids.filter_map(|solid| solid.cast(self.at, DOWN * depth)).next().is_none()
    }

    /// Whether the top of a one-way shape is between two heights above the feet, and less than a tile to a side.
    pub fn is_level_with_a_platform(&mut self, [lowest, highest]: [f64; 2]) -> bool {
        self.look_around(Point::new(1.0, 0.0));
        let crosses = |platform: &Obstacle, aside: f64| {
            let from = self.at + Point::new(aside, -highest);
            platform.cast(from, DOWN * (highest - lowest)).is_some()
        };
        let mut platforms = self.of_material(Material::OneWay);
        platforms.any(|platform| [-0.9, 0.0, 0.9].into_iter().any(|aside| crosses(platform, aside)))
    }

    /// Whether the body has just fallen from `before` into the end of a one-way shape, less than `depth` below its top.
    pub fn has_entered_a_platform(&self, before: Point, depth: f64) -> bool {
        let way = self.at - before;
        let enters = |platform: &Obstacle| {
            platform.cast(before, way).is_some_and(|Hit { share, normal, .. }| {
                let just_inside = before + way * share - normal * MARGIN;
                normal.y == 0.0 && !platform.contains(just_inside - DOWN * depth)
            })
        };
        way.y > 0.0 && self.of_material(Material::OneWay).any(enters)
    }

    /// A wall counts if it is no farther than `reach`. The end of a one-way platform is none.
    pub fn wall_touch(&mut self, reach: f64) -> WallTouch {
        self.look_around(Point::new(reach, 0.0));
        let its_box = Silhouette { radius: 0.0, ..self.body };
        let on_side = |side: i8| {
            let toward = Point::new(f64::from(side) * reach, 0.0);
            let hits =
                self.of_material(Material::Solid).filter_map(|wall| wall.cast(self.at, toward));
            let normal =
                hits.min_by(|a, b| order_of(a, toward).total_cmp(&order_of(b, toward)))?.normal;
            let is_a_wall = !self.rules.is_floor(normal) && !self.rules.is_floor(normal * -1.0);
            // The box around the body still meets it when it is moved up or down by most of its height.
            let holds = |shift: f64| {
                let probe = self.at + toward * 2.0 + DOWN * (shift * self.body.height);
                let around = self.surroundings.obstacles_within(its_box, [probe; 2]);
                around.iter().any(|wall| {
                    wall.material() == Material::Solid
                        && wall.contains(probe)
                        && (wall.bounds[usize::from(side < 0)].x - self.at.x).abs() <= 2.0 * reach
                })
            };
            is_a_wall.then(|| WallTouch { side, is_firm: holds(-0.75) && holds(0.75) })
        };
        on_side(1).or_else(|| on_side(-1)).unwrap_or_default()
    }

    fn overlap_at(&self, at: Point, test: impl Fn(Material) -> bool) -> Option<Material> {
        let mut found = self.nearby.all().iter().filter(|obstacle| test(obstacle.material()));
        found.find(|obstacle| obstacle.contains(at)).map(Obstacle::material)
    }

    fn of_material(&self, material: Material) -> impl Iterator<Item = &Obstacle<'a>> {
        self.nearby.all().iter().filter(move |obstacle| obstacle.material() == material)
    }

    /// Makes sure that `nearby` has all that a motion can meet, however it is turned aside.
    #[inline]
    fn look_around(&mut self, motion: Point) {
        // A little more, for the questions that are asked about the place where it ends.
        let reach = motion.x.abs() + motion.y.abs() + 0.01;
        let below = if self.floor.is_some() { self.rules.pull() } else { 0.0 } + 0.21;
        self.nearby.cover([
            self.at - Point::new(reach, reach),
            self.at + Point::new(reach, reach + below),
        ]);
    }

    #[inline]
    fn first_hit(&self, from: Point, motion: Point) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        for obstacle in self.nearby.all() {
            let hit = match obstacle.material() {
                Material::Solid => obstacle.cast(from, motion),
                Material::OneWay => obstacle.cast(from, motion).filter(|Hit { normal, .. }| {
                    let is_its_top = normal.y == -1.0 || obstacle.part.slants.contains(normal);
                    normal.y < 0.0 && (is_its_top || !self.is_within_a_neighbour(obstacle, from))
                }),
                _ => None,
            };
            let order = |hit: Hit| order_of(&hit, motion);
            first =
                hit.filter(|hit| first.is_none_or(|first| order(*hit) < order(first))).or(first);
        }
        first
    }

    /// A platform of many cells has no corners within it.
    fn is_within_a_neighbour(&self, part: &Obstacle, feet: Point) -> bool {
        let is_next_to_it = |other: &&Obstacle| {
            let apart = other.bounds[0] - part.bounds[0];
            apart.y.abs() < 1.0 + MARGIN && apart.x != 0.0
        };
        self.of_material(Material::OneWay).filter(is_next_to_it).any(|other| other.contains(feet))
    }

    /// The distance down to a floor that the body would be pulled onto, and its normal.
    fn floor_below(&self, from: Point) -> Option<(f64, Point)> {
        let pull = self.rules.pull();
        let Hit { share, normal, .. } = self.first_hit(from, DOWN * pull)?;
        self.rules.is_floor(normal).then_some((share * pull, normal))
    }

    fn meets_a_hazard(&self, travel: Point) -> bool {
        let is_met = |hazard: &Obstacle| {
            hazard.contains(self.at + travel)
                || hazard.cast(self.at, travel).is_some_and(|hit| hit.share < 0.99)
        };
        self.of_material(Material::Hazard).any(is_met)
    }
}
