//! How far the player has got in a run, and what it has collected or defeated.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foothold_core::RunState;

use crate::engine::random_seed;

#[derive(Default)]
pub struct RunProgress {
    /// It is shared, since a spawn hook may change it while a segment is being built.
    state: Rc<RefCell<RunState>>,
    /// How many tiles into the run the player was in the last tick.
    pub distance: f64,
    /// The stage that was last announced.
    stage: Option<usize>,
    /// The next run's seed, if the streamer's is -1.
    next_seed: OnceCell<i64>,
}

impl RunProgress {
    pub fn begin(&mut self, state: RunState) {
        self.state.replace(state);
        self.next_seed.take();
        self.stage = None;
    }

    pub fn state(&self) -> &Rc<RefCell<RunState>> {
        &self.state
    }

    /// A random seed that stays the same until a run begins.
    pub fn next_seed(&self) -> i64 {
        *self.next_seed.get_or_init(random_seed)
    }

    pub fn move_to(&mut self, tiles: f64, segment: i64) {
        self.distance = tiles;
        let mut state = self.state.borrow_mut();
        state.segment = segment;
        state.farthest_tiles = state.farthest_tiles.max(tiles);
    }

    /// Tells whether it is another stage than before.
    pub fn enter_stage(&mut self, stage: usize) -> bool {
        self.stage.replace(stage) != Some(stage)
    }

    pub fn mark_gone(&self, ids: impl IntoIterator<Item = i64>) {
        self.state.borrow_mut().gone.extend(ids);
    }
}
