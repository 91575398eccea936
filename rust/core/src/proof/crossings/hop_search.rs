//! Looks for the jumps between one looping platform and the ledges near it, and for the times at which each works.

use std::sync::Arc;

use super::Hop;
use super::deck::Deck;
use super::hop_flight::Way;
use crate::controls::Departure;
use crate::proof::move_search::{LANDING_INSET, STEPS_BACK};
use crate::proof::{Anchor, Approach, Character, Ledge, Ledges, Move};
use crate::terrain::{Point, Surroundings, bounds, cell_of};

/// The times of the loop that are tried are so many seconds apart.
const TIME_STEP: f64 = 1.0 / 30.0;
/// The least and the most of those steps in a window. The least is above the guarantee's 100 ms,
/// since an engine shows a platform a tick or two away from where its collision is.
const WINDOW_STEPS: [i32; 2] = [5, 8];
/// A window is looked for up to so many steps before and after the platform is nearest.
const STEPS_AROUND: i32 = 45;
/// No jump onto a platform or off it falls more rows than this.
const DEEPEST_FALL: i32 = 12;
/// How many of the times at which the platform comes near a ledge are tried, and how many scripts for each.
const MOST_VISITS: usize = 4;
const MOST_SCRIPTS: usize = 4;

pub(super) struct HopSearch<'a> {
    pub deck: &'a Deck<'a>,
    /// The grid in which no track is barred.
    pub surroundings: &'a Surroundings<'a>,
    /// Those of the grid in which they are.
    pub ledges: &'a Ledges,
    pub character: &'a Character,
}

