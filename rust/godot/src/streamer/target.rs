//! What a streamer does for the game's player and camera.

use godot::classes::Camera2D;
use godot::prelude::*;

use super::space::RunSpace;
use crate::actors::{FootholdCamera, FootholdPlayer};
use crate::applier::adopted_nodes::{AdoptedNodes, PlayerProperty};
use crate::applier::build::Build;
use crate::scenes::placement::confine;

/// Puts the target on the start of `first`, the segment that the run begins in.
pub fn place(streamer: &Gd<Node2D>, target: Option<Gd<Node2D>>, first: Build) {
    let build =
        Build { adopted: AdoptedNodes { player: target, ..AdoptedNodes::default() }, ..first };
    for warning in build.place_adopted(streamer.get_global_transform(), PlayerProperty::OF_STREAMER)
    {
        godot_warn!("{warning}");
    }
    if let Some(camera) = camera_of(streamer)
        && let Ok(mut camera) = camera.try_cast::<FootholdCamera>()
    {
        camera.bind_mut().begin_again(build.asset_set.tile_size, build.blueprint.view_size());
    }
}

/// Keeps the current camera within the run's rows and ends.
pub fn limit_camera(streamer: &Gd<Node2D>, space: &RunSpace) {
    if let Some(camera) = camera_of(streamer) {
        let [start, end] = space.corners().map(|corner| streamer.get_global_transform() * corner);
        confine(camera, Rect2::from_position_end(start, end));
    }
}

/// Where the player would respawn, in the world.
pub fn respawn_position(player: &Gd<FootholdPlayer>) -> Vector2 {
    parent_to_world(player) * player.bind().respawn_position
}

pub fn set_respawn_position(player: &mut Gd<FootholdPlayer>, in_world: Vector2) {
    let position = parent_to_world(player).affine_inverse() * in_world;
    player.bind_mut().respawn_position = position;
}

fn parent_to_world(player: &Gd<FootholdPlayer>) -> Transform2D {
    player.get_global_transform() * player.get_transform().affine_inverse()
}

fn camera_of(streamer: &Gd<Node2D>) -> Option<Gd<Camera2D>> {
    streamer.get_viewport()?.get_camera_2d()
}
