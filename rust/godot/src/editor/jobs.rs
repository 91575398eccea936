//! The dock's background work, which may give its results one by one.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use crate::background::{Task, TaskCrashed};
use foothold_core::Generator;

pub struct JobResults<T> {
    pub results: Vec<T>,
    /// Whether no more will come.
    pub is_over: bool,
}

/// Results that come one by one. Dropping it stops the work.
pub struct Job<T> {
    results: Receiver<T>,
    task: Task<()>,
}

impl<T: Send + 'static> Job<T> {
    /// For work with one result.
    pub fn start(work: impl AsyncFnOnce(Generator) -> T + Send + 'static) -> Self {
        Self::start_many(async move |generator, results| drop(results.send(work(generator).await)))
    }

    pub fn start_many(work: impl AsyncFnOnce(Generator, Sender<T>) + Send + 'static) -> Self {
        let (sender, results) = channel();
        Self { results, task: Task::start(async move |generator| work(generator, sender).await) }
    }

    /// The results that have come since the last call.
    pub fn collect(&mut self) -> JobResults<T> {
        self.task.poll();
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
    /// The one result, once it has come or its work has ended without it.
    pub fn outcome(&mut self) -> Option<Result<T, E>> {
        let JobResults { mut results, is_over } = self.collect();
        results.pop().or_else(|| is_over.then(|| Err(TaskCrashed.into())))
    }
}
