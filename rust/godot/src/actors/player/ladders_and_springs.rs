//! How the player senses the ladders and the springs that it touches.

use foothold_core::motion::{Input as PlayerInput, Motor, Senses};
use foothold_core::{BodyShape, Movement, Point};
use godot::prelude::*;

use super::FootholdPlayer;
use crate::actors::controls::Controls;
use crate::actors::overlap::areas_touching;
use crate::actors::parts::standing;
use crate::actors::{FootholdLadder, FootholdSpring};
use crate::engine::self_and_ancestors;
use crate::scenes::springs::launch_speed_of;
use crate::units::TileScale;

impl FootholdPlayer {
    /// The box around its body, in its own pixels.
    fn body_box(&self, profile: &Movement) -> Rect2 {
        let [width, height] = profile.body_size;
        standing(TileScale::local(self.tile_size).pixels(Point::new(width, height)))
    }

    pub(super) fn sense_ladders(&self, profile: &Movement, senses: &mut Senses) {
        let touches = |rect, shape| {
            !areas_touching(&self.base(), rect, shape, FootholdLadder::GROUP).is_empty()
        };
        let body = self.body_box(profile);
        let reach = Motor::DROP_TILES as f32 * self.tile_size.y as f32;
        senses.on_ladder = touches(body, profile.body_shape);
        senses.above_ladder = senses.on_floor
            && touches(
                Rect2::from_components(body.position.x, 0.0, body.size.x, reach),
                BodyShape::Box,
            );
    }

    /// A key that began to climb must not jump at the ladder's top either.
    pub(super) fn is_jump_meant_to_climb(
        &mut self,
        controls: &Controls,
        buttons: PlayerInput,
        senses: Senses,
    ) -> bool {
        self.is_climbing_key_held = buttons.up && (senses.on_ladder || self.is_climbing_key_held);
        buttons.jump && self.is_climbing_key_held && controls.is_jump_held_by_up()
    }

    pub(super) fn meet_springs(&mut self, profile: &Movement, motor: &Motor, scale: TileScale) {
        let touched = areas_touching(
            &self.base(),
            self.body_box(profile),
            profile.body_shape,
            FootholdSpring::GROUP,
        );
        let before =
            std::mem::replace(&mut self.springs, touched.iter().map(Gd::instance_id).collect());
        let Some(area) = touched.into_iter().find(|area| !before.contains(&area.instance_id()))
        else {
            return;
        };
        let spring = area.clone().try_cast::<FootholdSpring>().ok();
        let speed = match &spring {
            Some(ours) => ours.bind().own_speed(),
            None => {
                let area = area.upcast();
                self_and_ancestors(&area)
                    .find(|node| node.is_in_group(FootholdSpring::GROUP))
                    .and_then(|marked| launch_speed_of(&area, &marked))
                    .map(|pixels| pixels / f64::from(scale.size().y))
            }
        };
        motor.launch(&mut self.motion, speed);
        self.take_upward_speed(scale);
        if let Some(mut spring) = spring {
            spring.bind_mut().show_launch(&self.to_gd().upcast());
        }
    }
}
