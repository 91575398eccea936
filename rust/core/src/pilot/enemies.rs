//! The enemies of a rehearsal, which stand in for those that a game would spawn.

use super::{Foe, Threat};
use crate::blueprint::Blueprint;
use crate::dice::pick_for;
use crate::level::{Habitat, Spawn};
use crate::movers::gait::Gait;
use crate::movers::{EnemyBounds, Patroller, SHIPPED_ENEMIES};
use crate::terrain::{Lineup, Point};

/// Those of each spawn point whose speed is known, as they begin.
pub(super) fn of(map: &Blueprint) -> Vec<Vec<Foe>> {
    let level = map.level();
    let at_a_point = |spawn: &Spawn| {
        let lineup = level.lineup_of(spawn);
        let (kind, bounds) = kind_for(map, spawn, &lineup)?;
        let stretch = f64::from(spawn.patrol_width()) - lineup.spread();
        let foe = |[right, up]: &[f64; 2]| {
            let left = f64::from(spawn.patrol_left) + right;
            let x = spawn.cell.feet().x - lineup.spread() / 2.0 + right;
            let patrol = kind.patrol(x, [left, left + stretch]);
            let floor = map.proof().standing_point(spawn.cell).unwrap_or(spawn.cell.feet()).y;
            let threat = Threat {
                position: Point::new(
                    patrol.x,
                    floor - f64::from(spawn.hover()) - up - patrol.lift(),
                ),
                size: kind.size,
                speed: patrol.speed,
                gait: kind.gait,
                clock: 0.0,
                patrol: patrol.ends,
                can_be_stomped: false,
                stunned: 0.0,
                hit_points: 1,
                is_boss: false,
            };
            Foe { bounds: Some(bounds), ..threat.into() }
        };
        Some(lineup.places.iter().map(foe).collect::<Vec<_>>())
    };
    level.spawns.iter().filter_map(at_a_point).collect()
}

/// One of Foothold's own that suits a lineup, or else one that moves steadily at the lineup's speed.
fn kind_for(map: &Blueprint, spawn: &Spawn, lineup: &Lineup) -> Option<(Patroller, EnemyBounds)> {
    let bounds = lineup.bounds?;
    let flies = spawn.habitat == Habitat::Air;
    let suits = |(id, kind): &(&str, Patroller)| {
        let is_wanted = lineup.enemy_id.is_empty() || lineup.enemy_id == *id;
        f64::from(u8::from(is_wanted && kind.flies == flies && bounds.covers(&kind.bounds())))
    };
    Some(match pick_for(SHIPPED_ENEMIES.iter().map(suits), map.seed, spawn.cell) {
        Some(index) => (SHIPPED_ENEMIES[index].1, SHIPPED_ENEMIES[index].1.bounds()),
        None => {
            let speed = bounds.pace.mean_speeds[1];
            (Patroller { flies, size: bounds.size, gait: Gait::Steady, speed }, bounds)
        }
    })
}
