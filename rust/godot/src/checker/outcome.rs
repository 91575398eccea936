//! Checks a reading, and words the answer.

use std::collections::HashSet;

use foothold_core::check::doubt::{Doubt, Judgement, Objective, Status};
use foothold_core::check::examiner::{Examiner, Floor};
use foothold_core::check::{FullReport, Report};
use foothold_core::proof::{Finding, Thing};
use foothold_core::{Cell, Generator, Level, Material, Movement};
use godot::prelude::*;

use super::error::CheckError;
use super::mending::Offer;
use super::placing::Frame;
use super::reading::Reading;
use crate::engine::string_array;
use crate::resources::blueprint::route_of;
use crate::units::{cell_vector, point_vector};

/// How many of the doubts a verdict names.
const NAMED: usize = 3;
/// By how many tiles a player's shapes may differ from its profile's body unnoticed.
const BODY_TOLERANCE: f64 = 0.05;
/// What a character that does not say how fast it climbs is tried with, in tiles a second.
const TRIAL_CLIMB_SPEED: f64 = 4.0;

const BY_SKILL: &str = "only a skilled player gets there, with less than the guarantee's margins";

/// A report, with the way from its cells to the world.
#[derive(Clone, Default)]
pub struct Checked {
    pub status: Status,
    pub objective: Objective,
    /// Its cells are the checked level's. Only words have the layer's.
    pub report: FullReport,
    pub frame: Frame,
    pub partial: Vec<Cell>,
    /// What makes it unsure, and where.
    pub doubts: Vec<(String, Cell)>,
    /// Whether a doubt is one that marking a node could settle.
    #[cfg(feature = "editor")]
    pub doubts_a_node: bool,
    pub ignored: Vec<String>,
    /// Every floor, if the level has no goal.
    pub floors: Vec<Floor>,
    /// How many the level has.
    collectibles: usize,
    pub offer: Option<Offer>,
    guessed_goal: Option<String>,
}

/// A line of a report, and the checked level's cell that it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub text: String,
    pub cell: Cell,
}

impl Reading {
    /// The profile with the player's real size, where that differs in the way that could overturn a
    /// sure answer, and what to say if it does.
    fn other_body(&self, profile: &Movement, succeeds: bool) -> Option<(Movement, String)> {
        let (name, size) = self.body.as_ref()?;
        let real = size.to_array().map(f64::from);
        let mut resized = profile.clone();
        for (stated, real) in resized.base.body_size.iter_mut().zip(real) {
            let excess = if succeeds { real - *stated } else { *stated - real };
            if excess > BODY_TOLERANCE {
                *stated = real;
            }
        }
        let description = format!(
            "{name} is {:.2} by {:.2} tiles, unlike the profile's body_size",
            real[0], real[1]
        );
        (resized != *profile).then_some((resized, description))
    }

    /// The same for a profile that can't climb. A game that has ladders most likely can.
    fn climber(&self, profile: &Movement, succeeds: bool) -> Option<(Movement, String)> {
        let mut climber = profile.clone();
        climber.added.climb_speed = TRIAL_CLIMB_SPEED;
        let is_in_question =
            !succeeds && profile.added.climb_speed == 0.0 && self.shapes.has(Material::Ladder);
        let description = "the level needs its ladders, and the profile's climb_speed is 0";
        is_in_question.then(|| (climber, description.into()))
    }
}

/// Whether the player gets to the goal, or to every collectible of a level that has none.
fn succeeds(report: &Report, objective: Objective) -> bool {
    report.finishable
        && (objective == Objective::ReachTheGoal || report.unreachable().next().is_none())
}

/// Whether a jump touches a goal that no standing body does.
fn is_jumped_to(examiner: &Examiner, level: &Level, doubts: &[Doubt]) -> bool {
    let mut open = Level::new(level.grid.clone(), level.start, level.start);
    open.collectibles.push(level.goal);
    examiner.judge(&open, Objective::Explore, doubts).is_ok_and(|it| it.status != Status::Broken)
}

