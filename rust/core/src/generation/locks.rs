//! Keeps sections of one stage for the next.

use super::cutout::{Things, sketch_of};

use super::layout::{Placed, Zone};
use super::sketch::Sketch;
use super::{Brief, tower};
use crate::blueprint::{Blueprint, Section};
use crate::error::Error;
use crate::grid::{Cell, Grid, Tile};
use crate::proof::Finding;
use crate::settings::Style;

#[derive(Default)]
pub(super) struct Locks {
    /// In their order on the stage.
    pub sections: Vec<Section>,
    /// One for each run of neighbouring sections.
    pub runs: Vec<Placed>,
}

impl Locks {
    pub fn on(map: &Blueprint, locked: &[i64], brief: &Brief) -> Result<Self, Error> {
        let count = map.sections.len() as i64;
        if let Some(index) = locked.iter().find(|index| !(0..count).contains(index)) {
            return Err(Error::setting(match count {
                0 => "the map has no sections to lock: use one that Foothold generated".into(),
                _ => format!("there is no section {index} to lock: use 0 to {}", count - 1),
            }));
        }
        let mut is_locked = vec![false; map.sections.len()];
        locked.iter().for_each(|index| is_locked[*index as usize] = true);
        let sections: Vec<Section> =
            map.sections.iter().zip(is_locked).filter(|pair| pair.1).map(|pair| *pair.0).collect();
        if let Some(setting) = changed_setting(map, &sections, brief) {
            return Err(Error::setting(format!(
                "{setting} is not what the locked sections were made with: set it back, or unlock them"
            )));
        }
        let run =
            |run: &[Section]| cut(map, run[0].x, run.iter().map(|section| section.width).sum());
        let runs = sections
            .chunk_by(|a, b| a.x + a.width == b.x)
            .map(run)
            .collect::<Option<_>>()
            .ok_or_else(|| {
            Error::setting(
                "a locked section does not begin and end with a beat, on ground: unlock it",
            )
        })?;
        Ok(Self { sections, runs })
    }

    /// The error for a stage that could not be proven.
    pub fn blame(&self, findings: Vec<Finding>) -> Error {
        match findings.first() {
            Some(finding) if !self.sections.is_empty() => Error::setting(format!(
                "no stage around the locked sections holds for this jump ({finding}): unlock the section there, or set the jump back"
            )),
            _ => Error::Unproven(findings),
        }
    }
}

/// The name of a setting that moves what is locked.
fn changed_setting(map: &Blueprint, locked: &[Section], brief: &Brief) -> Option<&'static str> {
    let (config, level, length) = (&brief.config, map.level(), map.length());
    let (first, last) = (locked.first()?, locked.last()?);
    let ends = super::compose::course(brief);
    let (has_start, has_goal) = (first.x == 0, last.x + last.width == length);
    let moves_start = if has_start {
        i64::from(level.start.x) != config.start_margin_tiles
    } else {
        first.x < ends.start
    };
    let moves_goal = if has_goal {
        i64::from(length - 1 - level.goal.x) != config.goal_margin_tiles
    } else {
        last.x + last.width > ends.end
    };
    let changes = [
        ("style", map.climbs != (config.style == Style::Tower)),
        ("length_tiles", i64::from(length) != config.length_tiles),
        (
            "include_boss_room",
            (has_goal || moves_goal) && level.boss.is_some() != config.include_boss_room,
        ),
        ("start_margin_tiles", !map.climbs && moves_start),
        ("goal_margin_tiles", !map.climbs && moves_goal),
        (
            "the tower's width, from the jump, the pieces and view_size_tiles,",
            map.climbs && !tower::has_same_walls(map, brief),
        ),
    ];
    changes.into_iter().find(|change| change.1).map(|change| change.0)
}

fn cut(map: &Blueprint, x: i32, length: i32) -> Option<Placed> {
    let (level, cells) = (map.level(), map.cells_of(x, length));
    let spans: Vec<_> =
        map.beats.iter().filter(|beat| (x..x + length).contains(&beat.x)).cloned().collect();
    let last = spans.last()?;
    if spans[0].x != x || last.x + last.width != x + length {
        return None;
    }
    let [zero_row, exit_row] = if map.climbs {
        [cells.0.y + length; 2]
    } else {
        [lowest_floor(&level.grid, x)?, lowest_floor(&level.grid, x + length - 1)?]
    };
    let things = Things::within(level, cells, Cell::new(cells.0.x, zero_row));
    let sketch = Sketch { floating_exit: zero_row - exit_row, ..sketch_of(level, cells, zero_row) };
    Some(Placed { spans, x, sketch, zone: Zone::Kept, things })
}

fn lowest_floor(grid: &Grid, x: i32) -> Option<i32> {
    (1..grid.height())
        .rev()
        .find(|y| grid.get(x, *y) == Tile::Solid && grid.get(x, y - 1) != Tile::Solid)
}