impl HopSearch<'_> {
    /// The jumps onto the platform, and those off it.
    pub fn all(&self) -> (Vec<Arc<Hop>>, Vec<Arc<Hop>>) {
        let platform = self.deck.platform;
        let [low, high] = bounds(&platform.path);
        let farthest = self.character.farthest_safe(-f64::from(DEEPEST_FALL)).unwrap_or(0.0);
        let range = platform.size[0] / 2.0 + farthest;
        let rows = cell_of(low.y) - DEEPEST_FALL..=cell_of(high.y) + DEEPEST_FALL;
        let near = self.ledges.between([low.x - range, high.x + range], rows);
        let mut floors: Vec<(usize, Vec<(f64, f64)>)> = near
            .filter(|(_, ledge)| ledge.anchor == Anchor::Floor)
            .map(|(index, ledge)| (index, self.visits(ledge)))
            .collect();
        let least_distance = |visits: &[(f64, f64)]| visits.first().map_or(0.0, |visit| visit.1);
        floors.sort_by(|a, b| least_distance(&a.1).total_cmp(&least_distance(&b.1)));

        let [on, off] = [Way::On, Way::Off].map(|way| {
            let mut hops: Vec<Arc<Hop>> = Vec::new();
            for (ledge, visits) in &floors {
                if !hops.iter().any(|hop| self.ledges.are_joined(hop.ledge, *ledge)) {
                    let found = visits.iter().filter_map(|(time, _)| self.hop(way, *ledge, *time));
                    hops.extend(found.map(Arc::new));
                }
            }
            hops
        });
        (on, off)
    }

    /// Each time at which the platform is nearer to a ledge than before and after, with that distance. The nearest comes first.
    fn visits(&self, ledge: &Ledge) -> Vec<(f64, f64)> {
        let platform = self.deck.platform;
        let count = (platform.period / TIME_STEP).ceil() as usize;
        let distance = |index: usize| {
            let top = platform.at(index as f64 * TIME_STEP);
            // It is rounded, so that a pause is one visit.
            ((ledge.point_nearest(top.x) - top).length() * 100.0).round() / 100.0
        };
        let distances: Vec<f64> = (0..count).map(distance).collect();
        let mut visits = Vec::new();
        for (first, here) in distances.iter().enumerate() {
            let onward = || distances.iter().cycle().skip(first).take(count);
            if *here < distances[(first + count - 1) % count] {
                let stay = onward().take_while(|other| *other == here).count();
                if onward().nth(stay).is_some_and(|next| next > here) {
                    visits.push(((first as f64 + (stay - 1) as f64 / 2.0) * TIME_STEP, *here));
                }
            }
        }
        if visits.is_empty() {
            visits.push((0.0, distances[0]));
        }
        visits.sort_by(|a, b| a.1.total_cmp(&b.1));
        visits.truncate(MOST_VISITS);
        visits
    }

    /// The first jump that works around the time of a visit.
    fn hop(&self, way: Way, ledge: usize, visit: f64) -> Option<Hop> {
        let leaves_early =
            if way == Way::On { self.character.movement.air_time() / 2.0 } else { 0.0 };
        self.jumps(way, ledge, self.deck.platform.at(visit)).into_iter().find_map(|step| {
            let times = self.window(way, &step, visit - leaves_early)?;
            let ends = times.into_iter().filter_map(|time| self.fly_all(way, &step, time));
            let longest = ends.map(|(_, seconds)| seconds).reduce(f64::max)?;
            let (arc, _) = self.fly_all(way, &step, f64::midpoint(times[0], times[1]))?;
            let step = Move { landing: *arc.last()?, ticks: arc.len() as i32, ..step };
            Some(Hop { platform: self.deck.index, ledge, step, times, arc, longest })
        })
    }

    /// The places on a ledge to jump from or to, while the middle of the platform's top is at `top`.
    fn places_on(&self, ledge: &Ledge, way: Way, top: Point) -> impl Iterator<Item = Point> {
        let [left, right] = self.ledges.whole(ledge).span;
        let insets = match way {
            Way::On => STEPS_BACK.map(|step_back| step_back + 2.0 * self.leeway()),
            Way::Off => [LANDING_INSET, 0.5, 2.0 * LANDING_INSET],
        };
        let nearest = ledge.point_nearest(top.x).x;
        let from_the_ends = insets.map(|inset| {
            let inset = inset.min((right - left) / 2.0);
            nearest.min(right - inset).max(left + inset)
        });
        // A ledge that lies under the platform is only got to past one of its sides.
        let aside =
            self.deck.platform.size[0] / 2.0 + self.character.hull.half_width + LANDING_INSET;
        let beside = [top.x + aside, top.x - aside].into_iter();
        let beside = beside.filter(move |x| (left..right).contains(x) && nearest == top.x);
        from_the_ends.into_iter().chain(beside).map(|x| Point::new(x, self.ledges.y_at(ledge, x)))
    }

    /// How far from its planned place a player may come to rest.
    fn leeway(&self) -> f64 {
        self.character.standing_leeway().max(0.1)
    }

    /// The jumps that might lead between a ledge and the platform while the middle of its top is at `top`.
    fn jumps(&self, way: Way, index: usize, top: Point) -> Vec<Move> {
        let character = self.character;
        let leeway = self.leeway();
        let farthest_out = (self.deck.room - 2.0 * leeway).max(0.0);
        let pairs = self.places_on(&self.ledges[index], way, top).flat_map(|fixed| {
            let near_side = (fixed.x - top.x).clamp(-farthest_out, farthest_out);
            [0.0, near_side].map(|x| (fixed, top + Point::new(x, 0.0)))
        });
        let mut jumps = Vec::new();
        for (fixed, moving) in pairs {
            let (from, to) = if way == Way::On { (fixed, moving) } else { (moving, fixed) };
            let x = if way == Way::On { from.x } else { from.x - top.x };
            let gap = ((to.x - from.x).abs() - LANDING_INSET).max(0.0);
            for script in character.scripts(Departure::Jump, from.y - to.y, gap).take(MOST_SCRIPTS)
            {
                let step = Move {
                    from: index,
                    to: index,
                    y: from.y,
                    row: cell_of(from.y + 0.5),
                    landing: to,
                    is_shaped: true,
                    direction: 1f64.copysign(to.x - from.x),
                    window: [x - leeway, x + leeway],
                    approach: Approach::Resting,
                    target: to.x,
                    ..Move::of(script)
                };
                if !jumps.contains(&step) {
                    jumps.push(step);
                }
            }
        }
        jumps
    }

    /// The first and last time of a window that is long enough, as near to a time as there is one.
    fn window(&self, way: Way, step: &Move, near: f64) -> Option<[f64; 2]> {
        let [least, most] = WINDOW_STEPS;
        let time_of = |index: i32| near + f64::from(index) * TIME_STEP;
        let works = |index: &i32| {
            let time = time_of(*index);
            let can_stand = way == Way::On || self.deck.is_clear_during([time; 2]);
            can_stand && self.fly_all(way, step, time).is_some()
        };
        // A window that is long enough holds one of these.
        let farthest = STEPS_AROUND / least;
        let mut probes = (0..=farthest).flat_map(|count| [count, -count]).skip(1);
        probes.find_map(|count| {
            let probe = Some(count * least).filter(works)?;
            let grown = |direction: i32, most: i32| {
                (1..=most).map(|steps| probe + direction * steps).take_while(works).count() as i32
            };
            let mut before = grown(-1, most / 2);
            let after = grown(1, most - before);
            if before == most / 2 && after < most - before {
                before = grown(-1, most - after);
            }
            (before + after >= least).then(|| [probe - before, probe + after].map(time_of))
        })
    }
}
