//! Work on other threads.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::engine::task::{Task, TaskCrashed};

/// Results that come one by one. Dropping it stops the work.
pub struct Job<T> {
    results: Receiver<T>,
    _task: Task<()>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(mut work: impl Iterator<Item = T> + Send + 'static) -> Self {
        let (sender, results) = channel();
        Self {
            results,
            _task: Task::start(move || _ = work.try_for_each(|result| sender.send(result))),
        }
    }

    /// The results that have come since the last call, and whether that was all.
    pub fn collect(&self) -> (Vec<T>, bool) {
        let mut results = Vec::new();
        loop {
            match self.results.try_recv() {
                Ok(result) => results.push(result),
                Err(end) => return (results, end == TryRecvError::Disconnected),
            }
        }
    }
}

impl<T: Send + 'static, E: From<TaskCrashed> + Send + 'static> Job<Result<T, E>> {
    /// The one result, once it has come or its thread has ended without it.
    pub fn outcome(&self) -> Option<Result<T, E>> {
        let (mut results, is_over) = self.collect();
        results.pop().or_else(|| is_over.then(|| Err(TaskCrashed.into())))
    }
}
