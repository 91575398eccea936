//! Fills a catalog from what a TileSet shows of itself, and notes each choice.

use foothold_core::Cell;
use foothold_core::autotile::guess::{Outline, Swatch};
use foothold_core::autotile::{
    LEFT, Lookup, Neighbours, Piece, RIGHT, UP, guess, without_loose_corners,
};
use godot::classes::{TileData, TileSet, TileSetScenesCollectionSource};
use godot::prelude::*;

use super::MapResourceCatalog;
use super::listing::Content;
use super::ramp_search::{GroundSample, RampSearch};
use super::slot::{RampSlots, Slot};
use crate::tiles::colours::ColourReader;
use crate::tiles::names::{
    LADDER_WORDS, SPRING_WORDS, art_names, custom_names, has_any, is_tile_called, names_a_hazard,
    names_no_ground,
};
use crate::tiles::physics::{Collision, solid_layers};
use crate::tiles::swatches::swatches;
use crate::tiles::tile_set;
use crate::tiles::tile_set::{TerrainTiles, TileId, TileSetError};

/// These slots are switched off unless the TileSet has tiles for them, so that the addon's scenery
/// does not mix into the user's.
const OURS_ONLY_IF_ASKED: [Slot; 18] = [
    Slot::Block,
    Slot::Cloud,
    Slot::Hazard,
    Slot::BackgroundDecoration,
    Slot::ForegroundDecoration,
    Slot::Prop,
    Slot::Collectible,
    Slot::Checkpoint,
    Slot::MovingPlatform,
    Slot::FallingTrap,
    Slot::Ferry,
    Slot::CrumblingPlatform,
    Slot::PulsingSpikes,
    Slot::FireJet,
    Slot::Crusher,
    Slot::Background,
    Slot::Ladder,
    Slot::Spring,
];
/// The most tiles that are taken for one kind of trimming.
const MOST_VARIANTS: usize = 16;

struct Search<'a> {
    catalog: &'a mut MapResourceCatalog,
    set: &'a Gd<TileSet>,
    solid_layers: u32,
    /// The upright tiles that are one cell large.
    tiles: Vec<(TileId, Gd<TileData>)>,
    swatches: Vec<Swatch>,
    notes: Vec<String>,
}

struct Found {
    ids: [i32; 2],
    name: GString,
    /// The shares of its tiles that are solid and one-way.
    solid: f32,
    one_way: f32,
    /// The share of its mode's patterns that it has a tile for.
    completeness: f32,
}

/// Adds an entry for each thing that is found in a TileSet, and gives a note for each choice.
pub fn fill(
    catalog: &mut MapResourceCatalog,
    set: &Gd<TileSet>,
    players_mask: Option<u32>,
) -> Result<Vec<String>, TileSetError> {
    tile_set::check_shape(set)?;
    let mut tiles = tile_set::all_tiles(set);
    tiles.retain(|(tile, data)| {
        let is_single = tile_set::atlas(set, tile.source)
            .is_some_and(|atlas| atlas.get_tile_size_in_atlas(tile.atlas) == Vector2i::ONE);
        is_single && !data.get_flip_v() && !data.get_transpose()
    });
    for slot in OURS_ONLY_IF_ASKED {
        if catalog.entries_of(slot).is_empty() {
            catalog.switched_off |= slot.flag();
            catalog.set_unfound(catalog.unfound() | slot.flag());
        }
    }
    let solid_layers = solid_layers(set, players_mask);
    let swatches = swatches(set, &tiles, solid_layers);
    let mut search = Search { swatches, catalog, set, solid_layers, tiles, notes: Vec::new() };

    let terrains = search.terrains();
    search.take_where(Slot::Hazard, "by their name", |search, tile| {
        search.names_of(tile).iter().any(names_a_hazard)
    });
    let (other, ground): (Vec<usize>, Vec<usize>) = (0..search.tiles.len())
        .partition(|tile| search.names_of(*tile).iter().any(names_no_ground));
    // If every tile has such a name, as on the sheet of a water level, it says nothing about any
    // one tile.
    for tile in other.into_iter().filter(|_| !ground.is_empty()) {
        search.swatches[tile].outline = Outline::Other;
    }
    search.fixtures(Slot::Ladder, &LADDER_WORDS);
    search.fixtures(Slot::Spring, &SPRING_WORDS);
    search.ground(&terrains)?;
    search.platforms(&terrains);
    search.ramps();
    search.take_where(
        Slot::BackgroundDecoration,
        "as small things with no collision",
        |search, tile| {
            search.swatches[tile].is_ornament() && search.tiles[tile].1.get_terrain() < 0
        },
    );

    let off: Vec<&str> = OURS_ONLY_IF_ASKED
        .iter()
        .filter(|slot| search.catalog.switched_off & slot.flag() != 0)
        .map(|slot| slot.name())
        .collect();
    search.notes.push(format!(
        "Switched off, so that Foothold's art does not mix into yours: {}.",
        off.join(", ")
    ));
    Ok(search.notes)
}

