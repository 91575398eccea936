use godot::prelude::*;

use crate::engine::error_text;
#[cfg(feature = "editor")]
use crate::engine::string_array;

/// Bakes generated levels into complete scenes with no class or file of Foothold's, which run
/// wherever Godot does.
#[derive(GodotClass)]
#[class(tool, no_init)]
struct FootholdBaker;

#[godot_api]
impl FootholdBaker {
    /// Writes `level_01.tscn` and so on into `folder`, one for each seed, from a saved level that
    /// has a MapGenerator and its applier. With a campaign, it bakes each of its stages and uses no
    /// seeds. The result has `files`, `left_out` with what could not
    /// be baked, and `error`, which is empty on success.
    #[func]
    fn bake(
        level_path: String,
        seeds: PackedInt64Array,
        folder: String,
        #[opt(default = false)] overwrite: bool,
    ) -> VarDictionary {
        let outcome = bake_levels(&level_path, seeds.as_slice(), &folder, overwrite)
            .inspect_err(|error| godot_error!("{error}"));
        let error = error_text(outcome.as_ref().err());
        let BakeSummary { files, left_out } = outcome.unwrap_or_default();
        vdict! { "files" => &files, "left_out" => &left_out, "error" => &error }
    }
}

#[cfg(feature = "editor")]
fn bake_levels(
    level: &str,
    seeds: &[i64],
    folder: &str,
    overwrite: bool,
) -> Result<BakeSummary, impl std::error::Error + use<>> {
    let baked = super::bake::levels(level, seeds, folder, overwrite, |_| ());
    baked.map(|baked| BakeSummary {
        files: string_array(baked.files),
        left_out: string_array(baked.left_out),
    })
}

#[cfg(not(feature = "editor"))]
fn bake_levels(
    _: &str,
    _: &[i64],
    _: &str,
    _: bool,
) -> Result<BakeSummary, impl std::error::Error + use<>> {
    Err(super::needs_editor::NeedsEditor::Baking)
}

#[derive(Default)]
struct BakeSummary {
    files: PackedStringArray,
    left_out: PackedStringArray,
}
