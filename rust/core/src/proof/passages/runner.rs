//! Simulates one way in which a player may run a passage, and finds the departures that it is safe for.

use super::danger::{Corners, Danger, overlap};
use super::dangers::{Dangers, body_box};
use super::open_air::SPAN_TICKS;
use super::passing::{BodyState, Leg, Passing};
use super::phases::Phases;
use crate::abilities::{Motion, TAKEOFF_WINDOW};
use crate::controls::{Input, Senses};
use crate::motion::{Motor, SlidingBody};
use crate::proof::flight::{is_at_a_floors_height, levels_off};
use crate::proof::shaped_flight::tick_as_planned;
use crate::proof::{Anchor, CLEARANCE, Character, End, Flying, Ledge, Proof, Prover};
use crate::terrain::{
    CellRange, Grid, Hull, Point, Slider, Surroundings, Sweep, TileKind, WallTouch, cell_of,
};

/// An engine may show an enemy, or answer a press, up to so many seconds early or late.
const LATENCY: f64 = 2.0 / 60.0;
/// A passage is given up after so many seconds.
const LONGEST_SECONDS: f64 = 8.0;
/// How far from its stated height the ground is looked for, in tiles.
const GROUND_SLACK: f64 = 0.15;
/// A body that is pressed forward for so many seconds and gets nowhere stands at a wall.
const STUCK_SECONDS: f64 = 0.25;

/// An added jump lands at least so many tiles from an edge.
const LANDING_ROOM: f64 = 0.1;

/// How a player is off.
#[derive(Clone, Copy)]
pub(super) struct Imprecision {
    /// By how many ticks the presses of the even and of the odd legs are late.
    pub late: [i32; 2],
    /// Whether the character's jumps are shrunk by its safety margin.
    pub is_weak: bool,
}

#[derive(Clone)]
pub(super) struct Runner {
    imprecision: Imprecision,
    pub at: Point,
    pub motion: Motion,
    pub passing: Passing,
    /// The ledge that it stands on, or last stood on.
    pub ledge: usize,
    /// A digest of the ledges that it has come down on.
    pub trail: u64,
    /// The normal of its floor. It is None in the air.
    floor: Option<Point>,
    ticks: i32,
    /// The path of the feet in each leg's move, if it is wanted.
    pub arcs: Option<Vec<Vec<Point>>>,
}

/// Where passages are simulated.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub proof: &'a Proof,
    pub prover: &'a Prover,
    pub grid: &'a Grid,
    pub dangers: &'a Dangers,
}

/// The danger that a passage is timed for, and the others that it must keep away from.
#[derive(Clone, Copy)]
pub(super) struct Hurdle<'a> {
    pub course: Course<'a>,
    pub danger: &'a Danger,
    pub others: &'a [&'a Danger],
    /// The places where a ferry could catch the feet.
    pub ferries: &'a [Corners],
}

impl Hurdle<'_> {
    /// All phases of the danger, as the departures of a run that has not begun.
    pub fn any_departure(&self) -> Phases {
        // A player sees the danger only once in each tick.
        let seconds = TAKEOFF_WINDOW + 1.5 * self.course.proof.character.motor.dt;
        Phases::all((self.danger.pace.top_speed * seconds / self.danger.round).clamp(1e-3, 1.0))
    }

    /// Takes out the departures for which the danger touches a box so many seconds later.
    #[inline]
    fn spoil(&self, departures: &mut Phases, covered: Corners, seconds: f64) {
        if overlap(self.danger.zone, covered) {
            let seconds = [(seconds - LATENCY).max(0.0), seconds + LATENCY];
            self.danger.spoil(departures, covered, seconds);
        }
    }

    /// Whether a body with its feet anywhere in a box meets and senses nothing, unless that is the danger.
    fn is_open_air(&self, feet: Corners, levels_off: bool) -> bool {
        let Course { proof, grid, .. } = self.course;
        let covered @ [low, high] = body_box(proof, feet);
        // A body that levels off is in doubt beside a platform, and one with a wall jump feels for walls.
        let beside = i32::from(levels_off || proof.character.motor.abilities.wall.is_on);
        let bottom = cell_of(high.y + if levels_off { 0.5 } else { 0.0 });
        let is_air = |x: i32| (cell_of(low.y)..=bottom).all(|y| grid.kind_at(x, y).is_air());
        let surroundings = self.danger.surroundings();
        bottom < grid.height()
            && feet.iter().all(|corner| overlap(surroundings, [*corner; 2]))
            && (cell_of(low.x) - beside..=cell_of(high.x) + beside).all(is_air)
            && !self.ferries.iter().any(|track| overlap(*track, feet))
            && !self.others.iter().any(|other| other.can_touch(covered))
    }
}

