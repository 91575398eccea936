//! Where the bot waits for a boss that is too tall to jump onto from the floor.

use super::{Foe, Observation};
use crate::blueprint::Blueprint;
use crate::level::{Habitat, Level, MarkerKind};
use crate::terrain::Cell;

/// Whether the body is in an arena, with a boss that it can't jump over.
pub(super) fn has_a_tall_boss(map: &Blueprint, body: &Observation, foes: &[Foe]) -> bool {
    let character = &map.proof().character;
    let Some(boss) = foes.iter().find(|foe| foe.threat.is_boss) else { return false };
    let Some(arena) = map.level().marked(MarkerKind::Arena).next() else { return false };
    let hover = (arena.cell.feet().y - boss.threat.position.y).max(0.0);
    let leap = boss.attacker.map_or(0.0, |attacker| attacker.lift());
    let [width, height] = boss.threat.size;
    let is_tall = !character.gets_past(Habitat::Ledge, [width, height + (hover - leap).round()]);
    is_tall && body.position.x > f64::from(arena.cell.x)
}

/// The same cells, with a route to the end of a platform above the middle of the boss's patrol.
pub(super) fn way_above_the_boss(map: &Blueprint) -> Option<Blueprint> {
    let level = map.level();
    let (arena, boss) = level.marked(MarkerKind::Arena).next().zip(level.boss)?;
    let is_a_platform = |cell: Cell| level.grid.kind_at(cell.x, cell.y).is_one_way();
    let is_an_end = |cell: &Cell| {
        is_a_platform(*cell) && [-1, 1].iter().any(|x| !is_a_platform(*cell + Cell::new(*x, 0)))
    };
    let from_the_middle = |cell: &Cell| (2 * cell.x - boss.patrol_left - boss.patrol_right).abs();
    let end = arena.cells().filter(is_an_end).min_by_key(|cell| (cell.y, from_the_middle(cell)))?;
    let way = Level::new(level.grid.clone(), arena.cell, end - Cell::new(0, 1));
    Blueprint::route_through(way, map.movement())
}
