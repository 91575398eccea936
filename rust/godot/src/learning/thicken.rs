//! Finds the tiles for thick ground in an atlas, for a level that has only thin strips and no
//! terrain.

use foothold_core::autotile::{DOWN, LEFT, Piece, RIGHT, UP, without_loose_corners};
use foothold_core::look::{Examples, Terrain};
use godot::prelude::*;

use super::tiles::{SAMPLES, Tiles};
use crate::tiles::tile_set::{TileId, tiles_of};

/// Two rows of pixels join without a visible seam if their colours differ by less than this on
/// average.
const SEAM: f32 = 0.12;
const ROW: usize = SAMPLES as usize;

impl Tiles {
    /// Looks for a top that is like the strip's but for its underside, and for what goes on below
    /// that.
    pub(super) fn thicken(&mut self, ground: &mut Examples) -> Option<()> {
        let middle = ground.commonest(!UP)?;
        let set = self.layers[middle.layer].bind().get_tile_set()?;
        let plain = tiles_of(&set, middle.source)
            .into_iter()
            .map(|(tile, _)| tile)
            .filter(|tile| tile.alternative == 0);
        let atlas: Vec<(TileId, Vec<Color>)> =
            plain.filter_map(|tile| Some((tile, self.samples_of(tile, &set)?))).collect();
        let rows = |samples: &[Color], first: usize, count: usize| {
            samples[first * ROW..(first + count) * ROW].to_vec()
        };
        let best = |cost: &dyn Fn(&[Color]) -> f32| {
            let costs = atlas.iter().map(|(tile, samples)| (cost(samples), *tile, samples));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(cost, ..)| *cost < 4.0 * SEAM)
        };
        let mut pieces = Vec::new();
        for open in [0, LEFT, RIGHT, LEFT | RIGHT] {
            let strip = TileId::from(ground.commonest(!UP & !open)?);
            let Some((_, strip)) = atlas.iter().find(|(tile, _)| *tile == strip) else { continue };
            // A top tile looks like the strip in its upper half, and its last row looks like the
            // strip's interior.
            let as_a_top = |samples: &[Color]| {
                4.0 * difference(&rows(samples, 0, ROW / 2), &rows(strip, 0, ROW / 2))
                    + difference(&rows(samples, ROW - 1, 1), &rows(strip, ROW - 3, 1))
            };
            let Some((_, top, above)) = best(&as_a_top) else { continue };
            let last = rows(above, ROW - 1, 1);
            let as_a_fill = |samples: &[Color]| {
                let whole = difference(samples, &last.repeat(ROW));
                [0, ROW - 1]
                    .into_iter()
                    .map(|row| difference(&rows(samples, row, 1), &last))
                    .sum::<f32>()
                    + whole
            };
            let Some((_, fill, _)) = best(&as_a_fill) else { continue };
            let as_a_bottom = |samples: &[Color]| {
                3.0 * difference(&rows(samples, ROW - 2, 2), &rows(strip, ROW - 2, 2))
                    + difference(&rows(samples, 0, ROW / 2), &last.repeat(ROW / 2))
            };
            let bottom = best(&as_a_bottom).map(|(_, bottom, _)| (bottom, !DOWN & !open));
            for (tile, joins) in [(top, !UP & !open), (fill, !open)].into_iter().chain(bottom) {
                pieces.push(Piece {
                    tile: tile.in_layer(middle.layer),
                    joins: without_loose_corners(joins),
                    weight: 1.0,
                });
            }
        }
        ground.add_terrain(&Terrain { pieces, compared: u8::MAX });
        Some(())
    }
}

fn difference(these: &[Color], those: &[Color]) -> f32 {
    let seen = |Color { r, g, b, a }: Color| Vector4::new(r * a, g * a, b * a, a);
    these.iter().zip(those).map(|(a, b)| (seen(*a) - seen(*b)).length()).sum::<f32>()
        / these.len() as f32
}
