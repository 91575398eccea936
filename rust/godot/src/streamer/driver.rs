//! Carries out a streamer's starts, stops and ticks.
//!
//! The game's handlers run in the middle of this work, and may stop, restart or free the streamer.
//! So it is never left bound while they run, and each step gives `Interrupted` if the run is gone.

use std::rc::Rc;
use std::time::{Duration, Instant};

use foothold_core::RunState;
use godot::classes::node::ProcessMode;
use godot::global::Error;
use godot::prelude::*;

use super::error::StreamError;
use super::plan::Plan;
use super::requests::RunRequest;
use super::space::RunSpace;
use super::window::{Needs, Priority, StreamWindow};
use super::world::{Done, World};
use super::{FootholdStreamer, shift, target};
use crate::actors::FootholdPlayer;
use crate::engine::{announce, is_flushing_physics, later};

/// The run was stopped or begun anew, or the streamer is gone.
struct Interrupted;

pub struct Driver {
    streamer: Gd<FootholdStreamer>,
}

impl Driver {
    pub fn new(streamer: Gd<FootholdStreamer>) -> Self {
        Self { streamer }
    }

    /// Asks for a run from a state, or with None for one from the beginning.
    pub fn start(&mut self, state: Option<RunState>) -> Error {
        self.streamer.bind_mut().requests.was_asked = true;
        let state = state.unwrap_or_else(|| self.streamer.bind().fresh_state());
        let planned = Plan::of(&self.streamer.bind(), state.seed);
        let plan = match planned.and_then(|plan| plan.check_start(&state).map(|()| plan)) {
            Ok(plan) => plan,
            Err(error) => return self.refuse(error),
        };
        for warning in &plan.warnings {
            godot_warn!("{warning}");
        }
        self.streamer.bind_mut().requests.start(plan, state);
        self.catch_up();
        Error::OK
    }

    pub fn stop(&mut self) {
        self.streamer.bind().record_gone();
        self.streamer.bind_mut().requests.stop();
        self.catch_up();
    }

    /// Reports a request that can't be met. A run that is under way goes on.
    pub fn refuse(&mut self, error: StreamError) -> Error {
        let was_halted = self.report(error);
        if self.streamer.is_instance_valid() {
            self.streamer.bind_mut().requests.restore_halt(was_halted);
        }
        Error::ERR_INVALID_PARAMETER
    }

    /// A tick for a position that the game gives.
    pub fn tick(&mut self, position: Vector2) {
        if is_flushing_physics() {
            self.streamer.bind_mut().requests.deferred_tick = position;
            return later(&self.streamer, |streamer| {
                let position = streamer.bind().requests.deferred_tick;
                FootholdStreamer::tick(streamer, position);
            });
        }
        if !self.streamer.bind().requests.was_asked {
            self.start(None);
        }
        if self.streamer.is_instance_valid() {
            self.advance(position);
        }
    }

    /// A tick for the streamer's own target, if it has one.
    pub fn follow_target(&mut self) {
        if self.target_in_tree().is_some() && !self.streamer.bind().requests.was_asked {
            self.start(None);
        }
        if self.streamer.is_instance_valid() {
            self.catch_up();
        }
        if let Some(target) = self.target_in_tree() {
            self.advance(target.get_global_position());
        }
    }

    fn target_in_tree(&self) -> Option<Gd<Node2D>> {
        if !self.streamer.is_instance_valid() || !self.streamer.is_inside_tree() {
            return None;
        }
        self.streamer.bind().get_target().filter(|target| target.is_inside_tree())
    }

    fn node(&self) -> Gd<Node2D> {
        self.streamer.clone().upcast()
    }

    fn space(&self) -> Result<RunSpace, Interrupted> {
        self.streamer.bind().space.clone().ok_or(Interrupted)
    }

    /// Carries out a pending start or stop, as soon as the engine and the present tick allow it.
    fn catch_up(&mut self) {
        if self.streamer.bind().requests.is_working || !self.streamer.is_inside_tree() {
            return;
        }
        if is_flushing_physics() || !self.streamer.is_node_ready() {
            return self.catch_up_later();
        }
        let Some(request) = self.streamer.bind_mut().requests.take_pending() else { return };
        self.work(|driver| {
            driver.remove_world()?;
            match request {
                RunRequest::Start(plan, state) => driver.begin_run(*plan, state),
                RunRequest::Stop => Ok(()),
            }
        });
    }

    fn catch_up_later(&self) {
        later(&self.streamer, |streamer| Self::new(streamer).catch_up());
    }

    fn advance(&mut self, position: Vector2) {
        let is_ready =
            self.streamer.bind().world.is_some() && self.streamer.bind().requests.can_advance();
        if is_ready && position.is_finite() {
            self.work(|driver| {
                let tiles = driver.space()?.tiles_at(&driver.node(), position);
                driver.serve(tiles, None)
            });
        }
    }

