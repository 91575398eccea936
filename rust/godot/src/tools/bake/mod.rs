//! Turns seeds into scenes that open where Foothold is not installed.

mod adopted;
mod audit;
mod copies;
mod plain;

use godot::classes::packed_scene::GenEditState;
use godot::classes::{FileAccess, Os, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;

use crate::applier::MapApplier;
use crate::engine::{IS_BAKING, all_under, is_accepted, string_array};
use crate::files::{rescan, save_resource};
use crate::generator::MapGenerator;
use crate::resources::MapBlueprint;
pub use adopted::BakedStage;
use copies::Copies;

#[derive(Default)]
pub struct Baked {
    pub files: Vec<String>,
    pub left_out: Vec<String>,
}

/// Bakes generated levels into complete scenes with no class or file of Foothold's, which run wherever Godot does.
#[derive(GodotClass)]
#[class(tool, no_init)]
struct FootholdBaker;

#[godot_api]
impl FootholdBaker {
    /// Writes `level_01.tscn` and so on into `folder`, one for each seed, from a saved level that has a MapGenerator and its applier.
    /// The result has `files`, `left_out` with what could not be baked, and `error`, which is empty on success.
    #[func]
    fn bake(
        level_path: String,
        seeds: PackedInt64Array,
        folder: String,
        #[opt(default = false)] overwrite: bool,
    ) -> VarDictionary {
        let outcome = levels(&level_path, seeds.as_slice(), &folder, overwrite, |_| ())
            .inspect_err(|message| godot_error!("{message}"));
        let error = outcome.as_ref().err().cloned().unwrap_or_default();
        let Baked { files, left_out } = outcome.unwrap_or_default();
        vdict! { "files" => &string_array(files), "left_out" => &string_array(left_out), "error" => error }
    }
}

/// No level is written unless all could be made.
pub fn levels(
    level: &str,
    seeds: &[i64],
    folder: &str,
    overwrite: bool,
    progress: impl Fn(f64),
) -> Result<Baked, String> {
    let folder =
        folder.strip_suffix('/').filter(|folder| !folder.ends_with(":/")).unwrap_or(folder);
    let files: Vec<String> = (1..=seeds.len())
        .map(|number| {
            GString::from(folder).path_join(&format!("level_{number:02}.tscn")).to_string()
        })
        .collect();
    let refusal = match files
        .iter()
        .find(|file| FileAccess::file_exists(*file) && (!overwrite || *file == level))
    {
        _ if !Os::singleton().has_feature("editor") => {
            Some("baking needs Godot's editor program: bake before you export".into())
        }
        _ if seeds.is_empty() => Some("there are no seeds to bake: give at least one".into()),
        _ if !folder.starts_with("res://") => {
            Some(format!("{folder} is outside the project: choose a folder in it"))
        }
        taken => taken.map(|file| {
            format!("{file} is there already: choose another folder, or allow overwriting")
        }),
    };
    refusal.map_or(Ok(()), Err)?;
    let packed = ResourceLoader::singleton()
        .exists(level)
        .then(|| try_load::<PackedScene>(level).ok())
        .flatten();
    let packed = packed.ok_or_else(|| {
        format!("{level} can't be loaded as a scene: save the level, and check the path")
    })?;

    let (mut copies, mut left_out, mut scenes) = (Copies::new(folder), Vec::new(), Vec::new());
    for (index, seed) in seeds.iter().enumerate() {
        progress(index as f64 / seeds.len() as f64);
        let root =
            packed.instantiate_ex().edit_state(GenEditState::MAIN).done().ok_or_else(|| {
                format!("{level} can't be instanced: check that it opens in the editor")
            })?;
        IS_BAKING.set(true);
        let built = build(&root, index as u32, *seed, &mut left_out).map(|applier| {
            let root = plain::make(
                root.clone(),
                applier,
                &files[(index + 1) % files.len()],
                &mut left_out,
            );
            copies.replace_in(&root);
            left_out.extend(audit::leftovers(&root));
            root
        });
        IS_BAKING.set(false);
        let mut scene = PackedScene::new_gd();
        built.iter().for_each(|root| _ = scene.pack(root));
        built.clone().unwrap_or(root).free();
        built?;
        scenes.push(scene);
    }
    copies.save()?;
    scenes
        .into_iter()
        .zip(&files)
        .try_for_each(|(scene, file)| save_resource(&scene.upcast(), file))?;
    rescan();
    left_out.sort();
    left_out.dedup();
    Ok(Baked { files, left_out })
}

fn build(
    root: &Gd<Node>,
    level: u32,
    seed: i64,
    warnings: &mut Vec<String>,
) -> Result<Gd<MapApplier>, String> {
    let mut generators = root.clone().try_cast::<MapGenerator>().into_iter().chain(all_under(root));
    let found =
        generators.find_map(|generator| Some((generator.bind().get_applier()?, generator.clone())));
    let (applier, generator) = found.ok_or(
        "the level has no MapGenerator with an applier: press Set Up a Stage in the dock, and save",
    )?;
    if [applier.get_owner(), generator.get_owner()]
        .into_iter()
        .flatten()
        .any(|owner| owner != *root)
    {
        return Err("the generator or its applier is inside an instanced scene: make that local, or bake that scene".into());
    }
    let map = generator.bind().request(level).generate(seed)?;
    let accepted = generator.bind().accepted_warnings.clone();
    warnings
        .extend(map.warnings.iter().filter(|warning| !is_accepted(warning, &accepted)).cloned());
    let level = applier.bind().get_adopted_level();
    level.into_iter().for_each(|mut level| adopted::loosen(root, &mut level));
    match MapApplier::apply(applier.clone(), Some(MapBlueprint::from_core(map))) {
        Error::OK => Ok(applier),
        _ => Err(applier.bind().get_last_error().to_string()),
    }
}
