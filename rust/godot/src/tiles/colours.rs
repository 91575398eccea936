//! Tells from their colours whether tiles are drawn as one material.

use std::collections::HashMap;

use godot::classes::{Image, TileSet};
use godot::prelude::*;

use super::swatches::pixels_of;
use super::tile_set::{TileId, atlas};

/// A tile's image is looked at in so many rows and columns.
const SAMPLES: i32 = 16;

/// Reads the colours of one TileSet's tiles.
pub struct ColourReader<'a> {
    tiles: &'a Gd<TileSet>,
    images: HashMap<i32, Option<Gd<Image>>>,
}

/// The colours of a tile, row after row. It is empty if the image can't be read.
#[derive(Clone, Default)]
pub struct Colours(Vec<Color>);

impl<'a> ColourReader<'a> {
    pub fn new(tiles: &'a Gd<TileSet>) -> Self {
        Self { tiles, images: HashMap::new() }
    }

    pub fn read(&mut self, tile: TileId) -> Colours {
        let Some(atlas) = atlas(self.tiles, tile.source).filter(|atlas| atlas.has_tile(tile.atlas))
        else {
            return Colours::default();
        };
        let image =
            self.images.entry(tile.source).or_insert_with(|| pixels_of(&atlas.get_texture()?));
        let region = atlas.get_tile_texture_region(tile.atlas);
        let holds_it = |image: &&Gd<Image>| {
            region.has_area() && Rect2i::new(Vector2i::ZERO, image.get_size()).encloses(region)
        };
        let Some(image) = image.as_ref().filter(holds_it) else { return Colours::default() };
        let places = (0..SAMPLES).flat_map(|y| (0..SAMPLES).map(move |x| Vector2i::new(x, y)));
        let last = region.size - Vector2i::ONE;
        Colours(
            places
                .map(|at| image.get_pixelv(region.position + last * at / (SAMPLES - 1)))
                .collect(),
        )
    }
}

impl Colours {
    /// How far its colours are in the mean from the nearest that some other tiles have. It is 0 if
    /// either has none.
    pub fn distance_to(&self, others: &[&Self]) -> f32 {
        let theirs: Vec<Color> = others.iter().flat_map(|other| other.opaque()).collect();
        let nearest = |own: Color| theirs.iter().map(|their| apart(own, *their)).reduce(f32::min);
        mean(self.opaque().filter_map(nearest))
    }

    /// How much its bottom row differs from the top row of another tile.
    pub fn seam_over(&self, below: &Self) -> f32 {
        let bottom = self.0.iter().skip((SAMPLES * (SAMPLES - 1)) as usize);
        let pairs = bottom.zip(&below.0).filter(|(own, _)| own.a > 0.5);
        mean(pairs.map(|(own, their)| apart(*own, *their)))
    }

    pub fn is_opaque(&self) -> bool {
        self.opaque().count() == self.0.len()
    }

    fn opaque(&self) -> impl Iterator<Item = Color> {
        self.0.iter().copied().filter(|colour| colour.a > 0.5)
    }
}

fn apart(one: Color, other: Color) -> f32 {
    Vector4::new(one.r - other.r, one.g - other.g, one.b - other.b, one.a - other.a).length()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}
