//! The segments of a run that are in the scene, and what is to be done next about them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foothold_core::RunState;
use godot::prelude::*;

use super::backdrops::{Backdrops, STREAMED};
use super::chapters::Chapters;
use super::error::StreamError;
use super::segment::Segment;
use super::space::RunSpace;
use super::window::{Needs, Priority};
use crate::applier::build::SideWalls;

/// How many of a segment's things are freed in one tick.
const FREED_AT_ONCE: usize = 4;

/// Frees the segments that a duplicate of a running streamer comes with, since it has no run that
/// would unload them.
pub fn drop_copied_segments(streamer: &Node) {
    for mut child in streamer.get_children().iter_shared().filter(|child| child.has_meta(STREAMED))
    {
        if let Some(mut parent) = child.get_parent() {
            parent.remove_child(&child);
        }
        child.queue_free();
    }
}

/// What a step has done.
pub enum Done {
    Nothing,
    Something,
    /// It has done something that costs time at the end of the frame, so no more should be done in
    /// this frame.
    Enough,
    Loaded(i64),
    /// It has found a segment to unload, and left it whole for the game to see.
    Unloading(i64),
}

#[derive(Default)]
pub struct World {
    pub chapters: Chapters,
    pub segments: BTreeMap<i64, Segment>,
    pub backdrops: Backdrops,
    /// The segments that are out of play, and are freed piece by piece.
    leaving: Vec<Gd<Node2D>>,
}

impl World {
    /// Does one piece of work. Urgent work generates a missing chapter at once, and other work
    /// leaves that to the thread.
    pub fn step(
        &mut self,
        parent: &Gd<Node2D>,
        space: &RunSpace,
        needs: &Needs,
        priority: Priority,
        state: &RefCell<RunState>,
        hook: &Callable,
    ) -> Result<Done, StreamError> {
        let is_urgent = priority == Priority::Urgent;
        self.segments.retain(|_, segment| segment.is_valid());
        let range = if is_urgent { &needs.urgent } else { &needs.wanted };
        let mut missing: Vec<i64> = range
            .clone()
            .filter(|index| !self.segments.get(index).is_some_and(|segment| segment.is_loaded))
            .collect();
        missing.sort_by_key(|index| (2 * (index - needs.here) - 1).abs());
        if !is_urgent {
            if let Some(index) = self.segments.keys().find(|index| !needs.kept.contains(index)) {
                return Ok(Done::Unloading(*index));
            }
            let next = (needs.wanted.end() + 1).min(space.plan.run.segment_count() - 1);
            self.chapters.keep_only(&(*needs.kept.start()..=next.max(*needs.kept.end())));
            if self.chapters.fetch(&space.plan, missing.iter().copied().chain([next]))? {
                return Ok(Done::Something);
            }
            if self.free_a_piece() {
                return Ok(Done::Enough);
            }
            missing.retain(|index| self.chapters.holding(*index).is_some());
        }
        let Some(&index) = missing.first() else { return Ok(Done::Nothing) };
        let Some(segment) = self.segments.get_mut(&index) else {
            let run = &space.plan.run;
            let has_walls = SideWalls {
                left: index == 0,
                right: run.length_tiles > 0 && index == run.segment_count() - 1,
            };
            let mut segment =
                Segment::new(index, self.chapters.now(&space.plan, index)?, has_walls);
            segment.node.set_position(space.corner_of(index));
            segment.node.set_meta(STREAMED, &true.to_variant());
            parent.clone().add_child(&segment.node);
            self.segments.insert(index, segment);
            return Ok(Done::Something);
        };
        segment.step(state, hook);
        Ok(if segment.is_loaded { Done::Loaded(index) } else { Done::Something })
    }

    /// After a shift of the origin, puts each segment exactly in its place, and tells the
    /// backdrops.
    pub fn settle(&mut self, space: &RunSpace) {
        for (index, segment) in self.segments.iter_mut().filter(|(_, segment)| segment.is_valid()) {
            let corner = space.corner_of(*index);
            if segment.node.get_position() != corner {
                segment.node.set_position(corner);
            }
        }
        self.backdrops.settle(space);
    }

    pub fn segment_nodes(&self) -> Vec<Gd<Node2D>> {
        self.segments
            .values()
            .filter(|segment| segment.is_valid())
            .map(|segment| segment.node.clone())
            .collect()
    }

    /// Lets the enemies of some segments move, and stops the others.
    pub fn keep_awake(&mut self, awake: &RangeInclusive<i64>) {
        for (index, segment) in &mut self.segments {
            segment.keep_awake(awake.contains(index));
        }
    }

    /// Takes a segment out of play, and gives its node to be switched off.
    pub fn unload(&mut self, index: i64) -> Option<Gd<Node2D>> {
        let Segment { node, frame, .. } = self.segments.remove(&index).filter(Segment::is_valid)?;
        self.leaving.push(frame);
        Some(node)
    }

    fn free_a_piece(&mut self) -> bool {
        self.leaving.retain(Gd::is_instance_valid);
        let Some(frame) = self.leaving.first() else { return false };
        let piece =
            frame.get_children().iter_shared().find(|child| !child.is_queued_for_deletion());
        match piece.or_else(|| self.leaving.remove(0).get_parent()) {
            Some(group) if group.get_child_count() > FREED_AT_ONCE as i32 => {
                for mut node in group.get_children().iter_shared().take(FREED_AT_ONCE) {
                    node.queue_free();
                }
            }
            piece => {
                if let Some(mut node) = piece {
                    node.queue_free();
                }
            }
        }
        true
    }

    /// Every node that it has put under the streamer.
    pub fn into_nodes(self) -> Vec<Gd<Node>> {
        let frames = self.segments.into_values().map(|segment| segment.frame).chain(self.leaving);
        let segments = frames.filter(Gd::is_instance_valid).filter_map(|frame| frame.get_parent());
        segments.chain(self.backdrops.into_nodes()).collect()
    }
}
