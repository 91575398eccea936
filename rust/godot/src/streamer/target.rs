//! What a streamer does for the game's player and camera.

use std::sync::Arc;

use foothold_core::{Blueprint, Point};
use godot::prelude::*;

use super::FootholdStreamer;
use super::drive::Interrupted;
use crate::actors::{FootholdCamera, FootholdPlayer};
use crate::applier::adopted_nodes::AdoptedNodes;
use crate::applier::build::Build;
use crate::engine::global_transform_of;
use crate::scenes::placement::confine;

/// A camera's limit at an end of the run that is farther off than this, in pixels.
const FAR: f64 = 1e7;

/// The chapter that a place is in, for a bot to play.
pub struct StreamedChapter {
    pub map: Arc<Blueprint>,
    /// A node at the chapter's corner.
    pub frame: Gd<Node2D>,
    pub tile_size: Vector2i,
    /// Whether it ends in the run's goal.
    pub is_last: bool,
}

impl FootholdStreamer {
    /// How many tiles into the run a place in the world is.
    pub(super) fn tiles_at(&self, position: Vector2) -> f64 {
        self.plan.as_ref().map_or(0.0, |plan| {
            let local = global_transform_of(&self.to_gd().upcast()).affine_inverse() * position;
            (self.origin * plan.run.segment_tiles) as f64
                + f64::from(local.x) / f64::from(plan.tile().x)
        })
    }

    pub fn course_at(&self, position: Vector2) -> Option<StreamedChapter> {
        let world = self.world.as_ref()?;
        let run = &world.plan.run;
        let index = ((self.tiles_at(position) / run.segment_tiles as f64).floor() as i64)
            .clamp(0, run.segment_count() - 1);
        let segment = world.segments.get(&index).filter(|segment| segment.is_valid())?;
        let build = &segment.chapter.parts.build;
        let is_last = segment.chapter.indices.end == run.segment_count();
        Some(StreamedChapter {
            map: build.blueprint.stage()?.clone(),
            frame: segment.frame.clone(),
            tile_size: build.asset_set.tile_size,
            is_last,
        })
    }

    /// Puts the target on the entry of the segment that the run begins in, which lies at the origin.
    pub(super) fn place_target(this: &Gd<Self>, index: i64) -> Result<(), Interrupted> {
        let mut this = this.clone();
        let build = this.bind_mut().world.as_mut().map(|world| {
            let chapter = world.chapters.now(&world.plan, index)?;
            let map = chapter.segments[(index - chapter.indices.start) as usize].clone();
            world.plan.build_for(map, world.plan.run.stage_of(index))
        });
        let build = build.ok_or(Interrupted)?.map_err(|message| Self::fail(&this, &message))?;
        let (in_world, start) = (this.get_global_transform(), build.blueprint.start());
        let position = in_world * build.scale().pixels(start);
        let (tiles, player) = (this.bind().tiles_at(position), this.bind().get_target());
        this.bind_mut().distance = tiles;
        this.bind_mut().rows = build.blueprint.level().grid.height();
        Self::limit_camera(&this);
        let build = Build { adopted: AdoptedNodes { player, ..AdoptedNodes::default() }, ..build };
        build.place_adopted(in_world).iter().for_each(|warning| {
            godot_warn!(
                "{}",
                warning.replace("player_node", "target").replace("applier", "streamer")
            )
        });
        let camera = this.get_viewport().and_then(|viewport| viewport.get_camera_2d());
        if let Some(mut ours) = camera.and_then(|camera| camera.try_cast::<FootholdCamera>().ok()) {
            ours.bind_mut().begin_again(build.asset_set.tile_size, build.blueprint.view_size());
        }
        Ok(())
    }

    pub(super) fn look_after_the_view(this: &Gd<Self>, here: i64) -> Result<(), Interrupted> {
        let mut this = this.clone();
        Self::limit_camera(&this);
        this.bind().keep_respawn_near(here);
        let (plan, rows) = (this.bind().plan.clone().ok_or(Interrupted)?, this.bind().rows);
        let (stage, mut world) =
            (plan.run.stage_of(here), this.bind_mut().world.take().ok_or(Interrupted)?);
        world.show_backdrop(&this.clone().upcast(), stage, rows as f32 * plan.tile().y);
        this.bind_mut().world = Some(world);
        let has_changed = this.bind_mut().stage.replace(stage) != Some(stage);
        if has_changed {
            Self::tell(&this, "stage_changed", vec![(stage as i64).to_variant()])
        } else {
            Ok(())
        }
    }

    /// Keeps the camera within the run's rows and ends.
    pub(super) fn limit_camera(this: &Gd<Self>) {
        let streamer = this.bind();
        let camera = this
            .get_viewport()
            .and_then(|viewport| viewport.get_camera_2d())
            .filter(|_| streamer.limits_camera);
        let Some((world, camera)) = streamer.world.as_ref().zip(camera) else { return };
        let [left, right] = [0, world.plan.run.segment_count()]
            .map(|index| world.pixels(index - world.origin).clamp(-FAR, FAR) as f32);
        let corners = [
            Vector2::new(left, 0.0),
            Vector2::new(right, streamer.rows as f32 * world.plan.tile().y),
        ];
        let [start, end] = corners.map(|corner| this.get_global_transform() * corner);
        confine(camera, Rect2::from_position_end(start, end));
    }

    /// A death must not cost more than what is loaded, so a respawn that is farther back moves up to this segment's entry.
    fn keep_respawn_near(&self, here: i64) {
        let Some(mut player) =
            self.get_target().and_then(|target| target.try_cast::<FootholdPlayer>().ok())
        else {
            return;
        };
        let to_world = player.get_global_transform() * player.get_transform().affine_inverse();
        let behind = self.distance - self.tiles_at(to_world * player.bind().respawn_position);
        let segment = self
            .world
            .as_ref()
            .and_then(|world| world.segments.get(&here))
            .filter(|segment| segment.is_valid());
        if let Some(segment) = segment.filter(|segment| {
            behind.abs() > self.behind_tiles.max(2 * segment.columns.len() as i64) as f64
        }) {
            let entry: Point = segment.chapter.segments
                [(here - segment.chapter.indices.start) as usize]
                .proof()
                .start();
            let place = segment.node.get_global_transform()
                * segment.chapter.parts.build.scale().pixels(entry);
            player.bind_mut().respawn_position = to_world.affine_inverse() * place;
        }
    }
}