    fn work(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Interrupted>) {
        self.streamer.bind_mut().requests.is_working = true;
        // An interruption only ends this work. Whatever caused it is pending, or has been reported.
        work(self).ok();
        if self.streamer.is_instance_valid() {
            self.streamer.bind_mut().requests.is_working = false;
            // This waits for the end of the frame, so that a handler that restarts the run in each
            // start can't hang the game.
            if self.streamer.bind().requests.has_pending() {
                self.catch_up_later();
            }
        }
    }

    fn remove_world(&mut self) -> Result<(), Interrupted> {
        let loaded = self.streamer.bind().get_loaded_segments().to_vec();
        for index in loaded {
            self.emit_for_segment("segment_unloading", index)?;
        }
        let old = self.streamer.bind_mut().world.take();
        for mut node in old.into_iter().flat_map(World::into_nodes) {
            self.streamer.remove_child(&node);
            node.queue_free();
        }
        Ok(())
    }

    /// The segment that the run begins in lies at the origin.
    fn begin_run(&mut self, plan: Plan, state: RunState) -> Result<(), Interrupted> {
        let index = state.segment;
        let prewarmed = StreamWindow::of(&self.streamer.bind()).prewarmed_segments();
        let last_prewarmed = (index + prewarmed).min(plan.run.segment_count()) - 1;
        let plan = Rc::new(plan);
        let mut streamer = self.streamer.bind_mut();
        streamer.progress.begin(state);
        streamer.space = Some(RunSpace { plan: plan.clone(), origin: index, rows: 0 });
        let chapter = streamer.world.insert(World::default()).chapters.now(&plan, index);
        drop(streamer);

        let first = chapter.and_then(|chapter| {
            plan.build_for(chapter.segment(index).clone(), plan.run.stage_of(index))
        });
        let first = first.map_err(|error| self.fail(error))?;
        let space = RunSpace { plan, origin: index, rows: first.blueprint.level().grid.height() };
        let start =
            self.streamer.get_global_transform() * first.scale().pixels(first.blueprint.start());
        let tiles = space.tiles_at(&self.node(), start);
        self.streamer.bind_mut().space = Some(space);
        self.streamer.bind_mut().progress.distance = tiles;
        self.limit_camera();
        let player = self.streamer.bind().get_target();
        target::place(&self.node(), player, first);
        self.serve(tiles, Some(last_prewarmed))
    }

    /// Builds at once what is near `tiles` into the run, and up to the segment `last_prewarmed`.
    /// Then it does other work until the frame's budget is used up.
    fn serve(&mut self, tiles: f64, last_prewarmed: Option<i64>) -> Result<(), Interrupted> {
        let began = Instant::now();
        let mut needs =
            StreamWindow::of(&self.streamer.bind()).needs_at(&self.space()?.plan, tiles);
        if let Some(last) = last_prewarmed {
            needs.urgent = *needs.urgent.start()..=last.max(*needs.urgent.end());
        }
        self.streamer.bind_mut().progress.move_to(tiles, needs.here);
        self.shift_if_far(needs.here)?;
        while self.step(&needs, Priority::Urgent)? {}
        self.limit_camera();
        self.keep_respawn_near(needs.here);
        self.show_stage_of(needs.here)?;
        if let Some(world) = &mut self.streamer.bind_mut().world {
            world.keep_awake(&needs.awake);
        }
        let budget_ms = self.streamer.bind().frame_budget_ms.clamp(0.0, 1000.0);
        let budget = Duration::from_secs_f64(budget_ms / 1000.0);
        while self.step(&needs, Priority::WithinBudget)? && began.elapsed() < budget {}
        Ok(())
    }

    /// Does one piece of work, and tells whether there may be more to do.
    fn step(&mut self, needs: &Needs, priority: Priority) -> Result<bool, Interrupted> {
        if self.streamer.bind().requests.has_pending() {
            return Err(Interrupted);
        }
        let space = self.space()?;
        let state = self.streamer.bind().progress.state().clone();
        let hook = self.streamer.bind().spawn_hook.clone();
        let node = self.node();
        let done =
            self.with_world(|world| world.step(&node, &space, needs, priority, &state, &hook))?;
        match done.map_err(|error| self.fail(error))? {
            Done::Nothing | Done::Enough => return Ok(false),
            Done::Something => {}
            Done::Loaded(index) => self.emit_for_segment("segment_loaded", index)?,
            Done::Unloading(index) => self.unload(index)?,
        }
        Ok(true)
    }

