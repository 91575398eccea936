//! The strip under the preview: the measured difficulty of each jump and each wait, and the sections to lock.

use std::sync::Arc;

use foothold_core::proof::Window;
use foothold_core::{Blueprint, Section};
use godot::classes::control::CursorShape;
use godot::classes::{Control, Font, IControl, InputEvent, InputEventMouseButton, VBoxContainer};
use godot::global::MouseButton;
use godot::prelude::*;

use super::jobs::Job;
use super::preview::PreviewCamera;
use super::widgets::{Widgets, add, colour, icon, scaled};

/// The heights of the bars and of the sections, in pixels at the editor's scale.
const ROWS: [f32; 2] = [30.0, 20.0];
/// A jump of this difficulty fills its bar, and is red. Few jumps are harder.
const FULL: f32 = 0.6;
/// A section's label leaves these out unless it has nothing else.
const PLAIN_BEATS: [&str; 7] = ["start", "hills", "rest", "platforms", "stairs", "trail", "goal"];

struct Bar {
    window: Window,
    /// Whether it is the window to set off in, at an enemy or a timed thing. The others are jumps.
    is_a_wait: bool,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = Control)]
pub struct FootholdTimeline {
    map: Option<Arc<Blueprint>>,
    measuring: Option<Job<Vec<Bar>>>,
    bars: Vec<Bar>,
    locked: Vec<Section>,
    /// The first tile in sight, and a tile's width in pixels.
    scale: (f32, f32),
    base: Base<Control>,
}

#[godot_api]
impl IControl for FootholdTimeline {
    fn draw(&mut self) {
        let Some(map) = self.map.clone() else { return };
        let mut canvas = self.to_gd().upcast::<Control>();
        let size = canvas.get_size();
        let bars = scaled(0.0, ROWS[0]).y;
        let is_in_sight = |rect: &Rect2| rect.end().x >= 0.0 && rect.position.x <= size.x;
        let font = canvas.get_theme_default_font();
        let font_size = scaled(12.0, 0.0).x;
        let write = |canvas: &mut Gd<Control>, text: &str, at: Vector2, width: f32, ink: Color| {
            if let Some(font) = font.as_ref().filter(|_| width > font_size) {
                canvas
                    .draw_string_ex(font, at, text)
                    .width(width)
                    .font_size(font_size as i32)
                    .modulate(ink)
                    .done();
            }
        };
        let ink = canvas.get_theme_color_ex("font_color").theme_type("Label").done();

        canvas.draw_rect(Rect2::from_components(0.0, 0.0, size.x, bars), ink.with_alpha(0.04));
        write(&mut canvas, "Difficulty", scaled(4.0, 13.0), size.x, ink.with_alpha(0.45));
        for Bar { window, is_a_wait } in &self.bars {
            let bar = self.bar_of(&map, window);
            let share = (window.difficulty as f32 / FULL).min(1.0);
            let [from, to] = if share < 0.5 {
                ["success_color", "warning_color"]
            } else {
                ["warning_color", "error_color"]
            };
            if is_in_sight(&bar) {
                let blend = if share < 0.5 { 2.0 * share } else { 2.0 * share - 1.0 };
                canvas.draw_rect(bar, colour(from).lerp(colour(to), blend.into()));
                if *is_a_wait {
                    let radius = scaled(2.5, 0.0).x;
                    let top = Vector2::new(bar.center().x, (bar.position.y - radius).max(radius));
                    canvas.draw_circle(top, radius, ink);
                }
            }
        }
        for section in &map.sections {
            let [left, right] =
                [section.x, section.x + section.width].map(|tiles| self.pixel(tiles.into()));
            let rect = Rect2::from_components(
                left + 1.0,
                bars + 2.0,
                (right - left - 2.0).max(1.0),
                size.y - bars - 2.0,
            );
            let is_locked = self.locked.contains(section);
            if !is_in_sight(&rect) || (right - left < 3.0 && !is_locked) {
                continue;
            }
            canvas.draw_rect(
                rect,
                if is_locked {
                    colour("accent_color").with_alpha(0.45)
                } else {
                    ink.with_alpha(0.1)
                },
            );
            let side = rect.size.y - 2.0;
            let corner = Vector2::new(rect.position.x.max(0.0), rect.position.y);
            if let Some(sign) = icon(if is_locked { "Lock" } else { "Unlock" })
                .filter(|_| rect.end().x - corner.x > side)
            {
                let tint = Color::WHITE.with_alpha(if is_locked { 1.0 } else { 0.45 });
                canvas
                    .draw_texture_rect_ex(
                        &sign,
                        Rect2::new(corner + Vector2::ONE, Vector2::splat(side)),
                        false,
                    )
                    .modulate(tint)
                    .done();
            }
            let at = corner + Vector2::new(side + 4.0, font_size + 1.0);
            let room = rect.end().x - at.x;
            let fits = |text: &&str| {
                let size = |font: &Gd<Font>| {
                    font.get_string_size_ex(*text).font_size(font_size as i32).done()
                };
                font.as_ref().is_some_and(|font| size(font).x <= room)
            };
            // It leaves out whole names, from the last one on. The tooltip has them all.
            let label = label_of(&map, section);
            let shorter = label.rmatch_indices(", ").map(|(end, _)| &label[..end]);
            let text = std::iter::once(label.as_str()).chain(shorter).find(fits);
            write(&mut canvas, text.unwrap_or_default(), at, room, ink);
        }
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let click = event.try_cast::<InputEventMouseButton>().ok();
        let click = click
            .filter(|click| click.is_pressed() && click.get_button_index() == MouseButton::LEFT);
        if let Some(index) = click.and_then(|click| self.section_at(click.get_position().x)) {
            self.base_mut().emit_signal("section_clicked", &[(index as i64).to_variant()]);
        }
    }

