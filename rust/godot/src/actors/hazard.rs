use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D};
use godot::prelude::*;

use super::contact::{listen_for_bodies, players_in, report, watch_for_players};
use crate::engine::{in_editor, unbound};

/// An area that hurts: it calls `take_hit` on a player inside it, if that has such a method. Give it a shape.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdHazard {
    touching: Vec<InstanceId>,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdHazard {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_players(base.to_init_gd());
        Self { touching: Vec::new(), base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if !in_editor() => {
                listen_for_bodies(&mut self.base_mut())
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => unbound(self, Self::hurt),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdHazard {
    /// A player began to touch it.
    #[signal]
    fn touched(body: Gd<Node2D>);

    #[func]
    fn _on_body_entered(&mut self, _body: Gd<Node2D>) {
        self.base_mut().set_physics_process(true);
    }
}

impl FootholdHazard {
    fn hurt(mut this: Gd<Self>) {
        let players = players_in(&this.clone().upcast());
        let before = std::mem::replace(
            &mut this.bind_mut().touching,
            players.iter().map(Gd::instance_id).collect(),
        );
        if this.get_script().is_none() && !(this.is_monitoring() && this.has_overlapping_bodies()) {
            this.set_physics_process(false);
        }
        for mut player in players {
            if this.is_instance_valid() && !before.contains(&player.instance_id_unchecked()) {
                report(
                    &this,
                    ("touched", &[player.to_variant()]),
                    ("hazard_touched", &[player.to_variant()]),
                );
            }
            if this.is_instance_valid()
                && player.is_instance_valid()
                && player.has_method("take_hit")
            {
                player.call("take_hit", &[this.to_variant()]);
            }
        }
    }
}
