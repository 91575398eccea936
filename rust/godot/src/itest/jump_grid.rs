//! Compares the proof at margin 1 with a real CharacterBody2D, over a grid of gaps and rises.

use foothold_core::motion::{Buttons, Footing, Motion, Motor};
use foothold_core::pilot::{Observation, Pilot, Progress};
use foothold_core::{Blueprint, Cell, Grid, JumpProfile, Level, Point, Tile};
use godot::classes::{CharacterBody2D, TileMapLayer, TileSet};
use godot::prelude::*;

use crate::actors::parts::{box_shape, standing};
use crate::engine::load_shipped;
use crate::units::{ART_TILE, TileScale, cell_vector};

/// The width of the ledge on either side, and the row of the first one.
const LEDGE: i32 = 6;
const ROW: i32 = 16;
const DEEPEST_DROP: i32 = 4;

pub fn the_body_makes_every_proven_jump(
    preset: &str,
    world: &mut Gd<Node2D>,
) -> Result<(), String> {
    let profile = without_margin(preset)?;
    let mut proven = 0;
    let widest = profile.max_distance() as i32 * 2;
    for (landing, rise) in landings(&profile) {
        for gap in 1..=widest {
            if let Ok(map) = Blueprint::from_level(jump(landing, gap, rise), &profile) {
                proven += 1;
                if !TestCourse::build(world, map.level(), &profile)?.follows(&map) {
                    return Err(format!(
                        "the body fails a gap of {gap} with a rise of {rise} onto {landing:?}"
                    ));
                }
            }
        }
    }
    if proven < 40 { Err(format!("only {proven} jumps were proven")) } else { Ok(()) }
}

