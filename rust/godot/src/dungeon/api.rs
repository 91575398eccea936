//! The methods by which a game reads and steers the dungeon that is being played.

use foothold_core::dungeon::{DoorKind, Post};
use godot::global::Error;
use godot::prelude::*;

use super::combat::win_fight;
use super::drops::{DROP_INSET, announce_drop};
use super::fight::Fight;
use super::handle::PlayHandle;
use super::play::resume;
use super::rooms::open_door;
use super::session::NO_PLAY;
use super::{FootholdDungeon, Playthrough};
use crate::actors::FootholdDoor;
use crate::applier::rooms::RoomNode;
use crate::resources::FootholdDungeonBlueprint;
use crate::resources::dungeon_blueprint::{describe_door, describe_post, describe_room};

#[godot_api(secondary)]
impl FootholdDungeon {
    /// The dungeon that the applier has built, or null.
    #[func]
    fn get_map(&self) -> Option<Gd<FootholdDungeonBlueprint>> {
        self.get_applier()?.bind().get_dungeon()
    }

    /// The index of the room that the player is in, or -1 if no dungeon is being played.
    #[func]
    fn get_current_room(&self) -> i64 {
        self.playing().map_or(-1, |play| play.progress.room as i64)
    }

    /// The index of the room at a position in the world, or -1.
    #[func]
    fn get_room_at(&self, position: Vector2) -> i64 {
        self.playing()
            .and_then(|play| play.room_at(play.tiles_at(position)))
            .map_or(-1, |room| room as i64)
    }

    /// One of the blueprint's `get_rooms()`, with its state: `is_seen`, `is_entered` and
    /// `is_cleared`. In the world's pixels it has `bounds` (within its walls), `camera_limits`, and
    /// a `position` for each of `spawns`. `node` holds its doors and obstacles.
    #[func]
    fn get_room(&self, room: i64) -> VarDictionary {
        let Some((play, index)) = self.playing().zip(self.session.known_room(room)) else {
            return VarDictionary::new();
        };
        let Playthrough { map, progress, .. } = play;
        let room = &play.map.rooms()[index];
        let placed = |post: &Post| {
            let mut fields = describe_post(post);
            fields.set("position", play.in_world(play.place_of(post.cell)));
            fields
        };
        let mut fields = describe_room(map, index, placed);
        fields.set("is_seen", progress.is_seen(map, index));
        fields.set("is_entered", progress.entered.contains(&index));
        fields.set("is_cleared", !progress.is_hostile(map, index));
        fields.set("bounds", play.bounds_of(room.inside));
        fields.set("camera_limits", play.bounds_of(room.area));
        fields.set("node", &RoomNode::Room(index).find::<Node2D>(&play.root).to_variant());
        fields
    }

    /// One of the blueprint's `get_doors()`, with `state` (as a `FootholdDoor` has it), `node`, and
    /// in the world's pixels `bounds` and `arrival_position`, which is the middle of the bottom of
    /// the player's box.
    #[func]
    fn get_door(&self, door: i64) -> VarDictionary {
        let Some((play, index)) = self.playing().zip(self.session.known_door(door)) else {
            return VarDictionary::new();
        };
        let mut fields = describe_door(&play.map, index);
        let door = play.map.doors()[index];
        fields.set("state", play.door_state(index));
        fields.set("bounds", play.bounds_of(door.cells));
        fields.set("arrival_position", play.in_world(play.map.feet_in(door.arrival)));
        fields.set(
            "node",
            &RoomNode::Door(door.room, index).find::<FootholdDoor>(&play.root).to_variant(),
        );
        fields
    }

    /// Opens a locked or secret door and the one that faces it, without a key. Tells whether it was
    /// locked or hidden.
    #[func(gd_self)]
    fn open_door(this: Gd<Self>, door: i64) -> bool {
        let dungeon = &PlayHandle::new(this);
        let door = dungeon.bind().session.known_door(door);
        door.and_then(|door| open_door(dungeon, door)).unwrap_or(false)
    }

