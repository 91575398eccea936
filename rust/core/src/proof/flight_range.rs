//! Follows every flight of a take-off window at once.
//!
//! Steering presses a button or does not, so two take-offs a hair apart can end a stride apart, and no
//! number of single flights covers a window. Here a range of places and a range of speeds move together.
//! A range is split wherever its bodies would steer or collide differently, and may only grow by that,
//! so it always holds every flight that it stands for.

use super::bundles::{Bundle, Merger, Steering, USUAL_BUNDLES};
use super::flight::{
    Flight, NEAR_A_WALL, ONE_WAY_CATCH, Touchdown, is_at_a_floors_height, joined, levels_off,
    takes_too_long,
};
use super::{CLEARANCE, Character, Flying};
use crate::abilities::Motion;
use crate::controls::{Input, Senses};
use crate::terrain::{Hull, Point, TOUCHING, TileKind, WallTouch, cell_of};

/// The bundles that share their height. Those that hit a ceiling, or that a wall acts on, go on as a band of their own.
#[derive(Clone)]
struct Band {
    bundles: Vec<Bundle>,
    y: f64,
    /// The first and last row that the bodies cover.
    rows: [i32; 2],
    motion: Motion,
    flying: Flying,
    /// The seconds of this tick that are still to be moved.
    seconds_left: f64,
    has_hit_a_ceiling: bool,
}

struct RangeFlight<'a, Cells> {
    flight: &'a Flight,
    character: &'a Character,
    hull: Hull,
    /// Of a capsule's round ends.
    radius: f64,
    tile_at: Cells,
    waiting: Vec<Band>,
    /// Bands that have flown so many ticks are put aside.
    pause_at: Option<i32>,
    paused: Vec<Band>,
    touchdown: Touchdown,
    merger: Merger,
    /// Saves an allocation in each tick.
    spare: Vec<Bundle>,
}

/// Where the flights from `starts` come down, with their later presses up to `slip` ticks early or late.
/// None if any of them may be hurt, or end on another row.
pub(super) fn simulate(
    flight: &Flight,
    starts: Bundle,
    slip: i32,
    character: &Character,
    hull: Hull,
    tile_at: impl Fn(i32, i32) -> TileKind,
) -> Option<Touchdown> {
    let (y, _) = flight.departure();
    let mut band = Band {
        bundles: Vec::with_capacity(USUAL_BUNDLES),
        y,
        rows: [cell_of(y - hull.height + TOUCHING), cell_of(y - TOUCHING)],
        motion: Motion::running(f64::midpoint(starts.speed[0], starts.speed[1])),
        flying: flight.under_way(),
        seconds_left: 0.0,
        has_hit_a_ceiling: false,
    };
    band.bundles.push(starts);
    let abilities = &character.motor.abilities;
    let only_steers = !(abilities.jump.depends_on_speed()
        || abilities.air_jump.boosts()
        || band.flying.goes_straight());
    let fastest = if only_steers {
        character.movement.run_speed
    } else {
        character.outer_envelope.fastest().max(character.movement.added.dash_speed)
    };
    let mut flights = RangeFlight {
        flight,
        character,
        hull,
        radius: character.movement.corner_radius(),
        tile_at,
        waiting: Vec::new(),
        pause_at: flight.script.ticks_before_a_slip(slip),
        paused: Vec::new(),
        touchdown: Touchdown { deepest: y, ..Touchdown::NONE },
        merger: Merger::new(&character.motor, fastest),
        spare: Vec::with_capacity(USUAL_BUNDLES),
    };
    if flights.any(flights.columns(starts.x), band.rows, TileKind::obstructs) {
        return None;
    }
    // The flights are the same until a press may come, so that part is followed only once.
    flights.follow_all(vec![band])?;
    flights.pause_at = None;
    let paused = std::mem::take(&mut flights.paused);
    for script in flight.script.slipped_in_every_way(slip) {
        let mut bands = paused.clone();
        bands.iter_mut().for_each(|band| band.flying.step.script = script);
        flights.follow_all(bands)?;
    }
    Some(flights.touchdown)
}

