//! The view of cells and markers in plain colours.

use std::collections::HashMap;
use std::sync::Arc;

use foothold_core::picture::palette::{
    CHECKPOINT, GOAL, GROUND, HAZARD, LADDER, PICKUP, PLATFORM, ROUTE, SKY, SPAWN, SPEED, SPRING,
    START, TIMED, WALL_JUMP,
};
use foothold_core::proof::Move;
use foothold_core::scenery::merged;
use foothold_core::{Blueprint, Cell, Lineup, MarkerKind, Point, TileKind};
use godot::classes::control::SizeFlags;
use godot::classes::{ColorRect, Control, HFlowContainer, VBoxContainer};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::camera::PreviewCamera;
use crate::actors::SpawnPoint;
use crate::actors::parts::trigger_of;
use crate::applier::incremental::within;
use crate::catalog::Slot;
use crate::editor::widgets::{add, label, row, scaled};
use crate::resources::Place;
use crate::units::{cell_vector, point_vector};

const CHUNK_COLUMNS: i32 = 64;
/// With tiles narrower than this many pixels, only the terrain, the start and the goal are drawn.
pub const DETAIL: f32 = 1.5;
const TRACK: [u8; 3] = [53, 98, 66];
const LEGEND: [(&str, [u8; 3]); 15] = [
    ("Ground", GROUND),
    ("Platform", PLATFORM),
    ("Ladder", LADDER),
    ("Spring", SPRING),
    ("Moving", TRACK),
    ("Timed", TIMED),
    ("Spawn, radius, patrol", SPAWN),
    ("S Start", START),
    ("G Goal", GOAL),
    ("Hazard", HAZARD),
    ("Pickup", PICKUP),
    ("Checkpoint", CHECKPOINT),
    ("Route", ROUTE),
    ("Wall jump", WALL_JUMP),
    ("Dash, sprint", SPEED),
];

pub fn tint([red, green, blue]: [u8; 3]) -> Color {
    Color::from_rgba8(red, green, blue, 255)
}

pub fn legend(page: &Gd<VBoxContainer>) -> Gd<Control> {
    let mut legend = add::<HFlowContainer>(page, "Legend");
    legend.hide();
    for (name, colour) in LEGEND {
        let mut item = row(&legend);
        item.add_theme_constant_override("separation", 0);
        let mut edge = add::<ColorRect>(&item, "Swatch");
        edge.set_color(tint(SKY));
        edge.set_custom_minimum_size(scaled(12.0, 12.0));
        edge.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        let mut swatch = add::<ColorRect>(&edge, "Colour");
        swatch.set_color(tint(colour));
        swatch.set_position(scaled(1.0, 1.0));
        swatch.set_size(scaled(10.0, 10.0));
        label(&item, name).add_theme_font_size_override("font_size", scaled(12.0, 0.0).x as i32);
    }
    legend.upcast()
}

/// A map with what is worked out to draw it, each part when it first comes into sight.
pub struct Chart {
    pub map: Arc<Blueprint>,
    pub route: Vec<Move>,
    pub arcs: HashMap<usize, Vec<Point>>,
    places: Vec<Place>,
    boxes: HashMap<i32, Vec<(Rect2, Color)>>,
}

impl Chart {
    pub fn new(map: Arc<Blueprint>) -> Self {
        Self {
            route: map.proof().route().copied().collect(),
            places: Place::all(map.level()),
            arcs: HashMap::new(),
            boxes: HashMap::new(),
            map,
        }
    }

