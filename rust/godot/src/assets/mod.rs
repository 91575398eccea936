//! A catalog and a theme, resolved into all that a map is built from.

mod brush;
mod error;
mod learned_looks;
mod physics;
mod prefab;
mod ramps;
mod select;
mod supplies;
mod warning;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use foothold_core::settings::{EnemyTraits, Feature, Stock};
use foothold_core::{Cell, TileKind, TimedKind, pick_for};
use godot::prelude::*;

use crate::actors::PhysicsLayers;
use crate::catalog::listing::{Content, Listing};
use crate::catalog::theme::ThemeSettings;
use crate::catalog::{RAMPS, Slot};
use crate::engine::with_lasting;
use crate::tiles::physics::solid_layers;
pub use brush::{Brush, BrushVariant};
pub use error::AssetError;
pub use learned_looks::{LearnedLook, LearnedLooks};
pub use physics::LayerOptions;
pub use prefab::{Prefab, PrefabRole};
pub use ramps::{RampSet, RampTile, ramps_in};
pub use select::Source;
pub use supplies::Supplies;
pub use warning::AssetWarning;

const CACHED_ASSET_SETS: usize = 8;

pub struct AssetSet {
    pub tile_size: Vector2i,
    pub decoration_density: f64,
    pub sky_tint: Color,
    pub physics: PhysicsLayers,
    pub warnings: Vec<AssetWarning>,
    /// What was learned from levels. It takes the place of the brushes for ground, platforms and
    /// hazards.
    pub looks: Option<LearnedLooks>,
    switched_off: u32,
    brushes: BTreeMap<Slot, Brush>,
    /// Both slots of enemies are under `WalkingEnemy`.
    prefabs: BTreeMap<Slot, Vec<Prefab>>,
    images: BTreeMap<Slot, Vec<Listing>>,
}

/// The last few asset sets that hold only the addon's art.
#[derive(Default)]
struct ShippedAssetSets(VecDeque<CachedAssetSet>);

struct CachedAssetSet {
    theme: ThemeSettings,
    layer_options: LayerOptions,
    asset_set: Rc<AssetSet>,
}

impl AssetSet {
    /// A set of the addon's art alone is cached and shared by all nodes. One with the user's art is
    /// made anew, since that art may have changed without notice.
    pub fn shared(
        source: &Source,
        theme: &ThemeSettings,
        layer_options: LayerOptions,
    ) -> Result<Rc<Self>, AssetError> {
        if source.catalog.is_some() || source.layer_tiles.is_some() {
            return Self::new(source, theme, layer_options).map(Rc::new);
        }
        let known = with_lasting(|ShippedAssetSets(all)| {
            let same = all
                .iter()
                .find(|cached| cached.theme == *theme && cached.layer_options == layer_options);
            same.map(|cached| cached.asset_set.clone())
        });
        if let Some(asset_set) = known.flatten() {
            return Ok(asset_set);
        }
        let asset_set = Rc::new(Self::new(source, theme, layer_options)?);
        with_lasting(|ShippedAssetSets(all)| {
            all.push_front(CachedAssetSet {
                theme: theme.clone(),
                layer_options,
                asset_set: asset_set.clone(),
            });
            all.truncate(CACHED_ASSET_SETS);
        });
        Ok(asset_set)
    }

    fn new(
        source: &Source,
        theme: &ThemeSettings,
        layer_options: LayerOptions,
    ) -> Result<Self, AssetError> {
        let mut warnings = Vec::new();
        let contents = source.read(layer_options.players_mask, &mut warnings)?;
        let mask = layer_options.players_mask.or_else(|| contents.players_mask());
        let solid = contents.tile_set.as_ref().map_or(0, |tiles| solid_layers(tiles, mask));
        let mut brushes = BTreeMap::new();
        let mut prefabs = BTreeMap::new();
        let mut images = BTreeMap::new();
        let mut chosen = select::for_theme(&contents, theme, &mut warnings)?;
        let looks = LearnedLooks::take_from(
            &mut chosen,
            &contents.learned_layers,
            contents.tile_set.as_ref(),
            mask,
        );
        let ramps = chosen.remove(&Slot::Ramp).unwrap_or_default();
        for (slot, listings) in chosen {
            if slot.takes_tiles() {
                brushes.extend(
                    Brush::new(&listings, contents.tile_set.as_ref(), solid)?
                        .map(|brush| (slot, brush)),
                );
            }
            if slot.takes_scenes() {
                let made = listings.into_iter().filter(|listing| {
                    matches!(listing.content, Content::Scene(_) | Content::Image(_))
                });
                let made: Vec<Prefab> = made
                    .map(|listing| Prefab::new(listing, contents.tile_size))
                    .collect::<Result<_, _>>()?;
                prefabs.insert(slot, made);
            } else if slot.takes_images() {
                images.insert(slot, listings);
            }
        }
        if let Some(ground) = brushes.get_mut(&Slot::Ground) {
            ground.add_ramps(&ramps, solid);
        }
        for (slot, brush) in brushes.iter().filter(|(slot, _)| **slot != Slot::Hazard) {
            let mut tiles = brush.styles.iter().flat_map(|style| &style.tiles);
            warnings.extend(
                tiles
                    .find(|(_, collision)| collision.carries)
                    .map(|(tile, _)| AssetWarning::ConveyorTile { tile: *tile, slot: slot.name() }),
            );
        }
        let players = prefabs.get(&Slot::Player).map_or(&[][..], Vec::as_slice);
        let physics = PhysicsLayers::new(
            &brushes,
            looks.as_ref(),
            players,
            layer_options,
            solid | mask.unwrap_or(0),
        );
        for prefab in prefabs.values_mut().flatten() {
            prefab.physics = physics;
            warnings.extend(prefab.warning());
        }
        Ok(Self {
            tile_size: contents.tile_size,
            decoration_density: contents.decoration_density,
            switched_off: contents.switched_off,
            sky_tint: theme.sky_tint,
            physics,
            warnings,
            looks,
            brushes,
            prefabs,
            images,
        })
    }

