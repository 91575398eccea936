//! A character's movement, prepared for the proof.

use std::sync::Arc;

use super::{Flying, Move};
use crate::abilities::{
    Abilities, AbilitySet, Demand, Envelope, Motion, Movement, TAKEOFF_WINDOW, Tuning,
};
use crate::controls::{Departure, Script};
use crate::error::Error;
use crate::motion::{Motor, SlidingBody};
use crate::terrain::{Cell, FloorRules, Grid, Hull, Point, Silhouette, Slider, Surroundings};

/// Room kept around the body, in tiles: four times Godot's collision margin on 16 px tiles.
pub(crate) const CLEARANCE: f64 = 0.02;
/// How far along its rounded end a capsule is trusted to stand, as a share of the radius.
/// It slips at 0.71, where the contact gets steeper than 45°.
const CAPSULE_GRIP: f64 = 0.35;
/// How near to the middle of a collectible's cell the body must come, in tiles.
const PICK_UP: f64 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct Character {
    /// It is shared between clones, so that the flight cache knows it by its address.
    pub movement: Arc<Movement>,
    pub motor: Motor,
    /// The share of each arc that a route counts on. It is the movement's, except in a [weaker](Self::weaker) character.
    pub(super) margin: f64,
    /// The same character with every arc shrunk by that margin.
    pub(super) weakened: Motor,
    /// Larger than the body where it can hit something, and smaller where it needs support.
    pub hull: Hull,
    pub floor_rules: FloorRules,
    /// The jumps that a route may ask for, without any skill, and their envelope.
    jumps: Abilities,
    pub envelope: Arc<Envelope>,
    /// The envelope of all that the character can do.
    pub outer_envelope: Arc<Envelope>,
    /// The skills that a route may use.
    pub skills: AbilitySet,
    /// The same character with sprint held, if a route may use that.
    sprinter: Option<Arc<Self>>,
    /// How many ticks a press after the take-off may come early or late.
    pub(super) slip: i32,
    /// The distance run within the take-off window.
    pub window: f64,
    /// The whole cells that the body needs to pass, across and upright.
    cells: [i32; 2],
    /// The columns and rows that the game shows. A route avoids landings outside them.
    pub view: Option<[i32; 2]>,
    /// Whether a take-off window is only tried at some places, as release 0.1.0 did. Its saved maps may need that to open.
    pub samples_windows: bool,
    /// Whether many more jumps are tried for a collectible. Generation does not need that, since it takes a missed one out.
    pub is_thorough: bool,
}

impl Character {
    /// The movement must be free of faults.
    pub fn new(movement: &Movement) -> Self {
        let [width, height] = movement.body_size;
        let grip = width / 2.0 - movement.corner_radius() * (1.0 - CAPSULE_GRIP) - CLEARANCE;
        let motor = Motor::of(movement);
        let demanded = movement.added.demanded_abilities.among(movement.abilities());
        let jumps = Motor::of(&movement.with_only(demanded.without(AbilitySet::SKILLS))).abilities;
        let sprinter = || Arc::new(Self::new(&movement.sprinting()));
        let hull = Hull { half_width: width / 2.0 + CLEARANCE, height: height + CLEARANCE, grip };
        Self {
            outer_envelope: Arc::new(motor.abilities.envelope()),
            skills: demanded.among(AbilitySet::SKILLS),
            sprinter: demanded.has(AbilitySet::SPRINT).then(sprinter),
            movement: Arc::new(movement.clone()),
            margin: movement.safety_margin,
            weakened: shrunk(movement, movement.safety_margin),
            hull,
            cells: [2.0 * hull.half_width, hull.height].map(|tiles| tiles.ceil() as i32),
            floor_rules: FloorRules {
                steepest: movement.steepest_floor(),
                snap: movement.added.floor_snap_length,
                keeps_its_speed: movement.added.floor_constant_speed,
                stops_on_slopes: movement.added.floor_stop_on_slope,
                is_blocked_by_walls: movement.added.floor_block_on_wall,
                slides_on_ceilings: movement.added.slide_on_ceiling,
            },
            envelope: Arc::new(jumps.envelope()),
            slip: (TAKEOFF_WINDOW / 2.0 / motor.dt - 1e-9).ceil() as i32,
            window: movement.run_speed * TAKEOFF_WINDOW,
            view: None,
            samples_windows: false,
            is_thorough: false,
            motor,
            jumps,
        }
    }

