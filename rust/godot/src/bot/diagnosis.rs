//! Watches a play for signs that it can't succeed, and names their cause.

use std::collections::HashMap;

use foothold_core::motion::Input as PlayerInput;
use foothold_core::pilot::Observation;
use foothold_core::{Cell, Point};

use crate::actors::controls::Controls;

/// The seconds for which a body may ignore the buttons, or lie below the map, before a game has put
/// it back.
const PATIENCE: f64 = 3.0;
/// How often the same thing may go wrong in the same place.
const REPEATS: u32 = 5;
/// The side of such a place, in tiles.
const PLACE_TILES: f64 = 4.0;
/// If a body has moved this many tiles against the pressed direction in total, its actions are
/// swapped.
const WRONG_WAY_TILES: f64 = 2.0;
/// For this many seconds after a hit, the hit is taken to be the cause of what goes wrong.
const AFTERMATH: f64 = PATIENCE + 1.0;

const MEASURE_IT: &str = "check that the player moves as its profile says, by measuring it";

/// What last happened to a player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Harm {
    #[error("the player fell below the map after leaving {takeoff}")]
    Fell { takeoff: Cell },
    #[error("the player was hurt by {attacker}")]
    Hurt { attacker: String },
    #[error("the player died")]
    Died,
}

/// Why a play can't succeed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stall {
    #[error(
        "the action \"{jump}\" does not make the player jump: set the bot's jump_action to the one that its script reads"
    )]
    NeverJumps { jump: String },
    #[error("the same move from {takeoff} has missed its ledge {REPEATS} times: {MEASURE_IT}")]
    KeepsMissing { takeoff: Cell },
    #[error("the same move from {takeoff} has ended below the map {REPEATS} times: {MEASURE_IT}")]
    KeepsFalling { takeoff: Cell },
    #[error(
        "the player was hurt by {attacker} near {takeoff} {REPEATS} times: take that out of the way, or switch enemies off"
    )]
    KeepsGettingHurt { takeoff: Cell, attacker: String },
    #[error(
        "the actions \"{left}\" and \"{right}\" move the player the other way: swap the bot's left_action and right_action"
    )]
    SwappedActions { left: String, right: String },
    #[error("the player stands at the goal, which is locked: unlock it while the bot plays")]
    GoalLocked,
    #[error(
        "the player fell below the map after leaving {takeoff}, and nothing put it back: {MEASURE_IT}, and respawn it on the applier's fell"
    )]
    NotRespawnedAfterFall { takeoff: Cell },
    #[error("{harm}, and has not moved since: let the game respawn it")]
    NotRespawned { harm: Harm },
    #[error(
        "the player has stopped in {cell}, though its actions are pressed: take away what blocks or holds it there"
    )]
    Blocked { cell: Cell },
    #[error(
        "the actions \"{left}\" and \"{right}\" do not move the player: set the bot's left_action and right_action to those that its script reads"
    )]
    NeverRuns { left: String, right: String },
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Setback {
    Missed,
    Fell,
    /// With what hurt, if that is known.
    Hurt(Option<String>),
}

#[derive(Default)]
pub struct Diagnosis {
    last: Option<Observation>,
    /// Where the body last stood.
    takeoff: Point,
    has_run: bool,
    has_jumped: bool,
    has_pressed_jump: bool,
    /// The tiles that the body has gone the way that was pressed, less those the other way.
    obeyed: f64,
    /// The direction that was held during the last tick.
    last_direction: f64,
    /// The seconds for which it has stood at a locked goal.
    locked_out: f64,
    /// The seconds for which buttons have been held to no effect, and for which the body has been
    /// below the map.
    idle: f64,
    below: f64,
    /// What last hurt the body, and how many seconds ago.
    hit: Option<(String, f64)>,
    missed_moves: u32,
    setbacks: HashMap<(Cell, Setback), u32>,
    repeated: Option<Setback>,
}

/// What is known after one tick.
pub struct TickReport<'a> {
    pub body: Observation,
    pub buttons: PlayerInput,
    pub seconds: f64,
    pub missed_moves: u32,
    /// The map's rows.
    pub bottom: f64,
    /// Whether the player is one of Foothold's, and lies dead.
    pub is_dead: bool,
    /// Whether it stands at a goal that is locked, and that it has no way to unlock.
    pub is_locked_out: bool,
    pub controls: &'a Controls,
}

impl Diagnosis {
    pub fn note_hit(&mut self, source: String) {
        self.hit = Some((source, 0.0));
    }

