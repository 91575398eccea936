//! A map's tiles and things, worked out once, so that any of its columns can be built a little at a
//! time.

use std::ops::Range;

use foothold_core::scenery::{Fixture, PlatformRun, platform_runs};
use foothold_core::{Cell, Point, TileKind};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use super::back_wall::{self, BACK_WALL};
use super::build::{Build, PROPS, SideWalls, THINGS};
use super::layer_plan::plan_layers;
use super::layers::layer_name;
use super::learned::{PaintRole, Painted};
use super::swap::make_collision_ready;
use super::tile_collision::{FootholdTileCollision, TileBody};
use crate::engine::add_named;
use crate::resources::Place;
use crate::tiles::cells::paint;
use crate::tiles::tile_set::TileId;

/// A layer draws squares of this many tiles anew, whichever of their cells has changed.
const QUADRANT_TILES: i32 = 16;

pub(super) struct Layer {
    drawn: Drawn,
    /// These are sorted by column.
    pub cells: Vec<(Cell, TileId)>,
    name: String,
    /// It is empty for a layer that does not collide.
    bodies: Vec<TileBody>,
    is_shipped: bool,
    /// In pixels.
    inset: f32,
}

enum Drawn {
    Plain(Gd<TileSet>, Transform2D),
    Learned(Painted),
    BackWall(Gd<TileSet>, Transform2D, Color),
}

pub struct IncrementalBuild {
    pub build: Build,
    pub(super) layers: Vec<Layer>,
    pub(super) platform_scenes: Vec<PlatformRun>,
    pub(super) places: Vec<Place>,
    pub(super) props: Vec<(usize, Point)>,
}

/// A part of the terrain's work that fits into a frame.
pub enum BuildStep {
    /// A layer's index, and the top left cell of the square to paint.
    Paint(usize, Cell),
    Collide(usize),
    Platform(PlatformRun),
    /// Adds the props, ladders, springs, edges and the goal, and makes the collision ready.
    Finish(SideWalls),
}

impl IncrementalBuild {
    pub fn new(build: Build) -> Self {
        let level = build.blueprint.level();
        let (platform_scenes, of_tiles): (Vec<_>, Vec<_>) = platform_runs(&level.grid)
            .into_iter()
            .partition(|run| build.platform_scene(run).is_some());
        let (mut learned, plans) = (build.learned_cells(&of_tiles), plan_layers(&build, &of_tiles));
        let back_wall = build.back_wall(&plans, &learned).map(|wall| Layer {
            drawn: Drawn::BackWall(wall.tile_set, wall.place, wall.tint),
            cells: wall.cells,
            name: BACK_WALL.into(),
            bodies: Vec::new(),
            is_shipped: false,
            inset: 0.0,
        });
        let layers = plans.into_iter().flatten().map(|mut brushed| {
            brushed.cells.sort_by_key(|(cell, _)| *cell);
            Layer {
                drawn: Drawn::Plain(brushed.brush.tile_set.clone(), build.place_of(&brushed)),
                name: layer_name(brushed.slot).into(),
                bodies: if brushed.kind().is_air() { Vec::new() } else { brushed.bodies() },
                is_shipped: brushed.brush.is_shipped,
                inset: brushed.brush.tile_set.get_tile_size().y as f32 * build.inset_of(&brushed),
                cells: brushed.cells,
            }
        });
        learned.sort_by_key(|part| part.part != PaintRole::Backdrop);
        let learned = learned.into_iter().enumerate().map(|(index, mut part)| {
            let bodies =
                if part.bodies.is_empty() { Vec::new() } else { part.bodies_of_all_tiles() };
            let mut cells = std::mem::take(&mut part.cells);
            cells.sort_by_key(|(cell, _)| *cell);
            Layer {
                cells,
                name: format!("{}{index}", build.name_of(&part)),
                bodies,
                is_shipped: false,
                inset: part.inset * build.scale().size().y,
                drawn: Drawn::Learned(part),
            }
        });
        let layers = back_wall.into_iter().chain(learned).chain(layers).collect();
        Self { layers, platform_scenes, places: build.places(), props: build.strewn_props(), build }
    }

    /// An empty layer with no collision, in its place.
    pub(super) fn new_layer(&self, layer: &Layer) -> Gd<TileMapLayer> {
        let mut made = match &layer.drawn {
            Drawn::Learned(part) => self.build.new_learned_layer(part),
            Drawn::BackWall(tile_set, place, tint) => {
                back_wall::empty_layer(tile_set, *place, *tint)
            }
            Drawn::Plain(tile_set, place) => {
                let mut made = TileMapLayer::new_alloc();
                made.set_tile_set(tile_set);
                made.set_transform(*place);
                made
            }
        };
        made.set_collision_enabled(false);
        made
    }

    /// The props that are strewn over some columns.
    pub(super) fn props_in(&self, columns: &Range<i32>) -> impl Iterator<Item = Gd<Node2D>> {
        within(&self.props, columns, |(_, feet)| feet.x as i32)
            .iter()
            .map(|prop| self.build.strewn_prop(*prop))
    }

    pub(super) fn fixtures_in(&self, columns: &Range<i32>) -> &[Fixture] {
        within(&self.build.fixtures, columns, |fixture| fixture.cell.x)
    }

    /// The markers that are filled.
    pub fn places_in(&self, columns: &Range<i32>) -> &[Place] {
        within(&self.places, columns, |place| place.cell.x)
    }

