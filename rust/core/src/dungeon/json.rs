//! The saved form of a dungeon. Loading proves it again, so a file is never trusted.

use serde_json::{Value, json};

use super::plan::{FloorPlan, Walker};
use super::{Door, Dungeon, DungeonConfig, Room, proof};
use crate::abilities::{Movement, NEWEST_FORMAT};
use crate::error::Error;
use crate::json;
use crate::level::Level;
use crate::proof::Prover;
use crate::settings::checked_seed;
use crate::terrain::{Grid, TileKind};
use crate::warning::Warning;

const KEYS: [&str; 11] = [
    "format_version",
    "seed",
    "view",
    "jump_profile",
    "body_size",
    "start",
    "goal",
    "rows",
    "rooms",
    "doors",
    "warnings",
];
const MAX_CELLS: usize = 1 << 26;

impl Dungeon {
    /// The whole dungeon, with a format version.
    pub fn to_json(&self) -> String {
        format!("{}\n", self.to_value())
    }

    pub(super) fn to_value(&self) -> Value {
        let Level { grid, start, goal, .. } = self.level();
        let symbol = |x, y| grid.kind_at(x, y).symbol();
        let rows: Vec<String> =
            (0..grid.height()).map(|y| (0..grid.width()).map(|x| symbol(x, y)).collect()).collect();
        json!({
            "format_version": if grid.is_plain() { self.movement().format_version() } else { NEWEST_FORMAT },
            "seed": self.seed,
            "view": self.view(),
            "jump_profile": self.movement().to_value(),
            "body_size": self.body_size(),
            "start": start,
            "goal": goal,
            "rows": rows,
            "rooms": self.rooms(),
            "doors": self.doors(),
            "warnings": self.warnings,
        })
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and proves it.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_value(json::parse(bytes)?)
    }

    pub(super) fn from_value(document: Value) -> Result<Self, Error> {
        let mut fields = json::Saved::of(document, "dungeon", NEWEST_FORMAT, &KEYS)?;
        let seed = checked_seed(fields.required("seed")?)?;
        let movement = Movement::from_value(fields.required("jump_profile")?, "jump_profile")?;
        let body_size = fields.required("body_size")?;
        DungeonConfig { body_size, ..Default::default() }.check()?;
        let walker =
            Walker::new(fields.required("view")?, &movement.settled().checked()?, body_size);
        let grid = grid_of(&fields.required::<Vec<String>>("rows")?)?;
        let level = Level::new(grid, fields.required("start")?, fields.required("goal")?);
        let (rooms, doors): (Vec<Room>, Vec<Door>) =
            (fields.required("rooms")?, fields.required("doors")?);
        if !(2..=DungeonConfig::MAX_ROOMS).contains(&rooms.len())
            || doors.len() % 2 != 0
            || doors.len() > 8 * rooms.len()
            || doors.iter().any(|door| door.room >= rooms.len())
        {
            return Err(Error::format(format!(
                "the dungeon has {} rooms and {} doors: give it 2 to {} rooms, and pairs of doors that each name one of them",
                rooms.len(),
                doors.len(),
                DungeonConfig::MAX_ROOMS
            )));
        }
        let mut plan = FloorPlan::new(walker, level, rooms, doors);
        let saved_warnings = fields.optional("warnings")?;
        let prover = Prover::default();
        if let Err(fault) = proof::check_all(&prover, &plan) {
            // One that release 0.1.0 saved has to open, though its proof tried fewer take-offs.
            plan.walker.character.samples_windows = true;
            proof::check_all(&prover, &plan)
                .map_err(|_| Error::format(format!("the dungeon breaks the guarantee: {fault}")))?;
        }
        plan.measure_depths();
        let warnings = Warning::reopened(saved_warnings, plan.walker.character.samples_windows);
        Ok(Self::of(plan, seed, warnings))
    }
}

fn grid_of(rows: &[String]) -> Result<Grid, Error> {
    let width = rows.first().map_or(0, String::len);
    if width.max(rows.len()) > Grid::MAX_LENGTH as usize || width * rows.len() > MAX_CELLS {
        return Err(Error::format(format!(
            "the rows are {width} by {} cells: keep each side within {}, and the whole within {MAX_CELLS}",
            rows.len(),
            Grid::MAX_LENGTH
        )));
    }
    let mut grid = Grid::new(width as i32, rows.len() as i32);
    for (row, y) in rows.iter().zip(0..) {
        let broken = || {
            Error::format(format!(
                "line {} of rows can't be read: make it {width} characters of {}",
                y + 1,
                TileKind::symbols()
            ))
        };
        if row.len() != width {
            return Err(broken());
        }
        for (symbol, x) in row.chars().zip(0..) {
            grid.put(x, y, TileKind::of_symbol(symbol).ok_or_else(broken)?);
        }
    }
    Ok(grid)
}