pub fn the_proof_is_at_most_a_tile_more_cautious(
    preset: &str,
    world: &mut Gd<Node2D>,
) -> Result<(), String> {
    let profile = without_margin(preset)?;
    let mut faults = Vec::new();
    for (landing, rise) in landings(&profile) {
        let is_proven =
            |gap: &i32| Blueprint::from_level(jump(landing, *gap, rise), &profile).is_ok();
        let widest = (1..).take_while(is_proven).last().unwrap_or(0);
        let mut is_made = |gap| {
            TestCourse::build(world, &jump(landing, gap, rise), &profile)
                .map(|course| course.can_be_made())
        };
        // The search for the body's best must itself be able to succeed.
        if widest > 0 && !is_made(widest)? {
            faults.push(format!(
                "the best jump fails a proven gap of {widest} with a rise of {rise}"
            ));
        }
        // A rise that is refused outright is one tile too cautious if the rise below it is proven.
        let lower_is_proven =
            || Blueprint::from_level(jump(landing, 1, rise - 1), &profile).is_ok();
        if is_made(widest + 2)? && (widest > 0 || !lower_is_proven()) {
            faults.push(format!("the proof stops at {widest} with a rise of {rise} onto {landing:?}, and the body makes 2 more"));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
}

fn without_margin(preset: &str) -> Result<JumpProfile, String> {
    let profile = JumpProfile::preset(preset).map_err(|error| error.to_string())?;
    Ok(JumpProfile { safety_margin: 1.0, coyote_time: 0.0, jump_buffer_time: 0.0, ..profile })
}

fn landings(profile: &JumpProfile) -> impl Iterator<Item = (Tile, i32)> + use<> {
    let rises = -DEEPEST_DROP..=profile.max_height() as i32 + 2;
    rises.flat_map(|rise| [(Tile::Solid, rise), (Tile::Platform, rise)])
}

fn jump(landing: Tile, gap: i32, rise: i32) -> Level {
    let mut grid = Grid::new(2 * LEDGE + gap, ROW + DEEPEST_DROP + 3);
    let rows = grid.height();
    let bottom = if landing == Tile::Solid { rows } else { ROW - rise + 1 };
    for x in 0..LEDGE {
        for y in ROW..rows {
            grid.set(x, y, Tile::Solid);
        }
        for y in ROW - rise..bottom {
            grid.set(LEDGE + gap + x, y, landing);
        }
    }
    Level::new(grid, Cell::new(1, ROW - 1), Cell::new(LEDGE + gap + 3, ROW - rise - 1))
}

/// A level's tiles and a body, in the tree until this is dropped.
struct TestCourse {
    layer: Gd<TileMapLayer>,
    body: Gd<CharacterBody2D>,
    level: Level,
    profile: JumpProfile,
    motor: Motor,
    motion: Motion,
}

impl Drop for TestCourse {
    fn drop(&mut self) {
        self.layer.clone().free();
    }
}

impl TestCourse {
    fn build(world: &mut Gd<Node2D>, level: &Level, profile: &JumpProfile) -> Result<Self, String> {
        let mut layer = TileMapLayer::new_alloc();
        layer.set_tile_set(
            &load_shipped::<TileSet>("art/tiles.tres").map_err(|error| error.to_string())?,
        );
        for (cell, tile) in level.grid.filled() {
            let atlas = if tile == Tile::Solid { Vector2i::ZERO } else { Vector2i::new(1, 7) };
            layer.set_cell_ex(cell_vector(cell)).source_id(0).atlas_coords(atlas).done();
        }
        let mut body = CharacterBody2D::new_alloc();
        let [width, height] = profile.body_size;
        body.add_child(&box_shape(standing(scale().pixels(Point::new(width, height)))));
        layer.add_child(&body);
        world.add_child(&layer);
        layer.update_internals();
        let level = level.clone();
        let profile = profile.clone();
        Ok(Self {
            layer,
            body,
            level,
            motor: Motor::new(&profile),
            profile,
            motion: Motion::default(),
        })
    }

    fn stand_at(&mut self, x: f64, speed: f64) {
        self.body.set_position(scale().pixels(Point::new(x, f64::from(ROW) - 0.01)));
        self.body.set_velocity(Vector2::new(0.0, 60.0));
        self.body.move_and_slide();
        self.motion = Motion::running(speed);
    }

    fn observe(&self) -> Observation {
        Observation {
            position: scale().tiles(self.body.get_position()),
            velocity: self.motion.velocity,
            on_floor: self.body.is_on_floor(),
        }
    }

    /// False once the body has fallen out of the level.
    fn tick(&mut self, buttons: Buttons) -> bool {
        let footing = if self.body.is_on_floor() { Footing::Solid } else { Footing::Air };
        self.motor.tick(&mut self.motion, buttons, footing);
        self.body.set_velocity(scale().pixels(self.motion.velocity));
        self.body.move_and_slide();
        self.motion.velocity = scale().tiles(self.body.get_velocity());
        self.observe().position.y < f64::from(self.level.grid.height())
    }

    fn follows(mut self, map: &Blueprint) -> bool {
        let mut pilot = Pilot::default();
        self.stand_at(map.proof().start().x, 0.0);
        for _ in 0..1200 {
            if !self.tick(pilot.buttons(map, &self.observe(), &[]))
                || pilot.progress() != Progress::Underway
            {
                break;
            }
        }
        pilot.progress() == Progress::Arrived && pilot.missed_moves() == 0
    }

    /// Tries full speed from the very edge, with the air jump at every third tick.
    fn can_be_made(mut self) -> bool {
        let ticks = (self.profile.air_time() * 60.0) as i32;
        let last_press = if self.profile.air_jumps > 0 { ticks } else { 0 };
        (0..=last_press).step_by(3).any(|second_press| {
            self.stand_at(
                f64::from(LEDGE) + self.profile.body_size[0] / 2.0 - 0.01,
                self.profile.run_speed,
            );
            for tick in 0..3 * ticks {
                if !self.tick(Buttons {
                    direction: 1.0,
                    jump: tick + 1 != second_press,
                    down: false,
                }) {
                    return false;
                }
                let body = self.observe();
                if body.on_floor && body.velocity.y >= 0.0 {
                    return (body.position.y - self.level.goal.feet().y).abs() < 0.1;
                }
            }
            false
        })
    }
}

fn scale() -> TileScale {
    TileScale::local(ART_TILE)
}