impl Runner {
    /// At rest on a ledge. None if a body can't wait there.
    pub fn waiting(course: Course, ledge: usize, x: f64, imprecision: Imprecision) -> Option<Self> {
        let Proof { ledges, character, .. } = course.proof;
        let mut at = Point::new(x, ledges.y_at(&ledges[ledge], x));
        let mut floor = Point::new(0.0, -1.0);
        if ledges[ledge].group.is_some() {
            let surroundings = Surroundings::of(course.grid);
            let mut slider = slider_for(character, &surroundings);
            slider.place_on_the_ground(at, GROUND_SLACK);
            let stays =
                |normal: &Point| normal.x.abs() < 1e-6 || character.floor_rules.stops_on_slopes;
            floor = slider.floor.filter(stays)?;
            at = slider.at;
        }
        let (motion, passing) = Default::default();
        Some(Self {
            imprecision,
            at,
            motion,
            passing,
            ledge,
            trail: 0,
            floor: Some(floor),
            ticks: 0,
            arcs: None,
        })
    }

    pub fn state(&self) -> BodyState {
        let velocity = self.motion.velocity;
        BodyState { at: self.at, velocity, stands: self.floor.is_some() && velocity.y >= 0.0 }
    }

    /// Plays all of the legs, and then runs toward `heading` until it stands at the `x` of `until` or past it.
    /// None if it is hurt or stuck, if an engine might do otherwise, or if too few departures are left.
    pub fn run(
        &mut self,
        hurdle: Hurdle,
        legs: &[Leg],
        [heading, until]: [f64; 2],
        departures: &mut Phases,
    ) -> Option<()> {
        let course = hurdle.course;
        let character = &course.proof.character;
        let motor = if self.imprecision.is_weak { &character.weakened } else { &character.motor };
        if course.proof.ledges.is_plain {
            let sweep = Sweep::new(|x, y| course.grid.kind_at(x, y), character.hull, self.at);
            self.run_as(AmongCells { motor, sweep }, hurdle, legs, [heading, until], departures)
        } else {
            let surroundings = Surroundings::of(course.grid);
            let mut slider = slider_for(character, &surroundings);
            slider.place(self.at);
            slider.floor = self.floor;
            let body = SlidingBody { motor, slider, motion: self.motion };
            self.run_as(body, hurdle, legs, [heading, until], departures)
        }
    }

    fn run_as(
        &mut self,
        mut body: impl Physics,
        hurdle: Hurdle,
        legs: &[Leg],
        [heading, until]: [f64; 2],
        departures: &mut Phases,
    ) -> Option<()> {
        let course = hurdle.course;
        let character = &course.proof.character;
        let dt = character.motor.dt;
        let late = self.imprecision.late;
        let surroundings = hurdle.danger.surroundings();
        let mut stuck_seconds = 0.0;
        loop {
            let before = self.state();
            self.passing.watch(&before);
            if before.stands
                && self.passing.done == legs.len()
                && (self.at.x - until) * heading >= 0.0
            {
                return Some(());
            }
            let input = self.passing.input(character, legs, heading, &before, |leg| late[leg % 2]);
            body.tick(self, character, input)?;
            self.ticks += 1;
            if let Some(arcs) = self.arcs.as_mut().filter(|_| self.passing.flying.is_some()) {
                arcs.resize_with(self.passing.done + 1, || vec![before.at]);
                arcs[self.passing.done].push(self.at);
            }
            if self.state().stands && !before.stands {
                self.land(course)?;
            }
            let seconds = f64::from(self.ticks) * dt;
            stuck_seconds = if self.at == before.at { stuck_seconds + dt } else { 0.0 };
            let is_lost = self.at.y > f64::from(course.grid.height());
            if is_lost || seconds > LONGEST_SECONDS || stuck_seconds > STUCK_SECONDS {
                return None;
            }
            let covered = body_box(course.proof, [self.at; 2]);
            hurdle.spoil(departures, covered, seconds);
            let meets_a_ferry = hurdle.ferries.iter().any(|track| overlap(*track, [self.at; 2]));
            let has_strayed = meets_a_ferry || !overlap(surroundings, [self.at; 2]);
            if departures.is_empty()
                || has_strayed
                || hurdle.others.iter().any(|other| other.can_touch(covered))
            {
                return None;
            }
            let has_just_taken_off = self.floor.is_none()
                && self.passing.flying.as_ref().is_some_and(|flying| flying.tick == 1);
            if has_just_taken_off && self.arcs.is_none() {
                body.skip_open_air(self, hurdle, departures)?;
            }
        }
    }

