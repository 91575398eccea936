//! Checks levels that were made or edited by hand.

pub mod reading;

use foothold_core::check::raster::Raster;
use foothold_core::check::{Report, check, landing_from};
use foothold_core::proof::Finding;
use foothold_core::{Cell, Habitat, Level, Point, Spawn, Tile};
use godot::prelude::*;

use crate::engine::string_array;
use crate::resources::JumpProfile;
use crate::resources::blueprint::route_of;
use crate::units::{cell_vector, point_vector};
use reading::{Options, Reading};

/// A report, with the way from its cells to the world.
#[derive(Clone)]
pub struct Checked {
    pub report: Report,
    pub to_world: Transform2D,
    pub cautious: Vec<Cell>,
    pub ignored: Vec<String>,
    /// What the verdict rests on that the user may not expect.
    remarks: Vec<String>,
}

impl Reading {
    pub fn to_level(&self) -> Result<(Level, Raster), String> {
        let Reading { start, goal, spawns, collectibles, checkpoints, .. } = self;
        let places: Vec<Point> = [*start, *goal]
            .into_iter()
            .chain(spawns.iter().map(|spawn| spawn.0))
            .chain(collectibles.iter().chain(checkpoints).copied())
            .collect();
        let raster = Raster::of(&self.colliders, &places).map_err(|error| error.to_string())?;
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
        (level.spawns, level.checkpoints, level.goal) = (
            spawns.iter().map(patrol).collect(),
            checkpoints.iter().map(on_a_floor).collect(),
            on_a_floor(goal),
        );
        // A goal that hangs high above its floor has to be stood in all the same.
        if level.goal.y > raster.cell_at(*goal).y + 1 {
            level.goal = raster.cell_at(*goal);
        }
        level.collectibles = collectibles.iter().map(|feet| raster.cell_at(*feet)).collect();
        Ok((level, raster))
    }
}

impl Checked {
    pub fn of(reading: Reading, profile: &foothold_core::JumpProfile) -> Result<Self, String> {
        let (level, raster) = reading.to_level()?;
        let report = check(&level, profile).map_err(|error| error.to_string())?;
        // Cells are named as the scene's tile layer has them.
        let corner = Cell::new(raster.origin.x.floor() as i32, raster.origin.y.floor() as i32);
        let stop = report
            .dead_end
            .as_ref()
            .map(|end| end.0)
            .or(report.findings.first().map(Finding::cell))
            .filter(|_| !report.finishable);
        let is_near = |cell: &&Cell| {
            stop.is_some_and(|stop| {
                (cell.x - stop.x).abs().max((cell.y - stop.y).abs())
                    <= profile.max_distance() as i32 + 2
            })
        };
        let partial = raster
            .cautious
            .iter()
            .filter(is_near)
            .find(|cell| level.grid.get(cell.x, cell.y) == Tile::Hazard);
        let remarks = [
            partial.map(|cell| {
                format!(
                    "slopes and shapes off the grid count as hazards, as in ({}, {})",
                    cell.x + corner.x,
                    cell.y + corner.y
                )
            }),
            reading.guessed_goal.map(|name| format!("the goal is taken to be {name}")),
        ];
        Ok(Self {
            report: report.moved_to(corner),
            to_world: reading
                .to_world
                .translated_local(point_vector(raster.origin) - cell_vector(corner).to_vector2()),
            cautious: raster.cautious.iter().map(|cell| *cell + corner).collect(),
            ignored: reading.ignored,
            remarks: remarks.into_iter().flatten().collect(),
        })
    }

    pub fn verdict(&self) -> String {
        self.remarks
            .iter()
            .fold(self.report.verdict(), |verdict, remark| format!("{verdict} ({remark})"))
    }

    pub fn middle_of(&self, cell: Cell) -> Vector2 {
        self.to_world * (point_vector(cell.feet()) - Vector2::new(0.0, 0.5))
    }

