//! Lets the trials be written as a script that waits for each tick.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use super::{Floor, Order, Sample};
use crate::released::Buttons;

/// The height at which a body is kept while it falls without end, in tiles.
const HOVER: f64 = 2.0;

#[derive(Default)]
pub(super) struct Exchange {
    pub order: Order,
    pub sample: Option<Sample>,
    pub progress: f64,
}

pub(super) struct Rig {
    exchange: Rc<RefCell<Exchange>>,
    /// The length of the last tick, in seconds.
    pub dt: f64,
}

pub(super) fn held(direction: f64, jump: bool) -> Buttons {
    Buttons { direction, jump, down: false }
}

impl Rig {
    pub fn new(exchange: Rc<RefCell<Exchange>>) -> Self {
        Self { exchange, dt: 1.0 / 60.0 }
    }

    pub fn report(&self, progress: f64) {
        self.exchange.borrow_mut().progress = progress;
    }

    pub fn ticks(&self, seconds: f64) -> usize {
        (seconds / self.dt).round() as usize
    }

    pub async fn tick(&mut self, order: Order) -> Sample {
        self.exchange.replace_with(|exchange| Exchange {
            order,
            sample: None,
            progress: exchange.progress,
        });
        let sample = std::future::poll_fn(|_| {
            self.exchange.borrow_mut().sample.take().map_or(Poll::Pending, Poll::Ready)
        })
        .await;
        self.dt = sample.seconds;
        sample
    }

    pub async fn over_floor(&mut self, buttons: Buttons) -> Sample {
        self.tick(Order { buttons, ..Order::default() }).await
    }

    pub async fn in_the_air(&mut self, buttons: Buttons) -> Sample {
        self.tick(Order { buttons, floor: Floor::Gone, lift_to: Some(HOVER) }).await
    }

    /// Holds buttons for some seconds, and gives the samples.
    pub async fn hold(
        &mut self,
        buttons: Buttons,
        seconds: f64,
        is_in_the_air: bool,
    ) -> Vec<Sample> {
        let mut samples = Vec::new();
        for _ in 0..self.ticks(seconds) {
            samples.push(if is_in_the_air {
                self.in_the_air(buttons).await
            } else {
                self.over_floor(buttons).await
            });
        }
        samples
    }

    /// Tells whether the body came to rest on the floor.
    pub async fn rest_on(&mut self, floor: Floor) -> bool {
        let mut still = 0;
        for tick in 0..self.ticks(20.0) {
            let sample = self
                .tick(Order { floor, lift_to: (tick == 0).then_some(0.05), ..Order::default() })
                .await;
            still = if sample.on_floor && sample.moved.x.abs() < 0.01 * self.dt {
                still + 1
            } else {
                0
            };
            // Long enough for a landing's pause to end.
            if still > self.ticks(0.6) {
                return true;
            }
        }
        false
    }
}
