//! Plays random levels of slopes, odd shapes, ladders and springs. Wherever the proof finds a route, the pilot has to finish it.

use super::{Progress, Rehearsal};
use crate::abilities::{Motion, Movement};
use crate::blueprint::Blueprint;
use crate::controls::Input;
use crate::dice::{Dice, Stream};
use crate::level::Level;
use crate::motion::SlidingBody;
use crate::proof::{Character, Prover};
use crate::released::{BodyShape, JumpProfile};
use crate::terrain::{
    Cell, Grid, Material, Part, Point, Slider, Surroundings, TileKind, WallTouch,
};

const WIDTH: i32 = 60;
const HEIGHT: i32 = 30;

fn random_movement(dice: &mut Dice) -> Movement {
    let mut within = |least: f64, most: f64| least + (most - least) * dice.share();
    let gravity = within(30.0, 90.0);
    let base = JumpProfile {
        run_speed: within(5.0, 13.0),
        gravity,
        jump_speed: (2.0 * gravity * within(2.6, 5.0)).sqrt(),
        acceleration: if within(0.0, 1.0) < 0.3 { 0.0 } else { within(25.0, 150.0) },
        air_jumps: i64::from(within(0.0, 1.0) < 0.25),
        body_size: [within(0.5, 1.2), within(0.9, 1.9)],
        body_shape: if within(0.0, 1.0) < 0.5 { BodyShape::Box } else { BodyShape::Capsule },
        ..JumpProfile::default()
    };
    let mut movement = Movement::from(&base);
    let added = &mut movement.added;
    added.climb_speed = within(2.0, 8.0);
    added.floor_snap_length = if dice.chance(0.5) { 0.0 } else { 0.5 };
    added.floor_constant_speed = dice.chance(0.3);
    added.floor_stop_on_slope = dice.chance(0.8);
    added.brakes_in_air = dice.chance(0.8);
    added.jumps_off_ladders = dice.chance(0.7);
    added.climbs_down_platforms = dice.chance(0.7);
    movement.settled()
}

fn part(material: Material, corners: &[[f64; 2]]) -> Vec<Part> {
    vec![Part::new(material, corners.iter().map(|[x, y]| Point::new(*x, *y)).collect())]
}

/// Draws ground from left to right. `row` is that of its top.
struct Painter {
    grid: Grid,
    x: i32,
    row: i32,
}

impl Painter {
    fn column(&mut self, on_top: TileKind) {
        self.grid.fill(self.x, self.row..HEIGHT, TileKind::Solid);
        self.grid.put(self.x, self.row - 1, on_top);
        self.x += 1;
    }

    fn floor(&mut self, width: i32) {
        (0..width).for_each(|_| self.column(TileKind::Air));
    }

    fn odd_column(&mut self, rows_up: i32, parts: Vec<Part>) {
        self.column(TileKind::Air);
        self.grid.put_parts(Cell::new(self.x - 1, self.row - rows_up), parts);
    }

    fn ramp(&mut self, kinds: &[TileKind], rows: i32) {
        for _ in 0..rows.abs() {
            self.row += i32::from(rows < 0);
            kinds.iter().for_each(|kind| self.column(*kind));
            self.row -= i32::from(rows > 0);
        }
    }

    fn ladder(&mut self, top: i32, bottom: i32) {
        self.grid.fill(self.x - 1, top..bottom, TileKind::Ladder);
        self.grid.put(self.x - 1, top, TileKind::LadderTop);
    }

