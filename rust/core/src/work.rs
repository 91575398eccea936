//! Lets long work be done in slices, or be stopped from another thread.
//!
//! Long work is an `async` function that awaits [`pause`] between its steps. It waits for nothing,
//! so it needs no runtime: the caller does one step after another for as long as it has time.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Waker};

/// Long work that has not been done yet. In its box it is compiled here, and not again in each crate that does it.
pub type Work<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Ends a step of long work.
pub(crate) async fn pause() {
    let mut has_paused = false;
    let once = |_: &mut Context| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    };
    std::future::poll_fn(once).await;
}

/// Does one step of some work. It gives the result if that was the last step.
pub fn step<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does all of some work now.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = step(work.as_mut()) {
            return result;
        }
    }
}

/// A switch that its clones share. See `Generator::finish_unless_cancelled`.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Stops all the work that it is given to, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called on it or on a clone.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
