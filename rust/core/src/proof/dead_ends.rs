//! Finds dead ends: ledges with no sure way out that a player could get to by luck, skill or tricks.
//!
//! Where a player can get to is bounded from above. From each ledge, the body floods through open
//! cells as far as its envelope goes, with no margin, with coyote time, with bounces off enemies,
//! and from moving platforms. A character that notices walls is taken to climb every wall that it can touch.
//! A level in which every ledge has a way out needs no flood.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Character, Ledge, Ledges, Prover, lid};
use crate::abilities::{Envelope, Movement};
use crate::findings::Finding;
use crate::level::{Level, Marker, MarkerKind};
use crate::released::JumpProfile;
use crate::terrain::{Hull, cell_of};

/// What an engine's margins can add to a jump, in tiles.
pub(super) const ENGINE_SLACK: f64 = 0.15;
/// The share of a capsule's radius by which the largest box inside it is smaller on each side.
const CAPSULE_INSET: f64 = 1.0 - std::f64::consts::FRAC_1_SQRT_2;

pub(super) fn reachable(
    prover: &Prover,
    level: &Level,
    character: &Character,
    sure: &Ledges,
    has_way_out: impl Fn(usize) -> bool,
) -> Vec<Finding> {
    let movement = &character.movement;
    let inset = movement.corner_radius() * CAPSULE_INSET;
    // A gap exactly as wide as the body is not passable.
    let [width, height] = movement.body_size.map(|side| side - 2.0 * inset + 1e-4);
    let hull = Hull { half_width: width / 2.0, height, grip: width / 2.0 - 1e-4 };
    let possible = sure.for_hull(&level.grid, hull);

    let is_dead_end = |index: &usize| {
        let ledge = &possible[*index];
        let mut parts = sure.between(ledge.span, ledge.row..=ledge.row).peekable();
        parts.peek().is_none() || parts.any(|(part, _)| !has_way_out(part))
    };
    let dead_ends: Vec<usize> = (0..possible.len()).filter(is_dead_end).collect();
    let Some(start) = possible.under(level.start).filter(|_| !dead_ends.is_empty()) else {
        return Vec::new();
    };

    let flood = ReachFlood {
        prover,
        level,
        character,
        ledges: &possible,
        bounce: after_a_bounce(movement),
        kick: movement.notices_walls().then(|| after_a_wall(movement)),
        top: if character.climbs_without_end() { -lid::height(character) } else { i32::MIN },
        size: [width.ceil() as i32, height.ceil() as i32],
        slack: ENGINE_SLACK + 2.0 * inset,
    };
    let reached = flood.reach_from(start);
    let finding = |ledge: usize| Finding::Trap(possible[ledge].cell_nearest(i32::MIN));
    dead_ends.into_iter().filter(|ledge| reached[*ledge]).map(finding).collect()
}

pub(super) fn after_a_bounce(movement: &Movement) -> Envelope {
    // A bounce is a jump of another strength, after which the air jumps are as strong as ever.
    let bounce = movement.with_base(JumpProfile {
        jump_speed: (movement.jump_speed * movement.stomp_bounce_scale).max(1e-3),
        air_jump_scale: movement.air_jump_scale
            / movement.stomp_bounce_scale.max(1e-3 / movement.jump_speed),
        gravity_on_takeoff: false,
        ..movement.base
    });
    bounce.envelope()
}

/// It holds a wall jump, and all that the body may have left or get back at the wall.
pub(super) fn after_a_wall(movement: &Movement) -> Envelope {
    let added = &movement.added;
    let scale = added.wall_jump_scale.max(1.0);
    let kick = movement.with_base(JumpProfile {
        jump_speed: movement.jump_speed * scale,
        air_jump_scale: movement.air_jump_scale / scale,
        coyote_time: movement.coyote_time.max(added.wall_coyote_time),
        ..movement.base
    });
    kick.envelope().with_speed(added.wall_jump_push)
}

/// A place to leave from: a ledge, a wall, or the top of an enemy or a gimmick.
struct Perch<'a> {
    row: i32,
    /// How far above that row the feet may be, in tiles.
    lift: f64,
    columns: [i32; 2],
    envelope: &'a Envelope,
}

/// Among whole cells, a box passes wherever the box of whole cells around it does. So a place
/// here is that box's left column, and the row below its feet.
struct ReachFlood<'a> {
    prover: &'a Prover,
    level: &'a Level,
    character: &'a Character,
    ledges: &'a Ledges,
    bounce: Envelope,
    /// What the body can do from a wall, if it notices walls.
    kick: Option<Envelope>,
    /// No feet get above this row.
    top: i32,
    size: [i32; 2],
    slack: f64,
}

