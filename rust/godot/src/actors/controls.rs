//! The four input actions of a player, which the bot presses as a person would.

use foothold_core::motion::Buttons;
use godot::classes::{
    Input, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey, InputMap,
};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;

const ANY_DEVICE: i32 = -1;

#[derive(Clone)]
pub struct Controls {
    pub left: StringName,
    pub right: StringName,
    pub jump: StringName,
    pub down: StringName,
}

impl Controls {
    /// Adds each action that the project does not have, for keyboard and gamepad.
    pub fn ensure_actions(&self) {
        add_action(
            &self.left,
            &[Key::LEFT, Key::A],
            JoyButton::DPAD_LEFT,
            Some((JoyAxis::LEFT_X, -1.0)),
        );
        add_action(
            &self.right,
            &[Key::RIGHT, Key::D],
            JoyButton::DPAD_RIGHT,
            Some((JoyAxis::LEFT_X, 1.0)),
        );
        add_action(&self.jump, &[Key::SPACE, Key::UP, Key::W], JoyButton::A, None);
        add_action(
            &self.down,
            &[Key::DOWN, Key::S],
            JoyButton::DPAD_DOWN,
            Some((JoyAxis::LEFT_Y, 1.0)),
        );
    }

    /// A stick counts as fully pushed, so that a route's full speed is there on a diagonal too.
    pub fn read(&self, jump_was_held: bool) -> Buttons {
        let input = Input::singleton();
        let pressed = |action: &StringName| input.is_action_pressed(action);
        Buttons {
            direction: f64::from(i8::from(pressed(&self.right)) - i8::from(pressed(&self.left))),
            // A tap can begin and end between two ticks.
            jump: pressed(&self.jump)
                || (!jump_was_held && input.is_action_just_pressed(&self.jump)),
            down: pressed(&self.down),
        }
    }

    pub fn press(&self, buttons: Buttons) {
        let mut input = Input::singleton();
        let wanted = [
            (&self.left, buttons.direction < 0.0),
            (&self.right, buttons.direction > 0.0),
            (&self.jump, buttons.jump),
            (&self.down, buttons.down),
        ];
        for (action, down) in wanted {
            match (down, input.is_action_pressed(action)) {
                (true, false) => input.action_press(action),
                (false, true) => input.action_release(action),
                _ => {}
            }
        }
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
