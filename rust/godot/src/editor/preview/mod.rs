//! Shows a map without touching the scene.

mod camera;
mod overlays;
mod rooms;
mod schematic;
mod snapshot;
mod thumbnails;
mod tile_view;

use foothold_core::pilot::{Leap, Progress, Rehearsal, leaps_from};
use foothold_core::{Blueprint, Cell, Section};
use godot::classes::control::{CursorShape, GrowDirection, LayoutPreset};
use godot::classes::{
    Control, HScrollBar, IControl, InputEvent, InputEventMagnifyGesture, InputEventMouseButton,
    InputEventMouseMotion, InputEventPanGesture, VBoxContainer,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::widgets::{add, colour, expanded};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::units::point_vector;
pub use camera::PreviewCamera;
use rooms::RoomChart;
use schematic::Chart;
pub use schematic::tint;
pub use snapshot::{Snapshot, SnapshotError};
pub use thumbnails::Thumbnails;
use tile_view::TileView;

const WHEEL_ZOOM: f32 = 1.2;
const BUTTON_ZOOM: f32 = 1.5;
/// In pixels, for one step of a wheel or a trackpad.
const PAN_STEP: f32 = 48.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Overlays {
    pub schematic: bool,
    pub route: bool,
    pub jumps: bool,
    pub ghost: bool,
    /// Whether the map no longer follows from the settings.
    pub dimmed: bool,
}

struct PreviewControls {
    stage: TileView,
    bar: Gd<HScrollBar>,
    legend: Gd<Control>,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = Control)]
pub struct FootholdPreview {
    parts: Option<PreviewControls>,
    chart: Option<Chart>,
    floor_plan: Option<RoomChart>,
    camera: PreviewCamera,
    /// The view as it was last drawn.
    drawn: Option<PreviewCamera>,
    overlays: Overlays,
    locked: Vec<Section>,
    frames_at_the_start: u8,
    leaps: Option<(Cell, Vec<Leap>)>,
    /// The ghost that runs the route, and the seconds that it has still to simulate.
    ghost: Option<(Rehearsal, f64)>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for FootholdPreview {
    fn process(&mut self, seconds: f64) {
        if !self.base().is_visible_in_tree() {
            return;
        }
        self.camera.resize(self.base().get_size());
        if self.frames_at_the_start > 0 {
            self.frames_at_the_start -= 1;
            self.go_to_the_start();
        }
        let is_hovered = Rect2::new(Vector2::ZERO, self.camera.window)
            .contains_point(self.base().get_local_mouse_position());
        if self.leaps.take_if(|_| !is_hovered).is_some() || self.run_ghost(seconds) {
            self.drawn = None;
        }
        let Some(PreviewControls { stage, bar, .. }) = &mut self.parts else { return };
        if self.drawn.is_some_and(|drawn| {
            (bar.get_value() as f32 - drawn.corner.x).abs() > 0.01 && bar.is_visible()
        }) {
            self.camera.pan(Vector2::new(
                (self.camera.corner.x - bar.get_value() as f32) * self.camera.tile().x,
                0.0,
            ));
        }
        let has_more = stage.show(&self.camera, !self.overlays.schematic);
        if self.drawn.replace(self.camera) != Some(self.camera) || has_more {
            let page = self.camera.window.x / self.camera.tile().x;
            bar.set_visible(page < self.camera.map.x);
            bar.set_max(self.camera.map.x.into());
            bar.set_page(page.into());
            bar.set_value_no_signal(self.camera.corner.x.into());
            self.base_mut().queue_redraw();
        }
    }

    fn draw(&mut self) {
        let camera = self.camera;
        let mut canvas = self.to_gd().upcast::<Control>();
        let shows_art = self.parts.as_ref().is_some_and(|parts| parts.stage.is_shown());
        if let Some(plan) = &self.floor_plan {
            plan.draw(&mut canvas, &camera, shows_art, self.overlays.route);
        }
        if let Some(chart) = &mut self.chart {
            if !shows_art {
                chart.draw(&mut canvas, &camera);
            }
            overlays::locks(&mut canvas, &camera, &chart.map, &self.locked);
            if self.overlays.route {
                overlays::route(&mut canvas, &camera, chart);
            }
            if let Some((cell, leaps)) = &self.leaps {
                overlays::leaps(&mut canvas, &camera, *cell, leaps);
            }
            if let Some((ghost, _)) = &self.ghost {
                overlays::ghost(&mut canvas, &camera, &chart.map, ghost);
            }
        }
        if self.overlays.dimmed {
            canvas.draw_rect(
                Rect2::new(Vector2::ZERO, camera.window),
                colour("base_color").with_alpha(0.75),
            );
        }
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        match_class! { event,
            button @ InputEventMouseButton => self.on_button(&button),
            motion @ InputEventMouseMotion => {
                if motion.get_button_mask().ord() != 0 {
                    self.camera.pan(motion.get_relative());
                }
                self.hover(motion.get_position());
            },
            pinch @ InputEventMagnifyGesture => self.camera.zoom_at(pinch.get_position(), self.camera.zoom * pinch.get_factor()),
            swipe @ InputEventPanGesture => self.camera.pan(-swipe.get_delta() * PAN_STEP / 2.0),
            _ => {}
        }
    }
}

impl FootholdPreview {
    pub fn under(page: &Gd<VBoxContainer>) -> Gd<Self> {
        let mut preview = expanded(add::<Self>(page, "Preview"));
        preview.set_clip_contents(true);
        preview.set_default_cursor_shape(CursorShape::DRAG);
        let stage = TileView::under(&preview.clone().upcast());
        let mut bar = add::<HScrollBar>(&preview, "Scroll");
        bar.set_step(0.0);
        bar.set_anchors_and_offsets_preset(LayoutPreset::BOTTOM_WIDE);
        bar.set_v_grow_direction(GrowDirection::BEGIN);
        preview.bind_mut().parts =
            Some(PreviewControls { stage, bar, legend: schematic::legend(page) });
        preview
    }

