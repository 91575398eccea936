//! The segments of a run that are in the scene, and what is to be done next about them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use foothold_core::RunState;
use godot::prelude::*;

use super::chapters::Chapters;
use super::plan::Plan;
use super::segment::Segment;
use crate::applier::backdrop::FootholdBackdrop;
use crate::engine::add_named;

/// How long one stage's backdrop takes to give way to the next, in seconds.
const FADE_SECONDS: f64 = 1.0;

/// How many of a segment's things are freed in one tick.
const FREED_AT_ONCE: usize = 4;

/// Metadata of each child that a streamer has made.
const STREAMED: &str = "_foothold_streamed";

/// A copy of a running streamer has the original's segments, and no run that would ever unload them.
pub fn drop_copied_segments(streamer: &Node) {
    for mut child in streamer.get_children().iter_shared().filter(|child| child.has_meta(STREAMED))
    {
        child.get_parent().into_iter().for_each(|mut parent| parent.remove_child(&child));
        child.queue_free();
    }
}

/// The indices of the segments that a place calls for.
pub struct Needs {
    pub here: i64,
    /// Those that the player could touch before the next tick.
    pub urgent: RangeInclusive<i64>,
    pub wanted: RangeInclusive<i64>,
    /// Those that stay, so that a player who goes to and fro loads nothing twice.
    pub kept: RangeInclusive<i64>,
    /// Those whose enemies move.
    pub awake: RangeInclusive<i64>,
}

/// What a step has done.
pub enum Done {
    Nothing,
    Something,
    /// What costs time at the end of the frame, so that no more should be done in it.
    Enough,
    Loaded(i64),
    /// It has found a segment to unload, and left it whole for the game to see.
    Unloading(i64),
}

pub struct World {
    pub plan: Rc<Plan>,
    pub chapters: Chapters,
    pub segments: BTreeMap<i64, Segment>,
    /// The index of the segment whose corner is the streamer's origin.
    pub origin: i64,
    /// The segments that are out of play, and are freed piece by piece.
    leaving: Vec<Gd<Node2D>>,
    /// With its stage. The last is in front, and the others are there until it has faded in.
    pub backdrops: Vec<(usize, Gd<FootholdBackdrop>)>,
}

impl World {
    pub fn new(plan: Rc<Plan>, origin: i64) -> Self {
        Self {
            plan,
            chapters: Chapters::default(),
            segments: BTreeMap::new(),
            origin,
            leaving: Vec::new(),
            backdrops: Vec::new(),
        }
    }

    /// The width of so many segments, in pixels.
    pub fn pixels(&self, segments: i64) -> f64 {
        (segments * self.plan.run.segment_tiles) as f64 * f64::from(self.plan.tile().x)
    }

    /// Does one piece of work. With `is_urgent` it does only what can't wait, and waits for no thread.
    pub fn step(
        &mut self,
        parent: &Gd<Node2D>,
        needs: &Needs,
        is_urgent: bool,
        state: &RefCell<RunState>,
        hook: &Callable,
    ) -> Result<Done, String> {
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
            let next = (needs.wanted.end() + 1).min(self.plan.run.segment_count() - 1);
            self.chapters.keep_only(&(*needs.kept.start()..=next.max(*needs.kept.end())));
            if self.chapters.fetch(&self.plan, missing.iter().copied().chain([next]))? {
                return Ok(Done::Something);
            }
            if self.free_a_piece() {
                return Ok(Done::Enough);
            }
            missing.retain(|index| self.chapters.holding(*index).is_some());
        }
        let Some(&index) = missing.first() else { return Ok(Done::Nothing) };
        let Some(segment) = self.segments.get_mut(&index) else {
            let has_walls = [
                index == 0,
                self.plan.run.length_tiles > 0 && index == self.plan.run.segment_count() - 1,
            ];
            let mut segment = Segment::new(index, self.chapters.now(&self.plan, index)?, has_walls);
            segment.node.set_position(Vector2::new(self.pixels(index - self.origin) as f32, 0.0));
            segment.node.set_meta(STREAMED, &true.to_variant());
            parent.clone().add_child(&segment.node);
            self.segments.insert(index, segment);
            return Ok(Done::Something);
        };
        segment.step(state, hook);
        Ok(if segment.is_loaded { Done::Loaded(index) } else { Done::Something })
    }

    /// After a shift of the origin, puts each segment exactly in its place, and tells the backdrops.
    pub fn settle(&mut self) {
        let offset = self.pixels(self.origin);
        for (index, segment) in self.segments.iter().filter(|(_, segment)| segment.is_valid()) {
            let place = Vector2::new(self.pixels(index - self.origin) as f32, 0.0);
            if segment.node.get_position() != place {
                segment.node.clone().set_position(place);
            }
        }
        for (_, backdrop) in
            self.backdrops.iter_mut().filter(|(_, backdrop)| backdrop.is_instance_valid())
        {
            backdrop.bind_mut().run_offset = offset;
            backdrop.bind_mut().follow_the_view();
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
            Some(group) if group.get_child_count() > FREED_AT_ONCE as i32 => group
                .get_children()
                .iter_shared()
                .take(FREED_AT_ONCE)
                .for_each(|mut node| node.queue_free()),
            piece => piece.into_iter().for_each(|mut node| node.queue_free()),
        }
        true
    }

    /// Shows the backdrop of a stage, in place of one that looks otherwise.
    pub fn show_backdrop(&mut self, parent: &Gd<Node2D>, stage: usize, height: f32) {
        self.backdrops.retain(|(_, backdrop)| backdrop.is_instance_valid());
        let asset_sets = &self.plan.asset_sets;
        if !self
            .backdrops
            .last()
            .is_some_and(|(shown, _)| Rc::ptr_eq(&asset_sets[*shown], &asset_sets[stage]))
        {
            let mut backdrop =
                FootholdBackdrop::endless(&asset_sets[stage], self.plan.run.seed as u32, height);
            backdrop.bind_mut().run_offset = self.pixels(self.origin);
            backdrop.set_meta(STREAMED, &true.to_variant());
            add_named(parent, "Backdrop", &backdrop);
            if !self.backdrops.is_empty() {
                let tint = backdrop.get_modulate();
                backdrop.set_modulate(tint.with_alpha(0.0));
                if let Some(mut fade) = backdrop.create_tween() {
                    fade.tween_property(&backdrop, "modulate", &tint.to_variant(), FADE_SECONDS);
                }
            }
            self.backdrops.push((stage, backdrop));
        }
        if self
            .backdrops
            .last()
            .is_some_and(|(stage, backdrop)| backdrop.get_modulate() == asset_sets[*stage].sky_tint)
        {
            self.backdrops
                .drain(..self.backdrops.len() - 1)
                .for_each(|(_, mut old)| old.queue_free());
        }
    }

    /// Every node that it has put under the streamer.
    pub fn into_nodes(self) -> Vec<Gd<Node>> {
        let frames = self.segments.into_values().map(|segment| segment.frame).chain(self.leaving);
        let segments = frames.filter(Gd::is_instance_valid).filter_map(|frame| frame.get_parent());
        segments
            .chain(
                self.backdrops
                    .into_iter()
                    .map(|(_, backdrop)| backdrop.upcast())
                    .filter(Gd::is_instance_valid),
            )
            .collect()
    }
}
