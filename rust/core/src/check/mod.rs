//! The proof as a report, for levels that were made or edited by hand.

mod blockage;
mod cell_contents;
mod convex;
#[doc(hidden)]
pub mod doubt;
#[doc(hidden)]
pub mod examiner;
mod goal_area;
mod landing;
mod legs;
#[doc(hidden)]
pub mod mending;
pub mod raster;
#[doc(hidden)]
pub mod tracing;
mod tracks;

pub use landing::landing_from;

use std::ops::Deref;

use serde_json::json;

use crate::abilities::{AbilitySet, Movement};
use crate::error::Error;
use crate::findings::{Finding, Thing};
use crate::level::Level;
use crate::proof::{Character, Proof, Prover, check_crowding};
use crate::released::{JumpProfile, MoveKind};
use crate::terrain::{Cell, Point};

/// A shape or a doubt has to reach so far into a cell to count as filling it, in tiles.
const LEAST_OVERLAP: f64 = 0.01;

/// One move of a route.
#[derive(Clone, Debug)]
pub struct Leg {
    /// How it begins.
    pub kind: MoveKind,
    /// How many jumps it takes in mid-air.
    pub air_jumps: i32,
    /// Where the feet leave.
    pub takeoff: Point,
    /// Where they come down.
    pub landing: Point,
    /// Their path, one point a tick.
    pub arc: Vec<Point>,
}

/// What a check found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Whether a route leads from the start to the goal.
    pub finishable: bool,
    /// The moves to the goal, or else to the farthest place.
    pub route: Vec<Leg>,
    /// Where a level that is not finishable stops the player, and why.
    pub dead_end: Option<(Cell, String)>,
    /// The other breaches. Dead ends are looked for only in a level that is finishable.
    pub findings: Vec<Finding>,
}

/// A [`Report`] together with what that can't hold. It reads as one.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FullReport {
    /// The released part.
    pub base: Report,
    /// For each leg of the route, the skills that it uses.
    pub skills: Vec<AbilitySet>,
}

impl Deref for FullReport {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.base
    }
}

impl FullReport {
    /// As [`Report::moved_to`].
    pub fn moved_to(self, corner: Cell) -> Self {
        Self { base: self.base.moved_to(corner), ..self }
    }

    /// As [`Report::to_json`], with the kinds of move that need a skill.
    pub fn to_json(&self) -> String {
        self.base.to_json_with(&self.skills)
    }
}

impl Leg {
    /// What a route calls a leg that uses some skills: `wall_jump`, `dash`, `ride` and the like, or else the name of its kind.
    #[doc(hidden)]
    pub fn name_with(&self, skills: AbilitySet) -> &'static str {
        skills.without(AbilitySet::SPRINT).names().next().unwrap_or(self.kind.name())
    }
}

/// Checks all of the guarantee. A start in the air counts as the floor that the player falls to.
pub fn check(level: &Level, profile: &JumpProfile) -> Result<Report, Error> {
    check_movement(level, &profile.into()).map(|report| report.base)
}

/// [`check`] with every ability.
#[doc(hidden)]
pub fn check_movement(level: &Level, movement: &Movement) -> Result<FullReport, Error> {
    check_for(&Prover::default(), level.clone(), &Character::checked(movement, None)?.thorough())
}

pub(crate) fn check_for(
    prover: &Prover,
    mut level: Level,
    character: &Character,
) -> Result<FullReport, Error> {
    check_crowding(&level.grid)?;
    level.start = landing_from(&level, level.start);
    tracks::bar(&mut level.grid);
    let mut skills = Vec::new();
    let mut route_and_findings = |mut proof: Proof, level: &mut Level, is_finishable: bool| {
        let inspect = if is_finishable { Proof::inspect } else { Proof::inspect_markers };
        let mut findings = inspect(&mut proof, prover, level);
        findings.extend(proof.fit_patrols(prover, level));
        let legs;
        (legs, skills) = proof.legs_and_skills(level);
        (legs, findings)
    };
    let base = match prover.survey(&level, character) {
        Ok(proof) => {
            let (route, findings) = route_and_findings(proof, &mut level, true);
            Report { finishable: true, findings, route, dead_end: None }
        }
        Err(findings) if matches!(findings[..], [Finding::NoFooting(..)]) => {
            Report { findings, ..Report::default() }
        }
        Err(_) => {
            let (farthest, reason) = blockage::find(prover, &level, character);
            level.goal = farthest;
            let (route, mut findings) = prover
                .survey(&level, character)
                .map(|proof| route_and_findings(proof, &mut level, false))
                .unwrap_or_default();
            findings.retain(|finding| {
                matches!(finding, Finding::OutOfReach(..) | Finding::UnsafeStart { .. })
            });
            Report { finishable: false, route, findings, dead_end: Some((farthest, reason)) }
        }
    };
    Ok(FullReport { base, skills })
}

