//! Which dungeon is being played, and which saved state is waiting to be.

use foothold_core::dungeon::Progress;
use godot::prelude::*;

use super::Playthrough;
use crate::resources::FootholdDungeonBlueprint;

#[derive(Default)]
pub struct PlaySession {
    play: Option<Playthrough>,
    /// A loaded state, for the dungeon that the applier is about to build.
    resumed: Option<(Gd<FootholdDungeonBlueprint>, Progress)>,
}

impl PlaySession {
    /// None too if the built map has been freed.
    pub fn playing(&self) -> Option<&Playthrough> {
        self.play.as_ref().filter(|play| play.root.is_instance_valid())
    }

    pub fn playing_mut(&mut self) -> Option<&mut Playthrough> {
        self.play.as_mut().filter(|play| play.root.is_instance_valid())
    }

    /// The last play, even if its map has been freed.
    pub fn last_play(&self) -> Option<&Playthrough> {
        self.play.as_ref()
    }

    pub fn last_play_mut(&mut self) -> Option<&mut Playthrough> {
        self.play.as_mut()
    }

    pub fn begin(&mut self, play: Playthrough) {
        self.play = Some(play);
    }

    pub fn end(&mut self) -> Option<Playthrough> {
        self.play.take()
    }

    pub fn resume_once_built(&mut self, map: Gd<FootholdDungeonBlueprint>, progress: Progress) {
        self.resumed = Some((map, progress));
    }

    /// The loaded state, if it is for this dungeon.
    pub fn take_resumed(&mut self, built: &Gd<FootholdDungeonBlueprint>) -> Option<Progress> {
        self.resumed.take_if(|(map, _)| map == built).map(|(_, progress)| progress)
    }

    /// Checks a room's index from a script, and logs an error if there is no such room.
    pub fn known_room(&self, index: i64) -> Option<usize> {
        known("room", index, self.playing().map(|play| play.map.rooms().len()))
    }

    /// Checks a door's index in the same way.
    pub fn known_door(&self, index: i64) -> Option<usize> {
        known("door", index, self.playing().map(|play| play.map.doors().len()))
    }
}

pub const NO_PLAY: &str =
    "no dungeon is being played: set applier, and call generate() or wait for started";

fn known(what: &str, index: i64, count: Option<usize>) -> Option<usize> {
    match count {
        Some(count) if (0..count as i64).contains(&index) => return Some(index as usize),
        Some(count) => godot_error!("there is no {what} {index}: use 0 to {}", count - 1),
        None => godot_error!("{NO_PLAY}"),
    }
    None
}
