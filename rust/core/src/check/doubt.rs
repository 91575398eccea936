//! Tells whether what could not be read in a level could change the answer of its check.
//!
//! The level is checked as it was read, and again with the doubtful cells as hazards, as rock and as air.
//! An answer stands only if it is the same each time, and nothing that could act on the player is near enough to matter.

use super::{FullReport, Report, check_for};
use crate::abilities::Movement;
use crate::error::Error;
use crate::findings::Finding;
use crate::level::{Level, Marker, MarkerKind};
use crate::proof::{Character, Ledge, Prover};
use crate::terrain::{Cell, TileKind};

/// How far a body whose path is not known is taken to stray, in tiles.
const ROAMING_TILES: i32 = 32;

/// What is not known of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// Their shape, or what their surface does to a body.
    Shape,
    /// The same for a thin floor, whose top is known.
    Underside,
    /// What a script does with a player who touches them.
    Effect,
    /// Where the body that is there now will go.
    Path,
    /// Whether a ride along them would get a player on. The guarantee counts on no moving platform.
    Ride,
}

/// Cells that could not be read.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// What is not known.
    pub unknown: Unknown,
    /// They may lie outside the grid.
    pub cells: Vec<Cell>,
}

/// The answer of a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The whole guarantee holds.
    Holds,
    /// It does not, whatever the doubtful cells are.
    Broken,
    /// That depends on them.
    #[default]
    Unsure,
}

impl Status {
    /// `holds`, `broken` or `unsure`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Broken => "broken",
            Self::Unsure => "unsure",
        }
    }
}

/// A report, and how far it can be trusted.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// The answer.
    pub status: Status,
    /// If that is unsure, it has only a route that touches nothing doubtful.
    pub report: FullReport,
    /// The indices of the doubts that make it unsure, the likeliest first, each with its cell that matters most.
    pub blamed: Vec<(usize, Cell)>,
}

struct Judge<'a> {
    prover: Prover,
    level: &'a Level,
    character: Character,
    doubts: &'a [Doubt],
}

pub(crate) fn judge(
    prover: &Prover,
    level: &Level,
    movement: &Movement,
    view: Option<[i32; 2]>,
    doubts: &[Doubt],
) -> Result<Judgement, Error> {
    let character = Character::checked(movement, view)?;
    let judge = Judge { prover: prover.clone(), level, character, doubts };
    let as_read = check_for(&judge.prover, level.clone(), &judge.character)?;
    if as_read.holds() { judge.confirm(as_read) } else { judge.question(as_read) }
}

