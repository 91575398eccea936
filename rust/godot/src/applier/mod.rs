//! Builds a blueprint in the scene.

pub mod adopted_level;
pub mod adopted_nodes;
pub mod any_map;
mod back_wall;
pub mod backdrop;
pub mod borrowed_layer;
pub mod build;
mod built;
pub mod enemies;
mod entities;
pub mod error;
mod fixtures;
pub mod incremental;
mod layer_plan;
mod layers;
mod learned;
mod learned_layers;
pub mod level_rules;
pub mod markers;
mod platforms;
mod prepare;
#[cfg(feature = "editor")]
pub mod preview_builder;
pub mod rooms;
mod scatter;
mod shade;
pub mod swap;
mod tile_bodies;
pub mod tile_collision;
mod timed;
pub mod warning;

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Camera2D, INode2D, TileMapLayer};
use godot::global::Error;
use godot::prelude::*;

use crate::catalog::layer::holder_of;
use crate::catalog::{MapResourceCatalog, StageThemeProfile};
use crate::engine::{
    Advisory, alive, error_text, give_owner, global_transform_of, in_editor, is_authoring, later,
    log_warning, replace_watched, save_changes_to, scene_of, space_of, string_array, unbound,
    unowned_under,
};
use crate::resources::{FootholdDungeonBlueprint, MapBlueprint};
use crate::scenes::wiring::LevelHost;
use adopted_level::FootholdAdoptedLevel;
use adopted_nodes::AdoptedNodes;
use borrowed_layer::borrowed_layers_of;
use build::tilt_warning;
use error::ApplyError;
use swap::{Request, Unannounced};
use warning::BuildWarning;

/// Marks the one child that an applier made, and holds its blueprint. It is saved with the scene.
const MADE_FROM: &str = "_foothold_blueprint";
/// Holds the blueprint as it was built, if the catalog lacked its hazards.
const PLAYED_AS: &str = "_foothold_played";
const TILE_SIZE: &str = "_foothold_tile_size";

