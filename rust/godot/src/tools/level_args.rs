//! What `check` and `play` share: their arguments, their errors, and finding the jump of a level.

use std::sync::Arc;

use clap::Args;
use foothold_core::Movement;
use godot::prelude::*;

use super::bake::BakedStage;
use super::child::{Child, ChildError};
use super::command::in_project;
use super::reports::{PlaySummary, Reports};
use super::running::SceneError;
use crate::actors::FootholdPlayer;
use crate::checker::error::CheckError;
use crate::checker::reading::{Options, read};
use crate::engine::{on_disk, with_root};
use crate::files::FileError;
use crate::generator::{GenerateError, MapGenerator};
use crate::learning::scan::player_candidates;
use crate::resources::{BlueprintError, JumpProfile, describe_jump};

/// Why `check` or `play` does not pass a level.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Check(#[from] CheckError),
    #[error(transparent)]
    Child(#[from] ChildError),
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error("{level} has no Node2D at \"{path}\": give the goal's path from the scene's root")]
    NoSuchGoal { path: String, level: String },
    #[error(
        "the level generates its maps for its own profile and goal: leave out --profile and --goal"
    )]
    UnusedOptions,
    #[error("the player can't be measured, so give --profile: {error}")]
    NotMeasured { error: ChildError },
    #[error(
        "the FootholdPlayer moves in tiles of {own} pixels, and the level has tiles of {tile}: set its tile_size to match"
    )]
    OtherTileSize { own: Vector2i, tile: Vector2i },
    #[error("{path} can't be read ({error}): check the path")]
    UnreadableProfile { path: String, error: Arc<std::io::Error> },
    #[error("{path} is no JumpProfile: give one that measure has written")]
    NotAProfile { path: String },
    #[error(
        "the level leaves for another scene as it starts: check a scene that can be played on its own"
    )]
    LeavesBeforeCheck,
    #[error("{level}: {}", .status.name())]
    DoesNotHold { level: String, status: foothold_core::check::doubt::Status },
    #[error("{0}")]
    NotAllFinished(PlaySummary),
    #[error(
        "the level leaves for another scene as it starts: play a scene that can be played on its own"
    )]
    LeavesBeforePlay,
    #[error(
        "the level has no player: put a CharacterBody2D into it, or play the scene that has both"
    )]
    NoPlayer,
    #[error("the level has no proven route to play: run check on it to see where the way stops")]
    NoRoute,
    #[error("a collectible has no proven way to it and back: run check on the level to see which")]
    NoWayToACollectible,
    #[error(
        "there is no goal: name a node Goal or give one as --goal, or put what the player collects into the group collectibles"
    )]
    NothingToPlayFor,
}

#[derive(Args, Clone)]
pub struct LevelArgs {
    /// A hand-made, an adopted or a baked level.
    pub level: String,
    /// A preset's name, or a .tres or .json profile. Without it, the level's own is taken, or else
    /// its player is measured.
    #[arg(long)]
    profile: Option<String>,
    /// The goal's path in a hand-made level, if its name does not give it away.
    #[arg(long)]
    goal: Option<String>,
    #[command(flatten)]
    pub reports: Reports,
}

impl LevelArgs {
    pub fn options(&self, level: &Gd<Node>) -> Result<Options, LevelError> {
        let goal = self.goal.as_ref().map(|path| {
            level.try_get_node_as(path).ok_or_else(|| LevelError::NoSuchGoal {
                path: path.to_string(),
                level: level.get_name().to_string(),
            })
        });
        Ok(Options { goal: goal.transpose()?, ..Options::default() })
    }

    /// Refuses a profile or a goal that is wrong, or that a level which `generates` its maps would
    /// not use.
    pub fn validate(&self, level: &Gd<Node>, generates: bool) -> Result<(), LevelError> {
        self.profile.as_deref().map(profile_named).transpose()?;
        if generates && (self.profile.is_some() || self.goal.is_some()) {
            return Err(LevelError::UnusedOptions);
        }
        // A script may add the goal as the level starts.
        if BakedStage::find(level).is_some() { self.options(level).map(drop) } else { Ok(()) }
    }

    /// The jump that a running level is for, and the actions of its player if that had to be
    /// measured.
    pub fn profile(
        &self,
        level: &Gd<Node>,
        notes: &mut Vec<String>,
    ) -> Result<(Movement, Vec<String>), LevelError> {
        let generator = with_root::<MapGenerator>(level).into_iter().next();
        let own = || {
            generator
                .map(|generator| generator.bind().settings().1)
                .or_else(|| Some(BakedStage::find(level)?.map.movement().clone()))
        };
        if let Some(profile) = self.profile.as_deref().map(profile_named).transpose()?.or_else(own)
        {
            return Ok((profile, Vec::new()));
        }
        let reading = read(level, &self.options(level)?)?;
        let tile = reading.to_world.scale().round().to_vector2i();
        if let Some(ours) = with_root::<FootholdPlayer>(level).first().map(Gd::bind) {
            let own = ours.world_scale().size().round().to_vector2i();
            if own != tile {
                return Err(LevelError::OtherTileSize { own, tile });
            }
            return Ok((ours.profile(), Vec::new()));
        }
        let player =
            player_candidates(level).into_iter().next().map(|found| level.get_path_to(&found.body));
        let arguments = [
            "measure".into(),
            in_project(&self.level),
            format!("--player={}", player.unwrap_or_default()),
            format!("--tile-size={}x{}", tile.x, tile.y),
        ];
        let mut child = Child::start(&arguments)?;
        let json = child.wait().map_err(|error| LevelError::NotMeasured { error })?;
        let profile = Movement::from_json(json.as_bytes())?;
        notes.push(describe_jump(&profile));
        Ok((profile, std::mem::take(&mut child.actions)))
    }
}

fn profile_named(name: &str) -> Result<Movement, LevelError> {
    let path = in_project(name);
    if name.ends_with(".json") {
        let bytes = std::fs::read(on_disk(&path)).map_err(|error| {
            LevelError::UnreadableProfile { path: path.to_string(), error: Arc::new(error) }
        })?;
        Movement::from_json(&bytes).map_err(LevelError::from)
    } else if name.ends_with("res") {
        let profile = godot::classes::ResourceLoader::singleton()
            .exists(&path)
            .then(|| try_load::<JumpProfile>(&path).ok())
            .flatten();
        profile
            .map(|profile| profile.bind().to_core())
            .ok_or_else(|| LevelError::NotAProfile { path: path.to_string() })
    } else {
        let preset = Movement::preset(name)?;
        // By way of the resource, it gets the project's tick rate.
        Ok(JumpProfile::from_core(&preset).bind().to_core())
    }
}
