//! The two ways in which a runner's body is moved: among square tiles, and among shapes.

use super::runner::Runner;
use crate::controls::{Input, Senses};
use crate::motion::{Motor, SlidingBody};
use crate::proof::flight::{ONE_WAY_CATCH, is_at_a_floors_height, levels_off};
use crate::proof::shaped_flight::tick_as_planned;
use crate::proof::{CLEARANCE, Character, Flying};
use crate::terrain::{
    CellRange, Hull, Point, Slider, Surroundings, Sweep, TOUCHING, TileKind, WallTouch, cell_of,
};

pub(super) fn slider_for<'a>(
    character: &Character,
    surroundings: &'a Surroundings<'a>,
) -> Slider<'a> {
    Slider::new(surroundings, character.body().padded(CLEARANCE), character.floor_rules)
}

pub(super) trait Physics {
    /// Moves a runner on by a tick. None if it is hurt, or if an engine might do otherwise.
    fn tick(&mut self, runner: &mut Runner, character: &Character, input: Input) -> Option<()>;

    /// The motor with which it can [skip ticks](super::skipping), if it can.
    fn skips_with(&self) -> Option<&Motor>;

    /// Puts it where its runner has skipped to.
    fn catch_up(&mut self, _runner: &Runner) {}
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

    fn skips_with(&self) -> Option<&Motor> {
        None
    }
}

/// A body in a map of square tiles.
pub(super) struct AmongCells<'a, Cells> {
    pub motor: &'a Motor,
    pub sweep: Sweep<Cells>,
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

    /// Whether its fall from `before` has taken it into the end of a one-way platform, with its feet just below the top.
    fn may_be_caught(&self, before: Point, hull: Hull) -> bool {
        let way = self.sweep.at - before;
        let is_caught_in = |row: i32| {
            let depth_left = f64::from(row) + ONE_WAY_CATCH - before.y;
            if depth_left <= 0.0 {
                return false;
            }
            let x = before.x + way.x * (depth_left / way.y).min(1.0);
            let reach = hull.half_width - TOUCHING;
            let [left, right] = [x - reach, x + reach].map(cell_of);
            let feet = CellRange { left, right, top: row, bottom: row };
            self.sweep.any(feet, TileKind::is_one_way)
        };
        way.y > 0.0 && (cell_of(before.y)..=self.sweep.cover().bottom).any(is_caught_in)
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
        let before = self.sweep.at;
        let met = self.sweep.advance(velocity.x * self.motor.dt, velocity.y * self.motor.dt);
        let stays = || {
            velocity.y == 0.0 && on_floor && self.sweep.any(self.row_below(), TileKind::is_floor)
        };
        let stands = met.floor || stays();
        if !stands && self.may_be_caught(before, character.hull) {
            return None;
        }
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
                || runner.passing.flying.as_deref().is_some_and(clings));
        (!met.hazard && !is_turned_aside).then_some(())
    }

    fn skips_with(&self) -> Option<&Motor> {
        Some(self.motor)
    }

    fn catch_up(&mut self, runner: &Runner) {
        self.sweep.place(runner.at);
    }
}
