//! The one place where the core's tiles become pixels, and back.

use foothold_core::dungeon::Area;
use foothold_core::{Cell, Point};
use godot::prelude::*;

/// The tile size that the shipped art is drawn for.
pub const ART_TILE: Vector2i = Vector2i::new(16, 16);

/// The size of a tile in some space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileScale(Vector2);

impl TileScale {
    /// In a node's own space.
    pub fn local(tile_size: Vector2i) -> Self {
        Self(tile_size.coord_max(Vector2i::ONE).to_vector2())
    }

    /// In the world, where velocities are measured, for a node whose parents may be scaled.
    pub fn in_world(self, node: &Node2D) -> Self {
        Self(self.0 * node.get_global_scale().abs())
    }

    pub fn size(self) -> Vector2 {
        self.0
    }

    /// The factor that scales the addon's art to this tile size.
    pub fn of_art(self) -> Vector2 {
        self.0 / ART_TILE.to_vector2()
    }

    pub fn pixels(self, tiles: Point) -> Vector2 {
        Vector2::new((tiles.x * f64::from(self.0.x)) as f32, (tiles.y * f64::from(self.0.y)) as f32)
    }

    pub fn rect(self, area: Area) -> Rect2 {
        Transform2D::IDENTITY.scaled(self.0) * area_rect(area).to_rect2()
    }

    pub fn tiles(self, pixels: Vector2) -> Point {
        Point::new(
            f64::from(pixels.x) / f64::from(self.0.x),
            f64::from(pixels.y) / f64::from(self.0.y),
        )
    }
}

pub fn cell_vector(cell: Cell) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

pub fn area_rect(area: Area) -> Rect2i {
    Rect2i::from_components(area.x, area.y, area.width, area.height)
}

pub fn point_vector(point: Point) -> Vector2 {
    Vector2::new(point.x as f32, point.y as f32)
}

/// The least box around some points, if there are any.
pub fn bounds_of(points: impl IntoIterator<Item = Vector2>) -> Option<Rect2> {
    points.into_iter().map(|point| Rect2::new(point, Vector2::ZERO)).reduce(Rect2::merge)
}
