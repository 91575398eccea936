//! Which part of a map is in sight, and how large.

use std::ops::Range;

use foothold_core::Cell;
use godot::prelude::*;

use crate::editor::widgets::scaled;
use crate::units::ART_TILE;

/// The least and the greatest zoom. A map that needs less to be seen whole may have less.
const ZOOMS: [f32; 2] = [0.2, 4.0];

/// What it does when the map or the window changes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Framing {
    /// Shows the whole map, or the start of one that would get too small.
    #[default]
    Overview,
    Whole,
    Stays,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PreviewCamera {
    /// In pixels.
    pub window: Vector2,
    /// The map's size, and the point at the window's top left, in tiles.
    pub map: Vector2,
    pub corner: Vector2,
    /// At 1, a tile is 16 pixels wide at the editor's scale.
    pub zoom: f32,
    /// A tile's pixels at zoom 1.
    unit: Vector2,
    framing: Framing,
}

impl Default for PreviewCamera {
    fn default() -> Self {
        Self {
            window: Vector2::ONE,
            map: Vector2::ONE,
            corner: Vector2::ZERO,
            zoom: 1.0,
            unit: Vector2::ONE,
            framing: Framing::Overview,
        }
    }
}

impl PreviewCamera {
    /// A tile's size in pixels.
    pub fn tile(&self) -> Vector2 {
        self.unit * self.zoom
    }

    pub fn pixel(&self, tiles: Vector2) -> Vector2 {
        (tiles - self.corner) * self.tile()
    }

    pub fn pixels(&self, tiles: Rect2) -> Rect2 {
        Rect2::new(self.pixel(tiles.position), tiles.size * self.tile())
    }

    pub fn cell_at(&self, pixel: Vector2) -> Cell {
        let Vector2i { x, y } = (self.corner + pixel / self.tile()).floor().to_vector2i();
        Cell::new(x, y)
    }

    /// The columns in sight, and `more` on each side.
    pub fn columns(&self, more: i32) -> Range<i32> {
        (self.cell_at(Vector2::ZERO).x - more).max(0)
            ..(self.cell_at(self.window).x + 1 + more).min(self.map.x as i32)
    }

    /// `aspect` is a tile's height over its width.
    pub fn look_at(&mut self, map: Vector2, aspect: f32) {
        self.map = map;
        self.unit = scaled(1.0, aspect) * ART_TILE.x as f32;
        self.settle();
    }

    pub fn resize(&mut self, window: Vector2) {
        self.window = window.coord_max(Vector2::ONE);
        self.settle();
    }

    pub fn fit(&mut self) {
        self.framing = Framing::Whole;
        self.settle();
    }

    pub fn pan(&mut self, pixels: Vector2) {
        if self.zoom > self.whole_zoom() {
            self.corner -= pixels / self.tile();
            self.framing = Framing::Stays;
            self.settle();
        }
    }

    pub fn zoom_at(&mut self, pixel: Vector2, zoom: f32) {
        let point = self.corner + pixel / self.tile();
        self.zoom = zoom.clamp(ZOOMS[0].min(self.whole_zoom()), ZOOMS[1]);
        self.framing = Framing::Stays;
        self.corner = point - pixel / self.tile();
        self.settle();
    }

    pub fn keep_in_sight(&mut self, tiles: Vector2) {
        let pixel = self.pixel(tiles);
        self.pan(
            pixel.clamp(self.window * Vector2::new(0.3, 0.5), self.window * Vector2::new(0.6, 0.8))
                - pixel,
        );
    }

    fn whole_zoom(&self) -> f32 {
        let zooms = self.window / (self.map * self.unit);
        zooms.x.min(zooms.y).min(ZOOMS[1])
    }

    fn settle(&mut self) {
        match self.framing {
            // A tower begins at its bottom.
            Framing::Overview if self.whole_zoom() < ZOOMS[0] && self.map.y > self.map.x => {
                self.zoom = 1.5 * ZOOMS[0];
                self.corner = self.map;
            }
            Framing::Overview if self.whole_zoom() < ZOOMS[0] => {
                self.zoom = (self.window.y / (self.map.y * self.unit.y)).min(1.0);
                self.corner = Vector2::ZERO;
            }
            Framing::Overview | Framing::Whole => self.zoom = self.whole_zoom(),
            Framing::Stays => {}
        }
        // A map that is smaller than the window lies in its middle.
        let spare = self.map - self.window / self.tile();
        let within = |corner: f32, spare: f32| {
            if spare < 0.0 { spare / 2.0 } else { corner.clamp(0.0, spare) }
        };
        self.corner = Vector2::new(within(self.corner.x, spare.x), within(self.corner.y, spare.y));
    }
}
