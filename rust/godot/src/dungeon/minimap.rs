use foothold_core::dungeon::{Area, DoorKind, RoomKind};
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::{FootholdDungeon, Playthrough};
use crate::engine::{alive, in_editor, string_array};
use crate::units::area_rect;

/// The theme's colours, with those that it has where the theme has none.
const COLOURS: [(&str, Color); 8] = [
    ("background_color", Color::from_rgba(0.05, 0.04, 0.09, 0.7)),
    ("room_color", Color::from_rgb(0.42, 0.42, 0.53)),
    ("current_room_color", Color::from_rgb(0.8, 0.82, 0.9)),
    ("seen_room_color", Color::from_rgb(0.2, 0.18, 0.28)),
    ("link_color", Color::from_rgb(0.64, 0.65, 0.74)),
    ("lock_color", Color::from_rgb(1.0, 0.85, 0.37)),
    ("player_color", Color::from_rgb(0.94, 0.35, 0.31)),
    ("font_color", Color::from_rgb(0.96, 0.94, 0.9)),
];
/// Around the rooms, when all of them are fitted in, in pixels.
const MARGIN: f32 = 6.0;

/// A map of the rooms that the player knows of, with their links. One that is seen but not entered
/// shows "?".
///
/// As the theme type FootholdMinimap it reads the stylebox `panel`, `font`, `font_size`, and the
/// colours `background_color`, `room_color`, `current_room_color`, `seen_room_color`, `link_color`,
/// `lock_color`, `player_color` and `font_color`. The icons `start`, `boss`, `treasure` and
/// `secret` take the place of letters.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct FootholdMinimap {
    /// The dungeon to show.
    #[export]
    #[var(get, set)]
    dungeon: Option<Gd<FootholdDungeon>>,
    /// The width of a Basic room, with the player's room in the middle. 0 fits all known rooms in.
    #[export(range = (0.0, 200.0, 1.0, or_greater))]
    room_pixels: f32,
    /// Shows every room as if it had been entered, but for secret ones that are not found.
    #[export]
    reveals_all: bool,
    base: Base<Control>,
}

#[godot_api]
impl IControl for FootholdMinimap {
    fn init(base: Base<Control>) -> Self {
        base.to_init_gd().set_clip_contents(true);
        base.to_init_gd().set_mouse_filter(MouseFilter::IGNORE);
        Self { dungeon: None, room_pixels: 40.0, reveals_all: false, base }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::READY => self.base_mut().set_process(!in_editor()),
            ControlNotification::PROCESS => self.base_mut().queue_redraw(),
            ControlNotification::DRAW => self.draw_all(),
            _ => {}
        }
    }

    fn get_minimum_size(&self) -> Vector2 {
        Vector2::new(32.0, 24.0)
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        string_array(
            self.get_dungeon()
                .is_none()
                .then_some("the minimap has nothing to show: set its dungeon to a FootholdDungeon"),
        )
    }
}

#[godot_api]
impl FootholdMinimap {
    /// Where a room is drawn, in this control's pixels. It is empty for one that is not shown.
    #[func]
    fn get_room_rect(&self, room: i64) -> Rect2 {
        self.read(room, |play, room| self.to_pixels(play) * tiles_of(play.map.rooms()[room].inside))
            .unwrap_or_default()
    }

    /// What is written on a room: "?" until it is entered, then "S", "B", "T" or nothing.
    #[func]
    fn get_room_label(&self, room: i64) -> GString {
        self.read(room, |play, room| self.label(play, room).into()).unwrap_or_default()
    }

    #[func]
    fn get_dungeon(&self) -> Option<Gd<FootholdDungeon>> {
        alive(&self.dungeon)
    }

    #[func]
    pub fn set_dungeon(&mut self, dungeon: Option<Gd<FootholdDungeon>>) {
        self.dungeon = dungeon;
        self.base_mut().update_configuration_warnings();
    }
}

fn tiles_of(area: Area) -> Rect2 {
    area_rect(area).to_rect2()
}

impl FootholdMinimap {
    fn read<T>(&self, room: i64, view: impl FnOnce(&Playthrough, usize) -> T) -> Option<T> {
        let dungeon = self.get_dungeon()?;
        let dungeon = dungeon.bind();
        let play = dungeon.playing()?;
        self.shown(play).find(|shown| *shown as i64 == room).map(|room| view(play, room))
    }

    fn shown(
        &self,
        Playthrough { map, progress, .. }: &Playthrough,
    ) -> impl Iterator<Item = usize> {
        (0..map.rooms().len()).filter(move |room| {
            progress.is_seen(map, *room)
                || (self.reveals_all && map.rooms()[*room].kind != RoomKind::Secret)
        })
    }

