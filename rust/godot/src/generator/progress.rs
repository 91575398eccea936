//! Moves a run on from level to level, and keeps a campaign's progress in memory and in its file.

use foothold_core::campaign::Progress;
use godot::classes::{Engine, FileAccess, Json};
use godot::global::Error;
use godot::prelude::*;

use super::MapGenerator;
use super::saved_run::SavedRun;
use crate::engine::{announce_later, in_editor, on_disk, read_meta};

/// Metadata: the entry of the campaign that the dock's Play begins at.
pub const FIRST_LEVEL: &str = "_foothold_first_level";
/// Metadata of the engine: the progress of each run, by its name.
const PROGRESS: &str = "_foothold_progress";
/// The keys of one run's progress. `REFUSED` is set while its file could not be read.
const FINISHED: &str = "finished";
const DATA: &str = "data";
const REFUSED: &str = "refused";

/// Why progress was not saved or loaded.
#[derive(Debug, thiserror::Error)]
enum ProgressError {
    #[error("progress_file is empty: set it to a path such as user://progress.json")]
    NoFile,
    #[error("{path} can't be read: check that it exists, or save the progress first")]
    Unreadable { path: GString },
    #[error("{path} can't be written ({error}): use a path in user://")]
    Unwritable { path: GString, error: std::io::Error },
    #[error(
        "{path} is left as it is, and the game saves nothing by itself until start_new_run(): {error}"
    )]
    Damaged { path: GString, error: foothold_core::Error },
    #[error(
        "progress_data can't be saved, since {0}: keep to texts, numbers, arrays and dictionaries"
    )]
    BadData(foothold_core::Error),
}

fn code_of(outcome: Result<(), ProgressError>) -> Error {
    match outcome.inspect_err(|error| godot_error!("{error}")) {
        Ok(()) => Error::OK,
        Err(ProgressError::NoFile) => Error::ERR_UNCONFIGURED,
        Err(ProgressError::Unreadable { .. }) => Error::ERR_FILE_CANT_READ,
        Err(ProgressError::Unwritable { .. }) => Error::ERR_FILE_CANT_WRITE,
        Err(ProgressError::Damaged { .. }) => Error::ERR_FILE_CORRUPT,
        Err(ProgressError::BadData(_)) => Error::ERR_INVALID_DATA,
    }
}

#[godot_api(secondary)]
impl MapGenerator {
    /// Writes `level_index`, `levels_finished` and `progress_data` to `progress_file`. If that
    /// fails, the old file stays whole.
    #[func]
    fn save_progress(&self) -> Error {
        code_of(self.write_progress())
    }

    /// Reads `progress_file`. It builds no level, so call `generate()` next. On an error nothing
    /// changes.
    #[func]
    fn load_progress(&mut self) -> Error {
        code_of(self.read_progress())
    }
}

impl MapGenerator {
    /// Goes on to a level. Tells whether there is one, which is not so after a campaign's last.
    pub(super) fn go_on_to(&mut self, level: i64) -> bool {
        let count = self.level_count().map(|count| count as i64);
        let last = count.map_or(level, |count| count - 1);
        self.set_level_index(level.min(last));
        if let Some(count) = count {
            self.finish_levels(level.min(count));
        }
        level <= last
    }

    /// Finds the level that is due as the scene loads.
    pub(super) fn take_up_the_run(&mut self) {
        if self.campaign.is_some() {
            self.resume();
        }
        // Only the first load begins there, since a won level may load the scene again.
        let first = read_meta::<i64>(&self.base(), FIRST_LEVEL);
        if let Some(level) = first.filter(|_| !SavedRun::has_begun(&self.run_name)) {
            self.set_level_index(level);
        }
        if SavedRun::take_win() && !self.go_on_to(self.get_level_index() + 1) {
            announce_later(&self.to_gd(), "campaign_finished", &[]);
        }
    }

    pub(super) fn finished_count(&self) -> i64 {
        self.progress().get(FINISHED).and_then(|count| count.try_to().ok()).unwrap_or(0)
    }

    pub(super) fn data(&self) -> VarDictionary {
        self.progress().get(DATA).and_then(|data| data.try_to().ok()).unwrap_or_default()
    }

    pub(super) fn replace_data(&self, data: &VarDictionary) {
        self.progress().set(DATA, data);
    }

    /// Loads the file, if there is one and this run has not begun yet.
    fn resume(&mut self) {
        let has_begun = all_progress().contains_key(&self.run_name);
        if !has_begun && !in_editor() && FileAccess::file_exists(&self.progress_file) {
            self.load_progress();
        }
    }

    /// Counts the levels before this one as finished, and saves if there is a file for that.
    fn finish_levels(&self, count: i64) {
        let mut progress = self.progress();
        progress.set(FINISHED, count.max(self.finished_count()));
        if !self.progress_file.is_empty() && !progress.contains_key(REFUSED) {
            self.save_progress();
        }
    }

    pub(super) fn forget_progress(&self) {
        all_progress().set(&self.run_name, &vdict! { DATA => &VarDictionary::new() });
    }

    /// This run's. Changes to it are kept.
    fn progress(&self) -> VarDictionary {
        if !all_progress().contains_key(&self.run_name) {
            self.forget_progress();
        }
        all_progress().get(&self.run_name).and_then(|own| own.try_to().ok()).unwrap_or_default()
    }

    fn progress_path(&self) -> Result<GString, ProgressError> {
        Some(self.progress_file.clone())
            .filter(|path| !path.is_empty())
            .ok_or(ProgressError::NoFile)
    }

    fn write_progress(&self) -> Result<(), ProgressError> {
        let path = self.progress_path()?;
        let data = self.data().to_variant();
        let progress = Progress {
            level_index: self.get_level_index() as u32,
            levels_finished: self.finished_count() as u32,
            data: Json::stringify_ex(&data).full_precision(true).done().to_string(),
        };
        let text = progress.to_json().map_err(ProgressError::BadData)?;
        let file = on_disk(&path.to_string());
        file.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| foothold_core::files::write_whole(&file, text.as_bytes()))
            .map_err(|error| ProgressError::Unwritable { path, error })?;
        self.progress().remove(REFUSED);
        Ok(())
    }

    fn read_progress(&mut self) -> Result<(), ProgressError> {
        let path = self.progress_path()?;
        if !FileAccess::file_exists(&path) {
            return Err(ProgressError::Unreadable { path });
        }
        let read = Progress::from_json(FileAccess::get_file_as_bytes(&path).as_slice());
        let Progress { level_index, levels_finished, data } = read.map_err(|error| {
            self.progress().set(REFUSED, true);
            ProgressError::Damaged { path, error }
        })?;
        self.set_level_index(level_index.into());
        let progress = vdict! { FINISHED => levels_finished, DATA => &Json::parse_string(&data) };
        all_progress().set(&self.run_name, &progress);
        Ok(())
    }
}

fn all_progress() -> VarDictionary {
    read_meta(&Engine::singleton(), PROGRESS).unwrap_or_else(|| {
        let all = VarDictionary::new();
        Engine::singleton().set_meta(PROGRESS, &all.to_variant());
        all
    })
}
