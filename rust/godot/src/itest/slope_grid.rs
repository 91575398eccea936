//! Compares the simulation and the proof with a real CharacterBody2D, over slopes, speeds and body shapes.

use foothold_core::check::tracing::{Shape, Shapes, Tracing};
use foothold_core::motion::{Input, Motion, Motor, Senses};
use foothold_core::pilot::{Observation, Pilot, Progress, simulated_path};
use foothold_core::{
    Blueprint, BodyShape, JumpProfile, Level, Material, Movement, Point, pick_for,
};
use godot::classes::{
    CapsuleShape2D, CharacterBody2D, CollisionPolygon2D, CollisionShape2D, StaticBody2D,
};
use godot::prelude::*;

use crate::actors::parts::{box_shape, standing};
use crate::units::{ART_TILE, TileScale};

/// The rise in each tile across. The last two are too steep to walk on.
const SLOPES: [f64; 6] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.5];
const SPEEDS: [f64; 3] = [4.0, 8.0, 13.0];
const FLOOR: f64 = 30.0;
const BOTTOM: f64 = 44.0;

pub const BODIES: [&str; 4] = ["box", "wide_box", "capsule", "ball"];

/// The farthest that a simulated body may be from the real one, in tiles and in strides.
/// A landing that comes a tick sooner or later makes up to a stride.
const TOLERANCE: [f64; 2] = [0.05, 1.5];

fn movement_of(body: &str, run_speed: f64, settings: usize) -> Movement {
    let (body_shape, body_size) = match body {
        "box" => (BodyShape::Box, [0.7, 1.4]),
        "wide_box" => (BodyShape::Box, [1.3, 0.9]),
        "capsule" => (BodyShape::Capsule, [0.8, 1.7]),
        _ => (BodyShape::Capsule, [1.0, 1.0]),
    };
    let base = JumpProfile {
        run_speed,
        body_shape,
        body_size,
        coyote_time: 0.0,
        jump_buffer_time: 0.0,
        ticks_per_second: 60,
        can_drop_through: false,
        ..JumpProfile::default()
    };
    let mut movement = Movement::from(&base);
    let added = &mut movement.added;
    added.floor_snap_length = if settings.is_multiple_of(2) { 1.0 / 16.0 } else { 0.5 };
    added.floor_constant_speed = settings == 1;
    added.floor_stop_on_slope = settings != 2;
    added.slide_on_ceiling = settings != 3;
    movement
}

fn ground(from: Point, to: Point) -> Shape {
    Shape::new(
        Material::Solid,
        vec![from, to, Point::new(to.x, BOTTOM), Point::new(from.x, BOTTOM)],
    )
}

fn ground_along(points: &[[f64; 2]]) -> Vec<Shape> {
    let point = |[x, y]: [f64; 2]| Point::new(x, y);
    points.windows(2).map(|pair| ground(point(pair[0]), point(pair[1]))).collect()
}

/// Each with its name, and the ticks for which jump is held.
fn trials(slope: f64) -> Vec<(&'static str, Vec<Shape>, std::ops::Range<usize>)> {
    let end = 8.3 + 3.0 / slope;
    let over = |y: f64| ground_along(&[[0.0, FLOOR], [8.3, FLOOR], [end, y], [60.0, y]]);
    let mut roofed = ground_along(&[[0.0, FLOOR], [60.0, FLOOR]]);
    let roof =
        [[4.0, FLOOR - 2.4], [4.0, FLOOR - 2.4 - 6.0 * slope], [10.0, FLOOR - 2.4 - 6.0 * slope]];
    roofed.push(Shape::new(Material::Solid, roof.map(|[x, y]| Point::new(x, y)).to_vec()));
    vec![
        ("running up", over(FLOOR - 3.0), 0..0),
        ("running down", over(FLOOR + 3.0), 0..0),
        ("landing uphill", over(FLOOR - 3.0), 1..8),
        ("landing downhill", over(FLOOR + 3.0), 1..8),
        ("under a sloped ceiling", roofed, 1..40),
    ]
}

