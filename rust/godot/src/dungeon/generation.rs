//! From the node's settings to a dungeon.

use crate::assets::Supplies;
use crate::background::own_generator;
use foothold_core::dungeon::{Dungeon, DungeonConfig, RoomSize, View};
use foothold_core::{Generator, Movement, work};
use godot::prelude::*;

use super::error::DungeonError;
use super::handle::PlayHandle;
use super::play::take_up;
use super::{FootholdDungeon, FootholdRoomLayout};
use crate::applier::MapApplier;
use crate::engine::{announce, error_text, random_seed};
use crate::resources::FootholdDungeonBlueprint;
use crate::units::cell_vector;

/// All that a dungeon follows from, but for the applier's stock.
#[derive(Clone, Debug, PartialEq)]
pub struct DungeonRequest {
    pub config: DungeonConfig,
    pub profile: Movement,
}

impl DungeonRequest {
    pub async fn generate(
        &self,
        generator: &Generator,
        supplies: &Supplies,
        seed: i64,
    ) -> Result<Dungeon, DungeonError> {
        let Supplies { stock, missing_kinds, .. } = supplies;
        Ok(generator.dungeon(&self.config, &self.profile, stock, missing_kinds, seed).await?)
    }
}

#[godot_api(secondary)]
impl FootholdDungeon {
    /// Generates and proves a dungeon, and begins to play it if `applier` is set. Gives null on
    /// failure, and `get_last_error()` says why.
    #[func(gd_self)]
    pub fn generate(mut this: Gd<Self>) -> Option<Gd<FootholdDungeonBlueprint>> {
        let outcome = this.bind().generate_core();
        this.bind_mut().last_error = outcome.as_ref().err().cloned();
        let map = outcome
            .inspect_err(|message| {
                godot_error!("{message}");
                announce(&this, "generation_failed", &[message.to_string().to_variant()]);
            })
            .ok()?;
        for warning in &map.warnings {
            godot_warn!("{warning}");
        }
        let map = FootholdDungeonBlueprint::from_core(map);
        let applier = this.bind().get_applier();
        if let Some(applier) = applier {
            MapApplier::apply_dungeon(applier, Some(map.clone()));
            take_up(&PlayHandle::new(this.clone()));
        }
        announce(&this, "generated", &[map.to_variant()]);
        Some(map)
    }

    /// Why the last `generate()` or `load_state()` failed, or an empty string if it did not.
    #[func]
    pub fn get_last_error(&self) -> GString {
        error_text(self.last_error.as_ref())
    }

    /// Checks a layout for the present settings. It gives an empty Dictionary, or else `cell` and
    /// `reason`.
    #[func]
    fn validate_layout(&self, layout: Option<Gd<FootholdRoomLayout>>) -> VarDictionary {
        let fault = self.request().and_then(|DungeonRequest { config, profile }| {
            let layout = layout.ok_or(DungeonError::NullLayout)?.bind().to_core(0);
            own_generator().validate_layout(&layout, &config, &profile).map_err(DungeonError::from)
        });
        match fault {
            Ok(None) => VarDictionary::new(),
            Ok(Some(fault)) => {
                vdict! { "cell" => cell_vector(fault.cell), "reason" => fault.reason }
            }
            Err(reason) => vdict! { "cell" => Vector2i::ZERO, "reason" => reason.to_string() },
        }
    }

    /// The text of an empty layout for the present settings, with every door that a room of that
    /// size can have. The sizes are "small", "basic", "wide", "tall" and "large".
    #[func]
    fn get_layout_template(&self, size: String) -> String {
        let text = self.request().and_then(|DungeonRequest { config, profile }| {
            RoomSize::named(&size)
                .and_then(|size| own_generator().layout_template(size, &config, &profile))
                .map_err(DungeonError::from)
        });
        text.inspect_err(|message| godot_error!("{message}")).unwrap_or_default()
    }
}

impl FootholdDungeon {
    pub fn request(&self) -> Result<DungeonRequest, DungeonError> {
        let layouts = self
            .layouts
            .iter_shared()
            .enumerate()
            .filter_map(|(index, layout)| Some(layout?.bind().to_core(index)));
        let config = DungeonConfig {
            view: View::named(&self.view.to_string())?,
            room_count: self.room_count,
            difficulty: self.difficulty,
            loop_chance: self.loop_chance,
            locked_doors: self.locked_doors,
            treasure_rooms: self.treasure_rooms,
            secret_rooms: self.secret_rooms,
            room_size_tiles: self.room_size_tiles.to_array().map(i64::from),
            size_weights: [
                self.weight_small,
                self.weight_basic,
                self.weight_wide,
                self.weight_tall,
                self.weight_large,
            ],
            cover_density: self.cover_density,
            body_size: self.body_size.to_array().map(f64::from),
            layouts: layouts.collect(),
            use_stock_layouts: self.use_stock_layouts,
        };
        Ok(DungeonRequest { config, profile: self.own_profile.get(&self.base()).bind().to_core() })
    }

    /// What its applier's catalog can show.
    pub(super) fn supplies(&self) -> Result<Supplies, DungeonError> {
        let assets =
            self.get_applier().map(|applier| applier.bind().asset_set(None)).transpose()?;
        Ok(assets.map(|asset_set| Supplies::of(&asset_set)).unwrap_or_default())
    }

    fn generate_core(&self) -> Result<Dungeon, DungeonError> {
        let supplies = self.supplies()?;
        let seed = if self.seed == -1 { random_seed() } else { self.seed };
        work::finish(self.request()?.generate(&own_generator(), &supplies, seed))
    }
}
