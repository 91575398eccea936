//! What a beat is drawn from: sizes that follow the jump and the difficulty at its place.

use std::ops::Range;

use crate::blueprint::Step;
use crate::dice::Dice;
use crate::generation::climb::{Climb, lay};
use crate::generation::fitting::{Need, StageSpec};
use crate::generation::sketch::{Platform, Sketch};

/// The share of the safe reach that the easiest jumps ask for.
const LEAST_EFFORT: f64 = 0.36;
/// How far one jump's effort strays from the next one's, either way.
const EFFORT_JITTER: f64 = 0.06;

pub(crate) struct BeatContext<'a> {
    pub spec: &'a StageSpec,
    pub dice: &'a mut Dice,
    /// The stage's difficulty here.
    pub difficulty: f64,
    pub step: Step,
    /// 1 at first, and less each time that the whole stage has to be laid out again.
    pub ease: f64,
    /// How many sketches for this place have failed. Each asks less than the one before.
    pub tried: i32,
    /// The columns that are left.
    pub room: i32,
    /// Whether to draw the smallest of its kind.
    pub is_cramped: bool,
    /// 1 if the stage should climb here, and -1 if it should come down.
    pub heading: i32,
    /// The hills' heights, from the column before this beat on.
    pub hills: &'a [i32],
    /// Whether a twist ends in the longest jump that the stage asks for.
    pub has_peak: bool,
    /// Whether its chasms are pits. If not, they are beds of spikes.
    pub is_over_pits: bool,
    pub lacks: Lacks,
}

/// What the open ground should make up for, after the beats that have come so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lacks {
    /// The columns with no floor that the stage is short of.
    pub air: i32,
    /// Whether it is time for a floor that has room for a patrol.
    pub patrol_floor: bool,
    /// The columns of level ground that a jump from here would lack for its run-up.
    pub run_up: i32,
    /// The lowest and the highest height that keeps to the style's range.
    pub heights: [i32; 2],
}

/// A jump, and what it lands on.
#[derive(Clone, Copy)]
pub(crate) struct PlannedJump {
    pub gap: i32,
    pub height: i32,
    pub width: i32,
}

impl<'a> BeatContext<'a> {
    /// How many sketches of a twist keep its longest jump.
    pub const TRIES_WITH_PEAK: i32 = 3;

    /// So many tiles into the stage.
    pub fn at(spec: &'a StageSpec, dice: &'a mut Dice, tiles: i32, ease: f64, room: i32) -> Self {
        let difficulty = spec.config.difficulty_at(tiles);
        Self {
            spec,
            dice,
            difficulty,
            step: Step::Develop,
            ease,
            tried: 0,
            room,
            is_cramped: false,
            heading: 1,
            hills: &[0],
            has_peak: true,
            is_over_pits: true,
            lacks: Lacks::default(),
        }
    }
}

