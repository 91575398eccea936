//! Lets one thread stop the generating or proving that another is doing.
//!
//! The work unwinds to [`Cancellation::run`] without a panic's message. So no step has to pass on
//! that it was stopped, and no half-made verdict gets into a cache.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static CURRENT: RefCell<Option<Cancellation>> = const { RefCell::new(None) };
}

/// A switch that its clones share.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

struct Cancelled;

impl Cancellation {
    /// Stops all that runs under it, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Does the work on this thread. None if it was stopped.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        let outcome = catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(outer);
        match outcome {
            Ok(result) => Some(result),
            Err(cause) if cause.is::<Cancelled>() => None,
            Err(panic) => resume_unwind(panic),
        }
    }

    /// The one that this thread works under, for a thread that helps it.
    pub(crate) fn current() -> Self {
        CURRENT.with_borrow(Clone::clone).unwrap_or_default()
    }
}

/// Every loop whose work grows with a map's size calls this.
pub(crate) fn stop_if_cancelled() {
    let is_set = |current: &Cancellation| current.0.load(Ordering::Relaxed);
    if CURRENT.with_borrow(|current| current.as_ref().is_some_and(is_set)) {
        resume_unwind(Box::new(Cancelled));
    }
}