impl Checked {
    /// With the level that was checked.
    pub fn of(
        generator: &Generator,
        reading: Reading,
        profile: &Movement,
    ) -> Result<(Self, Level), CheckError> {
        let examiner = generator.examiner(profile, reading.view())?;
        let (placed, goal_hangs) = reading.to_level_for(&examiner)?;
        let level = &placed.level;
        let objective = reading.objective();
        let doubts = reading.doubts(placed.origin);
        let judgement = examiner.judge(level, objective, &doubts)?;
        let described =
            |(doubt, cell): &(usize, Cell)| (reading.unread[*doubt].description.clone(), *cell);
        let mut blamed: Vec<(String, Cell)> = judgement.blamed.iter().map(described).collect();

        let is_a_success = succeeds(&judgement.report, objective);
        let others =
            [reading.other_body(profile, is_a_success), reading.climber(profile, is_a_success)];
        for (other, description) in
            others.into_iter().flatten().filter(|_| judgement.blamed.is_empty())
        {
            let answer = generator
                .examiner(&other, reading.view())
                .and_then(|examiner| examiner.judge(level, objective, &doubts));
            if !answer.is_ok_and(|answer| succeeds(&answer.report, objective) == is_a_success) {
                blamed.push((description, level.start));
            }
        }
        let has_no_footing =
            matches!(judgement.report.findings[..], [Finding::NoFooting(Thing::Goal, _)]);
        if goal_hangs
            && (is_a_success || (has_no_footing && is_jumped_to(&examiner, level, &doubts)))
        {
            blamed.push(("the goal hangs where no standing body touches it".into(), level.goal));
        }

        let is_broken = blamed.is_empty() && judgement.status == Status::Broken;
        let report = &judgement.report;
        if is_broken && examiner.is_within_skill(level, objective, report) {
            let faults = report.findings.iter().filter(|finding| objective.is_broken_by(finding));
            let place =
                report.dead_end.as_ref().map(|end| end.0).or(faults.map(Finding::cell).next());
            blamed.push((BY_SKILL.into(), place.unwrap_or(level.start)));
        }
        let status = if blamed.is_empty() { judgement.status } else { Status::Unsure };
        let offer =
            is_broken.then(|| Offer::find(&examiner, &reading, &placed, &doubts, &judgement));
        let unread = reading.unread.iter().filter(|unread| !unread.unknown.is_read());
        let checked = Self {
            status,
            frame: placed.frame,
            partial: placed.partial,
            doubts: blamed,
            #[cfg(feature = "editor")]
            doubts_a_node: !judgement.blamed.is_empty(),
            ignored: unread
                .map(|unread| unread.description.clone())
                .chain(reading.ignored)
                .collect(),
            offer: offer.flatten(),
            guessed_goal: reading.guessed_goal,
            ..Self::judged(&examiner, level, objective, judgement)?
        };
        Ok((checked, placed.level))
    }

    /// The result for a level in the text form, where nothing can be in doubt.
    pub fn plain(
        generator: &Generator,
        level: &Level,
        objective: Objective,
        profile: &Movement,
    ) -> Result<Self, CheckError> {
        let examiner = generator.examiner(profile, None)?;
        Self::judged(&examiner, level, objective, examiner.judge(level, objective, &[])?)
    }

    fn judged(
        examiner: &Examiner,
        level: &Level,
        objective: Objective,
        Judgement { status, mut report, .. }: Judgement,
    ) -> Result<Self, CheckError> {
        let mut floors = Vec::new();
        if objective == Objective::Explore {
            floors = examiner.floors(level)?;
            report.base.finishable = false;
        }
        let collectibles = level.collectibles.len();
        Ok(Self { status, objective, report, floors, collectibles, ..Self::default() })
    }

