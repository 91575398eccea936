//! What baking does for an adopted level, and what it leaves in any level for the `play` and
//! `check` commands.

use foothold_core::Blueprint;
use godot::classes::{GDScript, SceneState};
use godot::prelude::*;

use crate::applier::MapApplier;
use crate::applier::adopted_level::FootholdAdoptedLevel;
use crate::applier::level_rules::RULES;
use crate::engine::{all_under, read_meta, string_array, with_root};
use crate::learning::scripts::exports_of;

/// Metadata of a baked map: its blueprint as JSON, its tile size, and its player's actions.
const STAGE: &str = "_baked_stage";

pub struct BakedStage {
    pub map: Blueprint,
    pub frame: Gd<Node2D>,
    pub tile_size: Vector2i,
    pub actions: Vec<String>,
}

impl BakedStage {
    pub fn keep(applier: &MapApplier) -> Option<()> {
        let json = applier.played_map()?.bind().to_core().ok()?.to_json();
        let actions = applier
            .get_adopted_level()
            .map(|level| level.bind().controls().all().map(|action| action.to_string()));
        let values = varray![
            json.split_whitespace().collect::<Vec<_>>().join(" "),
            applier.built_tile_size(),
            &string_array(actions.unwrap_or_default())
        ];
        applier.made()?.set_meta(STAGE, &values.to_variant());
        Some(())
    }

    pub fn find(level: &Gd<Node>) -> Option<Self> {
        let (frame, values) = with_root::<Node2D>(level)
            .into_iter()
            .find_map(|node| Some((node.clone(), read_meta::<VarArray>(&node, STAGE)?)))?;
        let actions: PackedStringArray = values.get(2)?.try_to().ok()?;
        Some(Self {
            map: Blueprint::from_json(values.get(0)?.to_string().as_bytes()).ok()?,
            tile_size: values.get(1)?.try_to().ok()?,
            actions: actions.as_slice().iter().map(GString::to_string).collect(),
            frame,
        })
    }
}

/// A scene can't be saved without a node that it has from another scene. So an instance that holds
/// something replaced is made local, and what is inherited is hidden in place of being freed.
pub fn loosen(root: &Gd<Node>, level: &mut Gd<FootholdAdoptedLevel>) {
    let base_of = |state: &Gd<SceneState>| state.get_node_instance(0)?.get_state();
    let own = try_load::<PackedScene>(&root.get_scene_file_path())
        .ok()
        .and_then(|scene| scene.get_state());
    let bases = std::iter::successors(own.as_ref().and_then(base_of), base_of);
    let inherited: Vec<Gd<Node>> = bases
        .flat_map(|state| (1..state.get_node_count()).map(move |node| state.get_node_path(node)))
        .filter_map(|path| root.get_node_or_null(&path))
        .collect();
    let replaced = level.bind().all_replaced();
    let mut hidden = level.bind().hidden_nodes.duplicate_shallow();
    for node in replaced {
        let owners = std::iter::successors(node.get_owner(), |owner| owner.get_owner());
        let instances: Vec<Gd<Node>> = owners.filter(|owner| owner != root).collect();
        if instances.iter().chain([&node]).any(|node| inherited.contains(node)) {
            let path = level.get_path_to(&node);
            if !hidden.contains(&path) {
                level.bind_mut().replaced_nodes.erase(&path);
                hidden.push(&path);
            }
            continue;
        }
        for mut instance in instances.into_iter().rev() {
            root.clone().set_editable_instance(&instance, false);
            instance.set_scene_file_path("");
            let parts = all_under::<Node>(&instance)
                .into_iter()
                .filter(|part| part.get_owner().as_ref() == Some(&instance));
            for mut part in parts {
                part.set_owner(root);
            }
        }
    }
    level.bind_mut().hidden_nodes = hidden;
}

/// Gives the map's rules a copy of their script, and the next baked level to go to.
pub fn copy_rules(map: &Gd<Node>, next_level: &str) -> Option<()> {
    let mut rules = map.get_node_or_null(RULES)?;
    let names = exports_of(&rules).into_iter().map(|property| property.at("name").to_string());
    let values: Vec<(Variant, String)> = names.map(|name| (rules.get(&name), name)).collect();
    let mut script = GDScript::new_gd();
    script.set_source_code(&rules.get_script()?.get_source_code());
    script.reload();
    for connection in rules.get_signal_connection_list("won").iter_shared() {
        rules.disconnect("won", &connection.at("callable").to::<Callable>());
    }
    rules.set_script(&script);
    for (value, name) in values.iter() {
        rules.set(name, value);
    }
    rules.set("next_level", &next_level.to_variant());
    rules.set("comes_back", &false.to_variant());
    Some(())
}
