//! From the node's settings to a dungeon.

use foothold_core::dungeon::{self, Dungeon, DungeonConfig, RoomSize, View};
use foothold_core::settings::Stock;
use foothold_core::{JumpProfile, random_seed};
use godot::prelude::*;

use super::{FootholdDungeon, FootholdDungeonBlueprint, FootholdRoomLayout};
use crate::applier::MapApplier;
use crate::engine::announce;
use crate::units::cell_vector;

/// All that a dungeon follows from, but for the applier's stock.
#[derive(Clone, Debug)]
pub struct Wish {
    pub config: DungeonConfig,
    pub profile: JumpProfile,
}

impl Wish {
    pub fn generate(&self, stock: &Stock, seed: i64) -> Result<Dungeon, String> {
        dungeon::generate(&self.config, &self.profile, stock, seed)
            .map_err(|error| error.to_string())
    }
}

#[godot_api(secondary)]
impl FootholdDungeon {
    /// Generates and proves a dungeon, and begins to play it if `applier` is set. Gives null on failure, and `get_last_error()` says why.
    #[func(gd_self)]
    pub fn generate(mut this: Gd<Self>) -> Option<Gd<FootholdDungeonBlueprint>> {
        let outcome = this.bind().grow();
        this.bind_mut().last_error = outcome.as_ref().err().map(GString::from).unwrap_or_default();
        let map = outcome
            .inspect_err(|message| {
                godot_error!("{message}");
                announce(&this, "generation_failed", &[message.to_variant()]);
            })
            .ok()?;
        map.warnings.iter().for_each(|warning| godot_warn!("{warning}"));
        let (map, applier) = (FootholdDungeonBlueprint::from_core(map), this.bind().get_applier());
        if let Some(applier) = applier {
            MapApplier::apply_dungeon(applier, Some(map.clone()));
            Self::take_up(&this);
        }
        announce(&this, "generated", &[map.to_variant()]);
        Some(map)
    }

    /// Why the last `generate()` or `load_state()` failed, or an empty string if it did not.
    #[func]
    fn get_last_error(&self) -> GString {
        self.last_error.clone()
    }

    /// Checks a layout for the present settings. It gives an empty Dictionary, or else `cell` and `reason`.
    #[func]
    fn validate_layout(&self, layout: Option<Gd<FootholdRoomLayout>>) -> VarDictionary {
        let fault = self.wish().and_then(|Wish { config, profile }| {
            let layout =
                layout.ok_or("layout is null: pass a FootholdRoomLayout")?.bind().to_core(0);
            dungeon::validate(&layout, &config, &profile).map_err(|error| error.to_string())
        });
        match fault {
            Ok(None) => VarDictionary::new(),
            Ok(Some(fault)) => {
                vdict! { "cell" => cell_vector(fault.cell), "reason" => fault.reason }
            }
            Err(reason) => vdict! { "cell" => Vector2i::ZERO, "reason" => reason },
        }
    }

    /// The text of an empty layout for the present settings, with every door that a room of that size can have.
    /// The sizes are "small", "basic", "wide", "tall" and "large".
    #[func]
    fn get_layout_template(&self, size: String) -> String {
        let text = self.wish().and_then(|Wish { config, profile }| {
            RoomSize::named(&size)
                .and_then(|size| dungeon::template(size, &config, &profile))
                .map_err(|error| error.to_string())
        });
        text.inspect_err(|message| godot_error!("{message}")).unwrap_or_default()
    }
}

impl FootholdDungeon {
    pub fn wish(&self) -> Result<Wish, String> {
        let layouts = self
            .layouts
            .iter_shared()
            .enumerate()
            .filter_map(|(index, layout)| Some(layout?.bind().to_core(index)));
        let config = DungeonConfig {
            view: View::named(&self.view.to_string()).map_err(|error| error.to_string())?,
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
        Ok(Wish { config, profile: self.own_profile.get(&self.base()).bind().to_core() })
    }

    fn grow(&self) -> Result<Dungeon, String> {
        let stock = self.get_applier().map(|applier| applier.bind().dressing(None)).transpose()?;
        let seed = if self.seed == -1 { random_seed() } else { self.seed };
        self.wish()?.generate(&stock.map(|dressing| dressing.stock()).unwrap_or_default(), seed)
    }

    pub(super) fn review(&self) -> Vec<String> {
        let reviewed = self.wish().and_then(|wish| {
            dungeon::review(&wish.config, &wish.profile).map_err(|error| error.to_string())
        });
        let is_idle = self.generate_on_ready && self.get_applier().is_none();
        let idle = is_idle.then(|| {
            "generate_on_ready is on, but no dungeon will be built: set applier to a MapApplier"
                .into()
        });
        reviewed
            .unwrap_or_else(|error| vec![error])
            .into_iter()
            .chain(idle)
            .chain(self.stray_entries())
            .collect()
    }

    pub(super) fn follow_edits(&mut self) {
        let now = format!(
            "{:?}",
            (
                self.wish(),
                self.generate_on_ready,
                self.get_applier().is_some(),
                self.stray_entries()
            )
        );
        if std::mem::replace(&mut self.reviewed, now) != self.reviewed {
            self.base_mut().update_configuration_warnings();
        }
    }

    /// What is wrong in the settings for play.
    pub(super) fn stray_entries(&self) -> Vec<String> {
        let is_a_role = |key: &Variant| dungeon::Role::named(&key.to_string()).is_ok();
        let is_a_look = |look: &Variant| {
            look.try_to::<Gd<Resource>>().is_ok_and(|look| {
                ["PackedScene", "Texture2D", "SpriteFrames"]
                    .iter()
                    .any(|class| look.is_class(*class))
            })
        };
        type Test<'a> = &'a dyn Fn(&Variant, &Variant) -> bool;
        let checks: [(&str, &VarDictionary, Test, &str); 3] = [
            (
                "enemy_scenes",
                &self.enemy_scenes,
                &|key, scene| is_a_role(key) && scene.try_to::<Gd<PackedScene>>().is_ok(),
                "give melee, ranged, charge or boss a PackedScene",
            ),
            (
                "drop_table",
                &self.drop_table,
                &|_, weight| super::drops::weight_of(weight).is_some(),
                "give it a number from 0 up",
            ),
            (
                "drop_looks",
                &self.drop_looks,
                &|_, look| is_a_look(look),
                "give it a PackedScene, a Texture2D or SpriteFrames",
            ),
        ];
        let chances = [
            ("drop_chance", self.drop_chance),
            ("obstacle_drop_chance", self.obstacle_drop_chance),
        ];
        let odd = chances.into_iter().filter(|(_, chance)| !(0.0..=1.0).contains(chance));
        let mut faults: Vec<String> = odd
            .map(|(name, chance)| {
                format!("{name} ({chance}) is out of range: use a share from 0 to 1")
            })
            .collect();
        faults.extend(
            (self.obstacle_hits < 1)
                .then(|| format!("obstacle_hits ({}) counts as 1: raise it", self.obstacle_hits)),
        );
        for (name, entries, is_sound, remedy) in checks {
            let stray = entries.iter_shared().filter(|(key, value)| !is_sound(key, value));
            faults.extend(stray.map(|(key, _)| format!("{name}[\"{key}\"] is ignored: {remedy}")));
        }
        faults
    }
}
