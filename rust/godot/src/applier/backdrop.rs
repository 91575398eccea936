//! The sky and the parallax layers behind a map.

use foothold_core::{Cell, pick_for};
use godot::classes::canvas_item::{TextureFilter, TextureRepeat};
use godot::classes::image::Format;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{AtlasTexture, ClassDb, INode2D, Image, ImageTexture, Sprite2D, Texture2D};
use godot::prelude::*;

use crate::assets::AssetSet;
use crate::catalog::Slot;
use crate::catalog::listing::{Content, Listing};
use crate::engine::{add_named, in_editor, is_shipped, read_meta, with_root};
use crate::tiles::swatches::pixels_of;

/// The backdrop is drawn behind everything that a game is likely to have.
pub const Z_INDEX: i32 = -100;
/// How far a layer reaches past each end of the map, in tiles, for cameras that are zoomed out.
const OVERHANG: f32 = 64.0;

/// The rows of ground below a stage's lowest surface, which would hide the foot of the user's
/// backgrounds.
const BURIED_ROWS: f32 = 4.0;
/// The greatest share of the view that a background sinks by, however high that climbs.
const MOST_SUNK: f32 = 0.04;
/// Metadata of a layer: the share of the view's climb that it follows.
const RISE: &str = "_foothold_rise";

struct Strip {
    sprite: Gd<Sprite2D>,
    scroll: f64,
    /// The width in which its image repeats, in pixels.
    period: f64,
}

/// Holds a map's sky and backgrounds, and lifts the backgrounds as the view climbs, so that they
/// stay in sight.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct FootholdBackdrop {
    /// The map's height in pixels. An applier sets it.
    #[export]
    height: f32,
    /// In an endless run: how far into it the node's origin is, in pixels.
    pub run_offset: f64,
    /// In an endless run: the images, which it scrolls by itself.
    strips: Vec<Strip>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for FootholdBackdrop {
    fn process(&mut self, _seconds: f64) {
        if in_editor() {
            return;
        }
        let from_screen = self.base().get_global_transform_with_canvas().affine_inverse();
        let view_start = from_screen * Vector2::ZERO;
        let view_end = from_screen * self.base().get_viewport_rect().end();
        let farthest = (MOST_SUNK * (view_end.y - view_start.y)).abs().max(1.0);
        self.follow_the_view();
        let climb = (self.height - view_end.y).max(0.0);
        for mut layer in self.base().get_children().iter_shared() {
            if let Some((rise, offset)) = read_meta::<f32>(&layer, RISE)
                .zip(layer.get("scroll_offset").try_to::<Vector2>().ok())
            {
                let sunk = farthest * (climb * (1.0 - rise) / farthest).tanh();
                layer.set("scroll_offset", &Vector2::new(offset.x, sunk - climb).to_variant());
            }
        }
    }
}

impl FootholdBackdrop {
    /// Makes a backdrop for an endless run that is `height` pixels high.
    pub fn endless(asset_set: &AssetSet, seed: u32, height: f32) -> Gd<Self> {
        let mut backdrop =
            build(asset_set, seed, Vector2::new(0.0, height), Transform2D::IDENTITY).cast::<Self>();
        // It has to move after the camera has.
        backdrop.set_process_priority(i32::MAX);
        backdrop.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        for mut layer in backdrop.get_children().iter_shared() {
            let scroll = layer.get("scroll_scale").try_to::<Vector2>().map_or(0.0, |scale| scale.x);
            layer.set("scroll_scale", &Vector2::ONE.to_variant());
            if let Some(strip) =
                layer.try_get_node_as::<Sprite2D>("Strip").or(layer.try_cast().ok())
            {
                let period = strip.get_texture().map_or(1, |texture| texture.get_width()) as f32
                    * strip.get_scale().x;
                // The strip gets one period wider, so that it covers the view wherever in its
                // period it is.
                for mut part in with_root::<Sprite2D>(&strip.clone().upcast()) {
                    let region = part.get_region_rect();
                    part.set_region_rect(region.grow_individual(
                        0.0,
                        0.0,
                        period / strip.get_scale().x,
                        0.0,
                    ));
                }
                backdrop.bind_mut().strips.push(Strip {
                    sprite: strip,
                    scroll: scroll.into(),
                    period: period.into(),
                });
            }
        }
        backdrop
    }

