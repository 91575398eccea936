//! Plays random levels of slopes, odd shapes, ladders and springs. Wherever the proof finds a route, the pilot has to finish it.

use super::{Progress, Rehearsal};
use crate::abilities::Movement;
use crate::blueprint::Blueprint;
use crate::dice::{Dice, Stream};
use crate::level::Level;
use crate::proof::{Character, Prover};
use crate::released::{BodyShape, JumpProfile};
use crate::terrain::{Cell, Grid, Material, Part, Point, TileKind};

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
        std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(400);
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
#[ignore]
fn debug_one() {
    for seed in std::env::var("S").unwrap().split(',') {
        let seed = seed.parse().unwrap();
        let dice = &mut Dice::new(seed, Stream::Hills, 0);
        let movement = random_movement(dice);
        let level = random_level(dice);
        let text = level.to_text();
        for (i, l) in
            text.lines().enumerate().filter(|(_, l)| l.chars().any(|c| c != '.') && l.contains('.'))
        {
            println!("{i:2} {l}");
        }
        let m = &movement;
        println!(
            "seed {seed} run {} jump {:.1} acc {} aj {} {:?} {:?} {}",
            m.run_speed,
            m.max_height(),
            m.acceleration,
            m.air_jumps,
            m.body_size,
            m.body_shape,
            m.to_json().split("ticks_per").last().unwrap()
        );
        let proof = match Prover::default().survey(&level, &Character::new(&movement)) {
            Ok(p) => p,
            Err(e) => {
                println!("{e:?}");
                continue;
            }
        };
        let map = Blueprint::bare(level, proof, seed);
        let mut r = Rehearsal::new(&map);
        r.pilot().set_timing_error(if seed % 2 == 0 { 0.033 } else { 0.0 });
        let mut log = vec![];
        let mut last = None;
        for t in 0..3000 {
            let p = r.tick(&map);
            let f = r.pilot().player.follower.flying.clone();
            if let Some(f) = &f {
                last = Some(f.step);
            }
            log.push(format!(
                "{t}:{:.2},{:.2}{}",
                r.position().x,
                r.position().y,
                if f.is_some() { "f" } else { "" }
            ));
            if p != Progress::Underway || r.pilot().missed_moves() > 0 {
                break;
            }
        }
        if let Some(s) = last {
            println!(
                "{:?} {:?} win {:.2?} y {:.2} target {:.2} landing {:.2?} shaped {} {:?} {:.2?}",
                s.script.departure,
                s.approach,
                s.window,
                s.y,
                s.target,
                s.landing,
                s.is_shaped,
                s.ladder,
                s.detour
            );
        }
        let n: usize = std::env::var("N").map_or(60, |n| n.parse().unwrap());
        println!(
            "{}",
            log[log.len().saturating_sub(n)..]
                .iter()
                .step_by(n / 30)
                .cloned()
                .collect::<Vec<_>>()
                .join(" ")
        );
    }
}

#[test]
#[ignore]
fn debug_file() {
    use crate::check::tracing::*;
    use crate::proof::Ledges;
    let f = std::env::var("F").unwrap();
    let (level, movement) = if f == "poly" {
        let mut all = Shapes::default();
        all.add(Shape::new(
            Material::Solid,
            [[0., 12.], [30., 3.], [30., 14.], [0., 14.]].map(|[x, y]| Point::new(x, y)).to_vec(),
        ));
        let t = Tracing::of(&all, &[]).unwrap();
        (
            Level::new(
                t.grid.clone(),
                t.cell_at(Point::new(2.5, 11.0)),
                t.cell_at(Point::new(25.3, 4.0)),
            ),
            Movement::default(),
        )
    } else if f.ends_with(".txt") {
        (
            Level::from_text(&std::fs::read_to_string(&f).unwrap()).unwrap(),
            Movement::from_json(&std::fs::read(f.replace(".txt", ".json")).unwrap()).unwrap(),
        )
    } else {
        let map = Blueprint::from_json(&std::fs::read(&f).unwrap()).unwrap();
        for e in [0.0, 0.033] {
            let mut r = Rehearsal::new(&map);
            r.pilot().set_timing_error(e);
            let mut log = vec![];
            let mut last = None;
            for t in 0..30000 {
                let p = r.tick(&map);
                let f = r.pilot().player.follower.flying.clone();
                if let Some(f) = &f {
                    last = Some(f.step);
                }
                log.push(format!(
                    "{t}:{:.2},{:.2}{}",
                    r.position().x,
                    r.position().y,
                    if f.is_some() { "f" } else { "" }
                ));
                if p != Progress::Underway || r.pilot().missed_moves() > 0 {
                    break;
                }
            }
            if r.pilot().progress() == Progress::Arrived {
                continue;
            }
            let at = r.position();
            let n: usize = std::env::var("N").map_or(40, |n| n.parse().unwrap());
            for (i, l) in map
                .level()
                .to_text()
                .lines()
                .enumerate()
                .filter(|(i, _)| (*i as f64 - at.y).abs() < 7.0)
            {
                println!(
                    "{i:3} {}",
                    l.chars().skip((at.x as usize).saturating_sub(10)).take(21).collect::<String>()
                );
            }
            println!("{}", map.movement().to_json());
            if let Some(s) = last {
                println!(
                    "{:?} {:?} win {:.2?} y {:.2} target {:.2} landing {:.2?} shaped {} {:?} {:.2?}",
                    s.script.departure,
                    s.approach,
                    s.window,
                    s.y,
                    s.target,
                    s.landing,
                    s.is_shaped,
                    s.ladder,
                    s.detour
                );
            }
            println!(
                "{}",
                log[log.len().saturating_sub(n)..]
                    .iter()
                    .step_by(n / 40)
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(" ")
            );
            break;
        }
        return;
    };
    let c = Character::new(&movement.settled());
    let sure = Ledges::find(&level.grid, &c);
    let p = Prover::default().survey(&level, &c).ok();
    let hw = c.body().half_width;
    let all = sure.generous(
        &level.grid,
        &c,
        crate::terrain::Hull { half_width: hw, height: c.body().height, grip: hw },
    );
    for (n, l) in [("sure", &sure), ("possible", &all)] {
        for i in 0..l.len() {
            let e = &l[i];
            println!(
                "{n} {:?} {:.3?} {:.3?} {:?} g{:?} {:?}",
                e.anchor,
                e.span,
                e.heights,
                e.ends,
                e.group,
                p.as_ref().filter(|_| n == "sure").map(|p| p.next[i].map(|s| s.to))
            );
        }
    }
}
