//! Runs Godot without a window and under a time limit, since a script error can leave it running for ever.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::log::{Closed, Log};
use super::{Godot, screen};
use crate::report::Report;

/// The variable that makes a suite run one test alone.
const ONLY_TEST: &str = "FOOTHOLD_ONLY_TEST";

pub struct Run {
    command: Command,
    limit: Duration,
    needs_marker: bool,
}

impl Godot {
    pub fn headless(&self, project: &Path, arguments: &[&str]) -> Run {
        let mut command = self.command(project);
        command.args(["--headless", "--no-header"]).args(arguments);
        Run::of(command)
    }

    pub fn on_screen(&self, project: &Path, arguments: &[&str]) -> Run {
        let mut command = screen::around(&self.command(project));
        command.args(arguments);
        Run::of(command)
    }

    /// Runs a script as fast as the machine can, one physics tick a frame. It must end by printing `DONE`.
    pub fn script(&self, project: &Path, script: &str, arguments: &[&str]) -> Run {
        self.headless(
            project,
            &[&["--fixed-fps", "60", "--script", script, "--"], arguments].concat(),
        )
        .until_done()
    }
}

impl Run {
    /// Any program whose output is Godot's.
    pub fn of(command: Command) -> Self {
        Self { command, limit: Duration::from_secs(300), needs_marker: false }
    }

    pub fn within(self, limit: Duration) -> Self {
        Self { limit, ..self }
    }

    pub fn until_done(self) -> Self {
        Self { needs_marker: true, ..self }
    }

    pub fn finish(mut self) -> Result<Report> {
        let Closed { mut report, tests, leaks } = self.run()?;
        if !leaks.is_empty() {
            let process = self.process();
            let culprits = self.leaking_among(&tests)?;
            report
                .fail(&format!("a leak in {process}"), &[leaks, culprits].concat().join("\n    "));
        }
        Ok(report)
    }

    /// Godot tells of leaks only as it exits, so each test gets a process of its own.
    fn leaking_among(&mut self, tests: &[String]) -> Result<Vec<String>> {
        let mut culprits = Vec::new();
        for test in tests {
            self.command.env(ONLY_TEST, test);
            if !self.run()?.leaks.is_empty() {
                culprits.push(format!("the test {test} leaks when it is run alone"));
            }
        }
        if culprits.is_empty() && !tests.is_empty() {
            culprits.push(format!(
                "no test leaks when it is run alone; the process ran {}",
                tests.join(", ")
            ));
        }
        Ok(culprits)
    }

    /// Its command line, without the program's folder.
    fn process(&self) -> String {
        let program = Path::new(self.command.get_program()).file_name().unwrap_or_default();
        let words = std::iter::once(program).chain(self.command.get_args());
        format!("`{}`", words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
    }

    fn run(&mut self) -> Result<Closed> {
        let (reader, writer) = std::io::pipe()?;
        let mut child =
            self.command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
        // The pipe ends only when the command has let go of it too.
        self.command.stdout(Stdio::null()).stderr(Stdio::null());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        let deadline = Instant::now() + self.limit;
        let mut log = Log::of(&self.process());
        loop {
            match lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if Instant::now() < deadline => {
                    log.read(String::from_utf8_lossy(&line).trim_end())
                }
                Err(RecvTimeoutError::Disconnected) => break,
                _ => {
                    log.fault(format!("Godot was stopped after {} s", self.limit.as_secs()));
                    child.kill()?;
                    break;
                }
            }
        }
        let status = child.wait()?;
        if !status.success() {
            log.fault(format!("Godot ended with {status}"));
        }
        Ok(log.close(self.needs_marker))
    }
}

/// A process that leaks on purpose has to be named, with its one test that leaks.
pub fn check_that_leaks_are_named(godot: &Godot, project: &Path) -> Result<()> {
    let failures = godot.script(project, "fixtures/leaks.gd", &[]).finish()?.failures.join("\n");
    let is_named =
        failures.contains("fixtures/leaks.gd") && failures.contains("leaks.a_cycle leaks");
    anyhow::ensure!(
        is_named && !failures.contains("leaks.a_clean_one"),
        "the report was: {failures}"
    );
    Ok(())
}
