//! The view of the real tiles and scenes, in a world of its own. Only the slices in sight exist.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::MouseFilter;
use godot::classes::node::ProcessMode;
use godot::classes::{Control, SubViewport, SubViewportContainer};
use godot::prelude::*;

use super::lens::Lens;
use crate::applier::showcase::Showcase;
use crate::editor::kit::add;

const SLICE_COLUMNS: i32 = 32;
/// With more columns than this in sight, tiles are too small to tell apart, and the schematic stands in.
const MOST_COLUMNS: usize = 768;
/// How long it builds in one frame.
const BUDGET: Duration = Duration::from_millis(6);

pub struct Stage {
    frame: Gd<SubViewportContainer>,
    world: Gd<Node2D>,
    showcase: Option<Showcase>,
    /// The backdrop, the goal and the player.
    whole: Option<Gd<Node2D>>,
    slices: BTreeMap<i32, Gd<Node2D>>,
    /// The lens for which all is built.
    shown_for: Option<Lens>,
}

impl Stage {
    pub fn under(preview: &Gd<Control>) -> Self {
        let mut frame = add::<SubViewportContainer>(preview, "Stage");
        frame.set_stretch(true);
        frame.set_draw_behind_parent(true);
        frame.set_mouse_filter(MouseFilter::IGNORE);
        let world = world_in(&add::<SubViewport>(&frame, "Viewport"));
        Self { frame, world, showcase: None, whole: None, slices: BTreeMap::new(), shown_for: None }
    }

    pub fn is_shown(&self) -> bool {
        self.frame.is_visible()
    }

    pub fn set_showcase(&mut self, showcase: Option<Showcase>) {
        self.whole
            .take()
            .into_iter()
            .chain(std::mem::take(&mut self.slices).into_values())
            .for_each(Gd::free);
        (self.showcase, self.shown_for) = (showcase, None);
    }

    /// Tells whether it has more to build.
    pub fn show(&mut self, lens: &Lens, is_wanted: bool) -> bool {
        let columns = lens.columns(4);
        let showcase =
            self.showcase.as_ref().filter(|_| is_wanted && columns.len() <= MOST_COLUMNS);
        self.frame.set_visible(showcase.is_some());
        let Some(showcase) = showcase.filter(|_| self.shown_for.as_ref() != Some(lens)) else {
            return false;
        };

        // The frame ends where the map does, and so cuts off the backdrop.
        let seen = lens
            .pixels(Rect2::new(Vector2::ZERO, lens.map))
            .intersect(Rect2::new(Vector2::ZERO, lens.window))
            .unwrap_or_default();
        let (corner, zoom) = (seen.position.round(), lens.tile() / showcase.tile_size());
        self.frame.set_position(corner);
        self.frame.set_size(seen.size.floor());
        self.world.set_transform(
            Transform2D::IDENTITY.scaled(zoom).translated(lens.pixel(Vector2::ZERO) - corner),
        );
        self.world.set_texture_filter(if zoom.x < 1.0 {
            TextureFilter::LINEAR
        } else {
            TextureFilter::NEAREST
        });

        let (began, wanted) =
            (Instant::now(), columns.start / SLICE_COLUMNS..=columns.end / SLICE_COLUMNS);
        self.slices
            .extract_if(.., |index, _| !(wanted.start() - 2..=wanted.end() + 2).contains(index))
            .for_each(|(_, slice)| slice.free());
        self.whole.get_or_insert_with(|| {
            let whole = showcase.whole();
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
            let slice = showcase.slice(index * SLICE_COLUMNS..(index + 1) * SLICE_COLUMNS);
            put(&mut self.world, &slice);
            self.world.move_child(&slice, 0);
            self.slices.insert(index, slice);
        }
        self.shown_for = Some(*lens);
        false
    }
}

/// Adds a part of a showcase, without the outlines that the editor draws for shapes and cameras.
pub fn put(world: &mut Gd<Node2D>, part: &Gd<Node2D>) {
    world.add_child(part);
    for class in ["CollisionShape2D", "CollisionPolygon2D", "Camera2D"] {
        part.find_children_ex("*")
            .type_(class)
            .owned(false)
            .done()
            .iter_shared()
            .for_each(|node| node.cast::<Node2D>().hide());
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
