//! A stage that climbs: storeys between two walls, each with a hatch to the next at one end of its ceiling.
//!
//! Every storey stands on a whole floor, so any can follow any other, and no fall goes down more than one.

mod lift_storeys;
mod mending;
mod outline;
mod plain_storeys;
mod shape;
mod skill_storeys;
mod stacking;
mod storeys;

use std::ops::Range;

use super::assembly::pieces::PieceRoom;
use super::assembly::{Ends, Locks, ProvenMap, find_route, furnish_and_prove, pieces, simplified};
use super::attempt::{Attempt, Rejection, first_that_holds};
use super::beats;
use super::fitting::StageSpec;
use super::furnishing::{OnFloors, TowerShape, spawns};
use super::layout::{StageLayout, arena};
use super::sketch::{DEPTH, Fill, PlacedBeat, Sketch};
use crate::blueprint::Blueprint;
use crate::error::Error;
use crate::level::Level;
use crate::proof::Proof;
use crate::settings::Feature;
use crate::terrain::Cell;
use crate::warning::Simplification;
use crate::work::finish;

/// How many times the usual width a hatch's hole has, and the rows that are added to each storey. The first that suits is taken.
const PROPORTIONS: [(i32, i32); 12] = [
    (1, 0),
    (1, 1),
    (2, 0),
    (1, 2),
    (2, 1),
    (3, 0),
    (1, 4),
    (2, 3),
    (3, 2),
    (4, 0),
    (4, 5),
    (6, 1),
];

/// The settings of a tower, with the measures that suit its jump.
#[derive(Clone)]
pub(crate) struct Tower {
    pub spec: StageSpec,
    shape: TowerShape,
    /// The rows of the lowest storey, with its ceiling.
    lowest: i32,
}

impl Tower {
    pub fn fit(mut spec: StageSpec) -> Result<Self, Error> {
        if !spec.stock.has(Feature::Platforms) {
            return Err(Error::setting(
                "the style tower needs one-way platforms, and the catalog has none: add one, or choose another style",
            ));
        }
        // A tower is made of ledges, whatever the densities say.
        spec.supplies.pits = 1.0;
        spec.supplies.cliffs = 1.0;
        spec.supplies.platforms = 1.0;
        spec.weights = beats::supplied_weights(&spec.config, &spec.supplies);
        beats::warn_if_none_is_timed(&mut spec);
        pieces::add_own_beats_as_pieces(&mut spec);
        let with_proportions = |(hole_scale, extra_rows)| Self {
            shape: TowerShape::of(&spec, hole_scale),
            lowest: spec.reach.character.cells_tall() + 5 + extra_rows,
            spec: spec.clone(),
        };
        let tower = PROPORTIONS.into_iter().map(with_proportions).find(Self::can_be_climbed);
        let mut tower = tower.ok_or_else(|| {
            Error::setting("this jump can't be sure to climb the ledges of the style tower: choose another style")
        })?;
        let room = PieceRoom { tiles: tower.course(), lip: 0 };
        let shape = tower.shape;
        pieces::add(&mut tower.spec, &room, |spec, piece| storeys::of_piece(spec, shape, piece));
        Ok(tower)
    }

    /// Whether the plainest storey holds at every height that it may be needed in, and on top of another.
    fn can_be_climbed(&self) -> bool {
        (self.lowest..2 * self.lowest).all(|height| self.plain_storey(height).is_some()) && {
            let short = self.shortened();
            finish(short.build(Attempt::last(&short.spec, 0), &[])).is_ok()
        }
    }

    /// The last attempt stacks the same two plain storeys again and again. This tower leaves most of those pairs out, and has nothing on its floors.
    fn shortened(&self) -> Self {
        let pair = 2 * i64::from(self.lowest);
        let least = 2 * pair + 3 * i64::from(self.spec.reach.sky());
        let mut short = self.clone();
        let config = &mut short.spec.config.base;
        config.length_tiles -= (config.length_tiles - least).max(0) / pair * pair;
        config.spawn_density = 0.0;
        config.prop_density = 0.0;
        short
    }

    /// The rows between the ground and the roof, from the bottom.
    fn course(&self) -> Range<i32> {
        let length = self.spec.length();
        let tall = self.spec.reach.character.cells_tall();
        let platforms = self.spec.gallery.iter().flat_map(|room| &room.platforms);
        let highest = platforms.map(|platform| platform.height).max().unwrap_or(1);
        DEPTH
            ..length - (self.spec.reach.unjumpable() + tall).min(length / 3).max(highest + tall + 1)
    }

