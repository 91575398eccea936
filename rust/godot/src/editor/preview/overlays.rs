//! What is drawn over either view.

use foothold_core::picture::palette::{HAZARD, ROUTE, SKY, SPAWN, TIMED, of_move};
use foothold_core::pilot::{Leap, Rehearsal};
use foothold_core::scenery::ground_height;
use foothold_core::{Blueprint, Cell, Grid, Point, Section, Timed, TimedKind};
use godot::classes::Control;
use godot::prelude::*;

use super::camera::PreviewCamera;
use super::schematic::{Chart, DETAIL, tint};
use crate::actors::parts::standing;
use crate::editor::widgets::{colour, scaled};
use crate::resources::blueprint::rect_of;
use crate::units::{cell_vector, point_vector};

const LEAP: [u8; 3] = [190, 255, 120];
/// Lines are drawn this far above the feet, in tiles, so that they do not hide the ground's edge.
const LIFT: Vector2 = Vector2::new(0.0, 0.3);

/// Draws a line with a dark edge, so that it shows on any art.
pub fn line(
    canvas: &mut Control,
    camera: &PreviewCamera,
    points: impl Iterator<Item = Point>,
    colour: Color,
) {
    let mut pixels: Vec<Vector2> =
        points.map(|point| camera.pixel(point_vector(point) - LIFT)).collect();
    pixels.dedup_by(|next, kept| next.distance_to(*kept) < 2.0);
    let pairs: PackedVector2Array = pixels.windows(2).flatten().copied().collect();
    let width = scaled(if camera.zoom < 0.6 { 1.0 } else { 1.5 }, 0.0).x.max(1.05);
    for (colour, width) in [(tint(SKY).with_alpha(0.4 * colour.a), width + 2.0), (colour, width)]
        .into_iter()
        .filter(|_| !pairs.is_empty())
    {
        canvas.draw_multiline_ex(&pairs, colour).width(width).done();
    }
}

pub fn route(
    canvas: &mut Control,
    camera: &PreviewCamera,
    Chart { map, route, arcs, .. }: &mut Chart,
) {
    if camera.tile().x < DETAIL {
        return;
    }
    let columns = camera.columns(3 * map.movement().max_distance() as i32 + 2);
    let proof = map.proof();
    let mut from = proof.start();
    for index in 0..=route.len() {
        let step = route.get(index);
        let takeoff = step.map_or(proof.goal(), |step| step.takeoff());
        if from.x.min(takeoff.x) < columns.end.into()
            && from.x.max(takeoff.x) >= columns.start.into()
        {
            let arc = step.map_or(&[][..], |step| {
                arcs.entry(index).or_insert_with(|| proof.arc(&map.level().grid, step))
            });
            line(canvas, camera, walk(&map.level().grid, from, takeoff).into_iter(), tint(ROUTE));
            let colour = step.map_or(ROUTE, |step| of_move(step.skills()));
            line(canvas, camera, arc.iter().copied(), tint(colour));
        }
        from = step.map_or(from, |step| step.landing);
    }
}

/// The way between two points of a floor, which goes up and down its ramps.
fn walk(grid: &Grid, from: Point, to: Point) -> Vec<Point> {
    let step = if to.x < from.x { -1 } else { 1 };
    let [first, last] = [from.x, to.x].map(|x| x.floor() as i32);
    let row = from.y.round() as i32 - 1;
    // A body rests on its corner, so its middle may be beside the floor or well above a ramp.
    let mut near = [first, first + step]
        .into_iter()
        .flat_map(|x| [row, row - 1, row + 1].map(|y| Cell::new(x, y)));
    let mut above = near.find(|cell| ground_height(grid, *cell, cell.feet().x).is_some());
    let mut points = vec![from];
    while let Some(cell) = above.filter(|cell| (last - cell.x) * step > 1) {
        let x = f64::from(cell.x + step) + 0.5;
        let height = ground_height(grid, cell, x);
        points.extend(height.map(|y| Point::new(x, y)));
        above = height.map(|y| Cell::new(cell.x + step, y.floor() as i32 - 1));
    }
    points.push(to);
    points
}

