//! Plays the previewed map in a scene of its own, which is kept outside the project's files.

use std::sync::Arc;

use foothold_core::Blueprint;
use godot::classes::control::LayoutPreset;
use godot::classes::packed_scene::GenEditState;
use godot::classes::{
    CanvasLayer, EditorInterface, INode2D, InputEvent, InputEventKey, Label, TileMapLayer,
};
use godot::global::{HorizontalAlignment, Key};
use godot::prelude::*;

use super::error::DockError;
use super::fingerprint;
use super::widgets::add;
use crate::applier::MapApplier;
use crate::catalog::FootholdCatalogEntry;
use crate::dungeon::{FootholdDungeon, FootholdMinimap};
use crate::effects::FootholdEffects;
use crate::engine::{
    add_named, give_owner, in_editor, is_shipped, read_meta, unowned_under, with_root,
};
use crate::files::save_resource;
use crate::generator::{FIRST_LEVEL, MapGenerator};
use crate::resources::MapBlueprint;
use crate::streamer::{FIRST_SEGMENT, FootholdStreamer};

/// Metadata: the blueprint to play.
const MAP: &str = "_foothold_map";
const KEYS: &str = "Arrows run  ·  Space jumps  ·  Down + Space drops  ·  R restarts  ·  Esc quits";
const TOP_DOWN_KEYS: &str = "Arrows walk  ·  R restarts  ·  Esc quits";

/// The root of the scene that the dock's Play button runs. Exported games do not have it.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
struct FootholdPlayground {
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for FootholdPlayground {
    fn ready(&mut self) {
        if in_editor() {
            return;
        }
        let hud = add::<CanvasLayer>(&self.to_gd(), "Hud");
        let dungeon = self.base().try_get_node_as::<FootholdDungeon>("Dungeon");
        let is_top_down =
            dungeon.as_ref().is_some_and(|dungeon| dungeon.get("view").to_string() != "side");
        if dungeon.is_some() {
            let mut minimap = add::<FootholdMinimap>(&hud, "Minimap");
            let window = self.base().get_viewport_rect().size;
            minimap.set_size(window / 6.0);
            minimap.set_position(window * Vector2::new(0.82, 0.05));
            minimap.set("room_pixels", &(window.x / 32.0).to_variant());
            minimap.bind_mut().set_dungeon(dungeon);
        }
        for (name, text, place, size) in [
            ("Keys", if is_top_down { TOP_DOWN_KEYS } else { KEYS }, LayoutPreset::TOP_WIDE, 16),
            ("Banner", "Stage clear!", LayoutPreset::HCENTER_WIDE, 48),
        ] {
            let mut label = add::<Label>(&hud, name);
            label.set_text(text);
            label.set_horizontal_alignment(HorizontalAlignment::CENTER);
            // A pixel-art project may have a very small viewport.
            let size = (size as f32 * (self.base().get_viewport_rect().size.x / 900.0).min(1.0))
                .max(7.0) as i32;
            label.add_theme_font_size_override("font_size", size);
            label.add_theme_constant_override("outline_size", size / 3);
            label.set_anchors_and_offsets_preset(place);
        }
        if let Some((mut applier, banner)) =
            self.applier().zip(self.base().get_node_or_null("Hud/Banner"))
        {
            applier.connect("goal_reached", &banner.callable("show"));
            applier.connect("clearing", &banner.callable("hide"));
            banner.cast::<Label>().hide();
        }
        self.restart();
    }

    fn unhandled_key_input(&mut self, event: Gd<InputEvent>) {
        match event
            .try_cast::<InputEventKey>()
            .ok()
            .filter(|key| key.is_pressed() && !key.is_echo())
            .map(|key| key.get_keycode())
        {
            Some(Key::R) => self.restart(),
            Some(Key::ESCAPE) => self.base().get_tree().quit(),
            _ => {}
        }
    }
}

impl FootholdPlayground {
    fn applier(&self) -> Option<Gd<MapApplier>> {
        self.base().try_get_node_as("MapApplier")
    }

