//! Tries a move among slopes and other shapes, or from or to a ladder or a spring.

use std::rc::Rc;

use super::flight::{Fixed, Flight, Flyer, Start};
use super::shaped_cache::ShapedOutcome;
use super::shaped_flight::{ShapedFlight, Walk};
use super::trial::{Landing, Trial};
use super::{Anchor, Approach, End, Ground, Move};
use crate::controls::Departure;
use crate::terrain::{Cell, Point};

/// How far above a ledge a body that is on it may be, in tiles, and how far below. Its clearance lifts it on a slope.
const ON_THE_GROUND: [f64; 2] = [0.15, 0.01];

/// How far past the end of a ledge a body can get before a wall stops it. A slanted wall leaves it more room than its clearance.
const UP_TO_A_WALL: f64 = 0.25;

impl Trial<'_> {
    /// As [`fly`](Self::fly), for any move.
    pub fn fly_among_shapes(
        &self,
        step: &Move,
        starts: [Start; 2],
        flyer: Flyer,
    ) -> Option<Landing> {
        let (outcome, origin) = self.shaped_outcome(step, starts, flyer);
        let arrivals = outcome.arrivals.as_ref()?;
        let corner = origin.corner();
        let holds = self
            .stays_on_the_map(corner.y + arrivals.deepest, arrivals.kicks.map(|x| corner.x + x))
            && arrivals.places.iter().all(|place| self.is_on_the_target(corner + *place));
        holds.then(|| Landing {
            at: corner + arrivals.places[0],
            ticks: arrivals.ticks,
            touchy: true,
        })
    }

    pub fn shaped_outcome(
        &self,
        step: &Move,
        starts: [Start; 2],
        flyer: Flyer,
    ) -> (Rc<ShapedOutcome>, Cell) {
        let lowest = self.to.heights[0].max(self.to.heights[1])
            + if self.to.group.is_some() { 2.0 } else { 0.0 };
        let (mut flight, origin) = Flight::of(step, starts, lowest.ceil() as i32, flyer);
        let from = &self.ledges[step.from];
        let walk = self.walk_to_the_edge(step, origin);
        if walk.is_some() {
            flight.delay = 0;
            if !step.is_shaped {
                let across = |x: f64| Fixed::of(x - f64::from(origin.x));
                flight.x = self.last_window_on_the_ground(step, flyer).map(across);
            }
        }

        let is_anyone = flyer == Flyer::Anyone;
        let mut launch = None;
        let heights = match self.ledges.ground_of(from) {
            Some(Ground::Spring(spring)) => {
                launch = spring.speed.map(Fixed::of);
                if is_anyone { spring.heights } else { [spring.heights[1]; 2] }
            }
            Some(Ground::Ladder(_)) => {
                let leeway = if is_anyone { self.character.rung_leeway() } else { 0.0 };
                [step.y - leeway, step.y + leeway]
            }
            _ => [self.ledges.y_at(from, f64::from(origin.x) + flight.x[0].tiles()); 2],
        };
        let shaped = ShapedFlight {
            flight,
            from: from.anchor,
            to: self.to.anchor,
            y: heights.map(|y| Fixed::of(y - f64::from(origin.y))),
            launch,
            ladder: step.ladder,
            walk,
        };
        let mut flights = self.prover.flights.borrow_mut();
        (flights.shaped_outcome(&shaped, self.character, self.grid, origin), origin)
    }

    /// None unless the move is a fall off the end of a ledge.
    fn walk_to_the_edge(&self, step: &Move, origin: Cell) -> Option<Walk> {
        let (Departure::Fall, Approach::Walking { max_speed }) =
            (step.script.departure, step.approach)
        else {
            return None;
        };
        let from = &self.ledges[step.from];
        let hull = self.character.hull;
        let front = from.along(step.direction)[1];
        let walks_into_a_spring = from.end(step.direction) == End::Spring;
        let beyond = if walks_into_a_spring { 1.0 } else { hull.half_width - hull.grip };
        let last_floor = step.y.max(self.ledges.y_at(from, front * step.direction));
        let lowest = last_floor + 0.4 + 0.3 * self.character.body().radius;
        Some(Walk {
            goes_left: step.direction < 0.0,
            edge: Fixed::of((front + beyond) * step.direction - f64::from(origin.x)),
            lowest: Fixed::of(lowest - f64::from(origin.y)),
            max_speed: Fixed::of(max_speed),
        })
    }

    /// The least and greatest `x` from which bodies walk into a fall from a level ledge.
    /// The move's own window can't be used, since it begins in the air, just past the edge.
    fn last_window_on_the_ground(&self, step: &Move, flyer: Flyer) -> [f64; 2] {
        let from = &self.ledges[step.from];
        let front = from.along(step.direction)[1];
        let length = if flyer == Flyer::Anyone { self.character.window } else { 0.0 };
        let rear = (front - length).max(self.ledges.whole(from).along(step.direction)[0]);
        let [one, other] = [rear, front].map(|x| x * step.direction);
        [one.min(other), one.max(other)]
    }

    fn is_on_the_target(&self, Point { x, y }: Point) -> bool {
        let within = |value: f64, [least, most]: [f64; 2], slack: f64| {
            (least - slack..=most + slack).contains(&value)
        };
        match self.ledges.ground_of(self.to) {
            Some(Ground::Ladder(ladder)) => {
                within(x, [ladder.x; 2], ladder.leeway + 1e-6) && within(y, ladder.heights, 1e-3)
            }
            Some(Ground::Spring(spring)) => {
                within(x, spring.reach, 0.05) && within(y, spring.heights, 0.05)
            }
            _ => {
                let whole = self.ledges.whole(self.to);
                let [left, right] =
                    whole.ends.map(|end| if end == End::Wall { UP_TO_A_WALL } else { 1e-6 });
                let past_the_end = (whole.span[0] - x).max(x - whole.span[1]).max(0.0);
                let ground = self.ledges.y_at(self.to, x);
                (whole.span[0] - left..=whole.span[1] + right).contains(&x)
                    && within(
                        y,
                        [ground - ON_THE_GROUND[0], ground + ON_THE_GROUND[1]],
                        past_the_end,
                    )
            }
        }
    }

    /// Whether flights that are followed as a range can't stand for a move: it is not from level ground to level ground in whole rows.
    pub fn needs_shapes(&self, step: &Move) -> bool {
        let from = &self.ledges[step.from];
        let [one, other] = step.window;
        let is_level = |ledge: &super::Ledge, span| {
            ledge.anchor == Anchor::Floor && self.ledges.is_level(ledge, span, ledge.row)
        };
        !is_level(from, [one.min(other), one.max(other)]) || !is_level(self.to, self.to.span)
    }
}
