use foothold_core::Movement;
use godot::prelude::*;

#[cfg(feature = "editor")]
use super::child::{Child, ChildError};
#[cfg(not(feature = "editor"))]
use super::needs_editor::{NeedsEditor as ChildError, NoChild as Child};
use crate::actors::controls::Controls;
use crate::catalog::FootholdCatalogEntry;
use crate::engine::{announce, error_text, scene_tree, set_polling, string_array, with_lasting};
#[cfg(feature = "editor")]
use crate::files::FileError;
use crate::resources::JumpProfile;
use crate::units::ART_TILE;

/// Why a character or an enemy was not measured.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MeasureError {
    #[error(transparent)]
    Child(#[from] ChildError),
    #[error(transparent)]
    Profile(#[from] foothold_core::Error),
    #[error(
        "there is no scene to measure: give the player's scene, or a level with the player in it"
    )]
    NoScene,
    #[cfg(feature = "editor")]
    #[error(transparent)]
    File(#[from] FileError),
    #[error(
        "there is no enemy to measure: give an entry of the slot walking_enemy or flying_enemy"
    )]
    NoEntry,
    #[error("")]
    Cancelled,
}

/// Measures your own character, and gives its `JumpProfile`.
///
/// It runs the saved scene in a headless Godot of its own, with your autoloads, and presses its
/// input actions in an empty test room. That needs the editor's program, so an exported game can't
/// do it.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct FootholdMeasurer {
    /// The player's scene, or a level that has the player in it.
    #[var]
    pub scene_path: GString,
    /// The player's path in that level.
    #[var]
    pub player_path: GString,
    /// The size of a tile in pixels.
    #[var]
    #[init(val = ART_TILE)]
    pub tile_size: Vector2i,
    /// The action that runs left. Empty guesses it from the project's actions.
    #[var]
    pub left_action: GString,
    /// The same to run right.
    #[var]
    pub right_action: GString,
    /// The same to jump.
    #[var]
    pub jump_action: GString,
    /// The same to drop through a platform, together with jump.
    #[var]
    pub down_action: GString,
    /// The same to climb a ladder, and to aim a dash upward.
    #[var]
    pub up_action: GString,
    /// The same to dash. Empty tries each of the project's other actions.
    #[var]
    pub dash_action: GString,
    /// The same to sprint.
    #[var]
    pub sprint_action: GString,
    running: Option<Result<Child, MeasureError>>,
    /// Keeps it alive while it runs.
    itself: Option<Gd<Self>>,
    notes: Vec<String>,
    actions: Vec<String>,
    largest_difference: f64,
    last_error: GString,
    base: Base<RefCounted>,
}

/// The connections of those who awaited a result when the game quit.
#[derive(Default)]
struct Waiting(Vec<Variant>);

#[godot_api]
impl FootholdMeasurer {
    /// `measure_async()` is over. The profile is null after a failure or `cancel()`.
    #[signal]
    fn finished(profile: Option<Gd<JumpProfile>>);

    /// Measures, which takes a few seconds. Gives null on failure, and `get_last_error()` names the
    /// likely cause.
    #[func]
    fn measure(&mut self) -> Option<Gd<JumpProfile>> {
        let mut child = self.start();
        let outcome =
            child.as_mut().map_err(|error| error.clone()).and_then(|child| Ok(child.wait()?));
        self.conclude(child.ok(), outcome)
    }

    /// The same without waiting: `var profile = await measurer.measure_async()`.
    #[func(gd_self)]
    fn measure_async(mut this: Gd<Self>) -> Signal {
        let child = this.bind().start();
        this.bind_mut().running = Some(child);
        this.clone().bind_mut().itself = Some(this.clone());
        set_polling(&this, true);
        let root = scene_tree().and_then(|tree| tree.get_root());
        let abandon = this.callable("_abandon");
        if let Some(mut root) = root.filter(|root| !root.is_connected("tree_exiting", &abandon)) {
            root.connect("tree_exiting", &abandon);
        }
        Signal::from_object_signal(&this, "finished")
    }

    /// Runs the enemy of a catalog's entry on a patrol, and sets the entry's `top_speed` and
    /// `size_tiles`. Of this measurer's properties it uses only `tile_size`. Gives false if no way
    /// past that enemy can be proven, and `get_last_error()` says why.
    #[func]
    fn measure_enemy(&mut self, entry: Option<Gd<FootholdCatalogEntry>>) -> bool {
        let outcome =
            entry.ok_or(MeasureError::NoEntry).and_then(|entry| self.state_the_measures_in(entry));
        self.last_error = error_text(outcome.as_ref().err());
        outcome.inspect_err(|error| godot_error!("{error}")).is_ok()
    }

    /// Stops `measure_async()`.
    #[func]
    fn cancel(&mut self) {
        self.running = self.running.take().map(|_| Err(MeasureError::Cancelled));
    }

