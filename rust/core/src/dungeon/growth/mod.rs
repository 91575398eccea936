//! From settings and a seed to a proven dungeon.
//!
//! A room that fails its proof is built again, each time plainer, and so costs nothing elsewhere.

mod builder;
mod cover;
mod fitting;
mod graph;
mod interior;
mod lifts;
mod pacing;
mod purposes;

use super::geometry::{RoomGeometry, Shafts};
use super::layouts::ProvenLayout;
use super::plan::Walker;
use super::{Dungeon, DungeonConfig, Layout, RoomSize, layouts};
use crate::abilities::Movement;
use crate::dice::{Dice, Stream};
use crate::error::Error;
use crate::findings::Fault;
use crate::generation::{Generator, Lifts, RoomBeats};
use crate::proof::Prover;
use crate::released::JumpProfile;
use crate::settings::{Feature, Stock, checked_seed};
use crate::terrain::TileKind;
use crate::warning::Warning;
use crate::work::{Work, finish, pause};
use builder::DungeonBuilder;
use graph::Graph;

/// How often a room is built before it is left bare, and how often in all.
const TRIES_BEFORE_BARE: u32 = 8;
const MOST_TRIES: u32 = 12;
/// From this try on, the climbs of a room are searched for.
const SEARCHING_TRY: u32 = 9;
/// How often the rooms are grown anew, since they left no place for a dead end or could not be proven.
const GROWTHS: u32 = 200;
const UNPROVEN_GROWTHS: usize = 4;
/// How many ways to build doors and climbs are tried on whole dungeons.
const GEOMETRIES: usize = 8;

/// Settings that have been checked.
struct DungeonSpec<'a> {
    generator: &'a Generator,
    config: DungeonConfig,
    geometry: RoomGeometry,
    stock: &'a Stock,
    /// The ramps, ladders and springs that the game has no tile or scene for.
    missing_kinds: &'a [TileKind],
    /// The widest gap that a safe jump clears.
    gap: i32,
    lifts: Lifts,
    /// In side view: what draws trials and arenas.
    beats: Option<RoomBeats>,
    layouts: Vec<ProvenLayout>,
    warnings: Vec<Warning>,
}

impl<'a> DungeonSpec<'a> {
    /// It has no layouts yet. See [`fitting::fit`] for `passed_over`.
    fn new(
        generator: &'a Generator,
        config: &DungeonConfig,
        movement: &Movement,
        stock: &'a Stock,
        missing_kinds: &'a [TileKind],
        passed_over: usize,
    ) -> Result<Self, Error> {
        config.check()?;
        let config = config.settled();
        let walker = Walker::new(config.view, &movement.settled().checked()?, config.body_size);
        let square = config.room_size_tiles.map(|tiles| tiles as i32);
        let geometry = RoomGeometry { walker, square, step: 1, shafts: Shafts::Compact };
        let mut spec = Self {
            generator,
            config,
            geometry,
            stock,
            missing_kinds,
            gap: 0,
            lifts: Lifts::default(),
            beats: None,
            layouts: Vec::new(),
            warnings: Vec::new(),
        };
        fitting::fit(&mut spec, passed_over)?;
        Ok(spec)
    }

    fn prover(&self) -> &'a Prover {
        self.generator.prover()
    }

    fn has_spikes(&self) -> bool {
        self.stock.has(Feature::Spikes) && self.config.difficulty > 0.0
    }

    /// Adds the layouts that hold, and the warnings about the rooms that are asked for.
    fn with_rooms(mut self) -> Self {
        let read = |layout| {
            let images = layouts::read(self.generator.prover(), layout, &self.geometry)?;
            layouts::without_kinds(images, self.missing_kinds)
        };
        for layout in &self.config.layouts {
            match read(layout) {
                Ok(proven) => self.layouts.extend(proven),
                Err(fault) => {
                    self.warnings.push(Warning::LayoutLeftOut { name: layout.name.clone(), fault })
                }
            }
        }
        if self.config.use_stock_layouts && !self.geometry.is_side() {
            for layout in Layout::stock() {
                let proven = layouts::read(self.prover(), &layout, &self.geometry);
                self.layouts.extend(proven.unwrap_or_default());
            }
        }
        let [treasures, secrets] = graph::special_rooms(&self.config);
        let default = DungeonConfig::default();
        for (setting, made, wanted, default) in [
            ("treasure_rooms", treasures, self.config.treasure_rooms, default.treasure_rooms),
            ("secret_rooms", secrets, self.config.secret_rooms, default.secret_rooms),
        ] {
            // A user who has left the default alone has not asked for it.
            if made < wanted && wanted != default {
                self.warnings.push(Warning::FewSpecialRooms { setting, made, wanted });
            }
        }
        self
    }
}

