//! The test room in which a child process measures a character.

use std::ops::ControlFlow;

use foothold_core::BodyShape;
use foothold_core::measure::{
    Failure, Floor, FullTrials, Measurement, RoomSetup, Sample, WallPlace,
};
use godot::classes::area_2d::SpaceOverride;
use godot::classes::node::ProcessMode;
use godot::classes::{
    Area2D, CharacterBody2D, CollisionObject2D, CollisionShape2D, PhysicsServer2D, StaticBody2D,
};
use godot::prelude::*;

use super::action_search::{ActionSearch, harmless_actions};
use super::child::tell;
use super::command::{Measure, conclude, in_project};
use super::floor_settings::FloorSettings;
use super::room_fixtures::RoomFixtures;
use super::running::{add_as_the_current_scene, instance_of, load_level};
use super::test_room_error::TestRoomError;
use crate::actors::FootholdPlayer;
use crate::actors::controls::{AFTER_THE_PLAYER, Controls, set_pressed};
use crate::actors::parts::box_shape;
use crate::engine::all_under;
use crate::scenes::measure::{SceneMetrics, body_of, feet_and_size};
use crate::units::TileScale;

/// The floor's width and depth, in tiles. The body is kept near its middle.
const FLOOR_TILES: Vector2 = Vector2::new(200.0, 40.0);

/// The wall's thickness and height, in tiles.
const WALL_TILES: Vector2 = Vector2::new(20.0, 80.0);

const LONGEST_PAUSE: f64 = 15.0;

const CUT_SHORT: &str = "One of the project's other actions ended the level, so a dash or a sprint may have been missed. \
    Measure the player's own scene, or set their fields yourself.";

struct RoomSession {
    body: Gd<CharacterBody2D>,
    scene: Gd<Node>,
    controls: Controls,
    scale: TileScale,
    /// The actions that may turn out to be a dash or a sprint.
    others: Vec<StringName>,
    trials: FullTrials,
    floor: Gd<CollisionShape2D>,
    wall: Gd<CollisionShape2D>,
    fixtures: RoomFixtures,
    /// Where its origin is when it stands in the middle, and where it was put for the last tick.
    home: Vector2,
    last: Vector2,
    largest: Vector2,
    is_rounded: bool,
    floor_settings: FloorSettings,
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
    session: Option<RoomSession>,
    base: Base<Node>,
}

#[godot_api]
impl INode for FootholdTestRoom {
    fn physics_process(&mut self, seconds: f64) {
        if let Some(outcome) = self.session.as_mut().and_then(|session| session.tick(seconds)) {
            let notes = outcome.as_ref().map(|measured| measured.notes.clone()).unwrap_or_default();
            let code = conclude(true, outcome.map(|measured| measured.movement.to_json()), &notes);
            self.session = None;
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
        let given =
            [&task.left, &task.right, &task.jump, &task.down, &task.up, &task.dash, &task.sprint]
                .map(StringName::from);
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
        ground.set_collision_layer(ground_layers(&body));
        ground.add_child(&floor);
        let mut wall = box_shape(Rect2::new(Vector2::ZERO, WALL_TILES * scale.size()));
        wall.set_disabled(true);
        ground.add_child(&wall);
        room.add_child(&ground);
        room.set_process_mode(ProcessMode::ALWAYS);
        room.set_physics_process_priority(AFTER_THE_PLAYER);
        body.set_velocity(Vector2::ZERO);
        let others = other_actions(&controls);
        let trials = trials_for(scale, &others);
        let feet = home + feet_and_size(&body.clone().upcast())[0];
        let fixtures =
            RoomFixtures::new(&scene, &mut room.clone().upcast(), &body, feet, scale.size());
        let session = RoomSession {
            fixtures,
            body,
            scene,
            controls,
            scale,
            others,
            trials,
            floor,
            wall,
            home,
            last: home,
            largest: Vector2::ZERO,
            is_rounded: false,
            floor_settings: FloorSettings::default(),
            told: -1.0,
            may_search: given[..3].iter().all(StringName::is_empty),
            search: None,
            paused: 0.0,
        };
        session.empty_the_level();
        room.bind_mut().session = Some(session);
        window.add_child(&room);
        Ok(())
    }
}

/// Every layer that the player's rays might look at, but none that only its areas watch. A body on
/// one of those may hurt it.
fn ground_layers(body: &Gd<CharacterBody2D>) -> u32 {
    let areas = all_under::<Area2D>(&body.clone().upcast::<Node>());
    let watched = areas.iter().fold(0, |layers, area| layers | area.get_collision_mask());
    !watched | body.get_collision_mask()
}

/// Those that are named or guessed as the dash and the sprint are first.
fn other_actions(controls: &Controls) -> Vec<StringName> {
    let likely = [controls.dash.clone(), controls.sprint.clone()];
    // A player that has actions of its own has no use for those of the menus.
    let uses_built_in = controls.jump.begins_with("ui_");
    let rest = harmless_actions().into_iter().filter(|action| {
        !controls.all().contains(&action) && (uses_built_in || !action.begins_with("ui_"))
    });
    likely.into_iter().filter(|action| !action.is_empty()).chain(rest).collect()
}

fn trials_for(scale: TileScale, others: &[StringName]) -> FullTrials {
    FullTrials::new(scale.size().y.into(), others.iter().map(StringName::to_string).collect())
}

impl RoomSession {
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
        self.fixtures.restore();
    }

