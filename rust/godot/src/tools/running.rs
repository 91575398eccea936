//! Runs a level as the game would, in a child process, one physics tick at a time.

use godot::classes::object::ConnectFlags;
use godot::classes::{BaseButton, CharacterBody2D, Engine, InputMap, ResourceLoader};
use godot::prelude::*;

use super::child::tell;
use super::command::{conclude, in_project};
use crate::actors::controls::set_pressed;
use crate::adoption::findings::window_size;
use crate::engine::all_under;
use crate::learning::scripts::{has_word, words_in};

/// A game may count down, or fade in, before its player can move.
const LONGEST_INTRO: f64 = 15.0;

/// Why a level's file gives no node.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SceneError {
    #[error("{path} can't be loaded as a scene: check the path, and that it opens in the editor")]
    Unloadable { path: String },
    #[error("{path} can't be instanced: check that it opens in the editor")]
    NotInstantiable { path: String },
}

pub fn load_level(path: &str) -> Result<Gd<PackedScene>, SceneError> {
    let path = in_project(path);
    let packed = ResourceLoader::singleton()
        .exists(&path)
        .then(|| try_load::<PackedScene>(&path).ok())
        .flatten();
    packed
        .filter(|packed| packed.can_instantiate())
        .ok_or_else(|| SceneError::Unloadable { path: path.to_string() })
}

pub fn instance_of(packed: &Gd<PackedScene>) -> Result<Gd<Node>, SceneError> {
    packed
        .instantiate()
        .ok_or_else(|| SceneError::NotInstantiable { path: packed.get_path().to_string() })
}

/// A game's scripts may look at the current scene in their `_ready`.
pub fn add_as_the_current_scene(tree: &Gd<SceneTree>, level: &Gd<Node>) {
    let make_current = tree.callable("set_current_scene").bind(&[level.to_variant()]);
    level.clone().connect_flags("tree_entered", &make_current, ConnectFlags::ONE_SHOT);
    if let Some(mut root) = tree.get_root() {
        root.add_child(level);
    }
}

/// How many ticks some seconds are.
pub fn ticks_in(seconds: f64) -> usize {
    (seconds * f64::from(Engine::singleton().get_physics_ticks_per_second())) as usize
}

#[derive(Clone)]
pub struct Game {
    pub tree: Gd<SceneTree>,
}

impl Game {
    /// Carries out a child's work, and quits with its outcome and its notes.
    pub fn run<E: std::error::Error>(
        tree: &Gd<SceneTree>,
        work: impl AsyncFnOnce(&Self, &mut Vec<String>) -> Result<String, E> + 'static,
    ) {
        let mut game = Self { tree: tree.clone() };
        // With no display, the window has not the size that the game's camera may go by.
        let stated =
            Some(window_size("window_", "_override")).filter(|size| size.x > 0.0 && size.y > 0.0);
        let size = stated.unwrap_or_else(|| window_size("viewport_", "")).to_vector2i();
        if let Some(mut window) = tree.get_root() {
            window.set_size(size);
        }
        godot::task::spawn(async move {
            let mut notes = Vec::new();
            let outcome = work(&game, &mut notes).await;
            let code = conclude(true, outcome, &notes);
            game.tree.quit_ex().exit_code(code).done();
        });
    }

    /// Waits for the next physics tick, which comes while the game is paused too.
    pub async fn tick(&self) {
        self.tree.signals().physics_frame().to_future().await;
        if Engine::singleton().get_physics_frames().is_multiple_of(600) {
            tell("alive", "yes");
        }
    }

    pub async fn wait(&self, seconds: f64) {
        self.until(seconds, || false).await;
    }

    /// Tells whether the condition came to hold in time.
    pub async fn until(&self, seconds: f64, mut holds: impl FnMut() -> bool) -> bool {
        for _ in 0..ticks_in(seconds) {
            if holds() {
                return true;
            }
            self.tick().await;
        }
        holds()
    }

    /// Makes a level the current scene, in place of whatever the game has gone to.
    pub async fn show(&self, level: &Gd<Node>) {
        let mut tree = self.tree.clone();
        // The game may be in the middle of changing the scene itself.
        for _ in 0..2 {
            self.wait(0.05).await;
            if let Some(scene) = tree.get_current_scene() {
                scene.free();
            }
        }
        tree.set_pause(false);
        Engine::singleton().set_time_scale(1.0);
        add_as_the_current_scene(&tree, level);
        self.tick().await;
    }

    /// The level, if the game has started it again by itself.
    pub async fn reloaded(&self, packed: &Gd<PackedScene>) -> Option<Gd<Node>> {
        // A lost game may wait behind a menu.
        if self.tree.is_paused() {
            return None;
        }
        self.until(1.0, || self.tree.get_current_scene().is_some()).await;
        self.tree
            .get_current_scene()
            .filter(|scene| scene.get_scene_file_path() == packed.get_path())
    }

    /// Waits until the game lets its player move, and that has landed.
    pub async fn until_playable(&self, player: &Gd<CharacterBody2D>) {
        let is_gone = || !player.is_instance_valid() || !player.is_inside_tree();
        self.until(LONGEST_INTRO, || is_gone() || (player.can_process() && !self.tree.is_paused()))
            .await;
        self.until(6.0, || is_gone() || player.is_on_floor()).await;
    }

    /// Counts the visible buttons. More than before means that a screen of results or of a lost
    /// game is shown.
    pub fn shown_buttons(&self) -> usize {
        let buttons =
            self.tree.get_root().map(|root| all_under::<BaseButton>(&root.upcast::<Node>()));
        buttons.unwrap_or_default().iter().filter(|button| button.is_visible_in_tree()).count()
    }

    /// Presses the actions that a door may wait for, such as "up" or "interact".
    pub async fn knock(&self) {
        let opens = |action: &StringName| {
            (!action.begins_with("ui_") || *action == "ui_up")
                && has_word(
                    &words_in(&action.into()),
                    &["up", "interact", "use", "enter", "open", "action"],
                )
        };
        let actions: Vec<StringName> =
            InputMap::singleton().get_actions().iter_shared().filter(opens).collect();
        for is_down in [true, false] {
            for action in actions.iter() {
                set_pressed(action, is_down);
            }
            self.wait(0.1).await;
        }
    }
}

pub fn is_gone(node: &Gd<impl Inherits<Node>>) -> bool {
    !node.is_instance_valid()
        || !node.upcast_ref::<Node>().is_inside_tree()
        || node.upcast_ref::<Node>().is_queued_for_deletion()
}