pub fn the_simulation_follows_the_engine(body: &str, world: &mut Gd<Node2D>) -> Result<(), String> {
    let mut faults = Vec::new();
    let mut differences = Vec::new();
    for (slope, speed, settings) in SLOPES.into_iter().flat_map(|slope| {
        SPEEDS
            .into_iter()
            .flat_map(move |speed| (0..4).map(move |settings| (slope, speed, settings)))
    }) {
        let movement = movement_of(body, speed, settings);
        for (name, shapes, jump) in trials(slope) {
            let start = Point::new(5.0, FLOOR);
            let inputs: Vec<Input> =
                (0..75).map(|tick| Input::toward(1.0).with_jump(jump.contains(&tick))).collect();
            let tracing = traced(&shapes, &[start])?;
            let simulated =
                simulated_path(&tracing.grid, &movement, start - tracing.origin, &inputs);
            let mut course = Course::build(world, &shapes, &movement, start);
            let apart = inputs.iter().zip(simulated).map(|(input, simulated)| {
                course.tick(*input);
                let apart = course.observe().position - tracing.origin - simulated;
                apart.x.abs().max(apart.y.abs())
            });
            let farthest = apart.fold(0.0, f64::max);
            differences.push(farthest);
            if farthest > TOLERANCE[0] + TOLERANCE[1] * speed / 60.0 {
                faults.push(format!("{name} at a slope of {slope} and a speed of {speed} with settings {settings}: {farthest:.2} tiles"));
            }
        }
    }
    differences.sort_by(f64::total_cmp);
    let [median, largest] =
        [differences[differences.len() / 2], differences[differences.len() - 1]];
    godot_print!(
        "SAY {body}: {} runs differ by {median:.3} tiles in the median, and {largest:.3} at most",
        differences.len()
    );
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
}

/// A course off the grid, with slopes of one steepness, pits, steps, one-way slopes and sloped ceilings. Its goal is given with it.
fn course_of(slope: f64, seed: u32) -> (Vec<Shape>, Point) {
    let mut rolls = 0;
    let mut share = || {
        rolls += 1;
        pick_for([1.0; 100].into_iter(), seed, foothold_core::Cell::new(rolls, 0)).unwrap_or(0)
            as f64
            / 100.0
    };
    let mut at = Point::new(5.0, FLOOR);
    let mut shapes = vec![ground(Point::new(0.0, FLOOR), at)];
    for _ in 0..7 {
        let rise = 0.5 + 1.5 * share();
        let run = 1.0 + 2.0 * share();
        let slanted = |way: f64| at + Point::new(rise / slope, way * rise);
        let level = at + Point::new(run, 0.0);
        let to = match (8.0 * share()) as i32 {
            0 | 1 => slanted(-1.0),
            2 | 3 => slanted(if at.y < BOTTOM - 6.0 { 1.0 } else { -1.0 }),
            4 => {
                at = at + Point::new(run.min(2.0), share() - 0.5);
                at + Point::new(2.0, 0.0)
            }
            5 => {
                shapes.push(Shape::new(
                    Material::OneWay,
                    vec![at, slanted(-1.0), slanted(-1.0) + Point::new(0.0, 0.2)],
                ));
                at + Point::new(run + rise / slope, 0.0)
            }
            6 => {
                let roof =
                    [level, at, slanted(-1.0)].map(|corner| corner - Point::new(0.0, 2.5 + rise));
                shapes.push(Shape::new(Material::Solid, roof.to_vec()));
                level
            }
            _ => level,
        };
        shapes.push(ground(at, to));
        at = to;
    }
    shapes.push(ground(at, at + Point::new(6.0, 0.0)));
    (shapes, at + Point::new(3.0, 0.0))
}

