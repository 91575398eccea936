//! Finds the ramps of a TileSet by their collision, and tells by their colours which ground they
//! join.

use foothold_core::TileKind;
use foothold_core::autotile::guess::Outline;
use godot::classes::{TileData, TileSet};
use godot::prelude::*;

use crate::tiles::colours::{ColourReader, Colours};
use crate::tiles::physics::Collision;
use crate::tiles::ramps::RampShape;
use crate::tiles::tile_set::{TileId, all_tiles, atlas};

/// A ramp whose colours are farther than this from a ground's is of another material.
const MOST_DISTANCE: f32 = 0.12;
/// Two tiles were not drawn to meet if their edges differ by this much more than those of the
/// ground's fill do.
const MOST_SEAM: f32 = 0.2;

/// One kind of ground that ramps are looked for.
pub struct GroundSample {
    top: Colours,
    fill: Colours,
    /// How far below its cells' tops its surface is, in tiles.
    inset: f32,
}

pub struct FoundRamp {
    /// The index of its ground.
    pub ground: usize,
    /// For a tile that holds a whole gentle ramp, this is the left half.
    pub kind: TileKind,
    pub tile: TileId,
    /// The tile that is drawn to lie under it.
    pub under: Option<TileId>,
    distance: f32,
}

pub struct RampSearch<'a> {
    tiles: &'a Gd<TileSet>,
    solid_layers: u32,
    colours: ColourReader<'a>,
    /// The upright tiles whose collision is no box.
    candidates: Vec<(TileId, Gd<TileData>)>,
    has_see_through_ramps: bool,
}

impl<'a> RampSearch<'a> {
    pub fn new(tiles: &'a Gd<TileSet>, solid_layers: u32) -> Self {
        let mut colours = ColourReader::new(tiles);
        let mut candidates = all_tiles(tiles);
        candidates.retain(|(_, data)| {
            Collision::of(tiles, data, solid_layers).rough_outline == Outline::Other
                && !data.get_flip_v()
                && !data.get_transpose()
        });
        let has_see_through_ramps = candidates.iter().any(|(tile, _)| {
            RampShape::of(tiles, *tile, solid_layers, 0.0).is_some()
                && !colours.read(*tile).is_opaque()
        });
        Self { tiles, solid_layers, colours, candidates, has_see_through_ramps }
    }

    /// Whether a ramp is drawn in front of a cave's wall, which would look like a block in the open.
    pub fn has_a_back_wall(&mut self, ramp: TileId) -> bool {
        self.has_see_through_ramps && self.colours.read(ramp).is_opaque()
    }

    pub fn sample(&mut self, top: TileId, fill: TileId, inset: f32) -> GroundSample {
        GroundSample { top: self.colours.read(top), fill: self.colours.read(fill), inset }
    }

    /// How unlike a ground's colours a ramp's are. A ramp that lacks the ground's grass is unlike it
    /// too.
    fn distance(&mut self, ramp: TileId, ground: &GroundSample) -> f32 {
        let own = self.colours.read(ramp);
        own.distance_to(&[&ground.top, &ground.fill]) + ground.top.distance_to(&[&own])
    }

    /// The best tile of each kind for each ground. A tile goes to the ground that it is most like.
    pub fn find(&mut self, grounds: &[GroundSample]) -> Vec<FoundRamp> {
        let mut found: Vec<FoundRamp> = Vec::new();
        for (tile, data) in self.candidates.clone() {
            if self.has_a_back_wall(tile) {
                continue;
            }
            let suited = grounds.iter().enumerate().filter_map(|(ground, sample)| {
                let shape = self.shape_of(tile, sample.inset)?;
                // An alternative's polygon is not flipped with its image, and its author may have
                // left it so.
                let plain = self.shape_of(TileId { alternative: 0, ..tile }, sample.inset);
                if data.get_flip_h() && tile.alternative != 0 && plain.as_ref() == Some(&shape) {
                    return None;
                }
                let distance = self.distance(tile, sample);
                let under = self
                    .tile_under(tile, sample)
                    .filter(|_| shape.is_in_its_cell() && !data.get_flip_h());
                Some(FoundRamp { ground, kind: shape.kinds[0], tile, under, distance })
            });
            let best = suited.min_by(|a, b| a.distance.total_cmp(&b.distance));
            let Some(best) = best.filter(|best| best.distance <= MOST_DISTANCE) else { continue };
            match found
                .iter_mut()
                .find(|known| (known.ground, known.kind) == (best.ground, best.kind))
            {
                Some(known) if best.distance < known.distance => *known = best,
                Some(_) => {}
                None => found.push(best),
            }
        }
        found
    }

    pub fn shape_of(&self, tile: TileId, inset: f32) -> Option<RampShape> {
        RampShape::of(self.tiles, tile, self.solid_layers, inset)
    }

    /// The tile below a ramp on its sheet, if its image goes on there and into the ground's fill.
    fn tile_under(&mut self, ramp: TileId, ground: &GroundSample) -> Option<TileId> {
        let below = self.tile_drawn_below(ramp)?;
        let outline =
            Collision::of(self.tiles, &below.existing_data(self.tiles)?, self.solid_layers);
        let colours = self.colours.read(below);
        let most_seam = MOST_SEAM + ground.fill.seam_over(&ground.fill);
        let suits = matches!(outline.rough_outline, Outline::Full | Outline::Nothing)
            && !outline.is_one_way
            && colours.is_opaque()
            && self.colours.read(ramp).seam_over(&colours) <= most_seam
            && colours.seam_over(&ground.fill) <= most_seam;
        suits.then_some(below)
    }

    /// A TileSet may cut one sheet into many atlases.
    fn tile_drawn_below(&self, tile: TileId) -> Option<TileId> {
        let own = atlas(self.tiles, tile.source)?;
        let region = own.get_tile_texture_region(tile.atlas);
        let step = Vector2i::new(0, region.size.y + own.get_separation().y);
        let wanted = Rect2i::new(region.position + step, region.size);
        let sources =
            (0..self.tiles.get_source_count()).map(|index| self.tiles.get_source_id(index));
        let mut on_the_sheet = sources
            .filter_map(|source| Some((source, atlas(self.tiles, source)?)))
            .filter(|(_, other)| other.get_texture() == own.get_texture());
        on_the_sheet.find_map(|(source, other)| {
            let mut places = (0..other.get_tiles_count()).map(|index| other.get_tile_id(index));
            let atlas = places.find(|at| other.get_tile_texture_region(*at) == wanted)?;
            Some(TileId { source, atlas, alternative: 0 })
        })
    }
}
