//! Finds dead ends: ledges with no sure way out that a player could get to by luck, skill or tricks.
//!
//! Where a player can get to is bounded from above. From each ledge, the body floods through open
//! cells as far as its envelope goes, with no margin, with coyote time, with bounces off enemies,
//! and from moving platforms, ladders and springs. A character that notices walls is taken to climb every wall that it can touch.
//! A level in which every ledge has a way out needs no flood.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::shaped_flood::{Place, ShapedFlood};
use super::{Anchor, Character, Ground, Ledge, Ledges, Prover, lid};
use crate::abilities::{Envelope, Movement};
use crate::findings::Finding;
use crate::level::{Level, Marker, MarkerKind, Spawn};
use crate::released::JumpProfile;
use crate::terrain::{Cell, Hull, TimedKind, cell_of};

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
    let possible = sure.generous(&level.grid, character, hull);

    let is_dead_end = |index: &usize| {
        let joined = possible.joined_to(*index);
        let mut parts =
            joined.flat_map(|ledge| sure_parts_of(&possible[ledge], &possible, sure)).peekable();
        parts.peek().is_none() || parts.any(|part| !has_way_out(part))
    };
    let is_first_of_its_group = |index: &usize| possible.joined_to(*index).next() == Some(*index);
    let dead_ends: Vec<usize> =
        (0..possible.len()).filter(is_first_of_its_group).filter(is_dead_end).collect();
    let Some(start) = possible.under(level.start).filter(|_| !dead_ends.is_empty()) else {
        return Vec::new();
    };

    let flood = ReachFlood {
        prover,
        level,
        character,
        ledges: &possible,
        shaped: (!sure.is_plain).then(|| ShapedFlood::new(&level.grid, character, hull, inset)),
        bounce: after_a_bounce(movement),
        kick: movement.notices_walls().then(|| after_a_wall(movement)),
        top: if character.climbs_without_end() { -lid::height(character) } else { i32::MIN },
        size: [width.ceil() as i32, height.ceil() as i32],
        slack: ENGINE_SLACK + 2.0 * inset,
    };
    let reached = flood.reach_from(start);
    let finding = |ledge: usize| Finding::Trap(possible[ledge].cell_nearest(i32::MIN));
    let place = |ledge: usize| possible.standing_point(ledge, possible[ledge].middle_cell());
    let is_sealed_off = |ledge: usize| {
        flood.shaped.as_ref().is_some_and(|shaped| shaped.is_sealed_off(place(ledge), place(start)))
    };
    let mut findings: Vec<Finding> = dead_ends
        .into_iter()
        .filter(|ledge| reached[*ledge] && !is_sealed_off(*ledge))
        .map(finding)
        .collect();
    // Both slopes of a wedge end in the same place.
    findings.dedup();
    findings
}

/// The `sure` ledges that lie on one of the `possible` ones.
fn sure_parts_of<'a>(
    ledge: &'a Ledge,
    possible: &'a Ledges,
    sure: &'a Ledges,
) -> impl Iterator<Item = usize> {
    let slack = 2 * sure.row_slack();
    let lies_on_it = move |part: &Ledge| {
        let x = f64::midpoint(part.span[0].max(ledge.span[0]), part.span[1].min(ledge.span[1]));
        part.anchor == ledge.anchor && (sure.y_at(part, x) - possible.y_at(ledge, x)).abs() < 0.1
    };
    let near = sure.between(ledge.span, ledge.row - slack..=ledge.row + slack);
    near.filter(move |(_, part)| sure.is_plain || lies_on_it(part)).map(|(index, _)| index)
}

pub(super) fn after_a_bounce(movement: &Movement) -> Envelope {
    movement.envelope_after(movement.jump_speed * movement.stomp_bounce_scale)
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
    /// Where the flood begins, if that is not all along its row.
    places: Vec<Place>,
}

