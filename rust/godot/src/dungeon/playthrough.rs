//! The state of one dungeon that is being played. Nothing here emits a signal.

use std::sync::Arc;

use foothold_core::dungeon::{Area, Drop, Dungeon, Errand, Progress, View};
use foothold_core::{Cell, Point};
use godot::prelude::*;

use super::drop_nodes::DropNodes;
use super::fight::Fight;
use crate::actors::FootholdDoor;
use crate::engine::global_transform_of;
use crate::scenes::measure::feet_and_size;
use crate::units::{TileScale, area_rect, cell_vector, point_vector};

/// How near to a door the body has to come to open it, in tiles.
const TOUCH: f32 = 0.15;

pub struct Playthrough {
    pub map: Arc<Dungeon>,
    pub progress: Progress,
    /// The built map.
    pub root: Gd<Node2D>,
    pub scale: TileScale,
    /// The player's box in the last tick, in tiles.
    pub body: Option<Rect2>,
    pub fight: Option<Fight>,
    pub drop_nodes: DropNodes,
    /// The player that was last measured, and the offset from its origin to its feet.
    feet: Option<(InstanceId, Vector2)>,
}

impl Playthrough {
    pub fn new(map: Arc<Dungeon>, progress: Progress, root: Gd<Node2D>, scale: TileScale) -> Self {
        Self {
            map,
            progress,
            root,
            scale,
            body: None,
            fight: None,
            drop_nodes: DropNodes::default(),
            feet: None,
        }
    }

    pub fn in_world(&self, tiles: Point) -> Vector2 {
        global_transform_of(&self.root) * self.scale.pixels(tiles)
    }

    pub fn bounds_of(&self, area: Area) -> Rect2 {
        global_transform_of(&self.root) * self.scale.rect(area)
    }

    pub fn tiles_at(&self, position: Vector2) -> Point {
        self.scale.tiles(global_transform_of(&self.root).affine_inverse() * position)
    }

    pub fn room_at(&self, point: Point) -> Option<usize> {
        let cell = Cell::new(point.x.floor() as i32, point.y.floor() as i32);
        Some(self.progress.room)
            .filter(|room| self.map.rooms()[*room].area.contains(cell))
            .or_else(|| self.map.room_at(cell))
    }

    pub fn door_state(&self, door: usize) -> i64 {
        let own = self.map.doors()[door];
        match &self.fight {
            _ if !self.progress.is_open(&self.map, door) => FootholdDoor::at_first(own.kind),
            Some(fight) if fight.room == own.room => FootholdDoor::STATE_SHUT,
            _ => FootholdDoor::STATE_OPEN,
        }
    }

    /// The locked or secret door of the player's room that the body touches.
    pub fn door_at(&self, body: Rect2) -> Option<usize> {
        let is_touched = |door: &&usize| {
            area_rect(self.map.doors()[**door].cells).to_rect2().intersects(body.grow(TOUCH))
        };
        self.map.rooms()[self.progress.room]
            .doors
            .iter()
            .filter(|door| !self.progress.is_open(&self.map, **door))
            .find(is_touched)
            .copied()
    }

    /// Where an enemy's origin goes from above, and its feet in side view.
    pub fn place_of(&self, cell: Cell) -> Point {
        if self.map.view() == View::Side { cell.feet() } else { Area::of(cell).middle() }
    }

    pub fn describe_drop(&self, index: usize) -> VarDictionary {
        let Drop { room, cell, item, .. } = &self.progress.drops[index];
        vdict! {
            "index" => index as i64,
            "item" => item.as_str(),
            "room" => *room as i64,
            "cell" => cell_vector(*cell),
            "position" => self.in_world(Area::of(*cell).middle()),
        }
    }

    pub fn lying(&self) -> impl Iterator<Item = (usize, &Drop)> {
        self.progress.drops.iter().enumerate().filter(|(_, drop)| !drop.is_taken)
    }

    /// Notes where the player is, and gives its box in tiles.
    pub fn observe(&mut self, player: &Gd<Node2D>) -> Rect2 {
        let id = player.instance_id();
        self.feet.take_if(|(measured, _)| *measured != id);
        let (_, to_feet) = *self.feet.get_or_insert_with(|| (id, feet_and_size(player)[0]));
        let feet = self.tiles_at(player.get_global_position() + to_feet);
        let [width, height] = self.map.body_size();
        let corner = Point::new(feet.x - width / 2.0, feet.y - height);
        *self.body.insert(Rect2::new(point_vector(corner), point_vector(Point::new(width, height))))
    }

    /// Notes that the player has come into another room, and through which door.
    pub fn enter_room(&mut self, room: usize, from: usize) {
        let doors = &self.map.rooms()[room].doors;
        let door = doors.iter().find(|door| self.map.beyond(**door) == from);
        self.progress.door = door.or(doors.first().filter(|_| room != 0)).copied();
        self.progress.room = room;
        self.progress.entered.insert(room);
    }

    /// Where the player's feet go in its room after a death or a load, in the world.
    pub fn resting_position(&self) -> Vector2 {
        self.in_world(self.map.feet_in(self.progress.resting_cell(&self.map)))
    }

    /// How worn an obstacle is: from 0 when whole to 1 when broken.
    pub fn wear_of(&self, obstacle: [usize; 2], hits_to_break: f32) -> f32 {
        if self.progress.broken.contains(&obstacle) {
            return 1.0;
        }
        self.progress
            .hits
            .get(&obstacle)
            .map_or(0.0, |hits| (*hits as f32 / hits_to_break).min(0.99))
    }

    /// What a bot has to do next.
    pub fn errand(&self) -> Option<Errand> {
        let Some(fight) = &self.fight else { return self.progress.next_errand(&self.map) };
        Some(Errand::Fight(fight.first_spawn_cell().unwrap_or(self.map.rooms()[fight.room].reward)))
    }
}
