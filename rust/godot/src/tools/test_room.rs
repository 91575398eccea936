//! The test room in which a child process measures a character.

use std::ops::ControlFlow;

use foothold_core::measure::{Failure, Floor, Measured, Sample, Trials};
use foothold_core::{BodyShape, JumpProfile};
use godot::classes::area_2d::SpaceOverride;
use godot::classes::node::ProcessMode;
use godot::classes::{
    Area2D, CharacterBody2D, CollisionObject2D, CollisionShape2D, PhysicsServer2D, StaticBody2D,
};
use godot::prelude::*;

use super::action_search::ActionSearch;
use super::child::tell;
use super::command::{Measure, conclude, in_project};
use super::running::{SceneError, add_as_the_current_scene, instance_of, load_level};
use crate::actors::FootholdPlayer;
use crate::actors::controls::{AFTER_THE_PLAYER, Controls, ControlsError};
use crate::actors::parts::box_shape;
use crate::engine::all_under;
use crate::scenes::measure::{SceneMetrics, body_of, feet_and_size};
use crate::units::TileScale;

/// The floor's width and depth, in tiles. The body is kept near its middle.
const FLOOR_TILES: Vector2 = Vector2::new(200.0, 40.0);

const LONGEST_PAUSE: f64 = 15.0;

const IN_A_LEVEL: &str =
    "measure it in a level that starts it, by giving the level's scene and the player's path";

/// Why a character can't be measured.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TestRoomError {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Controls(#[from] ControlsError),
    #[error("there is no window")]
    NoWindow,
    #[error("{path} has no node \"{player}\": give the player's path from the scene's root")]
    NoSuchNode { path: String, player: String },
    #[error(
        "{node} is no CharacterBody2D, and has none in it: choose the player's scene, or give its path"
    )]
    NotABody { node: String },
    #[error(
        "{node} has no collision shape or no collision_mask, so it can't stand: give it both, or measure a scene of your own controller"
    )]
    NoCollision { node: String },
    #[error(
        "the player was freed, or its scene was reloaded, while it was measured: it may die of a long fall or of a timer, so try a level without that"
    )]
    PlayerFreed,
    #[error(
        "on tiles of {tile_size} px the character is no use for a stage, so check the tile size. {faults}"
    )]
    UnusableProfile { faults: String, tile_size: f32 },
    #[error("{name} never moved, and has no script: choose the node that calls move_and_slide()")]
    NoScript { name: String },
    #[error(
        "{name} never moved, since its physics processing is off or the game is paused: {IN_A_LEVEL}"
    )]
    NotProcessing { name: String },
    #[error(
        "{name} never moved for \"{right}\" or \"{jump}\". Check the names of its actions. If it waits for its level, {IN_A_LEVEL}"
    )]
    Frozen { name: String, right: String, jump: String },
    #[error(
        "{name} never came to rest on the floor. If it gets its gravity from the level, {IN_A_LEVEL}"
    )]
    NeverLands { name: String },
    #[error(
        "{name} did not run for both \"{left}\" and \"{right}\": check the names of its actions, and that it reads actions and not keys"
    )]
    NeverRuns { name: String, left: String, right: String },
    #[error(
        "{name} never jumped for \"{jump}\": check the name of its action, and that it reads actions and not keys"
    )]
    NeverJumps { name: String, jump: String },
    #[error(
        "{name} can't be steered in the air, which every proof relies on: let its script read \"{left}\" and \"{right}\" there too"
    )]
    NoAirControl { name: String, left: String, right: String },
}

