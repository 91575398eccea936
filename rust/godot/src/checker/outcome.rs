//! Turns a reading into cells, checks those, and words the answer.

use std::collections::HashSet;

use foothold_core::Generator;
use foothold_core::check::doubt::{Doubt, Judgement, Status, Unknown};
use foothold_core::check::raster::Raster;
use foothold_core::check::{FullReport, landing_from};
use foothold_core::{Cell, Habitat, Level, Marker, MarkerKind, Movement, Point, Spawn, Tile};
use godot::prelude::*;

use super::error::CheckError;
use super::reading::{Gimmick, Reading};
use crate::engine::string_array;
use crate::resources::blueprint::route_of;
use crate::units::{bounds_of, cell_vector, point_vector};

/// What is not read counts up to so many tiles outside of what is.
const SURROUNDINGS: f32 = 40.0;
/// How many of the doubts a verdict names.
const NAMED: usize = 3;
/// By how many tiles a player's shapes may differ from its profile's body unnoticed.
const BODY_TOLERANCE: f64 = 0.05;

/// A report, with the way from its cells to the world.
#[derive(Clone, Default)]
pub struct Checked {
    pub status: Status,
    pub report: FullReport,
    pub to_world: Transform2D,
    pub cautious: Vec<Cell>,
    /// What makes it unsure, and where.
    pub doubts: Vec<(String, Cell)>,
    pub ignored: Vec<String>,
    guessed_goal: Option<String>,
}

impl Reading {
    pub fn to_level(&self) -> Result<(Level, Raster), CheckError> {
        let Reading { start, goal, spawns, collectibles, checkpoints, gimmicks, .. } = self;
        let corners = |Gimmick { feet, size, .. }: &Gimmick| {
            [*feet, Point::new(feet.x + f64::from(size[0]), feet.y - f64::from(size[1]))]
        };
        let places: Vec<Point> = [*start, *goal]
            .into_iter()
            .chain(spawns.iter().map(|spawn| spawn.0))
            .chain(collectibles.iter().chain(checkpoints).copied())
            .chain(
                gimmicks
                    .iter()
                    .filter(|gimmick| gimmick.kind != MarkerKind::Arena)
                    .flat_map(corners),
            )
            .chain(self.top_of_the_unread())
            .collect();
        let raster = Raster::of(&self.colliders, &places)?;
        let mut level =
            Level::new(raster.grid.clone(), raster.cell_at(*start), raster.cell_at(*goal));
        let on_a_floor = |feet: &Point| landing_from(&level, raster.cell_at(*feet));
        let patrol = |(feet, ends): &(Point, Vector2)| {
            let cell = on_a_floor(feet);
            Spawn {
                cell,
                patrol_left: cell.x + (ends.x + 0.5).round() as i32,
                patrol_right: cell.x + (ends.y - 0.5).round() as i32,
                habitat: Habitat::Ledge,
            }
        };
        let spawns = spawns.iter().map(patrol).collect();
        let checkpoints = checkpoints.iter().map(on_a_floor).collect();
        level.goal = on_a_floor(goal);
        level.spawns = spawns;
        level.checkpoints = checkpoints;
        // A goal that hangs high above its floor has to be stood in all the same.
        if level.goal.y > raster.cell_at(*goal).y + 1 {
            level.goal = raster.cell_at(*goal);
        }
        level.collectibles = collectibles.iter().map(|feet| raster.cell_at(*feet)).collect();
        for Gimmick { kind, feet, size } in gimmicks {
            let marker = Marker { kind: *kind, cell: raster.cell_at(*feet), size: *size };
            if *kind == MarkerKind::Arena {
                // A boss that is defeated, or is the game's own, has no spawn point, and its gate
                // is not judged.
                let boss = level.spawns.iter().rposition(|spawn| {
                    spawn.cell.x > marker.cell.x && spawn.cell.y == marker.cell.y
                });
                let Some(boss) = boss else { continue };
                level.boss = Some(level.spawns.remove(boss));
            }
            level.markers.push(marker);
        }
        Ok((level, raster))
    }