    fn is_explored(&self, play: &Playthrough, room: usize) -> bool {
        play.progress.entered.contains(&room)
            || (self.reveals_all && play.map.rooms()[room].kind != RoomKind::Secret)
    }

    fn label(&self, play: &Playthrough, room: usize) -> &'static str {
        match play.map.rooms()[room].kind {
            _ if !self.is_explored(play, room) => "?",
            RoomKind::Start => "S",
            RoomKind::Boss => "B",
            RoomKind::Treasure | RoomKind::Secret => "T",
            RoomKind::Combat => "",
        }
    }

    /// From tiles to pixels.
    fn to_pixels(&self, play: &Playthrough) -> Transform2D {
        let rooms = play.map.rooms();
        let window = self.base().get_size();
        let shape = play.scale.size() / play.scale.size().x;
        let own = rooms[play.progress.room].area;
        let known = tiles_of(self.shown(play).map(|room| rooms[room].area).fold(own, Area::joined));
        let fitting = (window - Vector2::splat(2.0 * MARGIN)) / (known.size * shape);
        let (middle, zoom) = if self.room_pixels > 0.0 {
            (tiles_of(own).center(), self.room_pixels / play.map.room_size()[0] as f32)
        } else {
            (known.center(), fitting.x.min(fitting.y).max(1e-3))
        };
        Transform2D::IDENTITY.translated(-middle).scaled(shape * zoom).translated(window / 2.0)
    }

    fn draw_all(&self) {
        let mut canvas = self.to_gd().upcast::<Control>();
        let [background, room_colour, current, seen, link, lock, player, ink] =
            COLOURS.map(|(name, default)| {
                if canvas.has_theme_color(name) { canvas.get_theme_color(name) } else { default }
            });
        let whole = Rect2::new(Vector2::ZERO, canvas.get_size());
        match canvas
            .has_theme_stylebox("panel")
            .then(|| canvas.get_theme_stylebox("panel"))
            .flatten()
        {
            Some(panel) => canvas.draw_style_box(&panel, whole),
            None => canvas.draw_rect(whole, background),
        }
        let Some(dungeon) = self.get_dungeon() else { return };
        let dungeon = dungeon.bind();
        let Some(play @ Playthrough { map, progress, .. }) = dungeon.playing() else { return };
        let to_pixels = self.to_pixels(play);
        for (index, door) in map.doors().iter().enumerate().step_by(2) {
            if progress.is_found(map, index)
                && [door.room, map.beyond(index)].iter().any(|room| self.is_explored(play, *room))
            {
                let is_locked = door.kind == DoorKind::Locked && !progress.is_open(map, index);
                let way = to_pixels * tiles_of(map.passage(index).joined(map.passage(index ^ 1)));
                canvas.draw_rect(
                    way.grow(if is_locked { 1.5 } else { 0.5 }),
                    if is_locked { lock } else { link },
                );
            }
        }
        for room in self.shown(play) {
            let rect = to_pixels * tiles_of(map.rooms()[room].inside);
            let is_explored = self.is_explored(play, room);
            if !rect.intersects(whole) {
                continue;
            }
            canvas.draw_rect(
                rect,
                if room == progress.room {
                    current
                } else if is_explored {
                    room_colour
                } else {
                    seen
                },
            );
            canvas.draw_rect_ex(rect, link).filled(false).width(1.0).done();
            let name = map.rooms()[room].kind.name();
            if let Some(icon) = (is_explored && canvas.has_theme_icon(name))
                .then(|| canvas.get_theme_icon(name))
                .flatten()
            {
                canvas.draw_texture(&icon, rect.center() - icon.get_size() / 2.0);
            } else if let Some(font) =
                canvas.get_theme_font("font").filter(|_| room != progress.room)
            {
                let size = canvas.get_theme_font_size("font_size").min(rect.size.y as i32).max(6);
                let rise = font.get_ascent_ex().font_size(size).done()
                    - font.get_height_ex().font_size(size).done() / 2.0;
                let place = Vector2::new(rect.position.x, rect.center().y + rise);
                canvas
                    .draw_string_ex(&font, place, self.label(play, room))
                    .alignment(HorizontalAlignment::CENTER)
                    .width(rect.size.x)
                    .font_size(size)
                    .modulate(ink)
                    .done();
            }
        }
        if let Some(body) = play.body {
            canvas.draw_circle(
                to_pixels * body.center(),
                (to_pixels.a.x * 1.6).clamp(2.0, 6.0),
                player,
            );
        }
    }
}
