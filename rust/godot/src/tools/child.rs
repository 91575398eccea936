//! Runs one of the addon's commands in a headless Godot of its own, so that the game's scripts
//! can't harm the caller.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use godot::classes::{Engine, Os};
use godot::prelude::*;
use tempfile::{NamedTempFile, TempDir};

use super::needs_editor::NeedsEditor;
use crate::engine::{addon_folder, on_disk};

/// Begins each line that is meant for the caller. The game may print whatever it likes.
const MARK: &str = "@foothold ";
/// A child that reports nothing for this long has hung.
const SILENCE: Duration = Duration::from_secs(60);

/// Where Godot looks for the folder that `user://` is in.
const USER_DATA_VARIABLE: &str = if cfg!(windows) {
    "APPDATA"
} else if cfg!(target_os = "macos") {
    "HOME"
} else {
    "XDG_DATA_HOME"
};

/// Why a second Godot gave no result.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ChildError {
    #[error(transparent)]
    NeedsEditor(#[from] NeedsEditor),
    #[error(
        "a second Godot can't be started ({error}): check that the editor's program can be run"
    )]
    NotStarted { error: Arc<std::io::Error> },
    #[error(
        "the second Godot ended early: check that the game does not quit or crash when it runs headless"
    )]
    EndedEarly,
    #[error("the second Godot hung: check the game's scripts for a loop that waits without end")]
    Hung,
    #[error("{0}")]
    Reported(String),
    #[error("{failure}. The game logged \"{logged}\"")]
    AfterScriptError { failure: Box<ChildError>, logged: String },
}

/// Sends a line from the child to its parent. `kind` is `alive`, `progress`, `action`,
/// `difference` or `note`, and at the end `result` or `error`.
pub fn tell(kind: &str, text: &str) {
    // The game may have left a line unfinished.
    print_line(&format!("\n{MARK}{kind} {}", text.replace('\n', " ")));
}

/// Prints directly to standard output, since a project can switch off Godot's own printing.
pub fn print_line(text: &str) {
    std::io::stdout().write_all(format!("{text}\n").as_bytes()).ok();
}

pub struct Child {
    process: std::process::Child,
    /// Its output goes to a file. A pipe would stay open for as long as any process that the game
    /// starts.
    output: BufReader<File>,
    _output_file: NamedTempFile,
    /// The line that it is still writing.
    unfinished: Vec<u8>,
    heard: Instant,
    /// The first error that one of the game's scripts logged.
    script_error: Option<String>,
    pub progress: f64,
    pub notes: Vec<String>,
    /// The input actions that moved a measured player, in the order of `Controls::ROLES`.
    pub actions: Vec<String>,
    /// How far that player got from where its profile puts it, in tiles.
    pub largest_difference: f64,
    /// Stands in for the user's data folder, so that a game that is won or lost here saves nothing
    /// there.
    _user_data: TempDir,
}

impl Child {
    pub fn start(arguments: &[String]) -> Result<Self, ChildError> {
        if !Os::singleton().has_feature("editor") {
            return Err(NeedsEditor::SecondGodot.into());
        }
        let failed = |error| ChildError::NotStarted { error: Arc::new(error) };
        let file = NamedTempFile::new().map_err(failed)?;
        let writer = || file.as_file().try_clone().map_err(failed);
        let user_data = TempDir::new().map_err(failed)?;
        let rate = Engine::singleton().get_physics_ticks_per_second().to_string();
        let process = Command::new(Os::singleton().get_executable_path().to_string())
            .args(["--headless", "--fixed-fps", &rate, "--path"])
            .arg(on_disk("res://"))
            .args([&format!("{}/command.tscn", addon_folder()), "--", "--child"])
            .args(arguments)
            .env(USER_DATA_VARIABLE, user_data.path())
            .stdin(Stdio::null())
            .stdout(writer()?)
            .stderr(writer()?)
            .spawn()
            .map_err(failed)?;
        Ok(Self {
            process,
            output: BufReader::new(file.reopen().map_err(failed)?),
            _output_file: file,
            unfinished: Vec::new(),
            heard: Instant::now(),
            script_error: None,
            progress: 0.0,
            notes: Vec::new(),
            actions: Vec::new(),
            largest_difference: 0.0,
            _user_data: user_data,
        })
    }

    /// The outcome, once there is one.
    pub fn poll(&mut self) -> Option<Result<String, ChildError>> {
        let has_ended = !matches!(self.process.try_wait(), Ok(None));
        // The number of lines is limited, since a script may log an error in every tick and never
        // let this return.
        for _ in 0..100_000 {
            let Some(line) = self.next_line() else {
                if has_ended {
                    return Some(Err(self.explained(ChildError::EndedEarly)));
                }
                break;
            };
            let Some((kind, text)) =
                line.strip_prefix(MARK).map(|told| told.split_once(' ').unwrap_or((told, "")))
            else {
                self.script_error =
                    self.script_error.take().or(line.starts_with("SCRIPT ERROR").then_some(line));
                continue;
            };
            self.heard = Instant::now();
            match kind {
                "progress" => self.progress = text.parse().unwrap_or(self.progress),
                "alive" => {}
                "difference" => self.largest_difference = text.parse().unwrap_or_default(),
                "action" => self.actions.push(text.into()),
                "note" => self.notes.push(text.into()),
                "result" => return Some(Ok(text.into())),
                _ => return Some(Err(self.explained(ChildError::Reported(text.into())))),
            }
        }
        (self.heard.elapsed() > SILENCE).then(|| Err(self.explained(ChildError::Hung)))
    }

    /// The outcome of the test of a measured profile, as a sentence.
    pub fn describe_fit(&self) -> String {
        let tiles = self.largest_difference;
        format!("In fresh moves it was at most {tiles:.2} tiles from where this profile puts it.")
    }

    fn next_line(&mut self) -> Option<String> {
        self.output.read_until(b'\n', &mut self.unfinished).ok()?;
        let line =
            self.unfinished.ends_with(b"\n").then(|| std::mem::take(&mut self.unfinished))?;
        Some(String::from_utf8_lossy(&line).trim().to_owned())
    }

    pub fn wait(&mut self) -> Result<String, ChildError> {
        loop {
            match self.poll() {
                Some(outcome) => return outcome,
                None => std::thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    fn explained(&self, failure: ChildError) -> ChildError {
        match self.script_error.clone() {
            Some(logged) => ChildError::AfterScriptError { failure: Box::new(failure), logged },
            None => failure,
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Both fail only if the process is gone already.
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
