//! Tells whether what could not be read in a level could change the answer of its check.
//!
//! The level is checked as it was read, and again with the doubtful cells as hazards, as rock and as air.
//! An answer stands only if it is the same each time, and nothing that could act on the player is near enough to matter.

use super::LEAST_OVERLAP;
use super::cell_contents::{Contents, WHOLE};
use super::convex::{NO_AREA, area, box_corners, within};
use super::examiner::Examiner;
use super::tracing::is_ground;
use super::{FullReport, Report, check_for, landing_from, tracks};
use crate::error::Error;
use crate::findings::{Finding, Thing};
use crate::level::{Level, Marker, MarkerKind};
use crate::proof::{Character, Ledge};
use crate::terrain::{Cell, Grid, Material, Part, Point, TileKind, cell_of};

/// How far a body whose path is not known is taken to stray, in tiles.
const ROAMING_TILES: i32 = 32;

/// What is not known of some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// Their shape, or what their surface does to a body.
    Shape,
    /// What a script does with a player who touches them.
    Effect,
    /// Where the body that is there now will go.
    Path,
    /// Whether a ride along them would get a player on. The guarantee counts on no moving platform.
    Ride,
    /// Whether a way that the proof does not try gets a player on from one of the grid's looping platforms.
    Loop,
}

impl Unknown {
    /// Whether the thing itself has been read, and only a use of it is in doubt.
    pub fn is_read(self) -> bool {
        matches!(self, Self::Ride | Self::Loop)
    }
}

/// Something that could not be read.
#[derive(Clone, Debug)]
pub struct Doubt {
    unknown: Unknown,
    /// Whether its own shapes are in the grid. If not, what its cells hold is sure to be there.
    is_terrain: bool,
    /// They may lie outside the grid.
    cells: Vec<Cell>,
    /// For each cell, the box that it takes up there, from the cell's corner.
    boxes: Vec<[Point; 2]>,
}

/// What the player has to be able to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    /// All that the guarantee says.
    #[default]
    ReachTheGoal,
    /// In a level with no goal, to get each collectible and to come back to the start.
    Explore,
}

impl Objective {
    /// A finding in words.
    pub fn describe(self, finding: &Finding) -> String {
        match (self, finding) {
            (Self::Explore, Finding::Trap(cell)) => format!(
                "a player who gets to {cell} has no proven way back to the start: add one, unless the level is left there"
            ),
            _ => finding.to_string(),
        }
    }

    /// A place of no return may be the exit of a level with no goal, so it does not break that.
    pub fn is_broken_by(self, finding: &Finding) -> bool {
        self == Self::ReachTheGoal
            || matches!(
                finding,
                Finding::NoFooting(..) | Finding::OutOfReach(Thing::Collectible, _)
            )
    }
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
    examiner: &'a Examiner,
    level: &'a Level,
    objective: Objective,
    doubts: &'a [Doubt],
}

/// With [`Objective::Explore`], the report's goal is the start, and its traps are the places of no return.
pub(super) fn judge(
    examiner: &Examiner,
    level: &Level,
    objective: Objective,
    doubts: &[Doubt],
) -> Result<Judgement, Error> {
    let judge = Judge { examiner, level, objective, doubts };
    let as_read = judge.check(level.clone(), &examiner.character)?;
    if let Some(blamed) = judge.platform_under_the_start() {
        Ok(Judgement { status: Status::Unsure, report: as_read, blamed: vec![blamed] })
    } else if as_read.holds() {
        judge.confirm(as_read)
    } else if judge.breaches(&as_read).is_empty() {
        Ok(Judgement { status: Status::Unsure, report: as_read, blamed: Vec::new() })
    } else {
        judge.question(as_read)
    }
}

