//! Turns a reading into the core's level, with the ways from its cells to the world and to the
//! scene's tile layer.

use foothold_core::check::doubt::{Doubt, Objective, Status};
use foothold_core::check::examiner::Examiner;
use foothold_core::check::landing_from;
use foothold_core::check::tracing::Tracing;
use foothold_core::{
    Cell, Generator, Habitat, Level, Lineup, Marker, MarkerKind, Movement, Point, Spawn, TileKind,
    Timed,
};
use godot::prelude::*;

use super::error::CheckError;
use super::platforms::ReadPlatform;
use super::reading::{Gimmick, ReadSpawn, Reading, Unread};
use crate::units::{cell_vector, point_vector};

/// What is not read counts up to so many tiles outside of what is.
const SURROUNDINGS: f32 = 40.0;

/// A scene as the core's level.
pub struct Placed {
    /// In a scene with no goal, its goal is its start.
    pub level: Level,
    /// Where the grid's top left corner is, in the reading's tiles.
    pub origin: Point,
    /// The cells that ground or a platform fills only in part.
    pub partial: Vec<Cell>,
    pub frame: Frame,
    /// The level's looping platforms, in their order.
    pub platforms: Vec<ReadPlatform>,
}

/// Where a level's cells are.
#[derive(Clone, Copy)]
pub struct Frame {
    /// From the level's tiles to the world.
    pub to_world: Transform2D,
    /// From those to the cells of the scene's main layer.
    to_layer: Transform2D,
}

impl Default for Frame {
    fn default() -> Self {
        Self { to_world: Transform2D::IDENTITY, to_layer: Transform2D::IDENTITY }
    }
}

impl Frame {
    /// What the scene's tile layer calls a cell.
    pub fn name_of(&self, cell: Cell) -> Cell {
        let named = (self.to_layer * middle(cell)).floor().to_vector2i();
        Cell::new(named.x, named.y)
    }

    /// A node in whose space the level's cells are tiles of the default size, for a bot to see them by.
    #[cfg(feature = "editor")]
    pub fn to_node(self) -> Gd<Node2D> {
        let mut node = Node2D::new_alloc();
        node.set_as_top_level(true);
        node.set_transform(
            self.to_world.scaled_local(Vector2::ONE / crate::units::ART_TILE.to_vector2()),
        );
        node
    }

    /// In the world.
    pub fn middle_of(&self, cell: Cell) -> Vector2 {
        self.to_world * middle(cell)
    }
}

impl Placed {
    fn set_platforms<'a>(&mut self, platforms: impl Iterator<Item = &'a ReadPlatform>) {
        self.platforms = platforms.cloned().collect();
        let in_the_grid = self.platforms.iter().map(|read| read.platform.counted_from(self.origin));
        self.level.grid.set_looping_platforms(in_the_grid.collect());
    }

    /// Takes all of a reading's platforms as looping ones, in the place of the markers that some of them have.
    fn ride_the_markers(&mut self, platforms: &[ReadPlatform]) {
        let homes = platforms.iter().filter(|read| read.has_a_marker);
        let homes: Vec<Point> = homes.map(|read| read.platform.path[0] - self.origin).collect();
        let is_ridden = |marker: &Marker| {
            let home = Point::new(f64::from(marker.cell.x + 1), marker.cell.y.into());
            marker.kind == MarkerKind::MovingPlatform
                && homes
                    .iter()
                    .any(|other| (other.x - home.x).abs().max((other.y - home.y).abs()) < 1.0)
        };
        self.level.markers.retain(|marker| !is_ridden(marker));
        self.set_platforms(platforms.iter());
    }
}

fn middle(cell: Cell) -> Vector2 {
    cell_vector(cell).to_vector2() + Vector2::splat(0.5)
}

fn corners_of_timed((middle, timed): &(Point, Timed)) -> [Point; 2] {
    let [columns, rows] = [timed.columns(), timed.rows()];
    [[columns.start, rows.start], [columns.end, rows.end]]
        .map(|[x, y]| *middle + Point::new(x.into(), y.into()))
}

