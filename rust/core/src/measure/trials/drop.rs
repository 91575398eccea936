//! Tries whether down and jump falls through a one-way platform.

use super::Bench;
use crate::measure::{Floor, Order};
use crate::released::Buttons;

impl Bench {
    pub async fn drop_through(&mut self) {
        let mut depth = 0.0;
        if self.rig.rest_on(Floor::OneWay).await {
            for tick in 0..self.rig.ticks(2.0) {
                let buttons = Buttons { direction: 0.0, jump: tick == 0, down: tick == 0 };
                depth += if depth < 1.0 {
                    self.rig
                        .tick(Order { buttons, floor: Floor::OneWay, lift_to: None })
                        .await
                        .moved
                        .y
                } else {
                    0.0
                };
            }
        }
        self.profile.can_drop_through = depth >= 1.0;
    }
}
