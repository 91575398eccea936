//! Turns a node of a level into a scene, and the values that a copy of it has to override.

use godot::classes::node::DuplicateFlags;
use godot::prelude::*;

use super::scan::Scan;
use super::scripts::stored_properties;
use crate::engine::{global_transform_of, with_root};
use crate::scenes::measure::instance;
use crate::scenes::wiring::{listener_of, saved_connections};

/// What says where an instance is, and not what it is.
const NOT_OVERRIDDEN: [&str; 7] =
    ["position", "scale", "script", "unique_name_in_owner", "owner", "name", "scene_file_path"];

/// An instance's scene, and the values in which its root differs from that.
pub(super) fn own_values(
    node: &Gd<Node>,
    scene: Option<Gd<PackedScene>>,
) -> Option<(Gd<PackedScene>, VarDictionary)> {
    let file = node.get_scene_file_path();
    let scene = scene.or_else(|| try_load(Some(&file).filter(|file| !file.is_empty())?).ok())?;
    let plain = instance(&scene)?;
    let mut values = VarDictionary::new();
    for name in stored_properties(node).iter().map(|property| property.at("name").to_string()) {
        let value = node.get(&name);
        // Another node of the level means nothing in a map, and a resource that is local to its
        // scene is a copy.
        let is_of_the_level = value.try_to::<Gd<Node>>().is_ok()
            || value.get_type() == VariantType::NODE_PATH
            || value.try_to::<Gd<Resource>>().is_ok_and(|resource| resource.is_local_to_scene());
        if !NOT_OVERRIDDEN.contains(&name.as_str())
            && !name.starts_with("metadata/_")
            && !is_of_the_level
            && value != plain.get(&name)
        {
            values.set(name, &value);
        }
    }
    if node.get("scale") != plain.get("scale") {
        values.set("scale", &node.get("scale"));
    }
    plain.free();
    Some((scene, values))
}

/// A thing's scene and overrides. One that was built in place gets a scene of its own.
pub(super) fn scene_of(
    node: &Gd<Node>,
    tile_scene: Option<Gd<PackedScene>>,
    scan: &Scan,
) -> (Option<Gd<PackedScene>>, VarDictionary) {
    let is_a_tile = tile_scene.is_some();
    let (scene, mut overrides) = own_values(node, tile_scene).map_or_else(
        || (packed(node), VarDictionary::new()),
        |(scene, values)| (Some(scene), values),
    );
    // A map has the scale of the ground's layer.
    if let Some(item) = node.clone().try_cast::<Node2D>().ok().filter(|_| !is_a_tile) {
        let [own, of_map] = [item.clone(), scan.ground.clone().upcast()]
            .map(|item| global_transform_of(&item).scale().abs());
        let scale = own / of_map * item.get_scale().sign();
        if scale.distance_to(item.get_scale()) > 0.001 {
            overrides.set("scale", scale);
        }
    }
    (scene, overrides)
}

fn packed(node: &Gd<Node>) -> Option<Gd<PackedScene>> {
    let flags = DuplicateFlags::SIGNALS
        | DuplicateFlags::GROUPS
        | DuplicateFlags::SCRIPTS
        | DuplicateFlags::USE_INSTANTIATION;
    let mut copy = node.duplicate_node_ex().flags(flags).done();
    copy.set("position", &Vector2::ZERO.to_variant());
    copy.set_unique_name_in_owner(false);
    for mut part in with_root::<Node>(&copy) {
        if part != copy && part.get_owner().is_none() {
            part.set_owner(&copy);
        }
        for (signal, callable) in saved_connections(&part) {
            if !listener_of(&callable)
                .is_some_and(|listener| listener == copy || copy.is_ancestor_of(&listener))
            {
                part.disconnect(&signal, &callable);
            }
        }
    }
    let mut scene = PackedScene::new_gd();
    let outcome = scene.pack(&copy);
    copy.free();
    (outcome == godot::global::Error::OK).then_some(scene)
}
