//! Checks the open scene as it is edited.

use std::time::{Duration, Instant};

use foothold_core::Movement;
use foothold_core::check::doubt::Status;
use godot::classes::{EditorInterface, EditorPlugin};
use godot::prelude::*;

use super::jobs::{Job, JobResults};
use super::status::{StatusReport, Tone};
use super::warning::DockWarning;
use crate::checker::Checked;
use crate::checker::error::CheckError;
use crate::checker::mending::Offer;
use crate::checker::reading::{Options, read};
use crate::engine::with_root;

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// What was last checked. The scene is checked again when this changes.
#[derive(PartialEq)]
struct CheckedState {
    scene: InstanceId,
    fingerprint: u32,
    profile: Movement,
}

impl CheckedState {
    fn of(scene: &Gd<Node>, profile: Movement, plugin: &mut EditorPlugin) -> Self {
        let fingerprint = fingerprint(scene) ^ edits_made(plugin, scene);
        Self { scene: scene.instance_id(), fingerprint, profile }
    }
}

#[derive(Default)]
pub struct Checking {
    outcome: Option<Result<Checked, CheckError>>,
    job: Option<Job<Result<Checked, CheckError>>>,
    seen: Option<CheckedState>,
    looked: Option<Instant>,
}

impl Checking {
    /// With no `profile` it is switched off. Tells whether the outcome has changed.
    pub fn tick(&mut self, profile: Option<Movement>, plugin: &mut EditorPlugin) -> bool {
        let Some((scene, profile)) =
            EditorInterface::singleton().get_edited_scene_root().zip(profile)
        else {
            return std::mem::take(self).outcome.is_some();
        };
        if let Some(JobResults { results: mut outcomes, is_over }) =
            self.job.as_mut().map(Job::collect)
        {
            self.job.take_if(|_| is_over || !outcomes.is_empty());
            let Some(outcome) = outcomes.pop() else { return false };
            self.outcome = Some(outcome);
            return true;
        }
        if self.looked.is_none_or(|looked| looked.elapsed() > LOOK_EVERY) {
            let now = Some(CheckedState::of(&scene, profile.clone(), plugin));
            if self.seen != now {
                let reading = read(&scene, &Options::default());
                self.job = Some(Job::start(async move |generator| {
                    Checked::of(&generator, reading?, &profile).map(|(checked, _)| checked)
                }));
            }
            self.seen = now;
            self.looked = Some(Instant::now());
        }
        false
    }

    pub fn checked(&self) -> Option<&Checked> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    /// The mend that is on offer, unless the scene has been edited since it was proven.
    pub fn offer(&self, plugin: &mut EditorPlugin) -> Option<&Offer> {
        let seen = self.seen.as_ref().filter(|_| self.job.is_none())?;
        let scene = EditorInterface::singleton().get_edited_scene_root()?;
        let is_current = *seen == CheckedState::of(&scene, seen.profile.clone(), plugin);
        self.checked()?.offer.as_ref().filter(|_| is_current)
    }

    pub fn report(&self) -> Option<StatusReport> {
        let checked @ Checked { ignored, .. } = match self.outcome.as_ref()? {
            Ok(checked) => checked,
            Err(error) => {
                return Some(StatusReport {
                    tone: Tone::Bad,
                    verdict: format!("The scene can't be checked, since {error}"),
                    warnings: Vec::new(),
                });
            }
        };
        let ignored =
            (!ignored.is_empty()).then(|| DockWarning::IgnoredNodes { nodes: ignored.join("; ") });
        let remedy = checked.doubts_a_node.then_some(DockWarning::UnreadNodes);
        let warnings = remedy.into_iter().chain(ignored).collect();
        Some(StatusReport {
            tone: match checked.status {
                Status::Holds => Tone::Good,
                Status::Unsure => Tone::Unsure,
                Status::Broken => Tone::Bad,
            },
            verdict: format!("This scene  ·  {}", checked.verdict()),
            warnings,
        })
    }
}

/// Changes with each step that can be undone, which tells of edits to a TileSet or an animation
/// too.
fn edits_made(plugin: &mut EditorPlugin, scene: &Gd<Node>) -> u32 {
    let Some(manager) = plugin.get_undo_redo() else { return 0 };
    let histories =
        [0, manager.get_object_history_id(scene)].map(|id| manager.get_history_undo_redo(id));
    histories.into_iter().flatten().fold(0, |sum: u32, history| {
        sum.wrapping_mul(31).wrapping_add(history.get_version() as u32)
    })
}

/// Changes when anything that is read does, and is quick to take.
pub fn fingerprint(root: &Gd<Node>) -> u32 {
    const READ: [&str; 25] = [
        "transform",
        "process_mode",
        "script",
        "enabled",
        "disabled",
        "disable_mode",
        "collision_enabled",
        "collision_layer",
        "collision_mask",
        "tile_map_data",
        "use_kinematic_bodies",
        "one_way_collision",
        "one_way_collision_margin",
        "polygon",
        "build_mode",
        "constant_linear_velocity",
        "constant_angular_velocity",
        "gravity_space_override",
        "monitoring",
        "travel_tiles",
        "patrol_tiles",
        "state",
        "freeze",
        "launch_speed",
        "height_tiles",
    ];
    let describe = |node: Gd<Node>| {
        let mut values: VarArray = READ.iter().map(|property| node.get(*property)).collect();
        let shape = node.get("shape").try_to::<Gd<godot::classes::Shape2D>>();
        values.extend([
            node.get_name().to_variant(),
            node.get_groups().to_variant(),
            node.get("tile_set"),
        ]);
        values.push(&shape.map(|shape| shape.get_rect()).unwrap_or_default().to_variant());
        values.to_variant()
    };
    with_root::<Node>(root).into_iter().map(describe).collect::<VarArray>().hash_u32()
}
