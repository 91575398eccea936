//! An enemy that leaves its patrol to attack. It always shows what it will do, and where, before it does so.

use super::Patrol;

/// The least time that it patrols for between two attacks, in seconds.
const PATROL_SECONDS: f64 = 0.8;
const WIND_UP_SECONDS: f64 = 0.8;
const REST_SECONDS: f64 = 1.2;
/// How long it lies still after a stomp, before it gets away.
const REEL_SECONDS: f64 = 0.6;
/// In tiles a second.
const CHARGE_SPEED: f64 = 7.0;
const RETREAT_SPEED: f64 = 7.0;
const SHOT_SPEED: f64 = 6.0;
/// If a charge toward the player would be shorter than so many tiles, it goes the other way.
const SHORTEST_CHARGE: f64 = 2.0;
const LEAP_SECONDS: f64 = 0.9;
/// The seconds between two shots. They leave time to land and to jump again.
const SHOT_INTERVAL: f64 = 1.2;
const SHOTS: usize = 2;
/// How far past the ends of the patrol a shot flies. It is less than the distance at which a checkpoint is safe.
const SHOT_REACH: f64 = 2.0;
/// What each stomp adds to its tempo, and the most that they add. The wind-up never gets shorter.
const HASTE: [f64; 2] = [0.15, 0.3];

/// A way to attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// It rushes to the end of its patrol. The player jumps over it.
    Charge,
    /// It leaps to where the player stood. The player steps aside.
    Leap,
    /// It stands, and sends shots along the floor. The player jumps over those.
    Volley,
}

/// Where an attacker is in its round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttackPhase {
    /// It moves by its gait.
    #[default]
    Patrol,
    /// It stands, and shows its aim.
    WindUp,
    /// It attacks.
    Strike,
    /// It stands after its attack.
    Rest,
    /// It has been stomped, and gets away to the farther end of its patrol while it is harmless.
    Retreat,
}

/// The space that the terrain leaves an attacker, in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Clearance {
    /// The least and the greatest `x` that its middle can get to before a wall stops it.
    pub across: [f64; 2],
    /// How far it can rise before a ceiling stops it.
    pub up: f64,
}

/// Something that an attacker has fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Where its middle is.
    pub x: f64,
    /// Where it goes out.
    end: f64,
}

impl Shot {
    /// Its width and height, in tiles.
    pub const SIZE: f64 = 0.5;
    /// How far above its attacker's feet its underside is.
    pub const LIFT: f64 = 0.25;
}

/// The state of an enemy's attacks. Its lengths are in tiles, and are measured as those of its [`Patrol`] are.
#[derive(Clone, Copy, Debug)]
pub struct Attacker {
    /// How it attacks.
    pub attack: Attack,
    /// What it is doing.
    pub phase: AttackPhase,
    /// Where its charge, its leap or its shots will end.
    pub aim: f64,
    /// Its shots that are under way.
    pub shots: [Option<Shot>; SHOTS],
    /// It is read when a wind-up begins.
    pub clearance: Clearance,
    /// The seconds since the phase began.
    clock: f64,
    /// Where its leap began.
    origin: f64,
    /// The speed of its patrol before it turned to take aim.
    heading: f64,
    tempo: f64,
}

impl Attacker {
    /// How far past the ends of its patrol, and how far up or down, it notices a player, in tiles.
    pub const SIGHT: [f64; 2] = [5.0, 8.0];
    /// How high it leaps under an open sky, in tiles.
    pub const LEAP_TILES: f64 = 3.5;

    /// One that begins with its patrol.
    pub fn new(attack: Attack) -> Self {
        Self {
            attack,
            phase: AttackPhase::Patrol,
            aim: 0.0,
            shots: [None; SHOTS],
            clearance: Clearance { across: [f64::MIN, f64::MAX], up: Self::LEAP_TILES },
            clock: 0.0,
            origin: 0.0,
            heading: 1.0,
            tempo: 1.0,
        }
    }

    /// The same, for a patrol that is measured from somewhere else.
    pub fn moved(mut self, by: f64) -> Self {
        self.aim += by;
        self.origin += by;
        self.clearance.across = self.clearance.across.map(|x| x + by);
        for shot in self.shots.iter_mut().flatten() {
            shot.x += by;
            shot.end += by;
        }
        self
    }

    /// Whether it notices a player whose feet are at `x`, and `above` its own.
    pub fn sees(patrol: &Patrol, x: f64, above: f64) -> bool {
        let [across, upright] = Self::SIGHT;
        (patrol.ends[0] - across..=patrol.ends[1] + across).contains(&x) && above.abs() <= upright
    }

    /// Whether it is in the air. It then passes through one-way platforms.
    pub fn is_leaping(&self) -> bool {
        self.attack == Attack::Leap && self.phase == AttackPhase::Strike
    }

    /// How far its leap has it above the floor.
    pub fn lift(&self) -> f64 {
        let share = if self.is_leaping() { (self.clock / LEAP_SECONDS).min(1.0) } else { 0.0 };
        4.0 * self.clearance.up.min(Self::LEAP_TILES) * share * (1.0 - share)
    }

