//! Finds the parts of what an applier has built.

use godot::classes::{Camera2D, TileMapLayer};
use godot::prelude::*;

use super::borrowed_layer::FootholdBorrowedLayer;
use super::build::{ARENA, CAMERA, FLOOR, GOAL, GROUND, PLATFORMS, PLAYER};
use super::{MADE_FROM, MapApplier, PLAYED_AS, TILE_SIZE};
use crate::actors::{FootholdBossArena, FootholdGoal, SpawnPoint};
use crate::engine::{all_under, global_transform_of, read_meta};
use crate::resources::{FootholdDungeonBlueprint, MapBlueprint};
use crate::units::ART_TILE;

#[godot_api(secondary)]
impl MapApplier {
    /// The stage that is built now, or null.
    #[func]
    pub fn get_map(&self) -> Option<Gd<MapBlueprint>> {
        read_meta(&*self.made()?, MADE_FROM)
    }

    /// The dungeon that is built now, or null.
    #[func]
    pub fn get_dungeon(&self) -> Option<Gd<FootholdDungeonBlueprint>> {
        read_meta(&*self.made()?, MADE_FROM)
    }

    /// The layer of a dungeon's floor, which is its back wall in side view. Null for a stage.
    #[func]
    fn get_floor_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.layer(FLOOR)
    }

    /// The layer of solid tiles, or null if no map is built.
    #[func]
    fn get_ground_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.layer(GROUND)
    }

    /// The layer of one-way platforms. Null if no map is built, or if platforms are scenes.
    #[func]
    fn get_platform_layer(&self) -> Option<Gd<TileMapLayer>> {
        self.layer(PLATFORMS).or_else(|| {
            self.get_ground_layer().filter(|ground| {
                self.get_platform_target().as_ref() == Some(ground)
                    || self.get_adopted_level().is_some()
            })
        })
    }

    /// The player, or null if there is none.
    #[func]
    pub fn get_player(&self) -> Option<Gd<Node2D>> {
        self.get_player_node().or_else(|| self.part(PLAYER))
    }

    /// The camera that shows the map: `camera_node`, one inside the player, or else its own
    /// `FootholdCamera`. Null if there is none.
    #[func]
    pub fn get_camera(&self) -> Option<Gd<Camera2D>> {
        let inner = || all_under(self.get_player()?.upcast_ref()).into_iter().next();
        self.get_camera_node().or_else(inner).or_else(|| self.part(CAMERA))
    }

    /// The spawn points of the built map, the boss's too, from left to right.
    #[func]
    fn get_spawn_points(&self) -> Array<Gd<SpawnPoint>> {
        let mut points: Vec<Gd<SpawnPoint>> =
            self.made().map(|map| all_under(&map)).unwrap_or_default();
        let x = |point: &Gd<SpawnPoint>| global_transform_of(&point.clone().upcast()).origin.x;
        points.sort_by(|one, other| x(one).total_cmp(&x(other)));
        points.into_iter().collect()
    }

    /// The built map's rectangle in the world, or an empty one.
    #[func]
    pub fn get_world_bounds(&self) -> Rect2 {
        let size = self.built_size() * self.built_tile_size();
        let root = self.made().and_then(|root| root.try_cast().ok());
        root.map(|root| global_transform_of(&root) * Rect2::new(Vector2::ZERO, size.to_vector2()))
            .unwrap_or_default()
    }

    /// The goal, or null if there is none.
    #[func]
    pub fn get_goal(&self) -> Option<Gd<FootholdGoal>> {
        self.part(GOAL)
    }

    /// The boss's arena, or null if there is none.
    #[func]
    pub fn get_boss_arena(&self) -> Option<Gd<FootholdBossArena>> {
        self.part(ARENA)
    }
}

impl MapApplier {
    /// The blueprint of the cells as they were built.
    pub fn played_map(&self) -> Option<Gd<MapBlueprint>> {
        let made = self.made()?;
        read_meta(&made, PLAYED_AS).or_else(|| read_meta(&made, MADE_FROM))
    }

    pub fn made(&self) -> Option<Gd<Node>> {
        self.base().get_children().iter_shared().find(|child| child.has_meta(MADE_FROM))
    }

    /// The built map's columns and rows.
    pub fn built_size(&self) -> Vector2i {
        let dungeon = || self.get_dungeon().map(|map| map.bind().get_size());
        self.get_map().map(|map| map.bind().get_size()).or_else(dungeon).unwrap_or_default()
    }

    pub fn built_tile_size(&self) -> Vector2i {
        self.made().and_then(|map| read_meta(&map, TILE_SIZE)).unwrap_or(ART_TILE)
    }

    fn part<T: Inherits<Node>>(&self, name: &str) -> Option<Gd<T>> {
        self.made()?.try_get_node_as(name)
    }

    fn layer(&self, name: &str) -> Option<Gd<TileMapLayer>> {
        self.part(name).or_else(|| self.part::<FootholdBorrowedLayer>(name)?.bind().get_layer())
    }
}
