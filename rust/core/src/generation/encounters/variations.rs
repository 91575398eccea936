//! What makes two encounters of one kind differ, beside their enemies.

use super::{Party, Scene};
use crate::generation::beats::BeatContext;
use crate::generation::fitting::{Need, Reach};
use crate::generation::sketch::Sketch;
use crate::level::Habitat;

/// At the default `platform_density`, this share of the encounters on the ground have perches.
const PERCH_CHANCE: f64 = 0.8;
/// This share of the perches have another above them.
const UPPER_PERCH_CHANCE: f64 = 0.5;

impl Scene {
    /// With its end at another height, if the settings allow that.
    pub(super) fn leading_on(self, context: &mut BeatContext, party: Party) -> Self {
        let spec = context.spec;
        // A pen keeps the walls that its enemy turns at.
        let may_lead_on = party.habitat != Habitat::Pen && spec.config.terrain_amplitude > 0.0;
        let rows = if may_lead_on { context.heading * context.dice.between(2, 3) } else { 0 };
        self.leading(rows, &spec.reach)
    }

    /// With its last lip up to so many rows higher, or lower if that is negative, so that the land goes on to another height.
    /// A wall stays a wall and a drop a drop, and neither gets taller than an easy jump.
    fn leading(mut self, rows: i32, reach: &Reach) -> Self {
        let first = (self.sketch.width() - reach.lip) as usize;
        let exit = self.sketch.exit_height();
        let is_free = first as i32 >= self.patrol[0] + self.patrol[1]
            && self.sketch.ground[first..].iter().all(|height| *height == Some(exit));
        let Some(before) = self.sketch.ground[first - 1].filter(|_| is_free) else { return self };
        let tallest = (reach.rise - 1).clamp(1, 3).max((exit - before).abs());
        let step = match (exit - before).signum() {
            0 => rows.clamp(-tallest, tallest),
            way => way * (way * (exit + rows - before)).clamp(1, tallest),
        };
        self.sketch.ground[first..].fill(Some(before + step));
        self
    }
}

/// Gives some sketches perches. The player can pass through those, so the way past the enemies seldom changes,
/// and it is left to the proof of the whole map to find it again.
pub(super) fn perched(
    sketch: Sketch,
    patrol: [i32; 2],
    context: &mut BeatContext,
    party: Party,
) -> Sketch {
    let spec = context.spec;
    let has_perches = party.habitat != Habitat::Air
        && sketch.platforms.is_empty()
        && context.dice.chance(PERCH_CHANCE * spec.supplies.of(Need::Platforms));
    let perched = has_perches.then(|| with_perches(sketch.clone(), patrol, context, party));
    perched.filter(|perched| spec.reach.holds(perched)).unwrap_or(sketch)
}

/// A sketch with platforms above a patrol, from which a player can watch it or drop on it.
fn with_perches(
    mut sketch: Sketch,
    [left, columns]: [i32; 2],
    context: &mut BeatContext,
    party: Party,
) -> Sketch {
    let spec = context.spec;
    let reach = &spec.reach;
    let clear = party.rows.max(context.tall()) + 1;
    let mut x = left + context.dice.between(0, 2);
    let mut below: Option<i32> = None;
    loop {
        let width =
            spec.ranges.width_near(context.dice.between(2, 5).min(left + columns + 1 - x).max(2));
        if x + width > left + columns + 1 || clear > reach.rise {
            return sketch;
        }
        let ground = sketch.ground[x as usize - 1..(x + width + 1) as usize].iter();
        let least = ground.flatten().max().map_or(0, |top| top + clear);
        let height = match below {
            Some(below) => least.max(below + context.dice.between(-1, 2.min(reach.rise))),
            None => least + context.dice.between(0, (reach.rise - clear).min(2)),
        };
        sketch = sketch.platform(x, width, height);
        if context.dice.chance(UPPER_PERCH_CHANCE) {
            let upper = spec.ranges.width_near(context.dice.between(2, 4));
            let shift = context.dice.between(-1, width - 1);
            sketch = sketch.platform(
                x + shift,
                upper,
                height + context.hop().max(clear + 1).min(reach.rise),
            );
        }
        below = Some(height);
        x += width + context.dice.between(1, 3).min(reach.narrowest_pit());
    }
}
