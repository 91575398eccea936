//! The learned entries of a catalog, sorted into one look for each kind of ground.

use std::collections::{BTreeMap, HashMap};

use foothold_core::TileKind;
use foothold_core::autotile::Piece;
use foothold_core::look::{Backdrop, Examples, LayerTile, Motif, Stamp, joins_in_full};
use godot::classes::TileSet;
use godot::prelude::*;

use super::AssetWarning;
use super::ramps::{RampSet, RampTile, pick_ground};
use crate::catalog::Slot;
use crate::catalog::layer::FootholdLearnedLayer;
use crate::catalog::listing::{Content, Listing};
use crate::catalog::theme::goes_with;
use crate::tiles::physics::{Collision, solid_layers};
use crate::tiles::tile_set::TileId;

/// The slots whose single tiles correct what was learned, and are not painted by a brush of their
/// own.
const CORRECTED: [Slot; 3] = [Slot::Ground, Slot::Platform, Slot::Hazard];

/// All that one map is painted with. Each list has weights, or densities for the ornaments.
pub struct LearnedLook {
    pub tags: Vec<String>,
    weight: f64,
    pub ground: Examples,
    pub platforms: Vec<(Examples, f64)>,
    pub hazards: Vec<(Examples, f64)>,
    pub ornaments: Vec<(Stamp, f64)>,
    pub backdrops: Vec<Backdrop>,
    /// The tiles that the game's scripts turn into collectibles, and into its goal.
    pub markers: [Vec<(LayerTile, f64)>; 2],
    pub ramps: RampSet,
    /// The tiles of ladders, of their tops and of springs, each with its slot.
    pub fixtures: Vec<(Slot, LayerTile, f64)>,
}

pub struct LearnedLooks {
    pub layers: Vec<Gd<FootholdLearnedLayer>>,
    all: Vec<LearnedLook>,
    collisions: HashMap<LayerTile, Collision>,
}

impl LearnedLooks {
    /// Takes the learned listings, and the tiles that correct them, out of `chosen`. None if no
    /// ground was learned.
    pub fn take_from(
        chosen: &mut BTreeMap<Slot, Vec<Listing>>,
        layers: &[Gd<FootholdLearnedLayer>],
        tile_set: Option<&Gd<TileSet>>,
        players_mask: Option<u32>,
    ) -> Option<Self> {
        let motif_of = |listing: &Listing| match &listing.content {
            Content::Learned(motif) => Some(motif.clone()),
            _ => None,
        };
        let is_taken = |listing: &Listing| {
            let is_tiled = matches!(listing.content, Content::Tile(_) | Content::Terrain(_));
            let family = listing.slot.family();
            motif_of(listing).is_some()
                || (is_tiled && (CORRECTED.contains(&family) || family == Slot::Ramp))
        };
        chosen.get(&Slot::Ground)?.iter().find_map(motif_of)?;
        let taken: Vec<Listing> = chosen
            .values_mut()
            .flat_map(|listings| listings.extract_if(.., |listing| is_taken(listing)))
            .collect();
        let sets: Vec<Option<Gd<TileSet>>> =
            layers.iter().map(|layer| layer.bind().get_tile_set()).collect();
        let collision_of = |tile: LayerTile, solid: &mut HashMap<usize, u32>| {
            let Some(tiles) =
                sets[tile.layer].as_ref().filter(|_| layers[tile.layer].bind().collides)
            else {
                return Collision::NONE;
            };
            let solid =
                *solid.entry(tile.layer).or_insert_with(|| solid_layers(tiles, players_mask));
            Collision::of_tile(tiles, tile.into(), solid)
        };

        let mut all = Vec::new();
        let mut collisions = HashMap::new();
        let mut solid = HashMap::new();
        for ground in taken.iter().filter(|listing| listing.slot == Slot::Ground) {
            let Some(motif) = motif_of(ground) else { continue };
            let Motif::Examples(examples) = &*motif else { continue };
            let suited: Vec<&Listing> =
                taken.iter().filter(|listing| goes_with(listing, &ground.tags)).collect();
            // A single tile is one of the catalog's TileSet, and goes into the ground's layer if
            // that has it.
            let own_layer = motif.tiles().first().map(|tile| tile.layer);
            let layer = own_layer
                .into_iter()
                .chain(0..sets.len())
                .find(|layer| sets[*layer].as_ref() == tile_set);
            let mut look = LearnedLook::of(ground, examples.clone(), &suited);
            let layer = layer.or(own_layer).unwrap_or(0);
            look.correct(&suited, layer, |tile| collision_of(tile, &mut solid).inset);
            let ramp_of = |listing: &&Listing| {
                let tile = match &listing.content {
                    _ if listing.slot.family() != Slot::Ramp => return None,
                    Content::Tile(tile) => tile.in_layer(layer),
                    _ => *motif_of(listing)?.tiles().first()?,
                };
                let tiles = sets[tile.layer].as_ref()?;
                let solid =
                    *solid.entry(tile.layer).or_insert_with(|| solid_layers(tiles, players_mask));
                let solid = if layers[tile.layer].bind().collides { solid } else { 0 };
                RampTile::new(listing, tile, tiles, solid, look.ground.inset)
            };
            look.ramps = RampSet::new(suited.iter().filter_map(ramp_of).collect());
            let built = look.platforms.iter().map(|(kind, _)| kind).chain([&look.ground]);
            let fixtures = look.fixtures.iter().map(|(_, tile, _)| *tile);
            for tile in built.flat_map(Examples::tiles).chain(fixtures) {
                collisions.entry(tile).or_insert_with(|| collision_of(tile, &mut solid));
            }
            all.push(look);
        }
        (!all.is_empty()).then(|| Self { layers: layers.to_vec(), all, collisions })
    }

