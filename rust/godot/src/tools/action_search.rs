//! Finds the input actions that move a player, by pressing one after another, where their names did
//! not tell.

use std::ops::ControlFlow;

use foothold_core::Point;
use godot::classes::InputMap;
use godot::prelude::*;

use super::running::ticks_in;
use crate::actors::controls::{Controls, set_pressed};
use crate::learning::scripts::{has_word, words_in};

/// Actions that could end the run, or write a file.
const NOT_PRESSED: [&str; 13] = [
    "quit",
    "exit",
    "pause",
    "menu",
    "reset",
    "restart",
    "retry",
    "save",
    "load",
    "fullscreen",
    "cancel",
    "escape",
    "screenshot",
];
const BUILT_IN: [&str; 5] = ["ui_left", "ui_right", "ui_accept", "ui_up", "ui_select"];
/// Each is held, and then the body gets time to stop and land.
const SECONDS: [f64; 2] = [0.3, 2.5];
/// A body that gets less far than this, in tiles, has not answered.
const LEAST_MOVE: f64 = 0.05;

pub struct ActionSearch {
    /// Each with how far it took the body to the right, and up.
    tried: Vec<(StringName, Point)>,
    tick: usize,
}

/// The actions that can be pressed without harm, the project's own first.
pub fn harmless_actions() -> Vec<StringName> {
    let is_safe = |action: &StringName| {
        (!action.begins_with("ui_") || BUILT_IN.contains(&action.to_string().as_str()))
            && !has_word(&words_in(&action.into()), &NOT_PRESSED)
    };
    let mut actions: Vec<StringName> =
        InputMap::singleton().get_actions().iter_shared().filter(is_safe).collect();
    actions.sort_by_key(|action| action.begins_with("ui_"));
    actions
}

impl ActionSearch {
    pub fn new() -> Self {
        let actions = harmless_actions();
        Self {
            tried: actions.into_iter().map(|action| (action, Point::default())).collect(),
            tick: 0,
        }
    }

    /// Takes how far the body has moved in the last tick. In the end it gives `guessed` with what
    /// it has found.
    pub fn step(&mut self, moved: Point, guessed: &Controls) -> ControlFlow<Controls> {
        let [held, rest] = SECONDS.map(ticks_in);
        let index = self.tick / (held + rest);
        let tick = self.tick % (held + rest);
        self.tick += 1;
        let Some((action, total)) = self.tried.get_mut(index) else {
            return ControlFlow::Break(self.best(guessed));
        };
        if tick > rest {
            *total = Point::new(total.x + moved.x, total.y + (-moved.y).max(0.0));
        }
        set_pressed(action, (rest..held + rest - 1).contains(&tick));
        ControlFlow::Continue(())
    }

    fn best(&self, guessed: &Controls) -> Controls {
        // The action that moves least is taken for the run, since a dash goes farther.
        let runs = |direction: f64| {
            let moving = self
                .tried
                .iter()
                .filter(|(_, moved)| moved.x * direction > LEAST_MOVE && moved.y < LEAST_MOVE);
            moving
                .min_by_key(|(_, moved)| (moved.x.abs() * 4.0) as i64)
                .map(|(action, _)| action.clone())
        };
        let rising = self.tried.iter().filter(|(_, moved)| moved.y > LEAST_MOVE);
        let jump = rising
            .min_by_key(|(_, moved)| -(moved.y * 4.0) as i64)
            .map(|(action, _)| action.clone());
        let jump = jump.unwrap_or_else(|| guessed.jump.clone());
        Controls {
            left: runs(-1.0).unwrap_or_else(|| guessed.left.clone()),
            right: runs(1.0).unwrap_or_else(|| guessed.right.clone()),
            up: Some(guessed.up.clone()).filter(|up| *up != jump).unwrap_or_default(),
            jump,
            ..guessed.clone()
        }
    }
}
