//! Makes the nodes of one map, outside the tree.

use std::sync::Arc;

use foothold_core::autotile::Lookup;
use foothold_core::{Blueprint, Point, Spawn, Tile};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::{StaticBody2D, TileMapLayer};
use godot::prelude::*;

use super::paint::{TileId, paint};
use super::{Dressing, backdrop};
use crate::actors::parts::box_shape;
use crate::actors::{FootholdCamera, FootholdGoal, FootholdPlayer, SpawnPoint};
use crate::resources::JumpProfile;
use crate::units::TileScale;

pub const GROUND: &str = "Ground";
pub const PLATFORMS: &str = "Platforms";
pub const GOAL: &str = "Goal";
pub const PLAYER: &str = "Player";

/// How far the side walls reach above and below the map, and how thick they are, in tiles.
const WALL_REACH: f64 = 256.0;
const WALL_THICKNESS: f64 = 4.0;

pub struct Build {
    pub blueprint: Arc<Blueprint>,
    pub dressing: Dressing,
    pub entities: bool,
    pub enemies: bool,
}

impl Build {
    pub fn scene(&self, applier: &Gd<Node2D>) -> Gd<Node2D> {
        let mut root = Node2D::new_alloc();
        root.set_name("Map");
        root.set_texture_filter(TextureFilter::NEAREST);
        let origin_x = if applier.is_inside_tree() {
            applier.get_global_position().x
        } else {
            applier.get_position().x
        };
        add(
            &mut root,
            "Backdrop",
            &backdrop::build(&self.dressing, self.scale(), self.size(), origin_x),
        );
        add(&mut root, GROUND, &self.layer(Tile::Solid, &self.dressing.ground));
        add(&mut root, PLATFORMS, &self.layer(Tile::Platform, &self.dressing.platforms));
        add(&mut root, "Walls", &self.walls());
        if self.entities {
            add(&mut root, GOAL, &self.goal());
            for (spawn, number) in
                self.blueprint.level().spawns.iter().filter(|_| self.enemies).zip(1..)
            {
                add(&mut root, &format!("SpawnPoint{number}"), &self.spawn_point(spawn));
            }
            let player = self.player();
            add(&mut root, PLAYER, &player);
            add(
                &mut root,
                "Camera",
                &FootholdCamera::following(
                    player,
                    Rect2::new(Vector2::ZERO, self.size()),
                    self.tile_size(),
                ),
            );
        }
        root
    }

    fn tile_size(&self) -> Vector2i {
        self.dressing.tile_set.get_tile_size()
    }

    fn scale(&self) -> TileScale {
        TileScale::local(self.tile_size())
    }

    fn size(&self) -> Vector2 {
        let grid = &self.blueprint.level().grid;
        self.scale().pixels(Point::new(grid.width().into(), grid.height().into()))
    }

    fn layer(&self, kind: Tile, lookup: &Lookup<TileId>) -> Gd<TileMapLayer> {
        let mut layer = TileMapLayer::new_alloc();
        layer.set_tile_set(&self.dressing.tile_set);
        paint(&mut layer, &self.blueprint, kind, lookup);
        layer
    }

    fn walls(&self) -> Gd<StaticBody2D> {
        let mut walls = StaticBody2D::new_alloc();
        let (size, extra) =
            (self.size(), self.scale().pixels(Point::new(WALL_THICKNESS, WALL_REACH)));
        for (name, x) in [("Left", -extra.x), ("Right", size.x)] {
            add(
                &mut walls,
                name,
                &box_shape(Rect2::from_components(x, -extra.y, extra.x, size.y + 2.0 * extra.y)),
            );
        }
        walls
    }

    fn instance(&self, scene: &Gd<PackedScene>, feet: Point) -> Gd<Node2D> {
        let mut node = scene.try_instantiate_as::<Node2D>().unwrap_or_else(Node2D::new_alloc);
        node.set_position(self.scale().pixels(feet));
        node
    }

    fn goal(&self) -> Gd<Node2D> {
        let node = self.instance(&self.dressing.goal, self.blueprint.level().goal.feet());
        if let Ok(mut goal) = node.clone().try_cast::<FootholdGoal>() {
            goal.bind_mut().tile_size = self.tile_size();
        }
        node
    }

    fn player(&self) -> Gd<Node2D> {
        let node = self.instance(&self.dressing.player, self.blueprint.proof().start());
        if let Ok(mut player) = node.clone().try_cast::<FootholdPlayer>() {
            let (mut player, profile) = (player.bind_mut(), self.blueprint.profile());
            player.tile_size = self.tile_size();
            player.jump_profile = Some(JumpProfile::from_core(profile));
            player.fall_limit =
                self.size().y + self.scale().size().y * (profile.body_size[1] as f32 + 1.0);
        }
        node
    }

    fn spawn_point(&self, spawn: &Spawn) -> Gd<SpawnPoint> {
        let mut node = SpawnPoint::new_alloc();
        node.set_position(self.scale().pixels(spawn.cell.feet()));
        let mut point = node.bind_mut();
        point.enemy_scene =
            Some(if spawn.flying { &self.dressing.flyer } else { &self.dressing.walker }.clone());
        point.tile_size = self.tile_size();
        point.patrol_tiles = Vector2::new(
            (spawn.patrol_left - spawn.cell.x) as f32 - 0.5,
            (spawn.patrol_right - spawn.cell.x) as f32 + 0.5,
        );
        drop(point);
        node
    }
}

fn add<P: Inherits<Node>, C: Inherits<Node>>(parent: &mut Gd<P>, name: &str, child: &Gd<C>) {
    let mut child = child.clone().upcast::<Node>();
    child.set_name(name);
    parent.clone().upcast::<Node>().add_child(&child);
}
