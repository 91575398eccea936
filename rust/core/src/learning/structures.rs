//! Finds the small structures that levels repeat: whatever stands between two stretches of bare ground.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Example;
use super::figures::way_through;
use crate::settings::{Drawing, OwnBeat};
use crate::terrain::{Cell, TileKind};

/// A style gets up to so many.
pub(super) const MOST_KINDS: usize = 10;
/// The most candidates that are proven, since each proof takes some time.
const MOST_CANDIDATES: usize = 40;
/// A wider one would be a stretch of its level, and no part that a designer reuses.
const WIDEST: i32 = 14;
/// The rows above its highest floor that belong to it, in heights of a jump.
const JUMPS_ABOVE: i32 = 2;
/// The rows of ground under its lowest floor.
const DEPTH: i32 = 2;

pub(super) struct Structure {
    pub beat: OwnBeat,
    /// The columns that all of its copies take in the levels.
    pub columns: i32,
}

impl Structure {
    /// Its beat with no collectibles.
    pub fn bare(&self) -> OwnBeat {
        let bare = |drawing: &Drawing| {
            Drawing::new(drawing.difficulty, &drawing.rows.join("\n").replace('o', "."))
        };
        OwnBeat {
            drawings: self.beat.drawings.iter().take(1).map(bare).collect(),
            ..self.beat.clone()
        }
    }
}

/// Those that come at least twice. The ones that take the most columns are first.
pub(super) fn repeated_in(examples: &[Example], [_, rise]: [i32; 2]) -> Vec<Structure> {
    // Copies of one structure may differ in their collectibles, and each of those forms is a drawing.
    let mut copies: BTreeMap<Vec<String>, Vec<Vec<String>>> = BTreeMap::new();
    for example in examples {
        let way = way_through(&example.grid, rise);
        for columns in between_bare_ground(example, &way, rise) {
            let rows = drawn(example, &way, columns, rise);
            copies
                .entry(rows.iter().map(|row| row.replace('o', ".")).collect())
                .or_default()
                .push(rows);
        }
    }
    // The open ground makes plain steps and gaps already.
    let is_built = |shape: &[String]| {
        let mut columns = (0..shape[0].len())
            .map(|x| shape.iter().map(|row| row.as_bytes()[x]).collect::<Vec<u8>>())
            .collect::<Vec<_>>();
        columns.dedup();
        columns.iter().flatten().any(|cell| !b"SG.#".contains(cell))
            || columns.iter().any(|column| column.windows(2).any(|pair| pair == b"#."))
            || {
                let tops: Vec<_> = columns
                    .iter()
                    .map(|column| column.iter().position(|cell| *cell == b'#'))
                    .collect();
                tops.len() > 2
                    && tops.iter().any(|top| top.is_some() && top != tops.first().unwrap_or(&None))
            }
    };
    let structure = |(shape, mut forms): (Vec<String>, Vec<Vec<String>>)| {
        let count = forms.len();
        forms.sort();
        forms.dedup();
        let drawings = forms
            .into_iter()
            .map(|rows| Drawing { difficulty: 0.5, rows, unreadable: None })
            .collect();
        let beat = OwnBeat { name: String::new(), weight: (count as f64).min(10.0), drawings };
        Structure { beat, columns: count as i32 * shape[0].len() as i32 }
    };
    let mut structures: Vec<Structure> = copies
        .into_iter()
        .filter(|(shape, forms)| forms.len() > 1 && is_built(shape))
        .map(structure)
        .collect();
    structures.sort_by_key(|structure| -structure.columns);
    structures.truncate(MOST_CANDIDATES);
    structures
}

/// Each has one column of bare ground at each end. Three bare columns of one height in a row part two structures.
fn between_bare_ground(example: &Example, way: &[Option<i32>], rise: i32) -> Vec<Range<i32>> {
    let grid = &example.grid;
    let is_bare = |x: usize| {
        way[x].is_some_and(|row| {
            let is_clear =
                (row - JUMPS_ABOVE * rise..row).all(|y| grid.kind_at(x as i32, y).is_air());
            is_clear
                && (row..(row + DEPTH).min(grid.height()))
                    .all(|y| grid.kind_at(x as i32, y).is_solid())
        })
    };
    let is_ground = |x: &usize| {
        (x.saturating_sub(2)..=*x).any(|first| {
            first + 2 < way.len()
                && (first..first + 3).all(|one| is_bare(one) && way[one] == way[*x])
        })
    };
    let ground: Vec<usize> = (0..way.len()).filter(is_ground).collect();
    let between = ground.windows(2).map(|pair| pair[0] as i32..pair[1] as i32 + 1);
    between.filter(|columns| (3..=WIDEST + 2).contains(&(columns.len() as i32))).collect()
}

/// In the text form of a piece.
fn drawn(example: &Example, way: &[Option<i32>], columns: Range<i32>, rise: i32) -> Vec<String> {
    let floors = || way[columns.start as usize..columns.end as usize].iter().flatten().copied();
    let top = floors().min().unwrap_or(0) - JUMPS_ABOVE * rise - 1;
    let bottom = floors().max().unwrap_or(0) + DEPTH;
    let last_row = example.grid.height() - 1;
    let symbol = |x: i32, y: i32| {
        // Ground at a level's bottom edge goes on below it.
        let kind = if y == top { TileKind::Air } else { example.grid.kind_at(x, y.min(last_row)) };
        match kind {
            _ if x == columns.start && Some(y + 1) == way[x as usize] => 'S',
            _ if x == columns.end - 1 && Some(y + 1) == way[x as usize] => 'G',
            TileKind::Air if example.collectibles.contains(&Cell::new(x, y)) => 'o',
            TileKind::Irregular => '#',
            _ if y > last_row && !kind.is_solid() => '.',
            _ => kind.symbol(),
        }
    };
    let rows = (top..bottom).map(|y| columns.clone().map(|x| symbol(x, y)).collect::<String>());
    let mut rows: Vec<String> = rows.collect();
    // A level's own height must not tell two copies apart, and a piece has open sky above it anyway.
    let blank = rows.iter().take_while(|row| row.bytes().all(|cell| cell == b'.')).count();
    rows.drain(..blank.saturating_sub(1));
    rows
}
