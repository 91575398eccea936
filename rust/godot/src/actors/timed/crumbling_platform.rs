use foothold_core::{Cell, Crumbling, Point, Timed, TimedKind};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, CharacterBody2D, CollisionShape2D, INode2D, StaticBody2D, Texture2D};
use godot::prelude::*;

use super::rig::{Painter, Picture, Pose, enlist, named, shake, strike};
use super::{TimedNode, milliseconds};
use crate::actors::PLAYER_LAYER;
use crate::actors::contact::players_in;
use crate::actors::parts::{Parts, one_way_top, sensor, standing};
use crate::engine::{announce_later, in_editor};
use crate::units::{ART_TILE, TileScale};

/// How long it is seen to fall, and to come back, in seconds.
const FADE_SECONDS: f64 = 0.3;
/// How far it falls in that time, and how high above it a player's feet are felt, in tiles.
const FALL_TILES: f32 = 1.5;
const FEELER_TILES: f32 = 0.2;

/// A one-way platform that shakes when a player stands on it, gives way, and then comes back.
///
/// Its origin is the middle of its top. An applier sets its size and its times.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct FootholdCrumblingPlatform {
    /// Its width in tiles.
    #[export(range = (1.0, 16.0, or_greater))]
    #[init(val = 2)]
    pub width_tiles: i32,
    /// How long it holds once it is stood on, in seconds.
    #[export(range = (0.05, 5.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub hold_seconds: f32,
    /// How long it is gone after that, in seconds.
    #[export(range = (0.05, 10.0, 0.05, or_greater))]
    #[init(val = 1.5)]
    pub gone_seconds: f32,
    /// The physics layers that it is on.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    pub collision_layer: u32,
    /// The physics layers of the players that make it crumble.
    #[export(flags_2d_physics)]
    #[init(val = PLAYER_LAYER)]
    pub target_mask: u32,
    /// The size of a tile in pixels.
    #[export]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    /// Its pictures, laid out as in the addon's `village_timed.png`. A child called `Art` is shown
    /// instead.
    #[export]
    sheet: Option<Gd<Texture2D>>,
    parts: Option<CrumblingParts>,
    clock: Option<f64>,
    base: Base<Node2D>,
}

#[derive(Clone)]
struct CrumblingParts {
    shape: Gd<CollisionShape2D>,
    look: Gd<Node2D>,
    feeler: Gd<Area2D>,
}

#[godot_api]
impl INode2D for FootholdCrumblingPlatform {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => {
                self.assemble();
                self.base_mut().set_physics_process(!in_editor());
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => self.advance(),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdCrumblingPlatform {
    /// It has given way.
    #[signal]
    fn crumbled();

    /// It is back.
    #[signal]
    fn restored();
}

impl FootholdCrumblingPlatform {
    /// The name of the area that notices a player on it.
    pub const FEELER: &str = "Feeler";

    fn advance(&mut self) {
        let Some(parts) = self.parts.clone() else { return };
        let before = Crumbling { clock: self.clock, ..self.schedule().crumbling() };
        let mut now = before;
        let stands = |body: Gd<Node2D>| body.cast::<CharacterBody2D>().is_on_floor();
        now.advance(self.base().get_physics_process_delta_time(), || {
            players_in(&parts.feeler).into_iter().any(stands)
        });
        self.clock = now.clock;
        if before.clock.or(now.clock).is_some() {
            strike(self.poses_at(now.clock.unwrap_or(0.0)));
        }
        if before.is_gone() != now.is_gone() {
            announce_later(&self.to_gd(), if now.is_gone() { "crumbled" } else { "restored" }, &[]);
        }
    }
}

#[godot_dyn]
impl TimedNode for FootholdCrumblingPlatform {
    fn schedule(&self) -> Timed {
        Timed {
            kind: TimedKind::CrumblingPlatform,
            cell: Cell::default(),
            size: [self.width_tiles.clamp(1, 256), 1],
            calm_ms: milliseconds(self.hold_seconds),
            busy_ms: milliseconds(self.gone_seconds),
            travel: [0; 2],
            chain: [0; 2],
        }
    }

    fn to_its_cell(&self) -> Vector2 {
        let width = f64::from(self.schedule().size[0]);
        TileScale::local(self.tile_size).pixels(Point::new(0.5 - width / 2.0, 0.5))
    }

    fn seconds(&self) -> Option<f64> {
        self.clock
    }

    fn assemble(&mut self) {
        if self.parts.is_some() {
            return;
        }
        let width = self.schedule().size[0];
        let tile = TileScale::local(self.tile_size).size();
        let shape = named("Shape", one_way_top(width, tile));
        let mut body = named("Body", StaticBody2D::new_alloc());
        body.set_collision_layer(self.collision_layer);
        body.set_collision_mask(0);
        body.add_child(&shape);
        let mut look = named("Look", Node2D::new_alloc());
        let painter = Painter::new(&self.base(), self.sheet.clone(), self.tile_size);
        painter.copy_art_into(&mut look);
        painter.paint_row(&mut look, Picture::CrackedDeck, true, width, 0.5);
        let above_it = standing(Vector2::new(width as f32, FEELER_TILES) * tile);
        let feeler = named(Self::FEELER, sensor(above_it, self.target_mask));
        let corner = self.to_its_cell();
        let mut parts = Parts::default();
        let mut node = self.base_mut();
        parts.add(&mut node, body);
        let look = parts.add(&mut node, look);
        let feeler = parts.add(&mut node, feeler);
        enlist(&mut node, corner);
        drop(node);
        self.parts = Some(CrumblingParts { shape, look, feeler });
    }

    fn poses_at(&self, seconds: f64) -> Vec<Pose> {
        let Some(CrumblingParts { shape, look, .. }) = &self.parts else { return Vec::new() };
        let tile = TileScale::local(self.tile_size).size();
        let [hold, gone] = self.schedule().seconds();
        let is_gone = (hold..hold + gone).contains(&seconds);
        let fallen = ((seconds - hold) / FADE_SECONDS).clamp(0.0, 1.0) as f32;
        let back = (1.0 - (hold + gone - seconds) / FADE_SECONDS).clamp(0.0, 1.0) as f32;
        let (place, opacity) = match (is_gone, fallen < 1.0) {
            (false, _) if seconds > 0.0 && seconds < hold => (shake(seconds, tile), 1.0),
            (false, _) => (Vector2::ZERO, 1.0),
            (true, true) => {
                (Vector2::new(0.0, fallen * fallen * FALL_TILES * tile.y), 1.0 - fallen)
            }
            // It is faint until it can be stood on again.
            (true, false) => (Vector2::ZERO, 0.4 * back),
        };
        vec![
            Pose::of(shape, "disabled", is_gone),
            Pose::of(look, "position", place),
            Pose::of(look, "modulate", Color::WHITE.with_alpha(opacity)),
        ]
    }
}