impl Judge<'_> {
    /// A player who begins in a track, or falls through one, may be carried anywhere.
    fn platform_under_the_start(&self) -> Option<(usize, Cell)> {
        let start = self.level.start;
        let floor = landing_from(self.level, start);
        let last_row = if floor == start { start.y + 1 } else { floor.y };
        let is_under = |cell: &Cell| cell.x == start.x && (start.y..=last_row).contains(&cell.y);
        let carries =
            |doubt: &Doubt| doubt.unknown == Unknown::Loop && doubt.cells.iter().any(is_under);
        Some((self.doubts.iter().position(carries)?, start))
    }

    /// For a level that holds as it was read.
    fn confirm(&self, as_read: FullReport) -> Result<Judgement, Error> {
        let mut judgement =
            Judgement { status: Status::Holds, report: as_read, blamed: Vec::new() };
        if self.doubts.iter().all(|doubt| doubt.unknown.is_read()) {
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
        judgement.blamed = self.near(&places, |unknown| !unknown.is_read());
        if judgement.blamed.is_empty() {
            judgement.blamed.extend(places.first().and_then(|place| self.nearest(*place)));
        }
        judgement.blamed.extend(self.within_reach(|unknown| unknown == Unknown::Path));
        Ok(judgement.concluded(Status::Holds))
    }

    /// For a level that fails as it was read. The reading in which it does best tells where it fails for sure.
    fn question(&self, as_read: FullReport) -> Result<Judgement, Error> {
        let has_loops = !self.level.grid.looping_platforms().is_empty();
        let rides = has_loops || !as_read.finishable || self.objective == Objective::Explore;
        // Any fault of the level as it was read may come from a ride that could not be proven.
        let mut best =
            if has_loops { self.check_with(TileKind::Air, true)? } else { as_read.clone() };
        for tile in [TileKind::Solid, TileKind::Air].into_iter().filter(|_| !self.doubts.is_empty())
        {
            let other = self.check_with(tile, rides)?;
            if self.shortfall(&other) < self.shortfall(&best) {
                best = other;
            }
        }
        let acts = |unknown| matches!(unknown, Unknown::Effect | Unknown::Path);
        // A fault near the fixed floors that stand for a looping platform may be theirs alone.
        let explains =
            |unknown: Unknown| !unknown.is_read() || (unknown == Unknown::Loop && best.finishable);
        let is_explained = |place: &Cell| !self.near(&[*place], explains).is_empty();
        let mut blamed = if best.finishable && self.objective == Objective::ReachTheGoal {
            Vec::new()
        } else {
            self.within_reach(acts)
        };
        // A level that only a doubtful cell makes finishable may also not be, so its other faults are not the whole answer.
        let is_sure =
            best.finishable == as_read.finishable && !self.breaches(&best).iter().all(is_explained);
        if is_sure && blamed.is_empty() {
            return Ok(Judgement { status: Status::Broken, report: best, blamed });
        }
        let places = [self.breaches(&as_read), self.breaches(&best)].concat();
        blamed.splice(0..0, self.near(&places, |_| true));
        if blamed.is_empty() {
            blamed.extend(places.first().and_then(|place| self.nearest(*place)));
        }
        Ok(Judgement { status: Status::Broken, report: as_read, blamed }.concluded(Status::Broken))
    }

    fn check_with(&self, tile: TileKind, rides: bool) -> Result<FullReport, Error> {
        let mut level = swapped(self.level, self.doubts, tile, rides);
        let character = &self.examiner.character;
        if !rides || level.grid.looping_platforms().is_empty() {
            return self.check(level, character);
        }
        let character = tracks::make_fixed(&mut level.grid, character);
        let mut report = self.check(level, &character)?;
        let is_about_a_stand_in = |finding: &Finding| match *finding {
            Finding::OutOfReach(Thing::Platform, Cell { x, y }) => {
                self.level.grid.kind_at(x, y).is_air()
            }
            _ => false,
        };
        report.base.findings.retain(|finding| !is_about_a_stand_in(finding));
        Ok(report)
    }

    fn check(&self, mut level: Level, character: &Character) -> Result<FullReport, Error> {
        let prover = &self.examiner.prover;
        if self.objective == Objective::ReachTheGoal {
            return check_for(prover, level, character);
        }
        level.goal = landing_from(&level, level.start);
        let mut report = check_for(prover, level, character)?;
        report.base.findings.retain(|finding| {
            self.objective.is_broken_by(finding) || matches!(finding, Finding::Trap(_))
        });
        Ok(report)
    }

    /// Those of the [`failures`] that make a level broken.
    fn breaches(&self, report: &Report) -> Vec<Cell> {
        if report.dead_end.is_some() {
            return failures(report);
        }
        let breaking =
            report.findings.iter().filter(|finding| self.objective.is_broken_by(finding));
        breaking.map(Finding::cell).collect()
    }

    /// Less is better: the way that is left to the goal, and then the other faults.
    fn shortfall(&self, report: &Report) -> (i32, usize) {
        let left = match (&report.dead_end, report.finishable) {
            (Some((farthest, _)), _) => 1 + distance(*farthest, self.level.goal),
            (None, true) => 0,
            (None, false) => i32::MAX,
        };
        (left, self.breaches(report).len())
    }

    /// The doubts that a jump from one of some places could touch, the nearest first.
    fn near(&self, places: &[Cell], counts: impl Fn(Unknown) -> bool) -> Vec<(usize, Cell)> {
        let [across, up] = self.examiner.character.span();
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
        let reached: Vec<Ledge> = self
            .examiner
            .statuses(self.level, self.objective)
            .into_iter()
            .filter(|status| status.is_reached)
            .map(|status| status.ledge)
            .collect();
        let [across, up] = self.examiner.character.span().map(|tiles| tiles as i32 + 1);
        let touched = |(index, doubt): (usize, &Doubt)| {
            let roaming = if doubt.unknown == Unknown::Path { ROAMING_TILES } else { 0 };
            let is_touched = |cell: &&Cell| {
                // What lies below the level is where a fall ends.
                cell.y < self.level.grid.height() + roaming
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

/// A level with its doubts as one kind of tile. With `rides`, the track of each moving platform is a fixed one.
pub(super) fn swapped(level: &Level, doubts: &[Doubt], tile: TileKind, rides: bool) -> Level {
    let mut level = level.clone();
    if rides {
        level.markers.retain(|marker| marker.kind != MarkerKind::MovingPlatform);
    }
    for doubt in doubts {
        let tile = match doubt.unknown {
            Unknown::Ride if rides => TileKind::Platform,
            Unknown::Ride | Unknown::Loop => continue,
            _ => tile,
        };
        for (cell, extent) in doubt.cells.iter().zip(&doubt.boxes) {
            if !level.grid.contains(*cell) {
                continue;
            }
            doubt.swap(&mut level.grid, *cell, *extent, tile);
            if tile.hurts() {
                // The search for dead ends jumps from the top of a gimmick.
                level.markers.push(Marker { kind: MarkerKind::Gimmick, cell: *cell, size: [1, 1] });
            }
        }
    }
    level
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
    /// One that takes up some boxes, each given by its top left and bottom right in the grid's space.
    pub fn new(
        unknown: Unknown,
        is_terrain: bool,
        boxes: impl Iterator<Item = [Point; 2]>,
    ) -> Self {
        let mut doubt = Self { unknown, is_terrain, cells: Vec::new(), boxes: Vec::new() };
        for [low, high] in boxes {
            // What is thinner than the least overlap still has a cell.
            let range = |low: f64, high: f64| {
                let first = cell_of(low + LEAST_OVERLAP);
                first..=cell_of(high - LEAST_OVERLAP).max(first)
            };
            for x in range(low.x, high.x) {
                for cell in range(low.y, high.y).map(|y| Cell::new(x, y)) {
                    doubt.cells.push(cell);
                    doubt.boxes.push([low, high].map(|corner| corner - cell.corner()));
                }
            }
        }
        doubt
    }

    /// Takes it to be a kind of tile in one of its cells.
    ///
    /// A plain cell is swapped whole. In any other, a whole tile would be a step or a hole in a
    /// floor that is not in doubt, so only the doubt's own `extent` is swapped.
    fn swap(&self, grid: &mut Grid, cell: Cell, extent: [Point; 2], tile: TileKind) {
        let kind = grid.kind_at(cell.x, cell.y);
        if !self.is_terrain && tile.is_air() {
            return;
        }
        if kind.is_released() {
            return grid.put(cell.x, cell.y, tile);
        }
        let is_its_own = |part: &Part| {
            let inside = within(&part.corners, extent);
            let is_a_line = part.material == Material::OneWay && inside.len() == 2;
            self.is_terrain && (is_a_line || area(&inside) > NO_AREA)
        };
        let (own, mut parts): (Vec<Part>, Vec<Part>) =
            grid.parts_at(cell.x, cell.y).iter().cloned().partition(is_its_own);
        let is_rock = |part: &Part| part.material == Material::Solid;
        if tile.is_solid() && !own.is_empty() && own.iter().all(is_rock) {
            return;
        }
        let outline = within(&box_corners(extent), WHOLE);
        for part in tile.parts() {
            if is_ground(part.material) && !is_rock(part) {
                parts.push(part.clone());
            } else if area(&outline) > NO_AREA {
                parts.push(Part::new(part.material, outline.clone()));
            }
        }
        Contents::of(&parts).put(grid, cell);
    }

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