    pub fn brush(&self, slot: Slot) -> Option<&Brush> {
        self.brushes.get(&slot)
    }

    pub fn prefabs(&self, slot: Slot) -> &[Prefab] {
        self.prefabs.get(&slot).map_or(&[], Vec::as_slice)
    }

    pub fn images(&self, slot: Slot) -> &[Listing] {
        self.images.get(&slot).map_or(&[], Vec::as_slice)
    }

    /// One of a slot's prefabs that suit, by their weights. The same seed and cell always give the
    /// same one.
    pub fn pick(
        &self,
        slot: Slot,
        seed: u32,
        cell: Cell,
        suits: impl Fn(&Prefab) -> bool,
    ) -> Option<&Prefab> {
        let suited: Vec<&Prefab> =
            self.prefabs(slot).iter().filter(|prefab| suits(prefab)).collect();
        pick_for(suited.iter().map(|prefab| prefab.listing.weight), seed, cell)
            .map(|index| suited[index])
    }

    pub fn is_on(&self, slot: Slot) -> bool {
        self.switched_off & slot.flag() == 0
    }

    /// Whether it has tiles for platforms.
    pub fn tiles_platforms(&self) -> bool {
        self.brush(Slot::Platform).is_some()
            || self
                .looks
                .as_ref()
                .is_some_and(|looks| looks.all_have(|look| !look.platforms.is_empty()))
    }

    pub fn tiles_spikes(&self) -> bool {
        self.brush(Slot::Hazard).is_some()
            || self
                .looks
                .as_ref()
                .is_some_and(|looks| looks.all_have(|look| !look.hazards.is_empty()))
    }

    /// With a learned look that has no tile for them, spikes are the game's own scenes, one in each
    /// cell.
    pub fn shows_spikes(&self) -> bool {
        let has_scenes =
            self.prefabs(Slot::Gimmick).iter().any(|prefab| prefab.kind().cells() == [1, 1]);
        self.tiles_spikes() || (self.looks.is_some() && has_scenes && self.is_on(Slot::Hazard))
    }

    /// The ramps, ladders and springs that generation must do without.
    pub fn missing_kinds(&self) -> Vec<TileKind> {
        let of_looks = self.looks.iter().flat_map(LearnedLooks::ramp_sets);
        let styles = self.brush(Slot::Ground).into_iter().flat_map(|brush| &brush.styles);
        let count = |set: &&RampSet| RAMPS.iter().filter(|slots| set.has(slots.kind)).count();
        // A map has one kind of ground, so it can have only the ramps of one. On tiles that are not
        // square, they would not have the angle that was proven.
        let ramps = of_looks.chain(styles.map(|style| &style.ramps)).max_by_key(count);
        let ramps = ramps.filter(|_| self.tile_size.x == self.tile_size.y);
        let has_ladders = self.is_on(Slot::Ladder);
        let others = [
            (TileKind::Ladder, has_ladders),
            (TileKind::LadderTop, has_ladders && self.is_on(Slot::Platform)),
            (TileKind::Spring, self.is_on(Slot::Spring)),
        ];
        let ramps = RAMPS.map(|slots| (slots.kind, ramps.is_some_and(|set| set.has(slots.kind))));
        ramps.into_iter().chain(others).filter(|(_, has)| !has).map(|(kind, _)| kind).collect()
    }

    /// The timed things that generation must do without.
    pub fn missing_timed(&self) -> Vec<TimedKind> {
        let is_missing = |kind: &TimedKind| !self.is_on(Slot::of_timed(*kind));
        TimedKind::ALL.into_iter().filter(is_missing).collect()
    }

    /// For each of the stock's enemies.
    pub fn enemy_traits(&self) -> Vec<EnemyTraits> {
        let traits = |(index, enemy): (usize, &Prefab)| {
            let name = &enemy.listing.name;
            let id = if name.is_empty() { format!("kind_{index}") } else { name.clone() };
            EnemyTraits { id, bounds: enemy.enemy_bounds }
        };
        self.prefabs(Slot::WalkingEnemy).iter().enumerate().map(traits).collect()
    }

    /// What generation may ask for.
    pub fn stock(&self) -> Stock {
        let kinds = |slot| self.prefabs(slot).iter().map(Prefab::kind).collect();
        let features = [
            (Slot::Platform, Feature::Platforms),
            (Slot::Hazard, Feature::Spikes),
            (Slot::Prop, Feature::Props),
            (Slot::Checkpoint, Feature::Checkpoints),
            (Slot::Collectible, Feature::Collectibles),
            (Slot::MovingPlatform, Feature::MovingPlatforms),
            (Slot::FallingTrap, Feature::FallingTraps),
        ];
        let only_scenes = self.prefabs(Slot::Platform).iter().filter(|_| !self.tiles_platforms());
        Stock {
            lacks: features
                .into_iter()
                .filter(|(slot, _)| {
                    !self.is_on(*slot)
                        || (*slot == Slot::Hazard && self.looks.is_some() && !self.shows_spikes())
                })
                .map(|pair| pair.1)
                .collect(),
            enemies: kinds(Slot::WalkingEnemy),
            bosses: kinds(Slot::Boss),
            gimmicks: kinds(Slot::Gimmick),
            platform_widths: only_scenes.map(Prefab::columns).collect(),
        }
    }
}
