//! The input actions of a player, which the bot presses as a person would.

use foothold_core::motion::Input as PlayerInput;
use godot::classes::object::ConnectFlags;
use godot::classes::{
    Engine, Input, InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventKey, InputMap,
};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;

use crate::engine::scene_tree;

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
    #[error(
        "the route needs the {role}, and no action is known for it: set {role}_action to the one that the player's script reads"
    )]
    NoAction { role: &'static str },
}

#[derive(Clone, Default)]
pub struct Controls {
    pub left: StringName,
    pub right: StringName,
    pub jump: StringName,
    pub down: StringName,
    /// Each of these is empty if the player has no use for it.
    pub up: StringName,
    pub dash: StringName,
    pub sprint: StringName,
}

impl Controls {
    /// What the actions are for. With `_action`, each is the name of a property.
    pub const ROLES: [&str; 7] = ["left", "right", "jump", "down", "up", "dash", "sprint"];
    /// The actions of a top-down character: left, right, up and down.
    pub const WALKING: [&str; 4] =
        ["foothold_left", "foothold_right", "foothold_up", "foothold_down"];

    /// Adds each action that the project does not have, for keyboard and gamepad.
    pub fn ensure_actions(&self) {
        for (action, direction) in [(&self.left, 0), (&self.right, 1), (&self.down, 3)] {
            add_direction(action, direction);
        }
        add_action(&self.jump, &[Key::SPACE, Key::UP, Key::W], JoyButton::A, None);
        add_direction(&self.up, 2);
        add_action(&self.dash, &[Key::X, Key::K], JoyButton::X, None);
        add_action(&self.sprint, &[Key::SHIFT], JoyButton::RIGHT_SHOULDER, None);
    }

    /// In the order of `ROLES`.
    pub fn all(&self) -> [&StringName; 7] {
        [&self.left, &self.right, &self.jump, &self.down, &self.up, &self.dash, &self.sprint]
    }

    /// Adds each of the `WALKING` actions that the project does not have.
    pub fn ensure_walking_actions() {
        for direction in 0..4 {
            add_direction(&Self::WALKING[direction].into(), direction);
        }
    }

    /// A stick counts as fully pushed, so that a route's full speed is there on a diagonal too.
    pub fn read(&self, before: PlayerInput) -> PlayerInput {
        let input = Input::singleton();
        let pressed = |action: &StringName| !action.is_empty() && input.is_action_pressed(action);
        let direction = i8::from(pressed(&self.right)) - i8::from(pressed(&self.left));
        let mut held = PlayerInput::toward(direction.into());
        // A tap can begin and end between two ticks.
        let tapped = |action: &StringName, was_held: bool| {
            pressed(action)
                || !(was_held || action.is_empty()) && input.is_action_just_pressed(action)
        };
        held.jump = tapped(&self.jump, before.jump);
        held.dash = tapped(&self.dash, before.dash);
        held.down = pressed(&self.down);
        held.up = pressed(&self.up);
        held.sprint = pressed(&self.sprint);
        held
    }

    /// Whether jump is held only by a key that is also up, as the default Up and W are.
    pub fn is_jump_held_by_up(&self) -> bool {
        if self.up.is_empty() || self.jump.is_empty() {
            return false;
        }
        let mut map = InputMap::singleton();
        let events = map.action_get_events(&self.jump);
        let mut held = events.iter_shared().filter(is_held).peekable();
        held.peek().is_some() && held.all(|event| map.action_has_event(&self.up, &event))
    }

