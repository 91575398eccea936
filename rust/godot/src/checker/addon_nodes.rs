//! Reads Foothold's own nodes, and what an applier has put on a map's markers, as the proof knows
//! them.

use foothold_core::check::doubt::Unknown;
use foothold_core::{Cell, Level, Marker, MarkerKind, Material, Point};
use godot::classes::{CollisionObject2D, CollisionShape2D};
use godot::prelude::*;

use super::objects::{ObjectRole, is_switched_off};
use super::platforms::MAY_LEAD_FARTHER;
use super::reading::{Gimmick, LevelReader, ReadSpawn, feet_of};
use super::shapes::{Shape, ShapeOutline, corners_of};
use crate::actors::timed::TimedNode;
use crate::actors::{
    FootholdBossArena, FootholdDoor, FootholdEnemy, FootholdFallingTrap, FootholdLadder,
    FootholdMovingPlatform, FootholdObstacle, FootholdSpring, SpawnPoint,
};
use crate::applier::build::{PROPS, SIDE_WALLS, THINGS, WALLS};
use crate::catalog::Slot;
use crate::engine::{SPAWNED, global_transform_of, is_ours, self_and_ancestors};
use foothold_core::TimedKind;

/// Those of Foothold's nodes whose children may be the game's own terrain.
const CONTAINERS: [&str; 5] =
    ["MapApplier", "MapGenerator", "FootholdStreamer", "FootholdDungeon", "FootholdTileCollision"];
/// What an applier keeps out of the player's way, whatever scene it is.
const BYSTANDERS: [Slot; 5] =
    [Slot::Prop, Slot::Npc, Slot::Supply, Slot::Collectible, Slot::Checkpoint];

