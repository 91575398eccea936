//! Access to a dungeon's play for code that emits signals.
//!
//! Any handler may end the play, begin another or free the node. So the node is bound only briefly,
//! and each step of the play gives None once the play that it began with is gone.

use std::ops::Deref;

use godot::prelude::*;

use super::session::PlaySession;
use super::{FootholdDungeon, Playthrough};
use crate::engine::announce;

pub struct PlayHandle(Gd<FootholdDungeon>);

impl Deref for PlayHandle {
    type Target = Gd<FootholdDungeon>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl PlayHandle {
    pub fn new(dungeon: Gd<FootholdDungeon>) -> Self {
        Self(dungeon)
    }

    /// The node must not have been freed.
    pub fn with_session<T>(&self, action: impl FnOnce(&mut PlaySession) -> T) -> T {
        action(&mut self.0.clone().bind_mut().session)
    }

    /// None if the node is freed, or no dungeon is being played.
    pub fn with_play<T>(&self, action: impl FnOnce(&mut Playthrough) -> T) -> Option<T> {
        if !self.0.is_instance_valid() {
            return None;
        }
        self.with_session(|session| session.playing_mut().map(action))
    }

    /// Emits a signal. Gives None if a handler has ended the play, or has moved it to another room.
    pub fn emit(&self, signal: &str, arguments: &[Variant]) -> Option<()> {
        let map_and_room = |play: &mut Playthrough| (play.root.instance_id(), play.progress.room);
        let before = self.with_play(map_and_room)?;
        announce(&self.0, signal, arguments);
        (self.with_play(map_and_room)? == before).then_some(())
    }
}