/// Builds a `MapBlueprint` or a dungeon from tile layers and scenes.
///
/// It has default art, a player and enemies. All that it makes goes under one child, named Map.
/// The top left corner of cell (0, 0) is the applier's origin, or that of `ground_target`.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct MapApplier {
    /// Your tiles, scenes and images. Empty is the default art.
    #[export]
    #[var(set)]
    pub catalog: Option<Gd<MapResourceCatalog>>,
    /// Which of those to use, the sky's tint and the mix of enemies. Empty uses all, or the default
    /// village.
    #[export]
    #[var(set)]
    pub theme: Option<Gd<StageThemeProfile>>,
    /// Whether to add the player, camera, goal and all that stands on markers. Without them it
    /// builds only the terrain.
    #[export]
    #[init(val = true)]
    spawn_entities: bool,
    /// Whether those entities include the spawn points and the boss.
    #[export]
    #[init(val = true)]
    spawn_enemies: bool,
    /// Whether to paint a darker wall of the ground's tiles behind tunnels, towers and caves, and
    /// to shade the depths of Foothold's own ground.
    #[export]
    #[init(val = true)]
    draw_back_walls: bool,
    /// Auto uses the tiles' own collision where it is what was proven, and generates merged boxes
    /// elsewhere.
    #[export_group(name = "Collision")]
    #[export(enum = (Auto = 0, Tiles = 1, Generated = 2))]
    collision_mode: i64,
    /// The physics layers of the terrain. With none ticked, it is on those of the TileSet.
    #[export(flags_2d_physics)]
    collision_layer: u32,
    /// A layer of yours to paint the ground into. `clear()` puts back what it held. With no
    /// `catalog`, its TileSet is used.
    #[export_group(name = "Your Layers")]
    #[export]
    #[var(get, set)]
    ground_target: Option<Gd<TileMapLayer>>,
    /// The same for the platforms. It can be the same layer.
    #[export]
    #[var(get, set)]
    platform_target: Option<Gd<TileMapLayer>>,
    /// The player that your scene has. It is put on the start, and no other is made.
    #[export_group(name = "Your Nodes")]
    #[export]
    #[var(get)]
    player_node: Option<Gd<Node2D>>,
    /// Your camera, which gets the map's bounds as its limits. One inside the player is found by
    /// itself.
    #[export]
    #[var(get)]
    camera_node: Option<Gd<Camera2D>>,
    /// A node that your game respawns the player at. It is put where the player's origin begins.
    #[export]
    #[var(get)]
    start_marker: Option<Gd<Node2D>>,
    /// Your goal. It is put on the map's goal, and `goal_reached` still comes.
    #[export]
    #[var(get)]
    goal_node: Option<Gd<Node2D>>,
    /// Your kill zone. It is put below the map, and stretched to the map's width unless it is
    /// endless.
    #[export]
    #[var(get)]
    kill_zone: Option<Gd<Node2D>>,
    /// The hand-made level that maps take the place of. The dock's Make More Like This sets it.
    #[export]
    #[var(get)]
    adopted_level: Option<Gd<FootholdAdoptedLevel>>,
    /// The physics layers that hazards are on, for a game whose player looks for them with an area
    /// of its own.
    #[export_group(name = "Your Hazards")]
    #[export(flags_2d_physics)]
    hazard_layer: u32,
    /// The groups that hazards are in.
    #[export]
    hazard_groups: PackedStringArray,
    /// The ids of warnings that are not logged, such as "tilted" or "no_pen:slime". The dock's
    /// Accept Warnings adds them. `get_warnings()` still has those warnings.
    #[export_group(name = "Warnings")]
    #[export]
    pub accepted_warnings: PackedStringArray,
    /// Called for each marker once collision works, with the Dictionary of
    /// `MapBlueprint.get_markers()` and also `position`, `scene`, `enemy_id` and `patrol_bounds`.
    /// Return a Node or true to take over, or null to leave it to the applier.
    #[var(usage_flags = [NONE])]
    #[init(val = Callable::invalid())]
    spawn_hook: Callable,
    last_error: Option<ApplyError>,
    pub warnings: Vec<BuildWarning>,
    pending: Option<Request>,
    is_swapping: bool,
    unannounced: Option<Unannounced>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for MapApplier {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => unbound(self, Self::carry_out),
            CanvasItemNotification::POST_ENTER_TREE if self.unannounced.is_some() => {
                later(&self.to_gd(), Self::carry_out)
            }
            CanvasItemNotification::ENTER_TREE if in_editor() => {
                self.base_mut().set_notify_transform(true)
            }
            // A map that was saved with the scene takes the level's place before anything is ready.
            CanvasItemNotification::ENTER_TREE if !self.base().is_node_ready() => {
                if let Some((level, map)) = self.get_adopted_level().zip(self.made()) {
                    unbound(self, |_| {
                        FootholdAdoptedLevel::make_way_for(&level, &map, space_of(&map))
                    });
                }
            }
            CanvasItemNotification::TRANSFORM_CHANGED => {
                self.base_mut().update_configuration_warnings()
            }
            // The user's layers are restored here. One that outlives the applier would otherwise
            // keep its cells and lose their collision.
            CanvasItemNotification::PREDELETE => {
                let borrowed_layers =
                    self.made().map(|map| borrowed_layers_of(&map)).unwrap_or_default();
                borrowed_layers
                    .iter()
                    .rev()
                    .map(Gd::bind)
                    .filter(|borrowed| {
                        borrowed.get_layer().is_some_and(|layer| layer.is_inside_tree())
                    })
                    .for_each(|borrowed| borrowed.give_back());
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let place = self.get_ground_target().map_or_else(|| self.to_gd().upcast(), Gd::upcast);
        let (error, mut warnings) = match self.review() {
            Ok(warnings) => (None, warnings),
            Err(error) => (Some(error), Vec::new()),
        };
        warnings.extend(tilt_warning(global_transform_of(&place)));
        warnings.retain(|warning| !warning.is_accepted(&self.accepted_warnings));
        string_array(
            error.iter().map(ToString::to_string).chain(warnings.iter().map(ToString::to_string)),
        )
    }
}

