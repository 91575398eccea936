//! Moves a whole scene back toward the origin, so that nothing on the screen or in the physics
//! shows it.

use godot::classes::{Camera2D, CollisionObject2D};
use godot::prelude::*;

use crate::actors::{FootholdEnemy, FootholdPlayer};
use crate::engine::{arrive, read_meta, with_root};

/// The game's nodes in this group are moved too.
pub const GROUP: &str = "foothold_shifted";

/// Moves the streamer's `segments`, and what has to go with them, by `offset` in the world.
pub fn shift(
    streamer: &Gd<Node2D>,
    segments: Vec<Gd<Node2D>>,
    target: Option<Gd<Node2D>>,
    offset: Vector2,
) {
    let tree = streamer.get_tree();
    let grouped = tree.get_nodes_in_group(GROUP);
    let others = grouped.iter_shared().filter_map(|node| node.try_cast().ok()).chain(target);
    let mut moved = segments;
    for node in others.filter(|node: &Gd<Node2D>| {
        node.is_inside_tree() && !node.is_ancestor_of(streamer) && node != streamer
    }) {
        if !moved.iter().any(|other| *other == node || other.is_ancestor_of(&node)) {
            moved.retain(|other| !node.is_ancestor_of(other));
            moved.push(node);
        }
    }
    for node in moved {
        carry(node, offset);
    }

    for mut enemy in tree
        .get_nodes_in_group(FootholdEnemy::GROUP)
        .iter_shared()
        .filter(|enemy| streamer.is_ancestor_of(enemy))
    {
        let bounds = read_meta::<Vector2>(&enemy, "patrol_bounds")
            .map(|bounds| bounds + Vector2::splat(offset.x));
        if let Some(bounds) = bounds {
            enemy.set_meta("patrol_bounds", &bounds.to_variant());
        }
    }
    let layers = streamer
        .get_viewport()
        .map(|viewport| viewport.find_children_ex("*").type_("Parallax2D").owned(false).done());
    layers
        .iter()
        .flat_map(Array::iter_shared)
        .filter(|layer| !streamer.is_ancestor_of(layer))
        .for_each(|layer| keep_phase(layer, offset.x));
}

fn carry(mut node: Gd<Node2D>, offset: Vector2) {
    let before = node.get_position();
    node.global_translate(offset);
    for mut object in with_root::<CollisionObject2D>(&node.clone().upcast()) {
        object.force_update_transform();
    }
    arrive(node.clone().upcast());
    node.reset_physics_interpolation();
    let moved = node.get_position() - before;
    if let Ok(mut player) = node.try_cast::<FootholdPlayer>() {
        player.bind_mut().respawn_position += moved;
    }
}

/// Keeps a Parallax2D from jumping in a shift, since it scrolls by the camera's place in the world.
fn keep_phase(mut layer: Gd<Node>, offset: f32) {
    let [scale, scroll, repeat] = ["scroll_scale", "scroll_offset", "repeat_size"]
        .map(|name| layer.get(name).try_to::<Vector2>().unwrap_or_default());
    let x = f64::from(scroll.x) + f64::from(offset) * f64::from(scale.x);
    let period = f64::from(repeat.x);
    let x = if period > 0.0 { x.rem_euclid(period) } else { x };
    layer.set("scroll_offset", &Vector2::new(x as f32, scroll.y).to_variant());
}

/// The current camera before a shift: where it is, and where it looks, which lags behind that.
pub struct CameraState {
    camera: Gd<Camera2D>,
    place: Vector2,
    middle: Vector2,
}

impl CameraState {
    pub fn of(streamer: &Gd<Node2D>) -> Option<Self> {
        let camera = streamer.get_viewport()?.get_camera_2d()?;
        Some(Self {
            place: camera.get_global_position(),
            middle: camera.get_screen_center_position(),
            camera,
        })
    }

    /// Moves the camera, unless it has come along with the player, and lets it look on where it
    /// did.
    pub fn go_on(self, offset: Vector2) {
        let Self { mut camera, place, middle } = self;
        if !camera.is_instance_valid() || !camera.is_inside_tree() {
            return;
        } else if camera.get_global_position().distance_to(place) < offset.length() / 2.0 {
            camera.global_translate(offset);
        }
        let position = camera.get_position();
        if camera.is_position_smoothing_enabled() || camera.is_drag_horizontal_enabled() {
            let lagging = middle + offset - camera.get_offset();
            camera.set_global_position(lagging);
            camera.align();
            camera.reset_smoothing();
        }
        camera.force_update_scroll();
        camera.reset_physics_interpolation();
        camera.set_position(position);
    }
}
