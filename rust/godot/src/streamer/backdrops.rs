//! The backdrop of a run, which fades from one stage's to the next.

use std::rc::Rc;

use godot::prelude::*;

use super::space::RunSpace;
use crate::applier::backdrop::FootholdBackdrop;
use crate::engine::add_named;

/// How long one stage's backdrop takes to give way to the next, in seconds.
const FADE_SECONDS: f64 = 1.0;

/// Metadata of each child that a streamer has made.
pub const STREAMED: &str = "_foothold_streamed";

struct StageBackdrop {
    stage: usize,
    node: Gd<FootholdBackdrop>,
}

/// The last is in front, and the others stay until it has faded in.
#[derive(Default)]
pub struct Backdrops(Vec<StageBackdrop>);

impl Backdrops {
    /// Shows the backdrop of a stage, unless the present one looks the same.
    pub fn show(&mut self, parent: &Gd<Node2D>, space: &RunSpace, stage: usize) {
        self.0.retain(|backdrop| backdrop.node.is_instance_valid());
        let asset_sets = &space.plan.asset_sets;
        if !self
            .0
            .last()
            .is_some_and(|front| Rc::ptr_eq(&asset_sets[front.stage], &asset_sets[stage]))
        {
            self.add(parent, space, stage);
        }
        let has_faded_in =
            |front: &StageBackdrop| front.node.get_modulate() == asset_sets[front.stage].sky_tint;
        if self.0.last().is_some_and(has_faded_in) {
            for mut old in self.0.drain(..self.0.len() - 1) {
                old.node.queue_free();
            }
        }
    }

    fn add(&mut self, parent: &Gd<Node2D>, space: &RunSpace, stage: usize) {
        let mut node = FootholdBackdrop::endless(
            &space.plan.asset_sets[stage],
            space.plan.run.seed as u32,
            space.height(),
        );
        node.bind_mut().run_offset = space.width_of(space.origin);
        node.set_meta(STREAMED, &true.to_variant());
        add_named(parent, "Backdrop", &node);
        if !self.0.is_empty() {
            let tint = node.get_modulate();
            node.set_modulate(tint.with_alpha(0.0));
            if let Some(mut fade) = node.create_tween() {
                fade.tween_property(&node, "modulate", &tint.to_variant(), FADE_SECONDS);
            }
        }
        self.0.push(StageBackdrop { stage, node });
    }

    /// Follows a shift of the origin.
    pub fn settle(&mut self, space: &RunSpace) {
        for backdrop in self.0.iter_mut().filter(|backdrop| backdrop.node.is_instance_valid()) {
            let mut node = backdrop.node.bind_mut();
            node.run_offset = space.width_of(space.origin);
            node.follow_the_view();
        }
    }

    pub fn into_nodes(self) -> impl Iterator<Item = Gd<Node>> {
        self.0
            .into_iter()
            .filter(|backdrop| backdrop.node.is_instance_valid())
            .map(|backdrop| backdrop.node.upcast())
    }
}
