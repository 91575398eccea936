use godot::classes::node::ProcessMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, IArea2D, SpriteFrames};
use godot::prelude::*;

use super::contact::{is_player, listen_for_bodies, players_in, report, watch_for_players};
use super::sprite::{ActorSprite, furnish_area};
use crate::engine::{alive, in_editor, later};
use crate::units::ART_TILE;

const LOCKED_TINT: Color = Color::from_rgba(0.45, 0.45, 0.55, 0.6);

/// The flag at the end of a stage. Its origin is the middle of its foot.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdGoal {
    /// While on, it is dim and can't be reached. A boss's arena switches it off.
    #[export]
    #[var(set)]
    pub locked: bool,
    /// A goal of the game's own in the same place. This one then has no look, and keeps that one
    /// switched off while it is locked.
    #[export]
    #[var(get)]
    pub stands_for: Option<Gd<Node2D>>,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animation `idle`. A child sprite is shown instead.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    look: Option<ActorSprite>,
    /// The process mode and the tint that `stands_for` had.
    held_back: Option<(ProcessMode, Color)>,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdGoal {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_players(base.to_init_gd());
        Self {
            locked: false,
            stands_for: None,
            held_back: None,
            tile_size: ART_TILE,
            sprite_frames: None,
            look: None,
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::READY && self.look.is_none() {
            let tile_size = self.tile_size;
            let frames = self.sprite_frames.clone();
            let look = furnish_area(
                &mut self.base_mut(),
                Vector2::new(1.0, 2.0),
                tile_size,
                frames,
                "art/goal.tres",
            );
            self.look = Some(look);
            listen_for_bodies(&mut self.base_mut());
        }
        match what {
            CanvasItemNotification::POST_ENTER_TREE => self.hold_back(self.locked),
            CanvasItemNotification::EXIT_TREE => self.hold_back(false),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdGoal {
    /// A CharacterBody2D on a layer of its `collision_mask` came to it.
    #[signal]
    fn reached(body: Gd<Node2D>);

    #[func]
    pub fn set_locked(&mut self, locked: bool) {
        if std::mem::replace(&mut self.locked, locked) != locked {
            self.base_mut().set_modulate(if locked { LOCKED_TINT } else { Color::WHITE });
            later(&self.to_gd(), |mut this| {
                let is_held = this.bind().locked && this.is_inside_tree();
                this.bind_mut().hold_back(is_held);
                if let Some(waiting) = players_in(&this.clone().upcast()).pop() {
                    Self::_on_body_entered(this, waiting);
                }
            });
        }
    }

    #[func]
    fn get_stands_for(&self) -> Option<Gd<Node2D>> {
        alive(&self.stands_for)
    }

    #[func(gd_self)]
    fn _on_body_entered(this: Gd<Self>, body: Gd<Node2D>) {
        if is_player(&body) && !this.bind().locked {
            report(&this, ("reached", &[body.to_variant()]), ("goal_reached", &[]));
        }
    }
}

impl FootholdGoal {
    fn hold_back(&mut self, holds: bool) {
        let Some(mut theirs) =
            self.get_stands_for().filter(|_| !in_editor() && holds != self.held_back.is_some())
        else {
            return;
        };
        let (mode, tint) = self.held_back.take().unwrap_or((ProcessMode::DISABLED, LOCKED_TINT));
        self.held_back = holds.then(|| (theirs.get_process_mode(), theirs.get_modulate()));
        theirs.set_process_mode(mode);
        theirs.set_modulate(tint);
    }
}
