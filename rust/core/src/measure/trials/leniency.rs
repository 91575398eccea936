//! Measures how late after an edge, and how early before a landing, a press of jump still works.

use super::{Bench, LONGEST_COMFORT, MOST_AIR_JUMPS};
use crate::measure::rig::held;
use crate::measure::{Floor, Order};
use crate::released::Buttons;

impl Bench {
    /// How many jumps it has so many ticks after the floor has gone.
    async fn jumps_after(&mut self, ticks: usize) -> usize {
        self.rig.rest_on(Floor::Solid).await;
        for _ in 0..ticks {
            self.rig.in_the_air(Buttons::default()).await;
        }
        self.climb().await.len()
    }

    /// Whether a press so many ticks before the landing gives a jump.
    async fn remembers(&mut self, ticks: usize) -> bool {
        self.spend_jumps().await;
        self.rig.hold(Buttons::default(), 0.1, true).await;
        for _ in 1..ticks {
            self.rig.in_the_air(held(0.0, true)).await;
        }
        self.rig
            .tick(Order { buttons: held(0.0, true), floor: Floor::Solid, lift_to: Some(0.001) })
            .await;
        self.rig
            .hold(held(0.0, true), 0.1, false)
            .await
            .iter()
            .any(|sample| sample.moved.y < -0.5 * sample.seconds)
    }

    pub async fn coyote_time_and_buffer(&mut self) {
        let longest = self.rig.ticks(LONGEST_COMFORT);
        let late = self.jumps_after(longest + 2).await;
        let mut coyote = 0;
        let mut buffer = 0;
        while coyote < longest && self.jumps_after(coyote + 1).await > late {
            coyote += 1;
        }
        while buffer < longest
            && (self.profile.air_jumps as usize) < MOST_AIR_JUMPS
            && self.remembers(buffer + 1).await
        {
            buffer += 1;
        }
        [self.profile.coyote_time, self.profile.jump_buffer_time] =
            [coyote, buffer].map(|ticks| (ticks as f64 * self.rig.dt).min(LONGEST_COMFORT));
    }
}
