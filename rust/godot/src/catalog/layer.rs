use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::link::Link;
use crate::engine::{self_and_ancestors, string_array};
use crate::tiles::tile_set::atlas;

/// What is the same in two copies of an atlas.
#[derive(PartialEq)]
struct AtlasIdentity {
    source: i32,
    image_file: GString,
    tile_count: i32,
}

/// What a layer that Foothold makes takes over from the level's.
const COPIED: [&str; 5] =
    ["material", "texture_filter", "texture_repeat", "light_mask", "self_modulate"];

/// A tile layer of a level that a `MapResourceCatalog` has learned from.
///
/// Maps are painted into the layer of that name where the level is adopted, and elsewhere into a
/// new layer like it.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdLearnedLayer {
    /// Its path in the level. That of an old TileMap's layer ends in the layer's name.
    #[export]
    pub layer_path: GString,
    /// Its tiles.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    tile_set: PhantomVar<Option<Gd<TileSet>>>,
    #[var(rename = _tile_set, get = _store_tile_set, set = _restore_tile_set, usage_flags = [STORAGE, INTERNAL, NIL_IS_VARIANT])]
    stored_tile_set: PhantomVar<Variant>,
    tile_set_link: Link<TileSet>,
    /// Whether its tiles' shapes collide.
    #[export]
    pub collides: bool,
    /// The groups that it is in.
    #[export]
    groups: PackedStringArray,
    /// How it is drawn: values by the names of a TileMapLayer's properties.
    #[export]
    properties: VarDictionary,
    base: Base<Resource>,
}

#[godot_api]
impl FootholdLearnedLayer {
    #[func]
    pub fn get_tile_set(&self) -> Option<Gd<TileSet>> {
        self.tile_set_link.get()
    }

    #[func]
    fn set_tile_set(&mut self, tile_set: Option<Gd<TileSet>>) {
        self.tile_set_link.set(tile_set);
    }

    #[func]
    fn _store_tile_set(&self) -> Variant {
        self.tile_set_link.stored()
    }

    #[func]
    fn _restore_tile_set(&mut self, stored: Variant) {
        self.tile_set_link.restore(&stored);
    }
}

impl FootholdLearnedLayer {
    /// `offset` is how far its cells lie off the level's grid, in pixels.
    pub fn of(layer: &Gd<TileMapLayer>, level: &Gd<Node>, offset: Vector2) -> Gd<Self> {
        let node = holder_of(layer);
        let within = || {
            self_and_ancestors(&layer.clone().upcast())
                .take_while(|node| level.is_ancestor_of(node))
        };
        let z_index: i32 =
            within().filter_map(|node| node.get("z_index").try_to::<i32>().ok()).sum();
        let tints = within().filter_map(|node| node.get("modulate").try_to::<Color>().ok());
        let mut properties = vdict! {
            "position" => offset,
            "z_index" => z_index,
            "modulate" => tints.fold(Color::WHITE, |all, tint| all * tint),
            "visible" => is_shown(&layer.clone().upcast()),
        };
        for property in COPIED {
            properties.set(property, &node.get(property));
        }
        let groups =
            node.get_groups().iter_shared().map(|group| group.to_string()).collect::<Vec<_>>();
        let mut made = Self::new_gd();
        made.set_name(&node.get_name().to_string());
        let mut learned = made.bind_mut();
        learned.layer_path = (&level.get_path_to(layer).to_string()).into();
        learned.set_tile_set(layer.get_tile_set());
        learned.collides = layer.is_collision_enabled();
        learned.groups = string_array(groups.iter().filter(|group| !group.starts_with('_')));
        learned.properties = properties;
        drop(learned);
        made
    }

    pub fn is_shown(&self) -> bool {
        self.properties.get("visible").is_none_or(|visible| visible.booleanize())
    }

    /// A new, empty layer like the level's.
    pub fn instance(&self) -> Gd<TileMapLayer> {
        let mut layer = TileMapLayer::new_alloc();
        layer.set_tile_set(self.get_tile_set().as_ref());
        layer.set_collision_enabled(self.collides);
        for (name, value) in self.properties.iter_shared() {
            layer.set(&name.to_string(), &value);
        }
        for group in self.groups.as_slice() {
            layer.add_to_group_ex(&StringName::from(group)).persistent(true).done();
        }
        layer
    }

    /// Whether its tiles can be painted into a layer. Two levels often have a copy each of one
    /// TileSet.
    pub fn suits(&self, layer: &Gd<TileMapLayer>) -> bool {
        let images = |tiles: &Gd<TileSet>| -> Vec<AtlasIdentity> {
            let sources = (0..tiles.get_source_count()).map(|index| tiles.get_source_id(index));
            let atlases = sources.filter_map(|source| Some((source, atlas(tiles, source)?)));
            let file_of = |path: GString| if path.contains("::") { GString::new() } else { path };
            atlases
                .map(|(source, atlas)| {
                    let file = atlas.get_texture().map(|image| file_of(image.get_path()));
                    AtlasIdentity {
                        source,
                        image_file: file.unwrap_or_default(),
                        tile_count: atlas.get_tiles_count(),
                    }
                })
                .collect()
        };
        self.get_tile_set().zip(layer.get_tile_set()).is_some_and(|(own, other)| {
            own == other
                || (own.get_tile_size() == other.get_tile_size() && images(&own) == images(&other))
        })
    }
}

/// The node that a scene knows a layer as: the layer, or the old TileMap that it is a part of.
pub fn holder_of(layer: &Gd<TileMapLayer>) -> Gd<Node2D> {
    let is_its_part = |parent: &Gd<Node>| {
        parent.is_class("TileMap")
            && !parent.get_children().contains(&layer.clone().upcast::<Node>())
    };
    layer.get_parent().filter(is_its_part).map_or_else(|| layer.clone().upcast(), Gd::cast)
}

/// The node itself if it is a TileMapLayer, or the layers of an old TileMap.
pub fn layers_of(node: &Gd<Node>) -> Vec<Gd<TileMapLayer>> {
    if !node.is_class("TileMap") {
        return node.clone().try_cast().into_iter().collect();
    }
    let parts = node.get_children_ex().include_internal(true).done();
    let layers = parts.iter_shared().filter_map(|part| part.try_cast::<TileMapLayer>().ok());
    layers.filter(|layer| holder_of(layer).upcast::<Node>() == *node).collect()
}

/// Whether a node and all its ancestors are visible. Unlike `is_visible_in_tree`, it works outside
/// the tree too.
pub fn is_shown(node: &Gd<Node>) -> bool {
    self_and_ancestors(node).all(|node| node.get("visible").try_to().unwrap_or(true))
}
