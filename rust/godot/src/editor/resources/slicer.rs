//! Turns images into tiles with the collision that their slot needs.

use godot::classes::image::Interpolation;
use godot::classes::{
    ConfirmationDialog, Image, ImageTexture, Label, SpinBox, Texture2D, TileSet,
    TileSetAtlasSource, VBoxContainer,
};
use godot::prelude::*;

use super::draft::{CatalogDraft, NewAtlas};
use super::error::CatalogEditError;
use super::title;
use crate::actors::parts::ONE_WAY_THICKNESS;
use crate::catalog::{RAMPS, Slot};
use crate::editor::widgets::{Widgets, add, label, row};
use crate::engine::{has_a_file, is_shipped};
use crate::tiles::swatches::pixels_of;
use crate::tiles::tile_set::TileId;
use crate::units::ART_TILE;
use crate::units::point_vector;

/// Metadata of a TileSet that the dock made, and may add to without asking.
const MADE_HERE: &str = "_foothold_made";
/// A square image up to this size is one tile, unless the catalog has another size.
const LARGEST_PLAIN_TILE: i32 = 32;
pub const MOST_CELLS: i32 = 256;

/// What the open dialog is about.
struct SliceQuestion {
    slot: Slot,
    images: Vec<Gd<Texture2D>>,
    /// What else the user has to know.
    note: String,
}
const NINE: [Slot; 9] = [
    Slot::GroundTopLeft,
    Slot::GroundTop,
    Slot::GroundTopRight,
    Slot::GroundLeft,
    Slot::Ground,
    Slot::GroundRight,
    Slot::GroundBottomLeft,
    Slot::GroundBottom,
    Slot::GroundBottomRight,
];
const STRIP: [Slot; 4] =
    [Slot::PlatformLeft, Slot::Platform, Slot::PlatformRight, Slot::PlatformSingle];

/// Asks how to cut an image, where that is not plain.
pub struct Slicer {
    dialog: Gd<ConfirmationDialog>,
    sides: [Gd<SpinBox>; 2],
    outcome: Gd<Label>,
    asked: Option<SliceQuestion>,
}

impl Slicer {
    pub fn new(widgets: &Widgets, page: &Gd<VBoxContainer>) -> Self {
        let mut dialog = add::<ConfirmationDialog>(page, "Slicer");
        dialog.set_title("Make Tiles");
        dialog.set_ok_button_text("Slice");
        dialog.add_button_ex("Use as One Tile").right(true).action("whole").done();
        widgets.wire(&dialog, "confirmed", 0, "Slice");
        widgets.wire(&dialog, "custom_action", 1, "Slice");
        let column = add::<VBoxContainer>(&dialog, "Column");
        let line = row(&column);
        let sides =
            [("One tile in the image is", "Width"), ("by", "Height")].map(|(text, name)| {
                label(&line, text);
                let mut side = add::<SpinBox>(&line, name);
                side.set_min(4.0);
                side.set_max(4096.0);
                side.set_suffix("px");
                side.set_update_on_text_changed(true);
                widgets.wire(&side, "value_changed", 1, "Resliced");
                side
            });
        Self { outcome: label(&column, ""), dialog, sides, asked: None }
    }

    /// Gives what it did, or an empty text if it asks first.
    pub fn begin(
        &mut self,
        draft: &mut CatalogDraft,
        slot: Slot,
        images: Vec<Gd<Texture2D>>,
    ) -> Result<String, CatalogEditError> {
        let tiles = draft.catalog.bind().get_tile_set();
        let size = size_of(&images[0]);
        let users = tiles.clone().filter(|tiles| !tiles.has_meta(MADE_HERE) && !is_shipped(tiles));
        let is_one_tile =
            tiles.as_ref().map_or(size.x == size.y && size.x <= LARGEST_PLAIN_TILE, |tiles| {
                tiles.get_tile_size() == size
            });
        if is_one_tile && users.is_none() && images.iter().all(|image| size_of(image) == size) {
            return add_tiles(draft, slot, &images, None);
        }
        let shortest = size.x.min(size.y);
        let thirds =
            (slot == Slot::Ground && size.x == size.y && shortest % 3 == 0).then_some(size / 3);
        let strip = (size.x > size.y && size.x % size.y == 0 && slot.family() != Slot::Ground)
            .then_some(Vector2i::splat(shortest));
        let guesses = tiles
            .map(|tiles| tiles.get_tile_size())
            .into_iter()
            .chain(thirds)
            .chain(strip)
            .chain([ART_TILE]);
        let cell = guesses.into_iter().find(|cell| size / *cell * *cell == size).unwrap_or(size);
        for (side, pixels) in self.sides.iter_mut().zip(cell.to_array()) {
            side.set_value(pixels.into());
        }
        let name = |tiles: Gd<TileSet>| {
            if has_a_file(&tiles) { format!(" {}", tiles.get_path()) } else { String::new() }
        };
        let note =
            users.map(|tiles| format!("\nThis adds an atlas to your TileSet{}.", name(tiles)));
        self.asked = Some(SliceQuestion { slot, images, note: note.unwrap_or_default() });
        self.describe();
        self.dialog.popup_centered();
        Ok(String::new())
    }