pub fn the_body_finishes_every_proven_course(
    body: &str,
    world: &mut Gd<Node2D>,
) -> Result<(), String> {
    let rounds =
        std::env::var("FOOTHOLD_STAGES").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(8);
    let mut faults = Vec::new();
    let mut seed = 0;
    let mut proven = 0;
    for (slope, speed, round) in SLOPES.into_iter().flat_map(|slope| {
        SPEEDS
            .into_iter()
            .flat_map(move |speed| (0..rounds).map(move |round| (slope, speed, round)))
    }) {
        seed += 1;
        let movement = movement_of(body, speed, round % 4);
        let (shapes, far_end) = course_of(slope, seed);
        let mut ends = [Point::new(2.5, FLOOR), far_end];
        ends.rotate_left(round / 4 % 2);
        let tracing = traced(&shapes, &ends)?;
        let level =
            Level::new(tracing.grid.clone(), tracing.cell_at(ends[0]), tracing.cell_at(ends[1]));
        let Some(map) = Blueprint::route_through(level, &movement) else { continue };
        proven += 1;
        let mut course = Course::build(world, &shapes, &movement, ends[0]);
        course.has_gravity_on_the_floor = seed % 3 == 0;
        if let Err(fault) = course.follow(&map, tracing.origin) {
            faults
                .push(format!("seed {seed} at a slope of {slope} and a speed of {speed}: {fault}"));
        }
    }
    godot_print!("SAY {body}: {proven} of {seed} courses have a route");
    if proven * 3 < seed * 2 {
        faults.push(format!("only {proven} of {seed} courses have a route"));
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
}

fn traced(shapes: &[Shape], places: &[Point]) -> Result<Tracing, String> {
    let mut all = Shapes::default();
    shapes.iter().for_each(|shape| all.add(shape.clone()));
    Tracing::of(&all, places).map_err(|error| error.to_string())
}

/// Some shapes and a body, in the tree until this is dropped.
struct Course {
    ground: Gd<StaticBody2D>,
    body: Gd<CharacterBody2D>,
    motor: Motor,
    motion: Motion,
    gravity: f64,
    /// Many controllers add gravity in every tick.
    has_gravity_on_the_floor: bool,
}

impl Drop for Course {
    fn drop(&mut self) {
        self.ground.clone().free();
    }
}

impl Course {
    fn build(world: &mut Gd<Node2D>, shapes: &[Shape], movement: &Movement, start: Point) -> Self {
        let mut ground = StaticBody2D::new_alloc();
        for shape in shapes {
            let mut polygon = CollisionPolygon2D::new_alloc();
            polygon
                .set_polygon(&shape.corners.iter().map(|corner| scale().pixels(*corner)).collect());
            polygon.set_one_way_collision(shape.material == Material::OneWay);
            ground.add_child(&polygon);
        }
        let mut body = body_of(movement);
        ground.add_child(&body);
        world.add_child(&ground);
        body.set_position(scale().pixels(start - Point::new(0.0, 0.01)));
        body.set_velocity(Vector2::new(0.0, 60.0));
        body.move_and_slide();
        let motor = Motor::of(movement);
        Self {
            ground,
            body,
            motor,
            motion: Motion::default(),
            gravity: movement.gravity,
            has_gravity_on_the_floor: false,
        }
    }

    fn observe(&self) -> Observation {
        let position = scale().tiles(self.body.get_position());
        Observation { position, velocity: self.motion.velocity, on_floor: self.body.is_on_floor() }
    }

    fn tick(&mut self, input: Input) {
        let mut senses = Senses::default();
        senses.on_floor = self.body.is_on_floor();
        self.motor.step(&mut self.motion, input, senses);
        if self.has_gravity_on_the_floor && senses.on_floor && self.motion.velocity.y == 0.0 {
            self.motion.velocity.y = self.gravity / 60.0;
        }
        self.body.set_velocity(scale().pixels(self.motion.velocity));
        self.body.move_and_slide();
        self.motion.velocity = scale().tiles(self.body.get_velocity());
    }

    fn follow(&mut self, map: &Blueprint, origin: Point) -> Result<(), String> {
        let mut pilot = Pilot::default();
        let mut trail = Vec::new();
        for _ in 0..3600 {
            let seen = self.observe();
            trail.push(format!(
                "{:.2},{:.2}{}",
                seen.position.x,
                seen.position.y,
                if seen.on_floor { "" } else { "a" }
            ));
            self.tick(pilot.input(
                map,
                &Observation { position: seen.position - origin, ..seen },
                &[],
            ));
            if pilot.progress() != Progress::Underway
                || pilot.missed_moves() > 0
                || seen.position.y > BOTTOM
            {
                break;
            }
        }
        match (pilot.progress(), pilot.missed_moves()) {
            (Progress::Arrived, 0) => Ok(()),
            (progress, missed) => Err(format!(
                "{progress:?} with {missed} missed moves, after {}",
                trail.into_iter().rev().step_by(6).take(30).rev().collect::<Vec<_>>().join(" ")
            )),
        }
    }
}

fn body_of(movement: &Movement) -> Gd<CharacterBody2D> {
    let size = scale().pixels(Point::new(movement.body_size[0], movement.body_size[1]));
    let mut shape: Gd<CollisionShape2D> = box_shape(standing(size));
    if movement.body_shape == BodyShape::Capsule {
        let mut capsule = CapsuleShape2D::new_gd();
        capsule.set_radius(size.x / 2.0);
        capsule.set_height(size.y);
        shape.set_shape(&capsule);
    }
    let added = &movement.added;
    let mut body = CharacterBody2D::new_alloc();
    body.add_child(&shape);
    body.set_floor_snap_length(added.floor_snap_length as f32 * scale().size().y);
    body.set_floor_constant_speed_enabled(added.floor_constant_speed);
    body.set_floor_stop_on_slope_enabled(added.floor_stop_on_slope);
    body.set_slide_on_ceiling_enabled(added.slide_on_ceiling);
    body
}

fn scale() -> TileScale {
    TileScale::local(ART_TILE)
}