    /// From settings that a user gave.
    pub fn checked(movement: &Movement, view: Option<[i32; 2]>) -> Result<Self, Error> {
        Ok(Self { view, ..Self::new(&movement.settled().checked()?) })
    }

    pub fn thorough(mut self) -> Self {
        self.is_thorough = true;
        self
    }

    /// The scripts that might clear `gap` from the front of a take-off window and gain `rise`, the easiest first.
    pub(super) fn scripts(
        &self,
        departure: Departure,
        rise: f64,
        gap: f64,
    ) -> impl Iterator<Item = Script> {
        self.jumps.scripts(&self.envelope, self.demand(departure, rise, gap))
    }

    /// The same among the scripts that end in a dash.
    pub(super) fn dash_scripts(&self, departure: Departure, rise: f64, gap: f64) -> Vec<Script> {
        self.motor.abilities.dash.scripts_after(&self.envelope, self.demand(departure, rise, gap))
    }

    fn demand(&self, departure: Departure, rise: f64, gap: f64) -> Demand {
        let margin = self.margin;
        // A dash along the floor keeps its height, and so needs no clearance.
        let clearance = if departure == Departure::Dash { 0.0 } else { CLEARANCE };
        Demand { departure, rise: (rise + clearance) / margin, gap: gap / margin }
    }

    /// The same character, with routes that use no other skills than some.
    pub fn with_skills(&self, skills: AbilitySet) -> Self {
        Self { skills: self.skills.among(skills), ..self.clone() }
    }

    /// The same character with a share of its safety margin. The flight cache takes it for this one.
    pub fn weaker(&self, share: f64) -> Self {
        let margin = self.margin * share;
        let sprinter = self.sprinter.as_ref().map(|sprinter| Arc::new(sprinter.weaker(share)));
        Self { margin, weakened: shrunk(&self.movement, margin), sprinter, ..self.clone() }
    }

    /// The character as it is during a move: with sprint held, if the move needs that.
    pub fn during(&self, step: &Move) -> &Self {
        self.sprinter().filter(|_| step.sprints).unwrap_or(self)
    }

    pub fn sprinter(&self) -> Option<&Self> {
        self.sprinter.as_deref().filter(|_| self.skills.has(AbilitySet::SPRINT))
    }

    /// Whether it can gain any height without a floor, so that a map needs a lid.
    pub fn climbs_without_end(&self) -> bool {
        self.motor.abilities.wall.is_on || self.outer_envelope.is_endless
    }

    /// About how far it gets from a floor with all of its abilities: across on level ground, and upward with its head.
    pub fn span(&self) -> [f64; 2] {
        let envelope = &self.outer_envelope;
        let across = envelope.slowed(&self.movement).max_distance();
        if self.climbs_without_end() {
            return [Grid::MAX_BREADTH.into(); 2];
        }
        let is_faster = envelope.fastest() > self.movement.run_speed
            || self.movement.abilities().has(AbilitySet::DASH);
        let across = envelope.farthest(0.0).filter(|_| is_faster).unwrap_or(across);
        [across, envelope.peak_height() + self.movement.body_size[1]]
    }

    /// [`Envelope::farthest`], within the safety margin.
    pub(super) fn farthest_safe(&self, rise: f64) -> Option<f64> {
        let margin = self.margin;
        self.envelope.farthest((rise + CLEARANCE) / margin).map(|distance| distance * margin)
    }

    /// Whether a floor that is so far across and up is in the view. A row is kept for a camera
    /// that looks at the head, and another so that a floor below shows more than its edge.
    pub fn sees(&self, across: f64, rise: f64) -> bool {
        self.view.map(|view| view.map(|tiles| f64::from(tiles) / 2.0)).is_none_or(
            |[half_width, half_height]| {
                across.abs() <= half_width && (2.0 - half_height..=half_height).contains(&rise)
            },
        )
    }

    /// Whether a body with its feet at `at` picks up what is in `cell`.
    pub fn covers(&self, at: Point, cell: Cell) -> bool {
        let hull = self.hull;
        let middle = Point::new(cell.feet().x, cell.feet().y - 0.5);
        (at.x - middle.x).abs() <= hull.grip + PICK_UP
            && (at.y - hull.height - PICK_UP..=at.y + PICK_UP).contains(&middle.y)
    }

    /// How far a safe jump gets that gains `rise`, as a share of a level one.
    pub fn reach_share(&self, rise: i32) -> f64 {
        let farthest = |rise: i32| self.farthest_safe(f64::from(rise)).unwrap_or(0.0);
        farthest(rise) / farthest(0)
    }