impl ReachFlood<'_> {
    fn reach_from(&self, start: usize) -> Vec<bool> {
        let from_ledge = |ledge: &Ledge| Perch {
            row: ledge.row,
            columns: ledge.columns,
            lift: 0.0,
            envelope: &self.character.outer_envelope,
        };
        let mut reached = vec![false; self.ledges.len()];
        let mut perches: Vec<Option<Perch>> = Vec::new();
        let mut perches_at: FxHashMap<(i32, i32), Vec<usize>> = FxHashMap::default();
        for perch in self.perches() {
            for x in self.lefts_over(perch.columns) {
                perches_at.entry((x, perch.row)).or_default().push(perches.len());
            }
            perches.push(Some(perch));
        }
        let mut to_leave = vec![from_ledge(&self.ledges[start])];
        let mut climbed = BTreeSet::new();
        reached[start] = true;
        while let Some(perch) = to_leave.pop() {
            self.prover.stop_if_cancelled();
            let places = self.places_from(&perch);
            for &(x, y) in places.iter().filter(|(x, y)| self.has_floor(*x, *y)) {
                let touched = self.ledges.between([x, x + self.size[0]].map(f64::from), y..=y);
                for (index, ledge) in touched {
                    if !std::mem::replace(&mut reached[index], true) {
                        to_leave.push(from_ledge(ledge));
                    }
                }
            }
            if perch.envelope.is_endless {
                // It has been everywhere that is open to it.
                break;
            }
            to_leave.extend(places.iter().filter_map(|place| self.climb(*place, &mut climbed)));
            let landed_on = places.iter().filter_map(|place| perches_at.get(place)).flatten();
            to_leave.extend(landed_on.filter_map(|perch| perches[*perch].take()));
        }
        reached
    }

    /// The top of the wall beside a place, unless that has been `climbed` before.
    fn climb(
        &self,
        (x, mut y): (i32, i32),
        climbed: &mut BTreeSet<(i32, i32)>,
    ) -> Option<Perch<'_>> {
        let envelope = self.kick.as_ref()?;
        // A body between two rows touches one more.
        let is_at_a_wall = |y: i32| {
            let mut beside =
                (y - self.size[1] - 1..y).flat_map(|y| [(x - 1, y), (x + self.size[0], y)]);
            y >= self.top
                && self.fits(x, y)
                && beside.any(|(x, y)| self.level.grid.kind_at(x, y).is_solid())
        };
        if !is_at_a_wall(y) {
            return None;
        }
        while climbed.insert((x, y)) {
            if !is_at_a_wall(y - 1) {
                return Some(Perch {
                    row: y,
                    lift: 1.0,
                    columns: [x + self.size[0] - 1, x],
                    envelope,
                });
            }
            y -= 1;
        }
        None
    }

    /// What is no ledge, and can still be jumped or bounced from.
    fn perches(&self) -> Vec<Perch<'_>> {
        let enemies = self.level.patrols().map(|spawn| Perch {
            row: spawn.cell.y - spawn.hover(),
            columns: [spawn.patrol_left, spawn.patrol_right],
            lift: 0.0,
            envelope: &self.bounce,
        });
        // A controller may add a platform's speed to its own.
        let thrown = (Marker::MOVER_SPEED * self.character.longest_air_time()).ceil() as i32;
        let gimmicks = [(MarkerKind::MovingPlatform, thrown), (MarkerKind::Gimmick, 0)]
            .into_iter()
            .flat_map(|(kind, extra)| {
                self.level.marked(kind).map(move |marker| Perch {
                    row: marker.top(),
                    columns: [marker.cell.x - extra, marker.columns().end - 1 + extra],
                    lift: 0.0,
                    envelope: &self.character.outer_envelope,
                })
            });
        enemies.chain(gimmicks).collect()
    }

    fn places_from(&self, perch: &Perch) -> BTreeSet<(i32, i32)> {
        let envelope = perch.envelope;
        let mut frontier: Vec<_> =
            self.lefts_over(perch.columns).map(|x| (x, perch.row, true)).collect();
        let mut seen = BTreeSet::new();
        while let Some((x, y, may_rise)) = frontier.pop() {
            if !self.fits(x, y) || !self.is_in_range(perch, x, y) || !seen.insert((x, y, may_rise))
            {
                continue;
            }
            frontier.extend([(x - 1, y, may_rise), (x + 1, y, may_rise)]);
            if may_rise {
                frontier.push((x, y - 1, true));
            }
            if y < self.level.grid.height() && (envelope.drops_through || !self.has_floor(x, y)) {
                frontier.push((x, y + 1, envelope.rises_again()));
            }
        }
        seen.into_iter().map(|(x, y, _)| (x, y)).collect()
    }

    fn is_in_range(&self, perch: &Perch, x: i32, y: i32) -> bool {
        if y < self.top || perch.envelope.is_endless {
            return y >= self.top;
        }
        // The cells that the box must cross before its leading column is `x`'s.
        let gap = (x + self.size[0] - 1 - perch.columns[1] - 1).max(perch.columns[0] - x - 1);
        let head_start =
            self.character.movement.body_size[0] + self.character.head_start(perch.envelope);
        let farthest = perch.envelope.farthest(f64::from(perch.row - y) - perch.lift - self.slack);
        farthest.is_some_and(|farthest| gap <= cell_of(farthest + head_start))
    }

    fn lefts_over(&self, [first, last]: [i32; 2]) -> impl Iterator<Item = i32> + use<> {
        first + 1 - self.size[0]..=last
    }

    fn fits(&self, x: i32, y: i32) -> bool {
        (x..x + self.size[0])
            .all(|x| (y - self.size[1]..y).all(|y| !self.level.grid.kind_at(x, y).is_solid()))
    }

    fn has_floor(&self, x: i32, y: i32) -> bool {
        (x..x + self.size[0]).any(|x| self.level.grid.kind_at(x, y).is_floor())
    }
}
