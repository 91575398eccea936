//! Draws a theme's atlas: ground for each of the 47 patterns of neighbours, its variants, platforms and the rest.

use foothold_core::autotile::{DOWN, LEFT, Neighbours, OFFSETS, RIGHT, UP, without_loose_corners};

use super::canvas::{Canvas, Colour, mix, scatter};
use super::ornaments;
use super::themes::Theme;

pub const TILE: i32 = 16;
const COLUMNS: i32 = 8;

#[derive(Clone, Copy)]
pub enum Slot {
    /// Variant 0 is the plain one.
    Ground {
        joins: Neighbours,
        variant: i32,
    },
    Platform {
        joins: Neighbours,
    },
    /// A tile of no terrain, and the catalog's slot that it is for.
    Single {
        slot: &'static str,
        variant: i32,
    },
}

/// Each tile with its column and row in the atlas.
pub fn slots() -> impl Iterator<Item = ([i32; 2], Slot)> {
    let patterns = (0..=Neighbours::MAX).filter(|joins| *joins == without_loose_corners(*joins));
    let plain = patterns.map(|joins| Slot::Ground { joins, variant: 0 });
    let fills = (1..=6).map(|variant| Slot::Ground { joins: Neighbours::MAX, variant });
    let tops = (1..=3).map(|variant| Slot::Ground { joins: without_loose_corners(!UP), variant });
    let platforms = [RIGHT, LEFT | RIGHT, LEFT, 0].map(|joins| Slot::Platform { joins });
    let singles = ornaments::SLOTS
        .into_iter()
        .flat_map(|(slot, count)| (0..count).map(move |variant| Slot::Single { slot, variant }));
    (0..)
        .map(|index| [index % COLUMNS, index / COLUMNS])
        .zip(plain.chain(fills).chain(tops).chain(platforms).chain(singles))
}

pub fn atlas(theme: &Theme) -> Canvas {
    let rows = slots().last().map_or(0, |([_, row], _)| row + 1);
    let mut atlas = Canvas::new(COLUMNS * TILE, rows * TILE);
    for ([column, row], slot) in slots() {
        let tile = match slot {
            Slot::Ground { joins, variant } => ground(theme, joins, variant),
            Slot::Platform { joins } => platform(theme, joins),
            Slot::Single { slot, variant } => ornaments::tile(theme, slot, variant),
        };
        atlas.stamp(&tile, column * TILE, row * TILE);
    }
    atlas
}

fn pixels() -> impl Iterator<Item = (i32, i32)> {
    (0..TILE).flat_map(|y| (0..TILE).map(move |x| (x, y)))
}

/// How many pixels lie between this one and the open air.
fn depth(joins: Neighbours, x: i32, y: i32) -> i32 {
    let open = OFFSETS.iter().enumerate().filter(|(bit, _)| joins & 1 << bit == 0);
    let across = |step: i32, at: i32| [at, 0, TILE - 1 - at][(step + 1) as usize];
    open.map(|(_, (dx, dy))| across(*dx, x).max(across(*dy, y))).min().unwrap_or(TILE)
}

fn ground(theme: &Theme, joins: Neighbours, variant: i32) -> Canvas {
    let mut tile = Canvas::new(TILE, TILE);
    let is_open = |side: Neighbours| joins & side == 0;
    for (x, y) in pixels() {
        let from = |low: Neighbours, high: Neighbours, at: i32| {
            (if is_open(low) { at } else { TILE }).min(if is_open(high) {
                TILE - 1 - at
            } else {
                TILE
            })
        };
        let from_corner = from(LEFT, RIGHT, x) + from(UP, DOWN, y);
        let depth = depth(joins, x, y).min(from_corner - 1);
        let cap =
            [4, 5, 5, 4, 3, 4, 6, 5][((x + variant * 3) % 8) as usize] + scatter(x / 2, variant, 2);
        let cap = if theme.is_masonry { cap.min(5) } else { cap };
        let colour = match (depth, is_open(UP)) {
            (..0, _) => continue,
            (0, _) => theme.ground[0],
            (_, true) if y == 1 || (y == 2 && scatter(x, variant, 3) == 0) => theme.cap[2],
            (_, true) if y < cap - 1 => theme.cap[1],
            (_, true) if y < cap => theme.cap[0],
            (_, true) if y == cap => theme.ground[1],
            _ if theme.is_masonry => masonry(theme, x, y, depth, variant),
            _ => earth(theme, x, y, depth, variant),
        };
        tile.put(x, y, colour);
    }
    tile
}

/// Light and stony near the air, and calm deep down, so that the edge reads at a glance.
fn earth(theme: &Theme, x: i32, y: i32, depth: i32, variant: i32) -> Colour {
    let [darkest, dark, middle, light] = theme.ground;
    let is_deep = depth > 9 + scatter(x / 2, y / 2, 4);
    let base = if is_deep { dark } else { middle };
    let stones = if variant == 0 && depth == TILE { 0 } else { 3 };
    for stone in 0..stones {
        let dx = x - 1 - (stone * 5 + scatter(stone, variant, 4)) % 12;
        let dy = y - 1 - (stone * 9 + variant * 5 + 7) % 12;
        let width = 2 + scatter(variant, stone, 3);
        match ((0..width).contains(&dx), dy) {
            (true, 0) if dx > 0 || width == 2 => {
                return mix(base, light, if is_deep { 45 } else { 100 });
            }
            (true, 1) => return mix(base, light, if is_deep { 25 } else { 55 }),
            (true, 2) => return mix(base, darkest, 40),
            _ => {}
        }
    }
    match depth {
        1 => mix(middle, light, 60),
        _ if scatter(x + variant * TILE, y, 40) == 0 => mix(base, darkest, 30),
        _ => base,
    }
}

fn masonry(theme: &Theme, x: i32, y: i32, depth: i32, variant: i32) -> Colour {
    let [darkest, dark, middle, light] = theme.ground;
    let along = (x + y / 8 * 8) % TILE;
    let base = if depth > 9 { mix(dark, middle, 12 * scatter(y / 8, variant, 3)) } else { middle };
    match (along, y % 8) {
        (15, _) | (_, 7) => mix(base, darkest, 55),
        (0, _) | (_, 0) => mix(base, light, if depth > 9 { 15 } else { 55 }),
        _ if scatter(x + variant * TILE, y, 30) == 0 => mix(base, darkest, 25),
        _ => base,
    }
}

fn platform(theme: &Theme, joins: Neighbours) -> Canvas {
    let [dark, middle, light] = theme.plank;
    let left = i32::from(joins & LEFT == 0);
    let right = TILE - i32::from(joins & RIGHT == 0);
    let mut tile = Canvas::new(TILE, TILE);
    for (y, height, colour) in [(1, 1, light), (2, 3, middle), (5, 1, dark)] {
        tile.rect(left, y, right - left, height, colour);
    }
    tile.rect(7, 2, 1, 3, dark);
    [5, 9].into_iter().for_each(|x| tile.put(x, 3, light));
    for (x, is_end) in [(4, left == 1), (11, right < TILE)] {
        if is_end {
            tile.taper(x, 6, 3, [2, 0], dark);
        }
    }
    tile.outlined(theme.ground[0])
}