    pub fn show_map(&mut self, map: Option<AnyMap>, builder: Option<PreviewBuilder>) {
        let tile = builder.as_ref().map_or(Vector2::ONE, PreviewBuilder::tile_size);
        let size = map.as_ref().map_or(Vector2::ONE, |map| {
            Vector2::new(map.level().grid.width() as f32, map.level().grid.height() as f32)
        });
        self.camera.look_at(size, tile.y / tile.x);
        if let Some(parts) = &mut self.parts {
            parts.stage.set_builder(builder);
        }
        self.floor_plan = map.as_ref().and_then(AnyMap::dungeon).cloned().map(RoomChart::new);
        self.chart = map.as_ref().and_then(AnyMap::stage).cloned().map(Chart::new);
        self.leaps = None;
        self.ghost = None;
        self.drawn = None;
    }

    pub fn set_overlays(&mut self, overlays: Overlays) {
        if std::mem::replace(&mut self.overlays, overlays) != overlays {
            if let Some(parts) = &mut self.parts {
                parts.legend.set_visible(overlays.schematic && self.floor_plan.is_none());
            }
            self.ghost.take_if(|_| !overlays.ghost);
            self.drawn = None;
        }
    }

    pub fn set_locked(&mut self, locked: &[Section]) {
        if self.locked != locked {
            self.locked = locked.to_vec();
            self.drawn = None;
        }
    }

    pub fn chosen_room(&self) -> Option<usize> {
        self.floor_plan.as_ref()?.chosen
    }

    pub fn camera(&self) -> &PreviewCamera {
        &self.camera
    }

    /// None for an action that is not its own.
    pub fn act(&mut self, action: &str) -> Option<()> {
        match action {
            "ZoomIn" => self.zoom_to(self.camera.zoom * BUTTON_ZOOM),
            "ZoomOut" => self.zoom_to(self.camera.zoom / BUTTON_ZOOM),
            "ZoomReset" => self.zoom_to(1.0),
            "Fit" => self.fit(),
            _ => return None,
        }
        Some(())
    }

