//! Proves hand-made pieces for the jump in use.

use super::cutout::{Things, sketch_of};
use super::layout::{Placed, Zone};
use super::sketch::Sketch;
use super::{Brief, compose, tower};
use crate::check::check;
use crate::grid::{Cell, Tile};
use crate::level::Level;
use crate::proof::prove_for;
use crate::settings::{Feature, Piece, Style};

/// The most columns and rows of a piece.
const LARGEST: [i32; 2] = [256, 64];
/// The most rows over which the pieces with a fixed place may carry the ground, so that the map stays within its limit.
const PLACED_ROWS: i32 = 128;

/// A piece that holds, with a lip on each side.
#[derive(Clone)]
pub(super) struct Proven {
    pub name: String,
    pub weight: f64,
    /// Where it begins, lip and all.
    pub place: Option<i32>,
    pub sketch: Sketch,
    pub things: Things,
}

impl Proven {
    pub fn placed(&self, brief: &Brief, x: i32) -> Placed {
        let mut placed = Placed::new(&self.name, None, x, self.sketch.clone(), Zone::Kept);
        (placed.things, placed.spans[0].width) = (self.things.clone(), self.length(brief));
        placed
    }

    /// The tiles of the stage's length that it takes.
    pub fn length(&self, brief: &Brief) -> i32 {
        if brief.config.style == Style::Tower {
            tower::height_of(&self.sketch)
        } else {
            self.sketch.width()
        }
    }
}

/// The pieces that pass, and a warning for each of the others.
pub(super) fn prove_all(brief: &Brief) -> (Vec<Proven>, Vec<String>) {
    let (mut passed, mut warnings) = (Vec::new(), Vec::new());
    for piece in
        brief.config.pieces.iter().filter(|piece| piece.weight > 0.0 || piece.place_tiles.is_some())
    {
        match prove(brief, piece).and_then(|proven| fit(brief, piece, proven, &passed)) {
            Ok(proven) => passed.push(proven),
            Err(reason) => {
                warnings.push(format!("the piece {:?} is left out: {reason}", piece.name))
            }
        }
    }
    (passed, warnings)
}

fn prove(brief: &Brief, piece: &Piece) -> Result<Proven, String> {
    let level = read(brief, piece)?;
    let reach = &brief.reach;
    let report = check(&level, &reach.character.profile).map_err(|error| error.to_string())?;
    if let Some((cell, reason)) = &report.dead_end {
        return Err(format!("there is no way on from {cell}: {reason}"));
    }
    let findings = prove_for(&level, &reach.character)
        .map_or_else(|findings| findings, |proof| proof.unfair_places(&level));
    if let Some(finding) = findings.first() {
        return Err(finding.to_string());
    }

    let (whole, zero_row) =
        ((Cell::new(0, 0), [level.grid.width(), level.grid.height()]), level.start.y + 1);
    let (mut sketch, drawn) = (Sketch::level(reach.lip), sketch_of(&level, whole, zero_row));
    sketch.append(&drawn);
    let sketch = sketch.floor(reach.lip, level.start.y - level.goal.y);
    if !reach.holds(&sketch) {
        return Err("it holds from its entry to its exit, but not from side to side: keep a level way open from its left side to the entry, and from the exit to its right side".into());
    }
    let mut things = Things::within(&level, whole, Cell::new(-reach.lip, zero_row));
    if brief.config.spawn_count() == 0 || brief.stock.enemies.is_empty() {
        things.spawns.clear();
    }
    things.collectibles.retain(|_| brief.stock.has(Feature::Collectibles));
    things.checkpoints.retain(|_| brief.stock.has(Feature::Checkpoints));
    Ok(Proven { name: piece.name.clone(), weight: piece.weight, place: None, sketch, things })
}

fn read(brief: &Brief, piece: &Piece) -> Result<Level, String> {
    if let Some(reason) = &piece.unreadable {
        return Err(reason.clone());
    }
    let level = Level::from_text(&piece.rows.join("\n")).map_err(|error| {
        error
            .to_string()
            .replace("as the start", "as the entry")
            .replace("as the goal", "as the exit")
    })?;
    let has = |wanted: Tile| level.grid.filled().any(|(_, tile)| tile == wanted);
    let [width, height] = LARGEST;
    if level.grid.width() > width || level.grid.height() > height {
        Err(format!(
            "it is {} by {} cells: keep it within {width} by {height}",
            level.grid.width(),
            level.grid.height()
        ))
    } else if level.goal.x <= level.start.x {
        Err("its exit is not right of its entry: swap them, or mirror the piece".into())
    } else if level.boss.is_some() {
        Err("it has a boss: take out the B, and use include_boss_room".into())
    } else if has(Tile::Platform) && !brief.stock.has(Feature::Platforms) {
        Err("it has one-way platforms, and the catalog has none: add one, or draw them solid"
            .into())
    } else if has(Tile::Hazard) && !brief.stock.has(Feature::Spikes) {
        Err("it has hazards, and the catalog has no spikes: add some, or take them out".into())
    } else {
        Ok(level)
    }
}

/// Gives a piece its form and its place in this stage.
fn fit(
    brief: &Brief,
    piece: &Piece,
    mut proven: Proven,
    others: &[Proven],
) -> Result<Proven, String> {
    let climbs = brief.config.style == Style::Tower;
    let (room, lip) = if climbs {
        proven = tower::storey_of(brief, proven)?;
        (tower::course(brief), 0)
    } else {
        (compose::course(brief), brief.reach.lip)
    };
    let length_of = |piece: &Proven| piece.length(brief);
    let (first, last) = (room.start + lip, room.end + lip - length_of(&proven));
    if last < first {
        return Err(format!(
            "it needs {} more tiles than the stage has: raise length_tiles",
            first - last
        ));
    }
    let Some(place) = piece.place_tiles else { return Ok(proven) };
    if !(i64::from(first)..=i64::from(last)).contains(&place) {
        return Err(format!(
            "place_tiles ({place}) is too near an end of the stage: use {first} to {last}"
        ));
    }
    let x = place as i32 - lip;
    let overlaps = |other: &&Proven| {
        other.place.is_some_and(|at| at < x + length_of(&proven) && x < at + length_of(other))
    };
    if let Some(other) = others.iter().find(overlaps) {
        return Err(format!("it would overlap {:?}: move their place_tiles apart", other.name));
    }
    proven.place = Some(x);
    match rows_carried(others.iter().chain([&proven])) {
        rows if rows > PLACED_ROWS && !climbs => Err(format!(
            "with it, the pieces that have a place_tiles take the ground over {rows} rows: keep them within {PLACED_ROWS}, by letting some lead back"
        )),
        _ => Ok(proven),
    }
}

/// The rows between the highest and the lowest ground that the placed ones lead to, one after another.
fn rows_carried<'a>(pieces: impl Iterator<Item = &'a Proven>) -> i32 {
    let mut rises: Vec<(i32, i32)> =
        pieces.filter_map(|piece| Some((piece.place?, piece.sketch.exit_height()))).collect();
    rises.sort_unstable();
    let (mut height, mut lowest, mut highest) = (0, 0, 0);
    for (_, rise) in rises {
        height += rise;
        (lowest, highest) = (lowest.min(height), highest.max(height));
    }
    highest - lowest
}
