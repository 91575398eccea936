//! Finds a level's player and its goal, and what the player can collide with or sense.

use godot::classes::character_body_2d::MotionMode;
use godot::classes::{CharacterBody2D, CollisionObject2D, PhysicsBody2D, TileMapLayer};
use godot::prelude::*;

use super::error::CheckError;
use super::shapes::shapes_of;
use crate::actors::contact::is_player;
use crate::engine::{all_under, with_root};
use crate::scenes::measure::{SceneMetrics, body_of, feet_and_size, fits_itself};
use crate::tiles::physics::solid_layers;

const GOAL_WORDS: [&str; 7] = ["goal", "finish", "exit", "end", "flag", "portal", "door"];

pub struct Player {
    pub body: Option<Gd<CharacterBody2D>>,
    /// The physics layers that it collides with, and those that it is on.
    pub mask: u32,
    pub layers: u32,
    /// The layers that its own areas and casts look at, as a hurtbox does, and those that its areas
    /// are on.
    pub sensed: u32,
    pub sensor_layers: u32,
}

impl Player {
    /// The player at the start, or else the scene's. A scene with none gets the layers that its
    /// TileSets seem to be solid on.
    pub fn at(start: &Gd<Node2D>, nodes: &[Gd<Node2D>], layers: &[Gd<TileMapLayer>]) -> Self {
        let of_scene = || likeliest(nodes)?.try_cast().ok();
        let Some(body) = body_of(&start.clone().upcast()).or_else(of_scene) else {
            let mut declared = 0;
            let mut solid = 0;
            for tiles in layers.iter().filter_map(|layer| layer.get_tile_set()) {
                declared = (0..tiles.get_physics_layers_count()).fold(declared, |all, index| {
                    all | tiles.get_physics_layer_collision_layer(index)
                });
                solid |= solid_layers(&tiles, None);
            }
            let mask = solid | !declared;
            return Self { body: None, mask, layers: u32::MAX, sensed: 0, sensor_layers: 0 };
        };
        let is_a_sensor = |node: &Gd<Node2D>| {
            ["Area2D", "RayCast2D", "ShapeCast2D"].iter().any(|class| node.is_class(*class))
        };
        let sensors: Vec<Gd<Node2D>> = all_under(&body).into_iter().filter(is_a_sensor).collect();
        let of_sensors = |property: &str| {
            sensors
                .iter()
                .fold(0, |all, sensor| all | sensor.get(property).try_to::<u32>().unwrap_or(0))
        };
        Self {
            mask: body.get_collision_mask(),
            layers: body.get_collision_layer(),
            sensed: of_sensors("collision_mask"),
            sensor_layers: of_sensors("collision_layer"),
            body: Some(body),
        }
    }

    /// Whether a script has made an exception, on either of the two.
    pub fn passes_through(&self, object: &Gd<CollisionObject2D>) -> bool {
        let other = object.clone().try_cast::<PhysicsBody2D>().ok();
        self.body.clone().map(Gd::upcast::<PhysicsBody2D>).zip(other).is_some_and(
            |(body, other)| {
                body.get_collision_exceptions().contains(&other)
                    || other.get_collision_exceptions().contains(&body)
            },
        )
    }

    /// The size of its shapes, in the world.
    pub fn size(&self) -> Option<Vector2> {
        let body = self.body.clone()?.upcast::<Node2D>();
        SceneMetrics::of(&body).bodies.filter(|_| !fits_itself(&body))?;
        Some(feet_and_size(&body)[1].abs())
    }

    /// How the body differs from the upright body on a floor that the proof assumes.
    pub fn oddity(&self) -> Option<&'static str> {
        let body = self.body.as_ref()?;
        let has_shapes = |are_disabled| !shapes_of(&body.clone().upcast(), are_disabled).is_empty();
        if !fits_itself(body) && has_shapes(true) && !has_shapes(false) {
            return Some("has only disabled shapes");
        }
        let is_floating = body.get_motion_mode() == MotionMode::FLOATING;
        (is_floating || body.get_up_direction().y > -0.99)
            .then_some("floats, or has another up_direction than up")
    }
}

/// The CharacterBody2D that is most likely the player: no enemy, and preferably named Player.
pub fn likeliest(nodes: &[Gd<Node2D>]) -> Option<Gd<Node2D>> {
    let players = nodes.iter().filter(|node| is_player(node));
    let unlikeness = |name: GString| (name != "player", !name.contains("player"));
    // A body with no script may be a part of the ground.
    let stands_still = |node: &Gd<Node2D>| node.get_script().is_none() && !fits_itself(node);
    players.min_by_key(|node| (unlikeness(node.get_name().to_lower()), stands_still(node))).cloned()
}

/// The one node whose name has the likeliest of the words. Its own children don't count as others.
pub fn goal_among(nodes: &[Gd<Node2D>]) -> Result<Option<Gd<Node2D>>, CheckError> {
    let named = |is_it: &dyn Fn(&str) -> bool| -> Vec<&Gd<Node2D>> {
        let all: Vec<_> = nodes
            .iter()
            .filter(|node| is_it(&node.get_name().to_snake_case().to_string()))
            .collect();
        all.iter()
            .copied()
            .filter(|node| !all.iter().any(|other| other.is_ancestor_of(*node)))
            .collect()
    };
    let by_word = GOAL_WORDS.iter().map(|word| {
        named(&|name| name.split(|letter: char| !letter.is_alphabetic()).any(|part| part == *word))
    });
    match std::iter::once(named(&|name| name == "goal"))
        .chain(by_word)
        .find(|found| !found.is_empty())
        .as_deref()
    {
        Some([goal]) => Ok(Some((*goal).clone())),
        Some([one, other, ..]) => Err(CheckError::AmbiguousGoal {
            one: one.get_name().to_string(),
            other: other.get_name().to_string(),
        }),
        _ => Ok(None),
    }
}

/// The part of a goal that the player has to touch. The rest, such as a pedestal or a gate, is a
/// part of the level.
pub fn trigger_of(goal: &Gd<Node2D>) -> Option<Gd<CollisionObject2D>> {
    let objects = with_root::<CollisionObject2D>(&goal.clone().upcast());
    objects
        .into_iter()
        .find(|object| object.instance_id() == goal.instance_id() || object.is_class("Area2D"))
}