    /// Moves on along its jump for as long as that holds its direction and is clear of everything but the danger.
    /// None if too few departures are left.
    fn skip_open_air(
        &mut self,
        motor: &Motor,
        hurdle: Hurdle,
        departures: &mut Phases,
    ) -> Option<()> {
        let Course { proof, prover, .. } = hurdle.course;
        let character = &proof.character;
        let is_plain = |flying: &&mut Flying| flying.step.is_a_plain_flight();
        let Some(flying) = self.passing.flying.as_mut().filter(is_plain) else { return Some(()) };
        let mut arcs = prover.open_arcs.borrow_mut();
        let arc = arcs.of(character, self.imprecision.is_weak, flying, &self.motion);
        let direction = flying.step.direction;
        let mut skipped = 0;
        for index in 0.. {
            let span = arc.span(index, motor, flying);
            let feet = span.feet.map(|offset| self.at + offset);
            // A body that steers straight on at its farthest and fastest has done so all the way.
            let farthest = feet[usize::from(direction > 0.0)].x;
            let speed = span.top_speed * direction;
            let steered = character.motor.steer(farthest, speed, flying.target(), false);
            if steered != direction || !hurdle.is_open_air(feet, span.levels_off) {
                break;
            }
            if hurdle.danger.can_touch(body_box(proof, feet)) {
                for tick in skipped + 1..=skipped + SPAN_TICKS {
                    let covered = body_box(proof, [self.at + arc.offsets[tick]; 2]);
                    let seconds = f64::from(self.ticks + tick as i32) * motor.dt;
                    hurdle.spoil(departures, covered, seconds);
                }
                (!departures.is_empty()).then_some(())?;
            }
            skipped += SPAN_TICKS;
        }
        self.at = self.at + arc.offsets[skipped];
        self.motion = arc.motions[skipped];
        self.ticks += skipped as i32;
        flying.tick += skipped as i32;
        self.passing.jump_held = self.motion.jump_was_held;
        Some(())
    }

    fn land(&mut self, Course { proof, .. }: Course) -> Option<()> {
        let ledges = &proof.ledges;
        let ledge = ledges.under_feet(self.at, 1e-3)?;
        let flying = self.passing.flying.as_ref();
        // The route's own moves are proven for a whole range of take-offs, and the others only for some.
        if flying.is_none_or(|flying| flying.step.from == flying.step.to) {
            let Ledge { span, ends, .. } = ledges.whole(&ledges[ledge]);
            let room = [self.at.x - span[0], span[1] - self.at.x];
            let is_firm = (0..2).all(|side| ends[side] == End::Wall || room[side] >= LANDING_ROOM);
            // Where a body comes down that runs off an edge depends on the very tick in which it does so.
            (is_firm && (flying.is_some() || ledges.are_joined(ledge, self.ledge))).then_some(())?;
        }
        if !ledges.are_joined(ledge, self.ledge) {
            let first_of_its_group = ledges.joined_to(ledge).next()?;
            self.trail = self.trail.wrapping_mul(0x9e37_79b9) ^ (first_of_its_group as u64 + 1);
        }
        self.ledge = ledge;
        let can_go_on = ledges[ledge].anchor == Anchor::Floor
            && ledges.stops.at(ledge).is_none()
            && proof.has_way_out(ledge);
        (can_go_on && !self.motion.is_dashing()).then_some(())
    }
}

fn slider_for<'a>(character: &Character, surroundings: &'a Surroundings<'a>) -> Slider<'a> {
    Slider::new(surroundings, character.body().padded(CLEARANCE), character.floor_rules)
}

trait Physics {
    /// Moves a runner on by a tick. None if it is hurt, or if an engine might do otherwise.
    fn tick(&mut self, runner: &mut Runner, character: &Character, input: Input) -> Option<()>;

