//! Chooses the entries for each slot: the user's that the theme lets through, or else the addon's.

use std::collections::BTreeMap;

use godot::classes::TileSet;
use godot::prelude::*;

use super::{AssetError, AssetWarning, learned_looks};
use crate::catalog::layer::FootholdLearnedLayer;
use crate::catalog::listing::{Content, Listing};
use crate::catalog::theme::{ThemeSettings, has_tag, is_called};
use crate::catalog::{MapResourceCatalog, Slot, shipped};
use crate::scenes::measure;
use crate::tiles::tile_set;
use crate::units::ART_TILE;

/// Where the user's art comes from.
#[derive(Default)]
pub struct Source {
    pub catalog: Option<Gd<MapResourceCatalog>>,
    /// The TileSet of a layer that is painted into. It is used if the catalog has none.
    pub layer_tiles: Option<Gd<TileSet>>,
}

/// The usable entries and settings of a catalog, and of a TileSet that was searched.
pub struct CatalogContents {
    pub tile_set: Option<Gd<TileSet>>,
    pub tile_size: Vector2i,
    pub decoration_density: f64,
    pub switched_off: u32,
    pub learned_layers: Vec<Gd<FootholdLearnedLayer>>,
    listings: Vec<Listing>,
}

impl Source {
    pub fn read(
        &self,
        players_mask: Option<u32>,
        warnings: &mut Vec<AssetWarning>,
    ) -> Result<CatalogContents, AssetError> {
        let own = self
            .catalog
            .as_ref()
            .map(|catalog| CatalogContents::of(&catalog.bind(), warnings))
            .transpose()?;
        let of_catalog = own.as_ref().and_then(|own| own.tile_set.as_ref());
        let lists_tiles = of_catalog.is_some()
            && self.catalog.as_ref().is_some_and(|catalog| catalog.bind().has_tiles());
        let unlisted = of_catalog
            .or(self.layer_tiles.as_ref())
            .filter(|tiles| !lists_tiles && shipped::tile_set().as_ref() != Ok(*tiles));
        let mask = players_mask.or_else(|| own.as_ref()?.players_mask());
        let found =
            unlisted.map(|tiles| MapResourceCatalog::discovered(tiles, mask)).transpose()?;
        let found =
            found.map(|catalog| CatalogContents::of(&catalog.bind(), warnings)).transpose()?;
        Ok(match (own, found) {
            (Some(own), Some(found)) => {
                let tile_flags = Slot::ALL
                    .iter()
                    .filter(|slot| slot.takes_tiles())
                    .fold(0, |flags, slot| flags | slot.flag());
                CatalogContents {
                    switched_off: own.switched_off | found.switched_off & tile_flags,
                    decoration_density: own.decoration_density,
                    listings: [own.listings, found.listings].concat(),
                    ..found
                }
            }
            (own, found) => own.or(found).unwrap_or(CatalogContents {
                tile_set: None,
                tile_size: ART_TILE,
                decoration_density: MapResourceCatalog::DECORATION_DENSITY,
                switched_off: 0,
                learned_layers: Vec::new(),
                listings: Vec::new(),
            }),
        })
    }
}

impl CatalogContents {
    /// The layers that the catalog's own players collide with, if it has any that move by their own
    /// script.
    pub fn players_mask(&self) -> Option<u32> {
        let mask_of = |listing: &Listing| {
            let Content::Scene(scene) = &listing.content else { return None };
            let root = measure::overridden(measure::instance(scene)?, &listing.overrides);
            let mask = measure::own_mask(&root.clone().upcast());
            root.free();
            mask
        };
        let players = self.listings.iter().filter(|listing| listing.slot == Slot::Player);
        players.filter_map(mask_of).reduce(|one, other| one | other)
    }

