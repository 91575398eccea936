//! Plays a map without an engine, for previews and for looking ahead. The engine stays the final judge.

use super::timed_world::TimedWorld;
use super::{Foe, Observation, Pilot, Progress, Threat, TimedSighting, enemies};
use crate::abilities::{Motion, Movement};
use crate::blueprint::Blueprint;
use crate::controls::{Input, Senses};
use crate::motion::{Motor, SlidingBody, SpringTrigger};
use crate::proof::Character;
use crate::terrain::{Grid, Hull, Point, Surroundings, Sweep, TOUCHING, WallTouch, cell_of};

/// How far from where a body is said to stand its floor is looked for, in tiles.
const SETTLING: f64 = 0.08;

/// The pilot is shown the enemies within so many tiles.
const SIGHT: f64 = 32.0;

/// A box that moves by a map's profile.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub at: Point,
    pub motion: Motion,
    pub on_floor: bool,
    /// In a map with more than square tiles, the normal of that floor. It is not known before the first tick.
    floor_normal: Option<Point>,
    springs: SpringTrigger,
}

impl Body {
    pub fn standing(at: Point, speed: f64) -> Self {
        Self {
            at,
            motion: Motion::running(speed),
            on_floor: true,
            floor_normal: None,
            springs: SpringTrigger::default(),
        }
    }

    /// A body that stands where a real one is seen to. An engine keeps that a little above its floor.
    pub fn standing_as(map: &Blueprint, seen: &Observation) -> Self {
        let Point { x, y } = seen.position;
        if map.proof().ledges.is_plain {
            return Self::standing(Point::new(x, y.round()), seen.velocity.x);
        }
        let surroundings = Surroundings::of(&map.level().grid);
        let slider = sliding_as(map, &surroundings, seen).slider;
        Self { floor_normal: slider.floor, ..Self::standing(slider.at, seen.velocity.x) }
    }

    pub fn seen(&self) -> Observation {
        Observation { position: self.at, velocity: self.motion.velocity, on_floor: self.on_floor }
    }

    /// It can drop only where no solid tile is under any part of it.
    fn senses(&self, grid: &Grid, hull: Hull) -> Senses {
        let reach = hull.half_width - TOUCHING;
        let row = cell_of(self.at.y + 0.5);
        let mut columns = cell_of(self.at.x - reach)..=cell_of(self.at.x + reach);
        let on_one_way = self.on_floor && !columns.any(|x| grid.kind_at(x, row).is_solid());
        let wall = WallTouch::find(|x, y| grid.kind_at(x, y), hull, self.at, WallTouch::EXACT).side;
        Senses { on_floor: self.on_floor, on_one_way, wall, ..Senses::default() }
    }

    /// Tells whether it touched a hazard or fell out of the map.
    pub fn tick(&mut self, map: &Blueprint, input: Input) -> bool {
        if !map.proof().ledges.is_plain {
            return self.tick_among_shapes(map, input);
        }
        let grid = &map.level().grid;
        let motor = &map.proof().character.motor;
        let [width, height] = map.profile().body_size;
        let hull = Hull { half_width: width / 2.0, height, grip: 0.0 };
        let senses = self.senses(grid, hull);
        motor.step(&mut self.motion, input, senses);
        self.at.y += if self.motion.drops { Motor::DROP_TILES } else { 0.0 };
        let mut sweep = Sweep::new(|x, y| grid.kind_at(x, y), hull, self.at);
        let velocity = &mut self.motion.velocity;
        let met = sweep.advance(velocity.x * motor.dt, velocity.y * motor.dt);
        self.at = sweep.at;
        self.on_floor = met.floor || (velocity.y == 0.0 && sweep.advance(0.0, 1e-3).floor);
        if self.on_floor {
            self.at = sweep.at;
        }
        if met.wall {
            velocity.x = 0.0;
        }
        if self.on_floor || met.ceiling {
            velocity.y = 0.0;
        }
        met.hazard || self.at.y > f64::from(grid.height())
    }

    fn tick_among_shapes(&mut self, map: &Blueprint, input: Input) -> bool {
        let grid = &map.level().grid;
        let surroundings = Surroundings::of(grid);
        let mut body = map.proof().character.body_among(&surroundings);
        body.motion = self.motion;
        if self.on_floor && self.floor_normal.is_none() {
            body.slider.place_on_the_ground(self.at, SETTLING);
        } else {
            body.slider.place(self.at);
            body.slider.floor = self.floor_normal;
        }
        let wall = body.wall();
        let is_hurt = body.tick(input, wall).hazard;
        self.springs.after_a_tick_of(&mut body);
        self.at = body.slider.at;
        self.floor_normal = body.slider.floor;
        self.on_floor = self.floor_normal.is_some();
        self.motion = body.motion;
        is_hurt || self.at.y > f64::from(grid.height())
    }
}

