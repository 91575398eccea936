use godot::classes::notify::CanvasItemNotification;
use godot::classes::{IMarker2D, Marker2D, PhysicsBody2D, RandomNumberGenerator};
use godot::prelude::*;

use super::{FootholdEnemy, PhysicsLayers, StatedEnemy};
use crate::engine::{
    SPAWNED, ShippedFileError, after_the_tick, announce, announce_later, global_transform_of,
    in_editor, is_flushing_physics, later, load_shipped, own_on_entry, read_meta, string_array,
    unbound,
};
use crate::scenes::{measure, wiring};
use crate::units::{ART_TILE, TileScale};

/// Metadata of an enemy: its index in the formation.
const PLACE: &str = "_foothold_place";
/// Metadata of a spawn point whose map has a proven way past it.
const PROVEN: &str = "_foothold_proven";

const COLOUR: Color = Color::from_rgb(0.91, 0.25, 0.25);
/// A greater count is surely a typing error, and would freeze the game.
const MOST_ENEMIES: i32 = 1000;

/// What the gizmo and the warnings in the editor depend on.
#[derive(Clone, Copy, Default, PartialEq)]
struct DrawnSettings {
    radius_tiles: f32,
    patrol_tiles: Vector2,
    tile_size: Vector2i,
    initial_count: i32,
    max_concurrent: i32,
}

/// Why a spawn point can't make an enemy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SpawnError {
    #[error(transparent)]
    Shipped(#[from] ShippedFileError),
    #[error("enemy_scene of {point} has no Node2D at its root: choose a 2D scene")]
    NotA2dScene { point: String },
}

/// Puts enemies into the game, as its children, and replaces them if asked to.
///
/// It stands on the floor. In the editor it draws its radius and its patrol. An enemy can be any 2D
/// scene. Before its `_ready`, it gets the metadata `enemy_id`, and `patrol_bounds`: the result of
/// `get_patrol_bounds()`, or its share of that in a `formation`.
#[derive(GodotClass)]
#[class(tool, init, base = Marker2D)]
pub struct SpawnPoint {
    /// What to spawn: a scene with a Node2D at its root. Empty is the default walking enemy.
    #[export]
    pub enemy_scene: Option<Gd<PackedScene>>,
    /// What its enemies are called, for rules of your own. An applier sets it to the name of the
    /// catalog's entry, such as "wolf".
    #[export]
    pub enemy_id: GString,
    /// How far to its left or right an enemy may appear, in tiles.
    #[export(range = (0.0, 10.0, 0.05, or_greater))]
    #[init(val = Self::DEFAULT_RADIUS)]
    pub spawn_radius_tiles: f32,
    /// How many enemies appear at once when the game starts.
    #[export(range = (0.0, 20.0, or_greater))]
    #[init(val = 1)]
    pub initial_count: i32,
    /// The most enemies of this point that are alive at one time.
    #[export(range = (0.0, 20.0, or_greater))]
    #[init(val = 1)]
    max_concurrent: i32,
    /// Seconds until another enemy appears while there are fewer than `max_concurrent`. 0 is never.
    #[export(range = (0.0, 60.0, 0.1, or_greater))]
    respawn_delay: f64,
    /// The left and right end of its enemies' patrol, in tiles from here. An applier sets it from
    /// the map.
    #[export]
    #[init(val = FootholdEnemy::DEFAULT_PATROL)]
    pub patrol_tiles: Vector2,
    /// The place of each enemy of a group, in tiles from the leftmost one. They march in step, and
    /// each keeps to its share of the patrol. If it is empty, they all have the whole patrol. An
    /// applier sets it from the map.
    #[export]
    pub formation: PackedVector2Array,
    /// From an enemy's feet to its root, in pixels. An applier sets it from the catalog's entry.
    #[export]
    pub enemy_offset: Vector2,
    /// What an enemy is scaled by. An applier sets it from the catalog's entry.
    #[export]
    #[init(val = Vector2::ONE)]
    pub enemy_scale: Vector2,
    /// Values for properties of each enemy's root. An applier sets them from the catalog's entry.
    #[export]
    pub enemy_overrides: VarDictionary,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    enemies: Vec<Gd<Node2D>>,
    has_spawned: bool,
    seconds_waited: f64,
    /// Its own generator, so that spawning leaves the game's random numbers alone.
    scatter: Option<Gd<RandomNumberGenerator>>,
    /// The settings that the editor last drew.
    shown: DrawnSettings,
    base: Base<Marker2D>,
}

#[godot_api]
impl IMarker2D for SpawnPoint {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => {
                self.base_mut().set_physics_process(true);
                if !in_editor() {
                    unbound(self, Self::spawn_initial);
                }
            }
            CanvasItemNotification::PHYSICS_PROCESS if in_editor() => self.follow_edits(),
            CanvasItemNotification::PHYSICS_PROCESS if self.is_due() => {
                after_the_tick(self, |this| {
                    Self::spawn(this);
                })
            }
            CanvasItemNotification::DRAW if in_editor() => self.draw_ranges(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let initial = self.initial_count;
        let most = self.max_concurrent;
        string_array((initial > most).then(|| {
            format!("initial_count ({initial}) is above max_concurrent ({most}), so only {most} appear: raise max_concurrent")
        }))
    }
}

