//! Keeps a dungeon's doors, obstacles, goal and camera in step with the play.

use foothold_core::dungeon::DoorKind;
use godot::prelude::*;

use super::Playthrough;
use super::drops::{announce_drop, loot};
use super::handle::PlayHandle;
use crate::actors::{
    FootholdCamera, FootholdDoor, FootholdGoal, FootholdObstacle, FootholdPlayer, HitHandler,
};
use crate::applier::build::GOAL;
use crate::applier::rooms::RoomNode;
use crate::engine::{announce, global_transform_of};
use crate::scenes::measure::feet_and_size;
use crate::scenes::placement::confine;

/// Brings a room's doors, obstacles and goal in step with the state.
pub fn show_room(dungeon: &PlayHandle, room: usize) -> Option<()> {
    let dungeon_id = dungeon.instance_id();
    let hits_to_break = dungeon.bind().obstacle_hits.max(1) as f32;
    // Changing these runs the game's code, so they are only gathered while the dungeon is bound.
    let mut obstacles = Vec::new();
    let mut doors = Vec::new();
    let root = dungeon.with_play(|play| {
        let layout = &play.map.rooms()[room];
        for index in 0..layout.obstacles.len() {
            if let Some(mut obstacle) =
                RoomNode::Obstacle(room, index).find::<FootholdObstacle>(&play.root)
            {
                obstacle.bind_mut().hit_handler = Some(HitHandler {
                    dungeon: dungeon_id,
                    place: [room, index],
                    on_hit: hit_obstacle,
                });
                obstacles.push((obstacle, play.wear_of([room, index], hits_to_break)));
            }
        }
        if room == play.map.boss_room()
            && let Some(mut goal) = play.root.try_get_node_as::<FootholdGoal>(GOAL)
        {
            goal.bind_mut().set_locked(play.progress.is_hostile(&play.map, room));
        }
        doors.extend(layout.doors.iter().map(|door| (*door, play.door_state(*door))));
        play.root.clone()
    })?;
    for (mut obstacle, wear) in obstacles {
        if obstacle.is_instance_valid() {
            obstacle.bind_mut().set_wear(wear);
        }
    }
    for (door, state) in doors {
        if let Some(door) = RoomNode::Door(room, door).find(&root) {
            FootholdDoor::change_to(door, state);
        }
    }
    dungeon.with_play(|play| play.root == root)?.then_some(())
}

/// How the camera gets to a room.
#[derive(PartialEq)]
pub enum CameraMove {
    Cut,
    Glide,
}

/// Sets the camera's limits and the place to respawn for the room that the player is in.
pub fn arrive_in_room(dungeon: &PlayHandle, camera_move: CameraMove) -> Option<()> {
    let applier = dungeon.bind().get_applier()?;
    let room = dungeon.with_play(|play| play.progress.room)?;
    let limits = dungeon.with_play(|play| play.bounds_of(play.map.rooms()[room].area))?;
    let feet = dungeon.with_play(|play| play.resting_position())?;
    let player = applier.bind().get_player();
    let start_marker = applier.bind().adopted().start_marker;
    let to_parent =
        |node: &Gd<Node2D>| node.get_transform() * global_transform_of(node).affine_inverse();
    if let Some(player) = player {
        let origin = feet - feet_and_size(&player)[0];
        if let Some(mut marker) = start_marker {
            marker.set_global_position(origin);
        }
        let position = to_parent(&player) * origin;
        if let Ok(mut player) = player.try_cast::<FootholdPlayer>() {
            player.bind_mut().respawn_position = position;
        }
    }
    let camera = applier.bind().get_camera();
    if let Some(mut camera) = camera {
        confine(camera.clone(), limits);
        if let Ok(mut ours) = camera.clone().try_cast::<FootholdCamera>() {
            ours.bind_mut().bounds = to_parent(&camera.clone().upcast()) * limits;
            ours.bind_mut().follow();
        }
        if camera_move == CameraMove::Cut && camera.is_inside_tree() {
            camera.reset_smoothing();
        }
    }
    dungeon.emit("room_entered", &[(room as i64).to_variant()])
}

pub fn touch_doors(dungeon: &PlayHandle, body: Rect2) -> Option<()> {
    let opens_secrets = dungeon.bind().secrets_open_on_touch;
    let door = dungeon.with_play(|play| {
        let door = play.door_at(body).filter(|_| play.fight.is_none())?;
        match play.map.doors()[door].kind {
            DoorKind::Locked => play.progress.keys = play.progress.keys.checked_sub(1)?,
            _ => opens_secrets.then_some(())?,
        }
        Some(door)
    })?;
    door.map_or(Some(()), |door| open_door(dungeon, door).map(drop))
}

/// Tells whether it was locked or hidden.
pub fn open_door(dungeon: &PlayHandle, door: usize) -> Option<bool> {
    let (was_shut, rooms) = dungeon.with_play(|play| {
        (play.progress.open(&play.map, door), [door ^ 1, door].map(|door| play.map.beyond(door)))
    })?;
    if was_shut {
        rooms.into_iter().try_for_each(|room| show_room(dungeon, room))?;
        dungeon.emit("door_opened", &[(door as i64).to_variant()])?;
    }
    Some(was_shut)
}

fn hit_obstacle(dungeon: Gd<Node>, obstacle: &Gd<FootholdObstacle>, place: [usize; 2]) {
    let dungeon = &PlayHandle::new(dungeon.cast());
    let loot = loot(&dungeon.bind(), dungeon.bind().obstacle_drop_chance);
    let hits_to_break = dungeon.bind().obstacle_hits.clamp(1, i32::MAX.into()) as u32;
    let outcome = dungeon.with_play(|Playthrough { map, progress, root, .. }| {
        let is_whole = root.is_ancestor_of(obstacle) && !progress.broken.contains(&place);
        is_whole.then(|| progress.hit(map, place, hits_to_break, &loot))
    });
    let Some(outcome) = outcome.flatten() else { return };
    show_room(dungeon, place[0]);
    announce(obstacle, if outcome.is_some() { "broken" } else { "damaged" }, &[]);
    if let Some(drop) = outcome
        && obstacle.is_instance_valid()
        && dungeon.emit("obstacle_broken", &[obstacle.to_variant()]).is_some()
    {
        announce_drop(dungeon, drop);
    }
}
