//! Finds traps: ledges with no sure way out that a player could get to by luck, skill or tricks.
//!
//! Where a player can get to is bounded from above. From each ledge, the body floods through open
//! cells as far as the best arc goes, with no margin, with coyote time, with bounces off enemies,
//! and from moving platforms.
//! A level in which every ledge has a way out needs no flood.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::arcs::Arcs;
use super::character::Character;
use super::findings::Finding;
use super::ledges::{Ledge, Ledges};
use crate::cancel::stop_if_cancelled;
use crate::grid::{Tile, cell_of};
use crate::level::Level;
use crate::marker::{Marker, MarkerKind};
use crate::motion::Motor;
use crate::motion::sweep::Hull;
use crate::settings::JumpProfile;

/// What an engine's margins can add to a jump, in tiles.
const ENGINE_SLACK: f64 = 0.15;
/// The share of a capsule's radius by which the largest box inside it is smaller on each side.
const CAPSULE_INSET: f64 = 1.0 - std::f64::consts::FRAC_1_SQRT_2;

pub(super) fn traps(
    level: &Level,
    character: &Character,
    sure: &Ledges,
    has_way_out: impl Fn(usize) -> bool,
) -> Vec<Finding> {
    let profile = &character.profile;
    let inset = profile.corner_radius() * CAPSULE_INSET;
    // A gap exactly as wide as the body is not passable.
    let [width, height] = profile.body_size.map(|side| side - 2.0 * inset + 1e-4);
    let hull = Hull { half_width: width / 2.0, height, grip: width / 2.0 - 1e-4 };
    let possible = Ledges::find(&level.grid, hull);

    let is_dead_end = |index: &usize| {
        let ledge = &possible[*index];
        let mut parts = sure.between(ledge.span, ledge.row..=ledge.row).peekable();
        parts.peek().is_none() || parts.any(|(part, _)| !has_way_out(part))
    };
    let dead_ends: Vec<usize> = (0..possible.len()).filter(is_dead_end).collect();
    let Some(start) = possible.under(level.start).filter(|_| !dead_ends.is_empty()) else {
        return Vec::new();
    };

    let bounce = JumpProfile {
        jump_speed: (profile.jump_speed * profile.stomp_bounce_scale).max(1e-3),
        air_jump_scale: profile.air_jump_scale
            / profile.stomp_bounce_scale.max(1e-3 / profile.jump_speed),
        ..*profile
    };
    let flood = Flood {
        level,
        character,
        ledges: &possible,
        bounce: Arcs::new(&bounce, &Motor::new(&bounce)),
        size: [width.ceil() as i32, height.ceil() as i32],
        slack: ENGINE_SLACK + 2.0 * inset,
    };
    let reached = flood.reach_from(start);
    let trap = |ledge: usize| Finding::Trap(possible[ledge].cell_nearest(i32::MIN));
    dead_ends.into_iter().filter(|ledge| reached[*ledge]).map(trap).collect()
}

/// A place to leave from: a ledge, or the top of an enemy or a gimmick.
struct Launch<'a> {
    row: i32,
    columns: [i32; 2],
    arcs: &'a Arcs,
}

/// Among whole cells, a box passes wherever the box of whole cells around it does. So a place
/// here is that box's left column, and the row below its feet.
struct Flood<'a> {
    level: &'a Level,
    character: &'a Character,
    ledges: &'a Ledges,
    bounce: Arcs,
    size: [i32; 2],
    slack: f64,
}

