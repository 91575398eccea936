//! Whether a body touches a wall.

use super::{Hull, Point, TOUCHING, TileKind, cell_of};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WallTouch {
    /// -1 for left, 1 for right, and 0 if it touches none.
    pub side: i8,
    /// Whether the wall is beside the middle half of the body, and not only its toes or its head.
    /// A controller that looks for walls with rays is sure to find one there.
    pub is_firm: bool,
}

impl WallTouch {
    /// The distance within which a simulated body touches a wall, in tiles.
    pub const EXACT: f64 = 1e-5;

    /// A wall counts if it is no farther than `reach` from the hull.
    pub fn find(tile_at: impl Fn(i32, i32) -> TileKind, hull: Hull, at: Point, reach: f64) -> Self {
        let rows = |inset: f64| cell_of(at.y - hull.height + inset)..=cell_of(at.y - inset);
        let on_side = |side: i8| {
            let column_at = |distance: f64| cell_of(at.x + f64::from(side) * distance);
            let column = column_at(hull.half_width + reach);
            let is_solid = |row: i32| tile_at(column, row).is_solid();
            let is_beside = column != column_at(hull.half_width - reach);
            (is_beside && rows(TOUCHING).any(is_solid))
                .then(|| Self { side, is_firm: rows(hull.height / 4.0).all(is_solid) })
        };
        on_side(1).or_else(|| on_side(-1)).unwrap_or_default()
    }
}
