//! The one thread for background work. It keeps its generator from one task to the next, so only a
//! game's first map has to simulate the jump.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;

use foothold_core::Generator;
use foothold_core::work::{self, Cancellation};

use super::{Steps, Work};
use crate::engine::with_lasting;

type Order = (Work, Cancellation);

/// It is kept with the scene tree, and its thread starts with the first task.
#[derive(Default)]
pub struct Worker {
    thread: Option<(Sender<Order>, JoinHandle<()>)>,
    /// Set once the system has refused a thread.
    pub is_unavailable: bool,
}

/// Gives the work back if there is no worker: off the main thread, with no scene tree, or on a
/// system that starts no thread.
pub(super) fn hand_over(work: Work, cancellation: &Cancellation) -> Result<(), Work> {
    match with_lasting(Worker::orders).flatten() {
        Some(orders) => orders.send((work, cancellation.clone())).map_err(|refused| refused.0.0),
        None => Err(work),
    }
}

impl Worker {
    fn orders(&mut self) -> Option<Sender<Order>> {
        if self.thread.is_none() && !self.is_unavailable {
            let (sender, orders) = channel();
            let thread = std::thread::Builder::new().name("foothold".into());
            self.thread = thread.spawn(move || serve(&orders)).ok().map(|thread| (sender, thread));
            self.is_unavailable = self.thread.is_none();
        }
        self.thread.as_ref().filter(|_| !self.is_unavailable).map(|(sender, _)| sender.clone())
    }
}

impl Drop for Worker {
    /// A thread must not outlive the library whose code it runs.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

/// The tasks get a step each in turn, so that a long stage does not keep a run's next chapter
/// waiting.
fn serve(orders: &Receiver<Order>) {
    let generator = Generator::default();
    let mut tasks: Vec<(Steps, Cancellation)> = Vec::new();
    loop {
        let order =
            if tasks.is_empty() { orders.recv().map_err(Into::into) } else { orders.try_recv() };
        match order {
            Ok((work, cancellation)) => tasks.push((work(generator.clone()), cancellation)),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return,
        }
        tasks.retain_mut(|(steps, cancellation)| {
            let has_more_steps = async { work::step(steps.as_mut()).is_none() };
            let step = || generator.finish_unless_cancelled(cancellation, has_more_steps);
            // A task that panics is dropped, which tells its owner. The others go on.
            matches!(catch_unwind(AssertUnwindSafe(step)), Ok(Some(true)))
        });
    }
}