impl Judge<'_> {
    /// For a level that holds as it was read.
    fn confirm(&self, as_read: FullReport) -> Result<Judgement, Error> {
        let mut judgement =
            Judgement { status: Status::Holds, report: as_read, blamed: Vec::new() };
        if self.doubts.iter().all(|doubt| doubt.unknown == Unknown::Ride) {
            return Ok(judgement);
        }
        judgement.report = self.check_with(TileKind::Hazard, false)?;
        let mut places = failures(&judgement.report);
        for tile in [TileKind::Solid, TileKind::Air] {
            // What stands on a doubtful cell is out of reach without it, which the check with hazards has judged.
            let mut report = self.check_with(tile, false)?;
            let is_finishable = report.finishable;
            report
                .base
                .findings
                .retain(|finding| !is_finishable || matches!(finding, Finding::Trap(_)));
            places.extend(failures(&report));
        }
        judgement.blamed = self.near(&places, |unknown| unknown != Unknown::Ride);
        if judgement.blamed.is_empty() {
            judgement.blamed.extend(places.first().and_then(|place| self.nearest(*place)));
        }
        judgement.blamed.extend(self.within_reach(|unknown| unknown == Unknown::Path));
        Ok(judgement.concluded(Status::Holds))
    }

    /// For a level that fails as it was read. The reading in which it does best tells where it fails for sure.
    fn question(&self, as_read: FullReport) -> Result<Judgement, Error> {
        let mut best = as_read.clone();
        for tile in [TileKind::Solid, TileKind::Air].into_iter().filter(|_| !self.doubts.is_empty())
        {
            let other = self.check_with(tile, !as_read.finishable)?;
            if self.shortfall(&other) < self.shortfall(&best) {
                best = other;
            }
        }
        let acts = |unknown| matches!(unknown, Unknown::Effect | Unknown::Path);
        let is_unread = |unknown| !matches!(unknown, Unknown::Ride | Unknown::Underside);
        let is_explained = |place: &Cell| !self.near(&[*place], is_unread).is_empty();
        let mut blamed = if best.finishable { Vec::new() } else { self.within_reach(acts) };
        // A level that only a doubtful cell makes finishable may also not be, so its other faults are not the whole answer.
        let is_sure =
            best.finishable == as_read.finishable && !failures(&best).iter().all(is_explained);
        if is_sure && blamed.is_empty() {
            return Ok(Judgement { status: Status::Broken, report: best, blamed });
        }
        let places = [failures(&as_read), failures(&best)].concat();
        blamed.splice(0..0, self.near(&places, |_| true));
        if blamed.is_empty() {
            blamed.extend(places.first().and_then(|place| self.nearest(*place)));
        }
        Ok(Judgement { status: Status::Broken, report: as_read, blamed }.concluded(Status::Broken))
    }

    /// With `rides`, the track of each moving platform is a fixed one.
    fn check_with(&self, tile: TileKind, rides: bool) -> Result<FullReport, Error> {
        let mut level = self.level.clone();
        if rides {
            level.markers.retain(|marker| marker.kind != MarkerKind::MovingPlatform);
        }
        for Doubt { unknown, cells } in self.doubts {
            let tile = match (unknown, tile) {
                (Unknown::Underside, TileKind::Air) => TileKind::Platform,
                (Unknown::Ride, _) if rides => TileKind::Platform,
                (Unknown::Underside | Unknown::Ride, _) => continue,
                _ => tile,
            };
            for cell in cells.iter().filter(|cell| self.level.grid.contains(**cell)) {
                level.grid.put(cell.x, cell.y, tile);
                if tile.hurts() {
                    // The search for dead ends jumps from the top of a gimmick.
                    level.markers.push(Marker {
                        kind: MarkerKind::Gimmick,
                        cell: *cell,
                        size: [1, 1],
                    });
                }
            }
        }
        check_for(&self.prover, level, &self.character)
    }

    /// Less is better: the way that is left to the goal, and then the other faults.
    fn shortfall(&self, report: &Report) -> (i32, usize) {
        let left = match (&report.dead_end, report.finishable) {
            (Some((farthest, _)), _) => 1 + distance(*farthest, self.level.goal),
            (None, true) => 0,
            (None, false) => i32::MAX,
        };
        (left, failures(report).len())
    }

    /// The doubts that a jump from one of some places could touch, the nearest first.
    fn near(&self, places: &[Cell], counts: impl Fn(Unknown) -> bool) -> Vec<(usize, Cell)> {
        let [across, up] = self.character.span();
        let range = across.max(up) as i32 + 2;
        let mut found: Vec<(i32, usize, Cell)> = Vec::new();
        for (index, doubt) in
            self.doubts.iter().enumerate().filter(|(_, doubt)| counts(doubt.unknown))
        {
            let range = range + if doubt.unknown == Unknown::Path { ROAMING_TILES } else { 0 };
            let nearest = places.iter().filter_map(|place| doubt.nearest_to(*place)).min();
            found.extend(
                nearest.filter(|(away, _)| *away <= range).map(|(away, cell)| (away, index, cell)),
            );
        }
        found.sort_unstable();
        found.into_iter().map(|(_, index, cell)| (index, cell)).collect()
    }

    fn nearest(&self, place: Cell) -> Option<(usize, Cell)> {
        let all = self
            .doubts
            .iter()
            .enumerate()
            .filter_map(|(index, doubt)| Some((doubt.nearest_to(place)?, index)));
        all.min().map(|((_, cell), index)| (index, cell))
    }

    /// The doubts that a jump from a ledge that the player gets to could touch.
    fn within_reach(&self, counts: impl Fn(Unknown) -> bool) -> Vec<(usize, Cell)> {
        if !self.doubts.iter().any(|doubt| counts(doubt.unknown)) {
            return Vec::new();
        }
        let mut level = self.level.clone();
        level.start = super::landing_from(&level, level.start);
        let reached: Vec<Ledge> = self
            .prover
            .ledge_statuses(&level, &self.character)
            .into_iter()
            .filter(|status| status.is_reached)
            .map(|status| status.ledge)
            .collect();
        let [across, up] = self.character.span().map(|tiles| tiles as i32 + 1);
        let touched = |(index, doubt): (usize, &Doubt)| {
            let roaming = if doubt.unknown == Unknown::Path { ROAMING_TILES } else { 0 };
            let is_touched = |cell: &&Cell| {
                // What lies below the level is where a fall ends.
                cell.y < level.grid.height() + roaming
                    && reached.iter().any(|ledge| {
                        let from = ledge.cell_nearest(cell.x);
                        (cell.x - from.x).abs() <= across + roaming
                            && from.y - cell.y <= up + roaming
                    })
            };
            Some((index, *doubt.cells.iter().find(is_touched)?))
        };
        self.doubts
            .iter()
            .enumerate()
            .filter(|(_, doubt)| counts(doubt.unknown))
            .filter_map(touched)
            .collect()
    }
}

impl Judgement {
    /// It is unsure if anything is blamed, and has each doubt once.
    fn concluded(mut self, otherwise: Status) -> Self {
        let mut seen = std::collections::BTreeSet::new();
        self.blamed.retain(|(doubt, _)| seen.insert(*doubt));
        Self { status: if self.blamed.is_empty() { otherwise } else { Status::Unsure }, ..self }
    }
}

impl Doubt {
    /// Its nearest cell, after the distance to that.
    fn nearest_to(&self, place: Cell) -> Option<(i32, Cell)> {
        self.cells
            .iter()
            .map(|cell| ((cell.x - place.x).abs().max((cell.y - place.y).abs()), *cell))
            .min()
    }
}

/// Where a level fails. Past a dead end everything is out of reach, so that counts alone.
fn failures(report: &Report) -> Vec<Cell> {
    match &report.dead_end {
        Some((farthest, _)) => vec![*farthest],
        None => report.findings.iter().map(Finding::cell).collect(),
    }
}

fn distance(one: Cell, other: Cell) -> i32 {
    (one.x - other.x).abs() + (one.y - other.y).abs()
}
