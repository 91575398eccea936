//! A run's seed and level, which outlive the scene that their generator is in.

use godot::classes::Engine;
use godot::prelude::*;

use crate::engine::{random_seed, read_meta};

/// Metadata of the engine: each run by its name.
const RUNS: &str = "_foothold_runs";

/// Metadata of the engine, which an adopted level's rules set before they load the scene again for
/// the next level.
const WON: &str = "level_was_won";

#[derive(Clone, Copy)]
pub struct SavedRun {
    pub seed: i64,
    pub level: u32,
}

impl SavedRun {
    pub fn fresh() -> Self {
        Self { seed: random_seed(), level: 0 }
    }

    /// The run with this name. A new one begins if there is none.
    pub fn named(name: &GString) -> Self {
        let saved = runs().get(name).and_then(|saved| saved.try_to::<Vector2i>().ok());
        saved.map_or_else(
            || Self::fresh().kept_as(name),
            |saved| Self { seed: saved.x.into(), level: saved.y as u32 },
        )
    }

    pub fn has_begun(name: &GString) -> bool {
        runs().contains_key(name)
    }

    /// Whether an adopted level has been won since the last call.
    pub fn take_win() -> bool {
        let is_won = Engine::singleton().has_meta(WON);
        if is_won {
            Engine::singleton().remove_meta(WON);
        }
        is_won
    }

    pub fn kept_as(self, name: &GString) -> Self {
        let mut runs = runs();
        runs.set(name, Vector2i::new(self.seed as i32, self.level as i32));
        Engine::singleton().set_meta(RUNS, &runs.to_variant());
        self
    }
}

fn runs() -> VarDictionary {
    read_meta(&Engine::singleton(), RUNS).unwrap_or_default()
}
