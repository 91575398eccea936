//! A picture in tiles behind a level, which is continued along a map.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::survey::{ABOVE, Role, Survey, box_around};
use super::{LayerTile, Nature, TileFacts};
use crate::terrain::Cell;

/// A wider or taller picture is cut off, and repeats from there.
const LARGEST: Cell = Cell::new(256, 128);
/// A picture that fills this share of its box is a wallpaper, whose holes were never meant to be seen.
const WALLPAPER_SHARE: f64 = 0.7;

/// It repeats sideways. Its top and bottom rows go on up and down if they are full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backdrop {
    pub(super) palette: Vec<LayerTile>,
    /// Its top left cell.
    corner: Cell,
    /// Each cell is 0 for none, or else 1 more than an index of the palette.
    columns: Vec<Vec<usize>>,
}

impl Backdrop {
    /// The picture of one layer. Where it `is_hidden` by the ground, the author may have left it unpainted.
    pub fn of(cells: &[(Cell, LayerTile)], is_hidden: impl Fn(Cell) -> bool) -> Option<Self> {
        let [corner, last] = box_around(cells.iter().map(|(cell, _)| *cell))?;
        let width = (last.x - corner.x + 1).min(LARGEST.x) as usize;
        let height = (last.y - corner.y + 1).min(LARGEST.y) as usize;
        let mut palette = Vec::new();
        let mut columns = vec![vec![0; height]; width];
        for (cell, tile) in cells {
            let Cell { x, y } = *cell - corner;
            if let Some(place) =
                columns.get_mut(x as usize).and_then(|column| column.get_mut(y as usize))
            {
                *place = 1 + palette.iter().position(|known| known == tile).unwrap_or_else(|| {
                    palette.push(*tile);
                    palette.len() - 1
                });
            }
        }
        let is_hidden = |x: usize, y: usize| is_hidden(corner + Cell::new(x as i32, y as i32));
        let places = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
        let covered = places.filter(|(x, y)| columns[*x][*y] != 0 || is_hidden(*x, *y)).count();
        let is_wallpaper =
            covered as f64 >= WALLPAPER_SHARE * (width * height) as f64 && has_a_full_top(&columns);
        for x in 0..width {
            let painted = columns[x].clone();
            for y in (0..height).filter(|y| painted[*y] == 0 && (is_wallpaper || is_hidden(x, *y)))
            {
                let above = painted[..y].iter().rev().find(|tile| **tile != 0);
                let below = || painted[y..].iter().find(|tile| **tile != 0 && is_wallpaper);
                let beside =
                    || columns.get(x.wrapping_sub(1)).filter(|_| is_wallpaper).map(|left| &left[y]);
                columns[x][y] = above.or_else(below).or_else(beside).copied().unwrap_or(0);
            }
        }
        if is_wallpaper {
            erase_patches(&mut columns, is_hidden);
        }
        Some(Self { palette, corner, columns })
    }

    /// The backdrop that a layer of a level is, counted from the level's start, if it is one.
    pub(super) fn in_layer(survey: &Survey, facts: &[TileFacts], layer: usize) -> Option<Self> {
        let of_layer = |cell: Cell| {
            survey
                .tiles(cell)
                .iter()
                .map(|tile| &facts[*tile])
                .find(|facts| facts.tile.layer == layer)
        };
        let painted: Vec<(Cell, &TileFacts)> =
            survey.cells().filter_map(|cell| Some((cell, of_layer(cell)?))).collect();
        let is_shared = painted.iter().any(|(_, facts)| facts.nature != Nature::Scenery);
        let is_open = |(cell, facts): &&(Cell, &TileFacts)| {
            facts.nature == Nature::Scenery && facts.is_dense && survey.role(*cell) == Role::Air
        };
        let open: Vec<Cell> = painted.iter().filter(is_open).map(|(cell, _)| *cell).collect();
        let columns = open.chunk_by(|a, b| a.x == b.x).count();
        let level_width = survey.bounds[1].x - survey.bounds[0].x + 1;
        let is_large = columns as f64 >= 0.7 * f64::from(level_width) && open.len() >= 3 * columns;
        // The back wall of a cave belongs to that cave, unless the level is played in it.
        let is_under_the_sky = |cell: &&Cell| survey.ray(**cell, ABOVE).is_none();
        let is_in_sight = || {
            open.contains(&(survey.start + ABOVE))
                || 2 * open.iter().filter(is_under_the_sky).count() >= open.len()
        };
        if !is_large || !is_in_sight() {
            return None;
        }
        let cells: Vec<(Cell, LayerTile)> = painted
            .iter()
            .filter(|painted| !is_shared || is_open(painted))
            .map(|(cell, facts)| (*cell - survey.start, facts.tile))
            .collect();
        Self::of(&cells, |cell| {
            let cell = cell + survey.start;
            survey.role(cell) != Role::Air || (is_shared && of_layer(cell).is_some())
        })
    }