    /// The look that a map with this seed, and with these kinds of ramp, uses throughout.
    pub fn of_map(&self, seed: u32, ramps: &[TileKind]) -> &LearnedLook {
        &self.all[pick_ground(self.all.iter().map(|look| (&look.ramps, look.weight)), seed, ramps)]
    }

    pub fn ramp_sets(&self) -> impl Iterator<Item = &RampSet> {
        self.all.iter().map(|look| &look.ramps)
    }

    /// The collision of a tile of the ground, of a platform, of a ladder or of a spring.
    pub fn collision(&self, tile: LayerTile) -> Collision {
        self.collisions.get(&tile).copied().unwrap_or(Collision::NONE)
    }

    pub fn all_have(&self, has_it: fn(&LearnedLook) -> bool) -> bool {
        self.all.iter().all(has_it)
    }

    /// The physics layers that the ground's tiles are on, and the platforms'.
    pub fn physics_layers(&self) -> [u32; 2] {
        let layers_of = |kinds: &mut dyn Iterator<Item = &Examples>| {
            kinds.flat_map(Examples::tiles).fold(0, |all, tile| all | self.collision(tile).layers)
        };
        [
            layers_of(&mut self.all.iter().map(|look| &look.ground)),
            layers_of(&mut self.all.iter().flat_map(|look| &look.platforms).map(|(kind, _)| kind)),
        ]
    }
}

impl LearnedLook {
    fn of(listing: &Listing, ground: Examples, suited: &[&Listing]) -> Self {
        let mut look = Self {
            tags: listing.tags.clone(),
            weight: listing.weight,
            ground,
            platforms: Vec::new(),
            hazards: Vec::new(),
            ornaments: Vec::new(),
            backdrops: Vec::new(),
            markers: Default::default(),
            ramps: RampSet::default(),
            fixtures: Vec::new(),
        };
        for Listing { slot, content, weight, density, .. } in suited {
            let Content::Learned(motif) = content else { continue };
            match (slot, &**motif) {
                _ if matches!(slot.family(), Slot::Ground | Slot::Ramp) => {}
                (Slot::Ladder | Slot::LadderTop | Slot::Spring, Motif::Stamp(stamp)) => {
                    look.fixtures.push((*slot, stamp.tiles[0].1, *weight))
                }
                (Slot::Hazard, Motif::Examples(kind)) => look.hazards.push((kind.clone(), *weight)),
                (_, Motif::Examples(kind)) => look.platforms.push((kind.clone(), *weight)),
                (Slot::Collectible | Slot::Goal, Motif::Stamp(stamp)) => {
                    look.markers[usize::from(*slot == Slot::Goal)].push((stamp.tiles[0].1, *weight))
                }
                (_, Motif::Stamp(stamp)) => look.ornaments.push((stamp.clone(), *density)),
                (_, Motif::Backdrop(backdrop)) => look.backdrops.push(backdrop.clone()),
            }
        }
        look
    }

    fn correct(
        &mut self,
        suited: &[&Listing],
        layer: usize,
        mut inset_of: impl FnMut(LayerTile) -> f32,
    ) {
        let [ground, platforms, hazards] = CORRECTED.map(|family| {
            let pieces_of = |listing: &&Listing| match &listing.content {
                Content::Tile(tile) => {
                    vec![Piece {
                        tile: tile.in_layer(layer),
                        joins: listing.slot.joins(),
                        weight: listing.weight,
                    }]
                }
                Content::Terrain(terrain) => terrain
                    .pieces
                    .iter()
                    .map(|piece| Piece {
                        tile: piece.tile.in_layer(layer),
                        joins: joins_in_full(piece.joins, terrain.compared),
                        weight: piece.weight,
                    })
                    .collect(),
                _ => Vec::new(),
            };
            let own = suited.iter().filter(|listing| listing.slot.family() == family);
            own.flat_map(pieces_of).collect::<Vec<_>>()
        });
        self.ground.correct(&ground);
        if let Some(first) = platforms.first() {
            self.platforms = vec![(Examples::of_pieces(&platforms, inset_of(first.tile)), 1.0)];
        }
        if !hazards.is_empty() {
            self.hazards = vec![(Examples::of_pieces(&hazards, 0.0), 1.0)];
        }
    }
}

/// Refuses a learned listing whose tiles are gone.
pub fn check(
    listing: Listing,
    layers: &[Gd<FootholdLearnedLayer>],
) -> Result<Listing, AssetWarning> {
    let Content::Learned(motif) = &listing.content else { return Ok(listing) };
    let mut tiles = motif.tiles();
    tiles.sort_unstable();
    tiles.dedup();
    for tile in tiles {
        let set = layers.get(tile.layer).and_then(|layer| layer.bind().get_tile_set());
        let id = TileId::from(tile);
        if set.and_then(|set| id.existing_data(&set)).is_none() {
            return Err(AssetWarning::MissingLearnedTile { id, entry: listing.entry_name() });
        }
    }
    Ok(listing)
}
