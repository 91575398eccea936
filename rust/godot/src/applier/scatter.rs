//! Strews decoration over a map, as densely as a level had it.

use foothold_core::look::{Anchor, Footprint, strew};
use foothold_core::{Cell, Point, pick_for};
use godot::prelude::*;

use super::build::Build;
use crate::assets::Prefab;
use crate::catalog::theme::goes_with;
use crate::catalog::{FootholdCatalogEntry, Slot};

impl Build {
    pub(super) fn strewn(
        &self,
        footprints: &[(&Footprint, f64)],
        may_overlap: bool,
    ) -> Vec<(usize, Cell)> {
        let level = self.blueprint.level();
        if self.blueprint.is_top_down() || footprints.is_empty() {
            return Vec::new();
        }
        strew(&level.grid, self.blueprint.seed(), level.start, footprints, may_overlap)
    }

    /// The props that have a density, each with where its feet go, from left to right.
    pub(super) fn strewn_props(&self) -> Vec<(usize, Point)> {
        let all = self.asset_set.prefabs(Slot::Prop);
        let seed = self.blueprint.seed();
        let tags = self.look().map_or(&[][..], |look| &look.tags);
        let is_strewn = |(_, prefab): &(usize, &Prefab)| {
            self.entities && prefab.listing.density > 0.0 && goes_with(&prefab.listing, tags)
        };
        let props: Vec<(usize, &Prefab)> = all.iter().enumerate().filter(is_strewn).collect();
        let tile = self.scale().size();
        let footprint_of = |(_, prefab): &(usize, &Prefab)| {
            let sunk = f64::from(prefab.listing.offset.y / tile.y);
            let (anchor, height) = match prefab.listing.placement {
                FootholdCatalogEntry::PLACEMENT_CEILING => (Anchor::Ceiling, prefab.size[1] + sunk),
                FootholdCatalogEntry::PLACEMENT_SKY => {
                    (Anchor::Sky((sunk - prefab.size[1]) as i32 + 1), prefab.size[1])
                }
                _ => (Anchor::Floor, prefab.size[1] - sunk),
            };
            let size = [prefab.size[0], height].map(|side| (side.round() as i32).clamp(1, 64));
            Footprint { anchor, size, base: [(size[0] - 1) / 3, size[0] - 1 - (size[0] - 1) / 3] }
        };
        let footprints: Vec<Footprint> = props.iter().map(footprint_of).collect();
        let densities: Vec<_> = footprints
            .iter()
            .zip(&props)
            .map(|(footprint, (_, prefab))| (footprint, prefab.listing.density))
            .collect();
        let place = |(index, corner): (usize, Cell)| {
            let (number, prefab) = props[index];
            let Footprint { anchor, size, .. } = &footprints[index];
            // What is narrower than its cells does not always stand in their middle.
            let step = pick_for([1.0; 9].into_iter(), seed ^ index as u32, corner).unwrap_or(4)
                as f64
                / 8.0
                - 0.5;
            let x = f64::from(corner.x)
                + f64::from(size[0]) / 2.0
                + step * (f64::from(size[0]) - prefab.size[0]).max(0.0);
            let y = match anchor {
                Anchor::Floor => f64::from(corner.y + size[1]),
                Anchor::Ceiling => f64::from(corner.y) + prefab.size[1],
                Anchor::Sky(_) => self.blueprint.level().start.feet().y,
            };
            (number, Point::new(x, y))
        };
        let mut placed: Vec<(usize, Point)> =
            self.strewn(&densities, true).into_iter().map(place).collect();
        placed.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        placed
    }

    pub(super) fn strewn_prop(&self, (index, feet): (usize, Point)) -> Gd<Node2D> {
        self.asset_set.prefabs(Slot::Prop)[index].standing_at(self.scale().pixels(feet))
    }
}