#[godot_api]
impl MapApplier {
    /// The `collision_mode` that chooses for each layer, and warns when it generates.
    #[constant]
    const COLLISION_AUTO: i64 = 0;
    /// The `collision_mode` that always uses the tiles' own collision, and warns if that is not
    /// what was proven.
    #[constant]
    const COLLISION_TILES: i64 = 1;
    /// The `collision_mode` that always generates merged boxes. It is the fastest.
    #[constant]
    pub const COLLISION_GENERATED: i64 = 2;

    /// A map was built, and its collision is ready.
    #[signal]
    fn applied(map: Gd<MapBlueprint>);

    /// The same for a dungeon.
    #[signal]
    fn dungeon_applied(map: Gd<FootholdDungeonBlueprint>);

    /// The map is about to be removed. Take pooled nodes back now.
    #[signal]
    pub fn clearing();

    /// The player touched the goal. It is safe to generate, apply or clear from here.
    #[signal]
    fn goal_reached();

    /// The player came to a `FootholdCheckpoint` for the first time.
    #[signal]
    fn checkpoint_reached(checkpoint: Gd<Node2D>);

    /// The player took a `FootholdCollectible`.
    #[signal]
    fn collected(collectible: Gd<Node2D>);

    /// A body that is not static fell out of the map.
    #[signal]
    fn fell(body: Gd<Node2D>);

    /// A body that is not static began to touch spikes, a falling trap or another `FootholdHazard`.
    #[signal]
    fn hazard_touched(body: Gd<Node2D>);

    /// The player entered the boss's arena, and its gate shut.
    #[signal]
    fn boss_fight_started();

    /// For a health bar. It comes just after `boss_fight_started`, whenever the boss's `hit_points`,
    /// `health` or `hp` changes during the fight, and with 0 when the fight is won.
    #[signal]
    fn boss_health_changed(health: f64, max_health: f64);

    /// The boss is gone, and the goal is open.
    #[signal]
    fn boss_defeated();

    /// Builds the map in place of the last one. Collision works when this returns. From a physics
    /// callback such as `body_entered`, the work is done later in the same frame: wait for
    /// `applied`. On an error the last map stays, and `get_last_error()` says why.
    #[func(gd_self)]
    pub fn apply(this: Gd<Self>, map: Option<Gd<MapBlueprint>>) -> Error {
        Self::apply_any(this, map.map(Gd::upcast))
    }

    /// The same for a dungeon, which is followed by `dungeon_applied`. A `FootholdDungeon` runs its
    /// doors and fights.
    #[func(gd_self)]
    pub fn apply_dungeon(this: Gd<Self>, map: Option<Gd<FootholdDungeonBlueprint>>) -> Error {
        Self::apply_any(this, map.map(Gd::upcast))
    }

    /// Removes what `apply()` made, and nothing else. Your own layers get back what they held.
    #[func(gd_self)]
    pub fn clear(this: Gd<Self>) {
        Self::request(this, Request::Clear);
    }

    /// Why the last `apply()` failed, or an empty string if it did not.
    #[func]
    pub fn get_last_error(&self) -> GString {
        error_text(self.last_error.as_ref())
    }

    /// What was left out of the last map or done another way, and why. Each is logged when it first
    /// comes.
    #[func]
    pub fn get_warnings(&self) -> PackedStringArray {
        string_array(&self.warnings)
    }

    #[func(gd_self)]
    fn _own_the_map(this: Gd<Self>) {
        let made = this.bind().made();
        if let Some(map) = made {
            give_owner(unowned_under(map), &scene_of(&this.clone().upcast()));
        }
        if is_authoring() {
            let adopted = this.bind().adopted();
            let camera = this.bind().get_camera();
            let changed = adopted.nodes().map(Gd::upcast).chain(camera.map(Gd::upcast));
            let level = this.bind().get_adopted_level();
            let of_level = level.iter().flat_map(|level| level.bind().all_replaced());
            let holders = level
                .iter()
                .flat_map(|level| level.bind().layers())
                .map(|layer| holder_of(&layer).upcast());
            for node in changed.chain(of_level).chain(holders) {
                save_changes_to(&node, &scene_of(&this.clone().upcast()));
            }
        }
    }

