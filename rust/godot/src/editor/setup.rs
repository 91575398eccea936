//! Puts a generator or a dungeon and an applier into a scene, with the presets that a first map
//! should have.

use crate::background::own_generator;
use foothold_core::{GenerationConfig, Movement};
use godot::classes::EditorInterface;
use godot::prelude::*;

use super::error::DockError;
use super::toolbars::theme_choices;
use super::undo::{PropertyChange, UndoStep};
use super::widgets::Widgets;
use crate::applier::MapApplier;
use crate::catalog::StageThemeProfile;
use crate::catalog::shipped::LOOKS;
use crate::dungeon::FootholdDungeon;
use crate::effects::FootholdEffects;
use crate::files::{free_path, save_resource};
use crate::generator::MapGenerator;
use crate::resources::JumpProfile;

const FIRST_JUMP: &str = "snappy";
/// That jump and the default art allow all of these.
const FIRST_DENSITIES: [(&str, f64); 3] =
    [("slope_density", 0.4), ("encounter_density", 0.5), ("timed_density", 0.4)];

fn first_jump() -> Movement {
    Movement::preset(FIRST_JUMP).unwrap_or_default()
}

pub fn stage_nodes() -> [Gd<Node>; 3] {
    let mut generator = MapGenerator::new_alloc();
    let applier = new_applier(LOOKS[0].name);
    generator.set_name("MapGenerator");
    generator.set("applier", &applier.to_variant());
    for PropertyChange { object, property, value } in with_jump(&generator, &first_jump()) {
        object.clone().set(property, &value);
    }
    let config = generator.bind().get_config();
    for (density, value) in FIRST_DENSITIES {
        config.clone().into_iter().for_each(|mut config| config.set(density, &value.to_variant()));
    }
    [generator.upcast(), applier.clone().upcast(), effects_for(&applier)]
}

pub fn dungeon_nodes() -> [Gd<Node>; 3] {
    let mut dungeon = FootholdDungeon::new_alloc();
    let applier = new_applier("cellar");
    dungeon.set_name("FootholdDungeon");
    dungeon.set("applier", &applier.to_variant());
    dungeon.set("jump_profile", &JumpProfile::from_core(&first_jump()).to_variant());
    [dungeon.upcast(), applier.clone().upcast(), effects_for(&applier)]
}

fn effects_for(applier: &Gd<MapApplier>) -> Gd<Node> {
    let mut effects = FootholdEffects::new_alloc();
    effects.set_name("FootholdEffects");
    effects.set("level", &applier.to_variant());
    effects.upcast()
}

/// Adds nodes to the open scene, or else to a new one.
pub fn set_up(widgets: &Widgets, nodes: [Gd<Node>; 3]) -> Result<(), DockError> {
    let mut editor = EditorInterface::singleton();
    let name = if nodes[0].is_class("FootholdDungeon") { "Dungeon" } else { "Stage" };
    if let Some(scene) = editor.get_edited_scene_root() {
        if let Some(mut step) = UndoStep::begin(widgets, "Set Up Foothold", &scene, false) {
            nodes.iter().for_each(|node| _ = step.add(&scene, node, &scene));
            step.commit();
        }
    } else {
        let mut scene = Node2D::new_alloc();
        let mut packed = PackedScene::new_gd();
        scene.set_name(name);
        for mut node in nodes {
            scene.add_child(&node);
            node.set_owner(&scene);
        }
        packed.pack(&scene);
        scene.free();
        let path = free_path(&format!("res://{}", name.to_lowercase()), "tscn");
        save_resource(&packed.upcast(), &path)?;
        editor.open_scene_from_path(&path);
    }
    editor.set_main_screen_editor("2D");
    Ok(())
}

pub fn add_applier(widgets: &Widgets, generator: &Gd<impl Inherits<Object>>) -> Option<()> {
    let scene = EditorInterface::singleton().get_edited_scene_root()?;
    let applier = new_applier(LOOKS[0].name);
    UndoStep::begin(widgets, "Add MapApplier", generator, false)?
        .add(&scene, &applier.clone().upcast(), &scene)
        .set(generator, "applier", applier.to_variant())
        .commit();
    Some(())
}

/// `look` is an index of the theme's choices.
pub fn set_theme(widgets: &Widgets, applier: &Gd<MapApplier>, look: usize) -> Option<()> {
    let (_, theme) = theme_choices(Some(applier)).into_iter().nth(look)?;
    UndoStep::begin(widgets, "Set Theme", applier, false)?
        .set(applier, "theme", theme.to_variant())
        .commit();
    Some(())
}

fn new_applier(theme: &str) -> Gd<MapApplier> {
    let mut applier = MapApplier::new_alloc();
    applier.set_name("MapApplier");
    applier.set("theme", &StageThemeProfile::preset(theme.into()).to_variant());
    applier
}

/// The changes that give a generator a jump, and platform ranges that are fitted to it.
pub fn with_jump(generator: &Gd<MapGenerator>, profile: &Movement) -> Vec<PropertyChange> {
    let Some(config) = generator.bind().get_config() else { return Vec::new() };
    let fitted =
        own_generator().fit_config(&GenerationConfig::default(), profile).unwrap_or_default();
    let profile = JumpProfile::from_core(profile);
    let ranges = [
        ("min_platform_gap_tiles", fitted.min_platform_gap_tiles),
        ("max_platform_gap_tiles", fitted.max_platform_gap_tiles),
        ("min_platform_height_tiles", fitted.min_platform_height_tiles),
        ("max_platform_height_tiles", fitted.max_platform_height_tiles),
    ];
    let ranges = ranges.map(|(property, value)| PropertyChange {
        object: config.clone().upcast(),
        property,
        value: value.to_variant(),
    });
    ranges
        .into_iter()
        .chain([PropertyChange {
            object: generator.clone().upcast(),
            property: "jump_profile",
            value: profile.to_variant(),
        }])
        .collect()
}
