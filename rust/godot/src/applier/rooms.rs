//! Makes what only a dungeon has: its doors and obstacles, the spawn points that wait for a fight,
//! and a walker.

use foothold_core::autotile::neighbours_of_kind;
use foothold_core::dungeon::{Area, DoorKind, Dungeon, Post, Role};
use foothold_core::picture::palette::ROCK;
use foothold_core::{Cell, Grid, Habitat, Point, Spawn, TileKind};
use godot::classes::{Polygon2D, TileMapLayer};
use godot::prelude::*;

use super::backdrop;
use super::build::Build;
use crate::actors::{
    ART, FootholdDoor, FootholdObstacle, FootholdWalker, PLAYER_LAYER, PhysicsLayers, SpawnPoint,
};
use crate::assets::{Prefab, PrefabRole};
use crate::catalog::Slot;
use crate::engine::add_named;
use crate::resources::Place;
use crate::tiles::cells::paint;
use crate::units::point_vector;

const ROOMS: &str = "Rooms";

/// A dungeon's nodes, by their paths in a built map.
#[derive(Clone, Copy)]
pub enum RoomNode {
    Room(usize),
    /// This and the following have the index of their room, and then their own index.
    Door(usize, usize),
    Obstacle(usize, usize),
    Post(usize, usize),
}

impl RoomNode {
    fn room_and_name(self) -> (Option<usize>, String) {
        match self {
            Self::Room(room) => (None, format!("Room{room}")),
            Self::Door(room, index) => (Some(room), format!("Door{index}")),
            Self::Obstacle(room, index) => (Some(room), format!("Obstacle{index}")),
            Self::Post(room, index) => (Some(room), format!("Spawn{index}")),
        }
    }

    /// None if a hand edit has removed it.
    pub fn find<T: Inherits<Node>>(self, map: &Gd<Node2D>) -> Option<Gd<T>> {
        let (room, name) = self.room_and_name();
        let folder = room.map(|room| format!("Room{room}/")).unwrap_or_default();
        map.is_instance_valid().then(|| map.try_get_node_as(&format!("{ROOMS}/{folder}{name}")))?
    }

    fn add(self, parent: &Gd<Node2D>, node: &Gd<impl Inherits<Node>>) {
        add_named(parent, &self.room_and_name().1, node);
    }
}

impl Build {
    pub(super) fn add_rooms(&self, root: &Gd<Node2D>, dungeon: &Dungeon) {
        let rooms = Node2D::new_alloc();
        for (index, room) in dungeon.rooms().iter().enumerate() {
            let node = Node2D::new_alloc();
            for door in &room.doors {
                RoomNode::Door(index, *door).add(&node, &self.door(dungeon, *door));
            }
            for (number, area) in room.obstacles.iter().enumerate() {
                let mut obstacle = self.block::<FootholdObstacle>(Slot::Obstacle, *area);
                obstacle.set_collision_layer(self.asset_set.physics.ground);
                obstacle.bind_mut().size_tiles = Vector2i::new(area.width, area.height);
                obstacle.bind_mut().tile_size = self.asset_set.tile_size;
                RoomNode::Obstacle(index, number).add(&node, &obstacle);
            }
            for (number, post) in room.posts.iter().enumerate() {
                if let Some(point) = &self.waiting_point(post) {
                    RoomNode::Post(index, number).add(&node, point);
                }
            }
            RoomNode::Room(index).add(&rooms, &node);
        }
        add_named(root, ROOMS, &rooms);
    }

