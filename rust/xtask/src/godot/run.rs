//! Runs Godot without a window and under a time limit, since a script error can leave it running for ever.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::log::Log;
use super::{Godot, screen};
use crate::report::Report;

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
        let (reader, writer) = std::io::pipe()?;
        let mut child =
            self.command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
        drop(self.command);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        let (deadline, mut log) = (Instant::now() + self.limit, Log::default());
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
