//! Puts the nodes that a game already has in their places on a map. They stay the game's.

use godot::classes::{
    Camera2D, CharacterBody2D, CollisionObject2D, CollisionShape2D, WorldBoundaryShape2D,
};
use godot::prelude::*;

use super::build::Build;
use super::warning::BuildWarning;
use crate::actors::FootholdPlayer;
use crate::catalog::Slot;
use crate::engine::{alive, all_under, global_transform_of};
use crate::scenes::measure::{body_of, feet_and_size, fits_itself};
use crate::scenes::placement::{confine, cut_to_its_place, move_to, stand};

/// How far below the map a kill zone begins, and how far past each side it reaches, in tiles.
const KILL_ZONE_MARGIN: f32 = 2.0;

/// The property that the user has assigned the player to, for warnings to name.
#[derive(Clone, Copy)]
pub struct PlayerProperty {
    class: &'static str,
    name: &'static str,
}

impl PlayerProperty {
    pub const OF_APPLIER: Self = Self { class: "applier", name: "player_node" };
    pub const OF_STREAMER: Self = Self { class: "streamer", name: "target" };
}

#[derive(Clone, Default)]
pub struct AdoptedNodes {
    pub player: Option<Gd<Node2D>>,
    pub camera: Option<Gd<Camera2D>>,
    pub start_marker: Option<Gd<Node2D>>,
    pub goal: Option<Gd<Node2D>>,
    pub kill_zone: Option<Gd<Node2D>>,
}

impl AdoptedNodes {
    pub fn nodes(&self) -> impl Iterator<Item = Gd<Node2D>> + use<> {
        [
            alive(&self.player),
            alive(&self.camera).map(Gd::upcast),
            alive(&self.start_marker),
            alive(&self.goal),
            alive(&self.kill_zone),
        ]
        .into_iter()
        .flatten()
    }

    pub fn body(&self) -> Option<Gd<CharacterBody2D>> {
        body_of(&alive(&self.player)?.upcast())
    }
}

impl Build {
    /// Moves the game's own nodes to their places, and gives the warnings. `in_world` is the map's
    /// transform. It works before the nodes are in the tree.
    pub fn place_adopted(
        &self,
        in_world: Transform2D,
        property: PlayerProperty,
    ) -> Vec<BuildWarning> {
        let adopted = &self.adopted;
        let level = self.blueprint.level();
        let start = in_world * self.scale().pixels(self.blueprint.start());
        let bounds = in_world * Rect2::new(Vector2::ZERO, self.size());
        let player = alive(&adopted.player);
        if let Some(player) = &player {
            stand(player, start);
            if let Some(mut body) = adopted.body() {
                body.set_velocity(Vector2::ZERO);
            }
            if let Ok(mut ours) = player.clone().try_cast::<FootholdPlayer>() {
                self.fit_player(&mut ours);
                let to_parent =
                    player.get_transform() * global_transform_of(player).affine_inverse();
                let position = player.get_position();
                let depth = ours.bind().fall_limit;
                ours.bind_mut().fall_limit = (to_parent * (in_world * Vector2::new(0.0, depth))).y;
                ours.bind_mut().respawn_position = position;
            }
            if let Ok(mut ours) = player.clone().try_cast() {
                self.fit_walker(&mut ours);
            }
        }
        // A game respawns its player with the origin on the marker, so the marker goes to the
        // origin and not to the feet.
        let instanced = self
            .asset_set
            .pick(Slot::Player, self.blueprint.seed(), level.start, |_| true)
            .map_or(Vector2::ZERO, |prefab| prefab.root_offset());
        let origin = player.as_ref().map_or(start + in_world.basis_xform(instanced), |player| {
            global_transform_of(player).origin
        });
        if let Some(marker) = &alive(&adopted.start_marker) {
            move_to(marker, origin);
        }
        let learned = self.asset_set.prefabs(Slot::Goal).first().filter(|goal| goal.is_learned());
        let goal_feet = self.scale().pixels(level.goal.feet())
            + learned.map_or(Vector2::ZERO, |goal| goal.listing.offset);
        if let Some(goal) = &alive(&adopted.goal) {
            stand(goal, in_world * goal_feet);
        }
        if let Some(zone) = &alive(&adopted.kill_zone) {
            sink(zone, bounds, in_world.basis_xform(self.scale().size()) * KILL_ZONE_MARGIN);
        }
        if let Some(camera) = alive(&adopted.camera) {
            if !player.is_some_and(|player| player.is_ancestor_of(&camera)) {
                move_to(&camera.clone().upcast(), origin);
            }
            confine(camera.clone(), in_world * self.first_view());
            cut_to_its_place(camera);
        }
        self.misfits(in_world, property)
    }

    fn misfits(&self, in_world: Transform2D, player: PlayerProperty) -> Vec<BuildWarning> {
        let Some(body) = self.adopted.body().filter(|body| !fits_itself(body)) else {
            return Vec::new();
        };
        let size = self
            .scale()
            .tiles(in_world.affine_inverse().basis_xform(feet_and_size(&body.clone().upcast())[1]));
        let [width, height] = self.blueprint.body_size();
        let missed = self.asset_set.physics.missed_by(body.get_collision_mask());
        let too_large = (size.x > width + 0.02 || size.y > height + 0.02).then_some({
            BuildWarning::PlayerTooLarge {
                property: player.name,
                width,
                height,
                actual_width: size.x,
                actual_height: size.y,
            }
        });
        let falls = (missed != 0).then(|| BuildWarning::PlayerFallsThroughMap {
            property: player.name,
            class: player.class,
            layer: missed.trailing_zeros() + 1,
        });
        too_large.into_iter().chain(falls).collect()
    }
}

/// Puts a kill zone below the map, and stretches one that is not endless to the map's width.
fn sink(zone: &Gd<Node2D>, bounds: Rect2, margin: Vector2) {
    let top = Vector2::new(bounds.center().x, bounds.end().y + margin.y);
    let endless = all_under::<CollisionShape2D>(zone).into_iter().find_map(|shape| {
        let boundary = shape.get_shape()?.try_cast::<WorldBoundaryShape2D>().ok()?;
        Some(
            global_transform_of(&shape.upcast())
                * (boundary.get_normal() * boundary.get_distance()),
        )
    });
    if let Some(on_the_line) = endless {
        return move_to(zone, global_transform_of(zone).origin + top - on_the_line);
    }
    let width = feet_and_size(zone)[1].x;
    if width > 0.0
        && (zone.is_class("CollisionObject2D") || !all_under::<CollisionObject2D>(zone).is_empty())
    {
        let scale = zone.get_scale()
            * Vector2::new(((bounds.size.x + 2.0 * margin.x) / width).max(1.0), 1.0);
        zone.clone().set_scale(scale);
    }
    stand(zone, top + Vector2::new(0.0, feet_and_size(zone)[1].y));
}