    pub fn note_death(&mut self) {
        let setback = if self.below > 0.0 {
            Setback::Fell
        } else {
            Setback::Hurt(self.hit.clone().map(|hit| hit.0))
        };
        // After a respawn the player passes the same places again, so its earlier misses must not
        // count twice.
        self.setbacks.retain(|(_, setback), _| *setback != Setback::Missed);
        self.count(setback);
        self.below = 0.0;
        self.last = None;
    }

    /// Forgets where things went wrong, since a new map numbers its cells differently.
    pub fn forget_places(&mut self) {
        self.setbacks.clear();
        self.last = None;
    }

    /// What happened to a player that is gone, if anything was seen.
    pub fn last_harm(&self) -> Option<Harm> {
        let fell = || Harm::Fell { takeoff: cell_of(self.takeoff) };
        self.hit
            .as_ref()
            .map(|(attacker, _)| Harm::Hurt { attacker: attacker.to_string() })
            .or((self.below > 0.0).then(fell))
    }

    /// Why the play can't go on, if it can't.
    pub fn watch(&mut self, tick: &TickReport) -> Option<Stall> {
        let TickReport { body, buttons, seconds, controls, .. } = tick;
        let Point { x, y } = body.position;
        let [across, down] = self
            .last
            .replace(*body)
            .map_or([0.0; 2], |last| [x - last.position.x, y - last.position.y]);
        self.has_run |= across.abs() > 1e-3 && buttons.direction != 0.0;
        // A body that starts inside the floor is pushed up a little, which is no jump.
        self.has_pressed_jump |= buttons.jump;
        self.has_jumped |= down < -1e-3 && !body.on_floor && buttons.jump;
        let direction = std::mem::replace(&mut self.last_direction, buttons.direction);
        // Actions that have been seen to work are not swapped, whatever the body does later.
        if across.abs() < 1.0 && self.obeyed <= WRONG_WAY_TILES {
            self.obeyed += across * direction;
        }
        self.locked_out = if tick.is_locked_out { self.locked_out + seconds } else { 0.0 };
        let is_pressing =
            buttons.direction != 0.0 || buttons.jump || tick.is_dead || !body.on_floor;
        if across.abs().max(down.abs()) > 1e-3 {
            self.idle = 0.0;
        } else if is_pressing {
            self.idle += seconds;
        }
        self.below = if y > tick.bottom { self.below + seconds } else { 0.0 };
        self.hit = self
            .hit
            .take()
            .map(|(source, age)| (source, age + seconds))
            .filter(|hit| hit.1 < AFTERMATH);
        if std::mem::replace(&mut self.missed_moves, tick.missed_moves) < tick.missed_moves {
            self.count(Setback::Missed);
        }
        let takeoff = cell_of(self.takeoff);
        if body.on_floor {
            self.takeoff = body.position;
        }
        Some(match self.repeated.take() {
            Some(Setback::Missed) if self.has_pressed_jump && !self.has_jumped => {
                Stall::NeverJumps { jump: controls.jump.to_string() }
            }
            Some(Setback::Missed) => Stall::KeepsMissing { takeoff },
            Some(Setback::Fell) => Stall::KeepsFalling { takeoff },
            Some(Setback::Hurt(source)) => Stall::KeepsGettingHurt {
                takeoff,
                attacker: source.as_deref().unwrap_or("something").to_string(),
            },
            None if self.obeyed < -WRONG_WAY_TILES => Stall::SwappedActions {
                left: controls.left.to_string(),
                right: controls.right.to_string(),
            },
            None if self.locked_out > PATIENCE => Stall::GoalLocked,
            None if self.below > PATIENCE => Stall::NotRespawnedAfterFall { takeoff },
            None if self.idle <= PATIENCE || self.below > 0.0 => return None,
            None if self.hit.is_some() || tick.is_dead => {
                Stall::NotRespawned { harm: self.last_harm().unwrap_or(Harm::Died) }
            }
            None if self.has_run => Stall::Blocked { cell: cell_of(body.position) },
            None => Stall::NeverRuns {
                left: controls.left.to_string(),
                right: controls.right.to_string(),
            },
        })
    }

    fn count(&mut self, setback: Setback) {
        let place = cell_of(Point::new(self.takeoff.x / PLACE_TILES, self.takeoff.y / PLACE_TILES));
        let count = self.setbacks.entry((place, setback.clone())).or_default();
        *count += 1;
        self.repeated = (*count >= REPEATS).then_some(setback);
    }
}

/// The cell that feet stand in.
pub fn cell_of(feet: Point) -> Cell {
    Cell::new(feet.x.floor() as i32, (feet.y - 0.25).floor() as i32)
}
