//! The four input actions of a player, which the bot presses as a person would.

use foothold_core::motion::Input as PlayerInput;
use godot::classes::{
    Input, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputMap,
};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;

/// The physics priority of a node that presses buttons.
pub const AFTER_THE_PLAYER: i32 = 1 << 20;
const ANY_DEVICE: i32 = -1;

/// Why a player's actions can't be pressed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ControlsError {
    #[error(
        "the project has no input action \"{action}\": use a name from Project Settings > Input Map"
    )]
    UnknownAction { action: String },
}

#[derive(Clone)]
pub struct Controls {
    pub left: StringName,
    pub right: StringName,
    pub jump: StringName,
    pub down: StringName,
}

impl Controls {
    /// The actions of a top-down character: left, right, up and down.
    pub const WALKING: [&str; 4] =
        ["foothold_left", "foothold_right", "foothold_up", "foothold_down"];

    /// Adds each action that the project does not have, for keyboard and gamepad.
    pub fn ensure_actions(&self) {
        for (action, direction) in [(&self.left, 0), (&self.right, 1), (&self.down, 3)] {
            add_direction(action, direction);
        }
        add_action(&self.jump, &[Key::SPACE, Key::UP, Key::W], JoyButton::A, None);
    }

    /// Adds each of the `WALKING` actions that the project does not have.
    pub fn ensure_walking_actions() {
        for direction in 0..4 {
            add_direction(&Self::WALKING[direction].into(), direction);
        }
    }

    /// A stick counts as fully pushed, so that a route's full speed is there on a diagonal too.
    pub fn read(&self, jump_was_held: bool) -> PlayerInput {
        let input = Input::singleton();
        let pressed = |action: &StringName| input.is_action_pressed(action);
        let direction = i8::from(pressed(&self.right)) - i8::from(pressed(&self.left));
        let mut held = PlayerInput::toward(direction.into());
        // A tap can begin and end between two ticks.
        held.jump =
            pressed(&self.jump) || (!jump_was_held && input.is_action_just_pressed(&self.jump));
        held.down = pressed(&self.down);
        held
    }

    /// Takes the names that are given, and guesses the others from the project's actions.
    pub fn guessed(given: [&StringName; 4]) -> Self {
        let actions: Vec<StringName> = InputMap::singleton()
            .get_actions()
            .iter_shared()
            .filter(|action| !action.begins_with("ui_") && !action.begins_with("foothold_"))
            .collect();
        let clues: [(&[&str], &str); 4] = [
            (&["left"], "ui_left"),
            (&["right"], "ui_right"),
            (&["jump"], "ui_accept"),
            (&["down", "crouch"], "ui_down"),
        ];
        let [left, right, jump, down] = std::array::from_fn(|index| {
            let (words, otherwise) = clues[index];
            let named = actions
                .iter()
                .filter(|action| words.iter().any(|word| action.to_lower().contains(*word)))
                .min_by_key(|action| (!action.to_lower().contains("move"), action.len()));
            Some(given[index])
                .filter(|name| !name.is_empty())
                .or(named)
                .cloned()
                .unwrap_or_else(|| otherwise.into())
        });
        Self { left, right, jump, down }
    }

    pub fn check(&self) -> Result<(), ControlsError> {
        let map = InputMap::singleton();
        let missing = [&self.left, &self.right, &self.jump, &self.down]
            .into_iter()
            .find(|action| !map.has_action(*action));
        missing.map_or(Ok(()), |action| {
            Err(ControlsError::UnknownAction { action: action.to_string() })
        })
    }

    /// Call it after the player's tick. The next one then sees a press as it would a person's: as
    /// held, as just pressed, and as an event.
    pub fn press(&self, buttons: PlayerInput) {
        let wanted = [
            (&self.left, buttons.direction < 0.0),
            (&self.right, buttons.direction > 0.0),
            (&self.down, buttons.down),
            (&self.jump, buttons.jump),
        ];
        for (action, is_down) in wanted {
            set_pressed(action, is_down);
        }
    }
}

pub fn set_pressed(action: &StringName, is_down: bool) {
    let mut input = Input::singleton();
    if is_down != input.is_action_pressed(action) {
        let mut event = InputEventAction::new_gd();
        event.set_action(action);
        event.set_pressed(is_down);
        input.parse_input_event(&event);
        input.flush_buffered_events();
        // A real key or another script may still hold the action, which the event does not release.
        if !is_down && input.is_action_pressed(action) {
            input.action_release(action);
        }
    }
}

/// `direction` is an index of `WALKING`.
fn add_direction(action: &StringName, direction: usize) {
    match direction {
        0 => add_action(
            action,
            &[Key::LEFT, Key::A],
            JoyButton::DPAD_LEFT,
            Some((JoyAxis::LEFT_X, -1.0)),
        ),
        1 => add_action(
            action,
            &[Key::RIGHT, Key::D],
            JoyButton::DPAD_RIGHT,
            Some((JoyAxis::LEFT_X, 1.0)),
        ),
        2 => add_action(
            action,
            &[Key::UP, Key::W],
            JoyButton::DPAD_UP,
            Some((JoyAxis::LEFT_Y, -1.0)),
        ),
        _ => add_action(
            action,
            &[Key::DOWN, Key::S],
            JoyButton::DPAD_DOWN,
            Some((JoyAxis::LEFT_Y, 1.0)),
        ),
    }
}

fn add_action(action: &StringName, keys: &[Key], button: JoyButton, stick: Option<(JoyAxis, f32)>) {
    let mut map = InputMap::singleton();
    if map.has_action(action) {
        return;
    }
    map.add_action_ex(action).deadzone(0.4).done();
    for key in keys {
        let mut event = InputEventKey::new_gd();
        event.set_device(ANY_DEVICE);
        event.set_physical_keycode(*key);
        map.action_add_event(action, &event);
    }
    let mut event = InputEventJoypadButton::new_gd();
    event.set_device(ANY_DEVICE);
    event.set_button_index(button);
    map.action_add_event(action, &event);
    if let Some((axis, value)) = stick {
        let mut event = InputEventJoypadMotion::new_gd();
        event.set_device(ANY_DEVICE);
        event.set_axis(axis);
        event.set_axis_value(value);
        map.action_add_event(action, &event);
    }
}
