//! A map is laid out again and again until one holds. The last attempts ask for less and less.

use super::fitting::StageSpec;
use crate::dice::{Dice, Stream};
use crate::findings::Finding;
use crate::warning::Simplification;
use crate::work::pause;

/// How often a map is laid out anew as it was asked for, and then with each time asking a little less.
const FREE_ATTEMPTS: u32 = 30;
pub(crate) const EASED_ATTEMPTS: u32 = 8;
const LAST_ATTEMPT: u32 = FREE_ATTEMPTS + EASED_ATTEMPTS - 1;
/// How often the free attempts are gone through for a short stage, without a boss and with one.
const ROUNDS: [u32; 2] = [2, 3];
/// A character that is slow to prove gets the first few free attempts, and then one in so many.
const SLOW_STEP: u32 = 8;
/// After so many of the eased attempts, spikes and gimmicks are left out.
const FAILURES_WITH_OBSTACLES: i32 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub seed: u32,
    pub number: u32,
    /// Whether a layout that holds is still given up if it is dull or lacks something.
    /// A short map is quick to lay out again. A long one is mended where it fails.
    pub is_choosy: bool,
    /// The share of the columns that goes from ideas to open ground, which is where most enemies find room.
    pub thinning: f64,
    /// How often the free attempts have been gone through before.
    round: u32,
}

/// Why an attempt gave no map.
pub(crate) enum Rejection {
    /// The layout was given up before its proof, since another is likely to be better.
    Retry,
    Unproven(Vec<Finding>),
}

impl From<Vec<Finding>> for Rejection {
    fn from(findings: Vec<Finding>) -> Self {
        Self::Unproven(findings)
    }
}

impl Attempt {
    fn new(spec: &StageSpec, seed: u32, number: u32) -> Self {
        let is_free = number < FREE_ATTEMPTS;
        let thinning = if is_free { f64::from(number) * 0.015 } else { 0.1 };
        Self { seed, number, is_choosy: is_free && spec.is_short(), thinning, round: 0 }
    }

    pub fn last(spec: &StageSpec, seed: u32) -> Self {
        Self::new(spec, seed, LAST_ATTEMPT)
    }

    /// Whether a layout is given up if it lacks an idea that is due, or room for spare spawn points.
    /// The last choosy attempts do without those, so that the stage still gets the spawn points that it asks for.
    pub fn insists_on_its_plan(self) -> bool {
        self.is_choosy && (self.round == 0 || self.number < 2 * FREE_ATTEMPTS / 3)
    }

    pub fn is_last(self) -> bool {
        self.number == LAST_ATTEMPT
    }

    pub fn dice(self, stream: Stream) -> Dice {
        Dice::new(self.seed, stream, self.round * (LAST_ATTEMPT + 1) + self.number)
    }

    pub fn has_obstacles(self) -> bool {
        self.failures() < FAILURES_WITH_OBSTACLES
    }

    /// How many attempts have failed since the free ones.
    pub fn failures(self) -> i32 {
        self.number.saturating_sub(FREE_ATTEMPTS) as i32
    }

    /// The share of the difficulty that is still asked for.
    pub fn ease(self) -> f64 {
        1.0 - f64::from(self.failures()) / 10.0
    }

    pub fn lowered_difficulty(self) -> Option<Simplification> {
        (self.ease() < 1.0).then_some(Simplification::Difficulty { share: self.ease() })
    }
}

/// Each air jump lengthens a flight, and multiplies both the ledges in its range and the timings to try.
/// With long flights one layout then takes a second, and dozens of them would keep a designer waiting.
fn is_slow_to_prove(spec: &StageSpec) -> bool {
    const MOST_WORK: f64 = 2100.0;
    let character = &spec.reach.character;
    let movement = &character.movement;
    let ticks_of_a_jump = 2.0 * movement.jump_speed / movement.gravity / character.motor.dt;
    // In a tower, far more ledges are within reach of each other.
    let crowding = if spec.config.style.climbs { 3.0 } else { 1.0 };
    (1 + movement.air_jumps).pow(3) as f64 * ticks_of_a_jump * crowding > MOST_WORK
}

/// The first map that `build` gives. If it gives none, the error is what the proof found in the last.
pub(crate) async fn first_that_holds<T>(
    spec: &StageSpec,
    seed: u32,
    build: impl AsyncFn(Attempt) -> Result<T, Rejection>,
) -> Result<T, Vec<Finding>> {
    let _room = spec.reach.prover.make_room_for(spec.length() as usize);
    let mut findings = Vec::new();
    // A boss's room leaves fewer columns for the same spawn points, so fewer layouts have room for them.
    let rounds =
        if spec.is_short() { ROUNDS[usize::from(spec.config.include_boss_room)] } else { 1 };
    let step = if is_slow_to_prove(spec) { SLOW_STEP } else { 1 };
    let numbers = (0..FREE_ATTEMPTS).filter(move |number| *number < 3 || number % step == 0);
    let free = (0..rounds).flat_map(|round| numbers.clone().map(move |number| (round, number)));
    for (round, number) in free.chain((FREE_ATTEMPTS..=LAST_ATTEMPT).map(|number| (0, number))) {
        pause().await;
        findings = match build(Attempt { round, ..Attempt::new(spec, seed, number) }).await {
            Ok(map) => return Ok(map),
            Err(Rejection::Retry) => Vec::new(),
            Err(Rejection::Unproven(findings)) => findings,
        };
    }
    Err(findings)
}