    pub(super) fn is_whole(&self) -> bool {
        let height = self.columns.first().map_or(0, Vec::len);
        let is_sound = |column: &Vec<usize>| {
            column.len() == height && column.iter().all(|tile| *tile <= self.palette.len())
        };
        height > 0 && !self.palette.is_empty() && self.columns.iter().all(is_sound)
    }

    /// The columns and the rows that were painted.
    pub fn extent(&self) -> [Range<i32>; 2] {
        let Cell { x, y } = self.corner;
        [x..x + self.columns.len() as i32, y..y + self.columns[0].len() as i32]
    }

    /// Its tiles in some columns and rows.
    pub fn paint(&self, columns: Range<i32>, rows: Range<i32>) -> Vec<(Cell, LayerTile)> {
        let last = self.columns[0].len() - 1;
        let is_full = |row: usize| self.columns.iter().all(|column| column[row] != 0);
        let goes_on = [is_full(0), is_full(last)];
        let tile_at = |cell: Cell| {
            let Cell { x, y } = cell - self.corner;
            let is_there = (y >= 0 || goes_on[0]) && (y <= last as i32 || goes_on[1]);
            let column = &self.columns[x.rem_euclid(self.columns.len() as i32) as usize];
            let number =
                column[y.clamp(0, last as i32) as usize].checked_sub(1).filter(|_| is_there)?;
            Some((cell, self.palette[number]))
        };
        columns
            .flat_map(|x| rows.clone().map(move |y| Cell::new(x, y)))
            .filter_map(tile_at)
            .collect()
    }
}

/// A patch of other tiles that touches the ground was drawn for that ground, and gets its rows' usual tiles.
fn erase_patches(columns: &mut [Vec<usize>], is_hidden: impl Fn(usize, usize) -> bool) {
    let width = columns.len();
    let height = columns[0].len();
    let usual_in = |y: usize| {
        let mut row: Vec<usize> = columns.iter().map(|column| column[y]).collect();
        row.sort_unstable();
        row.chunk_by(|a, b| a == b)
            .max_by_key(|run| run.len())
            .filter(|run| 2 * run.len() > width)
            .map(|run| run[0])
    };
    let usual: Vec<Option<usize>> = (0..height).map(usual_in).collect();
    let mut seen = vec![vec![false; height]; width];
    for first in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let mut patch = Vec::new();
        let mut waiting = vec![first];
        let mut touches = false;
        while let Some((x, y)) = waiting.pop() {
            let Some(tile) = columns.get(x).and_then(|column| column.get(y)) else { continue };
            touches |= is_hidden(x, y);
            if usual[y].is_some_and(|usual| usual != *tile)
                && !std::mem::replace(&mut seen[x][y], true)
            {
                patch.push((x, y));
                waiting.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        for (x, y) in patch.into_iter().filter(|_| touches) {
            columns[x][y] = usual[y].unwrap_or(0);
        }
    }
}

/// Hills and trees have a ragged top, which a wallpaper has not.
fn has_a_full_top(columns: &[Vec<usize>]) -> bool {
    let is_painted = |column: &&Vec<usize>| column.iter().take(3).any(|tile| *tile != 0);
    4 * columns.iter().filter(is_painted).count() >= 3 * columns.len()
}
