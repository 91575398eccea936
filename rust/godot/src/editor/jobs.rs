//! Work on other threads.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::engine::task::{Task, TaskCrashed};

pub struct JobResults<T> {
    pub results: Vec<T>,
    /// Whether no more will come.
    pub is_over: bool,
}

/// Results that come one by one. Dropping it stops the work.
pub struct Job<T> {
    results: Receiver<T>,
    _task: Task<()>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl Iterator<Item = T> + Send + 'static) -> Self {
        let (sender, results) = channel();
        Self {
            results,
            _task: Task::start(move || {
                for result in work {
                    if sender.send(result).is_err() {
                        break;
                    }
                }
            }),
        }
    }

    /// The results that have come since the last call.
    pub fn collect(&self) -> JobResults<T> {
        let mut results = Vec::new();
        loop {
            match self.results.try_recv() {
                Ok(result) => results.push(result),
                Err(end) => {
                    return JobResults { results, is_over: end == TryRecvError::Disconnected };
                }
            }
        }
    }
}

impl<T: Send + 'static, E: From<TaskCrashed> + Send + 'static> Job<Result<T, E>> {
    /// The one result, once it has come or its thread has ended without it.
    pub fn outcome(&self) -> Option<Result<T, E>> {
        let JobResults { mut results, is_over } = self.collect();
        results.pop().or_else(|| is_over.then(|| Err(TaskCrashed.into())))
    }
}