    fn of(
        catalog: &MapResourceCatalog,
        warnings: &mut Vec<AssetWarning>,
    ) -> Result<Self, AssetError> {
        let found = catalog.tiles();
        if let Err(reason) = &found {
            warnings.push(AssetWarning::MissingTileSet { reason: reason.clone() });
        }
        let tile_set = found.clone().unwrap_or_default();
        tile_set.as_ref().map(tile_set::check_shape).transpose()?;
        let tile_size = tile_set.as_ref().map_or(catalog.tile_size, |tiles| tiles.get_tile_size());
        if tile_size.x.min(tile_size.y) < 4 {
            return Err(AssetError::TileTooSmall { tile_size });
        }
        warnings.extend(catalog.nameless_atlas.map(|atlas| AssetWarning::NamelessAtlas { atlas }));
        let learned_layers: Vec<_> = catalog
            .learned_layers
            .iter_shared()
            .map(|layer| layer.unwrap_or_else(FootholdLearnedLayer::new_gd))
            .collect();
        let mut listings = Vec::new();
        for (index, entry) in catalog.entries.iter_shared().enumerate() {
            let Some(entry) = entry else { continue };
            let slot = entry.bind().slot();
            // The warning for a lost TileSet covers its tiles.
            let is_lost = found.is_err() && entry.bind().is_tile();
            if !is_lost && !slot.is_ok_and(|slot| catalog.get_switched_off() & slot.flag() != 0) {
                let listing = entry
                    .bind()
                    .listing(index, tile_set.as_ref())
                    .map_err(|broken| AssetWarning::BrokenEntry { broken });
                match listing
                    .and_then(with_a_2d_root)
                    .and_then(|listing| learned_looks::check(listing, &learned_layers))
                {
                    Ok(listing) => listings.push(listing),
                    Err(warning) => warnings.push(warning),
                }
            }
        }
        if !listings.iter().any(is_learned_ground) {
            listings.retain(|listing| !matches!(listing.content, Content::Learned(_)));
        }
        Ok(Self {
            learned_layers,
            tile_set,
            tile_size,
            listings,
            decoration_density: catalog.decoration_density,
            switched_off: catalog.get_switched_off(),
        })
    }
}

fn is_learned_ground(listing: &Listing) -> bool {
    listing.slot == Slot::Ground && matches!(listing.content, Content::Learned(_))
}

fn with_a_2d_root(listing: Listing) -> Result<Listing, AssetWarning> {
    if let Content::Scene(scene) = &listing.content {
        let root = measure::instance(scene)
            .ok_or_else(|| AssetWarning::NoNode2dRoot { entry: listing.entry_name() })?;
        root.free();
    }
    Ok(listing)
}

/// The entries of each family of slots, all with a weight above 0.
pub fn for_theme(
    contents: &CatalogContents,
    theme: &ThemeSettings,
    warnings: &mut Vec<AssetWarning>,
) -> Result<BTreeMap<Slot, Vec<Listing>>, AssetError> {
    let is_known = |tag: &str| {
        shipped::LOOKS.iter().any(|look| look.name == tag)
            || contents.listings.iter().any(|listing| has_tag(listing, tag))
    };
    let (tags, unknown): (Vec<&String>, Vec<&String>) =
        theme.tags.iter().partition(|tag| is_known(tag));
    warnings.extend(unknown.iter().map(|tag| AssetWarning::UnknownTag {
        tag: tag.to_string(),
        theme: theme.label.to_string(),
    }));

    let mut chosen: BTreeMap<Slot, Vec<Listing>> = BTreeMap::new();
    let own = |slot: Slot| {
        contents
            .listings
            .iter()
            .filter(|listing| listing.slot.family() == slot)
            .cloned()
            .collect::<Vec<_>>()
    };
    let is_learned = contents.listings.iter().any(is_learned_ground);
    let has_shipped_ground = own(Slot::Ground).is_empty();
    for &slot in Slot::ALL.iter().filter(|slot| slot.family() == **slot) {
        // A map that has platforms, ladders, springs or timed things needs them, even if they are
        // switched off.
        let is_fixture = matches!(slot, Slot::Ladder | Slot::Spring) || slot.is_timed();
        let is_needed = is_fixture || slot == Slot::Platform;
        let listings = match own(slot) {
            _ if contents.switched_off & slot.flag() != 0 && !is_needed => continue,
            // Ramps must join the ground, so they are the user's if the ground is, and else the
            // addon's.
            own if slot == Slot::Ramp && has_shipped_ground => {
                warnings.extend(own.first().map(|_| AssetWarning::RampsWithoutGround));
                shipped::listings(slot, theme.look())?
            }
            own if own.is_empty() && slot == Slot::Ramp => own,
            own if own.is_empty() && is_fixture => shipped::listings(slot, theme.look())?,
            // A learned level may have no goal, or spikes that are scenes. The addon's art must not
            // fill those slots.
            own if own.is_empty() && is_learned && (slot.takes_tiles() || slot == Slot::Goal) => {
                own
            }
            own if own.is_empty() => shipped::listings(slot, theme.look())?,
            own => filtered(own, &tags, theme, warnings),
        };
        chosen
            .entry(if slot.is_enemy() { Slot::WalkingEnemy } else { slot })
            .or_default()
            .extend(listings);
    }
    if let Some(enemies) = chosen.get_mut(&Slot::WalkingEnemy) {
        weigh_enemies(enemies, contents, theme, warnings);
    }
    Ok(chosen)
}

