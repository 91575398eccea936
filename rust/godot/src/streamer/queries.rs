//! What a game asks about the segments of a run.

use godot::prelude::*;

use super::FootholdStreamer;
use crate::resources::MapBlueprint;

/// Beyond this a 32-bit position misses whole pixels.
const EXACT_PIXELS: f32 = (1 << f32::MANTISSA_DIGITS) as f32;

#[godot_api(secondary)]
impl FootholdStreamer {
    /// A segment's blueprint, whether or not it is built. Null on an error.
    #[func]
    fn get_segment(&mut self, index: i64) -> Option<Gd<MapBlueprint>> {
        let found = self.look_up(index);
        self.last_error = found.as_ref().err().map(GString::from).unwrap_or_default();
        found.inspect_err(|message| godot_error!("{message}")).ok()
    }

    /// The node of a segment that is loaded, at its top left corner, or null. Your own children of it move and go with it.
    #[func]
    fn get_segment_node(&self, index: i64) -> Option<Gd<Node2D>> {
        self.world
            .as_ref()?
            .segments
            .get(&index)
            .filter(|segment| segment.is_loaded && segment.is_valid())
            .map(|segment| segment.node.clone())
    }

    /// Where the feet are at a segment's entry, in the world as it lies now. Before a run has started, it counts from the streamer's origin.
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

    /// The markers of a loaded segment that are not gone, as a `spawn_hook` gets them. Each also has `id` and `segment`,
    /// and an NPC's has `safe_bounds`, the least and greatest global `x` of its safe zone.
    #[func]
    pub fn get_markers(&self, index: i64) -> Array<VarDictionary> {
        let segment =
            self.get_segment_node(index).and_then(|_| self.world.as_ref()?.segments.get(&index));
        segment.into_iter().for_each(|segment| self.state.borrow_mut().gone.extend(segment.gone()));
        segment.map(|segment| segment.markers(&self.state.borrow())).unwrap_or_default()
    }

    /// Keeps a marker empty from now on. It is for what you spawn yourself: freeing what the streamer spawned is enough.
    #[func]
    fn mark_gone(&self, id: i64) {
        self.state.borrow_mut().gone.insert(id);
    }

    /// How many tiles into the run the player was in the last tick.
    #[func]
    pub fn get_distance(&self) -> f64 {
        self.distance
    }

    /// The greatest `get_distance()` of this run.
    #[func]
    fn get_farthest_distance(&self) -> f64 {
        self.state.borrow().farthest_tiles
    }
}