struct Measurement {
    body: Gd<CharacterBody2D>,
    scene: Gd<Node>,
    controls: Controls,
    scale: TileScale,
    trials: Trials,
    floor: Gd<CollisionShape2D>,
    /// Where its origin is when it stands in the middle, and where it was put for the last tick.
    home: Vector2,
    last: Vector2,
    largest: Vector2,
    is_rounded: bool,
    told: f64,
    /// Whether other actions may still be looked for, and the search while it goes on.
    may_search: bool,
    search: Option<ActionSearch>,
    /// The seconds for which the game has kept itself paused, as for a countdown.
    paused: f64,
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct FootholdTestRoom {
    measurement: Option<Measurement>,
    base: Base<Node>,
}

#[godot_api]
impl INode for FootholdTestRoom {
    fn physics_process(&mut self, seconds: f64) {
        if let Some(outcome) =
            self.measurement.as_mut().and_then(|measurement| measurement.tick(seconds))
        {
            let notes = outcome.as_ref().map(|measured| measured.notes.clone()).unwrap_or_default();
            let code = conclude(true, outcome.map(|measured| measured.profile.to_json()), &notes);
            self.measurement = None;
            self.base().get_tree().quit_ex().exit_code(code).done();
        }
    }
}

impl FootholdTestRoom {
    pub fn open(tree: &Gd<SceneTree>, task: &Measure) -> Result<(), TestRoomError> {
        let path = in_project(&task.scene);
        let scene = instance_of(&load_level(&path)?)?;
        let named = if task.player.is_empty() {
            Some(scene.clone())
        } else {
            scene.get_node_or_null(&task.player)
        };
        let mut window = tree.get_root().ok_or(TestRoomError::NoWindow)?;
        add_as_the_current_scene(tree, &scene);
        // A level may make its player as it starts.
        let named = named.or_else(|| scene.get_node_or_null(&task.player)).ok_or_else(|| {
            TestRoomError::NoSuchNode { path: path.to_string(), player: task.player.to_string() }
        })?;
        let mut body = body_of(&named)
            .ok_or_else(|| TestRoomError::NotABody { node: named.get_name().to_string() })?;
        let given = [&task.left, &task.right, &task.jump, &task.down].map(StringName::from);
        let controls = body
            .clone()
            .try_cast::<FootholdPlayer>()
            .map_or_else(|_| Controls::guessed(given.each_ref()), |ours| ours.bind().controls());
        controls.check()?;
        if SceneMetrics::of(&body.clone().upcast()).bodies.is_none()
            || body.get_collision_mask() == 0
        {
            return Err(TestRoomError::NoCollision { node: body.get_name().to_string() });
        }

        let mut room = Self::new_alloc();
        let mut ground = StaticBody2D::new_alloc();
        let scale = TileScale::local(task.tile_size);
        let home = body.get_global_position();
        let size = FLOOR_TILES * scale.size();
        let floor = box_shape(Rect2::new(
            home + feet_and_size(&body.clone().upcast())[0] - Vector2::new(size.x / 2.0, 0.0),
            size,
        ));
        ground.set_collision_layer(u32::MAX);
        ground.add_child(&floor);
        room.add_child(&ground);
        room.set_process_mode(ProcessMode::ALWAYS);
        room.set_physics_process_priority(AFTER_THE_PLAYER);
        body.set_velocity(Vector2::ZERO);
        let trials = Trials::new(scale.size().y.into());
        let measurement = Measurement {
            body,
            scene,
            controls,
            scale,
            trials,
            floor,
            home,
            last: home,
            largest: Vector2::ZERO,
            is_rounded: false,
            told: -1.0,
            may_search: given[..3].iter().all(StringName::is_empty),
            search: None,
            paused: 0.0,
        };
        measurement.empty_the_level();
        room.bind_mut().measurement = Some(measurement);
        window.add_child(&room);
        Ok(())
    }
}

impl Measurement {
    /// Leaves the level's scripts running, and its areas of gravity, but nothing to bump into.
    fn empty_the_level(&self) {
        let mut server = PhysicsServer2D::singleton();
        let player = self.body.clone().upcast::<Node>();
        for mut node in all_under::<Node2D>(&self.scene)
            .into_iter()
            .filter(|node| !player.is_ancestor_of(node) && node.clone().upcast::<Node>() != player)
        {
            match_class! { node.clone(),
                mut area @ Area2D => if area.get_gravity_space_override_mode() == SpaceOverride::DISABLED {
                    server.area_set_space(area.get_rid(), Rid::Invalid);
                } else {
                    area.set_monitoring(false);
                },
                other @ CollisionObject2D => server.body_set_space(other.get_rid(), Rid::Invalid),
                _ => if node.is_class("TileMapLayer") {
                    node.set("collision_enabled", &false.to_variant());
                } else if node.is_class("TileMap") {
                    for layer in 0..node.call("get_layers_count", &[]).to::<i32>() {
                        node.call("set_layer_enabled", &[layer.to_variant(), false.to_variant()]);
                    }
                },
            }
        }
    }

