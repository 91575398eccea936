//! Counts the jumps in mid-air, and measures their strength.

use super::{Bench, MOST_AIR_JUMPS, TAP};
use crate::measure::Floor;
use crate::measure::fit::{simulated, solve};
use crate::measure::rig::held;
use crate::released::{Buttons, JumpProfile};

impl Bench {
    /// Presses jump at each peak while that lifts the body, and gives the height of each lift.
    pub async fn climb(&mut self) -> Vec<f64> {
        let mut heights = Vec::new();
        while heights.len() <= MOST_AIR_JUMPS {
            let mut height = 0.0;
            for tick in 0..self.rig.ticks(15.0) {
                let rise = -self.rig.in_the_air(held(0.0, true)).await.moved.y;
                height += rise.max(0.0);
                if rise <= 0.0 && tick >= TAP {
                    break;
                }
            }
            self.rig.in_the_air(Buttons::default()).await;
            if height < 0.01 {
                break;
            }
            heights.push(height);
        }
        heights
    }

    /// Jumps, and then makes every air jump. Gives the height of each of those.
    pub async fn spend_jumps(&mut self) -> Vec<f64> {
        self.rig.rest_on(Floor::Solid).await;
        for tick in 0..self.rig.ticks(15.0) {
            if self.rig.over_floor(held(0.0, true)).await.moved.y >= 0.0
                && tick >= self.rig.ticks(0.15)
            {
                break;
            }
        }
        self.rig.in_the_air(Buttons::default()).await;
        self.climb().await
    }

    pub async fn air_jumps(&mut self) {
        let heights = self.spend_jumps().await;
        let Some(least) = heights.iter().copied().reduce(f64::min) else { return };
        let height_with = |scale: f64| {
            simulated(
                &JumpProfile { jump_speed: self.profile.jump_speed * scale, ..self.profile },
                usize::MAX,
            )
            .0
        };
        let scale = solve([0.0, 2.0], height_with, least);
        if scale >= 0.2 {
            self.profile.air_jumps = heights.len().min(MOST_AIR_JUMPS) as i64;
            self.profile.air_jump_scale = scale;
        }
    }
}
