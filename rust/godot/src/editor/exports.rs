//! The entries of the File menu that every page has.

use foothold_core::picture::Picture;
use godot::classes::Control;
use godot::classes::editor_file_dialog::FileMode;
use godot::prelude::*;

use super::error::DockError;
use super::files::{BLUEPRINTS, save_blueprint};
use super::preview::Snapshot;
use super::widgets::{Widgets, ask_for_file};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::files::save_bytes;

/// They come first in the menu.
pub const MENU: [&str; 2] = ["Export Blueprint...", "Export PNG..."];

#[derive(Default)]
pub struct Exports {
    snapshot: Option<Snapshot>,
}

impl Exports {
    /// Gives the notice to show, which may be empty, or None for any other action. With no `builder`, a picture is a schematic one.
    pub fn act(
        &mut self,
        widgets: &Widgets,
        root: &Gd<Control>,
        (action, value): (&str, &Variant),
        map: &AnyMap,
        builder: impl FnOnce() -> Option<PreviewBuilder>,
    ) -> Option<Result<String, DockError>> {
        let kind = if map.stage().is_some() { "stage" } else { "dungeon" };
        let ask = |name, filters, extension| {
            let file = format!("{kind}_{}.{extension}", map.seed());
            ask_for_file(widgets, root, name, FileMode::SAVE_FILE, filters, &file);
            Some(Ok(String::new()))
        };
        let path = value.to_string();
        let outcome = match (action, value.try_to::<i32>()) {
            ("File", Ok(0)) => return ask("ExportBlueprint", BLUEPRINTS, "json"),
            ("File", Ok(1)) => return ask("ExportPng", &["*.png ; Picture"], "png"),
            ("ExportBlueprint", _) => save_blueprint(map, &path),
            ("ExportPng", _) => {
                self.snapshot =
                    builder().and_then(|builder| Snapshot::begin(root, &builder, map, &path));
                if self.snapshot.is_some() {
                    return Some(Ok(String::new()));
                }
                let picture = match map {
                    AnyMap::Stage(map) => Picture::of(map),
                    AnyMap::Dungeon(map) => Picture::of_dungeon(map),
                };
                save_bytes(&picture.to_png(), &path)
            }
            _ => return None,
        };
        Some(outcome.map(|()| format!("Saved {path}")).map_err(DockError::from))
    }

    /// What there is to say of a picture that has just been drawn.
    pub fn poll(&mut self) -> Option<Result<String, DockError>> {
        let outcome = self.snapshot.as_mut()?.advance()?;
        self.snapshot = None;
        Some(outcome.map_err(DockError::from))
    }
}