    pub fn draw(&mut self, canvas: &mut Control, camera: &PreviewCamera) {
        let columns = camera.columns(16);
        let map = self.map.clone();
        let window = Rect2::new(Vector2::ZERO, camera.window);
        canvas.draw_rect(
            camera
                .pixels(Rect2::new(Vector2::ZERO, camera.map))
                .intersect(window)
                .unwrap_or_default(),
            tint(SKY),
        );
        // Where a pixel holds many columns, a sample of the chunks' boxes looks the same.
        let stride = (0.25 / camera.tile().x).max(1.0) as usize;
        for chunk in columns.start / CHUNK_COLUMNS..=columns.end / CHUNK_COLUMNS {
            for (rect, colour) in self
                .boxes
                .entry(chunk)
                .or_insert_with(|| boxes_of(&map, chunk))
                .iter()
                .step_by(stride)
            {
                let rect = camera.pixels(*rect);
                canvas.draw_rect(
                    Rect2::new(rect.position, rect.size.coord_max(Vector2::ONE)),
                    *colour,
                );
            }
        }
        if camera.tile().x >= DETAIL {
            for place in within(&self.places, &columns, |place| place.cell.x) {
                draw_place(canvas, camera, place);
            }
            for arena in map.level().marked(MarkerKind::Arena) {
                canvas.draw_rect(
                    camera.pixels(Rect2::from_components(
                        arena.cell.x as f32,
                        arena.top() as f32,
                        1.0,
                        arena.size[1] as f32,
                    )),
                    tint(SPAWN).with_alpha(0.3),
                );
            }
        }
        draw_letter(canvas, camera, map.level().start, "S", START);
        draw_letter(canvas, camera, map.level().goal, "G", GOAL);
    }
}

fn boxes_of(map: &Blueprint, chunk: i32) -> Vec<(Rect2, Color)> {
    let grid = &map.level().grid;
    let columns = chunk * CHUNK_COLUMNS..((chunk + 1) * CHUNK_COLUMNS).min(grid.width());
    let of_kind = |(kind, colour, [top, bottom]): (TileKind, [u8; 3], [f32; 2])| {
        let cells: Vec<Cell> = columns
            .clone()
            .flat_map(|x| (0..grid.height()).map(move |y| Cell::new(x, y)))
            .filter(|cell| grid.kind_at(cell.x, cell.y) == kind)
            .collect();
        merged(&cells, !kind.is_one_way()).into_iter().map(move |(corner, size)| {
            (
                Rect2i::new(cell_vector(corner), Vector2i::from_array(size))
                    .to_rect2()
                    .grow_individual(0.0, -top, 0.0, -bottom),
                tint(colour),
            )
        })
    };
    let shaped = columns
        .clone()
        .flat_map(|x| (0..grid.height()).map(move |y| Cell::new(x, y)))
        .flat_map(|cell| boxes_of_shape(grid.kind_at(cell.x, cell.y), cell));
    [
        (TileKind::Solid, GROUND, [0.0, 0.0]),
        (TileKind::Platform, PLATFORM, [0.0, 0.5]),
        (TileKind::LadderTop, PLATFORM, [0.0, 0.5]),
        (TileKind::Hazard, HAZARD, [0.3, 0.0]),
    ]
    .into_iter()
    .flat_map(of_kind)
    .chain(shaped)
    .collect()
}

/// The boxes of a ramp, a ladder or a spring. A ramp is drawn in narrow columns.
fn boxes_of_shape(kind: TileKind, cell: Cell) -> Vec<(Rect2, Color)> {
    const COLUMNS: i32 = 16;
    let feet = point_vector(cell.feet());
    let placed = |rect: Rect2, colour| (Rect2::new(feet + rect.position, rect.size), tint(colour));
    if kind.is_ladder() {
        let rails = [-0.3, 0.2].map(|x| Rect2::from_components(x, -1.0, 0.1, 1.0));
        let rungs = [-0.8, -0.3].map(|y| Rect2::from_components(-0.2, y, 0.4, 0.12));
        return rails.into_iter().chain(rungs).map(|rect| placed(rect, LADDER)).collect();
    } else if kind == TileKind::Spring {
        return vec![placed(trigger_of(kind), SPRING)];
    }
    let Some([left, right]) = kind.ramp_heights() else { return Vec::new() };
    let width = 1.0 / COLUMNS as f32;
    let column = |index: i32| {
        let x = index as f32 * width;
        let height = left as f32 + (right - left) as f32 * (x + width / 2.0);
        placed(Rect2::from_components(x - 0.5, -height, width, height), GROUND)
    };
    (0..COLUMNS).map(column).collect()
}

