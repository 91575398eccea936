//! What a game asks about the segments of a run.

use std::rc::Rc;
use std::sync::Arc;

use foothold_core::{Blueprint, Point};
use godot::prelude::*;

use super::FootholdStreamer;
use super::error::StreamError;
use super::plan::Plan;
use super::space::RunSpace;
use crate::engine::global_transform_of;
use crate::resources::MapBlueprint;
use crate::units::point_vector;

/// Beyond this distance a 32-bit position can't hold every whole pixel.
const EXACT_PIXELS: f32 = (1 << f32::MANTISSA_DIGITS) as f32;

/// The chapter that a position is in, for a bot to play.
pub struct StreamedChapter {
    pub map: Arc<Blueprint>,
    /// A node at the chapter's corner.
    pub frame: Gd<Node2D>,
    pub tile_size: Vector2i,
    /// Whether it ends in the run's goal.
    pub is_last: bool,
}

#[godot_api(secondary)]
impl FootholdStreamer {
    /// A segment's blueprint, whether or not it is built. Null on an error.
    #[func]
    fn get_segment(&mut self, index: i64) -> Option<Gd<MapBlueprint>> {
        let found = self.look_up(index);
        self.requests.last_error = found.as_ref().err().cloned();
        found.inspect_err(|message| godot_error!("{message}")).ok()
    }

    /// The node of a segment that is loaded, at its top left corner, or null. Your own children of
    /// it move and go with it.
    #[func]
    fn get_segment_node(&self, index: i64) -> Option<Gd<Node2D>> {
        self.segment(index).filter(|segment| segment.is_loaded).map(|segment| segment.node.clone())
    }

    /// Where the feet are at a segment's entry, in the world as it lies now. Before a run has
    /// started, it counts from the streamer's origin.
    #[func]
    fn get_entry_position(&mut self, index: i64) -> Vector2 {
        let position = self
            .entry_of(index)
            .inspect_err(|message| godot_error!("{message}"))
            .unwrap_or_default();
        if position.x.abs() > EXACT_PIXELS {
            godot_warn!(
                "segment {index} is too far off for a position to be exact: go there with start({index})"
            );
        }
        position
    }

    /// The indices of the segments that are loaded, in order.
    #[func]
    pub fn get_loaded_segments(&self) -> PackedInt64Array {
        let indices = self.world.iter().flat_map(|world| world.segments.keys().copied());
        indices.filter(|index| self.get_segment_node(*index).is_some()).collect()
    }

    /// The markers of a loaded segment that are not gone, as a `spawn_hook` gets them. Each also
    /// has `id` and `segment`, and an NPC's has `safe_bounds`, the least and greatest global `x` of
    /// its safe zone.
    #[func]
    pub fn get_markers(&self, index: i64) -> Array<VarDictionary> {
        let Some(segment) = self.segment(index).filter(|segment| segment.is_loaded) else {
            return Array::new();
        };
        self.progress.mark_gone(segment.gone());
        segment.markers(&self.progress.state().borrow())
    }

    /// Keeps a marker empty from now on. It is for what you spawn yourself: freeing what the
    /// streamer spawned is enough.
    #[func]
    fn mark_gone(&self, id: i64) {
        self.progress.mark_gone([id]);
    }

    /// How many tiles into the run the player was in the last tick.
    #[func]
    pub fn get_distance(&self) -> f64 {
        self.progress.distance
    }

    /// The greatest `get_distance()` of this run.
    #[func]
    fn get_farthest_distance(&self) -> f64 {
        self.progress.state().borrow().farthest_tiles
    }
}

impl FootholdStreamer {
    pub fn chapter_at(&self, position: Vector2) -> Option<StreamedChapter> {
        let space = self.space.as_ref()?;
        let segment =
            self.segment(space.plan.segment_at(space.tiles_at(&self.to_gd().upcast(), position)))?;
        let build = &segment.chapter.parts.build;
        Some(StreamedChapter {
            map: build.blueprint.stage()?.clone(),
            frame: segment.frame.clone(),
            tile_size: build.asset_set.tile_size,
            is_last: segment.chapter.indices.end == space.plan.run.segment_count(),
        })
    }

    fn look_up(&mut self, index: i64) -> Result<Gd<MapBlueprint>, StreamError> {
        if let Some(chapter) = self.world.as_ref().and_then(|world| world.chapters.holding(index)) {
            return Ok(MapBlueprint::from_core(chapter.segment(index).clone()));
        }
        let run = match self.running_plan() {
            Some(plan) => plan.run.clone(),
            None => Plan::of(self, self.get_run_seed())?.run,
        };
        Ok(MapBlueprint::from_core(self.lookup.segment(run, index)?))
    }

    fn entry_of(&mut self, index: i64) -> Result<Vector2, StreamError> {
        let feet = self.look_up(index)?.bind().to_core()?.proof().start();
        let RunSpace { plan, origin, .. } = match self.space.clone().filter(|_| self.is_running()) {
            Some(space) => space,
            None => {
                RunSpace { plan: Rc::new(Plan::of(self, self.get_run_seed())?), origin: 0, rows: 0 }
            }
        };
        let tiles = Point::new(((index - origin) * plan.run.segment_tiles) as f64 + feet.x, feet.y);
        Ok(global_transform_of(&self.to_gd().upcast()) * (point_vector(tiles) * plan.tile()))
    }
}