    /// Places the strips by the view's place in the whole run, so that a shift of the origin does
    /// not move them.
    pub fn follow_the_view(&mut self) {
        let view = self.base().get_global_transform_with_canvas().affine_inverse()
            * self.base().get_viewport_rect().center();
        for Strip { sprite: strip, scroll, period } in
            self.strips.iter_mut().filter(|strip| strip.sprite.is_instance_valid())
        {
            let phase =
                ((f64::from(view.x) + self.run_offset) * *scroll).rem_euclid(*period) as f32;
            let width = strip.get_region_rect().size.x * strip.get_scale().x - *period as f32;
            let y = strip.get_position().y;
            strip.set_position(Vector2::new(view.x - width / 2.0 - phase, y));
        }
    }
}

/// `size` is the map's, in pixels, and `in_world` its transform.
pub fn build(asset_set: &AssetSet, seed: u32, size: Vector2, in_world: Transform2D) -> Gd<Node2D> {
    let mut backdrop = FootholdBackdrop::new_alloc().upcast::<Node2D>();
    backdrop.set("height", &size.y.to_variant());
    backdrop.set_z_index(Z_INDEX);
    backdrop.set_modulate(asset_set.sky_tint);
    let overhang = OVERHANG * asset_set.tile_size.x as f32;
    let width = size.x + 2.0 * overhang;

    let skies: Vec<&Listing> = asset_set.images(Slot::Sky).iter().collect();
    if let Some(PickedImage { sprite: mut sky, size: image, .. }) = sprite_of(&skies, seed, 0) {
        // A plain gradient is stretched, and a picture keeps its shape.
        let zoom = if image.x <= 4.0 {
            Vector2::new(width, size.y) / image
        } else {
            Vector2::splat(size.y / image.y)
        };
        repeat(&mut sky, Vector2::new(width / zoom.x, image.y), zoom, Vector2::new(-overhang, 0.0));
        extend(&sky, 0.0, -overhang);
        if image.x <= 4.0 {
            add_named(&backdrop, "Sky", &sky);
        } else {
            add_named(&backdrop, "Sky", &parallax(&sky, 0.0, in_world));
        }
    }

    let mut backgrounds: Vec<&Listing> = asset_set.images(Slot::Background).iter().collect();
    backgrounds.sort_by(|a, b| a.scroll_scale.total_cmp(&b.scroll_scale));
    for (variants, number) in backgrounds.chunk_by(|a, b| a.scroll_scale == b.scroll_scale).zip(1..)
    {
        let Some(PickedImage { listing, sprite: mut strip, size: image }) =
            sprite_of(variants, seed, number)
        else {
            continue;
        };
        let zoom = listing.scale(asset_set.tile_size);
        let scroll = listing.scroll_scale.clamp(0.0, 1.0);
        // The addon's backgrounds are drawn to end at the map's bottom. The user's are raised above
        // the buried rows.
        let raised = if strip.get_texture().is_some_and(|texture| is_shipped(&texture)) {
            0.0
        } else {
            BURIED_ROWS * asset_set.tile_size.y as f32
        };
        let corner = Vector2::new(-overhang, size.y - raised - image.y * zoom.y) + listing.offset;
        repeat(&mut strip, Vector2::new(width / zoom.x, image.y), zoom, corner);
        extend(&strip, image.y - 1.0, raised - listing.offset.y);
        let mut layer = parallax(&strip, scroll, in_world);
        // A background that is as tall as the map stays in sight without being lifted.
        if corner.y > 0.0 {
            layer.set_meta(RISE, &(1.0 - scroll * scroll.max(0.5)).to_variant());
        }
        add_named(&backdrop, &format!("Layer{number}"), &layer);
    }
    backdrop
}

struct PickedImage<'a> {
    listing: &'a Listing,
    sprite: Gd<Sprite2D>,
    size: Vector2,
}

