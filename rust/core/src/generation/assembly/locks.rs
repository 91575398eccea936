//! Keeps sections of one stage for the next.

use crate::blueprint::{Blueprint, Section};
use crate::error::Error;
use crate::findings::Finding;
use crate::generation::fitting::StageSpec;
use crate::generation::sketch::{Contents, PlacedBeat, Sketch, Zone, sketch_of};
use crate::terrain::Cell;

/// Whether the locked sections hold the map's two ends, and the tiles from the first of them to the last.
pub(crate) struct Ends {
    pub has_start: bool,
    pub has_goal: bool,
    pub tiles: std::ops::Range<i32>,
}

#[derive(Default)]
pub(crate) struct Locks {
    /// In their order on the stage.
    pub sections: Vec<Section>,
    /// One for each run of neighbouring sections.
    pub runs: Vec<PlacedBeat>,
}

impl Locks {
    /// `changed_setting` names a setting of this shape of map that would move what is locked.
    /// `floor_rows` gives the rows of the floors at both ends of the run of sections that has a beginning and a length.
    pub fn on(
        map: &Blueprint,
        locked: &[i64],
        spec: &StageSpec,
        changed_setting: impl FnOnce(Ends) -> Option<&'static str>,
        floor_rows: impl Fn(i32, i32) -> Option<[i32; 2]>,
    ) -> Result<Self, Error> {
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
        let Some((first, last)) = sections.first().zip(sections.last()) else {
            return Ok(Self::default());
        };
        let tiles = first.x..last.x + last.width;
        let changed = if map.climbs != spec.config.style.climbs {
            Some("style")
        } else if map.length() != spec.length() {
            Some("length_tiles")
        } else {
            changed_setting(Ends {
                has_start: tiles.start == 0,
                has_goal: tiles.end == map.length(),
                tiles,
            })
        };
        if let Some(setting) = changed {
            return Err(Error::setting(format!(
                "{setting} is not what the locked sections were made with: set it back, or unlock them"
            )));
        }
        let run = |run: &[Section]| {
            let length = run.iter().map(|section| section.width).sum();
            cut(map, run[0].x, length, floor_rows(run[0].x, length)?)
        };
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

fn cut(map: &Blueprint, x: i32, length: i32, [zero_row, exit_row]: [i32; 2]) -> Option<PlacedBeat> {
    let level = map.level();
    let cells = map.cells_of(x, length);
    let spans: Vec<_> =
        map.beats.iter().filter(|beat| (x..x + length).contains(&beat.x)).cloned().collect();
    let last = spans.last()?;
    if spans[0].x != x || last.x + last.width != x + length {
        return None;
    }
    let contents = Contents::within(level, cells, Cell::new(cells.0.x, zero_row));
    let sketch = Sketch { floating_exit: zero_row - exit_row, ..sketch_of(level, cells, zero_row) };
    Some(PlacedBeat { spans, x, sketch, zone: Zone::Kept, contents })
}