    /// A dungeon with a floor has no sky, but dark rock around its rooms.
    pub(super) fn backdrop(&self, in_world: Transform2D) -> Gd<Node2D> {
        if self.blueprint.dungeon().is_none()
            || (self.asset_set.brush(Slot::Floor).is_none() && !self.blueprint.is_top_down())
        {
            return backdrop::build(&self.asset_set, self.blueprint.seed(), self.size(), in_world);
        }
        let mut rock = Polygon2D::new_alloc();
        let Vector2 { x, y } = self.size();
        rock.set_polygon(&[[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(Vector2::from_array).into());
        rock.set_color(Color::from_rgba8(ROCK[0], ROCK[1], ROCK[2], 255));
        rock.set_z_index(backdrop::Z_INDEX);
        rock.upcast()
    }

    pub(super) fn walker(&self, prefab: &Prefab, feet: Vector2) -> Gd<FootholdWalker> {
        // The addon's player scene is a platformer character, so it can't serve as a walker's look.
        let mut node = if prefab.make == PrefabRole::Art {
            prefab.in_our(feet)
        } else {
            FootholdWalker::new_alloc()
        };
        node.set_position(feet);
        self.fit_walker(&mut node);
        node
    }

    pub(super) fn fit_walker(&self, node: &mut Gd<FootholdWalker>) {
        let physics = self.asset_set.physics;
        let [width, height] = self.blueprint.body_size();
        if physics != PhysicsLayers::DEFAULT {
            physics.fit(node, PLAYER_LAYER, physics.player);
        }
        let mut walker = node.bind_mut();
        walker.tile_size = self.asset_set.tile_size;
        walker.body_size = point_vector(Point::new(width, height));
    }

    /// The catalog's enemies walk and fly as in a stage, so a top-down dungeon has none of them.
    fn waiting_point(&self, post: &Post) -> Option<Gd<SpawnPoint>> {
        let slot = if post.role == Role::Boss { Slot::Boss } else { Slot::WalkingEnemy };
        if !self.entities || !self.wants(slot) || self.blueprint.is_top_down() {
            return None;
        }
        let habitat = if post.role == Role::Ranged { Habitat::Air } else { Habitat::Ledge };
        let mut place = Place {
            slot,
            cell: post.cell,
            size: [1, 1],
            spawn: Some(Spawn { habitat, ..post.spawn() }),
            lineup: None,
        };
        let prefab = self.prefab_for(&mut place)?;
        let mut point = self.thing(&place, prefab).cast::<SpawnPoint>();
        point.bind_mut().initial_count = 0;
        Some(point)
    }

    fn door(&self, dungeon: &Dungeon, index: usize) -> Gd<FootholdDoor> {
        let door = dungeon.doors()[index];
        let mut node = self.block::<FootholdDoor>(Slot::Door, door.cells);
        if door.kind == DoorKind::Secret && index.is_multiple_of(2) {
            let wall = self.false_wall(dungeon, index, node.get_position());
            if let Some(wall) = &wall {
                add_named(&node, FootholdDoor::FALSE_WALL, wall);
            }
        }
        let mut own = node.bind_mut();
        own.size_tiles = Vector2i::new(door.cells.width, door.cells.height);
        own.tile_size = self.asset_set.tile_size;
        own.shut_layer = self.asset_set.physics.ground;
        own.state = FootholdDoor::at_first(door.kind);
        drop(own);
        node
    }

    /// Makes a patch of ground that hides a pair of secret doors.
    fn false_wall(
        &self,
        dungeon: &Dungeon,
        index: usize,
        door: Vector2,
    ) -> Option<Gd<TileMapLayer>> {
        let seed = dungeon.seed;
        let hole = dungeon.passage(index).joined(dungeon.passage(index ^ 1));
        let near = hole.grown(2, 2);
        let local = |cell: Cell| Cell::new(cell.x - near.x, cell.y - near.y);
        let mut whole = Grid::new(near.width, near.height);
        for cell in near.cells() {
            whole.put(
                local(cell).x,
                local(cell).y,
                if hole.contains(cell) {
                    TileKind::Solid
                } else {
                    dungeon.level().grid.kind_at(cell.x, cell.y)
                },
            );
        }
        if let Some(mut layer) = self.learned_patch(&whole, near.corner()) {
            layer.translate(-door);
            return Some(layer);
        }
        let brush = self.asset_set.brush(Slot::Ground)?;
        let mut layer = TileMapLayer::new_alloc();
        let tile = self.scale().size();
        let style = brush.style(seed, &self.ramps);
        layer.set_tile_set(&brush.tile_set);
        layer.set_collision_enabled(false);
        layer.set_scale(tile / brush.tile_set.get_tile_size().to_vector2());
        layer.set_position(Vector2::new(0.0, -style.inset * tile.y) - door);
        let solid = hole
            .grown(1, 1)
            .cells()
            .filter(|cell| whole.kind_at(local(*cell).x, local(*cell).y).is_solid());
        paint(
            &mut layer,
            solid.map(|cell| {
                (
                    cell,
                    style.lookup.pick(
                        neighbours_of_kind(&whole, local(cell), TileKind::Solid),
                        seed,
                        cell,
                    ),
                )
            }),
        );
        Some(layer)
    }

    /// The addon's node for some cells, with the catalog's art stretched over them.
    fn block<T: Inherits<Node2D> + godot::obj::NewAlloc>(&self, slot: Slot, area: Area) -> Gd<T> {
        let feet = self.scale().pixels(Point::new(area.middle().x, area.bottom().into()));
        let prefab = self.asset_set.pick(slot, self.blueprint.seed(), area.corner(), |_| true);
        let block = prefab.map_or_else(T::new_alloc, |prefab| prefab.in_our(feet));
        let mut node = block.clone().upcast::<Node2D>();
        node.set_position(feet);
        if let Some((prefab, mut art)) = prefab
            .filter(|prefab| prefab.make == PrefabRole::Art)
            .zip(node.try_get_node_as::<Node2D>(ART))
        {
            let size = self.scale().rect(area).size;
            let drawn = prefab.bounds.size;
            if slot == Slot::Door && size.x > size.y && drawn.x < drawn.y {
                art.set_rotation_degrees(90.0);
                art.set_position(-size / 2.0);
                art.set_scale(Vector2::new(size.y, size.x) / drawn);
            } else {
                art.set_scale(size / drawn);
            }
        }
        block
    }
}