impl<Cells: Fn(i32, i32) -> TileKind> RangeFlight<'_, Cells> {
    fn follow_all(&mut self, bands: Vec<Band>) -> Option<()> {
        self.waiting = bands;
        while let Some(band) = self.waiting.pop() {
            self.follow(band)?;
        }
        Some(())
    }

    /// Moves a band until all of it has landed, is put aside or has become other bands.
    fn follow(&mut self, mut band: Band) -> Option<()> {
        loop {
            while band.seconds_left > 0.0 {
                self.move_to_the_next_row(&mut band)?;
            }
            self.touchdown.deepest = self.touchdown.deepest.max(band.y);
            if band.bundles.is_empty() {
                return Some(());
            }
            if std::mem::take(&mut band.has_hit_a_ceiling)
                && (self.slides_off_the_ceiling(&band)
                    || self.grazes_a_floor(&band)
                    || self.clings_too_long(&band))
            {
                return None;
            }
            if self.flight.has_fallen_past(band.y, &band.motion, &band.flying) {
                return None;
            }
            if self.pause_at == Some(band.flying.tick) {
                self.paused.push(band);
                return Some(());
            }
            if band.flying.tick == 0 {
                self.begin_tick(&mut band, self.flight.departure().1)?;
                continue;
            }
            if self.character.motor.abilities.wall.is_on {
                self.split_off_those_at_walls(&mut band)?;
                if band.bundles.is_empty() {
                    return Some(());
                }
            }
            self.begin_tick(&mut band, Senses::IN_THE_AIR)?;
        }
    }

    /// Each body that a wall has stopped begins its next tick in a band of its own.
    fn split_off_those_at_walls(&mut self, band: &mut Band) -> Option<()> {
        if takes_too_long(&band.flying, &self.character.motor) {
            return None;
        }
        let mut sides_seen = Vec::new();
        for bundle in std::mem::take(&mut band.bundles) {
            let at = Point::new(bundle.x[0], band.y);
            let touch = || WallTouch::find(&self.tile_at, self.hull, at, WallTouch::EXACT).side;
            let wall = if bundle.x[1] - bundle.x[0] < WallTouch::EXACT { touch() } else { 0 };
            let place = (wall, cell_of(at.x));
            if wall == 0 {
                band.bundles.push(bundle);
            } else if !sides_seen.contains(&place) {
                sides_seen.push(place);
                // The wall takes away whatever speed it came with.
                let bundles = vec![Bundle { speed: [0.0; 2], ..bundle }];
                let mut alone = Band { bundles, flying: band.flying.clone(), ..*band };
                self.begin_tick(&mut alone, Senses { wall, ..Senses::IN_THE_AIR })?;
                self.waiting.push(alone);
            }
        }
        Some(())
    }

    fn begin_tick(&mut self, band: &mut Band, senses: Senses) -> Option<()> {
        let motor = &self.character.motor;
        let before = band.motion;
        let goes_straight = band.flying.goes_straight();
        // The buttons and the place to steer for depend only on the time and the height.
        // The direction makes a difference to the height only at a wall, where a band has one body.
        let one = band.bundles[0];
        let [at, velocity] = [Point::new(one.x[0], band.y), Point::new(one.speed[0], 0.0)];
        let input = band.flying.input(motor, at, velocity, WallTouch::default());
        motor.abilities.tick(&mut band.motion, input, senses);
        if levels_off(before.velocity.y < 0.0, &band.motion, senses) && self.grazes_a_floor(band) {
            return None;
        }
        if band.motion.jumps && !senses.on_floor && self.may_be_a_wall_jump(band) {
            return None;
        }

        let only_steers = !(senses.on_floor
            || band.motion.jumps
            || band.motion.is_dashing()
            || before.is_dashing());
        let with_abilities = |speed: f64, direction: f64| {
            let mut motion = before;
            motion.velocity.x = speed;
            motor.step(&mut motion, Input { direction, ..input }, senses);
            motion.velocity.x
        };
        let steering = Steering {
            motor,
            target: band.flying.target(),
            with_abilities: (!only_steers).then_some(&with_abilities),
        };
        let may_coast = band.flying.tick <= self.flight.delay;
        for bundle in band.bundles.drain(..) {
            if goes_straight {
                self.merger.add(steering.pressing(bundle, input.direction));
            } else {
                steering.steer(bundle, &mut self.merger);
            }
            if may_coast {
                self.merger.add(steering.pressing(bundle, 0.0));
            }
        }
        self.merger.empty_into(&mut band.bundles);
        band.seconds_left = motor.dt;
        Some(())
    }

    fn may_be_a_wall_jump(&self, band: &Band) -> bool {
        let is_near_a_wall = |Bundle { x, .. }: &Bundle| {
            let columns = self.columns([x[0] - NEAR_A_WALL, x[1] + NEAR_A_WALL]);
            self.any(columns, band.rows, TileKind::is_solid)
        };
        self.character.motor.abilities.wall.has_a_jump()
            && (band.motion.wall_jumps() || band.bundles.iter().any(is_near_a_wall))
    }

    /// Moves until the head or the feet cross into another row, or else to the end of the tick.
    fn move_to_the_next_row(&mut self, band: &mut Band) -> Option<()> {
        let [top, bottom] = band.rows;
        let speed = band.motion.velocity.y;
        let head = f64::from(top) + self.hull.height;
        let feet = f64::from(bottom);
        // The heights at which the leading edge enters a row, and at which the trailing one leaves its own.
        let [enters_at, leaves_at] =
            if speed > 0.0 { [feet + 1.0, head + 1.0] } else { [head, feet] };
        let leaves_first = (leaves_at - enters_at) * speed <= 0.0;
        let border = if leaves_first { leaves_at } else { enters_at };
        let until_border =
            if speed == 0.0 { f64::INFINITY } else { ((border - band.y) / speed).max(0.0) };
        let seconds = until_border.min(band.seconds_left);
        self.move_across(band, seconds)?;
        if until_border >= band.seconds_left {
            band.y += speed * seconds;
            band.seconds_left = 0.0;
            return Some(());
        }
        band.y = border;
        band.seconds_left -= seconds;
        match (leaves_first, speed > 0.0) {
            (true, true) => band.rows[0] += 1,
            (true, false) => band.rows[1] -= 1,
            (false, true) => return self.fall_into(band, bottom + 1),
            (false, false) => return self.rise_into(band, top - 1),
        }
        Some(())
    }

    fn move_across(&mut self, band: &mut Band, seconds: f64) -> Option<()> {
        if self.skims_a_corner(band, seconds) || self.may_be_caught(band, seconds) {
            return None;
        }
        if self.radius > 0.0 && !self.touchdown.meets_a_corner {
            self.touchdown.meets_a_corner = self.skims_a_platform(band, seconds);
        }
        self.spare.clear();
        for Bundle { x, speed } in band.bundles.iter().copied() {
            let mut moved = [x[0] + speed[0] * seconds, x[1] + speed[1] * seconds];
            if speed[0] < 0.0 {
                let [left, new_left] = [x, moved].map(|x| self.columns(x)[0]);
                if let Some(wall) = self.first_wall((new_left..left).rev(), band.rows)? {
                    moved[0] = f64::from(wall + 1) + self.hull.half_width;
                    self.stop_at(moved[0], wall, band.y);
                }
            }
            if speed[1] > 0.0 {
                let [right, new_right] = [x, moved].map(|x| self.columns(x)[1]);
                if let Some(wall) = self.first_wall(right + 1..new_right + 1, band.rows)? {
                    moved[1] = f64::from(wall) - self.hull.half_width;
                    self.stop_at(moved[1], wall, band.y);
                }
            }
            if moved[0] <= moved[1] {
                self.spare.push(Bundle { x: moved, speed });
            }
        }
        std::mem::swap(&mut band.bundles, &mut self.spare);
        Some(())
    }

    /// Whether a level dash comes to the near corner of some ground with no room under the feet.
    /// An engine may then catch the body on that corner.
    fn skims_a_corner(&self, band: &Band, seconds: f64) -> bool {
        let row = band.rows[1] + 1;
        let has_a_dash = band.flying.step.script.goes_straight_at(0);
        if !has_a_dash || band.motion.velocity.y != 0.0 || f64::from(row) - band.y > CLEARANCE {
            return false;
        }
        let is_solid = |column: i32| (self.tile_at)(column, row).is_solid();
        band.bundles.iter().any(|Bundle { x, speed }| {
            // These enclose every column that the leading side of some body enters.
            let [left, _] = self.columns([x[1]; 2]);
            let [_, right] = self.columns([x[0]; 2]);
            let [new_left, new_right] =
                self.columns([x[0] + speed[0] * seconds, x[1] + speed[1] * seconds]);
            let is_a_corner = |column: i32, before: i32| is_solid(column) && !is_solid(before);
            (speed[0] < 0.0 && (new_left..left).any(|column| is_a_corner(column, column + 1)))
                || (speed[1] > 0.0
                    && (right + 1..=new_right).any(|column| is_a_corner(column, column - 1)))
        })
    }

    /// Whether a falling body gets to the end of a one-way platform with its feet just below the top.
    /// An engine may then lift it onto that platform.
    fn may_be_caught(&self, band: &Band, seconds: f64) -> bool {
        let row = band.rows[1];
        let depth_left = f64::from(row) + ONE_WAY_CATCH - band.y;
        if depth_left <= 0.0 || band.motion.velocity.y <= 0.0 {
            return false;
        }
        let seconds = seconds.min(depth_left / band.motion.velocity.y);
        band.bundles.iter().any(|Bundle { x, speed }| {
            let moved = [x[0] + speed[0] * seconds, x[1] + speed[1] * seconds];
            self.any(self.columns(moved), [row; 2], TileKind::is_one_way)
        })
    }

    /// Whether the round foot of a capsule moves toward the end of a one-way platform.
    fn skims_a_platform(&self, band: &Band, seconds: f64) -> bool {
        let row = band.rows[1];
        let highest = band.y + band.motion.velocity.y.min(0.0) * seconds;
        let is_an_end = |column: i32, before: i32| {
            (self.tile_at)(column, row).is_one_way() && !(self.tile_at)(before, row).is_floor()
        };
        let outer = self.hull.half_width;
        let inner = outer - self.radius;
        let borders = |from: f64, to: f64| cell_of(from) + 1..=cell_of(to);
        highest - f64::from(row) < self.radius
            && band.bundles.iter().any(|Bundle { x, speed }| {
                let mut on_the_right = borders(x[0] + inner, x[1] + outer + speed[1] * seconds);
                let mut on_the_left = borders(x[0] - outer + speed[0] * seconds, x[1] - inner);
                (speed[1] > 0.0 && on_the_right.any(|border| is_an_end(border, border - 1)))
                    || (speed[0] < 0.0 && on_the_left.any(|border| is_an_end(border - 1, border)))
            })
    }

    /// `wall` is the column that stops the bodies, and `y` their height.
    fn stop_at(&mut self, x: f64, wall: i32, y: f64) {
        // On the corner of its landing, a capsule with no press to come only arrives a little sooner.
        let arrives = || cell_of(y) == self.flight.row && self.flight.script.later_presses() == 0;
        if self.radius > 0.0 && !arrives() {
            let straight_side = self.hull.rows_between_round_ends(y, self.radius);
            self.touchdown.meets_a_corner |=
                !self.any([wall; 2], straight_side, TileKind::is_solid);
        }
        self.touchdown.touchy = true;
        self.spare.push(Bundle { x: [x; 2], speed: [0.0; 2] });
    }

    /// The first of some columns that blocks. The outer None is a hazard before it.
    fn first_wall(
        &self,
        columns: impl Iterator<Item = i32>,
        rows: [i32; 2],
    ) -> Option<Option<i32>> {
        for column in columns {
            if self.any([column; 2], rows, TileKind::is_solid) {
                return Some(Some(column));
            } else if self.any([column; 2], rows, TileKind::hurts) {
                return None;
            }
        }
        Some(None)
    }

    fn fall_into(&mut self, band: &mut Band, row: i32) -> Option<()> {
        band.rows[1] = row;
        for Bundle { x, speed } in self.take_blocked(band, row, TileKind::is_floor)? {
            if row != self.flight.row || band.motion.is_dashing() {
                return None;
            }
            let rest = [0, 1].map(|end| x[end] + self.character.motor.braking_distance(speed[end]));
            self.touchdown.x = joined(self.touchdown.x, x);
            self.touchdown.rest = joined(self.touchdown.rest, rest);
            self.touchdown.ticks = self.touchdown.ticks.max(band.flying.tick);
        }
        Some(())
    }

    fn rise_into(&mut self, band: &mut Band, row: i32) -> Option<()> {
        let bundles = self.take_blocked(band, row, TileKind::is_solid)?;
        if !bundles.is_empty() {
            let mut stopped = Band { bundles, has_hit_a_ceiling: true, ..band.clone() };
            stopped.motion.velocity.y = 0.0;
            self.touchdown.touchy = true;
            self.waiting.push(stopped);
        }
        band.rows[0] = row;
        Some(())
    }

    /// Takes the bodies that a row blocks out of a band. None if one of the others meets a hazard there.
    fn take_blocked(
        &mut self,
        band: &mut Band,
        row: i32,
        blocks: fn(TileKind) -> bool,
    ) -> Option<Vec<Bundle>> {
        let mut blocked = Vec::new();
        let half_width = self.hull.half_width;
        self.spare.clear();
        for bundle in &band.bundles {
            let [first, last] = self.columns(bundle.x);
            let mut free_from = bundle.x[0];
            for column in (first..=last).filter(|column| blocks((self.tile_at)(*column, row))) {
                let over = [f64::from(column) - half_width, f64::from(column + 1) + half_width];
                blocked.extend(bundle.within(over));
                self.spare.extend(bundle.within([free_from, over[0]]));
                free_from = over[1];
            }
            self.spare.extend(bundle.within([free_from, f64::MAX]));
        }
        std::mem::swap(&mut band.bundles, &mut self.spare);
        if band.bundles.is_empty() {
            band.seconds_left = 0.0;
        }
        let is_hurt = |bundle: &Bundle| self.any(self.columns(bundle.x), [row; 2], TileKind::hurts);
        (!band.bundles.iter().any(is_hurt)).then_some(blocked)
    }

    fn grazes_a_floor(&self, band: &Band) -> bool {
        is_at_a_floors_height(band.y, self.flight.row, |row| {
            band.bundles.iter().any(|bundle| {
                let [left, right] = self.columns(bundle.x);
                self.any([left - 1, right + 1], [row; 2], TileKind::is_one_way)
            })
        })
    }

    /// A capsule that hits a roof's corner is pushed aside instead of stopped.
    fn slides_off_the_ceiling(&self, band: &Band) -> bool {
        let is_at_a_corner = |bundle: &Bundle| {
            self.any(self.columns(bundle.x), [band.rows[0] - 1; 2], |tile| !tile.is_solid())
        };
        self.character.movement.corner_radius() > 0.0 && band.bundles.iter().any(is_at_a_corner)
    }

    /// Whether a body that has hit a ceiling is at a wall too, in a move that can't afford to hang there.
    fn clings_too_long(&self, band: &Band) -> bool {
        let is_at_a_wall = |Bundle { x, .. }: &Bundle| {
            let columns = self.columns([x[0] - CLEARANCE, x[1] + CLEARANCE]);
            self.any(columns, band.rows, TileKind::is_solid)
        };
        self.character.must_not_cling(&band.flying) && band.bundles.iter().any(is_at_a_wall)
    }

    /// The first and last column that bodies cover between two places.
    fn columns(&self, x: [f64; 2]) -> [i32; 2] {
        let half_width = self.hull.half_width - TOUCHING;
        [cell_of(x[0] - half_width), cell_of(x[1] + half_width)]
    }

    fn any(&self, columns: [i32; 2], rows: [i32; 2], test: impl Fn(TileKind) -> bool) -> bool {
        (columns[0]..columns[1] + 1)
            .any(|x| (rows[0]..rows[1] + 1).any(|y| test((self.tile_at)(x, y))))
    }
}