    /// [`Runner::skip_open_air`], for a body that can be moved on like that.
    fn skip_open_air(&mut self, _: &mut Runner, _: Hurdle, _: &mut Phases) -> Option<()> {
        Some(())
    }
}

impl Physics for SlidingBody<'_> {
    fn tick(&mut self, runner: &mut Runner, character: &Character, input: Input) -> Option<()> {
        let wall = self.wall();
        let is_sure = match &runner.passing.flying {
            Some(flying) => tick_as_planned(self, character, input, wall, flying).1,
            None => {
                let touches = SlidingBody::tick(self, input, wall);
                !touches.hazard && !touches.wedge
            }
        };
        runner.at = self.slider.at;
        runner.floor = self.slider.floor;
        runner.motion = self.motion;
        (is_sure && self.spring().is_none()).then_some(())
    }
}

/// A body in a map of square tiles.
struct AmongCells<'a, Cells> {
    motor: &'a Motor,
    sweep: Sweep<Cells>,
}

impl<Cells: Fn(i32, i32) -> TileKind> AmongCells<'_, Cells> {
    fn row_below(&self) -> CellRange {
        let cover = self.sweep.cover();
        CellRange { top: cover.bottom + 1, bottom: cover.bottom + 1, ..cover }
    }

    /// Whether only the top of its head is at the wall on one side, so that a real body might pass under that.
    fn grazes_a_wall(&self, side: f64, hull: Hull) -> bool {
        const FIRM: f64 = 0.1;
        let cover = self.sweep.cover();
        let x = if side > 0.0 { cover.right + 1 } else { cover.left - 1 };
        let top = cell_of(self.sweep.at.y - hull.height + FIRM);
        !self.sweep.any(CellRange { left: x, right: x, top, ..cover }, TileKind::is_solid)
    }

    fn is_level_with_a_platform(&self) -> bool {
        let cover = self.sweep.cover();
        is_at_a_floors_height(self.sweep.at.y, i32::MIN, |row| {
            let nearby =
                CellRange { left: cover.left - 1, right: cover.right + 1, top: row, bottom: row };
            self.sweep.any(nearby, TileKind::is_one_way)
        })
    }
}

impl<Cells: Fn(i32, i32) -> TileKind> Physics for AmongCells<'_, Cells> {
    fn tick(&mut self, runner: &mut Runner, character: &Character, input: Input) -> Option<()> {
        let on_floor = runner.floor.is_some();
        let notices_walls = self.motor.abilities.wall.is_on && !on_floor;
        let wall = if notices_walls { self.sweep.wall_touch() } else { WallTouch::default() };
        let on_one_way =
            on_floor && input.down && !self.sweep.any(self.row_below(), TileKind::is_solid);
        let senses = Senses { on_floor, on_one_way, wall: wall.side, ..Senses::default() };
        let motion = &mut runner.motion;
        let was_rising = motion.velocity.y < 0.0;
        self.motor.step(motion, input, senses);
        let is_in_doubt = levels_off(was_rising, motion, senses) && self.is_level_with_a_platform();
        if is_in_doubt || motion.wall_jumps() {
            return None;
        }
        if motion.drops {
            self.sweep.at.y += Motor::DROP_TILES;
        }
        let velocity = &mut motion.velocity;
        let met = self.sweep.advance(velocity.x * self.motor.dt, velocity.y * self.motor.dt);
        let stays = || {
            velocity.y == 0.0 && on_floor && self.sweep.any(self.row_below(), TileKind::is_floor)
        };
        let stands = met.floor || stays();
        if met.wall {
            if !stands && self.grazes_a_wall(velocity.x, character.hull) {
                return None;
            }
            velocity.x = 0.0;
        }
        if stands || met.ceiling {
            velocity.y = 0.0;
        }
        runner.at = self.sweep.at;
        runner.floor = stands.then_some(Point::new(0.0, -1.0));
        let clings = |flying: &Flying| met.wall && character.must_not_cling(flying);
        let is_turned_aside = met.ceiling
            && (character.body().radius > 0.0
                || runner.passing.flying.as_ref().is_some_and(clings));
        (!met.hazard && !is_turned_aside).then_some(())
    }

    fn skip_open_air(
        &mut self,
        runner: &mut Runner,
        hurdle: Hurdle,
        departures: &mut Phases,
    ) -> Option<()> {
        runner.skip_open_air(self.motor, hurdle, departures)?;
        self.sweep.place(runner.at);
        Some(())
    }
}
