//! The text form of a level: one line a row, one character a cell.

use crate::error::Error;
use crate::level::{Level, Spawn};
use crate::terrain::{Cell, Grid, TileKind};

const MARKERS: &str = "SGEBoC";

/// Why the text form of a level could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TextError {
    #[error(
        "the rows are {width} by {height} cells: keep a map within {} by {}",
        Grid::MAX_LENGTH,
        Grid::MAX_BREADTH
    )]
    TooLarge { width: usize, height: usize },
    #[error(
        "the rows have {symbol:?} in line {line}, column {column}: use one of {}",
        known_symbols()
    )]
    UnknownSymbol { symbol: char, line: i32, column: i32 },
    #[error("the rows have {count} cells marked {symbol}: mark exactly one as the {purpose}")]
    NotExactlyOne { symbol: char, count: usize, purpose: &'static str },
    #[error(
        "the legend has {near:?}: write pairs such as X=#,-=. and end each in one of {}",
        known_symbols()
    )]
    Legend { near: String },
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        match error {
            TextError::Legend { .. } => Self::setting(error.to_string()),
            _ => Self::format(error.to_string()),
        }
    }
}

fn known_symbols() -> String {
    MARKERS.chars().fold(TileKind::symbols(), |known, marker| format!("{known} {marker}"))
}

impl Level {
    /// The text form, with a newline after each row.
    pub fn to_text(&self) -> String {
        let line = self.grid.width() as usize + 1;
        let mut text = vec![b'.'; line * self.grid.height() as usize];
        text.iter_mut().skip(line - 1).step_by(line).for_each(|end| *end = b'\n');
        let mut put = |cell: Cell, symbol: char| {
            if self.grid.contains(cell) {
                text[cell.y as usize * line + cell.x as usize] = symbol as u8;
            }
        };
        for (cell, tile) in self.grid.filled_cells() {
            put(cell, tile.symbol());
        }
        self.collectibles.iter().for_each(|cell| put(*cell, 'o'));
        self.checkpoints.iter().for_each(|cell| put(*cell, 'C'));
        self.spawns.iter().for_each(|spawn| put(spawn.cell, 'E'));
        self.boss.iter().for_each(|boss| put(boss.cell, 'B'));
        put(self.start, 'S');
        put(self.goal, 'G');
        text.into_iter().map(char::from).collect()
    }

    /// Reads the text form. Short rows end in air. The text holds no patrols, so each enemy gets
    /// its floor, up to 10 tiles, as far as that keeps clear of the start and the checkpoints.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::from_text_with(text, "")
    }

    /// The same for another tool's characters. `legend` has pairs such as `X=#,-=.`, each one of theirs and one of ours.
    pub fn from_text_with(text: &str, legend: &str) -> Result<Self, Error> {
        Ok(Self::parse(text, legend)?)
    }

    /// [`from_text_with`](Self::from_text_with), with an error that tells its causes apart.
    #[doc(hidden)]
    pub fn parse(text: &str, legend: &str) -> Result<Self, TextError> {
        Self::parse_with_goal(text, legend, 'G')
    }

    /// [`parse`](Self::parse) for a level that need not have a goal. If it has none, its goal is its start.
    #[doc(hidden)]
    pub fn parse_with_or_without_goal(text: &str, legend: &str) -> Result<Self, TextError> {
        match Self::parse(text, legend) {
            Err(TextError::NotExactlyOne { symbol: 'G', count: 0, .. }) => {
                Self::parse_with_goal(text, legend, 'S')
            }
            parsed => parsed,
        }
    }

    fn parse_with_goal(text: &str, legend: &str, goal: char) -> Result<Self, TextError> {
        Self::from_rows_with_goal(&translated(text, legend)?.lines().collect::<Vec<_>>(), goal)
    }

    pub(crate) fn from_rows(rows: &[&str]) -> Result<Self, TextError> {
        Self::from_rows_with_goal(rows, 'G')
    }

    fn from_rows_with_goal(rows: &[&str], goal: char) -> Result<Self, TextError> {
        let (grid, markers) = cells_in(rows)?;
        let all = |symbol: char| -> Vec<Cell> {
            markers.iter().filter(|marker| marker.1 == symbol).map(|marker| marker.0).collect()
        };
        let one = |symbol: char, purpose| match all(symbol)[..] {
            [cell] => Ok(cell),
            ref cells => Err(TextError::NotExactlyOne { symbol, count: cells.len(), purpose }),
        };
        let mut level = Self::new(grid, one('S', "start")?, one(goal, "goal")?);
        level.collectibles = all('o');
        level.checkpoints = all('C');
        let (grid, safe): (_, Vec<Cell>) = (&level.grid, level.safe_places().collect());
        let patrol = |cell| Spawn::around(grid, cell, &safe, |_| true);
        level.boss = if all('B').is_empty() { None } else { Some(patrol(one('B', "boss")?)) };
        level.spawns = all('E').into_iter().map(patrol).collect();
        Ok(level)
    }
}

/// The text in Foothold's own characters, with one kind of line end.
pub(crate) fn translated(text: &str, legend: &str) -> Result<String, TextError> {
    let pairs = pairs_in(legend)?;
    let translated =
        |symbol: char| pairs.iter().find(|pair| pair.0 == symbol).map_or(symbol, |pair| pair.1);
    let text: String = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .chars()
        .map(translated)
        .collect();
    Ok(text.trim_end().to_owned())
}

/// The tiles of some rows, and their markers from left to right.
pub(crate) fn cells_in(rows: &[&str]) -> Result<(Grid, Vec<(Cell, char)>), TextError> {
    let width = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    if !Grid::can_be(width as f64, rows.len() as f64) {
        return Err(TextError::TooLarge { width, height: rows.len() });
    }
    let mut grid = Grid::new(width as i32, rows.len() as i32);
    let mut markers = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.trim_end().chars().zip(0..) {
            match TileKind::of_symbol(symbol) {
                Some(kind) => grid.put(x, y, kind),
                None if MARKERS.contains(symbol) => markers.push((Cell::new(x, y), symbol)),
                None => {
                    return Err(TextError::UnknownSymbol { symbol, line: y + 1, column: x + 1 });
                }
            }
        }
    }
    markers.sort_unstable();
    Ok((grid, markers))
}

fn pairs_in(legend: &str) -> Result<Vec<(char, char)>, TextError> {
    let is_ours = |symbol: char| MARKERS.contains(symbol) || TileKind::of_symbol(symbol).is_some();
    let symbols: Vec<char> = legend.chars().collect();
    let mut rest = &symbols[..];
    let mut pairs = Vec::new();
    while !rest.is_empty() {
        rest = match *rest {
            [theirs, '=', ours] | [theirs, '=', ours, ',', ..] if is_ours(ours) => {
                pairs.push((theirs, ours));
                rest.get(4..).unwrap_or_default()
            }
            // A space may be a character of theirs too, so that is tried first.
            [' ', ..] => &rest[1..],
            _ => return Err(TextError::Legend { near: rest.iter().take(4).collect() }),
        };
    }
    Ok(pairs)
}