    fn cell(&self) -> Vector2i {
        Vector2i::from_array(self.sides.each_ref().map(|side| side.get_value() as i32))
    }

    pub fn describe(&mut self) {
        let Some(SliceQuestion { slot, images, note }) = &self.asked else { return };
        let grid = size_of(&images[0]) / self.cell();
        let role = if layout(*slot, grid).is_some() {
            "the middle and the edges of"
        } else {
            "variants of"
        };
        self.dialog.set_ok_button_text(if grid == Vector2i::ONE { "Add" } else { "Slice" });
        self.outcome.set_text(&format!(
            "That gives {} by {} tiles, as {role} {}.{note}",
            grid.x,
            grid.y,
            title(*slot)
        ));
    }

    pub fn finish(
        &mut self,
        widgets: &Widgets,
        mut draft: CatalogDraft,
        slices: bool,
    ) -> Result<String, CatalogEditError> {
        self.dialog.hide();
        let Some(SliceQuestion { slot, images, .. }) = self.asked.take() else {
            return Ok(String::new());
        };
        let said = add_tiles(&mut draft, slot, &images, slices.then(|| self.cell()))?;
        draft.commit(widgets, "Add Tiles");
        Ok(said)
    }
}

fn size_of(image: &Gd<Texture2D>) -> Vector2i {
    Vector2i::new(image.get_width(), image.get_height())
}

/// The slot of each cell, row by row, if the sheet has a shape that says so.
fn layout(slot: Slot, grid: Vector2i) -> Option<&'static [Slot]> {
    match (slot, grid.to_array()) {
        (Slot::Ground, [3, 3]) => Some(&NINE),
        (Slot::Ground, [1, 2]) => Some(&[Slot::GroundTop, Slot::Ground]),
        (Slot::Platform, [3 | 4, 1]) => Some(&STRIP),
        _ => None,
    }
}

/// With no `cell` size, each image is one tile.
fn add_tiles(
    draft: &mut CatalogDraft,
    slot: Slot,
    images: &[Gd<Texture2D>],
    cell: Option<Vector2i>,
) -> Result<String, CatalogEditError> {
    let existing = draft
        .catalog
        .bind()
        .tiles()
        .map_err(|reason| CatalogEditError::MissingTileSet { reason })?;
    let is_new = existing.as_ref().is_none_or(|tiles| is_shipped(tiles));
    let mut tiles = match existing {
        Some(tiles) if is_new => tiles.duplicate_resource(),
        Some(tiles) => tiles,
        None => new_tile_set(cell.unwrap_or(size_of(&images[0])).coord_max(Vector2i::splat(4))),
    };
    if is_new {
        tiles.set_meta(MADE_HERE, &true.to_variant());
        draft.catalog.set("_tile_set", &tiles.to_variant());
    }
    let mut count = 0;
    for (image, id) in images.iter().zip(tiles.get_next_source_id()..) {
        let (atlas, cells) = atlas_of(image, cell.unwrap_or(size_of(image)), slot, &tiles)?;
        for (at, slot) in &cells {
            let mut entry = draft
                .catalog
                .bind_mut()
                .add_tile_to(*slot, TileId { source: id, atlas: *at, alternative: 0 });
            entry.set_name(&if cells.len() == 1 {
                atlas.get_name().to_string()
            } else {
                format!("{} {}, {}", atlas.get_name(), at.x, at.y)
            });
        }
        count += cells.len();
        draft.new_sources.push(NewAtlas { tiles: tiles.clone(), source: atlas, id });
    }
    Ok(format!("Added {count} {} to {}.", if count == 1 { "tile" } else { "tiles" }, title(slot)))
}

