//! What happens when a body touches or stomps an enemy.

use foothold_core::pilot::Threat;
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::FootholdEnemy;
use crate::actors::FootholdPlayer;
use crate::actors::contact::players_in;
use crate::engine::{alive, announce};
use crate::units::TileScale;

/// Feet that come down from above this share of its height stomp it.
const STOMP_HEIGHT: f32 = 0.5;

impl FootholdEnemy {
    pub(super) fn meet_bodies(mut this: Gd<Self>) {
        let bodies =
            alive(&this.bind().hitbox).map(|hitbox| players_in(&hitbox)).unwrap_or_default();
        let before = std::mem::replace(
            &mut this.bind_mut().touching,
            bodies.iter().map(Gd::instance_id).collect(),
        );
        for mut body in bodies {
            if !Self::can_meet(&this, &body) {
                continue;
            }
            if this.bind().is_stomped_by(&body) {
                if body.has_method("bounce") {
                    body.call("bounce", &[]);
                }
                announce(&this, "stomped", &[body.to_variant()]);
                if this.is_instance_valid() && !this.clone().bind_mut().outlives_a_stomp() {
                    Self::defeat(this.clone());
                }
                continue;
            }
            let is_new = !before.contains(&body.instance_id());
            Self::touch(&this, body, is_new);
        }
    }

    /// A handler of an earlier contact may have freed the enemy or the body.
    pub(super) fn can_meet(this: &Gd<Self>, body: &Gd<Node2D>) -> bool {
        this.is_instance_valid()
            && body.is_instance_valid()
            && this.is_inside_tree()
            && !this.bind().is_defeated
            && this.bind().stunned <= 0.0
    }

    pub(super) fn touch(this: &Gd<Self>, mut body: Gd<Node2D>, is_new: bool) {
        if is_new {
            announce(this, "touched", &[body.to_variant()]);
        }
        let both_remain = this.is_instance_valid() && body.is_instance_valid();
        if both_remain && this.bind().hurts_on_contact && body.has_method("take_hit") {
            body.call("take_hit", &[this.to_variant()]);
        }
    }

    fn outlives_a_stomp(&mut self) -> bool {
        self.hit_points -= 1;
        self.stunned = Threat::STUN_SECONDS;
        self.hit_points > 0
    }

    fn is_stomped_by(&self, body: &Gd<Node2D>) -> bool {
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        let shoulders = self.base().get_global_position().y
            - (self.body_size.y * STOMP_HEIGHT + self.lift() as f32) * tile.y;
        self.can_be_stomped
            && match body.clone().try_cast::<FootholdPlayer>() {
                Ok(player) => player.bind().came_down_past(shoulders),
                Err(other) => {
                    other.get_global_position().y < shoulders
                        && other.cast::<CharacterBody2D>().get_velocity().y > 0.0
                }
            }
    }
}
