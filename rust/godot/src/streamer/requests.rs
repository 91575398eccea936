//! What the game has asked of a streamer, and whether it can be carried out now.

use foothold_core::RunState;
use godot::prelude::*;

use super::error::StreamError;
use super::plan::Plan;

pub enum RunRequest {
    Start(Box<Plan>, RunState),
    Stop,
}

#[derive(Default)]
pub struct Requests {
    /// It waits while physics flushes its queries, and while the streamer is at work.
    pending: Option<RunRequest>,
    /// The position given to a `tick()` that came while physics was flushing its queries.
    pub deferred_tick: Vector2,
    /// Whether the game has started or stopped the streamer, which then does not start by itself.
    pub was_asked: bool,
    /// Whether a tick is under way, in which the game's handlers may call the streamer.
    pub is_working: bool,
    /// Whether the run met an error, which halts it until the next start.
    has_failed: bool,
    pub last_error: Option<StreamError>,
}

impl Requests {
    pub fn start(&mut self, plan: Plan, state: RunState) {
        self.pending = Some(RunRequest::Start(Box::new(plan), state));
        self.has_failed = false;
        self.last_error = None;
    }

    pub fn stop(&mut self) {
        self.was_asked = true;
        self.pending = Some(RunRequest::Stop);
    }

    pub fn has_pending(&self) -> bool {
        self.pending.is_some()
    }

    pub fn take_pending(&mut self) -> Option<RunRequest> {
        self.pending.take()
    }

    pub fn can_advance(&self) -> bool {
        !self.is_working && !self.has_failed
    }

    /// Tells whether the run was halted before.
    pub fn fail(&mut self, error: StreamError) -> bool {
        self.last_error = Some(error);
        std::mem::replace(&mut self.has_failed, true)
    }

    /// Undoes the halt after a request that was refused, since the last run goes on.
    pub fn restore_halt(&mut self, was_halted: bool) {
        self.has_failed = was_halted;
    }
}
