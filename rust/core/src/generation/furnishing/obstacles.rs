//! Puts spikes and the game's own gimmicks on level ground. To the proof, both are hazards to jump over.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::spread::{scatter, shares_by_difficulty};
use super::{Ground, spawns};
use crate::dice::{Dice, Stream};
use crate::generation::fitting::StageSpec;
use crate::generation::sketch::Zone;
use crate::level::{Level, Marker, MarkerKind};
use crate::settings::Feature;
use crate::terrain::{Cell, TileKind};

/// At density 1 there is one for every so many tiles. For spikes that is at difficulty 0.5.
const SPIKES_EVERY: f64 = 16.0;
const GIMMICKS_EVERY: f64 = 12.0;
/// The free columns after the start and before the goal.
const FROM_START_AND_GOAL: i32 = 4;

/// Places the obstacles, and gives the first column of each. They keep out of the `barred` columns, and leave the room `for_spawns`.
pub(crate) fn place(
    level: &mut Level,
    ground: &mut Ground,
    spec: &StageSpec,
    seed: u32,
    barred: &[i32],
    for_spawns: &[RangeInclusive<i32>],
) -> Vec<i32> {
    let placed = scatter_all(level, ground, spec, seed, &barred.iter().copied().collect());
    if placed.is_empty() || spawns::planned_room(level, ground, spec).len() >= for_spawns.len() {
        return placed.iter().map(|marker| marker.cell.x).collect();
    }
    for marker in &placed {
        marker.cells().for_each(|cell| level.grid.put(cell.x, cell.y, TileKind::Air));
        ground.update(&level.grid, marker.columns());
    }
    level.markers.retain(|marker| {
        marker.kind != MarkerKind::Gimmick || ground.zone(marker.cell.x) == Zone::Kept
    });
    let barred = for_spawns.iter().cloned().flatten().chain(barred.iter().copied()).collect();
    scatter_all(level, ground, spec, seed, &barred).iter().map(|marker| marker.cell.x).collect()
}

fn scatter_all(
    level: &mut Level,
    ground: &mut Ground,
    spec: &StageSpec,
    seed: u32,
    barred: &BTreeSet<i32>,
) -> Vec<Marker> {
    let StageSpec { config, stock, reach, .. } = spec;
    let columns =
        ground.course.start + FROM_START_AND_GOAL + 1..ground.course.end - FROM_START_AND_GOAL;
    let shares = |count| shares_by_difficulty(config, columns.clone(), count);
    let mut placed = Vec::new();
    let mut put = |level: &mut Level, x: i32, size: [i32; 2], room: Option<i32>| {
        reach.prover.stop_if_cancelled();
        let room = room?;
        let end = x + size[0];
        let y = ground.level_row(x - room..end + room)?;
        let marker = Marker { kind: MarkerKind::Gimmick, cell: Cell::new(x, y), size };
        let clear_rows = marker.top() - reach.character.cells_tall()..=y;
        let is_clear = |x| clear_rows.clone().all(|y| level.grid.kind_at(x, y).is_air());
        // A jump that counts on hitting a roof would fail once a reroll takes that away.
        let has_sky = |x| !level.grid.has_obstacle(x, y - reach.unjumpable()..y + 1);
        if end > columns.end
            || (x..end).any(|x| barred.contains(&x))
            || !(x..end).all(|x| ground.takes_enemies(x) && ground.zone(x) != Zone::Lair)
            || (x - 2..end + 2).any(|x| ground.zone(x) == Zone::Kept)
            || !(x - 1..=end).all(is_clear)
            || !(x - room..end + room).all(has_sky)
        {
            return None;
        }
        marker.cells().for_each(|cell| level.grid.put(cell.x, cell.y, TileKind::Hazard));
        ground.update(&level.grid, x..end);
        placed.push(marker);
        Some(marker)
    };

    if !stock.gimmicks.is_empty() {
        let rooms: Vec<_> =
            stock.gimmicks.iter().map(|kind| reach.room_around(kind.cells())).collect();
        let weights: Vec<f64> = stock.gimmicks.iter().map(|kind| kind.weight).collect();
        let count = config.count_for(config.gimmick_density, GIMMICKS_EVERY);
        scatter(&shares(count), &mut Dice::new(seed, Stream::Gimmicks, 0), |x, dice| {
            let marker = dice
                .weighted(&weights)
                .and_then(|kind| put(level, x, stock.gimmicks[kind].cells(), rooms[kind]));
            level.markers.extend(marker);
            marker.is_some()
        });
    }
    let count = config.count_for(config.gimmick_density * (0.5 + config.difficulty), SPIKES_EVERY);
    if stock.has(Feature::Spikes) && count > 0 {
        let rooms = [1, 2].map(|width| reach.room_around([width, 1]));
        scatter(&shares(count), &mut Dice::new(seed, Stream::Spikes, 0), |x, dice| {
            // A short run-up makes for a short window.
            let slack = (3.0 - 5.0 * config.difficulty_at(x)).max(0.0) as i32;
            let widest = 1 + usize::from(dice.chance(config.difficulty_at(x)));
            (1..=widest).rev().any(|width| {
                put(level, x, [width as i32, 1], rooms[width - 1].map(|room| room + slack))
                    .is_some()
            })
        });
    }
    placed
}
