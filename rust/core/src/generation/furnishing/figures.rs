//! The figures in which collectibles stand above a floor.

use crate::dice::Dice;
use crate::terrain::{Cell, Grid};

/// Most floors get a plain row, so that the other figures stand out.
const ROW_CHANCE: f64 = 0.6;
const ROWS: usize = 4;

/// Each is drawn from its top row down to the row that a body walks through. The plain rows come first.
const FIGURES: &[&[&str]] = &[
    &["ooooo"],
    &["oooo"],
    &["ooo"],
    &["oo"],
    &["o.o.o"],
    &["o", "o", "o"],
    &["oo", "oo", ".."],
    &[".o.", "o.o"],
    &[".o.", "ooo"],
    &["o.o", ".o."],
    &[".o.", "o.o", ".o."],
    &["..o", ".o.", "o.."],
    &["o..", ".o.", "..o"],
    &[".oo.", "o..o"],
    &["oooo", "....", "...."],
    &[".o.o.", "o.o.o"],
    &["..o..", ".o.o.", "o...o"],
    &["o...o", ".o.o.", "..o.."],
];

/// The cells of a figure that fits above a floor of `width` columns. `first` is the air cell above the floor's left end.
/// None of them is more than `rise` rows above that, so that a jump gets each.
pub(super) fn above(grid: &Grid, first: Cell, width: i32, rise: i32, dice: &mut Dice) -> Vec<Cell> {
    let size_of = |figure: &[&str]| [figure[0].len() as i32, figure.len() as i32];
    let left_of = |columns: i32| first.x + (width - columns) / 2;
    let fits = |figure: &&[&str]| {
        let [columns, rows] = size_of(figure);
        let is_air = |x: i32| (0..=rows).all(|up| grid.kind_at(x, first.y - up).is_air());
        columns <= width
            && rows <= rise
            && rows <= first.y
            && (left_of(columns)..left_of(columns) + columns).all(is_air)
    };
    let skipped =
        if dice.chance(ROW_CHANCE) { dice.index(ROWS) } else { dice.index(FIGURES.len()) };
    let Some(figure) = FIGURES.iter().cycle().skip(skipped).take(FIGURES.len()).copied().find(fits)
    else {
        return Vec::new();
    };
    let left = left_of(size_of(figure)[0]);
    let row = |(row, up): (&&'static str, i32)| {
        row.match_indices('o').map(move |(x, _)| Cell::new(left + x as i32, first.y - up))
    };
    figure.iter().rev().zip(0..).flat_map(row).collect()
}
