//! Parses and runs the addon's headless commands.

use std::fmt::Display;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use foothold_core::Movement;
use foothold_core::measure::EnemyMeasures;
use godot::prelude::*;

use super::adopt::{Adopt, AdoptCommandError, adopt};
use super::bake::error::BakeError;
use super::check::{Check, check};
use super::child::{Child, ChildError, print_line, tell};
use super::enemy_room::{MeasureEnemy, measure_enemy};
use super::play::{PlayArgs, play};
use super::running::Game;
use super::test_room::FootholdTestRoom;
use super::test_room_error::TestRoomError;
use super::{bake, probe};
use crate::engine::{addon_folder, on_disk};
use crate::files::{FileError, save_bytes, save_resource};
use crate::resources::{JumpProfile, describe_jump};

/// Why a command failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CommandError {
    #[error(transparent)]
    Child(#[from] ChildError),
    #[error(transparent)]
    Profile(#[from] foothold_core::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    TestRoom(#[from] TestRoomError),
    #[error(transparent)]
    Adopt(#[from] AdoptCommandError),
    #[error(transparent)]
    Bake(#[from] BakeError),
    #[error("--out has another ending than .tres or .json: use one of those")]
    BadExtension,
}

/// Why the value of `--tile-size` is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TileSizeError {
    #[error("use a whole number of pixels from 4 up, such as 16 or 32x16")]
    NotASize,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Line {
    /// Reports to the Foothold that started it.
    #[arg(long, hide = true)]
    child: bool,
    #[command(subcommand)]
    task: CommandKind,
}

#[derive(Subcommand)]
enum CommandKind {
    /// Measures a character, and prints its jump profile as JSON.
    Measure(Measure),
    /// Measures an enemy, and prints its top speed and its size as JSON.
    MeasureEnemy(MeasureEnemy),
    /// Turns seeds into scenes that need no Foothold.
    Bake(Bake),
    /// Learns a hand-made level's look and rules, and writes a copy of it that plays generated
    /// maps.
    Adopt(Adopt),
    /// Lets the bot play a level, and exits with 0 only if it finishes each map.
    Play(PlayArgs),
    /// Checks a level, and exits with 0 only if the guarantee holds.
    Check(Check),
    /// Tries a level's rules, for `adopt`.
    #[command(hide = true)]
    Probe {
        level: String,
        #[arg(long, default_value = "")]
        player: String,
    },
}

#[derive(Args, Clone)]
pub struct Measure {
    /// The player's scene, or a level that has the player in it.
    pub scene: String,
    /// The player's path in that level.
    #[arg(long, default_value = "")]
    pub player: String,
    /// In pixels: WIDTH, or WIDTHxHEIGHT.
    #[arg(long, default_value = "16", value_parser = tile_size)]
    pub tile_size: Vector2i,
    /// The action that runs left. Those that are left out are guessed from the project's actions.
    #[arg(long, default_value = "")]
    pub left: String,
    /// The action that runs right.
    #[arg(long, default_value = "")]
    pub right: String,
    /// The action that jumps.
    #[arg(long, default_value = "")]
    pub jump: String,
    /// The action that, with jump, drops through a platform.
    #[arg(long, default_value = "")]
    pub down: String,
    /// The action that climbs a ladder, and aims a dash upward.
    #[arg(long, default_value = "")]
    pub up: String,
    /// The action that dashes. If it is left out, each of the project's other actions is tried.
    #[arg(long, default_value = "")]
    pub dash: String,
    /// The same for the action that sprints.
    #[arg(long, default_value = "")]
    pub sprint: String,
    /// A .tres or .json file to save the profile in.
    #[arg(long)]
    out: Option<String>,
}

#[derive(Args)]
struct Bake {
    /// A level with a MapGenerator and its MapApplier.
    scene: String,
    /// The folder to write level_01.tscn and the others to.
    #[arg(long, default_value = "res://levels")]
    out: String,
    /// One for each level, with commas between them.
    #[arg(long, value_delimiter = ',', conflicts_with_all = ["count", "run_seed"])]
    seeds: Vec<i64>,
    /// How many levels of a run to bake.
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
    count: u32,
    /// That run's seed.
    #[arg(long, default_value_t = 0)]
    run_seed: i64,
    /// Replaces levels that are there already.
    #[arg(long)]
    overwrite: bool,
}

pub fn tile_size(text: &str) -> Result<Vector2i, TileSizeError> {
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    let side =
        |text: &str| text.parse().ok().filter(|pixels| *pixels >= 4).ok_or(TileSizeError::NotASize);
    Ok(Vector2i::new(side(width)?, side(height)?))
}

/// Gives the exit code, or None if the work goes on.
pub fn run(tree: &Gd<SceneTree>, arguments: &[String]) -> Option<i32> {
    let usage =
        format!("godot --headless {}/command.tscn --", addon_folder().trim_prefix("res://"));
    let matches = Line::command().bin_name(usage).try_get_matches_from(arguments);
    let Line { child, task } = match matches.and_then(|found| Line::from_arg_matches(&found)) {
        Ok(line) => line,
        Err(error) if arguments.first().is_some_and(|first| first == "--child") => {
            return Some(conclude(true, Err(error), &[]));
        }
        Err(error) => {
            error.print().ok();
            return Some(error.exit_code());
        }
    };
    let mut notes = Vec::new();
    let outcome = match task {
        CommandKind::Measure(task) if child => {
            Err(FootholdTestRoom::open(tree, &task).err()?.into())
        }
        CommandKind::Measure(task) => measure(&task, arguments, &mut notes),
        CommandKind::Adopt(task) => adopt(&task, &mut notes).map_err(CommandError::from),
        CommandKind::Probe { level, player } => {
            Game::run(tree, async move |game, _| {
                probe::observe(game, &level, &player).await.map(|observed| observed.to_text())
            });
            return None;
        }
        CommandKind::Play(task) if child => {
            Game::run(tree, async move |game, notes| play(game, &task, notes).await);
            return None;
        }
        CommandKind::Check(task) if child => {
            Game::run(tree, async move |game, notes| check(game, &task, notes).await);
            return None;
        }
        CommandKind::MeasureEnemy(task) if child => {
            Game::run(tree, async move |game, _| {
                measure_enemy(game, &task).await.map(EnemyMeasures::to_json)
            });
            return None;
        }
        // A child runs as fast as the machine can, and can't harm the user's saved games.
        CommandKind::Play(_) | CommandKind::Check(_) | CommandKind::MeasureEnemy(_) => {
            run_in_child(arguments, &mut notes)
        }
        CommandKind::Bake(Bake { scene, out, mut seeds, count, run_seed, overwrite }) => {
            if seeds.is_empty() {
                seeds =
                    (0..count).map(|level| foothold_core::level_seed(run_seed, level)).collect();
            }
            let progress = |share: f64| {
                if child {
                    tell("progress", &share.to_string());
                }
            };
            bake::levels(&in_project(&scene), &seeds, &in_project(&out), overwrite, progress)
                .map_err(CommandError::from)
                .map(|baked| {
                    notes = baked.left_out.iter().map(ToString::to_string).collect();
                    format!("Baked {} levels into {}", baked.files.len(), in_project(&out))
                })
        }
    };
    Some(conclude(child, outcome, &notes))
}

/// Measures in a child process, which runs as fast as the machine can, and saves the profile.
fn measure(
    task: &Measure,
    arguments: &[String],
    notes: &mut Vec<String>,
) -> Result<String, CommandError> {
    if task.out.as_ref().is_some_and(|out| !out.ends_with(".tres") && !out.ends_with(".json")) {
        return Err(CommandError::BadExtension);
    }
    let mut child = Child::start(arguments)?;
    let json = child.wait()?;
    let profile = Movement::from_json(json.as_bytes())?;
    *notes = vec![describe_jump(&profile), child.describe_fit()];
    notes.append(&mut child.notes);
    match task.out.as_deref().map(in_project) {
        Some(out) if out.ends_with(".json") => save_bytes(json.as_bytes(), &out)?,
        Some(out) => save_resource(&JumpProfile::from_core(&profile).upcast(), &out)?,
        None => {}
    }
    Ok(json)
}

/// A relative path is one in the project.
pub fn in_project(path: &str) -> String {
    if path.contains("://") || on_disk(path).is_absolute() {
        path.into()
    } else {
        format!("res://{path}")
    }
}

pub fn conclude(is_child: bool, outcome: Result<String, impl Display>, notes: &[String]) -> i32 {
    for note in notes {
        if is_child {
            tell("note", note);
        } else {
            eprintln!("note: {note}");
        }
    }
    match &outcome {
        Ok(result) if is_child => tell("result", result),
        Ok(result) => print_line(result),
        Err(error) if is_child => tell("error", &error.to_string()),
        Err(error) => eprintln!("error: {error}"),
    }
    i32::from(outcome.is_err())
}

fn run_in_child(arguments: &[String], notes: &mut Vec<String>) -> Result<String, CommandError> {
    let mut child = Child::start(arguments)?;
    let outcome = child.wait();
    *notes = std::mem::take(&mut child.notes);
    Ok(outcome?)
}
