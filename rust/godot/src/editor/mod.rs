//! The dock. Only the editor's library has it.
//!
//! Its controls only queue actions. Once a frame the plugin takes the dock out of itself, lets it
//! compare the scene with what it shows, and carries the actions out. So undo, the Inspector and
//! scene tabs need no handlers, and an editor call that runs frames of its own finds nothing bound.

mod actions;
mod adopting;
mod art_watch;
mod baking;
mod campaign;
mod checking;
mod command_dialog;
mod dock;
mod dungeon;
mod edit_locks;
pub mod error;
mod exports;
mod files;
mod findings;
mod fingerprint;
mod gallery;
mod hand_edits;
mod jobs;
mod locks;
mod map_swap;
mod measuring;
mod overlay;
mod panel;
mod pieces;
mod playground;
mod preview;
mod resources;
mod seed_history;
mod server_export;
mod session;
mod settings;
mod setup;
mod showing;
mod status;
mod streamer;
mod styles;
mod timeline;
mod toolbars;
mod undo;
pub mod warning;
mod widgets;

use godot::classes::notify::NodeNotification;
use godot::classes::{Control, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::engine::{alive, unbound};
use dock::Dock;
use server_export::FootholdServerExport;
use widgets::Widgets;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct FootholdEditorPlugin {
    dock: Option<Dock>,
    root: Option<Gd<Control>>,
    actions: Vec<(String, Variant)>,
    server_export: Option<Gd<FootholdServerExport>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for FootholdEditorPlugin {
    fn forward_canvas_force_draw_over_viewport(&mut self, canvas: Option<Gd<Control>>) {
        if let Some((mut canvas, checked)) =
            canvas.zip(self.dock.as_ref().and_then(|dock| dock.checking.checked()))
        {
            overlay::draw(&mut canvas, checked);
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let dock = Dock::new(Widgets::new(self.to_gd().upcast()));
                let root = dock.panel.root.clone();
                self.dock = Some(dock);
                self.root = Some(root.clone());
                self.base_mut().add_control_to_bottom_panel(&root, "Foothold");
                let export = self.server_export.insert(FootholdServerExport::new_gd()).clone();
                self.base_mut().add_export_plugin(&export);
                self.base_mut().set_process(true);
                self.base_mut().set_force_draw_over_forwarding_enabled();
            }
            NodeNotification::PROCESS => unbound(self, Self::tick),
            NodeNotification::EXIT_TREE => {
                self.dock = None;
                if let Some(export) = self.server_export.take() {
                    self.base_mut().remove_export_plugin(&export);
                }
                if let Some(root) = alive(&self.root.take()) {
                    self.base_mut().remove_control_from_bottom_panel(&root);
                    root.free();
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdEditorPlugin {
    #[func]
    fn _act(&mut self, value: Variant, action: String) {
        self.actions.push((action, value));
    }

    #[func]
    fn _can_drop(&self, _at: Vector2, data: Variant, _action: String) -> bool {
        !resources::dropped_paths(&data).is_empty()
    }

    #[func]
    fn _drop(&mut self, at: Vector2, data: Variant, action: String) {
        self.actions.push((action, varray![at, &data].to_variant()));
    }
}

impl FootholdEditorPlugin {
    fn tick(mut this: Gd<Self>) {
        let Some(mut dock) = this.bind_mut().dock.take() else { return };
        let actions = std::mem::take(&mut this.bind_mut().actions);
        dock.tick(actions);
        this.bind_mut().dock = Some(dock);
    }
}
