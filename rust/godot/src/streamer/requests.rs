//! Checks what a game asks of a streamer.

use std::rc::Rc;

use foothold_core::{Point, Run, RunState};
use godot::global::Error;
use godot::prelude::*;

use super::FootholdStreamer;
use crate::engine::global_transform_of;
use crate::resources::MapBlueprint;
use crate::units::point_vector;

impl FootholdStreamer {
    /// Asks for a run from a state, or for the first one.
    pub(super) fn request(mut this: Gd<Self>, state: Option<RunState>) -> Error {
        this.bind_mut().was_told = true;
        let planned = this.bind().planned(state);
        let (plan, state) = match planned {
            Ok(planned) => planned,
            Err(message) => return Self::refuse(this, message),
        };
        plan.warnings.iter().for_each(|warning| godot_warn!("{warning}"));
        {
            let mut streamer = this.bind_mut();
            (streamer.pending, streamer.has_failed, streamer.last_error) =
                (Some(Some((plan, state))), false, GString::new());
        }
        Self::catch_up(this);
        Error::OK
    }

    fn planned(&self, state: Option<RunState>) -> Result<(super::Plan, RunState), String> {
        let state = state.unwrap_or_else(|| RunState {
            seed: self.get_run_seed(),
            segment_tiles: self.segment_tiles,
            ..RunState::default()
        });
        let plan = self.plan(state.seed)?;
        let (count, tiles) = (plan.run.segment_count(), plan.run.segment_tiles);
        if state.segment_tiles != tiles {
            Err(format!(
                "the run was saved with segment_tiles {}, and the streamer has {tiles}: set it back",
                state.segment_tiles
            ))
        } else if !(0..count).contains(&state.segment) {
            Err(format!(
                "there is no segment {} in this run: use 0 to {}",
                state.segment,
                count - 1
            ))
        } else {
            Ok((plan, state))
        }
    }

    /// A run that is under way goes on.
    pub(super) fn refuse(mut this: Gd<Self>, message: String) -> Error {
        let had_failed = this.bind().has_failed;
        Self::fail(&this, &message);
        if this.is_instance_valid() {
            this.bind_mut().has_failed = had_failed;
        }
        Error::ERR_INVALID_PARAMETER
    }

    pub(super) fn follow_target(this: Gd<Self>) {
        let target = |this: &Gd<Self>| {
            this.is_instance_valid()
                .then(|| this.bind().get_target())
                .flatten()
                .filter(|target| target.is_inside_tree() && this.is_inside_tree())
        };
        if target(&this).is_some() && !this.bind().was_told {
            Self::request(this.clone(), None);
        }
        if this.is_instance_valid() {
            Self::catch_up(this.clone());
        }
        target(&this)
            .into_iter()
            .for_each(|target| Self::advance(this.clone(), target.get_global_position()));
    }

    pub(super) fn look_up(&mut self, index: i64) -> Result<Gd<MapBlueprint>, String> {
        let built = self.world.as_ref().and_then(|world| world.chapters.holding(index));
        if let Some(chapter) = built {
            return Ok(MapBlueprint::from_core(
                chapter.segments[(index - chapter.indices.start) as usize].clone(),
            ));
        }
        let run: Run = match self.plan.as_ref().filter(|_| self.is_running()) {
            Some(plan) => plan.run.clone(),
            None => self.plan(self.get_run_seed())?.run,
        };
        let known = self
            .looked_up
            .take()
            .filter(|(known, chapter)| *known == run && chapter.indices.contains(&index));
        let chapter = known
            .map_or_else(|| run.chapter(index), |known| Ok(known.1))
            .map_err(|error| error.to_string())?;
        let segment = chapter.segments[(index - chapter.indices.start) as usize].clone();
        self.looked_up = Some((run, chapter));
        Ok(MapBlueprint::from_core(segment))
    }

    pub(super) fn entry_of(&mut self, index: i64) -> Result<Vector2, String> {
        let feet = self.look_up(index)?.bind().to_core()?.proof().start();
        let running = self.plan.clone().filter(|_| self.is_running());
        let origin = if running.is_some() { self.origin } else { 0 };
        let plan = running.map_or_else(|| self.plan(self.get_run_seed()).map(Rc::new), Ok)?;
        let tiles = Point::new(((index - origin) * plan.run.segment_tiles) as f64 + feet.x, feet.y);
        Ok(global_transform_of(&self.to_gd().upcast()) * (point_vector(tiles) * plan.tile()))
    }

    pub fn is_running(&self) -> bool {
        self.plan.is_some() && (self.world.is_some() || self.is_working)
    }
}
