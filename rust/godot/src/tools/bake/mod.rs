//! Turns seeds into scenes that open where Foothold is not installed.

mod adopted;
mod audit;
mod copies;
pub mod error;
mod plain;
mod timed;
pub mod warning;

use godot::classes::object::ConnectFlags;
use godot::classes::packed_scene::GenEditState;
use godot::classes::{FileAccess, Os, ResourceLoader};
use godot::prelude::*;

use super::needs_editor::NeedsEditor;
use crate::applier::MapApplier;
use crate::campaign::Plan;
use crate::engine::{Advisory, IS_BAKING, with_root};
use crate::files::{rescan, save_resource};
use crate::generator::{GenerateError, MapGenerator, StageRequest};
use crate::resources::MapBlueprint;
pub use adopted::BakedStage;
use copies::Copies;
use error::BakeError;
use warning::BakeWarning;

pub struct Baked {
    pub files: Vec<String>,
    pub left_out: Vec<BakeWarning>,
}

/// No level is written unless all could be made. A campaign gives all of its stages, whatever the seeds.
pub fn levels(
    level: &str,
    seeds: &[i64],
    folder: &str,
    overwrite: bool,
    progress: impl Fn(f64),
) -> Result<Baked, BakeError> {
    if !Os::singleton().has_feature("editor") {
        return Err(NeedsEditor::Baking.into());
    }
    let packed = ResourceLoader::singleton()
        .exists(level)
        .then(|| try_load::<PackedScene>(level).ok())
        .flatten();
    let packed = packed.ok_or_else(|| BakeError::Unloadable { level: level.to_string() })?;

    let stages = campaign_size(&packed);
    let count = stages.unwrap_or(seeds.len());
    let folder =
        folder.strip_suffix('/').filter(|folder| !folder.ends_with(":/")).unwrap_or(folder);
    let files: Vec<String> = (1..=count)
        .map(|number| {
            GString::from(folder).path_join(&format!("level_{number:02}.tscn")).to_string()
        })
        .collect();
    let refusal = match files.iter().find(|file| FileAccess::file_exists(*file) && !overwrite) {
        _ if count == 0 => Some(BakeError::NoSeeds),
        _ if !folder.starts_with("res://") => {
            Some(BakeError::OutsideProject { folder: folder.to_string() })
        }
        _ if files.iter().any(|file| file == level) => {
            Some(BakeError::ReplacesItsSource { file: level.to_string() })
        }
        taken => taken.map(|file| BakeError::FileExists { file: file.to_string() }),
    };
    if let Some(error) = refusal {
        return Err(error);
    }
    let mut copies = Copies::new(folder);
    let mut left_out = Vec::new();
    let mut scenes = Vec::new();
    for index in 0..count {
        progress(index as f64 / count as f64);
        let seed = seeds.get(index).copied().unwrap_or(0);
        let root = packed
            .instantiate_ex()
            .edit_state(GenEditState::MAIN)
            .done()
            .ok_or_else(|| BakeError::NotInstantiable { level: level.to_string() })?;
        IS_BAKING.set(true);
        let built = build(&root, index as u32, seed, &mut left_out).map(|applier| {
            // Levels from seeds go round, and a campaign ends.
            let next = files.get(index + 1).or(files.first().filter(|_| stages.is_none()));
            let next = next.map_or("", String::as_str);
            let root = plain::make(root.clone(), applier, next, &mut left_out);
            copies.replace_in(&root);
            left_out.extend(audit::leftovers(&root));
            root
        });
        IS_BAKING.set(false);
        let mut scene = PackedScene::new_gd();
        if let Ok(root) = &built {
            scene.pack(root);
        }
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
    left_out.sort_by_cached_key(ToString::to_string);
    left_out.dedup();
    Ok(Baked { files, left_out })
}

fn generators_in(root: &Gd<Node>) -> impl Iterator<Item = (Gd<MapApplier>, Gd<MapGenerator>)> {
    with_root::<MapGenerator>(root)
        .into_iter()
        .filter_map(|generator| Some((generator.bind().get_applier()?, generator.clone())))
}

fn campaign_size(level: &Gd<PackedScene>) -> Option<usize> {
    let root = level.can_instantiate().then(|| level.instantiate()).flatten()?;
    let size = generators_in(&root).next().and_then(|(_, own)| own.bind().level_count());
    root.free();
    size
}

/// The request for one of a campaign's stages. The scene is made ready for it.
fn stage_of(
    plan: &Plan,
    index: usize,
    generator: &Gd<MapGenerator>,
) -> Result<StageRequest, BakeError> {
    let is_generated = |index: &usize| plan.level(*index).is_some();
    if let Some(other) = (0..plan.places.len()).find(|index| !is_generated(index)) {
        return Err(BakeError::NotAStage { label: plan.places[other].label() });
    }
    MapGenerator::dress_for(generator.clone(), &plan.places[index]);
    // A baked goal leads on only where the applier's did.
    let next_level = generator.callable("next_level");
    let applier = generator.bind().get_applier();
    if let Some(mut applier) = applier.filter(|own| !own.is_connected("goal_reached", &next_level))
    {
        applier.connect_flags("goal_reached", &next_level, ConnectFlags::PERSIST);
    }
    Ok(StageRequest { planned: plan.level(index), ..generator.bind().request(0) })
}

fn build(
    root: &Gd<Node>,
    level: u32,
    seed: i64,
    warnings: &mut Vec<BakeWarning>,
) -> Result<Gd<MapApplier>, BakeError> {
    let (applier, generator) = generators_in(root).next().ok_or(BakeError::NoGenerator)?;
    if [applier.get_owner(), generator.get_owner()]
        .into_iter()
        .flatten()
        .any(|owner| owner != *root)
    {
        return Err(BakeError::InsideInstance);
    }
    let plan = generator.bind().plan().transpose().map_err(GenerateError::from)?;
    let request = match plan {
        Some(plan) => stage_of(&plan, level as usize, &generator)?,
        None => generator.bind().request(level),
    };
    let map = request.generate_now(seed)?;
    let accepted = generator.bind().accepted_warnings.clone();
    warnings.extend(
        map.typed_warnings()
            .iter()
            .filter(|&warning| !warning.is_accepted(&accepted))
            .cloned()
            .map(BakeWarning::Map),
    );
    let level = applier.bind().get_adopted_level();
    if let Some(mut level) = level {
        adopted::loosen(root, &mut level);
    }
    MapApplier::try_apply(applier.clone(), Some(MapBlueprint::from_core(map).upcast()))?;
    Ok(applier)
}
