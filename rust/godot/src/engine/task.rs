//! Work on a thread of its own, which stops when nobody wants its result any more.

use std::thread::JoinHandle;

use foothold_core::cancel::Cancellation;

/// The thread ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("generation stopped on a fault in Foothold: report the seed and the settings")]
pub struct TaskCrashed;

pub struct Task<T> {
    cancellation: Cancellation,
    thread: Option<JoinHandle<Option<T>>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let cancellation = Cancellation::default();
        let own = cancellation.clone();
        Self { cancellation, thread: Some(std::thread::spawn(move || own.run(work))) }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the result.
    pub fn join(mut self) -> Result<T, TaskCrashed> {
        self.thread.take().and_then(|thread| thread.join().ok()?).ok_or(TaskCrashed)
    }
}

impl<T> Drop for Task<T> {
    /// A thread must not outlive the library whose code it runs.
    fn drop(&mut self) {
        self.cancellation.cancel();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
