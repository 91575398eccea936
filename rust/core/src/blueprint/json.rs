//! The saved form of a blueprint. Loading proves it again, so a file is never trusted.

use serde_json::json;

use super::{Blueprint, schedules};
use crate::abilities::{Movement, NEWEST_FORMAT};
use crate::error::Error;
use crate::json;
use crate::level::{Level, Marker, MarkerKind, Spawn};
use crate::proof::{Character, Proof, Prover};
use crate::settings::checked_seed;
use crate::terrain::{Grid, TileKind};
use crate::warning::Warning;

/// The version of the JSON that a map is saved in, unless it uses something that release 0.1.0 does not know.
pub const FORMAT_VERSION: i64 = 1;

const KEYS: [&str; 14] = [
    "format_version",
    "seed",
    "jump_profile",
    "view_size_tiles",
    "rows",
    "spawns",
    "boss",
    "markers",
    "lineups",
    "timed",
    "climbs",
    "sections",
    "beats",
    "warnings",
];

impl Blueprint {
    /// The blueprint as JSON, with its cells in the text form.
    pub fn to_json(&self) -> String {
        let text = self.level.to_text();
        let grid = &self.level.grid;
        let mut document = json!({
            "format_version": if self.has_released_terrain() && !self.has_lineups() && grid.timed().is_empty() { self.movement().format_version() } else { NEWEST_FORMAT },
            "seed": self.seed,
            "jump_profile": self.movement().to_value(),
            "view_size_tiles": self.view_size(),
            "rows": text.lines().collect::<Vec<_>>(),
            "spawns": self.level.spawns,
            "boss": self.level.boss,
            "markers": self.level.markers,
            "climbs": self.climbs,
            "sections": self.sections,
            "beats": self.beats,
            "warnings": self.warnings,
        });
        if self.has_lineups() {
            document["lineups"] = json!(grid.lineups());
        }
        if !grid.timed().is_empty() {
            document["timed"] = json!(grid.timed());
        }
        format!("{document:#}\n")
    }

    /// Whether a spawn point has a group, or an enemy with bounds of its own. Format 1 has no place for those.
    fn has_lineups(&self) -> bool {
        self.level
            .grid
            .lineups()
            .iter()
            .any(|lineup| lineup.bounds.is_some() || lineup.places.len() > 1)
    }

    /// Whether release 0.1.0 can prove its cells. That knows only square tiles, and arenas that are one floor.
    fn has_released_terrain(&self) -> bool {
        let arena = self.level.marked(MarkerKind::Arena).next().zip(self.level.boss);
        self.level.grid.is_plain()
            && arena.is_none_or(|(arena, boss)| self.proof.is_one_floor(arena, boss.cell))
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and proves it.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        let mut fields = json::Saved::open(bytes, "blueprint", NEWEST_FORMAT, &KEYS)?;
        let seed = checked_seed(fields.required("seed")?)?;
        let movement = Movement::from_value(fields.required("jump_profile")?, "jump_profile")?;
        let rows: Vec<String> = fields.required("rows")?;
        let mut level = Level::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>())?;
        if fields.has("spawns") {
            level.spawns = checked_patrols(
                &level.grid,
                &level.spawns,
                fields.required("spawns")?,
                ["spawns", "E"],
            )?;
        }
        if let Some(boss) = fields.optional::<Option<Spawn>>("boss")? {
            level.boss =
                checked_patrols(&level.grid, level.boss.as_slice(), vec![boss], ["boss", "B"])?
                    .pop();
        }
        level.markers = fields.optional("markers")?;
        level.markers.iter().try_for_each(|marker| check_marker(&level.grid, marker))?;
        let view = fields.optional("view_size_tiles")?;
        schedules::add_lineups(&mut level, fields.optional("lineups")?)?;
        schedules::add_timed(&mut level.grid, fields.optional("timed")?)?;
        let proof = prove_saved(&level, Character::checked(&movement, view)?)?;
        schedules::check_ways_past(&level, &proof)?;
        let is_partly_proven = proof.character.samples_windows;
        let mut map = Self {
            climbs: fields.optional("climbs")?,
            sections: fields.optional("sections")?,
            beats: fields.optional("beats")?,
            ..Self::bare(level, proof, seed)
        };
        map.set_warnings(Warning::reopened(fields.optional("warnings")?, is_partly_proven));
        check_spans(
            &map,
            "sections",
            map.sections.iter().map(|section| [section.x, section.width]),
        )?;
        check_spans(&map, "beats", map.beats.iter().map(|beat| [beat.x, beat.width]))?;
        Ok(map)
    }
}

/// A map that release 0.1.0 saved has to open, though its proof tried fewer take-offs.
fn prove_saved(level: &Level, mut character: Character) -> Result<Proof, Error> {
    let prover = Prover::default();
    prover.prove_checked(level, &character).or_else(|error| {
        let Error::Unproven(_) = error else { return Err(error) };
        character.samples_windows = true;
        prover.prove(level, &character).map_err(|_| error)
    })
}

fn check_spans(
    map: &Blueprint,
    key: &str,
    mut spans: impl Iterator<Item = [i32; 2]>,
) -> Result<(), Error> {
    let end = spans
        .try_fold(0i32, |end, [x, width]| end.checked_add(width).filter(|_| x == end && width > 0));
    if end == Some(0) || end == Some(map.length()) {
        return Ok(());
    }
    Err(Error::format(format!(
        "{key} must follow one another from 0 to the map's length ({}): correct their x and width, or leave {key} out",
        map.length()
    )))
}

fn check_marker(grid: &Grid, marker: &Marker) -> Result<(), Error> {
    let Marker { cell, size: [width, height], .. } = *marker;
    let (tile, symbol) = if marker.kind == MarkerKind::Gimmick {
        (TileKind::Hazard, '^')
    } else {
        (TileKind::Air, '.')
    };
    let is_within = grid.contains(cell)
        && (1..=grid.width() - cell.x).contains(&width)
        && (1..=cell.y + 1).contains(&height);
    // Anything may stand in an arena, but not in its gate.
    let columns = if marker.kind == MarkerKind::Arena { 1 } else { width };
    let bare = Marker { size: [columns, height], ..*marker };
    if is_within && bare.cells().all(|cell| grid.kind_at(cell.x, cell.y) == tile) {
        return Ok(());
    }
    Err(Error::format(format!(
        "the marker in {cell} of size {width} by {height} must lie on cells of {symbol} within the map: move it, or remove it from markers"
    )))
}

fn checked_patrols(
    grid: &Grid,
    marked: &[Spawn],
    mut spawns: Vec<Spawn>,
    [key, symbol]: [&str; 2],
) -> Result<Vec<Spawn>, Error> {
    spawns.sort_by_key(|spawn| spawn.cell);
    if !spawns.iter().map(|spawn| spawn.cell).eq(marked.iter().map(|spawn| spawn.cell)) {
        return Err(Error::format(format!(
            "{key} does not match the cells marked {symbol} in rows: give each {symbol} one entry, or leave {key} out"
        )));
    }
    let is_sound = |spawn: &Spawn| {
        (0..=spawn.cell.x).contains(&spawn.patrol_left)
            && (spawn.cell.x..grid.width()).contains(&spawn.patrol_right)
    };
    match spawns.iter().find(|spawn| !is_sound(spawn)) {
        Some(spawn) => Err(Error::format(format!(
            "the patrol of the spawn point in {} is not around it: put patrol_left and patrol_right on either side, within the map",
            spawn.cell
        ))),
        None => Ok(spawns),
    }
}
