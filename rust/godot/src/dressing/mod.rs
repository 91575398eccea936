//! A catalog and a theme, resolved into all that a map is built from.

mod brush;
pub mod measure;
mod physics;
mod prefab;
mod select;

use std::collections::BTreeMap;

use foothold_core::settings::{Feature, Stock};
use foothold_core::{Cell, pick_for};
use godot::prelude::*;

use crate::catalog::listing::{Content, Listing};
use crate::catalog::theme::Theme;
use crate::catalog::{Slot, shipped};
pub use brush::{Brush, Style};
pub use physics::{LayerWishes, PhysicsLayers};
pub use prefab::{Make, Prefab};
pub use select::Source;

pub struct Dressing {
    pub tile_size: Vector2i,
    pub decoration_density: f64,
    pub sky_tint: Color,
    pub physics: PhysicsLayers,
    pub warnings: Vec<String>,
    /// The addon's files that each dressing looks at, kept loaded for the next.
    _shipped: Vec<Gd<Resource>>,
    switched_off: u32,
    brushes: BTreeMap<Slot, Brush>,
    /// Both slots of enemies are under `WalkingEnemy`.
    prefabs: BTreeMap<Slot, Vec<Prefab>>,
    images: BTreeMap<Slot, Vec<Listing>>,
}

impl Dressing {
    pub fn new(source: &Source, theme: &Theme, wishes: LayerWishes) -> Result<Self, String> {
        let mut warnings = Vec::new();
        let _shipped = shipped::always_read()?;
        let stocked = source.read(&mut warnings)?;
        let (mut brushes, mut prefabs, mut images) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for (slot, listings) in select::for_theme(&stocked, theme, &mut warnings)? {
            if slot.takes_tiles() {
                brushes.extend(
                    Brush::new(&listings, stocked.tile_set.as_ref())?.map(|brush| (slot, brush)),
                );
            }
            if slot.takes_scenes() {
                let made = listings.into_iter().filter(|listing| {
                    matches!(listing.content, Content::Scene(_) | Content::Image(_))
                });
                let made: Vec<Prefab> = made
                    .map(|listing| Prefab::new(listing, stocked.tile_size))
                    .collect::<Result<_, _>>()?;
                prefabs.insert(slot, made);
            } else if slot.takes_images() {
                images.insert(slot, listings);
            }
        }
        let players = prefabs.get(&Slot::Player).map_or(&[][..], Vec::as_slice);
        let physics = PhysicsLayers::new(&brushes, players, wishes);
        for prefab in prefabs.values_mut().flatten() {
            prefab.terrain = physics.terrain();
            warnings.extend(prefab.warning());
        }
        Ok(Self {
            tile_size: stocked.tile_size,
            decoration_density: stocked.decoration_density,
            switched_off: stocked.switched_off,
            sky_tint: theme.sky_tint,
            _shipped,
            physics,
            warnings,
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

    /// One of a slot's prefabs that suit, by their weights. The same seed and cell always give the same one.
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
        let only_scenes =
            self.prefabs(Slot::Platform).iter().filter(|_| self.brush(Slot::Platform).is_none());
        Stock {
            lacks: features
                .into_iter()
                .filter(|(slot, _)| !self.is_on(*slot))
                .map(|pair| pair.1)
                .collect(),
            enemies: kinds(Slot::WalkingEnemy),
            bosses: kinds(Slot::Boss),
            gimmicks: kinds(Slot::Gimmick),
            platform_widths: only_scenes.map(Prefab::columns).collect(),
        }
    }
}
