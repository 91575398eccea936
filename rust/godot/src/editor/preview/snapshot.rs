//! Saves a picture of a whole map's real tiles.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Control, DisplayServer, RenderingServer, SubViewport};
use godot::prelude::*;

use super::tile_view::{put, world_in};
use crate::applier::any_map::AnyMap;
use crate::applier::preview_builder::PreviewBuilder;
use crate::editor::widgets::add;
use crate::files::{FileError, save_bytes};

/// The widest texture that every graphics card can draw to, and the fewest pixels a tile that are
/// worth it.
const WIDEST: f32 = 8192.0;
const LEAST_TILE: f32 = 4.0;

/// Why no picture was saved.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the tiles can't be drawn to a picture: switch to Schematic, and export again")]
    NotDrawn,
}

pub struct Snapshot {
    viewport: Gd<SubViewport>,
    path: String,
    /// Nodes draw themselves at the end of the frame in which they come.
    frames_to_wait: u32,
}

impl Snapshot {
    /// None if the map is too long, or if there is no screen to draw with.
    pub fn begin(
        parent: &Gd<Control>,
        builder: &PreviewBuilder,
        map: &AnyMap,
        path: &str,
    ) -> Option<Self> {
        let grid = &map.level().grid;
        let size = Vector2::new(grid.width() as f32, grid.height() as f32) * builder.tile_size();
        let zoom = (WIDEST / size.x.max(size.y)).min(1.0);
        if zoom * builder.tile_size().x < LEAST_TILE
            || DisplayServer::singleton().get_name() == "headless"
        {
            return None;
        }
        let mut viewport = add::<SubViewport>(parent, "Snapshot");
        viewport.set_size((size * zoom).to_vector2i());
        viewport.set_update_mode(UpdateMode::ALWAYS);
        let mut world = world_in(&viewport);
        world.set_scale(Vector2::splat(zoom));
        world.set_texture_filter(if zoom < 1.0 {
            TextureFilter::LINEAR
        } else {
            TextureFilter::NEAREST
        });
        put(&mut world, &builder.slice(0..grid.width()));
        put(&mut world, &builder.whole());
        Some(Self { viewport, path: path.into(), frames_to_wait: 2 })
    }

    /// Waits a frame, and at last saves the picture and gives the notice to show.
    pub fn advance(&mut self) -> Option<Result<String, SnapshotError>> {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        if self.frames_to_wait > 0 {
            return None;
        }
        RenderingServer::singleton().force_draw();
        let image = self.viewport.get_texture().and_then(|texture| texture.get_image());
        self.viewport.queue_free();
        let png = image.ok_or(SnapshotError::NotDrawn).map(|image| image.save_png_to_buffer());
        Some(
            png.and_then(|png| Ok(save_bytes(png.as_slice(), &self.path)?))
                .map(|()| format!("Saved {}", self.path)),
        )
    }
}
