//! What the tools answer in an exported game.

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NeedsEditor {
    #[error(
        "this needs Godot's editor program, and does not run in an exported game: do it beforehand, and ship the result"
    )]
    SecondGodot,
    #[error("baking needs Godot's editor program: bake before you export")]
    Baking,
}

/// Stands in for `Child` in the game's library, where it can never be started.
#[cfg(not(feature = "editor"))]
pub struct NoChild {
    pub progress: f64,
    pub notes: Vec<String>,
    pub actions: Vec<String>,
    pub largest_difference: f64,
}

#[cfg(not(feature = "editor"))]
impl NoChild {
    pub fn start(_arguments: &[String]) -> Result<Self, NeedsEditor> {
        Err(NeedsEditor::SecondGodot)
    }

    pub fn poll(&mut self) -> Option<Result<String, NeedsEditor>> {
        Some(self.wait())
    }

    pub fn wait(&mut self) -> Result<String, NeedsEditor> {
        Err(NeedsEditor::SecondGodot)
    }
}