/// Picks one of a layer's variants by the seed, and makes its sprite.
fn sprite_of<'a>(variants: &[&'a Listing], seed: u32, layer: i32) -> Option<PickedImage<'a>> {
    let listing = variants
        [pick_for(variants.iter().map(|listing| listing.weight), seed, Cell::new(-2, layer))?];
    let Content::Image(texture) = &listing.content else { return None };
    let mut sprite = locked_sprite(&repeatable(texture));
    if listing.label.is_none() {
        sprite.set_texture_filter(TextureFilter::NEAREST);
    }
    Some(PickedImage { listing, sprite, size: texture.get_size() })
}

/// Godot does not repeat a part of an atlas, so that gets a texture of its own.
fn repeatable(texture: &Gd<Texture2D>) -> Gd<Texture2D> {
    let cut_out = |part: Gd<AtlasTexture>| {
        let mut pixels = pixels_of(&part.get_atlas()?)?;
        let size = texture.get_size().to_vector2i();
        pixels.convert(Format::RGBA8);
        let whole = Rect2i::new(Vector2i::ZERO, pixels.get_size());
        let region = Some(part.get_region().to_rect2i()).filter(|region| region.has_area());
        let mut image = Image::create_empty(size.x, size.y, false, Format::RGBA8)?;
        image.blit_rect(&pixels, region.unwrap_or(whole), part.get_margin().position.to_vector2i());
        ImageTexture::create_from_image(&image)
    };
    texture.clone().try_cast().ok().and_then(cut_out).map_or_else(|| texture.clone(), Gd::upcast)
}

/// Makes a sprite that can't be selected in the editor, where a click is meant for what is in front
/// of it.
fn locked_sprite(texture: &Gd<Texture2D>) -> Gd<Sprite2D> {
    let mut sprite = Sprite2D::new_alloc();
    sprite.set_texture(texture);
    sprite.set_meta("_edit_lock_", &true.to_variant());
    sprite
}

fn repeat(sprite: &mut Gd<Sprite2D>, region: Vector2, zoom: Vector2, corner: Vector2) {
    sprite.set_centered(false);
    sprite.set_texture_repeat(TextureRepeat::ENABLED);
    sprite.set_region_enabled(true);
    sprite.set_region_rect(Rect2::new(Vector2::ZERO, region));
    sprite.set_scale(zoom);
    sprite.set_position(corner);
}

/// Continues one row of a strip for `pixels`: upward from its top row, or else downward.
fn extend(strip: &Gd<Sprite2D>, row: f32, pixels: f32) {
    let height = pixels / strip.get_scale().y;
    let size = strip.get_region_rect().size;
    let is_due = (height < 0.0) == (row == 0.0) && height != 0.0;
    let Some(texture) = strip.get_texture().filter(|_| is_due) else { return };
    let mut more = locked_sprite(&texture);
    let top = if height < 0.0 { height } else { size.y };
    more.set_texture_filter(TextureFilter::NEAREST);
    repeat(&mut more, size, Vector2::new(1.0, height.abs() * 2.0), Vector2::new(0.0, top));
    more.set_region_rect(Rect2::from_components(0.0, row + 0.25, size.x, 0.5));
    add_named(strip, "Edge", &more);
}

fn parallax(strip: &Gd<Sprite2D>, scroll: f32, in_world: Transform2D) -> Gd<Node2D> {
    // The 4.3 API marks Parallax2D as experimental, so it has no Rust type.
    let mut layer: Gd<Node2D> = ClassDb::singleton().instantiate("Parallax2D").to();
    // A Parallax2D measures the camera in the world, but moves in the map's space, so the map's
    // transform is allowed for.
    let carried = (1.0 - scroll) / in_world.a.length().max(1e-3);
    layer.set("scroll_scale", &Vector2::new(1.0 - carried, 1.0).to_variant());
    layer.set("scroll_offset", &Vector2::new(-in_world.origin.x * carried, 0.0).to_variant());
    add_named(&layer, "Strip", strip);
    layer
}
