//! Work on other threads.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;

/// Results that come one by one. Dropping it cancels the rest.
pub struct Job<T>(Receiver<T>);

impl<T> Job<T> {
    /// The results that have come since the last call, and whether that was all.
    pub fn collect(&self) -> (Vec<T>, bool) {
        let mut results = Vec::new();
        loop {
            match self.0.try_recv() {
                Ok(result) => results.push(result),
                Err(end) => return (results, end == TryRecvError::Disconnected),
            }
        }
    }
}

impl<T> Job<Result<T, String>> {
    /// The one result, once it has come or its thread has ended without it.
    pub fn outcome(&self) -> Option<Result<T, String>> {
        let (mut results, is_over) = self.collect();
        let crashed = "generation stopped on a fault in Foothold: report the seed and the settings";
        results.pop().or_else(|| is_over.then(|| Err(crashed.into())))
    }
}

#[derive(Default)]
pub struct Crew(Vec<JoinHandle<()>>);

impl Crew {
    pub fn start<T: Send + 'static>(
        &mut self,
        mut work: impl Iterator<Item = T> + Send + 'static,
    ) -> Job<T> {
        let (sender, results) = channel();
        self.0.retain(|thread| !thread.is_finished());
        self.0
            .push(std::thread::spawn(move || _ = work.try_for_each(|result| sender.send(result))));
        Job(results)
    }
}

impl Drop for Crew {
    /// A thread must not outlive the library whose code it runs.
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}