impl LevelReader<'_> {
    /// The role of one of the addon's objects. It is None for an object of the game's, and
    /// Some(None) for one whose shapes do not matter.
    pub fn role_of_ours(&self, object: &Gd<CollisionObject2D>) -> Option<Option<ObjectRole>> {
        let is_generated =
            object.get_parent().is_some_and(|parent| parent.is_class("FootholdTileCollision"));
        let mut role = None;
        for node in self_and_ancestors(&object.clone().upcast())
            .take_while(|node| node == self.root || self.root.is_ancestor_of(node))
        {
            let slot = self.slot_of(&node);
            let is_an_enemy = node.has_meta(SPAWNED) || node.is_in_group(FootholdEnemy::GROUP);
            if node.is_class("FootholdHazard") || slot == Some(Slot::Gimmick) {
                role = Some(Some(ObjectRole::OUR_HAZARD));
            } else if is_an_enemy
                || self.is_a_maps_walls(&node)
                || slot.is_some_and(|slot| BYSTANDERS.contains(&slot))
                || (is_ours(&node) && !CONTAINERS.iter().any(|class| node.is_class(*class)))
            {
                return Some(None);
            }
        }
        // Generated collision also has the shapes that the player passes through.
        let is_passed = is_generated && object.get_collision_layer() & self.player.mask == 0;
        role.or(is_passed.then_some(None))
    }

    /// The slot that an applier has filled with a node, by the name that it gave it.
    pub fn slot_of(&self, node: &Gd<Node>) -> Option<Slot> {
        let holder = node
            .get_parent()
            .filter(|holder| holder.get_name() == THINGS || holder.get_name() == PROPS)?;
        holder.get_parent().filter(|map| self.is_a_map(map))?;
        let name = node.get_name().to_snake_case().to_string();
        Slot::named(name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_'))
            .ok()
    }

    /// Whether it is an area that a game's script has spawned for the goal or a collectible of a
    /// map. Some games do that for each such tile that they find in a layer.
    pub fn stands_for_a_marker(&self, node: &Gd<Node2D>, level: &Level) -> bool {
        let at = self.in_tiles(global_transform_of(node).origin);
        let cell = Cell::new(at.x.floor() as i32, at.y.floor() as i32);
        node.is_class("Area2D")
            && node.get_owner().is_none()
            && !is_ours(node)
            && !node.is_in_group(&self.options.hazard_group)
            && (cell == level.goal || level.collectibles.contains(&cell))
    }

    fn is_a_maps_walls(&self, node: &Gd<Node>) -> bool {
        node.get_name() == WALLS && node.get_parent().is_some_and(|map| self.is_a_map(&map))
    }

    /// Ground that collides only along its outline is open at a map's sides, and these walls close it.
    fn add_side_walls(&mut self, walls: &Gd<CollisionObject2D>) {
        for side in
            SIDE_WALLS.iter().filter_map(|name| walls.try_get_node_as::<CollisionShape2D>(*name))
        {
            let Some(shape) = side.get_shape().filter(|_| !side.is_disabled()) else { continue };
            let rect = global_transform_of(&side.upcast()) * shape.get_rect();
            let faces = [rect.position, rect.end()].map(|corner| self.in_tiles(corner).x);
            self.reading.side_walls.push(faces);
        }
    }

    /// Whether it is the root of what an applier or a streamer has built.
    fn is_a_map(&self, node: &Gd<Node>) -> bool {
        let builder = self_and_ancestors(node)
            .take(3)
            .any(|node| node.is_class("MapApplier") || node.is_class("FootholdStreamer"));
        builder && node.get_name().begins_with("Map")
    }

    /// Adds what is known of a node by its class or its slot, and not by its shapes.
    pub fn add_marker(&mut self, node: &Gd<Node2D>) {
        if node.clone().try_cast().is_ok_and(|object| is_switched_off(&object)) {
            return;
        }
        let as_node = node.clone().upcast::<Node>();
        let group = &self.options.collectible_group;
        let slot = self.slot_of(&as_node);
        let feet = || self.in_tiles(feet_of(node));
        if node.is_class("FootholdCollectible")
            || slot == Some(Slot::Collectible)
            || (!group.is_empty() && node.is_in_group(group))
        {
            self.reading.collectibles.push(feet());
        } else if node.is_class("FootholdCheckpoint") || slot == Some(Slot::Checkpoint) {
            self.reading.checkpoints.push(feet());
        }
        if let Ok(walls) = node.clone().try_cast()
            && self.is_a_maps_walls(&as_node)
            && !self.options.is_for_edits
        {
            self.add_side_walls(&walls);
        }
        if let Ok(timed) = node.clone().try_dynify::<dyn TimedNode>() {
            self.add_timed(node, &*timed.dyn_bind());
        }
        let origin = self.in_tiles(global_transform_of(node).origin);
        match_class! { node.clone(),
            point @ SpawnPoint => {
                let point = point.bind();
                let (patrol, formation, enemy) = (point.patrol_tiles, point.formation.to_vec(), point.stated_enemy());
                self.reading.spawns.push(ReadSpawn { feet: origin, patrol, formation, enemy });
            },
            falling_trap @ FootholdFallingTrap => {
                let size = [1, falling_trap.bind().height_tiles.round().max(1.0) as i32];
                self.reading.gimmicks.push(Gimmick { kind: MarkerKind::FallingTrap, feet: origin, size });
            },
            arena @ FootholdBossArena => {
                let feet = Point::new(origin.x + 0.25, origin.y);
                let size = [arena.bind().width_tiles as i32, 1];
                self.reading.gimmicks.push(Gimmick { kind: MarkerKind::Arena, feet, size });
            },
            ladder @ FootholdLadder => self.add_trigger(node, Material::Ladder, ladder.bind().rungs()),
            spring @ FootholdSpring => {
                let spring = spring.bind();
                self.add_trigger(node, Material::Spring(spring.own_speed()), spring.trigger());
            },
            platform @ FootholdMovingPlatform => self.add_moving_platform(&platform),
            door @ FootholdDoor => if door.bind().state != FootholdDoor::STATE_OPEN && !self.options.is_for_edits {
                self.add_block(node, "is a door that is shut now");
            },
            _obstacle @ FootholdObstacle => if !self.options.is_for_edits {
                self.add_block(node, "is an obstacle that can be broken");
            },
            _ => {},
        }
    }

    /// Such a node makes its shape only when it is ready, so outside the tree it has none to read.
    fn add_trigger(&mut self, node: &Gd<Node2D>, material: Material, rect: Rect2) {
        let outline = ShapeOutline::Convex(corners_of(rect).to_vec());
        let shape = Shape::plain(outline, global_transform_of(node));
        let node = node.clone().upcast();
        if self.why_elsewhere(&node).is_none() {
            self.add_shape(&node, shape, self.marked_role(&node, material));
        }
    }

    fn add_timed(&mut self, node: &Gd<Node2D>, timed: &dyn TimedNode) {
        /// How far from the middle of a cell its first cell may be, in tiles.
        const SLACK: f64 = 0.02;
        let schedule = timed.schedule();
        let to_world = global_transform_of(node);
        let middle = self.in_tiles(to_world * timed.to_its_cell());
        // Its origin lies on the border of that cell, so this is half a tile if its tiles are the level's.
        let half_a_tile = (self.in_tiles(to_world.origin).y - middle.y).abs();
        let is_on_the_grid = [middle.x, middle.y, half_a_tile]
            .iter()
            .all(|at| (at - at.floor() - 0.5).abs() <= SLACK);
        let [columns, rows] = [schedule.columns(), schedule.rows()];
        let corner = Vector2::new(
            middle.x as f32 - 0.5 + columns.start as f32,
            middle.y as f32 - 0.5 + rows.start as f32,
        );
        let size = Vector2::new(columns.len() as f32, rows.len() as f32);
        let (to_world, node) = (self.reading.to_world, node.clone().upcast());
        if !is_on_the_grid || half_a_tile > 1.0 || schedule.fault().is_some() {
            let reason =
                "is a timed node that is off the tile grid, or has settings that can't be proven";
            return self.doubt(
                &node,
                reason,
                Unknown::Effect,
                to_world,
                &corners_of(Rect2::new(corner, size)),
            );
        }
        self.reading.timed.push((middle, schedule));
        if schedule.kind == TimedKind::Ferry {
            let track = Rect2::new(corner, size - Vector2::new(0.0, 0.5));
            self.doubt(&node, MAY_LEAD_FARTHER, Unknown::Ride, to_world, &corners_of(track));
        }
    }

    fn add_moving_platform(&mut self, platform: &Gd<FootholdMovingPlatform>) {
        let node = platform.clone().upcast::<Node2D>();
        let to_world = global_transform_of(&node) * node.get_transform().affine_inverse();
        let middle = self.in_tiles(to_world * (node.get_position() + platform.bind().way_home()));
        if self.slot_of(&node.clone().upcast()).is_none() {
            self.add_shuttle(platform, middle);
        }
        let left = middle.x - f64::from(Marker::MOVER_TILES) / 2.0;
        let top = middle.y.round();
        let width = Marker::MOVER_TILES + platform.bind().travel_tiles.ceil() as i32;
        let feet = Point::new(left + 0.5, top + 1.0);
        self.reading.gimmicks.push(Gimmick {
            kind: MarkerKind::MovingPlatform,
            feet,
            size: [width, 1],
        });
        let track = corners_of(Rect2::from_components(left as f32, top as f32, width as f32, 0.5));
        let to_world = self.reading.to_world;
        self.doubt(&node.upcast(), MAY_LEAD_FARTHER, Unknown::Ride, to_world, &track);
    }
}
