//! Bakes a ferry, a crumbling platform or a timed hazard. Its parts are Godot's own nodes already,
//! so they are kept, and an AnimationPlayer takes over its schedule.

use foothold_core::TimedKind;
use godot::classes::animation::{LoopMode, TrackType, UpdateMode};
use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::{Animation, AnimationLibrary, AnimationPlayer, GDScript};
use godot::prelude::*;

use crate::actors::timed::{CORNER, GROUP, Pose, SCHEDULE, TimedNode};
use crate::actors::{ART, FootholdCrumblingPlatform};
use crate::engine::add_named;

const ROUND: &str = "round";
/// A pose is recorded for every so many milliseconds. Each time of a generated map is a multiple.
const STEP_MS: i32 = 50;

/// It starts the round of a crumbling platform.
const FEELER: &str = "extends Area2D\n\n\n\
    func _physics_process(_delta: float) -> void:\n\tfor body: Node2D in get_overlapping_bodies():\n\
    \t\tvar character: CharacterBody2D = body as CharacterBody2D\n\t\tif character and character.is_on_floor():\n\
    \t\t\t($\"../Schedule\" as AnimationPlayer).play(\"round\")\n";

/// The parts of a timed node, outside any tree, with their animation.
pub struct PlainTimed {
    parts: Vec<Gd<Node>>,
    animation: Gd<Animation>,
    to_its_cell: Vector2,
}

/// Takes all parts out of a timed node.
pub fn take_apart(mut ours: DynGd<Node2D, dyn TimedNode>) -> PlainTimed {
    ours.dyn_bind_mut().assemble();
    let animation = record(&*ours.dyn_bind(), &ours.clone().into_gd().upcast());
    for Pose { mut part, property, value } in ours.dyn_bind().poses_at(0.0) {
        part.set(property, &value);
    }
    let to_its_cell = ours.dyn_bind().to_its_cell();
    // The parts have copies of it.
    ours.get_node_or_null(ART).into_iter().for_each(Gd::free);
    let own = ours.get_children();
    let all = ours.get_children_ex().include_internal(true).done();
    let parts: Vec<Gd<Node>> = all.iter_shared().filter(|part| !own.contains(part)).collect();
    parts.iter().for_each(|part| ours.remove_child(part));
    PlainTimed { parts, animation, to_its_cell }
}

fn record(timed: &dyn TimedNode, root: &Gd<Node>) -> Gd<Animation> {
    let schedule = timed.schedule();
    let halves = if schedule.kind == TimedKind::Ferry { 2 } else { 1 };
    let length_ms = halves * (schedule.calm_ms + schedule.busy_ms);
    let mut animation = Animation::new_gd();
    animation.set_length(length_ms as f32 / 1000.0);
    if schedule.kind != TimedKind::CrumblingPlatform {
        animation.set_loop_mode(LoopMode::LINEAR);
    }
    for Pose { part, property, value } in timed.poses_at(0.0) {
        let track = animation.add_track(TrackType::VALUE);
        animation.track_set_path(track, &format!("{}:{property}", root.get_path_to(&part)));
        if value.get_type() == VariantType::BOOL {
            animation.value_track_set_update_mode(track, UpdateMode::DISCRETE);
        }
    }
    let times: Vec<f64> =
        (0..=length_ms).step_by(STEP_MS as usize).map(|ms| f64::from(ms) / 1000.0).collect();
    // The proven times fall on the steps, so each pose is taken just after its step, where it is sure.
    let poses: Vec<Vec<Pose>> = times
        .iter()
        .map(|time| timed.poses_at(if *time > 0.0 { time + 1e-6 } else { 0.0 }))
        .collect();
    for (index, time) in times.iter().enumerate() {
        for (track, pose) in poses[index].iter().enumerate() {
            let is_the_same = |other: usize| {
                poses.get(other).is_some_and(|poses| poses[track].value == pose.value)
            };
            if !(index > 0 && is_the_same(index - 1) && is_the_same(index + 1)) {
                animation.track_insert_key(track as i32, *time, &pose.value);
            }
        }
    }
    animation
}

impl PlainTimed {
    /// Makes a plain node do what the timed one did.
    pub fn assemble_in(self, node: &mut Gd<Node2D>) {
        for part in &self.parts {
            part.clone().set(
                "visible",
                &(part.is_class("Area2D") || part.get("visible").booleanize()).to_variant(),
            );
            node.add_child(part);
        }
        let mut library = AnimationLibrary::new_gd();
        library.add_animation(ROUND, &self.animation);
        let mut player = AnimationPlayer::new_alloc();
        player.add_animation_library("", &library);
        player.set_callback_mode_process(AnimationCallbackModeProcess::PHYSICS);
        match node.get_node_or_null(FootholdCrumblingPlatform::FEELER) {
            Some(mut feeler) => {
                let mut script = GDScript::new_gd();
                script.set_source_code(FEELER);
                script.reload();
                feeler.set_script(&script);
            }
            None => player.set_autoplay(ROUND),
        }
        add_named(node, SCHEDULE, &player);
        // A group is saved only if it was added as a persistent one.
        node.remove_from_group(GROUP);
        node.add_to_group_ex(GROUP).persistent(true).done();
        node.set_meta(CORNER, &self.to_its_cell.to_variant());
    }
}