impl BeatContext<'_> {
    /// The next columns of the hills.
    pub fn rolling(&self, width: i32) -> Sketch {
        let ground = (0..width).map(|x| Some(self.hill_height(x))).collect();
        Sketch { ground, rolled: width as usize, ..Sketch::default() }
    }

    /// The highest ground under some columns of [`rolling`](Self::rolling).
    pub fn highest_ground(&self, x: i32, width: i32) -> i32 {
        (x..x + width).map(|x| self.hill_height(x)).max().unwrap_or(0)
    }

    /// The level ground that a set piece begins with.
    pub fn lip(&self) -> Sketch {
        Sketch::level(self.spec.reach.lip)
    }

    /// The rows that the body needs.
    pub fn tall(&self) -> i32 {
        self.spec.reach.character.cells_tall()
    }

    /// The difficulty of this step of an idea.
    pub fn demand(&self) -> f64 {
        let share = match self.step {
            Step::Introduce => self.difficulty * 0.7,
            Step::Develop => self.difficulty,
            Step::Twist => self.difficulty * 1.1,
        };
        (share * self.ease - 0.15 * f64::from(self.tried)).clamp(0.0, 1.0)
    }

    /// The share of the safe reach to ask for next.
    pub fn effort(&mut self) -> f64 {
        let jitter = EFFORT_JITTER * (2.0 * self.dice.share() - 1.0);
        (LEAST_EFFORT + (1.0 - LEAST_EFFORT) * self.demand() + jitter).min(1.0)
    }

    /// The greatest share of the safe reach that the stage asks for here. It is all of it from difficulty 0.5 on.
    pub fn top_effort(&self) -> f64 {
        (LEAST_EFFORT + 2.0 * (1.0 - LEAST_EFFORT) * self.difficulty).min(1.0) * self.ease
    }

    /// A random number that is nearer to `hardest` the higher the difficulty is. Either of the two may be the greater.
    pub fn ask(&mut self, easiest: i32, hardest: i32) -> i32 {
        let steps = (hardest - easiest).abs();
        let share = self.demand() + 0.7 * (self.dice.share() - 0.5);
        let taken = ((share * f64::from(steps + 1)) as i32).clamp(0, steps);
        easiest + taken * (hardest - easiest).signum()
    }

    /// A random length or count that makes the beat wider. Where there is little room, it is `least`.
    pub fn size(&mut self, least: i32, most: i32) -> i32 {
        let wish = self.dice.between(least, most);
        if self.is_cramped { least } else { wish }
    }

    /// The empty columns of a jump that gains `rise`.
    pub fn gap(&mut self, rise: i32) -> i32 {
        let reach = &self.spec.reach;
        let widest = f64::from(reach.gap) * reach.character.reach_share(rise).min(1.15);
        // A gap needs no air jump where an idea is introduced, or where there is little room.
        let jumps = if self.step == Step::Introduce || self.is_cramped {
            reach.character.envelope.launch_count()
        } else {
            1
        };
        let widest = widest / jumps as f64;
        ((widest * self.effort()).round() as i32)
            .min(widest.round() as i32)
            .max(reach.narrowest_pit())
    }

    /// The height of a jump straight up.
    pub fn hop(&mut self) -> i32 {
        let rise = self.spec.reach.rise;
        ((f64::from(rise) * (0.35 + 0.65 * self.effort())).round() as i32).clamp(1, rise)
    }

    /// A width to land on, from `widest` when easy to `narrowest` when hard, for a body of one tile.
    pub fn landing(&mut self, widest: i32, narrowest: i32) -> i32 {
        let character = &self.spec.reach.character;
        let slides = !character.motor.turns_at_once_in_air();
        self.ask(widest, narrowest + i32::from(slides)) + character.cells_wide() - 1
            + self.tried / 2
    }

    /// A run of jumps, each up to `climb` higher or lower than the last, mostly in the stage's heading.
    /// The last lands on a lip. If it is the peak it is level, and the longest that the stage asks for.
    pub fn leaps(&mut self, count: i32, climb: i32, landings: [i32; 2]) -> Vec<PlannedJump> {
        let reach = &self.spec.reach;
        let climb = climb.min((reach.rise + 1) / 2);
        let mut height = 0;
        let has_peak =
            self.has_peak && self.step == Step::Twist && self.tried < Self::TRIES_WITH_PEAK;
        let leap = |left: i32| {
            let is_peak = has_peak && left == 0;
            let way = if self.dice.chance(0.8) { self.heading } else { -self.heading };
            let rise = if is_peak { 0 } else { way * self.dice.between(climb / 2, climb) };
            let gap = if is_peak {
                ((f64::from(reach.gap) * self.top_effort()).round() as i32)
                    .max(reach.narrowest_pit())
            } else {
                self.gap(rise)
            };
            let width = self.landing(landings[0], landings[1]);
            let runs_up = has_peak
                && left == 1
                && (self.tried > 0 || !reach.character.motor.turns_at_once_in_air());
            height += rise;
            PlannedJump {
                gap,
                height,
                width: if left == 0 {
                    reach.lip
                } else if runs_up {
                    width.max(reach.lip)
                } else {
                    width
                },
            }
        };
        (0..count).rev().map(leap).collect()
    }

    /// Adds columns to jump over at `height`: a pit, or else spikes, or else a ditch.
    pub fn chasm(&self, sketch: Sketch, width: i32, height: i32) -> Sketch {
        if self.spec.has(Need::Pits) && (self.is_over_pits || !self.spec.has(Need::Spikes)) {
            sketch.pit(width)
        } else {
            self.spike_bed(sketch, width, height)
        }
    }

    /// Adds columns of spikes that are sunk below `height`, or a ditch if there are no spikes.
    /// Their tips are a row lower than the edge, since a game's solid spikes would hurt a body that hangs over it.
    pub fn spike_bed(&self, sketch: Sketch, width: i32, height: i32) -> Sketch {
        if !self.spec.has(Need::Spikes) {
            return sketch.floor(width, height - 1);
        }
        let x = sketch.width();
        sketch.floor(width, height - 2).spikes(x, width, height - 2)
    }

    /// How deep a ditch is that the player can jump out of.
    pub fn ditch_depth(&mut self) -> i32 {
        self.dice.between(2, 3).min((self.spec.reach.rise - 1).max(1))
    }

    /// A climb of `height` rows, with at least `fewest` rungs if there is room.
    pub fn climb(&mut self, height: i32, fewest: i32) -> Climb {
        Climb::even(height, self.hop(), fewest)
    }

    /// Rungs of uneven widths within some columns, from a floor at height 0 to a ledge that begins in column `top`.
    pub fn wandering_rungs(&mut self, columns: Range<i32>, top: i32, height: i32) -> Vec<Platform> {
        let stride = (self.spec.reach.gap / 2 + 1 - self.tried).clamp(1, 4);
        let mut heights = self.climb(height, 1).heights();
        lay(Platform { x: top, width: 0, height }, |above| {
            let height = heights.next()?;
            let width = self.spec.ranges.width_near(self.landing(3, 2));
            let shift =
                self.dice.between(1, stride + 1) * if self.dice.chance(0.5) { 1 } else { -1 };
            let fits = |x: &i32| columns.start <= *x && x + width <= columns.end;
            let x = [above.x + shift, above.x - shift].into_iter().find(fits);
            Some(Platform {
                x: x.unwrap_or(above.x.min(columns.end - width).max(columns.start)),
                width,
                height,
            })
        })
    }

    /// The bare columns before and after a beat's platforms, which keep the least gap to the next beat's.
    pub fn margins(&self) -> [i32; 2] {
        let least = self.spec.ranges.gap[0];
        [least / 2, least - least / 2]
    }

    fn hill_height(&self, x: i32) -> i32 {
        self.hills[(x as usize + 1).min(self.hills.len() - 1)] - self.hills[0]
    }
}