    fn restart(&self) {
        if let Some(applier) = self.applier() {
            MapApplier::apply_any(applier, read_meta(&self.base(), MAP));
        }
    }
}

/// Runs `map` as `like` would build it. A game's own nodes and scenes may need their level, so they
/// get a copy of it. If the map `is_built` in the scene and has been edited there, that is what
/// runs. Gives what there is to say about edits.
pub fn play(
    like: &Gd<MapApplier>,
    rules: Option<&Gd<FootholdDungeon>>,
    map: Gd<Resource>,
    is_built: bool,
) -> Result<String, DockError> {
    let is_edited = fingerprint::is_edited(like);
    let plays_edits = is_edited && is_built && like.bind().get_player().is_some();
    let is_the_games = |entry: Gd<FootholdCatalogEntry>| {
        entry.bind().get_scene().is_some_and(|scene| !is_shipped(&scene))
    };
    let has_scenes =
        like.bind().catalog.as_ref().is_some_and(|catalog| {
            catalog.bind().entries.iter_shared().flatten().any(is_the_games)
        });
    let needs_level = like.bind().adopted().nodes().next().is_some()
        || (has_scenes && like.get("spawn_entities").booleanize());
    let root = match EditorInterface::singleton()
        .get_edited_scene_root()
        .filter(|_| needs_level || plays_edits)
    {
        Some(level) => copy_with(&level, like, Some(map).filter(|_| !plays_edits))?,
        None => playground(like, rules, map),
    };
    run(root)?;
    Ok(match (plays_edits, is_edited) {
        (true, _) => "Playing the scene with your edits, which are not checked".into(),
        (false, true) => "Playing the preview, without your edits to the map in the scene".into(),
        (false, false) => String::new(),
    })
}

/// Runs a copy of the edited scene from one of its campaign's entries.
pub fn play_campaign(generator: &Gd<MapGenerator>, first: usize) -> Result<(), DockError> {
    let level =
        EditorInterface::singleton().get_edited_scene_root().ok_or(DockError::SceneNotCopied)?;
    let copy = copy_of(&level)?;
    if let Some(mut own) = copy.try_get_node_as::<MapGenerator>(&level.get_path_to(generator)) {
        own.set_meta(FIRST_LEVEL, &(first as i64).to_variant());
        own.bind_mut().generate_on_ready = true;
        own.bind_mut().progress_file = GString::new();
    }
    run(copy)
}

/// Runs a copy of the edited scene, with a streamer that begins in one segment of the run with a seed.
pub fn play_run(streamer: &Gd<FootholdStreamer>, seed: i64, segment: i64) -> Result<(), DockError> {
    let level =
        EditorInterface::singleton().get_edited_scene_root().ok_or(DockError::SceneNotCopied)?;
    let mut copy = copy_of(&level)?;
    if let Some(mut own) = copy.try_get_node_as::<FootholdStreamer>(&level.get_path_to(streamer)) {
        own.bind_mut().seed = seed;
        own.set_meta(FIRST_SEGMENT, &segment.to_variant());
        if own.bind().get_target().is_none() {
            for mut node in super::setup::player_for(&mut own.upcast()) {
                copy.add_child_ex(&node).force_readable_name(true).done();
                node.set_owner(&copy);
            }
        }
    }
    run(copy)
}

/// Runs a scene, and frees it.
fn run(root: Gd<Node>) -> Result<(), DockError> {
    let mut editor = EditorInterface::singleton();
    let mut packed = PackedScene::new_gd();
    packed.pack(&root);
    root.free();
    let folder =
        editor.get_editor_paths().map(|paths| paths.get_project_settings_dir()).unwrap_or_default();
    let path = format!("{folder}/foothold_playground.tscn");
    save_resource(&packed.upcast(), &path)?;
    editor.play_custom_scene(&path);
    Ok(())
}

fn copy_of(level: &Gd<Node>) -> Result<Gd<Node>, DockError> {
    let mut packed = PackedScene::new_gd();
    packed.pack(level);
    packed.instantiate_ex().edit_state(GenEditState::MAIN).done().ok_or(DockError::SceneNotCopied)
}

/// With no `map`, the copy keeps the one that it has.
fn copy_with(
    level: &Gd<Node>,
    like: &Gd<MapApplier>,
    map: Option<Gd<Resource>>,
) -> Result<Gd<Node>, DockError> {
    let copy = copy_of(level)?;
    let stage =
        map.clone().and_then(|map| map.try_cast::<MapBlueprint>().ok()?.bind().to_core().ok());
    for mut generator in with_root::<MapGenerator>(&copy) {
        // An adopted level that can make the map itself goes on to the next ones, as it will in the
        // game.
        let mut generator = generator.bind_mut();
        generator.campaign = None;
        let is_adopted = generator
            .get_applier()
            .is_some_and(|applier| applier.bind().get_adopted_level().is_some());
        let follows_from_its_seed = |stage: &&Arc<Blueprint>| {
            is_adopted
                && generator
                    .request(0)
                    .generate_now(stage.seed.into())
                    .is_ok_and(|own| own.to_json() == stage.to_json())
        };
        let seed = stage.as_ref().filter(follows_from_its_seed).map(|stage| stage.seed);
        generator.generate_on_ready = seed.is_some();
        if let Some(seed) = seed {
            generator.seed = seed.into();
            return Ok(copy.clone());
        }
    }
    for mut dungeon in with_root::<FootholdDungeon>(&copy) {
        dungeon.bind_mut().generate_on_ready = false;
    }
    if let Some((applier, map)) = copy.try_get_node_as(&level.get_path_to(like)).zip(map) {
        MapApplier::apply_any(applier, Some(map));
    }
    Ok(copy)
}

fn playground(
    like: &Gd<MapApplier>,
    rules: Option<&Gd<FootholdDungeon>>,
    map: Gd<Resource>,
) -> Gd<Node> {
    let mut root = FootholdPlayground::new_alloc();
    let mut applier = MapApplier::new_alloc();
    root.set_name("Playground");
    root.set_meta(MAP, &map.to_variant());
    for property in ["catalog", "theme"] {
        // The copy has the edits that are not saved yet.
        applier.set(
            property,
            &like
                .get(property)
                .try_to::<Gd<Resource>>()
                .map(|resource| resource.duplicate_resource())
                .ok()
                .to_variant(),
        );
    }
    for property in ["spawn_enemies", "draw_back_walls", "collision_mode", "collision_layer"] {
        applier.set(property, &like.get(property));
    }
    if let Some(tiles) =
        like.bind().targets().into_iter().flatten().find_map(|layer| layer.get_tile_set())
    {
        let mut layer = add::<TileMapLayer>(&root, "Ground");
        layer.set_tile_set(&tiles);
        applier.set("ground_target", &layer.to_variant());
    }
    add_named(&root, "MapApplier", &applier);
    let level = EditorInterface::singleton().get_edited_scene_root();
    let is_its_own = |effects: &Gd<FootholdEffects>| effects.get("level") == like.to_variant();
    let effects = level.and_then(|level| with_root(&level).into_iter().find(is_its_own));
    if let Some(effects) = effects {
        let mut copy = effects.duplicate_node();
        copy.set("level", &applier.to_variant());
        root.add_child(&copy);
    }
    if let Some(rules) = rules {
        let mut dungeon = add::<FootholdDungeon>(&root, "Dungeon");
        dungeon.set("applier", &applier.to_variant());
        for property in [
            "view",
            "enemy_scenes",
            "obstacle_hits",
            "drop_table",
            "drop_chance",
            "obstacle_drop_chance",
            "drop_looks",
        ] {
            dungeon.set(property, &rules.get(property));
        }
    }
    give_owner(unowned_under(root.clone().upcast()), &root.clone().upcast());
    root.upcast()
}
