use foothold_core::{Cell, Point, Timed, TimedKind};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{AnimatableBody2D, INode2D, Line2D, Texture2D};
use godot::prelude::*;

use super::rig::{Painter, Picture, Pose, enlist, named, strike};
use super::{TimedNode, milliseconds};
use crate::actors::ART;
use crate::actors::moving_platform::stand_still;
use crate::actors::parts::{Parts, one_way_top};
use crate::engine::in_editor;
use crate::units::{ART_TILE, TileScale};

const TRACK_COLOR: Color = Color::from_rgba(0.85, 0.8, 0.69, 0.55);

/// One-way platforms that go to and fro, across or upright, and pause at each end.
///
/// With one platform it is a ferry or a lift. With more it is a chain, in which neighbours go in
/// opposite directions and so meet. Its origin is the middle of the first platform's top, where
/// that begins. An applier sets all of its sizes and times, and the guarantee holds only for those.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct FootholdFerry {
    /// The width of each platform, in tiles.
    #[export(range = (1.0, 16.0, or_greater))]
    #[init(val = 3)]
    pub width_tiles: i32,
    /// From a platform's first stop to its second, in tiles. `x` is not below 0.
    #[export]
    #[init(val = Vector2i::new(6, 0))]
    pub travel_tiles: Vector2i,
    /// The number of its platforms.
    #[export(range = (1.0, 16.0))]
    #[init(val = 1)]
    pub platform_count: i32,
    /// From the left end of one platform's way to that of the next one's, in tiles.
    #[export(range = (0.0, 32.0, or_greater))]
    #[init(val = 11)]
    pub spacing_tiles: i32,
    /// How long it waits at each end, in seconds.
    #[export(range = (0.05, 10.0, 0.05, or_greater))]
    #[init(val = 2.0)]
    pub pause_seconds: f32,
    /// How long it takes from end to end, in seconds.
    #[export(range = (0.05, 10.0, 0.05, or_greater))]
    #[init(val = 2.0)]
    pub trip_seconds: f32,
    /// The physics layers of its platforms.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    pub collision_layer: u32,
    /// The size of a tile in pixels.
    #[export]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    /// Its pictures, laid out as in the addon's `village_timed.png`. A child called `Art` is shown
    /// on each platform instead.
    #[export]
    sheet: Option<Gd<Texture2D>>,
    platforms: Vec<Gd<AnimatableBody2D>>,
    clock: f64,
    is_stopped: bool,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for FootholdFerry {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => {
                self.assemble();
                self.base_mut().set_physics_process(!in_editor());
            }
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() => {
                let seconds = self.base().get_physics_process_delta_time();
                if std::mem::replace(&mut self.is_stopped, seconds == 0.0) != self.is_stopped {
                    self.platforms.iter().for_each(|body| stand_still(body, self.is_stopped));
                }
                self.clock += seconds;
                strike(self.poses_at(self.clock));
            }
            _ => {}
        }
    }
}

impl FootholdFerry {
    /// A thin cable along each platform's way shows where it will go.
    fn add_tracks(&mut self) {
        let schedule = self.schedule();
        let scale = TileScale::local(self.tile_size);
        let origin = Point::new(f64::from(schedule.size[0]) / 2.0, -0.25);
        let [pause, trip] = schedule.seconds();
        let stops = schedule.tops_at(0.0).zip(schedule.tops_at(pause + trip));
        for ((first, second), number) in stops.zip(1..) {
            let mut track = named(&format!("Track{number}"), Line2D::new_alloc());
            track.set_points(&[first, second].map(|top| scale.pixels(top - origin)).into());
            track.set_width(scale.size().y / 16.0);
            track.set_default_color(TRACK_COLOR);
            Parts::default().add(&mut self.base_mut(), track);
        }
    }
}

#[godot_dyn]
impl TimedNode for FootholdFerry {
    fn schedule(&self) -> Timed {
        let more = self.platform_count.clamp(1, 16) - 1;
        Timed {
            kind: TimedKind::Ferry,
            cell: Cell::default(),
            size: [self.width_tiles.clamp(1, 256), 1],
            calm_ms: milliseconds(self.pause_seconds),
            busy_ms: milliseconds(self.trip_seconds),
            travel: self.travel_tiles.to_array().map(|tiles| tiles.clamp(-256, 256)),
            chain: if more > 0 { [more, self.spacing_tiles.clamp(0, 256)] } else { [0; 2] },
        }
    }

    fn to_its_cell(&self) -> Vector2 {
        let width = f64::from(self.schedule().size[0]);
        TileScale::local(self.tile_size).pixels(Point::new(0.5 - width / 2.0, 0.5))
    }

    fn seconds(&self) -> Option<f64> {
        Some(self.clock)
    }

    fn assemble(&mut self) {
        if !self.platforms.is_empty() {
            return;
        }
        let schedule = self.schedule();
        let width = schedule.size[0];
        let painter = Painter::new(&self.base(), self.sheet.clone(), self.tile_size);
        for number in 1..=schedule.platforms() {
            let mut body = named(&format!("Platform{number}"), AnimatableBody2D::new_alloc());
            // A body that is synced to physics stays behind when its parent is moved.
            body.set_sync_to_physics(false);
            body.set_collision_layer(self.collision_layer);
            body.set_collision_mask(0);
            body.add_child(&named(
                "Shape",
                one_way_top(width, TileScale::local(self.tile_size).size()),
            ));
            painter.copy_art_into(&mut body);
            painter.paint_row(&mut body, Picture::Deck, true, width, 0.5);
            self.platforms.push(body);
        }
        // They are in their places before physics knows of them, so that none arrives at a speed.
        strike(self.poses_at(0.0));
        if !self.base().has_node(ART) {
            self.add_tracks();
        }
        for body in self.platforms.clone() {
            Parts::default().add(&mut self.base_mut(), body);
        }
        let corner = self.to_its_cell();
        enlist(&mut self.base_mut(), corner);
    }

    fn poses_at(&self, seconds: f64) -> Vec<Pose> {
        let schedule = self.schedule();
        let origin = Point::new(f64::from(schedule.size[0]) / 2.0, 0.0);
        let scale = TileScale::local(self.tile_size);
        let tops = schedule.tops_at(seconds).map(|top| scale.pixels(top - origin));
        self.platforms.iter().zip(tops).map(|(body, top)| Pose::of(body, "position", top)).collect()
    }
}