    /// It keeps the ground in the middle in sight, or else the start.
    fn zoom_to(&mut self, zoom: f32) {
        let middle = self.camera.cell_at(self.camera.window / 2.0);
        self.camera.zoom_at(self.camera.window / 2.0, zoom);
        let floor = self.chart.as_ref().and_then(|chart| {
            let row = if chart.map.climbs { middle.y } else { 0 };
            (0..16).find_map(|step| floor_under(&chart.map, Cell::new(middle.x + step, row)))
        });
        if let Some(floor) = floor {
            self.camera.keep_in_sight(point_vector(floor.feet()));
        }
    }

    /// Shows about a screen of the map, where its art can be judged.
    pub fn look_at_the_start(&mut self) {
        // A dialog that has just opened lays its controls out over the next frames.
        self.frames_at_the_start = 3;
    }

    fn go_to_the_start(&mut self) {
        const ROWS: f32 = 18.0;
        let Some(start) =
            self.chart.as_ref().map(|chart| point_vector(chart.map.level().start.feet()))
        else {
            return;
        };
        let zoom = self.camera.zoom * self.camera.window.y / ROWS / self.camera.tile().y;
        self.camera.zoom_at(self.camera.window / 2.0, zoom);
        self.camera
            .pan((self.camera.corner - start + Vector2::new(4.0, 0.7 * ROWS)) * self.camera.tile());
    }

    pub fn fit(&mut self) {
        self.camera.fit();
    }

    fn on_button(&mut self, button: &InputEventMouseButton) {
        let turn = match button.get_button_index() {
            _ if !button.is_pressed() => return,
            MouseButton::LEFT if button.is_double_click() => return self.fit(),
            MouseButton::LEFT => {
                let cell = self.camera.cell_at(button.get_position());
                self.floor_plan.iter_mut().for_each(|plan| plan.choose_at(cell));
                self.drawn = None;
                return;
            }
            MouseButton::WHEEL_UP | MouseButton::WHEEL_LEFT => 1.0,
            MouseButton::WHEEL_DOWN | MouseButton::WHEEL_RIGHT => -1.0,
            _ => return,
        };
        if button.is_shift_pressed()
            || [MouseButton::WHEEL_LEFT, MouseButton::WHEEL_RIGHT]
                .contains(&button.get_button_index())
        {
            self.camera.pan(Vector2::new(turn * PAN_STEP, 0.0));
        } else {
            self.camera.zoom_at(button.get_position(), self.camera.zoom * WHEEL_ZOOM.powf(turn));
        }
        self.base_mut().accept_event();
    }

    fn hover(&mut self, pixel: Vector2) {
        let map = self.chart.as_ref().map(|chart| &chart.map).filter(|_| self.overlays.jumps);
        let cell = map.and_then(|map| floor_under(map, self.camera.cell_at(pixel)));
        if cell != self.leaps.as_ref().map(|leaps| leaps.0) {
            self.leaps = map.zip(cell).map(|(map, cell)| (cell, leaps_from(map, cell)));
            self.drawn = None;
        }
    }

    /// Moves the ghost on, and tells whether there is one.
    fn run_ghost(&mut self, seconds: f64) -> bool {
        let Some(Chart { map, .. }) = self.chart.as_ref().filter(|_| self.overlays.ghost) else {
            return false;
        };
        let (ghost, behind) = self.ghost.get_or_insert_with(|| (Rehearsal::with_enemies(map), 0.0));
        *behind += seconds.min(0.25);
        while *behind > 0.0 {
            *behind -= 1.0 / map.movement().tick_rate() as f64;
            if ghost.tick(map) != Progress::Underway {
                *ghost = Rehearsal::with_enemies(map);
            }
        }
        self.camera.keep_in_sight(point_vector(ghost.position()));
        true
    }
}

/// The place to stand that is in a cell or below it, or above it if the cell is in the ground.
fn floor_under(map: &Blueprint, cell: Cell) -> Option<Cell> {
    let grid = &map.level().grid;
    let top = (0..=cell.y).rev().find(|y| !grid.kind_at(cell.x, *y).is_floor()).unwrap_or(0);
    (top..grid.height())
        .map(|y| Cell::new(cell.x, y))
        .find(|cell| grid.contains(*cell) && map.proof().standing_point(*cell).is_some())
}
