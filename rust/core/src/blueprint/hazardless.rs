//! Takes the hazards out of a map, for a game that has none.

use super::Blueprint;
use crate::error::Error;
use crate::findings::{Finding, Thing};
use crate::level::{Level, MarkerKind};
use crate::proof::Prover;
use crate::terrain::{Cell, Grid, TileKind};

impl Blueprint {
    /// The same map without the hazards that `goes` names, if it still holds the guarantee.
    /// Where an empty bed of spikes would be a hole with no way out, such beds become pits.
    pub fn without_hazards(&self, goes: impl Fn(Cell) -> bool) -> Result<Self, Error> {
        let hazards =
            self.level.grid.filled_cells().filter(|(cell, tile)| tile.hurts() && goes(*cell));
        let hazards: Vec<Cell> = hazards.map(|(cell, _)| cell).collect();
        let mut level = self.level.clone();
        hazards.iter().for_each(|cell| level.grid.put(cell.x, cell.y, TileKind::Air));
        level.markers.retain(|marker| marker.kind != MarkerKind::Gimmick || !goes(marker.cell));
        self.with_level(level.clone()).or_else(|error| {
            let grid = &self.level.grid;
            for cell in hazards.iter().filter(|cell| is_in_a_bed(grid, **cell)) {
                level.grid.fill(cell.x, cell.y..grid.height(), TileKind::Air);
            }
            self.with_level(level).map_err(|_| error)
        })
    }

    fn with_level(&self, mut level: Level) -> Result<Self, Error> {
        let character = &self.proof.character;
        let prover = Prover::default();
        let proof = prover.prove(&level, character).or_else(|findings| {
            // Collectibles that traced a jump over a hazard may be too high without it.
            level
                .collectibles
                .retain(|cell| !findings.contains(&Finding::OutOfReach(Thing::Collectible, *cell)));
            // The route may change too, and meet a moving platform or a falling trap that it does not need.
            level.markers.retain(|marker| {
                let is_spare =
                    matches!(marker.kind, MarkerKind::MovingPlatform | MarkerKind::FallingTrap);
                !is_spare || findings.iter().all(|finding| finding.cell() != marker.cell)
            });
            prover.prove(&level, character).map_err(Error::Unproven)
        })?;
        Ok(Self { level, proof, ..self.clone() })
    }
}

/// Whether a hazard's row of hazards has rock at both ends, and nothing but its own ground below it.
fn is_in_a_bed(grid: &Grid, Cell { x, y }: Cell) -> bool {
    let ends_at_rock = |way: i32| {
        let beyond =
            (1..).map(|columns| grid.kind_at(x + way * columns, y)).find(|kind| !kind.hurts());
        beyond.is_some_and(TileKind::is_solid)
    };
    let mut below =
        (y + 1..grid.height()).map(|y| grid.kind_at(x, y)).skip_while(|kind| kind.is_solid());
    ends_at_rock(-1) && ends_at_rock(1) && below.all(TileKind::is_air)
}