/// Among whole cells, a box passes wherever the box of whole cells around it does. So a place
/// here is that box's left column, and the row below its feet.
struct ReachFlood<'a> {
    prover: &'a Prover,
    level: &'a Level,
    character: &'a Character,
    ledges: &'a Ledges,
    shaped: Option<ShapedFlood<'a>>,
    bounce: Envelope,
    /// What the body can do from a wall, if it notices walls.
    kick: Option<Envelope>,
    /// No feet get above this row.
    top: i32,
    size: [i32; 2],
    slack: f64,
}

impl ReachFlood<'_> {
    fn reach_from<'a>(&'a self, start: usize) -> Vec<bool> {
        let mut ledges_at: FxHashMap<Place, Vec<usize>> = FxHashMap::default();
        for index in 0..self.ledges.len() {
            for place in self.places_on(&self.ledges[index]) {
                ledges_at.entry(place).or_default().push(index);
            }
        }
        let mut reached = vec![false; self.ledges.len()];
        let mut perches: Vec<Option<Perch>> = Vec::new();
        let mut perches_at: FxHashMap<(i32, i32), Vec<usize>> = FxHashMap::default();
        for perch in self.perches() {
            for x in self.lefts_over(perch.columns) {
                perches_at.entry((x, perch.row)).or_default().push(perches.len());
            }
            perches.push(Some(perch));
        }
        let mut arrive = |ledge: usize, to_leave: &mut Vec<Perch<'a>>| {
            if !reached[ledge] {
                for joined in self.ledges.joined_to(ledge) {
                    reached[joined] = true;
                    to_leave.push(self.perch_on(&self.ledges[joined]));
                }
            }
        };
        let mut to_leave = Vec::new();
        arrive(start, &mut to_leave);
        let mut climbed = BTreeSet::new();
        let mut slid = BTreeSet::new();
        while let Some(perch) = to_leave.pop() {
            self.prover.stop_if_cancelled();
            let places = self.places_from(&perch);
            for &(x, y) in places.iter().filter(|(x, y)| self.has_floor(*x, *y)) {
                let touched = self.ledges.between([x, x + self.size[0]].map(f64::from), y..=y);
                for (index, _) in touched.filter(|(_, ledge)| ledge.group.is_none()) {
                    arrive(index, &mut to_leave);
                }
            }
            for index in places.iter().filter_map(|place| ledges_at.get(place)).flatten() {
                arrive(*index, &mut to_leave);
            }
            if perch.envelope.is_endless {
                // It has been everywhere that is open to it.
                break;
            }
            to_leave.extend(places.iter().filter_map(|place| self.climb(*place, &mut climbed)));
            let below = places.iter().filter(|place| place.1 > perch.row);
            to_leave.extend(below.filter_map(|place| self.slide(*place, &mut slid)));
            let landed_on = places.iter().filter_map(|place| perches_at.get(place)).flatten();
            to_leave.extend(landed_on.filter_map(|perch| perches[*perch].take()));
        }
        reached
    }

    fn places_on(&self, ledge: &Ledge) -> Vec<Place> {
        self.shaped.as_ref().map(|shaped| shaped.places_on(self.ledges, ledge)).unwrap_or_default()
    }

    fn perch_on(&self, ledge: &Ledge) -> Perch<'_> {
        let envelope = match (ledge.anchor, &self.ledges.launch_envelope) {
            (Anchor::Spring, Some(envelope)) => envelope,
            _ => &*self.character.outer_envelope,
        };
        let (top, span) = match self.ledges.ground_of(ledge) {
            None => {
                return Perch {
                    row: ledge.row,
                    lift: 0.0,
                    columns: ledge.columns,
                    envelope,
                    places: Vec::new(),
                };
            }
            Some(Ground::Surface(surface)) => (surface.heights_within(ledge.span)[0], ledge.span),
            Some(Ground::Ladder(ladder)) => {
                ((ledge.heights[0] - 1.0).max(ladder.heights[0]), ladder.reach)
            }
            Some(Ground::Spring(spring)) => (spring.heights[0], spring.reach),
        };
        let row = -cell_of(-top);
        let half_width = self.character.body().half_width;
        let columns = [cell_of(span[0] + half_width), cell_of(span[1] - half_width - 1e-3)];
        Perch { row, lift: f64::from(row) - top, columns, envelope, places: self.places_on(ledge) }
    }

    /// Where a body goes on from, if it can slide down a slope in a place that it has not `slid` in before.
    fn slide(&self, place: Place, slid: &mut BTreeSet<Place>) -> Option<Perch<'_>> {
        let envelope = &*self.character.outer_envelope;
        (self.shaped.as_ref()?.may_slide(place) && slid.insert(place)).then(|| Perch {
            row: place.1,
            // It can't jump off the slope.
            lift: 1.0 - envelope.first_height(),
            columns: [place.0 + self.size[0] - 1, place.0],
            envelope,
            places: vec![place],
        })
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
                && (beside.any(|(x, y)| self.level.grid.has_a_wall(x, y))
                    || self.shaped.as_ref().is_some_and(|shaped| shaped.may_slide((x, y))))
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
                    places: Vec::new(),
                });
            }
            y -= 1;
        }
        None
    }

    /// What is no ledge, and can still be jumped or bounced from.
    fn perches(&self) -> Vec<Perch<'_>> {
        let on_each_floor = |spawn: &Spawn| {
            let places = self.level.lineup_of(spawn).places;
            let raised = |[_, up]: [f64; 2]| spawn.moved(Cell::new(0, -(up.ceil() as i32)));
            let above = places.into_iter().filter(|[_, up]| *up > 0.0).map(raised);
            above.chain(spawn.level_parts(&self.level.grid)).collect::<Vec<_>>()
        };
        let patrols = self.level.patrols().flat_map(on_each_floor);
        let enemies = patrols.map(|spawn| Perch {
            row: spawn.cell.y - spawn.hover(),
            columns: [spawn.patrol_left, spawn.patrol_right],
            lift: 0.0,
            envelope: &self.bounce,
            places: Vec::new(),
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
                    places: Vec::new(),
                })
            });
        let platforms = self.level.grid.looping_platforms().iter();
        let ferries = self.level.grid.timed().iter().filter(|timed| timed.kind == TimedKind::Ferry);
        let of_ferries = ferries
            .flat_map(|ferry| (0..ferry.platforms() as usize).map(|index| ferry.as_looping(index)));
        let floors =
            platforms.cloned().chain(of_ferries).flat_map(|one| self.character.floors_for(&one));
        let looping = floors.map(|(row, columns)| Perch {
            row,
            columns,
            lift: 0.0,
            envelope: &self.character.outer_envelope,
            places: Vec::new(),
        });
        enemies.chain(gimmicks).chain(looping).collect()
    }

    fn places_from(&self, perch: &Perch) -> BTreeSet<(i32, i32)> {
        let envelope = perch.envelope;
        let mut frontier: Vec<_> = match &perch.places[..] {
            [] => self.lefts_over(perch.columns).map(|x| (x, perch.row, true)).collect(),
            places => places.iter().map(|(x, y)| (*x, *y, true)).collect(),
        };
        let mut seen = BTreeSet::new();
        while let Some((x, y, may_rise)) = frontier.pop() {
            if !self.fits(x, y) || !self.is_in_range(perch, x, y) || !seen.insert((x, y, may_rise))
            {
                continue;
            }
            let may_fall =
                y < self.level.grid.height() && (envelope.drops_through || !self.has_floor(x, y));
            let neighbours = [
                Some((x - 1, y, may_rise)),
                Some((x + 1, y, may_rise)),
                may_rise.then_some((x, y - 1, true)),
                may_fall.then_some((x, y + 1, envelope.rises_again())),
            ];
            let is_open = |next: &(i32, i32, bool)| {
                self.shaped.as_ref().is_none_or(|shaped| shaped.can_cross((x, y), (next.0, next.1)))
            };
            frontier.extend(neighbours.into_iter().flatten().filter(is_open));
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
