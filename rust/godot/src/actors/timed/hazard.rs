use foothold_core::{Cell, Point, Timed, TimedKind};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{CollisionShape2D, INode2D, Texture2D};
use godot::prelude::*;

use super::rig::{Painter, Picture, Pose, enlist, named, shake, strike};
use super::{TimedNode, milliseconds};
use crate::actors::FootholdHazard;
use crate::actors::parts::{Parts, box_shape};
use crate::engine::{announce_later, in_editor};
use crate::units::{ART_TILE, TileScale};

/// How far spikes or fire show as a warning, in tiles.
const WARNING_TILES: f32 = 0.3;
/// Its hurting box keeps so many tiles from its sides, its floor and its roof.
const INSET: f32 = 0.1;
/// Godot can't invert a transform that is scaled to nothing.
const LEAST_SCALE: f32 = 0.01;

/// Spikes or fire that pulse, or a stone that slams down from a roof. It is harmless for a while,
/// gives a warning, and then hurts as a `FootholdHazard` does.
///
/// Its origin is the middle of its floor. An applier sets its size and its times, and the guarantee
/// holds only for those.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct FootholdTimedHazard {
    /// What it is. Spikes and fire come up from the floor, and a crusher comes down from above.
    #[export(enum = (Spikes = 0, Fire = 1, Crusher = 2))]
    pub kind: i64,
    /// The columns and rows that it fills when it is out.
    #[export]
    #[init(val = Vector2i::new(3, 1))]
    pub size_tiles: Vector2i,
    /// How long it is harmless in each round, in seconds. The last 0.45 are its warning.
    #[export(range = (0.05, 10.0, 0.05, or_greater))]
    #[init(val = 1.5)]
    pub calm_seconds: f32,
    /// How long it hurts in each round, in seconds.
    #[export(range = (0.05, 10.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub harm_seconds: f32,
    /// The size of a tile in pixels.
    #[export]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    /// Its pictures, laid out as in the addon's `village_timed.png`. A child called `Art` is shown
    /// instead of the part that moves.
    #[export]
    sheet: Option<Gd<Texture2D>>,
    parts: Option<HazardParts>,
    clock: f64,
    base: Base<Node2D>,
}

struct HazardParts {
    /// It is scaled from the floor or the roof, and holds the area that hurts.
    reach: Gd<Node2D>,
    shape: Gd<CollisionShape2D>,
    /// The spikes, the flame or the stone.
    head: Gd<Node2D>,
}

#[godot_api]
impl INode2D for FootholdTimedHazard {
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
impl FootholdTimedHazard {
    /// The `kind` of a bed of spikes.
    #[constant]
    pub const KIND_SPIKES: i64 = 0;
    /// The `kind` of a jet of fire.
    #[constant]
    pub const KIND_FIRE: i64 = 1;
    /// The `kind` of a stone under a roof.
    #[constant]
    pub const KIND_CRUSHER: i64 = 2;

    /// It began to show that it is about to hurt.
    #[signal]
    fn warned();

    /// It began to hurt.
    #[signal]
    fn struck();
}

impl FootholdTimedHazard {
    fn advance(&mut self) {
        let pulse = self.schedule().pulse();
        let warned = pulse.warns_at(self.clock);
        self.clock += self.base().get_physics_process_delta_time();
        strike(self.poses_at(self.clock));
        if warned != pulse.warns_at(self.clock) {
            announce_later(&self.to_gd(), if warned { "struck" } else { "warned" }, &[]);
        }
    }