/// The core's spawn point in a cell. A way past it is only looked for if its patrol ends at the
/// borders of cells, as that of a generated one does.
fn spawn_of(read: &ReadSpawn, cell: Cell, origin: Point, level: &Level) -> (Spawn, Lineup) {
    const SLACK: f64 = 0.05;
    let ReadSpawn { feet, patrol, formation, enemy } = read;
    let flies = enemy.is_some_and(|enemy| enemy.flies);
    let spawn = Spawn {
        cell,
        patrol_left: cell.x + (patrol.x + 0.5).round() as i32,
        patrol_right: cell.x + (patrol.y - 0.5).round() as i32,
        habitat: if flies { Habitat::Air } else { Habitat::Ledge },
    };
    let ends = patrol.to_array().map(|end| feet.x - origin.x + f64::from(end));
    let mut borders = ends.into_iter().zip([spawn.patrol_left, spawn.patrol_right + 1]);
    let is_exact = borders.all(|(end, border)| (end - f64::from(border)).abs() <= SLACK)
        && (spawn.patrol_left..=spawn.patrol_right).contains(&cell.x)
        && (!flies || (feet.y - origin.y - cell.feet().y).abs() <= SLACK);
    let rounded = |tiles: f32| (f64::from(tiles) * 100.0).round() / 100.0;
    let mut places: Vec<[f64; 2]> =
        formation.iter().map(|place| [rounded(place.x), -rounded(place.y)]).collect();
    places.extend(places.is_empty().then_some([0.0; 2]));
    let bounds = enemy.filter(|_| is_exact).map(|enemy| enemy.bounds);
    // A lone walker also turns at walls and edges.
    let turns_early = bounds.is_some() && !flies && places.len() == 1;
    let spawn = if turns_early { spawn.grounded(&level.grid) } else { spawn };
    let mut lineup = Lineup { cell, places, enemy_id: String::new(), bounds };
    lineup.bounds = lineup.bounds.filter(|_| lineup.fault(spawn.patrol_width()).is_none());
    (spawn, lineup)
}

impl Reading {
    pub fn objective(&self) -> Objective {
        if self.goal.is_some() { Objective::ReachTheGoal } else { Objective::Explore }
    }

    /// The level that a check proves for a character, for a bot to play. Where it holds, what could
    /// not be read is a hazard in it, so that its route keeps clear of that.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the commands play it"))]
    pub fn to_proven_level(
        &self,
        generator: &Generator,
        profile: &Movement,
    ) -> Result<Placed, CheckError> {
        let examiner = generator.examiner(profile, self.view())?;
        let (mut placed, _) = self.to_level_for(&examiner)?;
        let doubts = self.doubts(placed.origin);
        if !doubts.is_empty()
            && examiner.judge(&placed.level, self.objective(), &doubts)?.status == Status::Holds
        {
            placed.level = examiner.with_doubts_as_hazards(&placed.level, &doubts);
        }
        placed.level.start = landing_from(&placed.level, placed.level.start);
        placed.level = examiner.with_barred_tracks(placed.level);
        if self.goal.is_none() {
            placed.level.goal = placed.level.start;
        }
        Ok(placed)
    }

    /// The view that the scene's map was built for.
    pub fn view(&self) -> Option<[i32; 2]> {
        self.built_for.as_ref().and_then(|(_, view)| *view)
    }

    /// With the goal where a character touches its area. It also tells whether the goal has an
    /// area that no standing body touches.
    pub(super) fn to_level_for(&self, examiner: &Examiner) -> Result<(Placed, bool), CheckError> {
        let mut placed = self.to_level()?;
        let goal_hangs =
            !self.goal_outlines.is_empty() && !self.place_the_goal(examiner, &mut placed)?;
        if self.platforms.iter().any(|read| read.has_a_marker) {
            let as_markers =
                examiner.judge(&placed.level, self.objective(), &self.doubts(placed.origin))?;
            if as_markers.status != Status::Holds {
                placed.ride_the_markers(&self.platforms);
            }
        }
        Ok((placed, goal_hangs))
    }

    /// Tells whether a standing body touches the goal's area.
    fn place_the_goal(&self, examiner: &Examiner, placed: &mut Placed) -> Result<bool, CheckError> {
        let in_the_grid =
            |outline: &Vec<Point>| outline.iter().map(|at| *at - placed.origin).collect();
        let outlines: Vec<Vec<Point>> = self.goal_outlines.iter().map(in_the_grid).collect();
        let place = examiner.place_in(&placed.level, &outlines)?;
        placed.level.goal = place.unwrap_or(placed.level.goal);
        Ok(place.is_some())
    }

