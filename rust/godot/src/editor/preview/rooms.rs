//! A dungeon's schematic, and the marks on its rooms.

use std::sync::Arc;

use foothold_core::Cell;
use foothold_core::dungeon::{Area, DoorKind, Dungeon, RoomKind, View};
use foothold_core::picture::Picture;
use foothold_core::picture::palette::{GOAL, PICKUP, ROUTE, SECRET, SPAWN, START};
use godot::classes::{Control, ImageTexture};
use godot::prelude::*;

use super::camera::PreviewCamera;
use super::overlays::line;
use super::schematic::{DETAIL, draw_letter, tint};
use crate::editor::widgets::colour;
use crate::resources::blueprint::image_of;
use crate::units::{area_rect, point_vector};

pub struct RoomChart {
    map: Arc<Dungeon>,
    picture: Option<Gd<ImageTexture>>,
    /// The room that was clicked last.
    pub chosen: Option<usize>,
}

impl RoomChart {
    pub fn new(map: Arc<Dungeon>) -> Self {
        let picture = image_of(&Picture::of_dungeon(&map))
            .and_then(|image| ImageTexture::create_from_image(&image));
        Self { map, picture, chosen: None }
    }

    pub fn choose_at(&mut self, cell: Cell) {
        self.chosen = self.map.room_at(cell);
    }

    pub fn draw(
        &self,
        canvas: &mut Control,
        camera: &PreviewCamera,
        shows_art: bool,
        shows_links: bool,
    ) {
        let map = &self.map;
        if let Some(picture) = self.picture.as_ref().filter(|_| !shows_art) {
            canvas.draw_texture_rect(
                picture,
                camera.pixels(Rect2::new(Vector2::ZERO, camera.map)),
                false,
            );
        }
        for (index, door) in map.doors().iter().enumerate() {
            let colour = tint(match door.kind {
                DoorKind::Plain => ROUTE,
                DoorKind::Locked => GOAL,
                DoorKind::Secret => SECRET,
            });
            let way = map.passage(index).joined(map.passage(index ^ 1));
            if shows_links {
                line(
                    canvas,
                    camera,
                    [map.rooms()[door.room].inside.middle(), way.middle()].into_iter(),
                    colour,
                );
            }
            if door.kind != DoorKind::Plain {
                canvas
                    .draw_rect_ex(camera.pixels(area_rect(way).to_rect2()).grow(2.0), colour)
                    .filled(false)
                    .width(2.0)
                    .done();
            }
        }
        if let Some(room) = self.chosen {
            let rect = camera.pixels(area_rect(map.rooms()[room].inside).to_rect2());
            canvas.draw_rect(rect, colour("accent_color").with_alpha(0.2));
            canvas.draw_rect_ex(rect, colour("accent_color")).filled(false).width(2.0).done();
        }
        let has_detail = camera.tile().x >= DETAIL / 2.0;
        for room in map.rooms() {
            for post in room.posts.iter().filter(|_| shows_art && map.view() == View::TopDown) {
                canvas.draw_circle(
                    camera.pixel(point_vector(Area::of(post.cell).middle())),
                    camera.tile().x / 2.0,
                    tint(SPAWN),
                );
            }
            match room.kind {
                RoomKind::Start => draw_letter(canvas, camera, map.level().start, "S", START),
                RoomKind::Boss => draw_letter(canvas, camera, map.level().goal, "B", SPAWN),
                RoomKind::Treasure if has_detail => {
                    draw_letter(canvas, camera, room.reward, "T", PICKUP)
                }
                RoomKind::Secret if has_detail => {
                    draw_letter(canvas, camera, room.reward, "?", SECRET)
                }
                _ => {}
            }
            for key in room.keys.iter().filter(|_| has_detail) {
                draw_letter(canvas, camera, *key, "K", GOAL);
            }
        }
    }
}