    /// The profile with the player's real size, where that differs in the way that could overturn a
    /// sure answer, and what to say if it does.
    fn other_body(
        &self,
        profile: &Movement,
        status: Status,
        is_finishable: bool,
    ) -> Option<(Movement, String)> {
        let (name, size) = self.body.as_ref().filter(|_| status != Status::Unsure)?;
        let real = size.to_array().map(f64::from);
        let mut resized = profile.clone();
        for (stated, real) in resized.base.body_size.iter_mut().zip(real) {
            let excess = if is_finishable { real - *stated } else { *stated - real };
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

    /// The grid has to reach up to what a jump could meet above the level.
    fn top_of_the_unread(&self) -> Option<Point> {
        let lowest = self.surroundings().position.y;
        let top = self
            .unread
            .iter()
            .flat_map(|unread| &unread.boxes)
            .map(|rect| rect.position.y.max(lowest))
            .reduce(f32::min)?;
        Some(Point::new(self.start.x, f64::from(top).min(self.start.y)))
    }

    fn surroundings(&self) -> Rect2 {
        let points = self
            .colliders
            .iter()
            .flat_map(|collider| &collider.corners)
            .chain([&self.start, &self.goal]);
        bounds_of(points.map(|point| point_vector(*point))).unwrap_or_default().grow(SURROUNDINGS)
    }

    /// What could not be read, as doubts for the core, each with its description.
    fn doubts(&self, raster: &Raster) -> Vec<(String, Doubt)> {
        let origin = point_vector(raster.origin);
        let surroundings = self.surroundings();
        let cells_of = |rect: Rect2| {
            let rect = Rect2::new(rect.position - origin, rect.size);
            let [first, last] =
                [rect.position + Vector2::splat(0.01), rect.end() - Vector2::splat(0.01)]
                    .map(|corner| corner.floor().to_vector2i());
            (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |y| Cell::new(x, y)))
        };
        let mut doubts = Vec::new();
        for unread in &self.unread {
            let boxes = unread.boxes.iter().filter_map(|rect| rect.intersect(surroundings));
            doubts.push((
                unread.description.clone(),
                Doubt { unknown: unread.unknown, cells: boxes.flat_map(cells_of).collect() },
            ));
        }
        for cell in &raster.cautious {
            let (description, unknown) = match raster.grid.get(cell.x, cell.y) {
                Tile::Hazard => ("a slope or a shape off the grid is not read", Unknown::Shape),
                _ => (
                    "a floor that is thinner than its cell is not read from below",
                    Unknown::Underside,
                ),
            };
            doubts.push((description.into(), Doubt { unknown, cells: vec![*cell] }));
        }
        doubts
    }
}

impl Checked {
    pub fn of(
        generator: &Generator,
        reading: Reading,
        profile: &Movement,
    ) -> Result<Self, CheckError> {
        let (level, raster) = reading.to_level()?;
        let view = reading.built_for.as_ref().and_then(|(_, view)| *view);
        let (mut descriptions, doubts): (Vec<String>, Vec<Doubt>) =
            reading.doubts(&raster).into_iter().unzip();
        let Judgement { mut status, report, mut blamed } =
            generator.judge(&level, profile, view, &doubts)?;
        if let Some((resized, description)) = reading.other_body(profile, status, report.finishable)
        {
            let other = generator.judge(&level, &resized, view, &doubts);
            if !other.is_ok_and(|other| other.report.finishable == report.finishable) {
                blamed.push((descriptions.len(), level.start));
                descriptions.push(description);
                status = Status::Unsure;
            }
        }
        // Cells are named as the scene's tile layer has them.
        let corner = Cell::new(raster.origin.x.floor() as i32, raster.origin.y.floor() as i32);
        let unread = reading.unread.iter().filter(|unread| unread.unknown != Unknown::Ride);
        Ok(Self {
            status,
            report: report.moved_to(corner),
            to_world: reading
                .to_world
                .translated_local(point_vector(raster.origin) - cell_vector(corner).to_vector2()),
            cautious: raster.cautious.iter().map(|cell| *cell + corner).collect(),
            doubts: blamed
                .into_iter()
                .map(|(doubt, cell)| (descriptions[doubt].clone(), cell + corner))
                .collect(),
            ignored: unread
                .map(|unread| unread.description.clone())
                .chain(reading.ignored)
                .collect(),
            guessed_goal: reading.guessed_goal,
        })
    }

    /// The result for a level in the text form, where nothing can be in doubt.
    pub fn plain(report: FullReport) -> Self {
        Self {
            status: if report.holds() { Status::Holds } else { Status::Broken },
            report,
            ..Self::default()
        }
    }

    pub fn verdict(&self) -> String {
        let mut verdict = self.report.verdict();
        if self.status == Status::Unsure {
            // The cells of one slope or one node have the same description, so only the first is
            // named.
            let mut seen = HashSet::new();
            let lines = self.doubts.iter().zip(self.doubt_lines());
            let mut named: Vec<String> = lines
                .filter_map(|((description, _), line)| seen.insert(description).then_some(line))
                .take(NAMED)
                .collect();
            let more = self.doubts.len() - named.len();
            named.extend((more > 0).then(|| format!("and {more} more")));
            let so_far = match &self.report.dead_end {
                Some((farthest, reason)) => {
                    format!(" The proven way stops at {farthest}: {reason}")
                }
                None => String::new(),
            };
            verdict = format!("Unsure, since {}.{so_far}", named.join("; "));
        }
        self.guessed_goal
            .iter()
            .fold(verdict, |verdict, name| format!("{verdict} (the goal is taken to be {name})"))
    }

    pub fn doubt_lines(&self) -> impl Iterator<Item = String> {
        let mut seen = std::collections::HashSet::new();
        let lines =
            self.doubts.iter().map(|(description, cell)| format!("{description}, in {cell}"));
        lines.filter(move |line| seen.insert(line.clone()))
    }

    pub fn middle_of(&self, cell: Cell) -> Vector2 {
        self.to_world * (point_vector(cell.feet()) - Vector2::new(0.0, 0.5))
    }

    pub fn to_dictionary(&self, error: &str) -> VarDictionary {
        let report = &self.report;
        let places = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|cell| self.middle_of(cell)).collect::<PackedVector2Array>()
        };
        vdict! {
            "error" => error,
            "status" => self.status.name(),
            "holds" => self.status == Status::Holds,
            "finishable" => report.finishable,
            "verdict" => if error.is_empty() { self.verdict() } else { error.into() },
            "findings" => &string_array(report.findings.iter().map(ToString::to_string)),
            "doubts" => &string_array(self.doubt_lines()),
            "route" => &route_of(&report.route, &report.skills, |point| self.to_world * point_vector(point)),
            "farthest" => &report.dead_end.as_ref().map(|end| self.middle_of(end.0).to_variant()).unwrap_or_default(),
            "traps" => &places(&mut report.traps()),
            "unreachable" => &places(&mut report.unreachable().map(|thing| thing.1)),
            "cautious" => &places(&mut self.cautious.iter().copied()),
            "ignored" => &string_array(&self.ignored),
            "tile_size" => self.to_world.scale(),
        }
    }
}
