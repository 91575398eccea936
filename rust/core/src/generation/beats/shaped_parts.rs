//! The parts that the beats of slopes, ladders and springs are built from.

use super::BeatContext;
use crate::generation::fitting::FARTHEST_SPRING;
use crate::generation::sketch::{Pitch, Sketch};

impl BeatContext<'_> {
    /// Steep ramps are the harder ones, and the ones that take less room.
    pub fn pitch(&mut self) -> Pitch {
        if self.ask(0, 1) == 1 || self.is_cramped { Pitch::Steep } else { Pitch::Gentle }
    }

    /// Adds a ramp between two heights, of the other pitch if the stage can't have this one. None if it can have neither.
    pub fn slope(&self, sketch: Sketch, wish: Pitch, heights: [i32; 2]) -> Option<Sketch> {
        let pitch = self.spec.slopes.pitches(wish, heights[1] - heights[0]).next()?;
        Some(sketch.ramp(pitch, heights))
    }

    /// The level columns between a ramp and a pit. It is a whole lip once narrower ones have failed.
    pub fn crest(&mut self) -> i32 {
        let reach = &self.spec.reach;
        if self.tried < 2 { (self.landing(2, 1) + self.tried).min(reach.lip) } else { reach.lip }
    }

    /// The height of a wall that takes a ladder.
    pub fn ladder_height(&mut self) -> i32 {
        self.spec.reach.unjumpable().max(3) + self.dice.between(1, 3)
    }

    /// The height of a wall that takes a spring.
    pub fn spring_height(&mut self) -> i32 {
        let least = self.spec.reach.unjumpable();
        let most = self.spec.supplies.lifts.spring_rise.min(least + 4);
        (self.ask((least + 1).min(most), most) - self.tried).max(least)
    }

    /// Adds a ladder, and the top of the wall that it leans on.
    pub fn laddered_wall(&self, sketch: Sketch, [width, top]: [i32; 2]) -> Sketch {
        let x = sketch.width();
        let floor = sketch.exit_height();
        let apart = self.spec.supplies.lifts.ladder_from_wall;
        sketch.floor(1 + apart, floor).ladder(x, [floor, top]).floor(width, top)
    }

    /// Adds a spring, and the top of the wall that it leads up.
    pub fn sprung_wall(&self, sketch: Sketch, [width, top]: [i32; 2]) -> Sketch {
        let x = sketch.width();
        let floor = sketch.exit_height();
        let apart =
            (self.spec.supplies.lifts.spring_from_wall + self.tried / 2) % (FARTHEST_SPRING + 1);
        sketch.floor(1 + apart, floor).spring(x, floor).floor(width, top)
    }

    /// Whether a beat with a ladder or a spring ends on high ground. Where the stage has no height to spare, it leads down again.
    /// It can't be reversed as a cliff is, since nobody needs a ladder to get down.
    pub fn stays_up(&self) -> bool {
        self.heading > 0 && self.tried == 0
    }

    /// Ends a beat that has led up to a wall's top.
    pub fn onward(&self, sketch: Sketch) -> Sketch {
        if self.stays_up() { sketch } else { self.way_down(sketch) }
    }
}