    /// Paints what moves into `head` and `reach`, and gives what stays.
    fn paint(&self, head: &mut Node2D, reach: &mut Node2D) -> Gd<Node2D> {
        let Timed { kind, size: [columns, rows], .. } = self.schedule();
        let painter = Painter::new(&self.base(), self.sheet.clone(), self.tile_size);
        let mut socket = named("Socket", Node2D::new_alloc());
        painter.copy_art_into(head);
        for row in 0..rows {
            let y = -0.5 - row as f32;
            match kind {
                TimedKind::Crusher => painter.paint(reach, Picture::Rod, 0, Vector2::new(0.0, -y)),
                TimedKind::FireJet if row + 1 < rows => {
                    painter.paint_row(head, Picture::Flame, false, columns, y)
                }
                TimedKind::FireJet => painter.paint_row(head, Picture::FlameTip, false, columns, y),
                _ => painter.paint_row(head, Picture::Spikes, false, columns, y),
            }
        }
        match kind {
            TimedKind::Crusher => painter.paint_row(head, Picture::Stone, true, columns, -0.5),
            TimedKind::FireJet => {
                painter.paint_row(&mut socket, Picture::Nozzle, false, columns, 0.0)
            }
            _ => painter.paint_row(&mut socket, Picture::SpikePlate, false, columns, 0.0),
        }
        socket
    }
}

#[godot_dyn]
impl TimedNode for FootholdTimedHazard {
    fn schedule(&self) -> Timed {
        Timed {
            kind: match self.kind {
                Self::KIND_FIRE => TimedKind::FireJet,
                Self::KIND_CRUSHER => TimedKind::Crusher,
                _ => TimedKind::PulsingSpikes,
            },
            cell: Cell::default(),
            size: self.size_tiles.to_array().map(|tiles| tiles.clamp(1, 256)),
            calm_ms: milliseconds(self.calm_seconds),
            busy_ms: milliseconds(self.harm_seconds),
            travel: [0; 2],
            chain: [0; 2],
        }
    }

    fn to_its_cell(&self) -> Vector2 {
        let width = f64::from(self.schedule().size[0]);
        TileScale::local(self.tile_size).pixels(Point::new(0.5 - width / 2.0, -0.5))
    }

    fn seconds(&self) -> Option<f64> {
        Some(self.clock)
    }

    fn assemble(&mut self) {
        if self.parts.is_some() {
            return;
        }
        let Timed { kind, size, .. } = self.schedule();
        let tile = TileScale::local(self.tile_size).size();
        let [width, height] = size.map(|tiles| tiles as f32);
        let hangs = kind == TimedKind::Crusher;
        let top = if hangs { 0.0 } else { -height };
        let hurting = Rect2::from_components(-width / 2.0, top, width, height).grow(-INSET);
        let shape =
            named("Shape", box_shape(Rect2::new(hurting.position * tile, hurting.size * tile)));
        shape.clone().set_visible(!in_editor());
        let mut area = named("Hazard", FootholdHazard::new_alloc());
        area.add_child(&shape);
        let mut reach = named("Reach", Node2D::new_alloc());
        reach.set_position(Vector2::new(0.0, if hangs { -height * tile.y } else { 0.0 }));
        reach.add_child(&area);
        let mut head = named("Head", Node2D::new_alloc());
        let socket = self.paint(&mut head, &mut reach);
        self.parts = Some(HazardParts { reach: reach.clone(), shape, head: head.clone() });
        // In the editor it stands still, and is shown as it is when it hurts.
        let shown = if in_editor() { self.schedule().pulse().turning_points()[2] } else { 0.0 };
        strike(self.poses_at(shown));
        let corner = self.to_its_cell();
        let mut node = self.base_mut();
        for part in [reach, head, socket] {
            Parts::default().add(&mut node, part);
        }
        enlist(&mut node, corner);
    }

    fn poses_at(&self, seconds: f64) -> Vec<Pose> {
        let Some(HazardParts { reach, shape, head }) = &self.parts else { return Vec::new() };
        let timed = self.schedule();
        let tile = TileScale::local(self.tile_size).size();
        let height = timed.size[1] as f32;
        let extent = timed.pulse().extent_at(seconds) as f32;
        let warns = timed.pulse().warns_at(seconds);
        let shaken = if warns { shake(seconds, tile) } else { Vector2::ZERO };
        let mut poses = vec![
            Pose::of(shape, "disabled", extent == 0.0),
            Pose::of(reach, "scale", Vector2::new(1.0, extent.max(LEAST_SCALE))),
        ];
        if timed.kind == TimedKind::Crusher {
            poses.push(Pose::of(
                head,
                "position",
                shaken + Vector2::new(0.0, (extent - 1.0) * height * tile.y),
            ));
            return poses;
        }
        let shown = if warns { WARNING_TILES / height } else { extent };
        let flickers = timed.kind == TimedKind::FireJet && (seconds * 10.0 + 0.25) as i64 % 2 == 1;
        poses.extend([
            Pose::of(head, "visible", shown > 0.0),
            Pose::of(
                head,
                "scale",
                Vector2::new(1.0, shown.max(LEAST_SCALE) * if flickers { 0.94 } else { 1.0 }),
            ),
            Pose::of(head, "position", shaken),
        ]);
        poses
    }
}