    /// Takes the world out of the streamer for `work`, in which the game's code may run.
    fn with_world<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> Result<T, Interrupted> {
        let mut world = self.streamer.bind_mut().world.take().ok_or(Interrupted)?;
        let result = work(&mut world);
        if !self.streamer.is_instance_valid() {
            return Err(Interrupted);
        }
        self.streamer.bind_mut().world = Some(world);
        Ok(result)
    }

    fn unload(&mut self, index: i64) -> Result<(), Interrupted> {
        self.streamer.bind().record_gone();
        if self.streamer.bind().get_loaded_segments().contains(index) {
            self.emit_for_segment("segment_unloading", index)?;
        }
        let node = self.streamer.bind_mut().world.as_mut().and_then(|world| world.unload(index));
        if let Some(mut node) = node {
            // It gives up its name, since the segment may be loaded again before this node is
            // freed.
            let name = format!("Leaving{}", node.instance_id().to_i64());
            node.set_name(&name);
            node.set_process_mode(ProcessMode::DISABLED);
            node.hide();
        }
        Ok(())
    }

    fn show_stage_of(&mut self, index: i64) -> Result<(), Interrupted> {
        let space = self.space()?;
        let stage = space.plan.run.stage_of(index);
        let node = self.node();
        self.with_world(|world| world.backdrops.show(&node, &space, stage))?;
        let has_changed = self.streamer.bind_mut().progress.enter_stage(stage);
        if has_changed {
            self.emit("stage_changed", &[(stage as i64).to_variant()])?;
        }
        Ok(())
    }

    fn limit_camera(&self) {
        let streamer = self.streamer.bind();
        if let Some(space) = &streamer.space
            && streamer.limits_camera
            && streamer.world.is_some()
        {
            target::limit_camera(&self.node(), space);
        }
    }

    /// Moves a respawn position that is beyond what is loaded to the entry of the player's segment.
    fn keep_respawn_near(&self, here: i64) {
        let streamer = self.streamer.bind();
        let Some(Ok(mut player)) = streamer.get_target().map(Gd::try_cast::<FootholdPlayer>) else {
            return;
        };
        let (Some(space), Some(segment)) = (&streamer.space, streamer.segment(here)) else {
            return;
        };
        let respawn_tiles = space.tiles_at(&self.node(), target::respawn_position(&player));
        let farthest = streamer.behind_tiles.max(2 * segment.columns.len() as i64);
        if (streamer.progress.distance - respawn_tiles).abs() > farthest as f64 {
            target::set_respawn_position(&mut player, segment.entry_position());
        }
    }

    fn shift_if_far(&mut self, here: i64) -> Result<(), Interrupted> {
        let old = self.space()?;
        let tiles_from_origin = (here - old.origin).abs() * old.plan.run.segment_tiles;
        if !StreamWindow::of(&self.streamer.bind()).shifts_at(tiles_from_origin) {
            return Ok(());
        }
        let pixels = old.width_of(old.origin - here);
        let offset =
            self.streamer.get_global_transform().basis_xform(Vector2::new(pixels as f32, 0.0));
        let space = RunSpace { origin: here, ..old };
        let segments = self.streamer.bind().world.as_ref().ok_or(Interrupted)?.segment_nodes();
        let player = self.streamer.bind().get_target();
        self.streamer.bind_mut().space = Some(space.clone());

        let camera = shift::CameraState::of(&self.node());
        // The limits move first, since the old ones would hold the camera back.
        self.limit_camera();
        shift::shift(&self.node(), segments, player, offset);
        self.settle(&space);
        self.emit("origin_shifted", &[offset.to_variant()])?;
        if let Some(camera) = camera {
            camera.go_on(offset);
        }
        // The backdrop is placed by the camera, which has only now come to its new place.
        self.settle(&space);
        Ok(())
    }

    fn settle(&mut self, space: &RunSpace) {
        if let Some(world) = &mut self.streamer.bind_mut().world {
            world.settle(space);
        }
    }

    fn emit_for_segment(&self, signal: &str, index: i64) -> Result<(), Interrupted> {
        let markers = self.streamer.bind().get_markers(index);
        self.emit(signal, &[index.to_variant(), markers.to_variant()])
    }

    fn emit(&self, signal: &str, arguments: &[Variant]) -> Result<(), Interrupted> {
        announce(&self.streamer, signal, arguments);
        if self.streamer.is_instance_valid() && self.streamer.is_inside_tree() {
            Ok(())
        } else {
            Err(Interrupted)
        }
    }

    fn fail(&mut self, error: StreamError) -> Interrupted {
        self.report(error);
        Interrupted
    }

    /// Halts the run, and tells whether it was halted before.
    fn report(&mut self, error: StreamError) -> bool {
        godot_error!("{error}");
        let message = error.to_string();
        let was_halted = self.streamer.bind_mut().requests.fail(error);
        announce(&self.streamer, "failed", &[message.to_variant()]);
        was_halted
    }
}
