//! Learns a style from some of the project's levels.

use foothold_core::Blueprint;
use godot::classes::FileAccess;
use godot::prelude::*;

use super::error::DockError;
use super::settings::Subject;
use super::undo::UndoStep;
use super::widgets::Widgets;
use crate::config::FootholdStyle;
use crate::config::examples::learned_from;
use crate::resources::MapBlueprint;

pub const LEVELS: &[&str] = &["*.tscn, *.scn, *.txt, *.json ; Levels"];

/// Makes the learned style the config's, and gives the notice to show.
pub fn learn(
    widgets: &Widgets,
    subject: &Subject,
    paths: &PackedStringArray,
) -> Result<String, DockError> {
    let levels: Vec<Variant> = paths.as_slice().iter().map(level_in).collect::<Result<_, _>>()?;
    let (_, movement) = subject.settings().ok_or(DockError::NoMapYet)?;
    let learned = learned_from(&levels, &movement, "")?;
    let config = subject.config();
    if let Some((config, mut step)) =
        config.zip(UndoStep::begin(widgets, "Learn a Style", &subject.maker, false))
    {
        step.set(&config, "custom_style", FootholdStyle::from_core(&learned.style).to_variant())
            .commit();
    }
    Ok(format!(
        "Learned a style from {} columns. Structures that they repeat: {}. More shows it as Custom Style.{}",
        learned.source.columns,
        learned.style.own_beats.len(),
        learned.warning().map_or(String::new(), |warning| format!(" Note that {warning}."))
    ))
}

fn level_in(path: &GString) -> Result<Variant, DockError> {
    let unreadable = || DockError::NotALevel { path: path.to_string() };
    match path.get_extension().to_string().as_str() {
        _ if !FileAccess::file_exists(path) => Err(unreadable()),
        "txt" => Ok(FileAccess::get_file_as_string(path).to_variant()),
        "json" => {
            let map = Blueprint::from_json(FileAccess::get_file_as_bytes(path).as_slice())?;
            Ok(MapBlueprint::from_core(map).to_variant())
        }
        _ => Ok(try_load::<PackedScene>(path).map_err(|_| unreadable())?.to_variant()),
    }
}
