use godot::classes::node::ProcessMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{IStaticBody2D, StaticBody2D};
use godot::prelude::*;

use super::block::Block;
use crate::units::ART_TILE;

/// Counts an obstacle's hits. The dungeon that keeps the obstacle's state sets it.
#[derive(Clone)]
pub struct HitHandler {
    pub dungeon: InstanceId,
    /// The obstacle's room, and its index there.
    pub place: [usize; 2],
    pub on_hit: fn(Gd<Node>, &Gd<FootholdObstacle>, [usize; 2]),
}

/// Something in a dungeon that blocks until it has been hit often enough.
///
/// Its origin is the middle of its bottom edge. Once it is broken, it is hidden and out of the
/// physics.
#[derive(GodotClass)]
#[class(tool, init, base = StaticBody2D)]
pub struct FootholdObstacle {
    /// Its columns and rows. An applier sets it.
    #[export]
    #[init(val = Vector2i::ONE)]
    pub size_tiles: Vector2i,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    pub hit_handler: Option<HitHandler>,
    /// The share of its hits that it has taken.
    wear: f32,
    block: Block,
    base: Base<StaticBody2D>,
}

#[godot_api]
impl IStaticBody2D for FootholdObstacle {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if !self.block.is_fitted() => {
                let tiles = self.size_tiles;
                let tile_size = self.tile_size;
                let block = Block::fit(&mut self.base_mut(), tiles, tile_size, "art/obstacle.tres");
                self.block = block;
            }
            CanvasItemNotification::DRAW => {
                let look =
                    ["whole", "scratched", "cracked"][((self.wear * 2.0).ceil() as usize).min(2)];
                self.block.draw_in_each_cell(&mut self.to_gd().upcast::<StaticBody2D>(), look);
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdObstacle {
    /// It took a hit, and is still whole.
    #[signal]
    fn damaged();

    /// It took its last hit.
    #[signal]
    fn broken();

    /// Counts one hit, whatever its strength. It is safe in a physics callback.
    #[func(gd_self)]
    fn hit(this: Gd<Self>) {
        let handler = this.bind().hit_handler.clone();
        let dungeon =
            handler.as_ref().and_then(|handler| Gd::try_from_instance_id(handler.dungeon).ok());
        match handler.zip(dungeon) {
            Some((handler, dungeon)) => (handler.on_hit)(dungeon, &this, handler.place),
            None => godot_error!(
                "{} is in no dungeon that is being played: add a FootholdDungeon, and set its applier",
                this.get_name()
            ),
        }
    }

    /// Whether it has been broken.
    #[func]
    pub fn is_broken(&self) -> bool {
        self.wear >= 1.0
    }
}

impl FootholdObstacle {
    pub fn set_wear(&mut self, wear: f32) {
        let was_broken = self.is_broken();
        if std::mem::replace(&mut self.wear, wear) == wear {
            return;
        }
        let is_broken = self.is_broken();
        let mut body = self.base_mut();
        body.queue_redraw();
        if is_broken != was_broken {
            let mode = if is_broken { ProcessMode::DISABLED } else { ProcessMode::INHERIT };
            body.set_visible(!is_broken);
            // A body can't leave the physics while that reports contacts.
            if crate::engine::is_flushing_physics() {
                body.set_deferred("process_mode", &mode.to_variant());
            } else {
                body.set_process_mode(mode);
            }
        }
    }
}
