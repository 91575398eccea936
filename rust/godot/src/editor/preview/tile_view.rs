//! The view of the real tiles and scenes, in a world of its own. Only the slices in sight exist.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::MouseFilter;
use godot::classes::node::ProcessMode;
use godot::classes::{Control, SubViewport, SubViewportContainer};
use godot::prelude::*;

use super::camera::PreviewCamera;
use crate::applier::preview_builder::PreviewBuilder;
use crate::editor::widgets::add;

const SLICE_COLUMNS: i32 = 32;
/// With more columns than this in sight, tiles are too small to tell apart, and the schematic
/// stands in.
const MOST_COLUMNS: usize = 768;
/// How long it builds in one frame.
const BUDGET: Duration = Duration::from_millis(6);

pub struct TileView {
    frame: Gd<SubViewportContainer>,
    world: Gd<Node2D>,
    builder: Option<PreviewBuilder>,
    /// The backdrop, the goal and the player.
    whole: Option<Gd<Node2D>>,
    slices: BTreeMap<i32, Gd<Node2D>>,
    /// The view for which every slice has been built.
    shown_for: Option<PreviewCamera>,
}

impl TileView {
    pub fn under(preview: &Gd<Control>) -> Self {
        let mut frame = add::<SubViewportContainer>(preview, "Stage");
        frame.set_stretch(true);
        frame.set_draw_behind_parent(true);
        frame.set_mouse_filter(MouseFilter::IGNORE);
        let world = world_in(&add::<SubViewport>(&frame, "Viewport"));
        Self { frame, world, builder: None, whole: None, slices: BTreeMap::new(), shown_for: None }
    }

    pub fn is_shown(&self) -> bool {
        self.frame.is_visible()
    }

    pub fn set_builder(&mut self, builder: Option<PreviewBuilder>) {
        self.whole
            .take()
            .into_iter()
            .chain(std::mem::take(&mut self.slices).into_values())
            .for_each(Gd::free);
        self.builder = builder;
        self.shown_for = None;
    }

    /// Tells whether it has more to build.
    pub fn show(&mut self, camera: &PreviewCamera, is_wanted: bool) -> bool {
        let columns = camera.columns(4);
        let builder = self.builder.as_ref().filter(|_| is_wanted && columns.len() <= MOST_COLUMNS);
        self.frame.set_visible(builder.is_some());
        let Some(builder) = builder.filter(|_| self.shown_for.as_ref() != Some(camera)) else {
            return false;
        };

        // The frame ends where the map does, and so cuts off the backdrop.
        let seen = camera
            .pixels(Rect2::new(Vector2::ZERO, camera.map))
            .intersect(Rect2::new(Vector2::ZERO, camera.window))
            .unwrap_or_default();
        let corner = seen.position.round();
        let zoom = camera.tile() / builder.tile_size();
        self.frame.set_position(corner);
        self.frame.set_size(seen.size.floor());
        self.world.set_transform(
            Transform2D::IDENTITY.scaled(zoom).translated(camera.pixel(Vector2::ZERO) - corner),
        );
        self.world.set_texture_filter(if zoom.x < 1.0 {
            TextureFilter::LINEAR
        } else {
            TextureFilter::NEAREST
        });

        let began = Instant::now();
        let wanted = columns.start / SLICE_COLUMNS..=columns.end / SLICE_COLUMNS;
        self.slices
            .extract_if(.., |index, _| !(wanted.start() - 2..=wanted.end() + 2).contains(index))
            .for_each(|(_, slice)| slice.free());
        self.whole.get_or_insert_with(|| {
            let whole = builder.whole();
            put(&mut self.world, &whole);
            whole
        });
        // The first slices come at once, so that a short map never shows in parts.
        for (built, index) in wanted
            .filter(|index| !self.slices.contains_key(index))
            .collect::<Vec<_>>()
            .into_iter()
            .enumerate()
        {
            if built >= 6 && began.elapsed() > BUDGET {
                return true;
            }
            let slice = builder.slice(index * SLICE_COLUMNS..(index + 1) * SLICE_COLUMNS);
            put(&mut self.world, &slice);
            self.world.move_child(&slice, 0);
            self.slices.insert(index, slice);
        }
        self.shown_for = Some(*camera);
        false
    }
}

/// Adds a part of a preview, without the outlines that the editor draws for shapes and cameras.
pub fn put(world: &mut Gd<Node2D>, part: &Gd<Node2D>) {
    world.add_child(part);
    for class in ["CollisionShape2D", "CollisionPolygon2D", "Camera2D"] {
        for node in part.find_children_ex("*").type_(class).owned(false).done().iter_shared() {
            node.cast::<Node2D>().hide();
        }
    }
}

/// A root under which nothing runs.
pub fn world_in(viewport: &Gd<SubViewport>) -> Gd<Node2D> {
    viewport.clone().set_transparent_background(true);
    viewport.clone().set_disable_input(true);
    let mut world = add::<Node2D>(viewport, "World");
    world.set_process_mode(ProcessMode::DISABLED);
    world
}
