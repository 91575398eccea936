use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D};
use godot::prelude::*;

use super::contact::{is_player, listen_for_bodies, moves, players_in, report, watch_for_all};
use crate::engine::{after_the_tick, in_editor, read_meta, self_and_ancestors};

/// Metadata of a map.
const TAGS: &str = "_foothold_hazard_tags";

/// The physics layers and the groups by which a game knows its hazards.
#[derive(Clone, Default)]
pub struct HazardTags {
    pub layers: u32,
    pub groups: PackedStringArray,
}

impl HazardTags {
    pub fn keep_in(&self, map: &mut Node) {
        map.set_meta(TAGS, &varray![self.layers, &self.groups].to_variant());
    }

    /// The tags of the map that a node is in.
    pub fn around(node: &Gd<Node>) -> Self {
        let saved: Option<VarArray> =
            self_and_ancestors(node).find_map(|node| read_meta(&node, TAGS));
        saved
            .and_then(|saved| {
                Some(Self {
                    layers: saved.get(0)?.try_to().ok()?,
                    groups: saved.get(1)?.try_to().ok()?,
                })
            })
            .unwrap_or_default()
    }

    pub fn put_on(&self, area: &mut Area2D) {
        let layers = area.get_collision_layer() | self.layers;
        area.set_collision_layer(layers);
        for group in self.groups.as_slice().iter().filter(|group| !group.is_empty()) {
            area.add_to_group_ex(&StringName::from(group)).persistent(true).done();
        }
    }
}

/// An area that hurts: it calls `take_hit` on a player inside it, if that has such a method. Give
/// it a shape.
///
/// In a map it is on the applier's `hazard_layer`, and in its `hazard_groups`.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdHazard {
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdHazard {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_all(base.to_init_gd());
        Self { base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if !in_editor() => {
                let tags = HazardTags::around(&self.to_gd().upcast());
                tags.put_on(&mut self.base_mut());
                listen_for_bodies(&mut self.base_mut());
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => {
                after_the_tick(self, Self::hurt)
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdHazard {
    /// A body that is not static began to touch it.
    #[signal]
    fn touched(body: Gd<Node2D>);

    #[func(gd_self)]
    fn _on_body_entered(mut this: Gd<Self>, body: Gd<Node2D>) {
        if moves(&body) {
            this.set_physics_process(true);
            report(
                &this,
                ("touched", &[body.to_variant()]),
                ("hazard_touched", &[body.to_variant()]),
            );
        }
    }
}

impl FootholdHazard {
    fn hurt(mut this: Gd<Self>) {
        if this.get_script().is_none()
            && !(this.is_monitoring()
                && this.get_overlapping_bodies().iter_shared().any(|body| is_player(&body)))
        {
            this.set_physics_process(false);
        }
        for mut player in players_in(&this.clone().upcast()) {
            if this.is_instance_valid()
                && player.is_instance_valid()
                && player.has_method("take_hit")
            {
                player.call("take_hit", &[this.to_variant()]);
            }
        }
    }
}
