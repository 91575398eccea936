//! The ledges of a grid that has more than square tiles: those of its surfaces, ladders and springs.
//!
//! The search for moves needs places with about one height. So a surface or a ladder is cut into several ledges, which make a **group**.
//! Whoever is on one ledge of a group can get to all the others.

use super::anchors::{Ladder, Spring, ladders, springs};
use super::surface_finder::SurfaceFinder;
use super::{Anchor, Character, End, Ledge, Surface};
use crate::terrain::{Cell, Grid, Hull, cell_of};

#[derive(Clone, Debug)]
pub(crate) enum Ground {
    Surface(Surface),
    Ladder(Ladder),
    Spring(Spring),
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub ground: Ground,
    /// The indices of its ledges.
    pub members: Vec<usize>,
}

/// Gathers the groups of a grid.
pub(super) struct ShapedGround<'a> {
    grid: &'a Grid,
    character: &'a Character,
    hull: Hull,
    /// Those of the new kinds, column after column.
    cells: Vec<Cell>,
    finder: SurfaceFinder<'a>,
}

impl<'a> ShapedGround<'a> {
    /// None for a plain grid.
    pub fn of(
        grid: &'a Grid,
        character: &'a Character,
        hull: Hull,
        is_generous: bool,
    ) -> Option<Self> {
        if grid.is_plain() {
            return None;
        }
        let mut cells = Vec::new();
        for x in 0..grid.width() {
            for (rows, _) in grid.runs(x).filter(|(_, kind)| !kind.is_released()) {
                cells.extend(rows.map(|y| Cell::new(x, y)));
            }
        }
        let body = character.body();
        let rules = character.floor_rules;
        let finder = match is_generous {
            true => SurfaceFinder::generous(grid, body, rules),
            false => SurfaceFinder::cautious(grid, body, rules, hull.grip),
        };
        Some(Self { grid, character, hull, cells, finder })
    }

    /// Takes over a floor of whole cells if a body on it can touch a shaped cell. Tells whether it did.
    pub fn takes_floor(&mut self, row: i32, columns: [i32; 2]) -> bool {
        let beside = self.character.cells_wide() + 1;
        let rows = row - self.character.cells_tall() - 1..=row;
        let first = self.cells.partition_point(|cell| cell.x < columns[0] - beside);
        let mut near = self.cells[first..].iter().take_while(|cell| cell.x <= columns[1] + beside);
        let is_taken = near
            .any(|cell| rows.contains(&cell.y) && self.grid.kind_at(cell.x, cell.y).is_shaped());
        if is_taken {
            self.finder.add_floor(row, columns);
        }
        is_taken
    }

    /// Adds the ledges of all groups to `list`. The groups have no members yet, since the list is still to be sorted.
    pub fn finish(self, list: &mut Vec<Ledge>) -> Vec<Group> {
        let Self { grid, character, hull, cells, mut finder } = self;
        for cell in cells.iter().filter(|cell| grid.kind_at(cell.x, cell.y).is_shaped()) {
            finder.add_cell(*cell);
        }
        let grounds: Vec<Ground> = (finder.finish().into_iter().map(Ground::Surface))
            .chain(ladders(grid, &cells, character).into_iter().map(Ground::Ladder))
            .chain(springs(grid, &cells, character).into_iter().map(Ground::Spring))
            .collect();
        for (ground, group) in grounds.iter().zip(0..) {
            let ledge = |anchor: Anchor, span: [f64; 2], heights: [f64; 2]| {
                let middle = cell_of(f64::midpoint(span[0], span[1]));
                let row = f64::midpoint(heights[0], heights[1]).round() as i32;
                Ledge {
                    row: row.clamp(0, grid.height()),
                    span,
                    heights,
                    ends: [End::Open; 2],
                    columns: [middle; 2],
                    has_one_way: false,
                    anchor,
                    group: Some(group),
                }
            };
            match ground {
                Ground::Surface(surface) => {
                    let cuts = surface.cuts();
                    list.extend(cuts.windows(2).enumerate().map(|(index, pair)| {
                        let span = [pair[0], pair[1]];
                        let is_outer = [index == 0, index + 2 == cuts.len()];
                        let ends = [0, 1].map(|side| {
                            if is_outer[side] { surface.ends[side] } else { End::Joined }
                        });
                        let of_floor = ledge(Anchor::Floor, span, span.map(|x| surface.y_at(x)));
                        let columns = columns_under(span, ends, hull);
                        Ledge { ends, columns, has_one_way: surface.has_one_way, ..of_floor }
                    }));
                }
                Ground::Ladder(ladder) => {
                    let span = [ladder.x - ladder.leeway, ladder.x + ladder.leeway];
                    list.extend(
                        ladder
                            .stops(character)
                            .into_iter()
                            .map(|y| ledge(Anchor::Ladder, span, [y; 2])),
                    );
                }
                Ground::Spring(spring) => {
                    list.push(ledge(Anchor::Spring, spring.reach, [spring.heights[1]; 2]))
                }
            }
        }
        grounds.into_iter().map(|ground| Group { ground, members: Vec::new() }).collect()
    }
}

/// The first and last column of the floor under a ledge.
fn columns_under(span: [f64; 2], ends: [End; 2], hull: Hull) -> [i32; 2] {
    // The body hangs over an open end, and keeps away from any other.
    let [left, right] = ends.map(|end| match end {
        End::Open => hull.grip + 0.05,
        End::Joined => 0.01,
        End::Wall | End::Hazard | End::Spring => 0.05 - hull.half_width,
    });
    let last = cell_of(span[1] - right);
    [cell_of(span[0] + left).min(last), last]
}
