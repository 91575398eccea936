//! A schematic picture of a map, with its route.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use crate::blueprint::Blueprint;
use crate::dungeon::Progress;
use crate::dungeon::{Area, DoorKind, Dungeon, Role};
use crate::level::{Level, MarkerKind, Spawn};
use crate::terrain::{Cell, Grid, Point, TileKind, Timed};
use palette::*;

/// The red, green and blue of each thing.
#[allow(missing_docs)]
pub mod palette {
    pub const SKY: [u8; 3] = [27, 32, 48];
    pub const GROUND: [u8; 3] = [134, 92, 58];
    pub const PLATFORM: [u8; 3] = [92, 196, 92];
    pub const HAZARD: [u8; 3] = [255, 140, 40];
    pub const SPAWN: [u8; 3] = [232, 64, 64];
    pub const START: [u8; 3] = [70, 140, 255];
    pub const GOAL: [u8; 3] = [255, 220, 60];
    pub const PICKUP: [u8; 3] = [255, 190, 230];
    pub const CHECKPOINT: [u8; 3] = [90, 230, 230];
    pub const ROUTE: [u8; 3] = [225, 230, 245];
    /// Its moves that take wall jumps.
    #[doc(hidden)]
    pub const WALL_JUMP: [u8; 3] = [255, 150, 235];
    /// Its moves that take a dash or a sprint.
    #[doc(hidden)]
    pub const SPEED: [u8; 3] = [90, 225, 255];

    /// The colour of a move that uses some skills.
    #[doc(hidden)]
    pub fn of_move(skills: crate::AbilitySet) -> [u8; 3] {
        match skills {
            crate::AbilitySet::NONE => ROUTE,
            _ if skills.has(crate::AbilitySet::WALL_JUMP) => WALL_JUMP,
            _ if skills.has(crate::AbilitySet::CLIMB) => LADDER,
            _ if skills.has(crate::AbilitySet::SPRING) => SPRING,
            _ => SPEED,
        }
    }
    #[doc(hidden)]
    pub const LADDER: [u8; 3] = [222, 184, 96];
    #[doc(hidden)]
    pub const SPRING: [u8; 3] = [176, 255, 96];
    /// Ferries and crumbling platforms.
    #[doc(hidden)]
    pub const TIMED: [u8; 3] = [170, 150, 255];
    pub const ROCK: [u8; 3] = [12, 13, 20];
    pub const OBSTACLE: [u8; 3] = [214, 178, 120];
    pub const SECRET: [u8; 3] = [176, 110, 255];
}

/// Wider pictures get fewer pixels a tile, since this is the widest texture on most graphics cards.
const WIDEST: i32 = 16_384;

/// Pixels in rows from the top, three bytes each: red, green and blue.
pub struct Picture {
    image: RgbImage,
    scale: i32,
    /// The pixels of the map above the picture.
    top: i32,
}

impl Picture {
    /// Draws a map at 8 pixels a tile, or fewer if it is very long.
    pub fn of(map: &Blueprint) -> Self {
        let longest = map.level().grid.width().max(map.level().grid.height());
        Self::of_start(map, longest, (WIDEST / longest).clamp(1, 8))
    }

    /// Draws up to so many of a map's first columns, or of a tower's lowest rows, at `scale` pixels a tile.
    pub fn of_start(map: &Blueprint, tiles: i32, scale: i32) -> Self {
        let level = map.level();
        let (corner, size) = map.cells_of(0, map.length().min(tiles));
        let [width, height] = size.map(|tiles| (tiles * scale) as u32);
        let mut picture = Self {
            image: RgbImage::from_pixel(width, height, Rgb(SKY)),
            scale,
            top: corner.y * scale,
        };
        level.grid.filled_cells().for_each(|(cell, _)| picture.tile(&level.grid, cell));
        if scale > 2 {
            for step in map.proof().route() {
                map.proof()
                    .arc(&level.grid, step)
                    .into_iter()
                    .for_each(|point| picture.dot(point, palette::of_move(step.skills())));
            }
        }
        for marker in &level.markers {
            let cell = Cell::new(marker.cell.x, marker.top());
            match marker.kind {
                MarkerKind::MovingPlatform => {
                    marker.cells().for_each(|cell| picture.fill(cell, [0.0, 0.125], PLATFORM))
                }
                MarkerKind::FallingTrap => picture.fill(cell, [0.0, 0.75], HAZARD),
                MarkerKind::Arena => (0..=marker.cell.y)
                    .for_each(|y| picture.fill(Cell::new(cell.x, y), [0.0, 0.25], SPAWN)),
                _ => {}
            }
        }
        for spawn in level.patrols() {
            picture.patrol(&level.grid, spawn);
            let lineup = level.lineup_of(spawn);
            for [right, up] in &lineup.places {
                let place =
                    Cell::new((right - lineup.spread() / 2.0).round() as i32, -up.round() as i32);
                picture.fill(spawn.cell + place, [0.0, 1.0], SPAWN);
            }
        }
        level.grid.timed().iter().for_each(|timed| picture.timed(timed));
        level.collectibles.iter().for_each(|cell| picture.fill(*cell, [0.25, 0.75], PICKUP));
        level.checkpoints.iter().for_each(|cell| picture.fill(*cell, [0.0, 1.0], CHECKPOINT));
        picture.fill(level.start, [0.0, 1.0], START);
        picture.fill(level.goal, [0.0, 1.0], GOAL);
        picture
    }