#[godot_api]
impl SpawnPoint {
    /// An enemy appeared. For the first ones it comes at the end of the frame, so you can connect
    /// in `_ready`.
    #[signal]
    fn spawned(enemy: Gd<Node2D>);

    /// Spawns an enemy now. Gives null if `max_concurrent` are alive.
    #[func(gd_self)]
    pub fn spawn(mut this: Gd<Self>) -> Option<Gd<Node2D>> {
        let enemy = this.bind_mut().make_enemy()?;
        if is_flushing_physics() {
            this.call_deferred("add_child", &[enemy.to_variant()]);
        } else {
            this.add_child(&enemy);
        }
        announce(&this, "spawned", &[enemy.to_variant()]);
        enemy.is_instance_valid().then_some(enemy)
    }

    /// The least and greatest global `x` that its enemies' bodies may reach, in pixels.
    #[func]
    fn get_patrol_bounds(&self) -> Vector2 {
        self.in_the_world(self.patrol_tiles)
    }

    /// Whether the route of its map has a proven way past its enemies.
    #[func]
    fn is_covered(&self) -> bool {
        self.base().has_meta(PROVEN) && self.max_concurrent as usize <= self.formation.len().max(1)
    }

    /// Its enemies that are alive.
    #[func]
    pub fn get_enemies(&self) -> Array<Gd<Node2D>> {
        self.enemies.iter().filter(|enemy| is_alive(enemy)).cloned().collect()
    }
}

impl SpawnPoint {
    pub const DEFAULT_RADIUS: f32 = 0.5;

    pub fn mark_as_proven(&mut self) {
        self.base_mut().set_meta(PROVEN, &true.to_variant());
    }

    /// Makes it spawn one enemy for each place.
    pub fn set_group(&mut self, formation: PackedVector2Array) {
        self.initial_count = formation.len() as i32;
        self.max_concurrent = self.initial_count;
        self.formation = formation;
    }

    /// What is known of the enemies that it spawns. None if that is not enough for a proof.
    pub fn stated_enemy(&self) -> Option<StatedEnemy> {
        let enemy = self.instantiate().ok()?;
        let of_ours = enemy.clone().try_cast::<FootholdEnemy>().ok().and_then(|ours| {
            Some(StatedEnemy { bounds: ours.bind().bounds()?, flies: ours.bind().flying })
        });
        enemy.free();
        let keeps_its_places = self.max_concurrent as usize <= self.formation.len().max(1);
        of_ours.or_else(|| StatedEnemy::kept_in(&self.base())).filter(|_| keeps_its_places)
    }

    /// The global `x` of two ends that are given in tiles from here.
    fn in_the_world(&self, ends: Vector2) -> Vector2 {
        let to_world = global_transform_of(&self.to_gd().upcast());
        let global = |end: f32| (to_world * Vector2::new(end * self.tile_size.x as f32, 0.0)).x;
        Vector2::from_array(ends.to_array().map(global))
    }

    /// Where the next enemy begins, and the ends of its patrol, in tiles from here.
    fn next_place(&mut self, enemy: &mut Node) -> (Vector2, Vector2) {
        let Vector2 { x: left, y: right } = self.patrol_tiles;
        let is_taken = |index: &usize| {
            self.enemies.iter().any(|other| read_meta(other, PLACE) == Some(*index as i64))
        };
        if let Some(index) = (0..self.formation.len()).find(|index| !is_taken(index)) {
            enemy.set_meta(PLACE, &(index as i64).to_variant());
            let place = self.formation[index];
            let spread = self.formation.as_slice().iter().map(|place| place.x).fold(0.0, f32::max);
            let first = (-spread / 2.0).min(right - spread - 0.5).max(left + 0.5);
            return (
                place + Vector2::new(first, 0.0),
                Vector2::new(left + place.x, right - spread + place.x),
            );
        }
        let seed = self.base().get_position().to_variant().hash_u32();
        let scatter = self.scatter.get_or_insert_with(|| {
            let mut scatter = RandomNumberGenerator::new_gd();
            scatter.set_seed(seed.into());
            scatter
        });
        let radius = self.spawn_radius_tiles.max(0.0);
        let x = scatter
            .randf_range((-radius).max(left + 0.5).min(0.0), radius.min(right - 0.5).max(0.0));
        (Vector2::new(x, 0.0), self.patrol_tiles)
    }

    /// Whether its enemies are all gone, and no other will come.
    pub fn is_spent(&self) -> bool {
        self.has_spawned && self.respawn_delay <= 0.0 && !self.enemies.iter().any(is_alive)
    }

