//! Keeps a walking body, and its sprite, on a ramp. Lengths are in the world's pixels.

use godot::classes::{CharacterBody2D, PhysicsRayQueryParameters2D};
use godot::prelude::*;

/// What a ray finds below a point.
pub struct Ground {
    /// How far below that point it is.
    pub depth: f32,
    pub is_ramp: bool,
}

pub fn is_slanted(normal: Vector2) -> bool {
    normal.x.abs() > 0.05 && normal.y < 0.0
}

/// The first surface from `above` over a point to `below` under it.
pub fn ground_near(
    body: &CharacterBody2D,
    point: Vector2,
    above: f32,
    below: f32,
) -> Option<Ground> {
    let [from, to] = [-above, below].map(|down| point + Vector2::new(0.0, down));
    let ray = PhysicsRayQueryParameters2D::create_ex(from, to)
        .collision_mask(body.get_collision_mask())
        .exclude(&array![body.get_rid()])
        .done()?;
    let hit = body.get_world_2d()?.get_direct_space_state()?.intersect_ray(&ray);
    Some(Ground {
        depth: hit.get("position")?.try_to::<Vector2>().ok()?.y - point.y,
        is_ramp: is_slanted(hit.get("normal")?.try_to().ok()?),
    })
}

/// Pulls a body back down that has just walked from `before` off a ramp or over its crest.
///
/// A longer `floor_snap_length` would do that too, but would also pull a capsule around square
/// corners.
pub fn stay_on_the_ramp(body: &mut CharacterBody2D, before: Vector2, width: f32) {
    let own = body.get_floor_snap_length();
    if body.is_on_floor() || own <= 0.0 {
        return;
    }
    let now = body.get_global_position();
    let reach = (now.x - before.x).abs() + own;
    let is_over_a_ramp = |feet: Vector2| {
        [-0.5, 0.0, 0.5].into_iter().any(|side| {
            let point = feet + Vector2::new(side * width, 0.0);
            ground_near(body, point, width / 2.0, reach + width).is_some_and(|hit| hit.is_ramp)
        })
    };
    if is_over_a_ramp(now) || is_over_a_ramp(before) {
        body.set_floor_snap_length(reach);
        body.apply_floor_snap();
        body.set_floor_snap_length(own);
    }
}

/// How far a sprite is drawn below its body. A box rests on a ramp with one corner, which leaves the
/// middle of its feet in the air.
#[derive(Default)]
pub struct SpriteDrop(f32);

impl SpriteDrop {
    /// Gives the drop for this tick, in the body's own pixels.
    pub fn follow(&mut self, body: &CharacterBody2D, width: f32) -> f32 {
        let stands = body.is_on_floor();
        let is_on_a_ramp = stands && is_slanted(body.get_floor_normal());
        if !is_on_a_ramp && self.0 == 0.0 {
            return 0.0;
        }
        let ground = stands
            .then(|| ground_near(body, body.get_global_position(), 1.0, 0.6 * width))
            .flatten()
            .filter(|ground| ground.is_ramp || is_on_a_ramp);
        let most_change = width / 8.0;
        let wanted = ground.map_or(0.0, |ground| ground.depth.max(0.0));
        self.0 = wanted.clamp(self.0 - most_change, self.0 + most_change);
        self.0 / body.get_global_scale().y.abs()
    }
}
