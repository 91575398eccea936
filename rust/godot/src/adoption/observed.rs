//! What running a hand-made level showed. A second Godot finds it out, and hands it over as text.

use std::collections::BTreeMap;

use godot::global::{str_to_var, var_to_str};
use godot::prelude::*;

/// What a kind of thing did, left alone or touched by the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, GodotConvert)]
#[godot(via = GString)]
pub enum Behaviour {
    Walks,
    Flies,
    /// Along walls and ceilings.
    Crawls,
    Vanishes,
    Hurts,
    EndsTheLevel,
}

/// What the game did when the level was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, GodotConvert)]
#[godot(via = GString)]
pub enum Ending {
    SceneChange,
    Reload,
    /// As it does for a screen of results.
    Pause,
    /// A button appeared, such as "Next".
    Menu,
}

#[derive(Clone, Default)]
pub struct Observed {
    /// Where the player's feet came to rest, in the world.
    pub start: Option<Vector2>,
    pub camera: Option<NodePath>,
    /// How much of the world the camera showed.
    pub view: Vector2,
    pub camera_follows: bool,
    pub handles_falls: bool,
    pub ending: Option<Ending>,
    /// The signal that told of a win, as "path:signal" from the level.
    pub win_signal: Option<String>,
    /// The scene that a win went to.
    pub win_scene: Option<String>,
    /// How long the goal took to change the scene, if it did so with no button pressed.
    pub win_seconds: Option<f64>,
    pub needs_all_collectibles: bool,
    /// By the keys of the kinds.
    pub behaviours: BTreeMap<String, Behaviour>,
}

impl Observed {
    pub fn to_text(&self) -> String {
        fn or_null<T: ToGodot>(value: &Option<T>) -> Variant {
            value.as_ref().map(T::to_variant).unwrap_or_default()
        }
        let behaviours: VarDictionary = self
            .behaviours
            .iter()
            .map(|(key, seen)| (key.to_variant(), seen.to_variant()))
            .collect();
        let values = vdict! {
            "start" => &or_null(&self.start),
            "camera" => &or_null(&self.camera),
            "view" => self.view,
            "camera_follows" => self.camera_follows,
            "handles_falls" => self.handles_falls,
            "ending" => &or_null(&self.ending),
            "win_signal" => &or_null(&self.win_signal),
            "win_scene" => &or_null(&self.win_scene),
            "win_seconds" => &or_null(&self.win_seconds),
            "needs_all_collectibles" => self.needs_all_collectibles,
            "behaviours" => &behaviours,
        };
        var_to_str(&values.to_variant()).to_string()
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let values: VarDictionary = str_to_var(text).try_to().ok()?;
        let behaviours: VarDictionary = values.get("behaviours")?.try_to().ok()?;
        Some(Self {
            start: values.get("start")?.try_to().ok(),
            camera: values.get("camera")?.try_to().ok(),
            view: values.get("view")?.try_to().ok()?,
            camera_follows: values.get("camera_follows")?.booleanize(),
            handles_falls: values.get("handles_falls")?.booleanize(),
            ending: values.get("ending")?.try_to().ok(),
            win_signal: values.get("win_signal")?.try_to().ok(),
            win_scene: values.get("win_scene")?.try_to().ok(),
            win_seconds: values.get("win_seconds")?.try_to().ok(),
            needs_all_collectibles: values.get("needs_all_collectibles")?.booleanize(),
            behaviours: behaviours
                .iter_shared()
                .filter_map(|(key, seen)| Some((key.to_string(), seen.try_to().ok()?)))
                .collect(),
        })
    }
}
