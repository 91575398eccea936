//! What lasts from one proof to the next.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::pin;
use std::rc::Rc;

use super::flight_cache::FlightCache;
use super::passages::OpenArcs;
use crate::work;
use crate::work::Cancellation;

/// Proves levels, and remembers the flights that it has simulated. That makes later proofs quicker, and never changes a result.
///
/// Its clones share what it remembers. It stays on the thread that made it.
#[derive(Clone, Default)]
pub(crate) struct Prover {
    pub(super) flights: Rc<RefCell<FlightCache>>,
    pub(super) open_arcs: Rc<RefCell<OpenArcs>>,
    cancellation: Rc<RefCell<Cancellation>>,
}

/// What cancelled work unwinds with.
struct Cancelled;

impl Prover {
    /// Does all of some work that uses this prover. None if it was cancelled.
    ///
    /// A step that is cancelled halfway unwinds to here, without a panic's message. So no function
    /// has to pass on that it was stopped, and no half-made verdict gets into a cache.
    pub fn finish_unless_cancelled<T>(
        &self,
        cancellation: &Cancellation,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        let outer = self.cancellation.replace(cancellation.clone());
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut work = pin!(work);
            while !cancellation.is_cancelled() {
                if let Some(result) = work::step(work.as_mut()) {
                    return Some(result);
                }
            }
            None
        }));
        self.cancellation.replace(outer);
        match outcome {
            Ok(result) => result,
            Err(cause) if cause.is::<Cancelled>() => None,
            Err(panic) => resume_unwind(panic),
        }
    }

    /// The one that it works under, for a thread that helps it.
    #[cfg(feature = "threads")]
    pub fn cancellation(&self) -> Cancellation {
        self.cancellation.borrow().clone()
    }

    /// Loops call this if one step of the work can spend long in them.
    pub fn stop_if_cancelled(&self) {
        if self.cancellation.borrow().is_cancelled() {
            resume_unwind(Box::new(Cancelled));
        }
    }

    /// Lets it remember the flights of a whole stage for as long as the result lives.
    ///
    /// A long stage is proven several times over. In a cache that can't hold one proof, each would be simulated anew.
    pub fn make_room_for(&self, tiles: usize) -> ExtraRoom<'_> {
        self.flights.borrow_mut().add_room(tiles);
        ExtraRoom { prover: self, tiles }
    }
}

pub(crate) struct ExtraRoom<'a> {
    prover: &'a Prover,
    tiles: usize,
}

impl Drop for ExtraRoom<'_> {
    fn drop(&mut self) {
        self.prover.flights.borrow_mut().give_back_room(self.tiles);
    }
}