    /// From 0 to 1, during `measure_async()`.
    #[func]
    fn get_progress(&self) -> f64 {
        self.running
            .as_ref()
            .and_then(|child| child.as_ref().ok())
            .map_or(0.0, |child| child.progress)
    }

    /// Where the last character was unlike any profile.
    #[func]
    fn get_notes(&self) -> PackedStringArray {
        string_array(&self.notes)
    }

    /// The input actions that the last character answered to, by the names of the properties that
    /// take them, such as `dash_action`. A `FootholdBot` has the same properties.
    #[func]
    fn get_actions(&self) -> VarDictionary {
        let mut found = VarDictionary::new();
        for (role, action) in Controls::ROLES.into_iter().zip(&self.actions) {
            found.set(format!("{role}_action"), action.as_str());
        }
        found
    }

    /// The farthest that the last character got from where its profile puts it, in tiles, in random
    /// moves that the profile was not fitted to.
    #[func]
    fn get_largest_difference(&self) -> f64 {
        self.largest_difference
    }

    /// Why the last measuring failed, or an empty string.
    #[func]
    fn get_last_error(&self) -> GString {
        self.last_error.clone()
    }

    /// The game quits. Nothing else would stop the second Godot, or let go of this.
    #[func(gd_self)]
    fn _abandon(mut this: Gd<Self>) {
        let mut measurer = this.bind_mut();
        let _held = (measurer.running.take(), measurer.itself.take());
        drop(measurer);
        // Godot frees the variables of a function that awaits only if something else still holds
        // that function when its object goes. This measurer is one of those variables.
        let waiting = this.get_signal_connection_list("finished");
        with_lasting(|held: &mut Waiting| held.0.push(waiting.to_variant()));
    }

    #[func(gd_self)]
    fn _poll(mut this: Gd<Self>) {
        let outcome = this.bind_mut().running.as_mut().and_then(|child| {
            child.as_mut().map_or_else(
                |error| Some(Err(error.clone())),
                |child| Some(child.poll()?.map_err(MeasureError::from)),
            )
        });
        let Some(outcome) = outcome else { return };
        set_polling(&this, false);
        let mut measurer = this.bind_mut();
        let child = measurer.running.take().and_then(Result::ok);
        let profile = measurer.conclude(child, outcome);
        let _itself = measurer.itself.take();
        drop(measurer);
        announce(&this, "finished", &[profile.to_variant()]);
    }
}

impl FootholdMeasurer {
    pub fn start(&self) -> Result<Child, MeasureError> {
        if self.scene_path.is_empty() {
            return Err(MeasureError::NoScene);
        }
        let options = [
            ("player", &self.player_path),
            ("left", &self.left_action),
            ("right", &self.right_action),
            ("jump", &self.jump_action),
            ("down", &self.down_action),
            ("up", &self.up_action),
            ("dash", &self.dash_action),
            ("sprint", &self.sprint_action),
        ];
        let fixed = [
            "measure".into(),
            self.scene_path.to_string(),
            format!("--tile-size={}x{}", self.tile_size.x, self.tile_size.y),
        ];
        let options = options.map(|(name, value)| format!("--{name}={value}"));
        let arguments: Vec<String> = fixed.into_iter().chain(options).collect();
        Ok(Child::start(&arguments)?)
    }

    #[cfg(feature = "editor")]
    fn state_the_measures_in(
        &self,
        mut entry: Gd<FootholdCatalogEntry>,
    ) -> Result<(), MeasureError> {
        use super::enemy_measuring::{EnemyMeasuring, as_properties};
        let measures = EnemyMeasuring::start(&entry, self.tile_size)?.wait()?;
        for (property, value) in as_properties(measures) {
            entry.set(property, &value);
        }
        entry.emit_changed();
        Ok(())
    }

    #[cfg(not(feature = "editor"))]
    fn state_the_measures_in(&self, _entry: Gd<FootholdCatalogEntry>) -> Result<(), MeasureError> {
        Err(ChildError::SecondGodot.into())
    }

    fn conclude(
        &mut self,
        child: Option<Child>,
        outcome: Result<String, MeasureError>,
    ) -> Option<Gd<JumpProfile>> {
        let profile = outcome
            .and_then(|json| Movement::from_json(json.as_bytes()).map_err(MeasureError::from));
        let found =
            |child: Child| (child.notes.clone(), child.actions.clone(), child.largest_difference);
        (self.notes, self.actions, self.largest_difference) = child.map(found).unwrap_or_default();
        self.last_error = error_text(profile.as_ref().err());
        if !matches!(profile, Ok(_) | Err(MeasureError::Cancelled)) {
            godot_error!("{}", self.last_error);
        }
        profile.ok().as_ref().map(JumpProfile::from_core)
    }
}