    /// Keeps some sections of `map`, by their indices.
    pub fn lock(&self, map: &Blueprint, locked: &[i64]) -> Result<Locks, Error> {
        let grid = &map.level().grid;
        let changed_setting = |ends: Ends| {
            let wall =
                (0..grid.width()).find(|x| !grid.kind_at(*x, grid.height() - DEPTH - 1).is_solid());
            if ends.has_goal && map.level().boss.is_some() != self.spec.config.include_boss_room {
                Some("include_boss_room")
            } else if grid.width() != self.shape.width() || wall != Some(self.shape.wall) {
                Some("the tower's width, from the jump, the pieces and view_size_tiles,")
            } else {
                None
            }
        };
        Locks::on(map, locked, &self.spec, changed_setting, |x, _| Some([grid.height() - x; 2]))
    }

    pub async fn generate(&self, locks: &Locks, seed: u32) -> Result<Blueprint, Error> {
        let spec = &self.spec;
        let built =
            first_that_holds(spec, seed, async |attempt| self.build(attempt, &locks.runs).await)
                .await;
        let map = built.map_err(|findings| locks.blame(findings))?;
        let mut ways = Vec::from_iter(map.attempt.lowered_difficulty());
        if 2 * map.layout.made_plain > map.layout.beats.len() {
            ways.push(Simplification::PlainStoreys);
        }
        let mut warnings = spec.warnings.clone();
        warnings.extend(simplified(spec, ways));
        warnings.extend(spawns::shortfall(&map.level, spec));
        Ok(map.into_blueprint(spec, &locks.sections, warnings))
    }

    async fn build(&self, attempt: Attempt, kept: &[PlacedBeat]) -> Result<ProvenMap, Rejection> {
        // A locked roof stays where it is, though the jump may have changed.
        let locked_top = kept.last().filter(|run| run.end() == self.spec.length());
        let roof =
            locked_top.and_then(|run| run.spans.last()).map_or(self.course().end, |span| span.x);
        let mut layout = self.stack_storeys(attempt, kept, roof).await?;
        self.mend_in_stretches(&mut layout).await;
        loop {
            match self.prove(attempt, &layout, roof).await {
                Ok((level, proof)) => return Ok(ProvenMap { level, proof, layout, attempt }),
                Err(Rejection::Unproven(findings))
                    if self.simplify_near(&mut layout, &findings) => {}
                Err(rejection) => return Err(rejection),
            }
        }
    }

    async fn prove(
        &self,
        attempt: Attempt,
        layout: &StageLayout,
        roof: i32,
    ) -> Result<(Level, Proof), Rejection> {
        let Self { spec, shape, .. } = self;
        let (mut level, rewards) = self.paint(layout, roof);
        let mut floors = OnFloors { level: &mut level, spec, shape: *shape, layout, attempt };
        let has_room_for_enemies = floors.populate();
        if attempt.is_choosy && !has_room_for_enemies {
            return Err(Rejection::Retry);
        }
        let placed = floors.level.spawns.len();
        let mut proof = find_route(floors.level, &spec.reach).await?;
        furnish_and_prove(&mut floors, spec, &mut proof, &rewards).await?;
        if attempt.is_choosy && level.spawns.len() < placed {
            return Err(Rejection::Retry);
        }
        Ok((level, proof))
    }

    /// The cells with what is kept, and the places that deserve a prize.
    fn paint(&self, layout: &StageLayout, roof: i32) -> (Level, Vec<Cell>) {
        let shape = self.shape;
        let length = self.spec.length();
        let mut whole = Sketch::default();
        for beat in &layout.beats {
            whole.overlay(&beat.sketch, 0, beat.x);
            if beat.x == 0 {
                whole.ground = beat.sketch.raised_ground(beat.x).collect();
            }
        }
        let whole =
            whole.slab(Fill::Rock, shape.width() - shape.balcony, shape.balcony, [roof - 2, roof]);
        let grid = whole.paint_rows(length, length, false);
        let row = length - DEPTH - 1;
        // A low ledge may lie where the start would be.
        let start =
            (shape.wall + shape.hole / 2..shape.width()).find(|x| grid.kind_at(*x, row).is_air());
        let goal = if shape.balcony > 0 {
            shape.width() - 1 - arena::Gallery::TOWER_MARGIN
        } else {
            shape.width() / 2
        };
        let mut level = Level::new(
            grid,
            Cell::new(start.unwrap_or(shape.wall), row),
            Cell::new(goal, length - roof - 1),
        );
        for beat in &layout.beats {
            beat.contents.put(&mut level, Cell::new(0, length - beat.x));
        }
        if shape.balcony > 0 {
            arena::mark(&mut level);
        }
        (level, whole.reward_cells(length).collect())
    }
}