    /// What a hook would be told of a marker.
    pub fn describe(&self, root: &Gd<Node2D>, mut place: Place) -> VarDictionary {
        let prefab = self.build.prefab_for(&mut place);
        self.build.describe(root, &place, prefab)
    }

    /// What it takes to build the terrain of some columns, in order.
    pub fn steps(&self, columns: &Range<i32>, has_walls: SideWalls) -> Vec<BuildStep> {
        let used =
            (0..self.layers.len()).filter(|index| !self.cells_of(*index, columns).is_empty());
        let of_layer = |index| {
            let corner = |(cell, _): &(Cell, TileId)| {
                Cell::new(
                    cell.x - (cell.x - columns.start) % QUADRANT_TILES,
                    cell.y - cell.y % QUADRANT_TILES,
                )
            };
            let mut corners: Vec<Cell> = self.cells_of(index, columns).iter().map(corner).collect();
            corners.sort_unstable();
            corners.dedup();
            corners
                .into_iter()
                .map(move |corner| BuildStep::Paint(index, corner))
                .chain([BuildStep::Collide(index)])
        };
        let platforms = within(&self.platform_scenes, columns, |run| run.cell.x)
            .iter()
            .copied()
            .map(BuildStep::Platform);
        used.flat_map(of_layer).chain(platforms).chain([BuildStep::Finish(has_walls)]).collect()
    }

    fn cells_of(&self, layer: usize, columns: &Range<i32>) -> &[(Cell, TileId)] {
        within(&self.layers[layer].cells, columns, |(cell, _)| cell.x)
    }

    /// `root` lies at the whole map's corner. The layers' cells count from the first of `columns`.
    pub fn carry_out(&self, step: BuildStep, root: &Gd<Node2D>, columns: &Range<i32>) {
        let build = &self.build;
        let mut root = root.clone();
        if root.get_child_count() == 0 {
            build.hazard_tags.keep_in(&mut root);
            build.set_filter_of(&mut root);
            add_named(&root, PROPS, &Node2D::new_alloc());
        }
        match step {
            BuildStep::Paint(index, corner) => {
                let mut layer = self.layer_in(&root, index, columns.start);
                let cells =
                    self.cells_of(index, &(corner.x..columns.end.min(corner.x + QUADRANT_TILES)));
                let cells = cells
                    .iter()
                    .filter(|(cell, _)| (corner.y..corner.y + QUADRANT_TILES).contains(&cell.y));
                paint(
                    &mut layer,
                    cells.map(|(cell, tile)| (Cell::new(cell.x - columns.start, cell.y), *tile)),
                );
                layer.update_internals();
            }
            BuildStep::Collide(index) if !self.layers[index].bodies.is_empty() => {
                let layer = self.layer_in(&root, index, columns.start);
                let Layer { bodies, is_shipped, inset, .. } = &self.layers[index];
                let mut tiles: Vec<TileId> = Vec::new();
                for (_, tile) in self.cells_of(index, columns) {
                    tiles.extend((!tiles.contains(tile)).then_some(*tile));
                }
                let kinds = bodies.iter().copied().filter(|body| tiles.contains(&body.tile));
                let mut collision = FootholdTileCollision::of(
                    &layer,
                    kinds,
                    TileKind::Air,
                    *inset,
                    build.asset_set.physics.for_tiles(*is_shipped),
                );
                collision.bind_mut().follows_edits = false;
                add_named(&layer, "Collision", &collision);
            }
            BuildStep::Collide(_) => {}
            BuildStep::Platform(run) => {
                let platform = build
                    .platform_scene(&run)
                    .map(|scene| build.platform_of(scene, &run, &mut Vec::new()));
                if let Some(platform) = &platform {
                    add_named(&root, "Platform", platform);
                }
            }
            BuildStep::Finish(has_walls) => {
                if let Some(mut props) = root.get_node_or_null(PROPS) {
                    for prop in self.props_in(columns) {
                        props.add_child(&prop);
                    }
                }
                build.add_shade(&root, columns.clone());
                build.add_fixtures(&root, self.fixtures_in(columns));
                build.add_timed(&root, columns);
                build.add_edges(&root, columns.clone(), has_walls);
                add_named(&root, THINGS, &Node2D::new_alloc());
                if has_walls.right && build.entities {
                    build.add_goal(&root);
                }
                make_collision_ready(&root);
            }
        }
    }

    fn layer_in(&self, root: &Gd<Node2D>, index: usize, first: i32) -> Gd<TileMapLayer> {
        let name = &self.layers[index].name;
        root.try_get_node_as(name).unwrap_or_else(|| {
            // The layer's own collision stays off. It gets merged boxes, which are much faster to
            // make.
            let mut layer = self.new_layer(&self.layers[index]);
            layer.translate(Vector2::new(first as f32 * self.build.scale().size().x, 0.0));
            add_named(root, name, &layer);
            layer
        })
    }
}

/// The part of a list, sorted by column, that lies in some columns.
pub fn within<'a, T>(
    sorted: &'a [T],
    columns: &Range<i32>,
    column_of: impl Fn(&T) -> i32,
) -> &'a [T] {
    &sorted[sorted.partition_point(|item| column_of(item) < columns.start)
        ..sorted.partition_point(|item| column_of(item) < columns.end)]
}