    /// The report with the cells of the scene's tile layer.
    fn named(&self) -> Report {
        let mut named = self.report.base.clone();
        named.rename_cells(|cell| self.frame.name_of(cell));
        named
    }

    pub fn verdict(&self) -> String {
        let report = self.named();
        let mut verdict = match self.objective {
            Objective::ReachTheGoal => report.verdict(),
            Objective::Explore => report.verdict_without_a_goal(&self.floors, self.collectibles),
        };
        if !self.doubts.is_empty() {
            // The cells of one node have the same description, so only the first is named.
            let mut seen = HashSet::new();
            let firsts = self.doubts.iter().filter(|(description, _)| seen.insert(description));
            let mut named: Vec<String> =
                firsts.take(NAMED).map(|doubt| self.remark_on(doubt).text).collect();
            let more = self.doubts.len() - named.len();
            named.extend((more > 0).then(|| format!("and {more} more")));
            let so_far = match &report.dead_end {
                Some((farthest, reason)) => {
                    format!(" The proven way stops at {farthest}: {reason}")
                }
                None if self.objective == Objective::Explore => format!(" {verdict}"),
                None => String::new(),
            };
            verdict = format!("Unsure, since {}.{so_far}", named.join("; "));
        }
        self.guessed_goal
            .iter()
            .fold(verdict, |verdict, name| format!("{verdict} (the goal is taken to be {name})"))
    }

    pub fn findings(&self) -> Vec<Remark> {
        let remark = |(named, own): (&Finding, &Finding)| Remark {
            text: self.objective.describe(named),
            cell: own.cell(),
        };
        self.named().findings.iter().zip(&self.report.findings).map(remark).collect()
    }

    pub fn doubt_remarks(&self) -> impl Iterator<Item = Remark> {
        let mut seen = HashSet::new();
        let remarks = self.doubts.iter().map(|doubt| self.remark_on(doubt));
        remarks.filter(move |remark| seen.insert(remark.text.clone()))
    }

    fn remark_on(&self, (description, cell): &(String, Cell)) -> Remark {
        Remark { text: format!("{description}, in {}", self.frame.name_of(*cell)), cell: *cell }
    }

    pub fn to_dictionary(&self, error: &str) -> VarDictionary {
        let Self { report, frame, .. } = self;
        let places = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|cell| frame.middle_of(cell)).collect::<PackedVector2Array>()
        };
        let reached = self.floors.iter().filter(|floor| floor.is_reached);
        let cells: Array<Vector2i> = report
            .findings
            .iter()
            .map(|finding| cell_vector(frame.name_of(finding.cell())))
            .collect();
        vdict! {
            "error" => error,
            "status" => self.status.name(),
            "holds" => self.status == Status::Holds,
            "finishable" => report.finishable,
            "has_goal" => error.is_empty() && self.objective == Objective::ReachTheGoal,
            "verdict" => if error.is_empty() { self.verdict() } else { error.into() },
            "findings" => &string_array(self.findings().into_iter().map(|remark| remark.text)),
            "finding_cells" => &cells,
            "doubts" => &string_array(self.doubt_remarks().map(|remark| remark.text)),
            "route" => &route_of(&report.route, &report.skills, |point| frame.to_world * point_vector(point)),
            "farthest" => &report.dead_end.as_ref().map(|end| frame.middle_of(end.0).to_variant()).unwrap_or_default(),
            "traps" => &places(&mut report.traps()),
            "unreachable" => &places(&mut report.unreachable().map(|thing| thing.1)),
            "reachable" => &places(&mut reached.flat_map(|floor| floor.cells.iter().copied())),
            "mend" => &self.offer.as_ref().map(Offer::to_dictionary).unwrap_or_default(),
            "cautious" => &places(&mut self.partial.iter().copied()),
            "ignored" => &string_array(&self.ignored),
            "tile_size" => frame.to_world.scale(),
        }
    }
}
