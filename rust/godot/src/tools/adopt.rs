//! The `adopt` command, which writes a copy of a hand-made level that plays generated maps.

use clap::{Args, ValueEnum};
use godot::classes::FileAccess;
use godot::classes::packed_scene::GenEditState;
use godot::prelude::*;

use super::command::in_project;
use super::running::{SceneError, instance_of, load_level};
use super::trial::{LevelTrial, TrialError};
use crate::adoption::error::AdoptionError;
use crate::adoption::findings::Findings;
use crate::adoption::setup::Setup;
use crate::applier::adopted_level::FootholdAdoptedLevel;
use crate::files::{FileError, save_resource};
use crate::learning::kinds::Purpose;

/// Why `adopt` wrote no scene.
#[derive(Clone, Debug, thiserror::Error)]
pub enum AdoptCommandError {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Adoption(#[from] AdoptionError),
    #[error(transparent)]
    Trial(#[from] TrialError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("--out has another ending than .tscn: use that")]
    BadExtension,
    #[error("{out} is the hand-made level: give --out another file")]
    SameFile { out: String },
    #[error("{out} is there already: choose another file, or give --overwrite")]
    FileExists { out: String },
    #[error(
        "{level} has no CharacterBody2D at \"{path}\": give the player's path from the scene's root"
    )]
    NoSuchPlayer { path: String, level: String },
    #[error("--slot {correction} names no slot: after \"=\", use one of {slots}")]
    NoSuchSlot { correction: String, slots: String },
    #[error("--slot {correction} names nothing in the level: use one of {kinds}")]
    NoSuchKind { correction: String, kinds: String },
}

#[derive(Args)]
pub struct Adopt {
    /// A hand-made level with its player in it.
    level: String,
    /// The scene to write: a copy of the level that plays generated maps.
    #[arg(long)]
    out: String,
    /// Another level to learn the look from. Give it once for each.
    #[arg(long, value_name = "LEVEL")]
    also: Vec<String>,
    /// The player's path in the level, if the likeliest is not it.
    #[arg(long)]
    player: Option<String>,
    /// Corrects what a kind of thing is for, as in "slime=flying_enemy". Give it once for each.
    #[arg(long, value_name = "NAME=SLOT")]
    slot: Vec<String>,
    /// Corrects how the game shows that a level is won.
    #[arg(long, value_enum)]
    win_rule: Option<WinRule>,
    /// Gives maps the style meadow, and not one that is learned from the level.
    #[arg(long)]
    built_in_style: bool,
    /// Replaces the scene at --out.
    #[arg(long)]
    overwrite: bool,
}

#[derive(Clone, Copy, ValueEnum)]
#[repr(i64)]
enum WinRule {
    Touch = FootholdAdoptedLevel::WIN_TOUCH,
    SceneChange = FootholdAdoptedLevel::WIN_SCENE_CHANGE,
    Reload = FootholdAdoptedLevel::WIN_RELOAD,
    Signal = FootholdAdoptedLevel::WIN_SIGNAL,
}

pub fn adopt(task: &Adopt, notes: &mut Vec<String>) -> Result<String, AdoptCommandError> {
    let file = in_project(&task.level);
    let out = in_project(&task.out);
    if !out.ends_with(".tscn") && !out.ends_with(".scn") {
        return Err(AdoptCommandError::BadExtension);
    } else if GString::from(&out).simplify_path() == GString::from(&file).simplify_path() {
        return Err(AdoptCommandError::SameFile { out: out.to_string() });
    } else if FileAccess::file_exists(&out) && !task.overwrite {
        return Err(AdoptCommandError::FileExists { out: out.to_string() });
    }
    let level = load_level(&file)?.instantiate_ex().edit_state(GenEditState::MAIN).done();
    let mut levels = vec![level.ok_or(SceneError::NotInstantiable { path: file })?];
    let mut write = || -> Result<(), AdoptCommandError> {
        for path in &task.also {
            levels.push(instance_of(&load_level(path)?)?);
        }
        let scene = adopt_first(task, &levels, notes)?;
        Ok(save_resource(&scene.upcast(), &out)?)
    };
    let outcome = write();
    levels.into_iter().for_each(Gd::free);
    outcome.map(|()| format!("Wrote {out}"))
}

fn adopt_first(
    task: &Adopt,
    levels: &[Gd<Node>],
    notes: &mut Vec<String>,
) -> Result<Gd<PackedScene>, AdoptCommandError> {
    let level = &levels[0];
    let player = task.player.as_ref().map(|path| {
        level.try_get_node_as(path).ok_or_else(|| AdoptCommandError::NoSuchPlayer {
            path: path.to_string(),
            level: level.get_name().to_string(),
        })
    });
    let player = player.transpose()?;
    let mut trying = LevelTrial::start(
        &in_project(&task.level),
        &Findings::of(level, player.clone(), &levels[1..], None)?,
    )?;
    let tried = loop {
        match trying.poll() {
            Some(tried) => break tried?,
            None => std::thread::sleep(std::time::Duration::from_millis(5)),
        }
    };
    let mut findings = Findings::of(level, player, &levels[1..], Some(tried.observed.clone()))?;
    tried.apply_to(&mut findings);
    task.slot.iter().try_for_each(|correction| correct(&mut findings, correction))?;
    findings.win_rule = task.win_rule.map_or(findings.win_rule, |rule| rule as i64);
    findings.uses_the_shape = !task.built_in_style;
    let mut setup = Setup::of(&findings)?;
    notes.extend(findings.analysis.notes());
    notes.extend(findings.audit().into_iter().map(|remark| remark.text).chain(tried.notes));
    notes.extend(setup.warnings.iter().map(|warning| format!("Accepted warning: {warning}")));
    setup.add_to(level);
    let mut scene = PackedScene::new_gd();
    scene.pack(level);
    Ok(scene)
}

fn correct(findings: &mut Findings, correction: &str) -> Result<(), AdoptCommandError> {
    let (name, slot) = correction.rsplit_once('=').unwrap_or((correction, ""));
    let purpose =
        Purpose::ALL.into_iter().find(|purpose| purpose.name() == slot).ok_or_else(|| {
            AdoptCommandError::NoSuchSlot {
                correction: correction.to_string(),
                slots: Purpose::ALL.map(Purpose::name).join(", "),
            }
        })?;
    let names: Vec<String> = findings.analysis.kinds.iter().map(|kind| kind.name.clone()).collect();
    let mut named: Vec<_> = findings
        .analysis
        .kinds
        .iter_mut()
        .filter(|kind| kind.name.eq_ignore_ascii_case(name))
        .collect();
    for kind in &mut named {
        kind.purpose = purpose;
    }
    if named.is_empty() {
        return Err(AdoptCommandError::NoSuchKind {
            correction: correction.to_string(),
            kinds: names.join(", "),
        });
    }
    Ok(())
}
