//! Counts what passed and keeps what failed.

use anyhow::Result;

#[derive(Default)]
pub struct Report {
    pub passed: usize,
    pub failures: Vec<String>,
}

/// A failure whose messages have been printed.
#[derive(Debug)]
pub struct AlreadyReported;

impl std::fmt::Display for AlreadyReported {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("see the failures above")
    }
}

impl std::error::Error for AlreadyReported {}

impl Report {
    pub fn fail(&mut self, name: &str, why: &str) {
        self.failures.push(format!("FAILED {name}\n    {why}"));
    }

    /// Counts a step as one check.
    pub fn check(&mut self, name: &str, outcome: Result<()>) {
        self.merge(name, outcome.map(|()| Self { passed: 1, failures: Vec::new() }));
    }

    /// Adds a step's own counts, or one failure if it could not run.
    pub fn merge(&mut self, name: &str, outcome: Result<Self>) {
        match outcome {
            Ok(other) => self.add(other),
            Err(error) => self.fail(name, &format!("{error:#}")),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.passed += other.passed;
        self.failures.extend(other.failures);
    }

    pub fn into_result(self) -> Result<()> {
        anyhow::ensure!(self.failures.is_empty(), "{}", self.failures.join("\n"));
        Ok(())
    }

    /// Prints the failures, and the counts as the last line.
    pub fn conclude(self) -> Result<()> {
        self.failures.iter().for_each(|failure| println!("{failure}"));
        println!("{} passed, {} failed", self.passed, self.failures.len());
        if self.failures.is_empty() { Ok(()) } else { Err(AlreadyReported.into()) }
    }
}
