use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D};
use godot::prelude::*;

use super::contact::{listen_for_bodies, moves, report, watch_for_all};

/// The area below a map, which makes its applier emit `fell`.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdFallZone {
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdFallZone {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_all(base.to_init_gd());
        Self { base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::READY {
            listen_for_bodies(&mut self.base_mut());
        }
    }
}

#[godot_api]
impl FootholdFallZone {
    /// A body that is not static came into it.
    #[signal]
    fn fell(body: Gd<Node2D>);

    #[func(gd_self)]
    fn _on_body_entered(this: Gd<Self>, body: Gd<Node2D>) {
        if moves(&body) {
            report(&this, ("fell", &[body.to_variant()]), ("fell", &[body.to_variant()]));
        }
    }
}