    fn feature(&mut self, dice: &mut Dice) {
        let rows = dice.between(1, 3);
        let can_rise = self.row > 15;
        let can_fall = self.row < HEIGHT - 6;
        match dice.between(0, 13) {
            0 if can_rise => self.ramp(&[TileKind::RampUp], rows),
            1 if can_fall => self.ramp(&[TileKind::RampDown], -rows),
            2 if can_rise => self.ramp(&[TileKind::GentleUpLow, TileKind::GentleUpHigh], rows),
            3 if can_fall => self.ramp(&[TileKind::GentleDownHigh, TileKind::GentleDownLow], -rows),
            4 | 5 => self.x += rows,
            6 if can_rise => {
                self.floor(2);
                self.ladder(self.row - 6, self.row);
                self.row -= 6;
                self.floor(2);
            }
            7 if can_rise => {
                self.floor(2);
                self.column(TileKind::Spring);
                self.floor(rows - 1);
                self.row -= 5;
                self.floor(3);
            }
            8 => {
                let top = 0.8 * dice.share();
                let block = [[0.0, top], [1.0, top], [1.0, 1.0], [0.0, 1.0]];
                (0..rows).for_each(|_| self.odd_column(1, part(Material::Solid, &block)));
            }
            9 => {
                let bevelled =
                    [[0.0, 0.3], [0.3, 0.0], [0.7, 0.0], [1.0, 0.3], [1.0, 1.0], [0.0, 1.0]];
                self.odd_column(1, part(Material::Solid, &bevelled));
            }
            10 => self.odd_column(4, part(Material::Solid, &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]])),
            11 => {
                for rows_up in 1..=rows {
                    self.odd_column(rows_up, part(Material::OneWay, &[[0.0, 1.0], [1.0, 0.0]]));
                }
            }
            12 if can_fall => {
                self.row += 2;
                self.odd_column(
                    1,
                    part(Material::Solid, &[[0.0, 0.0], [0.5, 0.0], [1.0, 1.0], [0.0, 1.0]]),
                );
                let steep = part(Material::Solid, &[[0.0, 0.0], [0.5, 1.0], [0.0, 1.0]]);
                self.grid.put_parts(Cell::new(self.x - 1, self.row - 2), steep);
            }
            _ => self.floor(rows),
        }
    }
}

fn random_level(dice: &mut Dice) -> Level {
    let mut painter = Painter { grid: Grid::new(WIDTH, HEIGHT), x: 0, row: 22 };
    painter.floor(5);
    while painter.x < WIDTH - 12 {
        painter.feature(dice);
    }
    painter.floor(WIDTH - painter.x);
    let mut ends = [Cell::new(2, 21), Cell::new(WIDTH - 3, painter.row - 1)];
    dice.shuffle(&mut ends);
    Level::new(painter.grid, ends[0], ends[1])
}

#[test]
fn the_pilot_finishes_every_route_over_random_ground() {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(250);
    let mut routes = 0;
    let mut failures = Vec::new();
    for seed in 0..cases {
        let dice = &mut Dice::new(seed, Stream::Hills, 0);
        let movement = random_movement(dice);
        let level = random_level(dice);
        let Ok(proof) = Prover::default().survey(&level, &Character::new(&movement)) else {
            continue;
        };
        routes += 1;
        let ticks = ((4.0 * proof.seconds() + 30.0) * 60.0) as usize;
        let map = Blueprint::bare(level, proof, seed);
        let mut rehearsal = Rehearsal::new(&map);
        rehearsal.pilot().set_timing_error(if seed % 2 == 0 { 0.033 } else { 0.0 });
        let end = (0..ticks)
            .map(|_| rehearsal.tick(&map))
            .find(|progress| *progress != Progress::Underway);
        let missed = rehearsal.pilot().missed_moves();
        if end != Some(Progress::Arrived) || missed > 0 {
            failures.push(format!(
                "seed {seed}: {end:?} at {:?}, with {missed} missed moves",
                rehearsal.position()
            ));
        }
    }
    assert!(failures.is_empty(), "of {routes} routes:\n{}", failures.join("\n"));
    assert!(routes > cases * 2 / 3, "only {routes} of {cases} levels have a route");
}

#[test]
fn a_wedged_body_does_not_gain_speed() {
    let mut grid = Grid::new(4, 8);
    grid.put_parts(Cell::new(1, 6), part(Material::Solid, &[[0.0, 0.0], [0.5, 1.0], [0.0, 1.0]]));
    grid.fill(2, 0..8, TileKind::Solid);
    let character = Character::new(&Movement::default().settled());
    let surroundings = Surroundings::of(&grid);
    let mut slider = Slider::new(&surroundings, character.body(), character.floor_rules);
    slider.place(Point::new(1.6, 4.0));
    let mut body = SlidingBody { motor: &character.motor, slider, motion: Motion::default() };
    let wedged = (0..600).filter(|_| body.tick(Input::NONE, WallTouch::default()).wedge).count();
    assert!(wedged > 100 && !body.stands(), "it is at {:?}", body.slider.at);
    assert!(body.motion.velocity.y < 1.0, "it falls at {}", body.motion.velocity.y);
}