    /// The simulated height of a full jump without air jumps.
    pub fn first_height(&self) -> f64 {
        self.envelope.first_height()
    }

    /// The simulated height of a full jump with every air jump.
    pub fn peak_height(&self) -> f64 {
        self.envelope.peak_height()
    }

    /// How far past an edge the body can be before an envelope's distances begin.
    pub(super) fn head_start(&self, envelope: &Envelope) -> f64 {
        envelope.late_start() + 2.0 * envelope.fastest() * self.motor.dt
    }

    /// The most seconds in the air on level ground.
    pub fn longest_air_time(&self) -> f64 {
        self.outer_envelope.slowed(&self.movement).air_time()
    }

    /// The body as it is, with no clearance.
    pub fn body(&self) -> Silhouette {
        let [width, height] = self.movement.body_size;
        Silhouette { half_width: width / 2.0, height, radius: self.movement.corner_radius() }
    }

    /// How far before the open end of a ledge a running capsule may leave the floor.
    /// Its round foot sinks as it passes the edge, and only snapping keeps it in touch.
    pub fn loose_overhang(&self) -> f64 {
        let overhang = CAPSULE_GRIP * self.movement.corner_radius();
        // Maps of release 0.1.0 were proven with no thought of this.
        if overhang <= CLEARANCE || self.samples_windows {
            return 0.0;
        }
        let steepest = CAPSULE_GRIP / (1.0 - CAPSULE_GRIP * CAPSULE_GRIP).sqrt();
        let is_snapped =
            steepest * overhang.min(self.motor.stride()) <= self.floor_rules.sure_pull();
        if is_snapped { 0.0 } else { overhang - CLEARANCE }
    }

    /// Whether a move can go wrong if the body hangs under a ceiling for a while.
    ///
    /// Godot may keep the upward speed of a body that meets a ceiling while it presses against a wall.
    /// It then stays there until gravity has used that speed up, and the move's later buttons come too early.
    pub(super) fn must_not_cling(&self, flying: &Flying) -> bool {
        let script = &flying.step.script;
        let has_a_press_to_come =
            flying.tick <= script.last_press_tick() && script.later_presses() > 0;
        let added = &self.movement.added;
        let floats_while_held = added.apex_needs_jump && added.apex_speed > 0.0;
        let has_a_release_to_come = floats_while_held
            && script.input_at(flying.tick).jump
            && !script.input_at(i32::MAX).jump;
        // Maps of release 0.1.0 were proven with no thought of this.
        (has_a_press_to_come || has_a_release_to_come) && !self.samples_windows
    }

    /// That body at rest among some shapes. It still has to be placed.
    pub fn body_among<'a>(&'a self, surroundings: &'a Surroundings<'a>) -> SlidingBody<'a> {
        let slider = Slider::new(surroundings, self.body(), self.floor_rules);
        SlidingBody { motor: &self.motor, slider, motion: Motion::default() }
    }

    /// The least that one tick of a button moves a standing body.
    pub fn nudge(&self) -> f64 {
        let tap = self.motor.next_speed(0.0, 1.0, true);
        tap * self.motor.dt + self.motor.coasting_distance(tap)
    }

    /// The greatest speed of a body that counts as being at rest.
    pub fn resting_drift(&self) -> f64 {
        0.05 * self.motor.run().top_speed
    }

    /// How near to a place a body can come to stand.
    pub fn standing_leeway(&self) -> f64 {
        (0.55 * self.nudge()).max(0.05)
    }

    /// How near to the middle of a ladder a climber can get.
    pub fn ladder_leeway(&self) -> f64 {
        match self.motor.abilities.climb.side_speed {
            0.0 => self.standing_leeway() + CLEARANCE,
            speed => (0.55 * speed * self.motor.dt).max(0.03),
        }
    }

    /// How near to a height a climber is taken to stop.
    pub fn rung_leeway(&self) -> f64 {
        (self.motor.abilities.climb.speed * self.motor.dt).max(0.1)
    }

    /// The whole cells that the body needs to pass, across.
    pub fn cells_wide(&self) -> i32 {
        self.cells[0]
    }

    /// The whole cells that the body needs to pass, upright.
    pub fn cells_tall(&self) -> i32 {
        self.cells[1]
    }
}

fn shrunk(movement: &Movement, scale: f64) -> Motor {
    Motor::tuned(movement, Tuning { scale, ..movement.tuning() })
}