fn new_tile_set(tile_size: Vector2i) -> Gd<TileSet> {
    let mut tiles = TileSet::new_gd();
    tiles.set_tile_size(tile_size);
    tiles.add_physics_layer();
    tiles
}

type Cells = Vec<(Vector2i, Slot)>;

/// An atlas for `tiles`, and the slot of each of its cells that is not blank.
fn atlas_of(
    texture: &Gd<Texture2D>,
    cell: Vector2i,
    slot: Slot,
    tiles: &Gd<TileSet>,
) -> Result<(Gd<TileSetAtlasSource>, Cells), CatalogEditError> {
    let name = texture.get_path().get_file();
    let tile = tiles.get_tile_size();
    let grid = size_of(texture) / cell.coord_max(Vector2i::ONE);
    let mut image: Gd<Image> =
        pixels_of(texture).ok_or_else(|| CatalogEditError::NoPixels { name: name.to_string() })?;
    if !(1..=MOST_CELLS).contains(&(grid.x * grid.y)) {
        return Err(CatalogEditError::BadTileCount {
            name: name.to_string(),
            count: grid.x * grid.y,
            width: cell.x,
            height: cell.y,
        });
    }
    let mut atlas = TileSetAtlasSource::new_gd();
    atlas.set_name(&name.get_basename());
    atlas.set_texture_region_size(tile);
    if cell == tile {
        atlas.set_texture(texture);
    } else {
        image.crop(grid.x * cell.x, grid.y * cell.y);
        image
            .resize_ex(grid.x * tile.x, grid.y * tile.y)
            .interpolation(if cell.x > tile.x {
                Interpolation::LANCZOS
            } else {
                Interpolation::NEAREST
            })
            .done();
        if let Some(scaled) = ImageTexture::create_from_image(&image) {
            atlas.set_texture(&scaled);
        }
    }
    let places =
        (0..grid.y).flat_map(|y| (0..grid.x).map(move |x| Vector2i::new(x, y))).enumerate();
    let is_drawn = |at: Vector2i| {
        image.get_region(Rect2i::new(at * tile, tile)).is_some_and(|part| !part.is_invisible())
    };
    let cells: Cells = places
        .filter(|(_, at)| is_drawn(*at))
        .map(|(index, at)| (at, layout(slot, grid).map_or(slot, |slots| slots[index])))
        .collect();
    if cells.is_empty() {
        return Err(CatalogEditError::Blank { name: name.to_string() });
    }
    // A tile can have shapes only while it is in a set with physics layers.
    let mut bench = new_tile_set(tile);
    for _ in 1..tiles.get_physics_layers_count() {
        bench.add_physics_layer();
    }
    let id = bench.add_source(&atlas);
    for (at, _) in &cells {
        atlas.create_tile(*at);
        let ramp = RAMPS.into_iter().find(|slots| slots.ramp == slot);
        let height = match slot.family() {
            Slot::Ground | Slot::Block | Slot::Ramp => 1.0,
            Slot::Platform | Slot::Cloud => ONE_WAY_THICKNESS,
            _ => continue,
        };
        let outline: Vec<Vector2> = match ramp.and_then(|slots| slots.kind.parts().first()) {
            Some(part) => part.corners.iter().copied().map(point_vector).collect(),
            None => [[0.0, 0.0], [1.0, 0.0], [1.0, height], [0.0, height]]
                .map(Vector2::from_array)
                .into(),
        };
        let corners: Vec<Vector2> = outline
            .iter()
            .map(|corner| (*corner - Vector2::splat(0.5)) * tile.to_vector2())
            .collect();
        if let Some(mut data) = atlas.get_tile_data(*at, 0) {
            data.add_collision_polygon(0);
            data.set_collision_polygon_points(0, 0, &PackedVector2Array::from(corners));
            data.set_collision_polygon_one_way(0, 0, height < 1.0);
        }
    }
    bench.remove_source(id);
    Ok((atlas, cells))
}
