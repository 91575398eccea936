//! What the bot sees of a player and its enemies, in the tiles of their map.

use std::collections::HashMap;

use foothold_core::gait::Gait;
use foothold_core::pilot::{Foe, Observation, Threat, TimedSighting};
use foothold_core::{Cell, Point};
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use crate::actors::{FootholdEnemy, FootholdFallingTrap, StatedEnemy, timed};
use crate::checker::platforms::ReadPlatform;
use crate::engine::{alive, global_transform_of, read_meta};
use crate::scenes::measure::feet_and_size;
use crate::units::TileScale;

/// Enemies that are farther away than this are not looked at, in tiles.
const RANGE: f64 = 24.0;

/// The bot stops this many tiles before a falling trap that is coming down.
const FALLING_TRAP_MARGIN: f64 = 3.0;

/// A body as it is seen in this tick, in tiles.
struct Glimpse {
    position: Point,
    size: Point,
    speed: f64,
}

struct SeenBody {
    /// From its origin to its feet, in the world.
    to_feet: Vector2,
    /// In the world.
    size: Vector2,
    /// Where it was in the last tick, in tiles.
    x: f64,
    /// In tiles a second.
    speed: f64,
}

pub struct Sensors {
    pub map: Gd<Node2D>,
    pub scale: TileScale,
    /// The point of the map that tiles count from.
    pub origin: Point,
    /// The boss, or what holds the enemies that have to be defeated.
    pub boss: Option<Gd<Node>>,
    /// Whether those are the ordinary enemies of a room.
    pub are_guards: bool,
    pub platforms: Vec<ReadPlatform>,
    bodies: HashMap<InstanceId, SeenBody>,
}

impl Sensors {
    pub fn new(map: Gd<Node2D>, tile_size: Vector2i, boss: Option<Gd<Node>>) -> Self {
        Self {
            map,
            scale: TileScale::local(tile_size),
            origin: Point::new(0.0, 0.0),
            boss,
            are_guards: false,
            platforms: Vec::new(),
            bodies: HashMap::new(),
        }
    }

    /// Whether a run toward `direction` would soon take a body of `width` tiles under a falling
    /// trap that is coming down.
    pub fn sees_falling_trap(&self, feet: Point, width: f64, direction: f64) -> bool {
        let traps = self.map.get_tree().get_nodes_in_group(FootholdFallingTrap::ARMED);
        traps.iter_shared().filter_map(|falling_trap| falling_trap.try_cast::<Node2D>().ok()).any(
            |falling_trap| {
                let foot = self.scale.tiles(self.map.to_local(falling_trap.get_global_position()));
                (0.0..FALLING_TRAP_MARGIN)
                    .contains(&((foot.x - feet.x) * direction - (1.0 + width) / 2.0))
                    && (foot.y - feet.y).abs() < FALLING_TRAP_MARGIN
            },
        )
    }

    /// The middle of the top of each looping platform. None if one of them is gone.
    pub fn platform_tops(&self) -> Option<Vec<Point>> {
        let top_of = |read: &ReadPlatform| {
            let node = Gd::<Node2D>::try_from_instance_id(read.node).ok()?;
            Some(
                self.scale
                    .tiles(self.map.to_local(global_transform_of(&node).origin + read.to_top)),
            )
        };
        self.platforms.iter().map(top_of).collect()
    }

    /// The ferries, crumbling platforms and timed hazards in the tree.
    pub fn timed(&self) -> Vec<TimedSighting> {
        let sighting = |node: Gd<Node>| {
            let corner: Vector2 = read_meta(&node, timed::CORNER)?;
            let in_the_world = node.clone().try_cast::<Node2D>().ok()?.to_global(corner);
            let middle = self.scale.tiles(self.map.to_local(in_the_world)) - self.origin;
            let cell = Cell::new(middle.x.floor() as i32, middle.y.floor() as i32);
            Some(TimedSighting { cell, seconds: timed::seconds_of(&node) })
        };
        self.map
            .get_tree()
            .get_nodes_in_group(timed::GROUP)
            .iter_shared()
            .filter_map(sighting)
            .collect()
    }

    pub fn observe(&mut self, player: &Gd<CharacterBody2D>) -> (Observation, Vec<Foe>) {
        let from_map =
            self.map.get_global_transform().translated_local(self.scale.pixels(self.origin));
        let to_map = from_map.affine_inverse();
        let scale = self.scale;
        let to_tiles = |world: Vector2| scale.tiles(to_map * world);
        let in_world = scale.in_world(&self.map);
        let mut look_at = |node: &Gd<Node2D>| {
            let SeenBody { to_feet, size, x, speed } =
                self.bodies.entry(node.instance_id()).or_insert_with(|| {
                    let [to_feet, size] = feet_and_size(node);
                    SeenBody { to_feet, size, x: f64::NAN, speed: 0.0 }
                });
            let position = to_tiles(node.get_global_position() + *to_feet);
            // An enemy stands still for a tick as it turns at a wall, so its last speed is kept,
            // and fades.
            *speed = Some((position.x - *x) / node.get_physics_process_delta_time())
                .filter(|speed| speed.abs() > 0.05)
                .unwrap_or(*speed * 0.9);
            *x = position.x;
            Glimpse { position, size: in_world.tiles(*size), speed: *speed }
        };
        let body = Observation {
            position: look_at(&player.clone().upcast()).position,
            velocity: in_world.tiles(player.get_velocity()),
            on_floor: player.is_on_floor(),
        };
        let enemies = self.map.get_tree().get_nodes_in_group(FootholdEnemy::GROUP);
        let enemies = enemies.iter_shared().filter_map(|enemy| enemy.try_cast::<Node2D>().ok());
        let foes = enemies
            .filter(|enemy| {
                (to_tiles(enemy.get_global_position()).x - body.position.x).abs() < RANGE
            })
            .filter_map(|enemy| {
                let is_boss = alive(&self.boss).is_some_and(|boss| {
                    boss.is_ancestor_of(&enemy) || boss == enemy.clone().upcast()
                });
                let enemy = match enemy.try_cast::<FootholdEnemy>() {
                    Ok(ours) => {
                        let is_guard = is_boss && self.are_guards;
                        return ours
                            .bind()
                            .as_foe(is_boss, to_tiles)
                            .map(|foe| Foe { is_guard, ..foe });
                    }
                    Err(theirs) => theirs,
                };
                let Glimpse { position, size: Point { x: width, y: height }, speed } =
                    look_at(&enemy);
                let bounds = read_meta::<Vector2>(&enemy, "patrol_bounds")?;
                let [left, right] = bounds
                    .to_array()
                    .map(|x| to_tiles(Vector2::new(x, enemy.get_global_position().y)).x);
                let bounds = StatedEnemy::kept_in(&enemy).map(|stated| stated.bounds);
                Some(Foe {
                    bounds,
                    attacker: None,
                    is_guard: false,
                    threat: Threat {
                        position,
                        speed,
                        size: [width, height],
                        patrol: [left + width / 2.0, right - width / 2.0],
                        gait: Gait::Steady,
                        clock: 0.0,
                        can_be_stomped: false,
                        stunned: 0.0,
                        hit_points: 1,
                        is_boss: false,
                    },
                })
            });
        (body, foes.collect())
    }
}