    fn tick(&mut self, seconds: f64) -> Option<Result<Measured, TestRoomError>> {
        if !self.body.is_instance_valid() || !self.body.is_inside_tree() {
            return Some(Err(TestRoomError::PlayerFreed));
        }
        if self.body.get_tree().is_paused() && self.paused < LONGEST_PAUSE {
            self.paused += seconds;
            return None;
        }
        let at = self.body.get_global_position();
        let sample = Sample {
            moved: self.scale.tiles(at - self.last),
            on_floor: self.body.is_on_floor(),
            seconds,
        };
        self.look_at_the_body();
        if let Some(search) = &mut self.search {
            if let ControlFlow::Break(found) = search.step(sample.moved, &self.controls) {
                self.controls = found;
                self.search = None;
                self.trials = Trials::new(self.scale.size().y.into());
            }
            self.last = Vector2::new(self.home.x, at.y);
            self.body.set_global_position(self.last);
            return None;
        }
        let order = match self.trials.step(sample) {
            ControlFlow::Continue(order) => order,
            ControlFlow::Break(Err(Failure::Frozen | Failure::NeverRuns | Failure::NeverJumps))
                if self.may_search =>
            {
                self.may_search = false;
                self.search = Some(ActionSearch::new());
                self.controls.press(Default::default());
                self.floor.set_disabled(false);
                self.last = self.home;
                self.body.set_global_position(self.home);
                return None;
            }
            ControlFlow::Break(outcome) => {
                let Controls { left, right, jump, down } = &self.controls;
                for action in [left, right, jump, down] {
                    tell("action", &action.to_string());
                }
                return Some(
                    outcome
                        .map_err(|failure| self.explain(failure))
                        .and_then(|measured| self.with_body(measured)),
                );
            }
        };
        if self.told != self.trials.progress() {
            self.told = self.trials.progress();
            tell("progress", &self.told.to_string());
            // The level may have made more since.
            self.empty_the_level();
        }
        let tile = self.scale.size();
        let x = if (at.x - self.home.x).abs() > 2.0 * tile.x { self.home.x } else { at.x };
        self.last = Vector2::new(
            x,
            order.lift_to.map_or(at.y, |height| self.home.y - height as f32 * tile.y),
        );
        if self.last != at {
            self.body.set_global_position(self.last);
        }
        self.floor.set_disabled(order.floor == Floor::Gone);
        self.floor.set_one_way_collision(order.floor == Floor::OneWay);
        self.controls.press(order.buttons.into());
        None
    }

    fn look_at_the_body(&mut self) {
        self.largest = self.largest.coord_max(feet_and_size(&self.body.clone().upcast())[1].abs());
        let is_rounded = |shape: Gd<CollisionShape2D>| {
            !shape.is_disabled()
                && shape.get_shape().is_some_and(|shape| !shape.is_class("RectangleShape2D"))
        };
        self.is_rounded |= self.body.get_children().iter_shared().any(|child| {
            child.is_class("CollisionPolygon2D") || child.try_cast().is_ok_and(is_rounded)
        });
    }

    fn with_body(&self, Measured { profile, notes }: Measured) -> Result<Measured, TestRoomError> {
        let size = self.scale.tiles(self.largest);
        let body_shape = if self.is_rounded { BodyShape::Capsule } else { BodyShape::Box };
        let profile = JumpProfile {
            body_size: [size.x, size.y].map(|side| (side * 1000.0 - 0.01).ceil() / 1000.0),
            body_shape,
            ..profile
        };
        let faults = profile.faults().join("; ");
        let unusable = TestRoomError::UnusableProfile {
            faults: faults.to_string(),
            tile_size: self.scale.size().y,
        };
        if faults.is_empty() { Ok(Measured { profile, notes }) } else { Err(unusable) }
    }

    fn explain(&self, failure: Failure) -> TestRoomError {
        let Controls { left, right, jump, .. } = &self.controls;
        let name = self.body.get_name();
        match failure {
            Failure::Frozen if self.body.get_script().is_none() => {
                TestRoomError::NoScript { name: name.to_string() }
            }
            Failure::Frozen if !self.body.can_process() || !self.body.is_physics_processing() => {
                TestRoomError::NotProcessing { name: name.to_string() }
            }
            Failure::Frozen => TestRoomError::Frozen {
                name: name.to_string(),
                right: right.to_string(),
                jump: jump.to_string(),
            },
            Failure::NeverLands => TestRoomError::NeverLands { name: name.to_string() },
            Failure::NeverRuns => TestRoomError::NeverRuns {
                name: name.to_string(),
                left: left.to_string(),
                right: right.to_string(),
            },
            Failure::NeverJumps => {
                TestRoomError::NeverJumps { name: name.to_string(), jump: jump.to_string() }
            }
            Failure::NoAirControl => TestRoomError::NoAirControl {
                name: name.to_string(),
                left: left.to_string(),
                right: right.to_string(),
            },
        }
    }
}
