//! The parts that the beats of skills are built from.

use super::BeatContext;
use crate::blueprint::Step;
use crate::generation::sketch::Sketch;

impl BeatContext<'_> {
    /// A gap that no jump clears, up to the `widest` that a skill does.
    pub fn skill_gap(&mut self, widest: i32) -> i32 {
        let reach = &self.spec.reach;
        let narrowest = reach.skilled.unjumpable_gap.min(widest);
        (self.ask(narrowest, widest) - self.tried / 3).max(reach.gap + 1)
    }

    /// Adds a gap and the floor after it. Where a skill is introduced, a miss ends in a [`ditch`](Self::ditch).
    pub fn crossing(&self, sketch: Sketch, gap: i32, [width, height]: [i32; 2]) -> Option<Sketch> {
        let reach = &self.spec.reach;
        Some(if self.step == Step::Introduce {
            self.ditch(sketch, gap, height - reach.unjumpable())?.floor(width, height)
        } else {
            reach.skilled.landing(sketch.pit(gap), width, height)
        })
    }

    /// Adds a ditch with steps that lead back out of it, for another try. None if it is too narrow for those.
    pub fn ditch(&self, mut sketch: Sketch, width: i32, floor: i32) -> Option<Sketch> {
        let reach = &self.spec.reach;
        let end = sketch.width() + width;
        let tread = reach.footing - i32::from(reach.character.motor.turns_at_once_in_air());
        // The steps are as low as they can be, so that none is a take-off for the far side.
        while sketch.exit_height() - reach.rise > floor {
            let height = sketch.exit_height() - reach.rise;
            sketch = sketch.floor(tread, height);
        }
        let left = end - sketch.width();
        (left >= reach.narrowest_pit()).then(|| sketch.floor(left, floor))
    }

    /// The height of a wall that takes wall jumps.
    pub fn wall_height(&mut self) -> i32 {
        let most = match self.step {
            Step::Introduce => 1,
            Step::Develop => 4,
            Step::Twist => 5,
        };
        self.spec.reach.skilled.wall + self.ask(most / 3, most)
    }

    /// The most rows of a drop whose floor is well within the view.
    pub fn deepest_drop(&self) -> i32 {
        (self.spec.config.view_size_tiles[1] as i32 / 2 - 3).max(1)
    }

    /// Adds the steps from a wall's top down to height 0. Each is within the view from the one above.
    pub fn way_down(&self, mut sketch: Sketch) -> Sketch {
        let reach = &self.spec.reach;
        let deepest = self.deepest_drop();
        let top = sketch.exit_height();
        let drops = (top + deepest - 1) / deepest;
        for left in (1..drops).rev() {
            sketch = sketch.floor(reach.footing, top * left / drops);
        }
        sketch.floor(reach.lip + 1, 0)
    }
}