    fn get_tooltip(&self, at: Vector2) -> GString {
        let Some(map) = &self.map else { return GString::new() };
        let is_under = |bar: &&Bar| {
            at.y < scaled(0.0, ROWS[0]).y
                && (self.bar_of(map, &bar.window).center().x - at.x).abs() < scaled(5.0, 0.0).x
        };
        let of_jump = self.bars.iter().find(is_under).map(|bar| {
            let Some(ticks) = bar.window.ticks else { return "This jump is in no hurry.".into() };
            let what = if bar.is_a_wait {
                "The moment to set off lasts"
            } else {
                "Its tightest press works for"
            };
            format!(
                "{what} {ticks} ticks ({} ms).",
                1000 * i64::from(ticks) / map.movement().tick_rate()
            )
        });
        let of_section = self.section_at(at.x).map(|index| {
            let deed = if self.locked.contains(&map.sections[index]) {
                "unlock it"
            } else {
                "lock it, so that Reroll keeps it"
            };
            format!("Section {index}: {}\nClick to {deed}.", label_of(map, &map.sections[index]))
        });
        GString::from(&of_jump.or(of_section).unwrap_or_default())
    }
}

#[godot_api]
impl FootholdTimeline {
    #[signal]
    fn section_clicked(index: i64);
}

impl FootholdTimeline {
    pub fn under(widgets: &Widgets, page: &Gd<VBoxContainer>) -> Gd<Self> {
        let mut timeline = add::<Self>(page, "Timeline");
        timeline.set_custom_minimum_size(scaled(0.0, ROWS[0] + ROWS[1]));
        timeline.set_clip_contents(true);
        timeline.set_default_cursor_shape(CursorShape::POINTING_HAND);
        widgets.wire(&timeline, "section_clicked", 1, "LockSection");
        timeline
    }

    pub fn show_map(&mut self, map: Option<Arc<Blueprint>>) {
        self.measuring = map.clone().map(|map| {
            Job::start(async move |generator| {
                let jumps = generator
                    .windows(&map)
                    .into_iter()
                    .map(|window| Bar { window, is_a_wait: false });
                let waits =
                    map.departures().into_iter().map(|window| Bar { window, is_a_wait: true });
                jumps.chain(waits).collect()
            })
        });
        self.map = map;
        self.bars = Vec::new();
        self.base_mut().queue_redraw();
    }

    /// It lines up with the preview. A tower lies along its whole width, from the bottom at the
    /// left.
    pub fn follow(&mut self, camera: &PreviewCamera, locked: &[Section]) {
        let scale = match self.map.as_ref().filter(|map| map.climbs) {
            Some(tower) => (0.0, camera.window.x / tower.length() as f32),
            None => (camera.corner.x, camera.tile().x),
        };
        let bars = self.measuring.as_mut().and_then(|job| job.collect().results.pop());
        if bars.is_some() || scale != self.scale || locked != self.locked {
            self.bars.extend(bars.into_iter().flatten());
            self.scale = scale;
            self.locked = locked.to_vec();
            self.base_mut().queue_redraw();
        }
    }

    fn pixel(&self, tiles: f64) -> f32 {
        (tiles as f32 - self.scale.0) * self.scale.1
    }

    fn bar_of(&self, map: &Blueprint, window: &Window) -> Rect2 {
        let middle = self.pixel(map.along(window.takeoff).midpoint(map.along(window.landing)));
        let width = (self.scale.1 * 1.2).clamp(1.0, scaled(10.0, 0.0).x);
        let room = scaled(0.0, ROWS[0]).y;
        let height = (room * (window.difficulty as f32 / FULL).min(1.0)).max(2.0);
        Rect2::from_components(middle - width / 2.0, room - height, width, height)
    }

    fn section_at(&self, pixel: f32) -> Option<usize> {
        let tiles = (self.scale.0 + pixel / self.scale.1).floor() as i32;
        self.map
            .as_ref()?
            .sections
            .iter()
            .position(|section| (section.x..section.x + section.width).contains(&tiles))
    }
}

fn label_of(map: &Blueprint, section: &Section) -> String {
    let mut names: Vec<&str> =
        map.beats_of(section).iter().map(|beat| beat.name.as_str()).collect();
    if !map.climbs && !names.iter().all(|name| PLAIN_BEATS.contains(name)) {
        names.retain(|name| !PLAIN_BEATS.contains(name));
    }
    names.dedup();
    names.join(", ")
}