/// Keeps the entries that the theme lets through. `own` holds one family's entries, and is not
/// empty.
fn filtered(
    own: Vec<Listing>,
    tags: &[&String],
    theme: &ThemeSettings,
    warnings: &mut Vec<AssetWarning>,
) -> Vec<Listing> {
    let slot = own[0].slot.family();
    let passes = |listing: &&Listing| {
        tags.is_empty() || listing.tags.is_empty() || tags.iter().any(|tag| has_tag(listing, tag))
    };
    let mut kept: Vec<Listing> = own.iter().filter(passes).cloned().collect();
    if kept.is_empty() && !slot.is_trimming() {
        warnings.push(AssetWarning::TagsMatchNothing {
            slot: slot.name(),
            theme: theme.label.to_string(),
            entries: labels(&own),
        });
        kept = own;
    }
    if !kept.is_empty() && kept.iter().all(|listing| listing.weight == 0.0) {
        warnings.push(AssetWarning::AllWeightsZero { slot: slot.name(), entries: labels(&kept) });
        for listing in kept.iter_mut() {
            listing.weight = 1.0;
        }
    }
    kept.retain(|listing| listing.weight > 0.0);
    kept
}

fn weigh_enemies(
    enemies: &mut Vec<Listing>,
    contents: &CatalogContents,
    theme: &ThemeSettings,
    warnings: &mut Vec<AssetWarning>,
) {
    for (key, weight) in &theme.enemy_weights {
        let is_known = shipped::ENEMIES.iter().any(|enemy| enemy.0 == key)
            || contents
                .listings
                .iter()
                .any(|listing| listing.slot.is_enemy() && is_called(listing, key));
        let key = key.clone();
        let theme = theme.label.clone();
        if weight.is_none() {
            warnings.push(AssetWarning::BadEnemyWeight { key, theme });
        } else if !is_known {
            warnings.push(AssetWarning::UnknownEnemy { key, theme });
        }
    }
    if enemies.iter().any(|enemy| theme.enemy_factor(enemy) > 0.0) {
        for enemy in enemies.iter_mut() {
            enemy.weight *= theme.enemy_factor(enemy);
        }
        enemies.retain(|enemy| enemy.weight > 0.0);
    } else if enemies.iter().any(|enemy| enemy.label.is_some())
        || enemies.len() == shipped::ENEMIES.len()
    {
        warnings.push(AssetWarning::AllEnemyWeightsZero {
            theme: theme.label.to_string(),
            entries: labels(enemies),
        });
    }
}

fn labels(listings: &[Listing]) -> String {
    let mut labels: Vec<String> = listings.iter().map(Listing::label).collect();
    labels.dedup();
    labels.join(", ")
}