    /// Takes the names that are given, and guesses the others from the project's actions.
    pub fn guessed(given: [&StringName; 7]) -> Self {
        let actions: Vec<StringName> = InputMap::singleton()
            .get_actions()
            .iter_shared()
            .filter(|action| !action.begins_with("ui_") && !action.begins_with("foothold_"))
            .collect();
        let clues: [(&[&str], &str); 7] = [
            (&["left"], "ui_left"),
            (&["right"], "ui_right"),
            (&["jump"], "ui_accept"),
            (&["down", "crouch"], "ui_down"),
            (&["up", "climb"], "ui_up"),
            (&["dash"], ""),
            (&["sprint", "run"], ""),
        ];
        let mut taken: Vec<StringName> = Vec::new();
        let [left, right, jump, down, up, dash, sprint] = std::array::from_fn(|index| {
            let (words, otherwise) = clues[index];
            // A short word counts only if it stands alone, so that "pickup" is not taken for "up".
            let has = |action: &StringName, word: &str| match word.len() {
                ..=3 => action.to_snake_case().to_string().split('_').any(|part| part == word),
                _ => action.to_lower().contains(word),
            };
            let is_optional = index >= 4;
            let is_free = |action: &StringName| !(is_optional && taken.contains(action));
            let named = actions
                .iter()
                .filter(|action| is_free(action) && words.iter().any(|word| has(action, word)))
                .min_by_key(|action| (!action.to_lower().contains("move"), action.len()));
            let action = Some(given[index]).filter(|name| !name.is_empty()).or(named).cloned();
            let action = action.or(Some(otherwise.into()).filter(is_free)).unwrap_or_default();
            taken.push(action.clone());
            action
        });
        Self { left, right, jump, down, up, dash, sprint }
    }

    pub fn check(&self) -> Result<(), ControlsError> {
        let map = InputMap::singleton();
        let missing =
            self.all().into_iter().find(|action| !action.is_empty() && !map.has_action(*action));
        missing.map_or(Ok(()), |action| {
            Err(ControlsError::UnknownAction { action: action.to_string() })
        })
    }

    /// Checks that there is an action for each button that is held.
    pub fn check_for(&self, buttons: PlayerInput) -> Result<(), ControlsError> {
        let held = [buttons.up, buttons.dash, buttons.sprint];
        let mut optional = Self::ROLES.into_iter().zip(self.all()).skip(4).zip(held);
        let missing = optional.find(|((_, action), is_held)| *is_held && action.is_empty());
        missing.map_or(Ok(()), |((role, _), _)| Err(ControlsError::NoAction { role }))
    }

    /// Call it after the player's tick. The next one then sees a press as it would a person's: as
    /// held, as just pressed, and as an event.
    pub fn press(&self, buttons: PlayerInput) {
        let wanted = [
            (&self.left, buttons.direction < 0.0),
            (&self.right, buttons.direction > 0.0),
            (&self.down, buttons.down),
            (&self.up, buttons.up),
            (&self.sprint, buttons.sprint),
            (&self.jump, buttons.jump),
            (&self.dash, buttons.dash),
        ];
        for (action, is_down) in wanted {
            set_pressed(action, is_down);
        }
    }
}

/// Whether the key or the gamepad button of an action's event is down.
fn is_held(event: &Gd<InputEvent>) -> bool {
    let input = Input::singleton();
    match_class! { event.clone(),
        key @ InputEventKey => {
            input.is_physical_key_pressed(key.get_physical_keycode())
                || input.is_key_pressed(key.get_keycode())
        },
        button @ InputEventJoypadButton => {
            let pads = input.get_connected_joypads();
            pads.iter_shared().any(|pad| input.is_joy_button_pressed(pad as i32, button.get_button_index()))
        },
        _ => false,
    }
}

pub fn set_pressed(action: &StringName, is_down: bool) {
    let mut input = Input::singleton();
    if !action.is_empty() && is_down != input.is_action_pressed(action) {
        let mut event = InputEventAction::new_gd();
        event.set_action(action);
        event.set_pressed(is_down);
        input.parse_input_event(&event);
        input.flush_buffered_events();
        // A real key or another script may still hold the action, which the event does not release.
        if !is_down && input.is_action_pressed(action) {
            input.action_release(action);
        }
        wake_input_handlers();
    }
}

/// Sends an empty event later in this frame, once the physics is over.
///
/// A script may ask `is_action_just_pressed` inside `_input`. During a physics tick, Godot answers
/// that with no until the next tick, when no event comes any more.
fn wake_input_handlers() {
    let Some(mut tree) = scene_tree() else { return };
    let Some(root) = tree.get_root() else { return };
    let push = root.callable("push_input");
    if Engine::singleton().is_in_physics_frame() && !tree.is_connected("process_frame", &push) {
        let with_event = push.bind(&[InputEventAction::new_gd().to_variant()]);
        tree.connect_flags("process_frame", &with_event, ConnectFlags::ONE_SHOT);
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
    if action.is_empty() || map.has_action(action) {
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