    fn spawn_initial(mut this: Gd<Self>) {
        if is_flushing_physics() {
            return later(&this, Self::spawn_initial);
        }
        // A duplicate of a running spawn point comes with copies of its enemies.
        for mut copy in this.get_children().iter_shared().filter(|child| child.has_meta(SPAWNED)) {
            this.remove_child(&copy);
            copy.queue_free();
        }
        let count = this.bind().initial_count.min(MOST_ENEMIES);
        for _ in 0..count {
            let Some(enemy) = this.bind_mut().make_enemy() else { break };
            this.add_child(&enemy);
            announce_later(&this, "spawned", &[enemy.to_variant()]);
        }
    }

    fn has_room(&mut self) -> bool {
        self.enemies.retain(is_alive);
        (self.enemies.len() as i32) < self.max_concurrent.min(MOST_ENEMIES)
    }

    fn is_due(&mut self) -> bool {
        let is_waiting = self.respawn_delay > 0.0 && self.has_room();
        self.seconds_waited = if is_waiting {
            self.seconds_waited + self.base().get_physics_process_delta_time()
        } else {
            0.0
        };
        is_waiting && self.seconds_waited >= self.respawn_delay
    }

    pub fn make_enemy(&mut self) -> Option<Gd<Node2D>> {
        if !self.has_room() {
            return None;
        }
        self.seconds_waited = 0.0;
        let mut enemy = self.instantiate().inspect_err(|message| godot_error!("{message}")).ok()?;
        let (place, patrol) = self.next_place(&mut enemy);
        self.has_spawned = true;
        enemy.set_position(self.enemy_offset + place * TileScale::local(self.tile_size).size());
        let scale = enemy.get_scale() * self.enemy_scale;
        enemy.set_scale(scale);
        FootholdEnemy::enlist(&mut enemy, Some(self.in_the_world(patrol)));
        if let Some(stated) = StatedEnemy::kept_in(&self.base()) {
            stated.keep_in(&mut enemy);
        }
        wiring::tie_in_under(&enemy.clone().upcast(), &self.to_gd().upcast());
        enemy.set_meta("enemy_id", &self.enemy_id.to_variant());
        // An enemy is measured alone, and those of a group could push each other up into the player's way.
        if let Some(mut body) =
            enemy.clone().try_cast::<PhysicsBody2D>().ok().filter(|_| enemy.has_meta(PLACE))
        {
            for mut other in self
                .enemies
                .iter()
                .filter_map(|other| other.clone().try_cast::<PhysicsBody2D>().ok())
            {
                body.add_collision_exception_with(&other);
                other.add_collision_exception_with(&body);
            }
        }
        if let Ok(mut ours) = enemy.clone().try_cast::<FootholdEnemy>() {
            let in_step =
                self.enemies.iter().filter(|other| enemy.has_meta(PLACE) && other.has_meta(PLACE));
            ours.bind_mut().leaders =
                in_step.filter_map(|other| other.clone().try_cast().ok()).collect();
            FootholdEnemy::assign(
                ours,
                self.tile_size,
                patrol - Vector2::splat(place.x),
                PhysicsLayers::kept_in(&self.base()),
            );
        }
        if self.base().is_inside_tree() {
            own_on_entry(&enemy.clone().upcast(), &self.to_gd().upcast());
        }
        self.enemies.push(enemy.clone());
        Some(enemy)
    }

    fn instantiate(&self) -> Result<Gd<Node2D>, SpawnError> {
        let scene =
            self.enemy_scene.clone().map_or_else(|| load_shipped("scenes/wolf.tscn"), Ok)?;
        measure::instance(&scene)
            .map(|root| measure::overridden(root, &self.enemy_overrides))
            .ok_or_else(|| SpawnError::NotA2dScene { point: self.base().get_name().to_string() })
    }

    fn follow_edits(&mut self) {
        let now = DrawnSettings {
            radius_tiles: self.spawn_radius_tiles,
            patrol_tiles: self.patrol_tiles,
            tile_size: self.tile_size,
            initial_count: self.initial_count,
            max_concurrent: self.max_concurrent,
        };
        if std::mem::replace(&mut self.shown, now) != now {
            self.base_mut().queue_redraw();
            self.base_mut().update_configuration_warnings();
        }
    }

    fn draw_ranges(&mut self) {
        let tile = TileScale::local(self.tile_size).size();
        let radius = self.spawn_radius_tiles * tile.x;
        let patrol = self.patrol_tiles * tile.x;
        let middle = -tile.y / 2.0;
        let mut canvas = self.base_mut();
        canvas.draw_circle(Vector2::new(0.0, middle), radius, COLOUR.with_alpha(0.45));
        canvas
            .draw_line_ex(Vector2::new(patrol.x, middle), Vector2::new(patrol.y, middle), COLOUR)
            .width(1.0)
            .done();
        for end in [patrol.x, patrol.y] {
            canvas
                .draw_line_ex(Vector2::new(end, 0.0), Vector2::new(end, -tile.y), COLOUR)
                .width(1.0)
                .done();
        }
    }
}

fn is_alive(enemy: &Gd<Node2D>) -> bool {
    enemy.is_instance_valid() && !enemy.is_queued_for_deletion()
}