    fn to_dictionary(&self, error: &str) -> VarDictionary {
        let report = &self.report;
        let places = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|cell| self.middle_of(cell)).collect::<PackedVector2Array>()
        };
        vdict! {
            "error" => error,
            "holds" => report.holds(),
            "finishable" => report.finishable,
            "verdict" => if error.is_empty() { self.verdict() } else { error.into() },
            "findings" => &string_array(report.findings.iter().map(ToString::to_string)),
            "route" => &route_of(&report.route, |point| self.to_world * point_vector(point)),
            "farthest" => &report.dead_end.as_ref().map(|end| self.middle_of(end.0).to_variant()).unwrap_or_default(),
            "traps" => &places(&mut report.traps()),
            "unreachable" => &places(&mut report.unreachable().map(|thing| thing.1)),
            "cautious" => &places(&mut self.cautious.iter().copied()),
            "ignored" => &string_array(&self.ignored),
            "tile_size" => self.to_world.scale(),
        }
    }
}

/// Checks the guarantee for any level: one that you made, or a generated one after edits.
///
/// Each check gives a Dictionary. `holds`, `finishable`, `verdict` and `findings` tell the outcome. `route`, `farthest`, `traps`
/// and `unreachable` tell where. `cautious` has the slopes and partial shapes, and `ignored` the colliders that were not read.
/// `error` is empty unless the level could not be checked.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct FootholdChecker {
    /// The jump to check for. Null is that of the stage that an applier has built in the scene, or else the default one.
    #[var]
    jump_profile: Option<Gd<JumpProfile>>,
    /// The size of a tile in the world, in pixels. Zero takes that of the scene's main TileMapLayer, or else 16.
    #[var]
    tile_size: Vector2i,
    /// The group of the areas and bodies that hurt.
    #[var]
    #[init(val = Self::HAZARDS.into())]
    hazard_group: StringName,
    /// The group of the nodes that the player must be able to touch.
    #[var]
    #[init(val = Self::COLLECTIBLES.into())]
    collectible_group: StringName,
}

#[godot_api]
impl FootholdChecker {
    /// Checks the TileMapLayers, TileMaps and static bodies under `root`, by their collision. Places are global positions.
    /// It finds the start and the goal by itself: an applier's, or else the player and a node named Goal.
    #[func]
    fn check_scene(&self, root: Option<Gd<Node>>) -> VarDictionary {
        self.check_between(root, None, None)
    }

    /// The same from one node to another. Either may be null.
    #[func]
    fn check_between(
        &self,
        root: Option<Gd<Node>>,
        start: Option<Gd<Node2D>>,
        goal: Option<Gd<Node2D>>,
    ) -> VarDictionary {
        let options = Options {
            start,
            goal,
            tile_size: self.tile_size,
            hazard_group: self.hazard_group.clone(),
            collectible_group: self.collectible_group.clone(),
        };
        let reading = root
            .ok_or_else(|| "root is null: pass the level's root node".to_owned())
            .and_then(|root| reading::read(&root, &options));
        described(reading.and_then(|reading| {
            let built_for = reading.built_for.clone().filter(|_| self.jump_profile.is_none());
            Checked::of(reading, &built_for.unwrap_or_else(|| self.profile()))
        }))
    }

    /// Checks a level in the text form. Places are in tiles. `legend` maps another tool's characters to ours, as in `X=#,-=.`.
    #[func]
    fn check_text(&self, text: String, #[opt(default = "")] legend: GString) -> VarDictionary {
        let report = Level::from_text_with(&text, &legend.to_string())
            .and_then(|level| check(&level, &self.profile()));
        described(report.map(plain).map_err(|error| error.to_string()))
    }
}

impl FootholdChecker {
    pub const HAZARDS: &str = "hazards";
    pub const COLLECTIBLES: &str = "collectibles";

    fn profile(&self) -> foothold_core::JumpProfile {
        self.jump_profile.clone().unwrap_or_else(JumpProfile::new_gd).bind().to_core()
    }
}

fn plain(report: Report) -> Checked {
    Checked {
        report,
        to_world: Transform2D::IDENTITY,
        cautious: Vec::new(),
        ignored: Vec::new(),
        remarks: Vec::new(),
    }
}

fn described(outcome: Result<Checked, String>) -> VarDictionary {
    outcome.map(|checked| checked.to_dictionary("")).unwrap_or_else(|error| {
        godot_error!("{error}");
        plain(Report::default()).to_dictionary(&error)
    })
}