impl Report {
    /// The same report for a level whose cell (0, 0) is `corner`.
    pub fn moved_to(mut self, corner: Cell) -> Self {
        self.rename_cells(|cell| cell + corner);
        for point in self
            .route
            .iter_mut()
            .flat_map(|leg| leg.arc.iter_mut().chain([&mut leg.takeoff, &mut leg.landing]))
        {
            *point = Point::new(point.x + f64::from(corner.x), point.y + f64::from(corner.y));
        }
        self
    }

    /// Gives its cells other coordinates. The route stays as it is.
    #[doc(hidden)]
    pub fn rename_cells(&mut self, name: impl Fn(Cell) -> Cell) {
        let cells = self
            .findings
            .iter_mut()
            .flat_map(Finding::cells_mut)
            .chain(self.dead_end.as_mut().map(|end| &mut end.0));
        cells.for_each(|cell| *cell = name(*cell));
    }

    /// Whether the whole guarantee holds.
    pub fn holds(&self) -> bool {
        self.finishable && self.findings.is_empty()
    }

    /// Where a player can get stuck.
    pub fn traps(&self) -> impl Iterator<Item = Cell> + '_ {
        self.findings
            .iter()
            .filter(|finding| matches!(finding, Finding::Trap(_)))
            .map(Finding::cell)
    }

    /// What a player can't be sure to get to.
    pub fn unreachable(&self) -> impl Iterator<Item = (Thing, Cell)> + '_ {
        self.findings.iter().filter_map(|finding| {
            if let Finding::OutOfReach(thing, cell) = finding {
                Some((*thing, *cell))
            } else {
                None
            }
        })
    }

    /// One line on the whole.
    pub fn verdict(&self) -> String {
        let count = self.findings.len();
        let how = match self.route.len() {
            0 => "by walking".into(),
            1 => "in 1 move".into(),
            moves => format!("in {moves} moves"),
        };
        match &self.dead_end {
            Some((farthest, reason)) => format!("Not finishable past {farthest}: {reason}"),
            None if !self.finishable => match self.findings.first() {
                Some(finding) => format!("Not finishable: {finding}"),
                None => "Not finishable".into(),
            },
            None if count == 0 => format!("The guarantee holds: finishable {how}"),
            None => format!(
                "Finishable {how}, with {count} {}",
                if count == 1 { "fault" } else { "faults" }
            ),
        }
    }

    /// All of it, with cells as `[x, y]` and points in tiles.
    pub fn to_json(&self) -> String {
        self.to_json_with(&[])
    }

    fn to_json_with(&self, skills: &[AbilitySet]) -> String {
        let point =
            |point: Point| [point.x, point.y].map(|tiles| (tiles * 1000.0).round() / 1000.0);
        let describe = |(index, leg): (usize, &Leg)| {
            let skills = skills.get(index).copied().unwrap_or_default();
            let mut described = json!({
                "kind": leg.name_with(skills),
                "air_jumps": leg.air_jumps,
                "takeoff": point(leg.takeoff),
                "landing": point(leg.landing),
            });
            if !skills.is_empty() {
                described["abilities"] = json!(skills);
            }
            described
        };
        let document = json!({
            "status": if self.holds() { "holds" } else { "broken" },
            "holds": self.holds(),
            "finishable": self.finishable,
            "farthest": self.dead_end.as_ref().map(|end| end.0),
            "reason": self.dead_end.as_ref().map(|end| &end.1),
            "traps": self.traps().collect::<Vec<_>>(),
            "unreachable": self.unreachable().map(|(thing, cell)| json!({"kind": thing.to_string(), "cell": cell})).collect::<Vec<_>>(),
            "findings": self.findings.iter().map(Finding::to_string).collect::<Vec<_>>(),
            "route": self.route.iter().enumerate().map(describe).collect::<Vec<_>>(),
        });
        format!("{document:#}\n")
    }
}