    fn tick(&mut self, seconds: f64) -> Option<Result<Measurement, TestRoomError>> {
        let so_far = || self.trials.without_other_actions();
        if !self.body.is_instance_valid() || !self.body.is_inside_tree() {
            return Some(so_far().ok_or(TestRoomError::PlayerFreed).and_then(|mut measured| {
                measured.notes.push(CUT_SHORT.into());
                self.finish(measured)
            }));
        }
        // One of the other actions has opened a menu.
        if self.body.get_tree().is_paused() && so_far().is_some() {
            self.body.get_tree().set_pause(false);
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
        // Another action may change the body in a way that the bot never does, such as by a crouch.
        if self.trials.without_other_actions().is_none() {
            self.look_at_the_body();
        }
        if let Some(search) = &mut self.search {
            if let ControlFlow::Break(found) = search.step(sample.moved, &self.controls) {
                self.controls = found;
                self.search = None;
                self.others = other_actions(&self.controls);
                self.trials = trials_for(self.scale, &self.others);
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
                let outcome = outcome.map_err(|failure| self.explain(failure));
                return Some(outcome.and_then(|measured| self.finish(measured)));
            }
        };
        if self.told != self.trials.progress() {
            self.told = self.trials.progress();
            tell("progress", &self.told.to_string());
            // The level may have made more since.
            self.empty_the_level();
        }
        self.set_up(order, at);
        None
    }

    /// `at` is where the body is.
    fn set_up(&mut self, setup: RoomSetup, at: Vector2) {
        let tile = self.scale.size();
        let strays = (at.x - self.home.x).abs() > 2.0 * tile.x && setup.wall != WallPlace::AsBefore;
        self.last = Vector2::new(
            if strays { self.home.x } else { at.x },
            setup.lift_to.map_or(at.y, |height| self.home.y - height as f32 * tile.y),
        );
        if self.last != at {
            self.body.set_global_position(self.last);
        }
        self.floor.set_disabled(setup.floor == Floor::Gone);
        self.floor.set_one_way_collision(setup.floor == Floor::OneWay);
        if let WallPlace::Ahead(distance) = setup.wall {
            let [feet, size] = feet_and_size(&self.body.clone().upcast());
            let face = feet.x + size.x.abs() / 2.0 + distance as f32 * tile.x;
            self.wall
                .set_position(self.last + Vector2::new(face + WALL_TILES.x * tile.x / 2.0, 0.0));
        }
        self.wall.set_disabled(setup.wall == WallPlace::Gone);
        self.fixtures.set_up(setup.has_a_ladder, setup.has_a_spring);
        let none = StringName::default();
        Controls { dash: none.clone(), sprint: none, ..self.controls.clone() }.press(setup.input);
        for (index, action) in self.others.iter().enumerate() {
            set_pressed(action, setup.others.contains(&Some(index)));
        }
    }

    fn look_at_the_body(&mut self) {
        self.floor_settings = FloorSettings::of(&self.body);
        self.largest = self.largest.coord_max(feet_and_size(&self.body.clone().upcast())[1].abs());
        let is_rounded = |shape: Gd<CollisionShape2D>| {
            !shape.is_disabled()
                && shape.get_shape().is_some_and(|shape| !shape.is_class("RectangleShape2D"))
        };
        self.is_rounded |= self.body.get_children().iter_shared().any(|child| {
            child.is_class("CollisionPolygon2D") || child.try_cast().is_ok_and(is_rounded)
        });
    }

    /// Tells of the actions and the fit, and adds the body.
    fn finish(&self, mut measured: Measurement) -> Result<Measurement, TestRoomError> {
        let other = |index: Option<usize>| {
            index.map(|index| self.others[index].clone()).unwrap_or_default()
        };
        let uses_up =
            measured.movement.added.dashes_eight_ways || measured.movement.added.climb_speed > 0.0;
        let found = Controls {
            up: Some(self.controls.up.clone()).filter(|_| uses_up).unwrap_or_default(),
            dash: other(measured.dash_action),
            sprint: other(measured.sprint_action),
            ..self.controls.clone()
        };
        for action in found.all() {
            tell("action", &action.to_string());
        }
        tell("difference", &measured.largest_difference.to_string());

        let size = self.scale.tiles(self.largest);
        let profile = &mut measured.movement.base;
        profile.body_size = [size.x, size.y].map(|side| (side * 1000.0 - 0.01).ceil() / 1000.0);
        profile.body_shape = if self.is_rounded { BodyShape::Capsule } else { BodyShape::Box };
        self.floor_settings.add_to(&mut measured.movement.added, self.scale.size().y);
        let faults = measured.movement.faults().join("; ");
        if faults.is_empty() {
            return Ok(measured);
        }
        Err(TestRoomError::UnusableProfile { faults, tile_size: self.scale.size().y })
    }

    fn explain(&self, failure: Failure) -> TestRoomError {
        let Controls { left, right, jump, .. } = &self.controls;
        let name = self.body.get_name();
        match failure {
            Failure::Frozen if self.body.get_script().is_none() => {
                TestRoomError::NoScript { name: name.to_string() }
            }
            Failure::Frozen
                if !self.body.can_process()
                    || !(self.body.is_physics_processing() || self.body.is_processing()) =>
            {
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
