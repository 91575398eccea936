//! Runs jobs on every core.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::report::Report;

pub fn in_parallel(jobs: Vec<String>, run: impl Fn(&str) -> Result<Report> + Sync) -> Report {
    let jobs = Mutex::new(jobs.into_iter());
    let report = Mutex::new(Report::default());
    std::thread::scope(|scope| {
        for _ in 0..cores() {
            scope.spawn(|| {
                while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
                    let outcome = run(&job);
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
