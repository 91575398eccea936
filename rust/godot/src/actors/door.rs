use foothold_core::dungeon::DoorKind;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{IStaticBody2D, StaticBody2D};
use godot::prelude::*;

use super::ART;
use super::block::Block;
use crate::engine::announce;
use crate::units::ART_TILE;

/// One of a dungeon's doors. A `FootholdDungeon` opens and shuts it.
///
/// Its origin is the middle of its bottom edge. A child named Art is shown while it is shut or
/// locked.
#[derive(GodotClass)]
#[class(tool, init, base = StaticBody2D)]
pub struct FootholdDoor {
    /// Every state but Open blocks. Read it; to open a door, call `FootholdDungeon.open_door()`.
    #[export(enum = (Open = 0, Shut = 1, Locked = 2, Hidden = 3))]
    pub state: i64,
    /// Its columns and rows. An applier sets it.
    #[export]
    #[init(val = Vector2i::ONE)]
    pub size_tiles: Vector2i,
    /// The physics layers that it is on while it blocks. An applier sets it.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    pub shut_layer: u32,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    block: Block,
    base: Base<StaticBody2D>,
}

#[godot_api]
impl IStaticBody2D for FootholdDoor {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if !self.block.is_fitted() => {
                let tiles = self.size_tiles;
                let tile_size = self.tile_size;
                let block = Block::fit(&mut self.base_mut(), tiles, tile_size, "art/door.tres");
                self.block = block;
                self.follow_state();
            }
            CanvasItemNotification::DRAW
                if [Self::STATE_SHUT, Self::STATE_LOCKED].contains(&self.state) =>
            {
                let mut body = self.to_gd().upcast::<StaticBody2D>();
                self.block.draw_in_each_cell(&mut body, "bars");
                if self.state == Self::STATE_LOCKED {
                    self.block.draw_in_the_middle(&mut body, "lock");
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdDoor {
    /// It lets through.
    #[constant]
    pub const STATE_OPEN: i64 = 0;
    /// It is shut for a fight.
    #[constant]
    pub const STATE_SHUT: i64 = 1;
    /// It takes a key.
    #[constant]
    pub const STATE_LOCKED: i64 = 2;
    /// It looks like a wall.
    #[constant]
    pub const STATE_HIDDEN: i64 = 3;

    /// Its `state` has changed.
    #[signal]
    fn state_changed(state: i64);
}

impl FootholdDoor {
    /// The name of a child that is shown while it is hidden.
    pub const FALSE_WALL: &str = "FalseWall";

    pub fn at_first(kind: DoorKind) -> i64 {
        match kind {
            DoorKind::Plain => Self::STATE_OPEN,
            DoorKind::Locked => Self::STATE_LOCKED,
            DoorKind::Secret => Self::STATE_HIDDEN,
        }
    }

    pub fn change_to(mut this: Gd<Self>, state: i64) {
        if std::mem::replace(&mut this.bind_mut().state, state) != state {
            this.bind_mut().follow_state();
            announce(&this, "state_changed", &[state.to_variant()]);
        }
    }

    fn follow_state(&mut self) {
        let state = self.state;
        let layer = self.shut_layer;
        let mut body = self.base_mut();
        body.set_collision_layer(if state == Self::STATE_OPEN { 0 } else { layer });
        for (name, is_shown) in [
            (ART, [Self::STATE_SHUT, Self::STATE_LOCKED].contains(&state)),
            (Self::FALSE_WALL, state == Self::STATE_HIDDEN),
        ] {
            if let Some(mut child) = body.try_get_node_as::<Node2D>(name) {
                child.set_visible(is_shown);
            }
        }
        body.queue_redraw();
    }
}