fn draw_place(canvas: &mut Control, camera: &PreviewCamera, place: &Place) {
    let feet = point_vector(place.feet());
    let tile = camera.tile();
    let middle = camera.pixel(feet - Vector2::new(0.0, 0.5));
    let [width, height] = place.size.map(|side| side as f32);
    let from_feet = |x: f32, y: f32, width: f32, height: f32| {
        camera.pixels(Rect2::new(feet + Vector2::new(x, y), Vector2::new(width, height)))
    };
    match (place.slot, place.spawn) {
        (slot, Some(spawn)) => {
            let row = feet.y - 0.5 - spawn.hover() as f32;
            let [left, right] = [spawn.patrol_left, spawn.patrol_right + 1]
                .map(|x| camera.pixel(Vector2::new(x as f32, row)));
            let tick = Vector2::new(0.0, (tile.y / 2.0).max(3.0));
            let lines = [
                left,
                right,
                left - tick,
                left + tick,
                right - tick,
                right + tick,
                middle,
                Vector2::new(middle.x, left.y),
            ];
            canvas
                .draw_multiline_ex(&PackedVector2Array::from(lines), tint(SPAWN))
                .width(scaled(1.5, 0.0).x)
                .done();
            let radius = if slot == Slot::Boss { 1.0 } else { SpawnPoint::DEFAULT_RADIUS };
            let places = place.lineup.as_ref().map_or(&[[0.0; 2]][..], |lineup| &lineup.places);
            let spread = place.lineup.as_ref().map_or(0.0, Lineup::spread);
            for [right, up] in places {
                let offset = point_vector(Point::new(right - spread / 2.0, -up)) * tile;
                canvas.draw_circle(middle + offset, (radius * tile.x).max(3.0), tint(SPAWN));
            }
        }
        (Slot::Collectible, _) => canvas.draw_circle(middle, tile.x / 4.0, tint(PICKUP)),
        (Slot::Checkpoint, _) => {
            canvas.draw_rect(from_feet(-0.2, -1.5, 0.4, 1.5), tint(CHECKPOINT))
        }
        (Slot::MovingPlatform, _) => {
            canvas.draw_rect(from_feet(-width / 2.0, -1.0, width, 0.5), tint(TRACK))
        }
        (Slot::Ferry | Slot::CrumblingPlatform, _) => canvas.draw_rect(
            from_feet(-width / 2.0, -height, width, height - 0.5),
            tint(TIMED).with_alpha(0.7),
        ),
        (slot, _) if slot.is_timed() => canvas.draw_rect(
            from_feet(-width / 2.0, -height, width, height),
            tint(HAZARD).with_alpha(0.6),
        ),
        (Slot::FallingTrap, _) => {
            canvas.draw_rect(from_feet(-0.5, -height, 1.0, height), tint(HAZARD).with_alpha(0.2));
            canvas.draw_rect(from_feet(-0.5, -height, 1.0, 1.0), tint(HAZARD));
        }
        _ => {}
    }
}

/// Draws a letter on a cell, large enough to read at any zoom.
pub fn draw_letter(
    canvas: &mut Control,
    camera: &PreviewCamera,
    cell: Cell,
    letter: &str,
    colour: [u8; 3],
) {
    let side = (camera.tile().x * 1.2).max(scaled(16.0, 0.0).x);
    let corner = camera.pixel(point_vector(cell.feet())) - Vector2::new(side / 2.0, side);
    let corner = if (0.0..camera.window.x).contains(&(corner.x + side / 2.0)) {
        Vector2::new(corner.x.min(camera.window.x - side).max(0.0), corner.y)
    } else {
        corner
    };
    canvas.draw_rect(Rect2::new(corner, Vector2::splat(side)), tint(colour));
    if let Some(font) = canvas.get_theme_font_ex("bold").theme_type("EditorFonts").done() {
        canvas
            .draw_string_ex(&font, corner + Vector2::new(0.0, side * 0.82), letter)
            .alignment(HorizontalAlignment::CENTER)
            .width(side)
            .font_size((side * 0.85) as i32)
            .modulate(tint(SKY))
            .done();
    }
}
