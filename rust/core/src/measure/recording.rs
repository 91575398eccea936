//! A sequence of inputs with what the real body did for it, and what a profile would do.

use super::rig::{HOVER, Rig};
use super::{Floor, RoomSetup, WallPlace};
use crate::abilities::{Motion, Movement};
use crate::controls::{Input, Senses};
use crate::motion::Motor;
use crate::terrain::Point;

/// A controller may answer up to so many ticks late, as when it moves before it reads its input.
pub(super) const LONGEST_LAG: usize = 2;
/// The floor is taken away so many ticks after the press of a jump.
const TAKEOFF_TICKS: usize = 4;

/// What to press, from rest on a floor.
#[derive(Clone, Default)]
pub(super) struct InputPlan {
    inputs: Vec<Input>,
    /// From this tick on there is no floor, and the body falls without end.
    floor_until: Option<usize>,
    /// The distance to a wall on the right, in tiles.
    wall: Option<f64>,
}

impl InputPlan {
    pub fn hold(mut self, input: Input, ticks: usize) -> Self {
        self.inputs.extend(std::iter::repeat_n(input, ticks));
        self
    }

    /// Holds a direction alone.
    pub fn toward(self, direction: f64, ticks: usize) -> Self {
        self.hold(Input::toward(direction), ticks)
    }

    /// Holds jump with a direction. The first jump leaves the floor for good.
    pub fn jump(mut self, direction: f64, ticks: usize) -> Self {
        self.floor_until.get_or_insert(self.inputs.len() + TAKEOFF_TICKS);
        self.hold(Input::toward(direction).with_jump(true), ticks)
    }

    pub fn without_a_floor(self) -> Self {
        Self { floor_until: Some(self.inputs.len()), ..self }
    }

    pub fn with_a_wall(self, distance: f64) -> Self {
        Self { wall: Some(distance), ..self }
    }

    /// The same with sprint held all along.
    pub fn sprinting(mut self) -> Self {
        for input in &mut self.inputs {
            input.sprint = true;
        }
        self
    }

    pub fn ticks(&self) -> usize {
        self.inputs.len()
    }

    fn has_a_floor(&self, tick: usize) -> bool {
        self.floor_until.is_none_or(|until| tick < until)
    }

    /// How far a profile moves in each tick.
    pub fn simulate(&self, movement: &Movement) -> Vec<Point> {
        let motor = Motor::of(movement);
        let mut motion = Motion::default();
        let mut senses = Senses::ON_SOLID_GROUND;
        let mut at = Point::default();
        let wall = self.wall.unwrap_or(f64::INFINITY);
        let step = |(tick, input): (usize, &Input)| {
            motor.step(&mut motion, *input, senses);
            let velocity = &mut motion.velocity;
            let before = at;
            at = Point::new(at.x + velocity.x * motor.dt, at.y + velocity.y * motor.dt);
            senses.on_floor = self.has_a_floor(tick) && at.y >= 0.0;
            senses.wall = i8::from(at.x >= wall);
            if senses.on_floor {
                at.y = 0.0;
                velocity.y = 0.0;
            }
            if at.x >= wall {
                at.x = wall;
                velocity.x = 0.0;
            }
            Point::new(at.x - before.x, at.y - before.y)
        };
        self.inputs.iter().enumerate().map(step).collect()
    }
}

/// Which of the other actions stand for dash and for sprint.
#[derive(Clone, Copy, Default)]
pub(super) struct Actions {
    pub dash: Option<usize>,
    pub sprint: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: &[Self] = &[Self::Across, Self::Down];

    fn of(self, point: Point) -> f64 {
        match self {
            Self::Across => point.x,
            Self::Down => point.y,
        }
    }
}

pub(super) struct Recording {
    pub plan: InputPlan,
    /// How far the real body moved in each tick, and in a few more after the plan's end.
    moves: Vec<Point>,
    dt: f64,
}

