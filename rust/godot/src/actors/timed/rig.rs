//! What the timed nodes share: their sheet of art, their poses, and how the bot finds them.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::{Sprite2D, Texture2D};
use godot::prelude::*;

use crate::actors::ART;
use crate::engine::load_shipped;
use crate::units::TileScale;

/// The group of all timed nodes, baked ones too.
pub const GROUP: &str = "foothold_timed";
/// Metadata of each: from its origin to the middle of its bottom left cell, in its own pixels.
pub const CORNER: &str = "timed_corner";
/// The name of a baked one's AnimationPlayer.
pub const SCHEDULE: &str = "Schedule";

/// The pictures of a sheet, in their order. Each is as wide as the sheet is high.
#[derive(Clone, Copy)]
pub enum Picture {
    /// Those for the left end, the middle and the right end follow one another.
    Deck = 0,
    CrackedDeck = 3,
    SpikePlate = 6,
    Spikes = 7,
    Nozzle = 8,
    Flame = 9,
    FlameTip = 10,
    Stone = 11,
    Rod = 14,
}

/// The value that one property of a part has at some time.
pub struct Pose {
    pub part: Gd<Node>,
    pub property: &'static str,
    pub value: Variant,
}

impl Pose {
    pub fn of(part: &Gd<impl Inherits<Node>>, property: &'static str, value: impl ToGodot) -> Self {
        Self { part: part.clone().upcast(), property, value: value.to_variant() }
    }
}

pub fn strike(poses: Vec<Pose>) {
    for Pose { mut part, property, value } in poses {
        if part.is_instance_valid() && part.get(property) != value {
            part.set(property, &value);
        }
    }
}

/// Lets the bot find a node.
pub fn enlist(node: &mut Node, to_its_cell: Vector2) {
    node.add_to_group(GROUP);
    node.set_meta(CORNER, &to_its_cell.to_variant());
}

/// From side to side, as a warning.
pub fn shake(seconds: f64, tile: Vector2) -> Vector2 {
    Vector2::new(if (seconds * 20.0 + 0.5) as i64 % 2 == 0 { -tile.x } else { tile.x } / 16.0, 0.0)
}

pub fn named<T: Inherits<Node>>(name: &str, node: Gd<T>) -> Gd<T> {
    node.clone().upcast().set_name(name);
    node
}

/// Makes the look of a timed node, from its sheet or from its child `Art`.
pub struct Painter {
    sheet: Option<Gd<Texture2D>>,
    art: Option<Gd<Node2D>>,
    tile: Vector2,
}

impl Painter {
    pub fn new(node: &Node, sheet: Option<Gd<Texture2D>>, tile_size: Vector2i) -> Self {
        let art = node.try_get_node_as::<Node2D>(ART);
        let shipped = || {
            load_shipped("art/village_timed.png").inspect_err(|error| godot_error!("{error}")).ok()
        };
        let sheet = if art.is_some() { None } else { sheet.or_else(shipped) };
        Self { sheet, art, tile: TileScale::local(tile_size).size() }
    }

    /// Puts a copy of the user's art into a part, with its origin at the part's. The art itself is hidden.
    pub fn copy_art_into(&self, part: &mut Node2D) {
        if let Some(mut art) = self.art.clone() {
            let mut copy = art.duplicate_node();
            copy.show();
            part.add_child(&copy);
            art.hide();
            art.set_process_mode(godot::classes::node::ProcessMode::DISABLED);
            copy.set_process_mode(godot::classes::node::ProcessMode::INHERIT);
        }
    }

    /// One picture, with its middle so many tiles from the part's origin. `next` counts on from it in the sheet.
    pub fn paint(&self, part: &mut Node2D, picture: Picture, next: i32, middle: Vector2) {
        let Some(sheet) = &self.sheet else { return };
        let side = sheet.get_height().max(1) as f32;
        let mut sprite = Sprite2D::new_alloc();
        sprite.set_texture(sheet);
        sprite.set_region_enabled(true);
        sprite.set_region_filter_clip_enabled(true);
        sprite.set_region_rect(Rect2::from_components(
            (picture as i32 + next) as f32 * side,
            0.0,
            side,
            side,
        ));
        sprite.set_texture_filter(TextureFilter::NEAREST);
        sprite.set_scale(self.tile / side);
        sprite.set_position(middle * self.tile);
        part.add_child_ex(&sprite).force_readable_name(true).done();
    }

    /// A row of pictures around the part's origin. If it `has_ends`, the sheet has three for it.
    pub fn paint_row(
        &self,
        part: &mut Node2D,
        picture: Picture,
        has_ends: bool,
        columns: i32,
        y: f32,
    ) {
        for column in 0..columns {
            let place = 1 - i32::from(column == 0) + i32::from(column == columns - 1);
            let x = column as f32 + (1 - columns) as f32 / 2.0;
            self.paint(part, picture, if has_ends { place } else { 0 }, Vector2::new(x, y));
        }
    }
}
