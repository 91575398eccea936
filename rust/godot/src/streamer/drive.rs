//! What a streamer does in a tick. It is never bound while the game's code runs, and a handler may stop or free it.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::prelude::*;

use super::world::{Done, Needs, World};
use super::{FootholdStreamer, shift};
use crate::engine::{announce, is_flushing_physics, later};

/// The ground within this many tiles of the player is built at once.
const URGENT_TILES: f64 = 12.0;
const KEPT_TILES: RangeInclusive<i64> = URGENT_TILES as i64..=10_000;
const PREWARMED: RangeInclusive<i64> = 1..=64;

fn within(range: RangeInclusive<i64>, value: i64) -> i64 {
    value.clamp(*range.start(), *range.end())
}

/// The run was stopped or begun anew, or the streamer is gone.
pub struct Interrupted;

impl FootholdStreamer {
    /// Carries out a start or a stop, now if the engine and the present tick allow it.
    pub(super) fn catch_up(mut this: Gd<Self>) {
        if this.bind().is_working || !this.is_inside_tree() {
            return;
        } else if is_flushing_physics() || !this.is_node_ready() {
            return later(&this, Self::catch_up);
        }
        let Some(next) = this.bind_mut().pending.take() else { return };
        Self::working(this, |mut this| {
            let loaded: Vec<i64> = this.bind().get_loaded_segments().to_vec();
            loaded.into_iter().try_for_each(|index| {
                Self::tell(&this, "segment_unloading", Self::about(&this, index))
            })?;
            let old = this.bind_mut().world.take();
            for mut node in old.into_iter().flat_map(World::into_nodes) {
                this.remove_child(&node);
                node.queue_free();
            }
            let Some((plan, state)) = next else { return Ok(()) };
            let (index, prewarmed) =
                (state.segment, within(PREWARMED, this.bind().prewarm_segments));
            let last = (index + prewarmed).min(plan.run.segment_count()) - 1;
            this.bind().state.replace(state);
            this.bind_mut().picked_seed.take();
            this.bind_mut().stage = None;
            this.bind_mut().plan = Some(Rc::new(plan));
            let world = this.bind().plan.clone().map(|plan| World::new(plan, index));
            this.bind_mut().world = world;
            this.bind_mut().origin = index;
            Self::place_target(&this, index)?;
            let tiles = this.bind().distance;
            Self::serve(&this, tiles, Some(last))
        });
    }

    pub(super) fn advance(this: Gd<Self>, position: Vector2) {
        if this.bind().world.is_none()
            || this.bind().is_working
            || this.bind().has_failed
            || !position.is_finite()
        {
            return;
        }
        Self::working(this, |this| {
            let tiles = this.bind().tiles_at(position);
            Self::serve(&this, tiles, None)
        });
    }

    fn working(mut this: Gd<Self>, work: impl FnOnce(Gd<Self>) -> Result<(), Interrupted>) {
        this.bind_mut().is_working = true;
        _ = work(this.clone());
        if this.is_instance_valid() {
            this.bind_mut().is_working = false;
            // A handler that starts anew in each start must not hang the game.
            if this.bind().pending.is_some() {
                later(&this, Self::catch_up);
            }
        }
    }

    /// Builds what is near `tiles` into the run, and up to the segment `prewarmed`, and then works within the budget.
    fn serve(this: &Gd<Self>, tiles: f64, prewarmed: Option<i64>) -> Result<(), Interrupted> {
        let began = Instant::now();
        let mut needs = this.bind().needs_at(tiles).ok_or(Interrupted)?;
        if let Some(last) = prewarmed {
            needs.urgent = *needs.urgent.start()..=last.max(*needs.urgent.end());
        }
        this.clone().bind_mut().note_place(tiles, needs.here);
        Self::shift_if_far(this, needs.here)?;
        while Self::step(this, &needs, true)? {}
        Self::look_after_the_view(this, needs.here)?;
        for (index, segment) in
            this.clone().bind_mut().world.iter_mut().flat_map(|world| &mut world.segments)
        {
            segment.keep_awake(needs.awake.contains(index));
        }
        let budget =
            Duration::from_secs_f64(this.bind().frame_budget_ms.clamp(0.0, 1000.0) / 1000.0);
        while Self::step(this, &needs, false)? && began.elapsed() < budget {}
        Ok(())
    }

    /// Tells whether there may be more to do.
    fn step(this: &Gd<Self>, needs: &Needs, is_urgent: bool) -> Result<bool, Interrupted> {
        if this.bind().pending.is_some() {
            return Err(Interrupted);
        }
        let mut this = this.clone();
        let (state, hook) = (this.bind().state.clone(), this.bind().spawn_hook.clone());
        let mut world = this.bind_mut().world.take().ok_or(Interrupted)?;
        let done = world.step(&this.clone().upcast(), needs, is_urgent, &state, &hook);
        if !this.is_instance_valid() {
            return Err(Interrupted);
        }
        this.bind_mut().world = Some(world);
        match done.map_err(|message| Self::fail(&this, &message))? {
            Done::Nothing | Done::Enough => return Ok(false),
            Done::Something => {}
            Done::Loaded(index) => Self::tell(&this, "segment_loaded", Self::about(&this, index))?,
            Done::Unloading(index) => {
                this.bind().note_gone();
                if this.bind().get_loaded_segments().contains(index) {
                    Self::tell(&this, "segment_unloading", Self::about(&this, index))?;
                }
                let node = this.bind_mut().world.as_mut().and_then(|world| world.unload(index));
                if let Some(mut node) = node {
                    // It may be loaded again before it is gone.
                    let name = format!("Leaving{}", node.instance_id().to_i64());
                    node.set_name(&name);
                    node.set_process_mode(godot::classes::node::ProcessMode::DISABLED);
                    node.hide();
                }
            }
        }
        Ok(true)
    }