    /// Draws a dungeon at 8 pixels a tile, or fewer if it is large. Keys and locked doors have the goal's colour.
    pub fn of_dungeon(dungeon: &Dungeon) -> Self {
        let level = dungeon.level();
        let whole = [0.0, 1.0];
        let scale = (WIDEST / 4 / level.grid.width().max(level.grid.height())).clamp(1, 8);
        let [width, height] =
            [level.grid.width(), level.grid.height()].map(|tiles| (tiles * scale) as u32);
        let mut picture =
            Self { image: RgbImage::from_pixel(width, height, Rgb(ROCK)), scale, top: 0 };
        for room in dungeon.rooms() {
            room.area.cells().for_each(|cell| picture.tile(&level.grid, cell));
            room.obstacles
                .iter()
                .copied()
                .flat_map(Area::cells)
                .for_each(|cell| picture.fill(cell, whole, OBSTACLE));
            for post in &room.posts {
                picture.patrol(&level.grid, &post.spawn());
                picture.fill(
                    post.cell,
                    [if post.role == Role::Boss { -1.0 } else { 0.0 }, 1.0],
                    SPAWN,
                );
            }
        }
        for door in dungeon.doors() {
            let colour = match door.kind {
                DoorKind::Plain => CHECKPOINT,
                DoorKind::Locked => GOAL,
                DoorKind::Secret => SECRET,
            };
            door.cells
                .cells()
                .filter(|cell| level.grid.kind_at(cell.x, cell.y).is_air())
                .for_each(|cell| picture.fill(cell, whole, colour));
        }
        Progress::new(dungeon).drops.iter().for_each(|drop| picture.fill(drop.cell, whole, PICKUP));
        dungeon
            .rooms()
            .iter()
            .flat_map(|room| &room.keys)
            .for_each(|cell| picture.fill(*cell, whole, GOAL));
        picture.fill(level.start, whole, START);
        picture.fill(level.goal, [-1.0, 1.0], GOAL);
        picture
    }

    /// Draws the surroundings of a cell, and frames that cell.
    #[doc(hidden)]
    pub fn of_place(level: &Level, place: Cell) -> Self {
        const SCALE: i32 = 16;
        const REACH: Cell = Cell::new(24, 14);
        let corner = place - REACH;
        let size = REACH + REACH + Cell::new(1, 1);
        let mut near = Grid::new(size.x, size.y);
        let cells = || (0..size.x).flat_map(|x| (0..size.y).map(move |y| Cell::new(x, y)));
        for cell in cells().filter(|cell| level.grid.contains(*cell + corner)) {
            near.put(cell.x, cell.y, level.grid.kind_at(cell.x + corner.x, cell.y + corner.y));
        }
        let image =
            RgbImage::from_pixel((size.x * SCALE) as u32, (size.y * SCALE) as u32, Rgb(SKY));
        let mut picture = Self { image, scale: SCALE, top: 0 };
        near.filled().for_each(|(cell, _)| picture.tile(&near, cell));
        level.patrols().for_each(|spawn| picture.fill(spawn.cell - corner, [0.0, 1.0], SPAWN));
        level
            .collectibles
            .iter()
            .for_each(|cell| picture.fill(*cell - corner, [0.25, 0.75], PICKUP));
        picture.fill(level.start - corner, [0.0, 1.0], START);
        picture.fill(level.goal - corner, [0.0, 1.0], GOAL);
        let middle = [REACH.x, REACH.y].map(|tiles| tiles * SCALE + SCALE / 2);
        let half = SCALE + SCALE / 2;
        for (along, out) in (-half..=half)
            .flat_map(|along| [-half, 1 - half, half - 1, half].map(|out| (along, out)))
        {
            picture.put(middle[0] + along, middle[1] + out, ROUTE);
            picture.put(middle[0] + out, middle[1] + along, ROUTE);
        }
        picture
    }