impl Flood<'_> {
    fn reach_from(&self, start: usize) -> Vec<bool> {
        let from_ledge = |ledge: &Ledge| Launch {
            row: ledge.row,
            columns: ledge.columns,
            arcs: &self.character.arcs,
        };
        let mut reached = vec![false; self.ledges.len()];
        let mut perches: Vec<Option<Launch>> = Vec::new();
        let mut perches_at: FxHashMap<(i32, i32), Vec<usize>> = FxHashMap::default();
        for perch in self.perches() {
            for x in self.lefts_over(perch.columns) {
                perches_at.entry((x, perch.row)).or_default().push(perches.len());
            }
            perches.push(Some(perch));
        }
        let mut launches = vec![from_ledge(&self.ledges[start])];
        reached[start] = true;
        while let Some(launch) = launches.pop() {
            stop_if_cancelled();
            let places = self.places_from(&launch);
            for &(x, y) in places.iter().filter(|(x, y)| self.has_floor(*x, *y)) {
                let touched = self.ledges.between([x, x + self.size[0]].map(f64::from), y..=y);
                for (index, ledge) in touched {
                    if !std::mem::replace(&mut reached[index], true) {
                        launches.push(from_ledge(ledge));
                    }
                }
            }
            let landed_on = places.iter().filter_map(|place| perches_at.get(place)).flatten();
            launches.extend(landed_on.filter_map(|perch| perches[*perch].take()));
        }
        reached
    }

    /// What is no ledge, and can still be jumped or bounced from.
    fn perches(&self) -> Vec<Launch<'_>> {
        let enemies = self.level.patrols().map(|spawn| Launch {
            row: spawn.cell.y - spawn.hover(),
            columns: [spawn.patrol_left, spawn.patrol_right],
            arcs: &self.bounce,
        });
        // A controller may add a platform's speed to its own.
        let thrown = (Marker::MOVER_SPEED * self.character.profile.air_time()).ceil() as i32;
        let gimmicks = [(MarkerKind::MovingPlatform, thrown), (MarkerKind::Gimmick, 0)]
            .into_iter()
            .flat_map(|(kind, extra)| {
                self.level.marked(kind).map(move |marker| Launch {
                    row: marker.top(),
                    columns: [marker.cell.x - extra, marker.columns().end - 1 + extra],
                    arcs: &self.character.arcs,
                })
            });
        enemies.chain(gimmicks).collect()
    }

    fn places_from(&self, launch: &Launch) -> BTreeSet<(i32, i32)> {
        let profile = &self.character.profile;
        let mut frontier: Vec<_> =
            self.lefts_over(launch.columns).map(|x| (x, launch.row, true)).collect();
        let mut seen = BTreeSet::new();
        while let Some((x, y, may_rise)) = frontier.pop() {
            if !self.fits(x, y) || !self.is_in_range(launch, x, y) || !seen.insert((x, y, may_rise))
            {
                continue;
            }
            frontier.extend([(x - 1, y, may_rise), (x + 1, y, may_rise)]);
            if may_rise {
                frontier.push((x, y - 1, true));
            }
            if y < self.level.grid.height() && (profile.can_drop_through || !self.has_floor(x, y)) {
                frontier.push((x, y + 1, profile.air_jumps > 0));
            }
        }
        seen.into_iter().map(|(x, y, _)| (x, y)).collect()
    }

    fn is_in_range(&self, launch: &Launch, x: i32, y: i32) -> bool {
        let Character { profile, motor, .. } = self.character;
        // The cells that the box must cross before its leading column is `x`'s.
        let gap = (x + self.size[0] - 1 - launch.columns[1] - 1).max(launch.columns[0] - x - 1);
        let head_start =
            profile.body_size[0] + profile.run_speed * profile.coyote_time + 2.0 * motor.stride();
        let farthest = launch.arcs.farthest(f64::from(launch.row - y) - self.slack);
        farthest.is_some_and(|farthest| gap <= cell_of(farthest + head_start))
    }

    fn lefts_over(&self, [first, last]: [i32; 2]) -> impl Iterator<Item = i32> + use<> {
        first + 1 - self.size[0]..=last
    }

    fn fits(&self, x: i32, y: i32) -> bool {
        (x..x + self.size[0])
            .all(|x| (y - self.size[1]..y).all(|y| self.level.grid.get(x, y) != Tile::Solid))
    }

    fn has_floor(&self, x: i32, y: i32) -> bool {
        (x..x + self.size[0]).any(|x| self.level.grid.get(x, y).is_floor())
    }
}