    /// Opens the secret doors within so many pixels of a position in the world, as a bomb would,
    /// and tells how many pairs.
    #[func(gd_self)]
    fn open_secrets_near(this: Gd<Self>, position: Vector2, radius: f32) -> i64 {
        let dungeon = &PlayHandle::new(this);
        let near: Vec<usize> = dungeon
            .with_play(|play| {
                let is_near = |index: &usize| {
                    let door = play.map.doors()[*index];
                    let bounds = play.bounds_of(door.cells).abs();
                    door.kind == DoorKind::Secret
                        && position
                            .coord_max(bounds.position)
                            .coord_min(bounds.end())
                            .distance_to(position)
                            <= radius
                };
                (0..play.map.doors().len()).filter(is_near).collect()
            })
            .unwrap_or_default();
        near.into_iter()
            .map_while(|door| open_door(dungeon, door))
            .filter(|was_shut| *was_shut)
            .count() as i64
    }

    /// The state as versioned JSON. It holds the dungeon itself, so it does not depend on the
    /// settings.
    #[func]
    fn save_state(&self) -> String {
        self.playing().map(|play| play.progress.to_json(&play.map)).unwrap_or_else(|| {
            godot_error!("{NO_PLAY}");
            String::new()
        })
    }

    /// Builds the dungeon of a saved state, unless it is built already, and puts the player at the
    /// door that it last came through. A fight that was not won begins again. On an error nothing
    /// changes, and `get_last_error()` says why.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, text: String) -> Error {
        let outcome = resume(&PlayHandle::new(this.clone()), &text);
        if this.is_instance_valid() {
            this.bind_mut().last_error = outcome.as_ref().err().cloned();
        }
        outcome.err().map_or(Error::OK, |error| error.code())
    }

    /// Makes the present fight wait for a node of yours too, until that leaves the tree. Call it
    /// from `fight_started`, or later.
    #[func]
    fn add_enemy(&mut self, enemy: Option<Gd<Node>>) {
        match self
            .session
            .last_play_mut()
            .and_then(|play| play.fight.as_mut())
            .zip(enemy.filter(|enemy| enemy.is_inside_tree()))
        {
            Some((fight, enemy)) => fight.add(enemy, None),
            None => godot_error!(
                "add_enemy needs a fight, and a node in the tree: add the node first, and call it from fight_started or later"
            ),
        }
    }

    /// The enemies of the present fight that are left.
    #[func]
    fn get_enemies(&self) -> Array<Gd<Node>> {
        self.session
            .last_play()
            .into_iter()
            .flat_map(|play| &play.fight)
            .flat_map(Fight::enemies_left)
            .collect()
    }

    /// Whether the doors of the player's room are shut for a fight.
    #[func]
    fn is_fighting(&self) -> bool {
        self.session.last_play().is_some_and(|play| play.fight.is_some())
    }

    /// Wins a room's fight, whether or not it has begun. Only the first call for a room draws a
    /// drop.
    #[func(gd_self)]
    fn clear_room(this: Gd<Self>, room: i64) {
        let room = this.bind().session.known_room(room);
        if let Some(room) = room {
            win_fight(&PlayHandle::new(this), room);
        }
    }

    /// All that lies in the dungeon. Each has `index`, `item`, `room`, `cell`, and `position` in
    /// the world.
    #[func]
    fn get_drops(&self) -> Array<VarDictionary> {
        self.playing()
            .map(|play| play.lying().map(|(index, _)| play.describe_drop(index)).collect())
            .unwrap_or_default()
    }

    /// Lays an item of your choice down at a position in the world. It is a part of the state, like
    /// any drop.
    #[func(gd_self)]
    fn add_drop(this: Gd<Self>, item: String, position: Vector2) {
        let dungeon = &PlayHandle::new(this);
        let drop = dungeon.with_play(|play| {
            let mut point = play.tiles_at(position);
            // An actor's origin is its feet, which are on the border of the floor's cell.
            point.y -= f64::from(DROP_INSET);
            let cell = foothold_core::Cell::new(point.x.floor() as i32, point.y.floor() as i32);
            play.room_at(point).map(|room| play.progress.put(room, cell, &item))
        });
        match drop.flatten() {
            None => godot_error!(
                "{position} is in no room of a dungeon that is being played: pass a position within one"
            ),
            drop => {
                announce_drop(dungeon, drop);
            }
        }
    }
}
