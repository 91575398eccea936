//! The text form of a level: one line a row, one character a cell.

use crate::error::Error;
use crate::grid::{Cell, Grid, Tile};
use crate::level::{Level, Spawn};

pub(crate) const TILES: [(char, Tile); 4] =
    [('.', Tile::Air), ('#', Tile::Solid), ('=', Tile::Platform), ('^', Tile::Hazard)];
const MARKERS: &str = "SGEBoC";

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
        for (cell, tile) in self.grid.filled() {
            TILES.iter().filter(|entry| entry.1 == tile).for_each(|entry| put(cell, entry.0));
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
        Self::from_rows(&text.trim_end().lines().collect::<Vec<_>>())
    }

    pub(crate) fn from_rows(rows: &[&str]) -> Result<Self, Error> {
        let width = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
        if !Grid::can_be(width as f64, rows.len() as f64) {
            return Err(Error::format(format!(
                "the rows are {width} by {} cells: keep a map within {} by {}",
                rows.len(),
                Grid::MAX_LENGTH,
                Grid::MAX_BREADTH
            )));
        }
        let mut grid = Grid::new(width as i32, rows.len() as i32);
        let mut markers = Vec::new();
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, x) in row.trim_end().chars().zip(0..) {
                match TILES.iter().find(|entry| entry.0 == symbol) {
                    Some((_, tile)) => grid.set(x, y, *tile),
                    None if MARKERS.contains(symbol) => markers.push((Cell::new(x, y), symbol)),
                    None => {
                        return Err(Error::format(format!(
                            "the rows have {symbol:?} in line {}, column {}: use one of . # = ^ S G E B o C",
                            y + 1,
                            x + 1
                        )));
                    }
                }
            }
        }
        markers.sort_unstable();
        let all = |symbol: char| -> Vec<Cell> {
            markers.iter().filter(|marker| marker.1 == symbol).map(|marker| marker.0).collect()
        };
        let one = |symbol: char, name: &str| match all(symbol)[..] {
            [cell] => Ok(cell),
            ref cells => Err(Error::format(format!(
                "the rows have {} cells marked {symbol}: mark exactly one as the {name}",
                cells.len()
            ))),
        };
        let mut level = Self::new(grid, one('S', "start")?, one('G', "goal")?);
        level.collectibles = all('o');
        level.checkpoints = all('C');
        let (grid, safe): (_, Vec<Cell>) = (&level.grid, level.safe_places().collect());
        let has_floor =
            |Cell { x, y }| grid.get(x, y) == Tile::Air && grid.get(x, y + 1).is_floor();
        let patrol = |cell| Spawn::around(cell, &safe, has_floor);
        level.boss = if all('B').is_empty() { None } else { Some(patrol(one('B', "boss")?)) };
        level.spawns = all('E').into_iter().map(patrol).collect();
        Ok(level)
    }
}

fn pairs_in(legend: &str) -> Result<Vec<(char, char)>, Error> {
    let is_ours =
        |symbol: char| MARKERS.contains(symbol) || TILES.iter().any(|tile| tile.0 == symbol);
    let symbols: Vec<char> = legend.chars().collect();
    let (mut rest, mut pairs) = (&symbols[..], Vec::new());
    while !rest.is_empty() {
        rest = match *rest {
            [theirs, '=', ours] | [theirs, '=', ours, ',', ..] if is_ours(ours) => {
                pairs.push((theirs, ours));
                rest.get(4..).unwrap_or_default()
            }
            // A space may be a character of theirs too, so that is tried first.
            [' ', ..] => &rest[1..],
            _ => {
                return Err(Error::setting(format!(
                    "the legend has {:?}: write pairs such as X=#,-=. and end each in one of . # = ^ S G E B o C",
                    rest.iter().take(4).collect::<String>()
                )));
            }
        };
    }
    Ok(pairs)
}
