//! Puts the nodes for a stage, a dungeon or a run into a scene, with the presets that a first map should have.

use crate::background::own_generator;
use foothold_core::{GenerationConfig, Movement};
use godot::classes::EditorInterface;
use godot::classes::camera_2d::Camera2DProcessCallback;
use godot::prelude::*;

use super::error::DockError;
use super::toolbars::theme_choices;
use super::undo::{PropertyChange, UndoStep};
use super::widgets::Widgets;
use crate::actors::{FootholdCamera, FootholdPlayer};
use crate::applier::MapApplier;
use crate::catalog::StageThemeProfile;
use crate::catalog::shipped::LOOKS;
use crate::dungeon::FootholdDungeon;
use crate::effects::FootholdEffects;
use crate::files::{free_path, save_resource};
use crate::generator::MapGenerator;
use crate::resources::JumpProfile;
use crate::streamer::FootholdStreamer;

const CAMERA_SMOOTHING: f32 = 8.0;
const FIRST_JUMP: &str = "snappy";
/// A shorter stage has no room for a motif and a climax beside its encounters.
const FIRST_LENGTH: i64 = 180;
/// That jump and the default art allow all of these.
const FIRST_DENSITIES: [(&str, f64); 3] =
    [("slope_density", 0.4), ("encounter_density", 0.5), ("timed_density", 0.4)];

fn first_jump() -> Movement {
    Movement::preset(FIRST_JUMP).unwrap_or_default()
}

pub fn stage_nodes() -> Vec<Gd<Node>> {
    let mut generator = MapGenerator::new_alloc().upcast::<Node>();
    let applier = new_applier(LOOKS[0].name).upcast::<Node>();
    generator.set("applier", &applier.to_variant());
    give_first_settings(&generator);
    vec![generator, applier.clone(), effects_for(&applier)]
}

pub fn dungeon_nodes() -> Vec<Gd<Node>> {
    let mut dungeon = FootholdDungeon::new_alloc();
    let applier = new_applier("cellar").upcast::<Node>();
    dungeon.set("applier", &applier.to_variant());
    dungeon.set("jump_profile", &JumpProfile::from_core(&first_jump()).to_variant());
    vec![dungeon.upcast(), applier.clone(), effects_for(&applier)]
}

pub fn run_nodes() -> Vec<Gd<Node>> {
    let mut streamer = FootholdStreamer::new_alloc().upcast::<Node>();
    streamer.set("theme", &StageThemeProfile::preset(LOOKS[0].name.into()).to_variant());
    give_first_settings(&streamer);
    let [player, camera] = player_for(&mut streamer);
    vec![streamer.clone(), player, camera, effects_for(&streamer)]
}

/// A player that becomes a streamer's target, and a camera that follows it.
pub fn player_for(streamer: &mut Gd<Node>) -> [Gd<Node>; 2] {
    let player = FootholdPlayer::new_alloc();
    let mut camera = FootholdCamera::new_alloc();
    streamer.set("target", &player.to_variant());
    camera.set("target", &player.to_variant());
    camera.set_process_callback(Camera2DProcessCallback::PHYSICS);
    camera.set_position_smoothing_enabled(true);
    camera.set_position_smoothing_speed(CAMERA_SMOOTHING);
    [player.upcast(), camera.upcast()]
}

fn give_first_settings(maker: &Gd<Node>) {
    for PropertyChange { mut object, property, value } in with_jump(maker, &first_jump()) {
        object.set(property, &value);
    }
    if let Ok(mut config) = maker.get("config").try_to::<Gd<Resource>>() {
        config.set("length_tiles", &FIRST_LENGTH.to_variant());
        for (density, value) in FIRST_DENSITIES {
            config.set(density, &value.to_variant());
        }
    }
}

fn effects_for(builder: &Gd<Node>) -> Gd<Node> {
    let mut effects = FootholdEffects::new_alloc();
    effects.set("level", &builder.to_variant());
    effects.upcast()
}

/// Adds nodes to the open scene, or else to a new one with the given name.
pub fn set_up(widgets: &Widgets, name: &str, mut nodes: Vec<Gd<Node>>) -> Result<(), DockError> {
    let mut editor = EditorInterface::singleton();
    for node in &mut nodes {
        let class = node.get_class();
        node.set_name(&class);
    }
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
pub fn set_theme(widgets: &Widgets, builder: &Gd<Node>, look: usize) -> Option<()> {
    let (_, theme) = theme_choices(Some(builder)).into_iter().nth(look)?;
    UndoStep::begin(widgets, "Set Theme", builder, false)?
        .set(builder, "theme", theme.to_variant())
        .commit();
    Some(())
}

fn new_applier(theme: &str) -> Gd<MapApplier> {
    let mut applier = MapApplier::new_alloc();
    applier.set_name("MapApplier");
    applier.set("theme", &StageThemeProfile::preset(theme.into()).to_variant());
    applier
}

/// The changes that give a generator or a streamer a jump, and platform ranges that are fitted to it.
pub fn with_jump(maker: &Gd<Node>, profile: &Movement) -> Vec<PropertyChange> {
    let Ok(config) = maker.get("config").try_to::<Gd<Resource>>() else { return Vec::new() };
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
            object: maker.clone().upcast(),
            property: "jump_profile",
            value: profile.to_variant(),
        }])
        .collect()
}
