//! Keeps the bot's route in step with the length of a physics tick, which `Engine.time_scale`
//! changes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use foothold_core::Blueprint;
use godot::classes::Engine;
use godot::prelude::*;

use super::error::BotError;

const TIME_SCALES: RangeInclusive<f64> = 0.25..=3.0;
/// A time scale outside that range is tolerated for this many ticks, since a game may slow down for
/// a moment.
const TICKS_OF_GRACE: u32 = 120;

#[derive(Default)]
pub struct Retiming {
    /// The proven map, and a copy of it whose route is proven for the present tick rate.
    retimed: Option<[Arc<Blueprint>; 2]>,
    ticks_out_of_range: u32,
    /// Whether a move had to go on with ticks of another length than it was proven for.
    pub has_changed_in_flight: bool,
}

impl Retiming {
    /// The map to play in a tick of `seconds`. A move that is under way keeps the route that it
    /// began with.
    pub fn map(
        &mut self,
        proven: &Arc<Blueprint>,
        seconds: f64,
        is_on_floor: bool,
    ) -> Result<Arc<Blueprint>, BotError> {
        self.retimed.take_if(|[known, _]| !Arc::ptr_eq(known, proven));
        let present = self.retimed.as_ref().map_or(proven, |[_, retimed]| retimed).clone();
        let scale = Engine::singleton().get_time_scale();
        let rate = (1.0 / seconds).round() as i64;
        self.has_changed_in_flight |= !is_on_floor && rate != present.profile().tick_rate();
        if rate == present.profile().tick_rate() || !is_on_floor {
            return Ok(present);
        } else if rate == proven.profile().tick_rate() {
            self.retimed = None;
            return Ok(proven.clone());
        }
        let retimed =
            TIME_SCALES.contains(&scale).then(|| proven.at_tick_rate(rate)).flatten().map(Arc::new);
        self.ticks_out_of_range = if retimed.is_some() { 0 } else { self.ticks_out_of_range + 1 };
        if let Some(retimed) = retimed {
            self.retimed = Some([proven.clone(), retimed.clone()]);
            return Ok(retimed);
        } else if !TIME_SCALES.contains(&scale) && self.ticks_out_of_range < TICKS_OF_GRACE {
            return Ok(present);
        }
        Err(BotError::UnprovenTickRate { scale, rate })
    }
}
