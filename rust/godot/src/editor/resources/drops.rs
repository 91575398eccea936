//! Takes what is dropped on a slot.

use godot::classes::{EditorInterface, ResourceLoader, Texture2D, TileSet};
use godot::prelude::*;

use super::draft::CatalogDraft;
use super::error::CatalogEditError;
use super::slicer::Slicer;
use super::{accepted, title};
use crate::catalog::Slot;
use crate::catalog::listing::Content;
use crate::editor::widgets::Widgets;
use crate::engine::{give_owner, has_a_file, unowned_under};
use crate::files::{free_path, save_resource};
use crate::scenes::measure::instance;

/// Where nodes are saved as scenes.
const FOLDER: &str = "res://foothold";

/// The paths of the files, resources or nodes in the editor's drag data.
pub fn dropped_paths(data: &Variant) -> Vec<String> {
    let Ok(data) = data.try_to::<VarDictionary>() else { return Vec::new() };
    let resource = data
        .get("resource")
        .and_then(|resource| resource.try_to::<Gd<Resource>>().ok())
        .map(|resource| resource.get_path().to_string());
    let listed = data
        .get("files")
        .or(data.get("nodes"))
        .and_then(|paths| paths.try_to_relaxed::<PackedStringArray>().ok())
        .unwrap_or_default();
    listed
        .as_slice()
        .iter()
        .map(GString::to_string)
        .chain(resource)
        .filter(|path| !path.is_empty() && !path.ends_with('/'))
        .collect()
}

/// Adds dropped files or nodes to a slot. Nothing changes unless all of them can be added.
pub fn take(
    widgets: &Widgets,
    mut draft: CatalogDraft,
    slot: Slot,
    paths: &[String],
    slicer: &mut Slicer,
) -> Result<String, CatalogEditError> {
    let mut sheets = Vec::new();
    let mut said = Vec::new();
    for path in paths {
        let refusal = || CatalogEditError::WrongKind {
            file: GString::from(path).get_file().to_string(),
            slot: title(slot),
            accepted: accepted(slot),
        };
        let resource = if path.starts_with("res://") {
            load(path)?
        } else {
            of_node(path, slot).ok_or_else(refusal)??
        };
        let name = resource.get_path().get_file();
        match_class! { resource,
            tiles @ TileSet => {
                draft.retain(|entry| !entry.bind().is_tile());
                draft.catalog.bind_mut().fill_from(&tiles, None)?;
                said.push(format!("Took the tiles from {name}. The catalog's Notes, in the Inspector, tell what was found."));
            },
            image @ Texture2D => if slot.takes_tiles() {
                sheets.push(image);
            } else {
                draft.add(slot, &Content::Image(image));
                said.push(format!("Added {name} to {}.", title(slot)));
            },
            scene @ PackedScene => {
                instance(&scene).map(Gd::free).filter(|()| slot.takes_scenes()).ok_or_else(refusal)?;
                said.push(format!("Added {} to {}.", if has_a_file(&scene) { scene.get_path() } else { name }, title(slot)));
                draft.add(slot, &Content::Scene(scene));
            },
            _ => return Err(refusal()),
        }
    }
    if !sheets.is_empty() {
        said.push(slicer.begin(&mut draft, slot, sheets)?);
    }
    if said.iter().any(|line| !line.is_empty()) {
        draft.commit(widgets, "Add to Catalog");
    }
    Ok(said.join(" "))
}

fn load(path: &str) -> Result<Gd<Resource>, CatalogEditError> {
    let loaded = ResourceLoader::singleton().exists(path).then(|| try_load(path).ok()).flatten();
    loaded.ok_or_else(|| CatalogEditError::Unloadable { path: path.to_string() })
}

/// A layer's TileSet, or else the node as a new scene file. None if the slot takes neither.
fn of_node(path: &str, slot: Slot) -> Option<Result<Gd<Resource>, CatalogEditError>> {
    let node =
        EditorInterface::singleton().get_edited_scene_root()?.try_get_node_as::<Node2D>(path)?;
    if let Some(tiles) =
        node.get("tile_set").try_to::<Gd<TileSet>>().ok().filter(|_| slot.takes_tiles())
    {
        return Some(Ok(tiles.upcast()));
    }
    let builds_maps = node.is_class("MapApplier")
        || !node.find_children_ex("*").type_("MapApplier").done().is_empty();
    if !slot.takes_scenes() || builds_maps {
        return None;
    }
    let mut copy = node.duplicate_node();
    let mut packed = PackedScene::new_gd();
    copy.set_position(Vector2::ZERO);
    copy.set_scene_file_path("");
    give_owner(unowned_under(copy.clone().upcast()), &copy.clone().upcast());
    packed.pack(&copy);
    copy.free();
    let file = free_path(
        &format!(
            "{FOLDER}/{}",
            GString::from(&node.get_name()).to_snake_case().validate_filename()
        ),
        "tscn",
    );
    Some(
        save_resource(&packed.upcast(), &file)
            .map_err(CatalogEditError::from)
            .and_then(|()| load(&file)),
    )
}
