//! Gives baked levels copies of the default art that they show.

use std::collections::BTreeMap;

use godot::classes::{ImageTexture, Texture2D, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::engine::{all_under, is_shipped};
use crate::files::{FileError, save_resource};
use crate::tiles::swatches::pixels_of;

pub struct Copies {
    folder: GString,
    /// By the path that each will be saved at.
    made: BTreeMap<String, Gd<Resource>>,
}

/// The resources that are saved with an object, with their properties.
pub fn stored_resources(object: &Gd<Object>) -> Vec<(StringName, Gd<Resource>)> {
    let is_stored = |property: &VarDictionary| {
        property.at("type") == VariantType::OBJECT.to_variant()
            && property.at("usage").to::<i64>() as u64 & PropertyUsageFlags::STORAGE.ord() != 0
    };
    let names: Vec<StringName> = object
        .get_property_list()
        .iter_shared()
        .filter(is_stored)
        .map(|property| StringName::from(&property.at("name").to_string()))
        .collect();
    names
        .into_iter()
        .filter_map(|name| Some((name.clone(), object.get(&name).try_to().ok()?)))
        .collect()
}

impl Copies {
    pub fn new(folder: &str) -> Self {
        Self { folder: GString::from(folder).path_join("art"), made: BTreeMap::new() }
    }

    pub fn replace_in(&mut self, root: &Gd<Node>) {
        for mut node in all_under::<Node>(root)
            .into_iter()
            .filter(|node| node.get_owner().as_ref() == Some(root))
        {
            for (property, resource) in stored_resources(&node.clone().upcast())
                .into_iter()
                .filter(|(_, resource)| is_shipped(resource))
            {
                if let Some(copy) = self.copy_of(resource) {
                    node.set(&property, &copy.to_variant());
                }
            }
        }
    }

    fn copy_of(&mut self, resource: Gd<Resource>) -> Option<Gd<Resource>> {
        let path = self
            .folder
            .path_join(&format!("{}.res", resource.get_path().get_file().get_basename()))
            .to_string();
        if let Some(copy) = self.made.get(&path) {
            return Some(copy.clone());
        }
        let mut copy: Gd<Resource> = match_class! { resource,
            texture @ Texture2D => ImageTexture::create_from_image(&pixels_of(&texture)?)?.upcast(),
            tiles @ TileSet => {
                let mut copy = tiles.duplicate_resource();
                for id in (0..tiles.get_source_count()).map(|index| tiles.get_source_id(index)) {
                    let mut atlas = tiles.get_source(id)?.try_cast::<TileSetAtlasSource>().ok()?.duplicate_resource();
                    let texture = self.copy_of(atlas.get_texture()?.upcast())?.try_cast::<Texture2D>().ok()?;
                    atlas.set_texture(&texture);
                    copy.remove_source(id);
                    copy.add_source_ex(&atlas).atlas_source_id_override(id).done();
                }
                copy.upcast()
            },
            _ => return None,
        };
        copy.take_over_path(&path);
        self.made.insert(path, copy.clone());
        Some(copy)
    }

    pub fn save(&self) -> Result<(), FileError> {
        self.made.iter().try_for_each(|(path, copy)| save_resource(copy, path))
    }
}