impl Generator {
    /// [`generate`] with every ability, in steps. It uses none of the `missing_kinds` of tile.
    pub fn dungeon<'a>(
        &'a self,
        config: &'a DungeonConfig,
        movement: &'a Movement,
        stock: &'a Stock,
        missing_kinds: &'a [TileKind],
        seed: i64,
    ) -> Work<'a, Result<Dungeon, Error>> {
        Box::pin(async move {
            let seed = checked_seed(seed)?;
            let spec_for = |passed_over| {
                DungeonSpec::new(self, config, movement, stock, missing_kinds, passed_over)
                    .map(DungeonSpec::with_rooms)
            };
            let spec = spec_for(0)?;
            let first_try = grow(&spec, seed).await;
            if first_try.is_err() && spec.geometry.is_side() {
                for geometries in [1..GEOMETRIES, GEOMETRIES..2 * GEOMETRIES] {
                    for other in geometries.map_while(|passed_over| spec_for(passed_over).ok()) {
                        if let Ok(dungeon) = grow(&other, seed).await {
                            return Ok(dungeon);
                        }
                    }
                }
            }
            first_try
        })
    }

    /// [`review`] with every ability.
    pub fn review_dungeon(
        &self,
        config: &DungeonConfig,
        movement: &Movement,
        missing_kinds: &[TileKind],
    ) -> Result<Vec<Warning>, Error> {
        Ok(DungeonSpec::new(self, config, movement, &Stock::default(), missing_kinds, 0)?
            .with_rooms()
            .warnings)
    }

    /// [`validate`] with every ability.
    pub fn validate_layout(
        &self,
        layout: &Layout,
        config: &DungeonConfig,
        movement: &Movement,
    ) -> Result<Option<Fault>, Error> {
        let geometry =
            DungeonSpec::new(self, config, movement, &Stock::default(), &[], 0)?.geometry;
        Ok(layouts::read(self.prover(), layout, &geometry).err())
    }

    /// [`template`] with every ability.
    pub fn layout_template(
        &self,
        size: RoomSize,
        config: &DungeonConfig,
        movement: &Movement,
    ) -> Result<String, Error> {
        Ok(layouts::template(
            size,
            &DungeonSpec::new(self, config, movement, &Stock::default(), &[], 0)?.geometry,
        ))
    }
}

async fn grow(spec: &DungeonSpec<'_>, seed: u32) -> Result<Dungeon, Error> {
    let config = &spec.config;
    let mut faults = Vec::new();
    for growth in 0..GROWTHS {
        pause().await;
        let Some(graph) =
            Graph::grow(config, &spec.geometry, &mut Dice::new(seed, Stream::Graph, growth))
        else {
            continue;
        };
        let mut plan = graph.lay_out(&spec.geometry);
        let wanted = config.locked_doors;
        let locks = pacing::lock_doors(
            &mut plan,
            wanted as usize,
            &mut Dice::new(seed, Stream::Keys, growth),
        ) as i64;
        pacing::set_threats(&mut plan, config.difficulty);
        let dice = &mut Dice::new(seed, Stream::Kinds, growth);
        let purposes = purposes::assign(&mut plan, spec.has_spikes(), dice);
        let tries = vec![0; plan.rooms.len()];
        let mut builder = DungeonBuilder { spec, plan, seed, growth, tries, purposes };
        match builder.build_all().await {
            Ok(()) => {
                let mut warnings = spec.warnings.clone();
                if locks < wanted && wanted != DungeonConfig::default().locked_doors {
                    warnings.push(Warning::FewLockedDoors { made: locks, wanted });
                }
                warnings.extend(builder.bareness());
                return Ok(Dungeon::of(builder.plan, seed, warnings));
            }
            Err(fault) => faults.push(fault),
        }
        if faults.len() == UNPROVEN_GROWTHS {
            break;
        }
    }
    Err(Error::setting(match faults.pop() {
        Some(fault) => format!(
            "no dungeon holds for this body and jump ({fault}): raise room_size_tiles, or try a preset's jump"
        ),
        None => {
            "the rooms leave no place for all the dead ends: lower treasure_rooms or secret_rooms"
                .into()
        }
    }))
}

/// Generates a dungeon and proves it. The same arguments give the same dungeon on every platform.
pub fn generate(
    config: &DungeonConfig,
    profile: &JumpProfile,
    stock: &Stock,
    seed: i64,
) -> Result<Dungeon, Error> {
    finish(Generator::of_this_thread().dungeon(config, &profile.into(), stock, &[], seed))
}

/// Checks settings without generating. It gives their error, or the warnings that every dungeon from them will carry.
pub fn review(config: &DungeonConfig, profile: &JumpProfile) -> Result<Vec<String>, Error> {
    Ok(Warning::texts(&Generator::of_this_thread().review_dungeon(config, &profile.into(), &[])?))
}

/// Why a layout would be left out of dungeons with these settings, or None if it would not.
pub fn validate(
    layout: &Layout,
    config: &DungeonConfig,
    profile: &JumpProfile,
) -> Result<Option<Fault>, Error> {
    Generator::of_this_thread().validate_layout(layout, config, &profile.into())
}

/// The rows of an empty layout, with every door that a room of its size can have.
pub fn template(
    size: RoomSize,
    config: &DungeonConfig,
    profile: &JumpProfile,
) -> Result<String, Error> {
    Generator::of_this_thread().layout_template(size, config, &profile.into())
}
