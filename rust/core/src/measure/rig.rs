//! Lets the trials be written as a script that waits for each tick.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use super::{Failure, Floor, Measurement, Order, RoomSetup, Sample};
use crate::released::Buttons;
use crate::work;

/// The height at which a body is kept while it falls without end, in tiles.
pub(super) const HOVER: f64 = 2.0;

#[derive(Default)]
struct Exchange {
    setup: RoomSetup,
    sample: Option<Sample>,
    progress: f64,
    interim: Option<Measurement>,
}

/// A script of trials, as its room sees it.
pub(super) struct TrialRun<T> {
    exchange: Rc<RefCell<Exchange>>,
    script: Pin<Box<dyn Future<Output = Result<T, Failure>>>>,
}

impl<T> TrialRun<T> {
    pub fn new<F: Future<Output = Result<T, Failure>> + 'static>(
        script: impl FnOnce(Rig) -> F,
    ) -> Self {
        let exchange = Rc::default();
        let rig = Rig { exchange: Rc::clone(&exchange), dt: 1.0 / 60.0 };
        Self { script: Box::pin(script(rig)), exchange }
    }

    pub fn step(&mut self, sample: Sample) -> ControlFlow<Result<T, Failure>, RoomSetup> {
        self.exchange.borrow_mut().sample = Some(sample);
        match work::step(self.script.as_mut()) {
            Some(outcome) => ControlFlow::Break(outcome),
            None => ControlFlow::Continue(self.exchange.borrow().setup),
        }
    }

    pub fn progress(&self) -> f64 {
        self.exchange.borrow().progress
    }

    pub fn interim(&self) -> Option<Measurement> {
        self.exchange.borrow().interim.clone()
    }
}

/// The room, as a script of trials sees it.
pub(super) struct Rig {
    exchange: Rc<RefCell<Exchange>>,
    /// The length of the last tick, in seconds.
    pub dt: f64,
}

pub(super) fn held(direction: f64, jump: bool) -> Buttons {
    Buttons { direction, jump, down: false }
}

impl Rig {
    pub fn keep(&self, interim: Measurement) {
        self.exchange.borrow_mut().interim = Some(interim);
    }

    pub fn report(&self, progress: f64) {
        self.exchange.borrow_mut().progress = progress;
    }

    pub fn ticks(&self, seconds: f64) -> usize {
        (seconds / self.dt).round() as usize
    }

    pub async fn tick(&mut self, Order { buttons, floor, lift_to }: Order) -> Sample {
        self.tick_with(RoomSetup { input: buttons.into(), floor, lift_to, ..RoomSetup::default() })
            .await
    }

    pub async fn tick_with(&mut self, setup: RoomSetup) -> Sample {
        self.exchange.borrow_mut().setup = setup;
        self.exchange.borrow_mut().sample = None;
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