    #[func]
    fn get_player_node(&self) -> Option<Gd<Node2D>> {
        alive(&self.player_node)
    }

    #[func]
    fn get_camera_node(&self) -> Option<Gd<Camera2D>> {
        alive(&self.camera_node)
    }

    #[func]
    fn get_start_marker(&self) -> Option<Gd<Node2D>> {
        alive(&self.start_marker)
    }

    #[func]
    fn get_goal_node(&self) -> Option<Gd<Node2D>> {
        alive(&self.goal_node)
    }

    #[func]
    fn get_kill_zone(&self) -> Option<Gd<Node2D>> {
        alive(&self.kill_zone)
    }

    #[func]
    pub fn get_adopted_level(&self) -> Option<Gd<FootholdAdoptedLevel>> {
        alive(&self.adopted_level)
    }

    #[func]
    fn set_catalog(&mut self, catalog: Option<Gd<MapResourceCatalog>>) {
        replace_watched(self, |node| &mut node.catalog, catalog);
    }

    #[func]
    fn set_theme(&mut self, theme: Option<Gd<StageThemeProfile>>) {
        replace_watched(self, |node| &mut node.theme, theme);
    }

    #[func]
    fn get_ground_target(&self) -> Option<Gd<TileMapLayer>> {
        alive(&self.ground_target)
    }

    #[func]
    fn set_ground_target(&mut self, layer: Option<Gd<TileMapLayer>>) {
        self.ground_target = layer;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_platform_target(&self) -> Option<Gd<TileMapLayer>> {
        alive(&self.platform_target)
    }

    #[func]
    fn set_platform_target(&mut self, layer: Option<Gd<TileMapLayer>>) {
        self.platform_target = layer;
        self.base_mut().update_configuration_warnings();
    }
}

impl MapApplier {
    /// Builds either kind of blueprint, and gives the code that scripts get.
    pub fn apply_any(this: Gd<Self>, map: Option<Gd<Resource>>) -> Error {
        match Self::try_apply(this, map) {
            Ok(()) => Error::OK,
            Err(error) => error.code(),
        }
    }

    /// Builds either kind of blueprint. An error is logged too.
    pub fn try_apply(mut this: Gd<Self>, map: Option<Gd<Resource>>) -> Result<(), ApplyError> {
        let request = this.bind().prepare(map);
        this.bind_mut().last_error = request.as_ref().err().cloned();
        Self::request(this, request.inspect_err(|error| godot_error!("{error}"))?);
        Ok(())
    }

    /// Checks the settings, with no map.
    fn review(&self) -> Result<Vec<BuildWarning>, ApplyError> {
        let asset_set = self.asset_set(None)?;
        self.check_targets(&asset_set)?;
        Ok(BuildWarning::of_assets(&asset_set))
    }

    /// The user's layers for the ground and for the platforms.
    pub fn targets(&self) -> [Option<Gd<TileMapLayer>>; 2] {
        [self.get_ground_target(), self.get_platform_target()]
    }

    pub fn adopted(&self) -> AdoptedNodes {
        AdoptedNodes {
            player: self.get_player_node(),
            camera: self.get_camera_node(),
            start_marker: self.get_start_marker(),
            goal: self.get_goal_node(),
            kill_zone: self.get_kill_zone(),
        }
    }

    fn warn_of(&mut self, warnings: Vec<BuildWarning>) {
        let before = std::mem::take(&mut self.warnings);
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                if !before.contains(&warning) {
                    log_warning(
                        &warning,
                        &self.accepted_warnings,
                        self.get_adopted_level().is_some(),
                    );
                }
                self.warnings.push(warning);
            }
        }
    }
}

#[godot_dyn]
impl LevelHost for MapApplier {
    fn level_root(&self) -> Option<Gd<Node>> {
        self.get_adopted_level()?.get_parent()
    }
}