    pub fn to_level(&self) -> Result<Placed, CheckError> {
        let Reading { start, spawns, collectibles, checkpoints, gimmicks, .. } = self;
        let goal = self.goal.unwrap_or(*start);
        let corners = |Gimmick { feet, size, .. }: &Gimmick| {
            [*feet, Point::new(feet.x + f64::from(size[0]), feet.y - f64::from(size[1]))]
        };
        let places: Vec<Point> = [*start, goal]
            .into_iter()
            .chain(spawns.iter().map(|spawn| spawn.feet))
            .chain(self.timed.iter().flat_map(corners_of_timed))
            .chain(collectibles.iter().chain(checkpoints).copied())
            .chain(
                gimmicks
                    .iter()
                    .filter(|gimmick| gimmick.kind != MarkerKind::Arena)
                    .flat_map(corners),
            )
            .chain(
                self.platforms
                    .iter()
                    .flat_map(|read| read.platform.track().into_values().flatten()),
            )
            .chain(self.top_of_the_unread())
            .collect();
        let tracing = Tracing::of(&self.shapes, &places)?;
        let mut level =
            Level::new(tracing.grid.clone(), tracing.cell_at(*start), tracing.cell_at(goal));
        for [left, right] in &self.side_walls {
            let [first, end] = [left, right].map(|face| (face - tracing.origin.x).round() as i32);
            for x in first.max(0)..end.min(level.grid.width()) {
                (0..level.grid.height()).for_each(|y| level.grid.put(x, y, TileKind::Solid));
            }
        }
        let on_a_floor = |feet: &Point| landing_from(&level, tracing.cell_at(*feet));
        let (spawns, lineups): (Vec<Spawn>, Vec<Lineup>) = spawns
            .iter()
            .map(|read| spawn_of(read, on_a_floor(&read.feet), tracing.origin, &level))
            .unzip();
        let checkpoints = checkpoints.iter().map(on_a_floor).collect();
        let below_the_goal = on_a_floor(&goal);
        // A goal that hangs high above its floor has to be stood in all the same.
        if below_the_goal.y <= level.goal.y + 1 {
            level.goal = below_the_goal;
        }
        spawns.iter().zip(lineups).for_each(|(spawn, lineup)| level.line_up(spawn, lineup));
        level.spawns = spawns;
        for (middle, timed) in &self.timed {
            let corner = *middle - tracing.origin;
            let cell = Cell::new(corner.x.floor() as i32, corner.y.floor() as i32);
            level.grid.add_timed_with_its_stops(Timed { cell, ..*timed });
        }
        level.checkpoints = checkpoints;
        level.collectibles = collectibles.iter().map(|feet| tracing.open_cell_at(*feet)).collect();
        for Gimmick { kind, feet, size } in gimmicks {
            let marker = Marker { kind: *kind, cell: tracing.cell_at(*feet), size: *size };
            if *kind == MarkerKind::Arena {
                // A boss that is defeated, or is the game's own, has no spawn point, and its gate
                // is not judged.
                let boss = level.spawns.iter().rposition(|spawn| {
                    spawn.cell.x > marker.cell.x && spawn.cell.y == marker.cell.y
                });
                let Some(boss) = boss else { continue };
                level.boss = Some(level.spawns.remove(boss));
            }
            level.markers.push(marker);
        }
        let Tracing { origin, partial, .. } = tracing;
        // A grid that is lowered to sunken floors still has the rows of their tiles.
        let frame = Frame {
            to_world: self.to_world.translated_local(point_vector(origin)),
            to_layer: self.to_layer.translated_local(point_vector(origin).floor()),
        };
        let mut placed = Placed { level, origin, partial, frame, platforms: Vec::new() };
        placed.set_platforms(self.platforms.iter().filter(|read| !read.has_a_marker));
        Ok(placed)
    }

    /// The grid has to reach up to what a jump could meet above the level.
    fn top_of_the_unread(&self) -> Option<Point> {
        let boxes = self.unread.iter().flat_map(|unread| &unread.boxes);
        let top = boxes.map(|rect| rect.position.y).reduce(f32::min)?;
        let top = top.max(self.bounds().position.y - SURROUNDINGS);
        Some(Point::new(self.start.x, f64::from(top).min(self.start.y)))
    }

    /// What could not be read, as doubts for the core, in the order of `unread`.
    pub(super) fn doubts(&self, origin: Point) -> Vec<Doubt> {
        if self.unread.is_empty() {
            return Vec::new();
        }
        let surroundings = self.bounds().grow(SURROUNDINGS);
        let in_the_grid = |at: Vector2| Point::new(at.x.into(), at.y.into()) - origin;
        let doubt = |Unread { unknown, is_terrain, boxes, .. }: &Unread| {
            let near = boxes.iter().filter_map(|rect| rect.intersect(surroundings));
            Doubt::new(
                *unknown,
                *is_terrain,
                near.map(|rect| [rect.position, rect.end()].map(in_the_grid)),
            )
        };
        self.unread.iter().map(doubt).collect()
    }
}
