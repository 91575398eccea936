//! Draws what a check has found over the 2D view.

use foothold_core::check::doubt::Objective;
use foothold_core::check::examiner::Floor;
use foothold_core::picture::palette::{ROUTE, SKY, SPAWN};
use foothold_core::proof::Finding;
use foothold_core::{Cell, Point};
use godot::classes::{Control, EditorInterface};
use godot::prelude::*;

use super::preview::tint;
use super::widgets::{colour, scaled};
use crate::checker::Checked;
use crate::units::{cell_vector, point_vector};

/// How high above a floor its colour reaches, in tiles.
const BAND_HEIGHT: f32 = 0.5;

/// The editor's own colour for warnings is too pale on a level's art.
const YELLOW: Color = Color::from_rgb(1.0, 0.82, 0.0);

struct Overlay<'a> {
    canvas: &'a mut Control,
    /// From the checked level's tiles to the canvas.
    to_screen: Transform2D,
    window: Rect2,
    /// Each with its left end. They are written last, so that no box covers one.
    labels: Vec<(Vector2, String)>,
}

pub fn draw(canvas: &mut Control, checked: &Checked) {
    let Some(view) = EditorInterface::singleton().get_editor_viewport_2d() else { return };
    let mut overlay = Overlay {
        to_screen: view.get_global_canvas_transform() * checked.frame.to_world,
        window: Rect2::new(Vector2::ZERO, canvas.get_size()),
        labels: Vec::new(),
        canvas,
    };
    let Checked { report, doubts, floors, offer, objective, .. } = checked;
    floors.iter().for_each(|floor| overlay.floor(floor));
    overlay.route(report.route.iter().flat_map(|leg| &leg.arc));
    if let Some(offer) = offer {
        overlay.mend(&offer.cells);
    }
    let short = |finding: &Finding| match finding {
        Finding::Trap(_) if *objective == Objective::Explore => "no way back",
        Finding::Trap(_) => "trap",
        Finding::OutOfReach(..) => "out of reach",
        Finding::NoFooting(..) => "no footing",
        Finding::UnsafeStart { .. } => "too near a safe place",
        _ => "in the way",
    };
    match &report.dead_end {
        // All that is out of reach behind a dead end would hide the cause.
        Some((cell, reason)) => overlay.mark(*cell, reason, tint(SPAWN)),
        None => {
            for finding in &report.findings {
                let tone = if objective.is_broken_by(finding) { tint(SPAWN) } else { YELLOW };
                overlay.mark(finding.cell(), short(finding), tone);
            }
        }
    }
    doubts.iter().for_each(|(_, cell)| overlay.mark(*cell, "?", YELLOW));
    overlay.write_labels();
}

impl Overlay<'_> {
    /// None if it is out of sight.
    fn on_screen(&self, cell: Cell) -> Option<Rect2> {
        Some(self.to_screen * Rect2::new(cell_vector(cell).to_vector2(), Vector2::ONE))
            .filter(|rect| rect.intersects(self.window))
    }

    /// A band along it: green where the player can go and come back, yellow where there is no way
    /// back, and red where there is no way in.
    fn floor(&mut self, floor: &Floor) {
        let tone = match (floor.is_reached, floor.leads_back) {
            (true, true) => colour("success_color"),
            (true, false) => YELLOW,
            (false, _) => colour("error_color"),
        };
        let up = self.to_screen.basis_xform(Vector2::UP * BAND_HEIGHT);
        let points: Vec<Vector2> =
            floor.feet.iter().map(|at| self.to_screen * point_vector(*at)).collect();
        let colours = PackedColorArray::from(&[tone.with_alpha(0.75)]);
        for pair in points.windows(2) {
            if Rect2::new(pair[0], Vector2::ONE).expand(pair[1] + up).intersects(self.window) {
                let corners =
                    PackedVector2Array::from(&[pair[0], pair[1], pair[1] + up, pair[0] + up]);
                self.canvas.draw_primitive(&corners, &colours, &PackedVector2Array::new());
                // A dark edge keeps the band in sight on a light background.
                let edge = self.canvas.draw_line_ex(pair[0] + up, pair[1] + up, tint(SKY));
                edge.width(scaled(2.0, 0.0).x).done();
            }
        }
    }

    fn route<'p>(&mut self, feet: impl Iterator<Item = &'p Point>) {
        let points: Vec<Vector2> = feet
            .map(|point| self.to_screen * (point_vector(*point) - Vector2::new(0.0, 0.2)))
            .collect();
        let lines: PackedVector2Array = points
            .windows(2)
            .filter(|pair| {
                Rect2::new(pair[0], Vector2::ONE).expand(pair[1]).intersects(self.window)
            })
            .flatten()
            .copied()
            .collect();
        if !lines.is_empty() {
            self.canvas.draw_multiline_ex(&lines, tint(SKY)).width(scaled(4.0, 0.0).x).done();
            self.canvas.draw_multiline_ex(&lines, tint(ROUTE)).width(scaled(2.0, 0.0).x).done();
        }
    }

    fn mend(&mut self, cells: &[Cell]) {
        let rects = cells.iter().filter_map(|cell| self.on_screen(*cell));
        let Some(rect) = rects.reduce(Rect2::merge) else { return };
        let green = colour("success_color");
        self.canvas.draw_rect(rect, green.with_alpha(0.5));
        self.canvas.draw_rect_ex(rect, green).filled(false).width(scaled(2.0, 0.0).x).done();
        // The reason for the break is written above, and the floor is below.
        let beside = Vector2::new(rect.end().x, rect.center().y) + scaled(6.0, 5.0);
        self.labels.push((beside, "add a platform here".into()));
    }

    fn mark(&mut self, cell: Cell, text: &str, tone: Color) {
        let Some(rect) = self.on_screen(cell) else { return };
        let width = scaled(3.0, 0.0).x;
        self.canvas.draw_rect_ex(rect.grow(2.0), tone).filled(false).width(width).done();
        self.labels.push((rect.position - scaled(0.0, 6.0), text.into()));
    }

    /// A label that would cover an earlier one is left out. The dock's list has them all.
    fn write_labels(&mut self) {
        let Some(font) = self.canvas.get_theme_default_font() else { return };
        let size = scaled(15.0, 0.0).x as i32;
        let mut taken: Vec<Rect2> = Vec::new();
        for (corner, text) in &self.labels {
            let extent = font.get_string_size_ex(text).font_size(size).done();
            let place = Rect2::new(*corner - Vector2::new(0.0, extent.y), extent);
            if taken.iter().any(|other| other.intersects(place)) {
                continue;
            }
            taken.push(place);
            let outline = self.canvas.draw_string_outline_ex(&font, *corner, text);
            outline.font_size(size).size(8).modulate(tint(SKY)).done();
            self.canvas.draw_string_ex(&font, *corner, text).font_size(size).done();
        }
    }
}
