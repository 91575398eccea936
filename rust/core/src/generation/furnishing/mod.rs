//! The third step: everything that stands on the terrain.
//!
//! Enemies and obstacles come before the proof, since they change the cells or the places that a player can get to.
//! The rest comes once the route is known. [`furnish`] decides what there is and in which order, and [`Surfaces`] where.

mod along_ground;
mod figures;
mod ground;
pub(crate) mod obstacles;
mod on_floors;
mod pens;
mod prizes;
mod spare_spawns;
pub(crate) mod spawns;
mod spread;
mod timing;
mod tracks;
pub(crate) mod ways_past;

pub(crate) use along_ground::AlongGround;
pub(crate) use ground::Ground;
pub(crate) use on_floors::{OnFloors, TowerShape};

use std::collections::BTreeSet;

use self::spare_spawns::Relocation;
use super::fitting::StageSpec;
use super::layout::arena;
use crate::findings::{Finding, Thing};
use crate::level::{Level, MarkerKind, Spawn};
use crate::proof::Proof;
use crate::released::GenerationConfig;
use crate::settings::Feature;
use crate::terrain::Cell;

/// The markers that a game fills itself come one for every so many tiles.
const NPC_EVERY: f64 = 120.0;
const SUPPLY_EVERY: f64 = 60.0;

#[derive(Clone, Copy)]
pub(crate) enum Furnishing {
    Checkpoint,
    /// In a map that has no timed beats.
    TimedHazard,
    FallingTrap,
    MovingPlatform,
    Npc,
    Supply,
    /// A figure of them.
    Collectibles,
    Prop,
}

/// The places of one shape of map on which things can stand.
pub(crate) trait Surfaces {
    fn level(&self) -> &Level;

    fn level_mut(&mut self) -> &mut Level;

    /// Whether a cell belongs to a piece or a locked section, which gets nothing new.
    fn is_kept(&self, cell: Cell) -> bool;

    fn takes_prizes(&self, cell: Cell) -> bool;

    /// Another place for a spawn point that has been taken out. It is unlike those that have been tried.
    fn relocate(&self, _taken: &Spawn, _tried: &[Spawn]) -> Option<Relocation> {
        None
    }

    /// Spreads up to `count` of something over the map. `rewards` are the places off the route that deserve a prize.
    fn place(&mut self, what: Furnishing, count: i32, proof: &Proof, rewards: &[Cell]);
}

/// Adds all that leaves the cells alone.
pub(crate) fn furnish(
    surfaces: &mut impl Surfaces,
    spec: &StageSpec,
    proof: &Proof,
    rewards: &[Cell],
) {
    timing::retime(surfaces, spec, proof);
    let counts = Counts::of(spec);
    let missing = counts.checkpoints - surfaces.level().checkpoints.len() as i32;
    surfaces.place(Furnishing::Checkpoint, missing.max(0), proof, rewards);
    if let Some(cell) = arena::forecourt(surfaces.level())
        && spec.stock.has(Feature::Checkpoints)
        && !surfaces.is_kept(cell)
    {
        surfaces.level_mut().checkpoints.push(cell);
    }
    surfaces.place(Furnishing::TimedHazard, counts.timed_hazards, proof, rewards);
    surfaces.place(Furnishing::FallingTrap, counts.falling_traps, proof, rewards);
    surfaces.place(Furnishing::MovingPlatform, counts.moving_platforms, proof, rewards);
    surfaces.place(Furnishing::Npc, counts.npcs, proof, rewards);
    let unplaced = prizes::place(surfaces, &spec.reach.prover, proof, rewards, &counts);
    surfaces.place(Furnishing::Supply, unplaced.supplies, proof, rewards);
    surfaces.place(Furnishing::Collectibles, unplaced.collectibles, proof, rewards);
    if counts.collectibles > 0 {
        let has_rows = spec.config.gimmick_density >= GenerationConfig::default().gimmick_density;
        prizes::reward_idle_platforms(
            surfaces,
            proof,
            has_rows,
            spec.config.style.collectible_scale,
        );
    }
    surfaces.place(Furnishing::Prop, counts.props, proof, rewards);

    let level = surfaces.level_mut();
    level.spawns.sort_by_key(|spawn| spawn.cell);
    level.checkpoints.sort_unstable();
    level.collectibles.sort_unstable();
    level.markers.sort_by_key(|marker| marker.cell);
}

/// How many there are of each thing that the densities scatter.
pub(crate) struct Counts {
    pub checkpoints: i32,
    pub timed_hazards: i32,
    pub falling_traps: i32,
    pub moving_platforms: i32,
    pub npcs: i32,
    pub supplies: i32,
    /// Figures and arcs of them.
    pub collectibles: i32,
    pub props: i32,
}

impl Counts {
    pub fn of(StageSpec { config, stock, .. }: &StageSpec) -> Self {
        let gimmicks = config.gimmick_density;
        let count = |feature, density, every| {
            if stock.has(feature) { config.count_for(density, every) } else { 0 }
        };
        Self {
            checkpoints: count(Feature::Checkpoints, gimmicks, 24.0),
            timed_hazards: config.timed_count(),
            falling_traps: if !config.style.has_obstacles {
                0
            } else {
                count(Feature::FallingTraps, gimmicks * (0.5 + config.difficulty), 24.0)
            },
            moving_platforms: count(Feature::MovingPlatforms, gimmicks, 24.0),
            npcs: config.count_for(1.0, NPC_EVERY).max(1),
            supplies: config.count_for(1.0, SUPPLY_EVERY).max(1),
            collectibles: count(
                Feature::Collectibles,
                gimmicks * config.style.collectible_scale,
                6.0,
            ),
            props: count(Feature::Props, config.prop_density, 4.0),
        }
    }
}

/// Takes out each furnishing that a finding is about. False if there was none.
pub(crate) fn remove_faulted(level: &mut Level, findings: &[Finding]) -> bool {
    let faulted: BTreeSet<Cell> = findings
        .iter()
        .filter(|finding| {
            !matches!(finding, Finding::OutOfReach(Thing::Platform | Thing::SpawnPoint, _))
        })
        .map(Finding::cell)
        .collect();
    let count =
        |level: &Level| level.collectibles.len() + level.markers.len() + level.checkpoints.len();
    let before = count(level);
    level.collectibles.retain(|cell| !faulted.contains(cell));
    level.markers.retain(|marker| {
        matches!(marker.kind, MarkerKind::Arena | MarkerKind::Gimmick)
            || !faulted.contains(&marker.cell)
    });
    level
        .checkpoints
        .retain(|cell| !findings.contains(&Finding::OutOfReach(Thing::Checkpoint, *cell)));
    count(level) < before
}
