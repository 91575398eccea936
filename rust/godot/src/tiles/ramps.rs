//! Tells from a tile's collision which ramp it is.

use foothold_core::{Cell, TileKind};
use godot::classes::TileSet;
use godot::prelude::*;

use super::physics::{EXACTLY, ROUGHLY, sides_of};
use super::tile_set::TileId;
use crate::units::bounds_of;

/// The two cells of each gentle ramp, from left to right.
const PAIRS: [[TileKind; 2]; 2] = [
    [TileKind::GentleUpLow, TileKind::GentleUpHigh],
    [TileKind::GentleDownHigh, TileKind::GentleDownLow],
];

/// The ramp that a tile is drawn as. A large tile may hold both cells of a gentle ramp, and the
/// ground below.
#[derive(Clone, PartialEq)]
pub struct RampShape {
    /// From left to right.
    pub kinds: Vec<TileKind>,
    /// From the cell that the tile is painted into to the ramp's first cell.
    pub offset: Cell,
    /// Whether its collision is what the proof assumes of one cell.
    pub is_exact: bool,
}

impl RampShape {
    /// Whether its tile is painted into the one cell that it stands for.
    pub fn is_in_its_cell(&self) -> bool {
        self.kinds.len() == 1 && self.offset == Cell::default()
    }

    /// `inset` is how far below its cells' tops the ground has its surface, in tiles.
    pub fn of(tiles: &Gd<TileSet>, tile: TileId, solid_layers: u32, inset: f32) -> Option<Self> {
        let size = tiles.get_tile_size().to_vector2();
        let mut polygons = tile.polygons(tiles);
        polygons.retain(|polygon| polygon.layers & solid_layers != 0);
        if polygons.iter().any(|polygon| polygon.carries()) {
            return None;
        }
        let in_cell = |point: &Vector2| *point / size + Vector2::splat(0.5);
        let outlines: Vec<Vec<Vector2>> = polygons
            .iter()
            .map(|polygon| polygon.points.as_slice().iter().map(in_cell).collect())
            .collect();
        let bounds = bounds_of(outlines.iter().flatten().copied())?;
        let columns = bounds.position.x.round() as i32..bounds.end().x.round() as i32;
        let row = (bounds.position.y - inset + 0.25).floor();
        let kind_in = |column: i32| {
            let mut kinds = TileKind::ALL.iter().copied();
            let corner = Vector2::new(column as f32, row);
            kinds.find(|kind| is_like(&outlines, corner, *kind, inset, &[0.25, 0.5, 0.75], ROUGHLY))
        };
        let kinds: Vec<TileKind> = columns.clone().take(3).map(kind_in).collect::<Option<_>>()?;
        if kinds.len() != 1 && !PAIRS.iter().any(|pair| kinds == pair) {
            return None;
        }
        // Between two corners the outline is straight, so comparing it at each corner is enough.
        let corners = outlines.iter().flatten().map(|corner| corner.x.clamp(1e-4, 1.0 - 1e-4));
        let places: Vec<f32> = corners.chain([1e-4, 1.0 - 1e-4]).collect();
        let is_exact = inset == 0.0
            && polygons.iter().all(|polygon| !polygon.is_one_way)
            && Rect2::from_components(0.0, 0.0, 1.0, 1.0).grow(EXACTLY).encloses(bounds)
            && is_like(&outlines, Vector2::ZERO, kinds[0], 0.0, &places, EXACTLY);
        Some(Self { kinds, offset: Cell::new(columns.start, row as i32), is_exact })
    }
}

/// Whether some outlines fill the cell at `corner` from a ramp's surface down, at each of `places`
/// along it.
fn is_like(
    outlines: &[Vec<Vector2>],
    corner: Vector2,
    kind: TileKind,
    inset: f32,
    places: &[f32],
    tolerance: f32,
) -> bool {
    let Some([left, right]) = kind.ramp_heights() else { return false };
    places.iter().all(|along| {
        let x = corner.x + along;
        let crossing = |(a, b): (Vector2, Vector2)| {
            ((a.x < x) != (b.x < x)).then(|| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x) - corner.y)
        };
        let crossings = || outlines.iter().flat_map(|points| sides_of(points)).filter_map(crossing);
        let top = crossings().fold(1.0, f32::min);
        let bottom = crossings().reduce(f32::max).unwrap_or(1.0);
        let surface = 1.0 - (left + (right - left) * f64::from(*along)) as f32 + inset;
        (top - surface.min(1.0)).abs() <= tolerance && bottom >= 1.0 - tolerance
    })
}
