//! Work that must not hold up a frame, such as `generate_async()` and a run's next chapter.
//!
//! One worker thread does all of it. Where there are no threads, it is done in slices on the main
//! thread.

#[cfg(feature = "threads")]
mod worker;

use std::pin::Pin;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use foothold_core::Generator;
use foothold_core::work::{self, Cancellation};
#[cfg(feature = "itest")]
pub use worker::Worker;

use crate::engine::with_lasting;

/// How long one task works in a frame, if there is no worker. A step that has begun is finished.
const SLICE: Duration = Duration::from_millis(4);

/// Work that has begun. It stays on its thread, since it uses that thread's generator.
type Steps = Pin<Box<dyn Future<Output = ()>>>;
/// Work that has not begun.
type Work = Box<dyn FnOnce(Generator) -> Steps + Send>;

/// The generator for work that is done at once, on the caller's thread.
pub fn own_generator() -> Generator {
    with_lasting(|kept: &mut Generator| kept.clone()).unwrap_or_else(Generator::of_this_thread)
}

/// The work ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("generation stopped on a fault in Foothold: report the seed and the settings")]
pub struct TaskCrashed;

/// Work with one result. Dropping it stops the work.
pub struct Task<T> {
    cancellation: Cancellation,
    results: Receiver<T>,
    outcome: Option<Result<T, TaskCrashed>>,
    /// What is left to do, if the worker has not taken it.
    slices: Option<Steps>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl AsyncFnOnce(Generator) -> T + Send + 'static) -> Self {
        let (sender, results) = channel();
        let work: Work = Box::new(move |generator| {
            // Sending fails only if nobody wants the result any more.
            Box::pin(async move { drop(sender.send(work(generator).await)) })
        });
        let cancellation = Cancellation::default();
        #[cfg(feature = "threads")]
        let left_over = worker::hand_over(work, &cancellation).err();
        #[cfg(not(feature = "threads"))]
        let left_over = Some(work);
        let slices = left_over.map(|work| work(own_generator()));
        Self { cancellation, results, outcome: None, slices }
    }

    /// Call it once in each frame, since that is when a slice of the work is done.
    pub fn poll(&mut self) -> bool {
        let began = Instant::now();
        while self.slices.is_some() && began.elapsed() < SLICE {
            self.slices.take_if(|steps| work::step(steps.as_mut()).is_some());
        }
        if self.outcome.is_none() {
            self.outcome = match self.results.try_recv() {
                Ok(result) => Some(Ok(result)),
                Err(TryRecvError::Disconnected) => Some(Err(TaskCrashed)),
                Err(TryRecvError::Empty) => None,
            };
        }
        self.outcome.is_some()
    }

    /// Waits for the result.
    pub fn join(mut self) -> Result<T, TaskCrashed> {
        if let Some(steps) = self.slices.take() {
            work::finish(steps);
        }
        self.outcome.take().unwrap_or_else(|| self.results.recv().map_err(|_| TaskCrashed))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}
