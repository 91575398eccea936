//! What a character's skills add to its reach, in whole cells.

use super::Reach;
use crate::abilities::AbilitySet;
use crate::generation::sketch::{Fill, Sketch};

/// By so many columns a landing juts out from the wall under it, if the character could catch that wall.
const OVERHANG: i32 = 3;
/// The longest run-up that is built before a sprint's jump.
const LONGEST_RUN_UP: f64 = 12.0;

/// Each size is 0 for a skill that a route may not use, or that gets no farther than a jump.
#[derive(Clone, Copy, Default)]
pub(crate) struct SkillReach {
    /// The widest gaps.
    pub dash_gap: i32,
    pub sprint_gap: i32,
    /// The rows by which the far side of a dash's gap is lower. A dash from the floor could catch on
    /// a side that is level with it.
    pub dash_drop: i32,
    /// The narrowest gap that no jump clears, even with coyote time and no margin.
    pub unjumpable_gap: i32,
    /// The level ground before a sprint's jump.
    pub sprint_lip: i32,
    /// The lowest wall that takes a wall jump.
    pub wall: i32,
    /// Whether wall jumps get up one that has no other across from it.
    pub climbs_one_wall: bool,
    overhang: i32,
}

impl SkillReach {
    pub fn measure(reach: &Reach) -> Self {
        let character = &reach.character;
        let skills = character.skills;
        if skills.is_empty() {
            return Self::default();
        }
        let movement = &character.movement;
        let dash = &character.motor.abilities.dash;
        let sprinter = character.sprinter().map(|sprinter| &sprinter.motor);
        let run_up = sprinter.map_or(0.0, |motor| motor.run_up().min(LONGEST_RUN_UP));
        let mut own = Self {
            unjumpable_gap: reach.unjumpable_gap(),
            sprint_lip: reach.lip.max(reach.footing + 1 + run_up as i32),
            dash_drop: i32::from(movement.added.air_dashes == 0),
            overhang: if movement.notices_walls() { OVERHANG } else { 0 },
            ..Self::default()
        };
        let widest = |skill: AbilitySet, lip: i32, drop: i32, most: f64| {
            let holds = |gap: &i32| {
                let pit = Sketch::level(lip).pit(*gap);
                reach.holds_with(&own.landing(pit, lip, -drop), skill)
            };
            (reach.gap + 1..=most as i32)
                .rev()
                .filter(|_| skills.has(skill))
                .find(holds)
                .unwrap_or(0)
        };
        let safe = movement.safe_distance() + movement.body_size[0];
        let added = &movement.added;
        let sprinted = safe * added.sprint_speed / movement.run_speed;
        let dashed = safe + added.dash_speed * added.dash_time * movement.safety_margin + 1.0;
        [own.sprint_gap, own.dash_gap] = [
            widest(AbilitySet::SPRINT, own.sprint_lip, 0, sprinted),
            widest(AbilitySet::DASH, reach.lip, own.dash_drop, dashed),
        ];
        if skills.has(AbilitySet::WALL_JUMP) {
            let dashed_up = if skills.has(AbilitySet::DASH) { dash.highest_rise() } else { 0.0 };
            own.wall = reach.unjumpable() + dashed_up.ceil() as i32;
            let lone_wall = Sketch::level(2 * reach.lip).floor(reach.lip, own.wall + 1);
            own.climbs_one_wall = reach.holds_with(&lone_wall, AbilitySet::WALL_JUMP);
        }
        own
    }

    /// Adds the floor at the far side of a pit. A player who falls short finds no wall within reach under it.
    pub fn landing(&self, sketch: Sketch, width: i32, height: i32) -> Sketch {
        self.ledge_over(sketch, None, [height - 1, height]).floor(width, height)
    }

    /// Adds the columns of a rock that juts out between two heights, over a pit or else over a floor.
    pub fn ledge_over(&self, sketch: Sketch, floor: Option<i32>, heights: [i32; 2]) -> Sketch {
        let x = sketch.width();
        let below = match floor {
            Some(height) => sketch.floor(self.overhang, height),
            None => sketch.pit(self.overhang),
        };
        below.slab(Fill::Rock, x, self.overhang, heights)
    }
}
