//! Makes controls in the editor's style. Each one's name is also that of the action that it queues.

use godot::classes::control::SizeFlags;
use godot::classes::editor_file_dialog::{Access, FileMode};
use godot::classes::object::ConnectFlags;
use godot::classes::{
    Button, Control, EditorFileDialog, EditorInterface, EditorPlugin, HBoxContainer, Label,
    LineEdit, Texture2D,
};
use godot::obj::NewAlloc;
use godot::prelude::*;

use crate::engine::{add_named, all_under, string_array};

/// Metadata: the name of a button's icon, which changes with the editor's theme.
const ICON: &str = "_foothold_icon";

#[derive(Clone)]
pub struct Widgets {
    pub plugin: Gd<EditorPlugin>,
}

impl Widgets {
    pub fn new(plugin: Gd<EditorPlugin>) -> Self {
        Self { plugin }
    }

    /// What to connect a signal with no arguments to.
    pub fn action(&self, name: &str) -> Callable {
        self.plugin.callable("_act").bind(&[Variant::nil(), name.to_variant()])
    }

    /// Queues the action with the first of a signal's `arguments`, if it has any.
    pub fn wire<T: Inherits<Object>>(
        &self,
        emitter: &Gd<T>,
        signal: &str,
        arguments: usize,
        action: &str,
    ) {
        let with_value = self.plugin.callable("_act").bind(&[action.to_variant()]);
        let callable = match arguments {
            0 => self.action(action),
            1 => with_value,
            more => with_value.unbind(more - 1),
        };
        emitter.clone().upcast::<Object>().connect_flags(signal, &callable, ConnectFlags::DEFERRED);
    }

    /// A control whose `signal` queues its action with one value.
    pub fn input<T: Inherits<Control> + Inherits<Node> + Inherits<Object> + NewAlloc>(
        &self,
        parent: &Gd<impl Inherits<Node>>,
        name: &str,
        signal: &str,
        tooltip: &str,
    ) -> Gd<T> {
        let control = add::<T>(parent, name);
        control.clone().upcast::<Control>().set_tooltip_text(tooltip);
        self.wire(&control, signal, 1, name);
        control
    }

    /// With no text it is a flat icon.
    pub fn button(
        &self,
        parent: &Gd<impl Inherits<Node>>,
        name: &str,
        [text, icon]: [&str; 2],
        tooltip: &str,
    ) -> Gd<Button> {
        let mut button = add::<Button>(parent, name);
        button.set_text(text);
        button.set_tooltip_text(tooltip);
        if text.is_empty() {
            button.set_theme_type_variation("FlatButton");
        }
        set_icon(&mut button, icon);
        self.wire(&button, "pressed", 0, name);
        button
    }

    pub fn toggle(
        &self,
        parent: &Gd<impl Inherits<Node>>,
        name: &str,
        look: [&str; 2],
        tooltip: &str,
    ) -> Gd<Button> {
        let mut button = self.button(parent, name, look, tooltip);
        button.set_toggle_mode(true);
        button.set_theme_type_variation("FlatButton");
        button
    }

    /// Lets files and nodes be dropped on a control. The action's value is the place and the drag
    /// data.
    pub fn accept_drops(&self, control: &mut Control, action: &str) {
        let [can_drop, drop] = ["_can_drop", "_drop"]
            .map(|method| self.plugin.callable(method).bind(&[action.to_variant()]));
        control.set_drag_forwarding(&Callable::invalid(), &can_drop, &drop);
    }
}

pub fn add<T: Inherits<Node> + NewAlloc>(parent: &Gd<impl Inherits<Node>>, name: &str) -> Gd<T> {
    let node = T::new_alloc();
    add_named(parent, name, &node);
    node
}

pub fn row(parent: &Gd<impl Inherits<Node>>) -> Gd<HBoxContainer> {
    add(parent, "Row")
}

pub fn label(parent: &Gd<impl Inherits<Node>>, text: &str) -> Gd<Label> {
    let mut label = add::<Label>(parent, "Label");
    label.set_text(text);
    label
}

pub fn expanded<T: Inherits<Control>>(control: Gd<T>) -> Gd<T> {
    let mut plain = control.clone().upcast::<Control>();
    plain.set_h_size_flags(SizeFlags::EXPAND_FILL);
    plain.set_v_size_flags(SizeFlags::EXPAND_FILL);
    control
}

/// Pixels at the editor's scale.
pub fn scaled(x: f32, y: f32) -> Vector2 {
    Vector2::new(x, y) * EditorInterface::singleton().get_editor_scale()
}

pub fn icon(name: &str) -> Option<Gd<Texture2D>> {
    EditorInterface::singleton()
        .get_editor_theme()
        .filter(|theme| theme.has_icon(name, "EditorIcons"))?
        .get_icon(name, "EditorIcons")
}

pub fn colour(name: &str) -> Color {
    EditorInterface::singleton()
        .get_editor_theme()
        .map_or(Color::GRAY, |theme| theme.get_color(name, "Editor"))
}

pub fn set_icon(button: &mut Gd<Button>, name: &str) {
    button.set_meta(ICON, &name.to_variant());
    button.set_button_icon(icon(name).as_ref());
}

pub fn refresh_icons(root: &Gd<Control>) {
    for mut button in all_under::<Button>(root).into_iter().filter(|button| button.has_meta(ICON)) {
        let name = button.get_meta(ICON).to_string();
        set_icon(&mut button, &name);
    }
}

/// A dialog whose choice queues the action `name`. It asks before a file is overwritten.
pub fn ask_for_file(
    widgets: &Widgets,
    root: &Gd<Control>,
    name: &str,
    mode: FileMode,
    filters: &[&str],
    file: &str,
) {
    let mut dialog = root.try_get_node_as(name).unwrap_or_else(|| {
        let dialog = add::<EditorFileDialog>(root, name);
        widgets.wire(
            &dialog,
            if mode == FileMode::OPEN_FILES { "files_selected" } else { "file_selected" },
            1,
            name,
        );
        dialog
    });
    // The dialog's base class differs between versions of Godot, so its members are reached by
    // name.
    for (property, value) in [
        ("access", Access::RESOURCES.to_variant()),
        ("file_mode", mode.to_variant()),
        ("filters", string_array(filters).to_variant()),
        ("current_file", file.to_variant()),
    ] {
        dialog.set(property, &value);
    }
    dialog.call("popup_file_dialog", &[]);
}

pub fn text_in(row: &Gd<impl Inherits<Node>>, name: &str, placeholder: &str) -> Gd<LineEdit> {
    let mut field = expanded(add::<LineEdit>(row, name));
    field.set_placeholder(placeholder);
    field
}