impl Recording {
    pub async fn make(rig: &mut Rig, plan: InputPlan, actions: Actions) -> Self {
        rig.rest_on(Floor::Solid).await;
        let mut moves = Vec::new();
        for tick in 0..plan.ticks() + LONGEST_LAG {
            let input = plan.inputs[tick.min(plan.ticks() - 1)];
            let has_a_floor = plan.has_a_floor(tick);
            let setup = RoomSetup {
                input,
                others: [
                    actions.dash.filter(|_| input.dash),
                    actions.sprint.filter(|_| input.sprint),
                ],
                floor: if has_a_floor { Floor::Solid } else { Floor::Gone },
                lift_to: (!has_a_floor).then_some(HOVER),
                wall: match plan.wall {
                    None => WallPlace::Gone,
                    Some(distance) if tick == 0 => WallPlace::Ahead(distance),
                    Some(_) => WallPlace::AsBefore,
                },
                ..RoomSetup::default()
            };
            moves.push(rig.tick_with(setup).await.moved);
        }
        Self { plan, moves, dt: rig.dt }
    }

    /// Leaves out all from the first tick in which the real body goes to the left.
    pub fn end_at_the_turn(&mut self) {
        let rightward = self.moves.iter().take_while(|moved| moved.x > -1e-4).count();
        self.plan.inputs.truncate(rightward.max(1));
    }

    /// The real body's speeds along an axis, from a tick on.
    pub fn speeds(&self, axis: Axis, first: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
        self.moves[first..].iter().map(move |moved| axis.of(*moved) / self.dt)
    }

    /// The greatest of those in a direction, which is 1 or -1.
    pub fn fastest(&self, axis: Axis, direction: f64, first: usize) -> f64 {
        self.speeds(axis, first).map(|speed| speed * direction).fold(0.0, f64::max)
    }

    /// The farthest that the real body got from where it was in another recording, along either axis.
    pub fn farthest_from(&self, other: &Self) -> f64 {
        let gaps = |axis: &Axis| {
            largest_sum(
                &mut self
                    .moves
                    .iter()
                    .zip(&other.moves)
                    .map(|(own, other)| axis.of(*own) - axis.of(*other)),
            )
        };
        Axis::BOTH.iter().map(gaps).fold(0.0, f64::max)
    }

    /// The sum over all ticks of how differently a profile moves, in tiles.
    pub fn error(&self, movement: &Movement, axes: &[Axis]) -> f64 {
        let simulated = self.plan.simulate(movement);
        let along = |axis: &Axis| {
            self.at_the_best_lag(&simulated, 0, *axis, |gaps| gaps.map(f64::abs).sum())
        };
        axes.iter().map(along).sum()
    }

    /// The farthest that a profile gets from the real body, across and down, if both are in one place in the tick `first`.
    /// It follows them until the profile has fallen `depth` below the floor, or below that place if it is lower.
    pub fn largest_difference(&self, movement: &Movement, first: usize, depth: f64) -> [f64; 2] {
        let mut simulated = self.plan.simulate(movement);
        let mut y = simulated[..first].iter().map(|moved| moved.y).sum::<f64>().min(0.0);
        let followed = simulated[first..].iter().take_while(|moved| {
            y += moved.y;
            y <= depth
        });
        simulated.truncate(first + followed.count());
        [Axis::Across, Axis::Down]
            .map(|axis| self.at_the_best_lag(&simulated, first, axis, largest_sum))
    }

    /// The least that `measure` makes of the differences in each tick, over the lags.
    fn at_the_best_lag(
        &self,
        simulated: &[Point],
        first: usize,
        axis: Axis,
        measure: impl Fn(&mut dyn Iterator<Item = f64>) -> f64,
    ) -> f64 {
        let with_lag = |(lag, lead): (usize, usize)| {
            let pairs = self.moves[first + lag..].iter().zip(simulated.iter().skip(first + lead));
            measure(&mut pairs.map(|(real, simulated)| axis.of(*real) - axis.of(*simulated)))
        };
        // One that has gravity on the floor too begins to fall a tick sooner than the profile.
        (0..=LONGEST_LAG)
            .map(|lag| (lag, 0))
            .chain([(0, 1)])
            .map(with_lag)
            .fold(f64::INFINITY, f64::min)
    }
}

/// The farthest from 0 that the sum of some numbers gets on the way.
fn largest_sum(numbers: &mut dyn Iterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    numbers.fold(0.0, |largest: f64, number| {
        sum += number;
        largest.max(sum.abs())
    })
}