/// Where the feet of a body that begins at rest are after each of some inputs. It is for comparing the simulation with an engine.
pub fn simulated_path(
    grid: &Grid,
    movement: &Movement,
    start: Point,
    inputs: &[Input],
) -> Vec<Point> {
    let character = Character::new(movement);
    let surroundings = Surroundings::of(grid);
    let mut body = character.body_among(&surroundings);
    body.slider.place_on_the_ground(start, SETTLING);
    let tick = |input: &Input| {
        let wall = body.wall();
        body.tick(*input, wall);
        body.slider.at
    };
    inputs.iter().map(tick).collect()
}

/// A simulated body in the state of one that is seen.
pub(super) fn sliding_as<'a>(
    map: &'a Blueprint,
    surroundings: &'a Surroundings<'a>,
    seen: &Observation,
) -> SlidingBody<'a> {
    let mut body = map.proof().character.body_among(surroundings);
    if !(seen.stands() && body.slider.place_on_the_ground(seen.position, SETTLING)) {
        body.slider.place(seen.position);
    }
    body.motion.velocity = seen.velocity;
    body
}

/// The bot's run along the proven route.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    pilot: Pilot,
    body: Body,
    foes: Vec<Foe>,
    /// For each foe, the first one of its group.
    leaders: Vec<usize>,
    timed: TimedWorld,
}

impl Rehearsal {
    /// At the map's start, with no enemies.
    pub fn new(map: &Blueprint) -> Self {
        let body = Body::standing(map.proof().start(), 0.0);
        Self {
            pilot: Pilot::default(),
            body,
            foes: Vec::new(),
            leaders: Vec::new(),
            timed: TimedWorld::of(map),
        }
    }

    /// The same with the enemies whose speed the map knows. None of them can be stomped.
    #[doc(hidden)]
    pub fn with_enemies(map: &Blueprint) -> Self {
        let mut run = Self::new(map);
        for group in enemies::of(map) {
            run.leaders.extend(std::iter::repeat_n(run.foes.len(), group.len()));
            run.foes.extend(group);
        }
        run
    }

    /// The pilot, to be set up or asked.
    pub fn pilot(&mut self) -> &mut Pilot {
        &mut self.pilot
    }

    /// Plays one tick. A death counts as being lost.
    pub fn tick(&mut self, map: &Blueprint) -> Progress {
        let at = self.body.at;
        let is_in_sight = |foe: &&Foe| (foe.threat.position - at).length() < SIGHT;
        let seen: Vec<Foe> = self.foes.iter().filter(is_in_sight).copied().collect();
        self.pilot.see_timed(self.timed.sightings(map));
        let input = self.pilot.input(map, &self.body.seen(), &seen);
        if self.tick_with(map, input) { Progress::Lost } else { self.pilot.progress() }
    }

    /// Lets a tick pass in which no button is pressed.
    #[doc(hidden)]
    pub fn wait(&mut self, map: &Blueprint) {
        self.tick_with(map, Input::default());
    }

    /// Tells whether the body was hurt.
    fn tick_with(&mut self, map: &Blueprint, input: Input) -> bool {
        let mut is_hurt = !self.timed.carries() && self.body.tick(map, input);
        is_hurt |= self.timed.advance(map, &mut self.body);
        let at = self.body.at;
        let [width, height] = map.profile().body_size;
        self.foes.iter_mut().for_each(|foe| foe.advance(map, map.proof().character.motor.dt, at));
        for (index, leader) in self.leaders.iter().enumerate() {
            let Threat { position, patrol, speed, clock, .. } = self.foes[*leader].threat;
            let own = &mut self.foes[index].threat;
            own.position.x = position.x + (own.patrol[0] - patrol[0]);
            own.speed = speed;
            own.clock = clock;
        }
        let touches = |Foe { threat, .. }: &Foe| {
            (threat.position.x - at.x).abs() < (width + threat.size[0]) / 2.0
                && at.y > threat.position.y - threat.size[1]
                && at.y - height < threat.position.y
        };
        is_hurt || self.foes.iter().any(touches)
    }

    /// Where the feet are.
    pub fn position(&self) -> Point {
        self.body.at
    }

    /// The timed things as they are now, in the map's order.
    #[doc(hidden)]
    pub fn timed(&self, map: &Blueprint) -> Vec<TimedSighting> {
        self.timed.sightings(map)
    }

    /// The enemies as they are now.
    #[doc(hidden)]
    pub fn foes(&self) -> &[Foe] {
        &self.foes
    }
}
