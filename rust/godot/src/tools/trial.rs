//! Tries a hand-made level in a second Godot, for the dock and the `adopt` command.

use foothold_core::Movement;

use super::child::{Child, ChildError};
use crate::actors::controls::Controls;
use crate::adoption::findings::Findings;
use crate::adoption::observed::Observed;

/// Why a level could not be tried.
#[derive(Clone, Debug, thiserror::Error)]
pub enum TrialError {
    #[error(transparent)]
    Child(#[from] ChildError),
    #[error(transparent)]
    Profile(#[from] foothold_core::Error),
    #[error(
        "the player can't be measured: {error}. If another scene starts this level, adopt that one"
    )]
    NotMeasured { error: ChildError },
    #[error(
        "the second Godot's answer can't be read: use the same Foothold in both, and try again"
    )]
    UnreadableAnswer,
}

/// What a second Godot found out about a level.
#[derive(Clone)]
pub struct TrialResult {
    pub observed: Observed,
    pub profile: Movement,
    pub actions: [String; 7],
    /// Where the character is unlike any profile.
    pub notes: Vec<String>,
}

impl TrialResult {
    pub fn apply_to(&self, findings: &mut Findings) {
        findings.profile = self.profile.clone();
        findings.actions = self.actions.clone();
    }
}

/// Measures the character and tries the game's rules, side by side.
pub struct LevelTrial {
    children: [Child; 2],
    outcomes: [Option<Result<String, ChildError>>; 2],
    /// How to measure the player in its own scene, if that fails in the level.
    alone: Option<Vec<String>>,
}

impl LevelTrial {
    /// `file` holds the level that the findings are of.
    pub fn start(file: &str, findings: &Findings) -> Result<Self, TrialError> {
        let tile = findings.tile_size().round().to_vector2i();
        let player = format!("--player={}", findings.level().get_path_to(&findings.player));
        let named = Controls::ROLES
            .into_iter()
            .zip(&findings.actions)
            .map(|(name, action)| format!("--{name}={action}"));
        let options: Vec<String> =
            named.chain([format!("--tile-size={}x{}", tile.x, tile.y)]).collect();
        let measure = |arguments: &[&str]| {
            ["measure"]
                .iter()
                .chain(arguments)
                .map(|text| (*text).to_owned())
                .chain(options.clone())
                .collect::<Vec<_>>()
        };
        let own_file = findings.player.get_scene_file_path().to_string();
        Ok(Self {
            children: [
                Child::start(&measure(&[file, &player]))?,
                Child::start(&["probe".into(), file.into(), player.clone()])?,
            ],
            outcomes: [None, None],
            alone: (!own_file.is_empty()).then(|| measure(&[&own_file])),
        })
    }

    pub fn progress(&self) -> f64 {
        self.children.iter().map(|child| child.progress).sum::<f64>() / 2.0
    }

    pub fn poll(&mut self) -> Option<Result<TrialResult, TrialError>> {
        for (child, outcome) in self
            .children
            .iter_mut()
            .zip(&mut self.outcomes)
            .filter(|(_, outcome)| outcome.is_none())
        {
            *outcome = child.poll();
        }
        if let Some(arguments) = self.alone.take_if(|_| matches!(self.outcomes[0], Some(Err(_)))) {
            self.outcomes[0] =
                Child::start(&arguments).map(|child| self.children[0] = child).err().map(Err);
        }
        let [Some(measured), Some(probed)] = self.outcomes.clone() else { return None };
        Some(self.read(measured, probed))
    }

    fn read(
        &self,
        measured: Result<String, ChildError>,
        probed: Result<String, ChildError>,
    ) -> Result<TrialResult, TrialError> {
        let measured = measured.map_err(|error| TrialError::NotMeasured { error })?;

        Ok(TrialResult {
            profile: Movement::from_json(measured.as_bytes())?,
            observed: Observed::from_text(&probed?).ok_or(TrialError::UnreadableAnswer)?,
            actions: self.children[0]
                .actions
                .clone()
                .try_into()
                .map_err(|_| TrialError::UnreadableAnswer)?,
            notes: self.children[0].notes.clone(),
        })
    }
}
