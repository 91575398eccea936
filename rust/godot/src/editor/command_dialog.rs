//! A dialog that runs a headless command, with progress and cancel.

use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    ConfirmationDialog, Control, GridContainer, HBoxContainer, Label, ProgressBar, VBoxContainer,
};
use godot::prelude::*;

use super::error::DockError;
use super::widgets::{Widgets, add, colour, expanded, label, row, scaled};
use crate::tools::child::Child;

pub struct CommandDialog {
    pub dialog: Gd<ConfirmationDialog>,
    pub column: Gd<VBoxContainer>,
    fields: Gd<GridContainer>,
    bar: Gd<ProgressBar>,
    message: Gd<Label>,
    child: Option<Child>,
}

impl CommandDialog {
    /// Its main button queues the action `name`, and closing it queues that with "Stop" after it.
    pub fn new(
        widgets: &Widgets,
        root: &Gd<Control>,
        name: &str,
        [title, button]: [&str; 2],
    ) -> Self {
        let mut dialog = add::<ConfirmationDialog>(root, name);
        dialog.set_title(title);
        dialog.set_ok_button_text(button);
        dialog.set_hide_on_ok(false);
        widgets.wire(&dialog, "confirmed", 0, name);
        widgets.wire(&dialog, "canceled", 0, &format!("{name}Stop"));
        let column = add::<VBoxContainer>(&dialog, "Column");
        let mut fields = add::<GridContainer>(&column, "Fields");
        fields.set_columns(2);
        let mut bar = add::<ProgressBar>(&column, "Progress");
        let mut message = add::<Label>(&column, "Message");
        bar.set_max(1.0);
        message.set_autowrap_mode(AutowrapMode::WORD_SMART);
        message.set_custom_minimum_size(scaled(600.0, 0.0));
        message.set_size(scaled(600.0, 0.0));
        Self { dialog, column, fields, bar, message, child: None }
    }

    pub fn field(&mut self, name: &str) -> Gd<HBoxContainer> {
        label(&self.fields, name);
        expanded(row(&self.fields))
    }

    pub fn open(&mut self, hint: &str) {
        self.stop();
        self.say(Ok(hint.into()));
        self.dialog.popup_centered_ex().minsize(scaled(640.0, 0.0).to_vector2i()).done();
    }

    pub fn run(&mut self, child: Result<Child, DockError>) {
        self.say(child.as_ref().map(|_| "Working...".into()).map_err(Clone::clone));
        self.set_child(child.ok());
    }

    pub fn stop(&mut self) {
        self.set_child(None);
    }

    /// The result and the notes of a command that has just succeeded. It shows a failure by itself.
    pub fn poll(&mut self) -> Option<(String, Vec<String>)> {
        let child = self.child.as_mut()?;
        let outcome = child.poll();
        // Only a measured character has actions.
        let fit = (!child.actions.is_empty()).then(|| child.describe_fit());
        let notes = fit.into_iter().chain(child.notes.clone()).collect();
        self.bar.set_value(child.progress);
        let outcome = outcome?.map_err(DockError::from);
        self.stop();
        self.say(outcome.clone());
        Some((outcome.ok()?, notes))
    }

    pub fn say(&mut self, text: Result<String, DockError>) {
        self.message.add_theme_color_override(
            "font_color",
            colour(if text.is_ok() { "font_color" } else { "error_color" }),
        );
        self.message.set_text(&text.unwrap_or_else(|error| error.to_string()));
    }

    fn set_child(&mut self, child: Option<Child>) {
        self.bar.set_visible(child.is_some());
        if let Some(mut button) = self.dialog.get_ok_button() {
            button.set_disabled(child.is_some());
        }
        self.dialog.set_cancel_button_text(if child.is_some() { "Cancel" } else { "Close" });
        self.child = child;
    }
}