impl Search<'_> {
    fn terrains(&self) -> Vec<Found> {
        let ids = (0..self.set.get_terrain_sets_count()).flat_map(|set| {
            (0..self.set.get_terrains_count(set)).map(move |terrain| [set, terrain])
        });
        let describe = |[set, terrain]: [i32; 2]| {
            let TerrainTiles { pieces, compared } =
                tile_set::terrain(self.set, set, terrain).ok()?;
            let own: Vec<Collision> = self
                .tiles
                .iter()
                .filter(|(_, data)| [data.get_terrain_set(), data.get_terrain()] == [set, terrain])
                .map(|(_, data)| Collision::of(self.set, data, self.solid_layers))
                .collect();
            let share = |is_one_way| {
                let suits = |tile: &&Collision| tile.layers != 0 && tile.is_one_way == is_one_way;
                own.iter().filter(suits).count() as f32 / own.len().max(1) as f32
            };
            let is_passable = own.iter().all(|tile| tile.layers == 0)
                && own.iter().any(|tile| tile.has_other_shapes);
            let patterns =
                (0..=Neighbours::MAX).filter(|joins| *joins == without_loose_corners(*joins));
            let covered = patterns
                .filter(|joins| pieces.iter().any(|piece| piece.joins == joins & compared))
                .count();
            let name = self.set.get_terrain_name(set, terrain);
            (!is_passable && !names_no_ground(&name)).then(|| Found {
                ids: [set, terrain],
                name,
                solid: share(false),
                one_way: share(true),
                completeness: covered as f32 / 47.0,
            })
        };
        ids.filter_map(describe).collect()
    }

    fn ground(&mut self, terrains: &[Found]) -> Result<(), TileSetError> {
        // In a set that has solid tiles, a terrain with no collision is a backdrop, unless it is
        // all but complete.
        let has_solid_tiles = self
            .swatches
            .iter()
            .any(|swatch| swatch.outline == Outline::Full && !swatch.is_one_way);
        let has_solid_terrain = terrains.iter().any(|terrain| terrain.solid > 0.0);
        let is_ground = |terrain: &&Found| {
            terrain.one_way < 0.5
                && (terrain.solid > 0.0
                    || !has_solid_terrain && (!has_solid_tiles || terrain.completeness > 0.9))
        };
        let best = terrains
            .iter()
            .filter(is_ground)
            .map(|terrain| terrain.completeness)
            .fold(0.0, f32::max);
        let chosen: Vec<&Found> = terrains
            .iter()
            .filter(is_ground)
            .filter(|terrain| terrain.completeness >= best * 0.9)
            .collect();
        for terrain in &chosen {
            self.take_terrain(Slot::Ground, terrain);
            if terrain.completeness < 1.0 {
                self.notes.push(format!(
                    "Terrain \"{}\" lacks some patterns, for which the nearest tile is used.",
                    terrain.name
                ));
            }
        }
        match chosen.len() {
            0 => {
                let found = guess::ground(&self.swatches);
                if found.is_empty() {
                    return Err(TileSetError::NoGround);
                }
                self.take_guessed(Slot::Ground, &found, "from its collision and its edges, since no terrain is ground");
            }
            1 => {}
            _ => self.notes.push("Each map picks one of these terrains by its seed. Set an entry's weight to 0 to leave it out.".into()),
        }
        Ok(())
    }

    fn platforms(&mut self, terrains: &[Found]) {
        if let Some(terrain) = terrains.iter().find(|terrain| terrain.one_way >= 0.5) {
            return self.take_terrain(Slot::Platform, terrain);
        }
        let with = |suits: fn(&Swatch) -> bool| -> Vec<usize> {
            (0..self.tiles.len()).filter(|tile| suits(&self.swatches[*tile])).collect()
        };
        let one_way = with(|swatch| swatch.is_one_way && swatch.has_level_top());
        let thin = with(|swatch| swatch.outline == Outline::Thin);
        let grounds = self.catalog.entries_of(Slot::Ground);
        let has_terrain = grounds.iter().any(|entry| entry.bind().terrain >= 0);
        if !one_way.is_empty() {
            let found = self
                .strip_in(&one_way)
                .unwrap_or_else(|| guess::platform(&self.swatches, &one_way));
            self.take_guessed(Slot::Platform, &found, "since it is one-way");
        } else if !thin.is_empty() && !has_terrain {
            self.take_guessed(
                Slot::Platform,
                &guess::platform(&self.swatches, &thin),
                "since it is thin, and no level tile is one-way",
            );
        } else {
            let tops = self.catalog.entries_of(Slot::GroundTop);
            for ground in if tops.is_empty() { grounds } else { tops } {
                let mut entry = ground.duplicate_resource();
                entry.bind_mut().set_slot(Slot::Platform.name().into());
                self.catalog.push(entry);
            }
            self.notes.push(
                "No level tile is one-way, so platforms are drawn with the ground's tiles.".into(),
            );
        }
    }

    /// Takes the ladder or the spring, which is a tile or a scene tile with one of some words for a
    /// name.
    fn fixtures(&mut self, slot: Slot, words: &[&str]) {
        let is_called = |index: &usize, words: &[&str]| {
            let (tile, data) = &self.tiles[*index];
            is_tile_called(self.set, *tile, data, words)
        };
        let named: Vec<usize> =
            (0..self.tiles.len()).filter(|tile| is_called(tile, words)).collect();
        let is_a_top = |tile: &usize| {
            let has_others = named.len() > 1 && slot == Slot::Ladder;
            has_others && (self.swatches[*tile].is_one_way || is_called(tile, &["top"]))
        };
        // Of a ladder's tiles, the middle one is that which repeats best.
        let mut colours = ColourReader::new(self.set);
        let mut seam = |tile: usize| {
            let own = colours.read(self.tiles[tile].0);
            if slot == Slot::Ladder { own.seam_over(&own) } else { 0.0 }
        };
        let (tops, mut middles): (Vec<usize>, Vec<usize>) =
            named.iter().partition(|tile| is_a_top(tile));
        if middles.is_empty() {
            middles.clone_from(&tops);
        }
        let seams = middles.into_iter().map(|tile| (tile, seam(tile)));
        let Some((middle, _)) = seams.min_by(|a, b| a.1.total_cmp(&b.1)) else {
            return self.scene_tile(slot, words);
        };
        let source = self.tiles[middle].0.source;
        let top =
            tops.into_iter().find(|top| *top != middle && self.tiles[*top].0.source == source);
        for (slot, tile) in
            [(slot, middle)].into_iter().chain(top.map(|top| (Slot::LadderTop, top)))
        {
            let id = self.tiles[tile].0;
            self.catalog.add_tile_to(slot, id);
            self.notes.push(format!("{}: guessed {id}, by its name.", slot.name()));
        }
        for tile in named {
            self.swatches[tile].outline = Outline::Other;
        }
    }

    fn scene_tile(&mut self, slot: Slot, words: &[&str]) {
        let sources = (0..self.set.get_source_count())
            .filter_map(|index| self.set.get_source(self.set.get_source_id(index)))
            .filter_map(|source| source.try_cast::<TileSetScenesCollectionSource>().ok());
        let mut scenes = sources.flat_map(|source| {
            (0..source.get_scene_tiles_count())
                .filter_map(|index| {
                    let id = source.get_scene_tile_id(index);
                    source.get_scene_tile_scene(id)
                })
                .collect::<Vec<_>>()
        });
        let is_called = |scene: &Gd<PackedScene>| {
            let mut names = vec![scene.get_path().get_file()];
            if let Some(state) = scene.get_state().filter(|state| state.get_node_count() > 0) {
                names.push(GString::from(&state.get_node_name(0)));
                names.extend(state.get_node_groups(0).to_vec());
            }
            names.iter().any(|name| has_any(name, words))
        };
        if let Some(scene) = scenes.find(is_called) {
            self.catalog.add(slot).bind_mut().set_scene(Some(scene));
            self.notes.push(format!("{}: guessed a scene tile, by its name.", slot.name()));
        }
    }

    fn ramps(&mut self) {
        let mut search = RampSearch::new(self.set, self.solid_layers);
        let (terrains, grounds): (Vec<_>, Vec<_>) = self.grounds(&mut search).into_iter().unzip();
        let found = search.find(&grounds);
        for ramp in &found {
            let Some(slots) = RampSlots::of(ramp.kind) else { continue };
            let under = ramp.under.map(|under| (slots.under, under));
            for (slot, tile) in [(slots.ramp, ramp.tile)].into_iter().chain(under) {
                let mut entry = self.catalog.add_tile_to(slot, tile);
                if let Some([set, terrain]) = terrains[ramp.ground].filter(|_| grounds.len() > 1) {
                    entry.bind_mut().terrain_set = set;
                    entry.bind_mut().terrain = terrain;
                }
            }
            self.notes.push(format!(
                "{}: guessed {}, from its collision.",
                slots.ramp.name(),
                ramp.tile
            ));
        }
        if found.is_empty() {
            self.notes
                .push("No tile is a ramp in the ground's colours, so maps have no slopes.".into());
        }
    }

    /// Each kind of ground that was taken, with its terrain set and terrain if it is one.
    fn grounds(&self, search: &mut RampSearch) -> Vec<(Option<[i32; 2]>, GroundSample)> {
        let mut kinds = Vec::new();
        let mut singles = Vec::new();
        for entry in self.catalog.entries.iter_shared().flatten() {
            let Ok(listing) = entry.bind().listing(0, Some(self.set)) else { continue };
            match listing.content {
                _ if listing.slot.family() != Slot::Ground => {}
                Content::Terrain(own) => kinds.push((listing.terrain, own.pieces, own.compared)),
                Content::Tile(tile) => {
                    singles.push(Piece { tile, joins: listing.slot.joins(), weight: 1.0 })
                }
                _ => {}
            }
        }
        if kinds.is_empty() {
            kinds.push((None, singles, Neighbours::MAX));
        }
        let sample = |(terrain, pieces, compared): (_, Vec<Piece<TileId>>, _)| {
            let lookup = Lookup::new(&pieces, compared)?;
            let [top, fill] =
                [!UP, Neighbours::MAX].map(|joins| lookup.pick(joins, 0, Cell::default()));
            let inset = Collision::of_tile(self.set, top, self.solid_layers).inset;
            Some((terrain, search.sample(top, fill, inset)))
        };
        kinds.into_iter().filter_map(sample).collect()
    }

    /// The first three or more of the tiles that lie side by side in their atlas: a left end, a
    /// middle and a right end.
    fn strip_in(&self, tiles: &[usize]) -> Option<Vec<(usize, Neighbours)>> {
        let id = |tile: usize| self.tiles[tile].0;
        let beside = |tile: usize, step: i32| {
            let wanted = TileId { atlas: id(tile).atlas + Vector2i::new(step, 0), ..id(tile) };
            tiles.iter().copied().find(|other| id(*other) == wanted)
        };
        tiles.iter().filter(|tile| beside(**tile, -1).is_none()).find_map(|first| {
            let strip: Vec<usize> =
                std::iter::successors(Some(*first), |tile| beside(*tile, 1)).collect();
            (strip.len() >= 3).then(|| {
                vec![
                    (strip[1], 0),
                    (strip[0], LEFT),
                    (strip[if strip.len() == 4 { 2 } else { strip.len() - 1 }], RIGHT),
                ]
            })
        })
    }

    fn names_of(&self, tile: usize) -> Vec<GString> {
        let (id, data) = &self.tiles[tile];
        [art_names(self.set, *id, data), custom_names(self.set, data)].concat()
    }

    fn take_terrain(&mut self, slot: Slot, terrain: &Found) {
        let mut entry = self.catalog.add(slot);
        entry.set_name(&terrain.name);
        let mut entry = entry.bind_mut();
        entry.terrain_set = terrain.ids[0];
        entry.terrain = terrain.ids[1];
        self.notes.push(format!("{}: terrain \"{}\".", slot.name(), terrain.name));
    }

    fn take_guessed(&mut self, family: Slot, found: &[(usize, Neighbours)], reason: &str) {
        for (tile, open) in found {
            let slot = family.open_on(*open);
            let id = self.tiles[*tile].0;
            let is_variant = |other: &usize| {
                let swatch = &self.swatches[*other];
                let TileId { source, atlas, .. } = self.tiles[*other].0;
                let is_alternative = (source, atlas) == (id.source, id.atlas)
                    && swatch.collides_like(&self.swatches[*tile]);
                found.iter().all(|(taken, _)| taken != other)
                    && (is_alternative
                        || (*open & (LEFT | RIGHT) == 0
                            && swatch.could_replace(&self.swatches[*tile])))
            };
            let variants: Vec<usize> = std::iter::once(*tile)
                .chain((0..self.tiles.len()).filter(is_variant))
                .take(MOST_VARIANTS)
                .collect();
            for (id, data) in variants.iter().map(|variant| &self.tiles[*variant]) {
                let probability =
                    if variants.len() > 1 { data.get_probability().into() } else { 1.0 };
                self.catalog.add_tile_to(slot, *id).bind_mut().weight = probability;
            }
            self.notes.push(format!("{}: guessed {id}, {reason}.", slot.name()));
        }
    }

    fn take_where(&mut self, slot: Slot, reason: &str, suits: fn(&Self, usize) -> bool) {
        let plain: Vec<_> = (0..self.tiles.len())
            .filter(|tile| suits(self, *tile))
            .map(|tile| &self.tiles[tile])
            .filter(|(id, _)| id.alternative == 0)
            .take(MOST_VARIANTS)
            .collect();
        for (id, data) in &plain {
            self.catalog.add_tile_to(slot, *id).bind_mut().weight = data.get_probability().into();
        }
        if let Some((first, _)) = plain.first() {
            self.notes.push(format!(
                "{}: guessed {} tiles {reason}, from {first} on.",
                slot.name(),
                plain.len()
            ));
        }
    }
}