    fn tile(&mut self, grid: &Grid, cell: Cell) {
        self.fill(
            cell,
            [0.0, 1.0],
            if grid.kind_at(cell.x, cell.y).is_solid() { GROUND } else { SKY },
        );
        let kind = grid.kind_at(cell.x, cell.y);
        if let Some(heights) = kind.ramp_heights() {
            self.strips(cell, GROUND, |across| Some([1.0 - height_at(heights, across), 1.0]));
        } else if kind.is_ladder() {
            let is_a_rail = |across: f64| (0.25..0.4).contains(&(across - 0.5).abs());
            self.strips(cell, LADDER, |across| {
                ((across - 0.5).abs() < 0.4).then_some(if is_a_rail(across) {
                    [0.0, 1.0]
                } else {
                    [0.5, 0.625]
                })
            });
        } else if kind == TileKind::Spring {
            self.fill(cell, [0.625, 1.0], SPRING);
        } else if kind == TileKind::Irregular {
            self.fill(cell, [0.5, 1.0], GROUND);
        }
        if kind.is_one_way() {
            self.fill(cell, [0.0, 0.5], PLATFORM);
        } else if kind.hurts() {
            self.fill(cell, [0.5, 1.0], HAZARD);
        }
    }

    fn timed(&mut self, timed: &Timed) {
        let cells = timed.columns().flat_map(|x| timed.rows().map(move |y| Cell::new(x, y)));
        let (shares, colour) =
            if timed.kind.hurts() { ([0.25, 0.75], HAZARD) } else { ([0.0, 0.125], TIMED) };
        cells.for_each(|cell| self.fill(cell, shares, colour));
        timed.platform_cells().for_each(|cell| self.fill(cell, [0.0, 0.5], TIMED));
    }

    /// A line along the floor of a patrol.
    fn patrol(&mut self, grid: &Grid, spawn: &Spawn) {
        for cell in spawn.cells(grid) {
            let heights = grid.kind_at(cell.x, cell.y + 1).ramp_heights().unwrap_or([1.0; 2]);
            self.strips(cell, SPAWN, |across| {
                let floor = 2.0 - height_at(heights, across);
                Some([floor - 0.25, floor])
            });
        }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.image.dimensions()
    }

    /// The raw pixels.
    pub fn rgb(&self) -> &[u8] {
        self.image.as_raw()
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Cursor::new(Vec::new());
        self.image
            .write_to(&mut png, ImageFormat::Png)
            .expect("a map has cells, and memory takes any write");
        png.into_inner()
    }

    /// Fills a cell between two shares of its height, and at least one row of pixels.
    fn fill(&mut self, cell: Cell, shares: [f64; 2], colour: [u8; 3]) {
        self.strips(cell, colour, |_| Some(shares));
    }

    /// The same with other shares, or none, for each column of pixels. `shares_at` is told its share of the cell's width.
    fn strips(&mut self, cell: Cell, colour: [u8; 3], shares_at: impl Fn(f64) -> Option<[f64; 2]>) {
        let scale = f64::from(self.scale);
        for x in 0..self.scale {
            let Some(shares) = shares_at((f64::from(x) + 0.5) / scale) else { continue };
            let [top, bottom] = shares.map(|share| ((f64::from(cell.y) + share) * scale) as i32);
            (top..bottom.max(top + 1)).for_each(|y| self.put(cell.x * self.scale + x, y, colour));
        }
    }

    fn dot(&mut self, point: Point, colour: [u8; 3]) {
        let scale = f64::from(self.scale);
        self.put((point.x * scale) as i32, (point.y * scale) as i32 - 1, colour);
    }

    fn put(&mut self, x: i32, y: i32, colour: [u8; 3]) {
        if let Some(pixel) = self.image.get_pixel_mut_checked(x as u32, (y - self.top) as u32) {
            *pixel = Rgb(colour);
        }
    }
}

/// The height of a ramp at a share of its width.
fn height_at([left, right]: [f64; 2], across: f64) -> f64 {
    left + (right - left) * across
}