    /// Takes the place of [`Patrol::advance`]. `target` is the `x` of a player that it [sees](Self::sees).
    pub fn advance(
        &mut self,
        patrol: &mut Patrol,
        seconds: f64,
        target: Option<f64>,
        is_blocked: impl FnOnce(f64) -> bool,
    ) -> f64 {
        self.clock += seconds;
        self.move_shots(seconds);
        // A leap is always finished, or a stomp could leave the attacker on a platform.
        if patrol.stunned > 0.0 && self.phase != AttackPhase::Retreat && !self.is_leaping() {
            self.begin_to_retreat(patrol);
        }
        if patrol.stunned > 0.0 {
            patrol.stunned -= seconds;
        }
        match self.phase {
            AttackPhase::Patrol => {
                let is_due =
                    self.clock * self.tempo >= PATROL_SECONDS && patrol.lift().abs() < 0.05;
                match target.filter(|_| is_due) {
                    Some(target) => self.wind_up(patrol, target),
                    None => return patrol.advance(seconds, is_blocked),
                }
            }
            AttackPhase::WindUp if self.clock >= WIND_UP_SECONDS => self.begin(AttackPhase::Strike),
            AttackPhase::Strike => return self.strike(patrol, seconds, is_blocked),
            AttackPhase::Rest if self.clock * self.tempo >= REST_SECONDS => {
                // Only its patrol moves one that shoots. If it kept facing the player, it would stay in one place.
                if self.attack == Attack::Volley {
                    patrol.speed = patrol.speed.copysign(self.heading);
                }
                self.begin(AttackPhase::Patrol);
            }
            AttackPhase::Retreat if patrol.stunned <= 0.0 => match target {
                Some(target) => self.wind_up(patrol, target),
                None => self.begin(AttackPhase::Patrol),
            },
            AttackPhase::Retreat if self.clock >= REEL_SECONDS => {
                return self.run_to_the_aim(patrol, RETREAT_SPEED, seconds, is_blocked);
            }
            AttackPhase::WindUp | AttackPhase::Rest | AttackPhase::Retreat => {}
        }
        0.0
    }

    fn begin(&mut self, phase: AttackPhase) {
        self.phase = phase;
        self.clock = 0.0;
    }

    fn aim_at(&mut self, patrol: &mut Patrol, x: f64) {
        self.aim = x;
        if x != patrol.x {
            patrol.speed = patrol.speed.copysign(x - patrol.x);
        }
    }

    fn begin_to_retreat(&mut self, patrol: &mut Patrol) {
        let [left, right] = patrol.ends;
        self.aim_at(patrol, if patrol.x - left < right - patrol.x { right } else { left });
        self.tempo = (self.tempo + HASTE[0]).min(1.0 + HASTE[1]);
        self.shots = [None; SHOTS];
        self.begin(AttackPhase::Retreat);
    }

    fn wind_up(&mut self, patrol: &mut Patrol, target: f64) {
        let reach = if self.attack == Attack::Volley { SHOT_REACH } else { 0.0 };
        let left = (patrol.ends[0] - reach).max(self.clearance.across[0]).min(patrol.x);
        let right = (patrol.ends[1] + reach).min(self.clearance.across[1]).max(patrol.x);
        let [toward, away] = if target < patrol.x { [left, right] } else { [right, left] };
        let aim = match self.attack {
            Attack::Leap => target.clamp(left, right),
            Attack::Charge if (toward - patrol.x).abs() < SHORTEST_CHARGE => away,
            Attack::Charge | Attack::Volley => toward,
        };
        self.heading = patrol.speed;
        self.aim_at(patrol, aim);
        self.origin = patrol.x;
        self.begin(AttackPhase::WindUp);
    }

    fn strike(
        &mut self,
        patrol: &mut Patrol,
        seconds: f64,
        is_blocked: impl FnOnce(f64) -> bool,
    ) -> f64 {
        let before = patrol.x;
        let is_over = match self.attack {
            Attack::Charge => {
                self.run_to_the_aim(patrol, CHARGE_SPEED * self.tempo, seconds, is_blocked) == 0.0
            }
            Attack::Leap => {
                let share = (self.clock / LEAP_SECONDS).min(1.0);
                patrol.x = self.origin + (self.aim - self.origin) * share;
                share == 1.0
            }
            Attack::Volley => {
                let index = (self.clock / SHOT_INTERVAL) as usize;
                let is_due = self.clock == seconds
                    || ((self.clock - seconds) / SHOT_INTERVAL) < index as f64;
                if is_due && index < SHOTS {
                    self.shots[index] = Some(Shot { x: patrol.x, end: self.aim });
                }
                index + 1 >= SHOTS
            }
        };
        if is_over {
            self.begin(AttackPhase::Rest);
        }
        (patrol.x - before) / seconds
    }

    /// Gives its speed in this tick, which is 0 once it is there or is stopped.
    fn run_to_the_aim(
        &self,
        patrol: &mut Patrol,
        speed: f64,
        seconds: f64,
        is_blocked: impl FnOnce(f64) -> bool,
    ) -> f64 {
        let step = (self.aim - patrol.x).clamp(-speed * seconds, speed * seconds);
        if step.abs() < 1e-3 || is_blocked(step.signum()) {
            return 0.0;
        }
        patrol.x += step;
        step / seconds
    }

    fn move_shots(&mut self, seconds: f64) {
        let step = SHOT_SPEED * seconds;
        for slot in &mut self.shots {
            *slot = slot
                .filter(|shot| (shot.end - shot.x).abs() > step)
                .map(|shot| Shot { x: shot.x + step.copysign(shot.end - shot.x), ..shot });
        }
    }
}