pub fn locks(canvas: &mut Control, camera: &PreviewCamera, map: &Blueprint, locked: &[Section]) {
    for section in locked {
        let rect = camera.pixels(rect_of(map, section.x, section.width).to_rect2());
        canvas.draw_rect(rect, colour("accent_color").with_alpha(0.15));
        canvas
            .draw_rect_ex(rect, colour("accent_color"))
            .filled(false)
            .width(scaled(1.0, 0.0).x)
            .done();
    }
}

pub fn leaps(canvas: &mut Control, camera: &PreviewCamera, from: Cell, leaps: &[Leap]) {
    let cell = |cell: Cell| camera.pixels(Rect2::new(cell_vector(cell).to_vector2(), Vector2::ONE));
    // One arc for each side and floor is enough to read. The first is the longest.
    let kind = |leap: &Leap| {
        (leap.arc.last().map(|end| end.x > from.feet().x), leap.landing.map(|landing| landing.y))
    };
    for (index, Leap { arc, landing }) in leaps.iter().enumerate() {
        let is_first = leaps[..index].iter().all(|other| kind(other) != kind(&leaps[index]));
        line(
            canvas,
            camera,
            arc.iter().copied().filter(|_| is_first),
            tint(if landing.is_some() { LEAP } else { SPAWN }).with_alpha(0.9),
        );
        for landing in landing.iter() {
            canvas.draw_rect(cell(*landing), tint(LEAP).with_alpha(0.35));
        }
    }
    canvas.draw_rect_ex(cell(from), tint(LEAP)).filled(false).width(scaled(2.0, 0.0).x).done();
}

/// The ghost, and the enemies and timed things as they are in its run.
pub fn ghost(canvas: &mut Control, camera: &PreviewCamera, map: &Blueprint, run: &Rehearsal) {
    let enemies = run.foes().iter().map(|foe| {
        let body = standing(Vector2::from_array(foe.threat.size.map(|side| side as f32)));
        (Rect2::new(body.position + point_vector(foe.threat.position), body.size), SPAWN)
    });
    let timed = map.level().grid.timed().iter().zip(run.timed(map));
    let timed = timed.flat_map(|(timed, sighting)| {
        let colour = if timed.kind.hurts() { HAZARD } else { TIMED };
        boxes_of(timed, sighting.seconds).into_iter().map(move |rect| (rect, colour))
    });
    let window = Rect2::new(Vector2::ZERO, camera.window);
    for (rect, colour) in enemies.chain(timed) {
        let rect = camera.pixels(rect);
        if rect.intersects(window) {
            canvas.draw_rect(rect.grow(1.0), Color::WHITE);
            canvas.draw_rect(rect, tint(colour));
        }
    }
    let feet = run.position();
    let [width, height] = map.movement().body_size.map(|side| side as f32);
    let body = standing((Vector2::new(width, height) * camera.tile()).coord_max(scaled(6.0, 8.0)));
    let body = Rect2::new(body.position + camera.pixel(point_vector(feet)), body.size);
    canvas.draw_rect(body.grow(1.0), tint(SKY));
    canvas.draw_rect(body, Color::WHITE);
    for eye in [0.4, 0.7] {
        canvas.draw_rect(
            Rect2::new(
                body.position + body.size * Vector2::new(eye, 0.2),
                body.size * Vector2::new(0.15, 0.2),
            ),
            tint(SKY),
        );
    }
}

/// The platforms of a timed thing that are there after some seconds, or the part of it that hurts.
fn boxes_of(timed: &Timed, seconds: Option<f64>) -> Vec<Rect2> {
    let [width, height] = timed.size.map(|side| side as f32);
    if timed.kind.hurts() {
        let out = height * timed.pulse().extent_at(seconds.unwrap_or(0.0)) as f32;
        let bottom = timed.cell.y as f32 + 1.0;
        let top = bottom - if timed.kind == TimedKind::Crusher { height } else { out };
        return Vec::from_iter(
            (out > 0.0).then(|| Rect2::from_components(timed.cell.x as f32, top, width, out)),
        );
    }
    let is_gone = timed.kind == TimedKind::CrumblingPlatform && seconds >= Some(timed.seconds()[0]);
    let deck = |top: Point| {
        Rect2::new(point_vector(top) - Vector2::new(width / 2.0, 0.0), Vector2::new(width, 0.5))
    };
    timed.tops_at(seconds.unwrap_or(0.0)).filter(|_| !is_gone).map(deck).collect()
}