    /// A segment's index and markers.
    fn about(this: &Gd<Self>, index: i64) -> Vec<Variant> {
        vec![index.to_variant(), this.bind().get_markers(index).to_variant()]
    }

    pub(super) fn tell(
        this: &Gd<Self>,
        signal: &str,
        arguments: Vec<Variant>,
    ) -> Result<(), Interrupted> {
        announce(this, signal, &arguments);
        (this.is_instance_valid() && this.is_inside_tree()).then_some(()).ok_or(Interrupted)
    }

    pub(super) fn fail(this: &Gd<Self>, message: &str) -> Interrupted {
        godot_error!("{message}");
        this.clone().bind_mut().last_error = message.into();
        this.clone().bind_mut().has_failed = true;
        announce(this, "failed", &[message.to_variant()]);
        Interrupted
    }

    fn shift_if_far(this: &Gd<Self>, here: i64) -> Result<(), Interrupted> {
        let mut this = this.clone();
        let (limit, target) = (this.bind().shift_tiles, this.bind().get_target());
        let (segments, pixels) = {
            let mut streamer = this.bind_mut();
            let world = streamer.world.as_mut().ok_or(Interrupted)?;
            if limit <= 0 || (here - world.origin).abs() * world.plan.run.segment_tiles < limit {
                return Ok(());
            }
            let pixels = world.pixels(world.origin - here);
            let segments = world.segments.values().filter(|segment| segment.is_valid());
            let nodes = segments.map(|segment| segment.node.clone()).collect();
            world.origin = here;
            streamer.origin = here;
            (nodes, pixels)
        };
        let offset = this.get_global_transform().basis_xform(Vector2::new(pixels as f32, 0.0));
        let view = shift::CameraState::of(&this.clone().upcast());
        // Limits that stayed behind would hold the camera back.
        Self::limit_camera(&this);
        shift::shift(&this.clone().upcast(), segments, target, offset);
        this.bind_mut().world.iter_mut().for_each(World::settle);
        Self::tell(&this, "origin_shifted", vec![offset.to_variant()])?;
        view.into_iter().for_each(|view| view.go_on(offset));
        // The backdrop follows the camera.
        this.bind_mut().world.iter_mut().for_each(World::settle);
        Ok(())
    }

    /// A warning for each setting of the window that can't be followed.
    pub(super) fn strained_settings(&self) -> impl Iterator<Item = String> + use<> {
        [
            ("prewarm_segments", self.prewarm_segments, PREWARMED),
            ("ahead_tiles", self.ahead_tiles, KEPT_TILES),
            ("behind_tiles", self.behind_tiles, KEPT_TILES),
            ("shift_tiles", self.shift_tiles, 0..=i64::MAX),
        ]
        .into_iter()
        .map(|(name, value, range)| (name, value, within(range, value)))
        .filter(|(_, value, used)| value != used)
        .map(|(name, value, used)| {
            let side = if used > value { "more" } else { "less" };
            format!(
                "{name} ({value}) is out of range, and counts as {used}: set it to that or {side}"
            )
        })
    }

    fn needs_at(&self, tiles: f64) -> Option<Needs> {
        let run = &self.plan.as_ref()?.run;
        let index = |offset: f64| {
            (((tiles + offset) / run.segment_tiles as f64).floor() as i64)
                .clamp(0, run.segment_count() - 1)
        };
        let [behind, ahead] =
            [self.behind_tiles, self.ahead_tiles].map(|tiles| within(KEPT_TILES, tiles) as f64);
        let slack = run.segment_tiles as f64 / 2.0;
        Some(Needs {
            here: index(0.0),
            urgent: index(-URGENT_TILES)..=index(URGENT_TILES),
            awake: index(-self.awake_tiles as f64)..=index(self.awake_tiles as f64),
            wanted: index(-behind)..=index(ahead),
            kept: index(-behind - slack)
                ..=index(ahead + slack)
                    .max(index(0.0) + within(PREWARMED, self.prewarm_segments) - 1),
        })
    }

    fn note_place(&mut self, tiles: f64, here: i64) {
        self.distance = tiles;
        let mut state = self.state.borrow_mut();
        (state.segment, state.farthest_tiles) = (here, state.farthest_tiles.max(tiles));
    }

    pub(super) fn note_gone(&self) {
        let segments = self.world.iter().flat_map(|world| world.segments.values());
        self.state.borrow_mut().gone.extend(segments.flat_map(|segment| segment.gone()));
    }
}
