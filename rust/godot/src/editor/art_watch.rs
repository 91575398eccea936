//! Tells when a preview has to be built again, since its art has changed.

use godot::classes::TileMapLayer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::widgets::Widgets;
use crate::catalog::MapResourceCatalog;
use crate::catalog::theme::ThemeSettings;

const TARGETS: [&str; 2] = ["ground_target", "platform_target"];
const OPTIONS: [&str; 4] =
    ["spawn_entities", "spawn_enemies", "draw_back_walls", "collision_layer"];

/// All that decides how a map looks. It is cheap to read in every frame.
#[derive(PartialEq)]
pub struct ArtWatch {
    /// The node that makes the map, and the one that builds it.
    pub nodes: [InstanceId; 2],
    /// The catalogs and tile sets.
    art: Vec<Gd<Resource>>,
    theme: ThemeSettings,
    options: Vec<Variant>,
}

impl ArtWatch {
    /// The nodes are read by the names of their properties, so a streamer may be both.
    pub fn of(maker: &Gd<impl Inherits<Node>>, builder: &Gd<impl Inherits<Node>>) -> Self {
        let maker = maker.clone().upcast();
        let builder = builder.clone().upcast();
        let catalogs: Vec<Gd<MapResourceCatalog>> = [&maker, &builder]
            .iter()
            .filter_map(|node| node.get("catalog").try_to().ok())
            .collect();
        let targets = TARGETS.map(|name| builder.get(name));
        let layers = targets.iter().filter_map(|target| target.try_to::<Gd<TileMapLayer>>().ok());
        let tile_sets = catalogs
            .iter()
            .filter_map(|catalog| catalog.bind().get_tile_set())
            .chain(layers.filter_map(|layer| layer.get_tile_set()));
        Self {
            nodes: [maker.instance_id(), builder.instance_id()],
            art: catalogs
                .iter()
                .cloned()
                .map(Gd::upcast)
                .chain(tile_sets.map(Gd::upcast))
                .collect(),
            theme: ThemeSettings::of(builder.get("theme").try_to().ok().as_ref()),
            options: OPTIONS.map(|name| builder.get(name)).into_iter().chain(targets).collect(),
        }
    }

    /// From now on, a change within its art queues "Restock". The pages share those connections, so
    /// none is ever taken off.
    pub fn watched(self, widgets: &Widgets) -> Self {
        let restock = widgets.action("Restock");
        for mut art in self.art.iter().cloned() {
            if !art.is_connected("changed", &restock) {
                art.connect_flags("changed", &restock, ConnectFlags::DEFERRED);
            }
        }
        self
    }
}
