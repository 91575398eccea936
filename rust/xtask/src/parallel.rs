//! Runs jobs on every core.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;

use crate::report::Report;

/// Prints how long each job took.
pub fn in_parallel(jobs: Vec<String>, run: impl Fn(&str) -> Result<Report> + Sync) -> Report {
    let jobs = Mutex::new(jobs.into_iter());
    let report = Mutex::new(Report::default());
    std::thread::scope(|scope| {
        for _ in 0..cores() {
            scope.spawn(|| {
                while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
                    let began = Instant::now();
                    let outcome = run(&job);
                    println!("{job}: {} s", began.elapsed().as_secs());
                    report.lock().unwrap_or_else(PoisonError::into_inner).merge(&job, outcome);
                }
            });
        }
    });
    report.into_inner().unwrap_or_else(PoisonError::into_inner)
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs two jobs side by side.
pub fn join<A: Send, B>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let first = scope.spawn(one);
        let second = other();
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}
