//! What a game asks of the dungeon that is being played, and its saved state.

use foothold_core::dungeon::{DoorKind, Post, Progress};
use godot::global::Error;
use godot::prelude::*;

use super::{FootholdDungeon, Playthrough};
use crate::actors::FootholdDoor;
use crate::applier::MapApplier;
use crate::applier::rooms::RoomNode;
use crate::engine::{is_flushing_physics, later};
use crate::resources::FootholdDungeonBlueprint;
use crate::resources::dungeon_blueprint::{describe_door, describe_post, describe_room};

const NO_PLAY: &str =
    "no dungeon is being played: set applier, and call generate() or wait for started";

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

    /// One of the blueprint's `get_rooms()`, with its state: `is_seen`, `is_entered` and `is_cleared`. In the world's pixels it
    /// has `bounds` (within its walls), `camera_limits`, and a `position` for each of `spawns`. `node` holds its doors and obstacles.
    #[func]
    fn get_room(&self, room: i64) -> VarDictionary {
        let Some((play, index)) = self.playing().zip(self.known_room(room)) else {
            return VarDictionary::new();
        };
        let (Playthrough { map, progress, .. }, room) = (play, &play.map.rooms()[index]);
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

    /// One of the blueprint's `get_doors()`, with `state` (as a `FootholdDoor` has it), `node`, and in the world's pixels
    /// `bounds` and `arrival_position`, which is the middle of the bottom of the player's box.
    #[func]
    fn get_door(&self, door: i64) -> VarDictionary {
        let Some((play, index)) = self.playing().zip(self.known_door(door)) else {
            return VarDictionary::new();
        };
        let (mut fields, door) = (describe_door(&play.map, index), play.map.doors()[index]);
        fields.set("state", play.door_state(index));
        fields.set("bounds", play.bounds_of(door.cells));
        fields.set("arrival_position", play.in_world(play.map.feet_in(door.arrival)));
        fields.set(
            "node",
            &RoomNode::Door(door.room, index).find::<FootholdDoor>(&play.root).to_variant(),
        );
        fields
    }

    /// Opens a locked or secret door and the one that faces it, without a key. Tells whether it was locked or hidden.
    #[func(gd_self)]
    fn open_door(this: Gd<Self>, door: i64) -> bool {
        let door = this.bind().known_door(door);
        door.and_then(|door| Self::open(&this, door)).unwrap_or(false)
    }

    /// Opens the secret doors within so many pixels of a position in the world, as a bomb would, and tells how many pairs.
    #[func(gd_self)]
    fn open_secrets_near(this: Gd<Self>, position: Vector2, radius: f32) -> i64 {
        let near: Vec<usize> = Self::with_play(&this, |play| {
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
            .map_while(|door| Self::open(&this, door))
            .filter(|was_shut| *was_shut)
            .count() as i64
    }

    /// The state as versioned JSON. It holds the dungeon itself, so it does not depend on the settings.
    #[func]
    fn save_state(&self) -> String {
        self.playing().map(|play| play.progress.to_json(&play.map)).unwrap_or_else(|| {
            godot_error!("{NO_PLAY}");
            String::new()
        })
    }

    /// Builds the dungeon of a saved state, unless it is built already, and puts the player at the door that it last came through.
    /// A fight that was not won begins again. On an error nothing changes, and `get_last_error()` says why.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, text: String) -> Error {
        let outcome = Self::resume(&this, &text);
        if this.is_instance_valid() {
            this.bind_mut().last_error =
                outcome.as_ref().err().map(|(_, message)| message.into()).unwrap_or_default();
        }
        outcome.err().map_or(Error::OK, |(code, _)| code)
    }
}

impl FootholdDungeon {
    pub fn playing(&self) -> Option<&Playthrough> {
        self.play.as_ref().filter(|play| play.root.is_instance_valid())
    }

    pub(super) fn known_room(&self, index: i64) -> Option<usize> {
        known("room", index, self.playing().map(|play| play.map.rooms().len()))
    }

    fn known_door(&self, index: i64) -> Option<usize> {
        known("door", index, self.playing().map(|play| play.map.doors().len()))
    }

    fn resume(this: &Gd<Self>, text: &str) -> Result<(), (Error, String)> {
        let refuse = |code, message: String| {
            godot_error!("{message}");
            (code, message)
        };
        let applier = this.bind().get_applier();
        let applier = applier.ok_or_else(|| {
            refuse(
                Error::ERR_UNCONFIGURED,
                "there is no applier to build the dungeon: set one".into(),
            )
        })?;
        let (progress, map) = Progress::from_json(text.as_bytes())
            .map_err(|error| refuse(Error::ERR_INVALID_DATA, error.to_string()))?;
        // A baked dungeon may have hand edits, which building it again would lose.
        let built = applier.bind().get_dungeon().filter(|built| {
            built.bind().to_core().is_ok_and(|built| built.to_json() == map.to_json())
        });
        let blueprint = built.clone().unwrap_or_else(|| FootholdDungeonBlueprint::from_core(map));
        this.clone().bind_mut().resumed = Some((blueprint.clone(), progress));
        let code = if built.is_some() {
            Error::OK
        } else {
            MapApplier::apply_dungeon(applier.clone(), Some(blueprint))
        };
        if code != Error::OK {
            return Err((code, applier.bind().get_last_error().to_string()));
        } else if is_flushing_physics() {
            later(this, |this| _ = Self::take_up(&this));
        } else {
            Self::take_up(this);
        }
        Ok(())
    }
}

fn known(what: &str, index: i64, count: Option<usize>) -> Option<usize> {
    match count {
        Some(count) if (0..count as i64).contains(&index) => return Some(index as usize),
        Some(count) => godot_error!("there is no {what} {index}: use 0 to {}", count - 1),
        None => godot_error!("{NO_PLAY}"),
    }
    None
}
