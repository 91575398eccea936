//! Draws a theme's atlas: ground for each of the 47 patterns of neighbours, its variants, platforms and the rest.

use foothold_core::TileKind;
use foothold_core::autotile::{DOWN, LEFT, Neighbours, OFFSETS, RIGHT, UP, without_loose_corners};

use super::canvas::{Canvas, Colour, mix, scatter};
use super::themes::Theme;
use super::{fixtures, ornaments};

pub const TILE: i32 = 16;
const COLUMNS: i32 = 8;
const RAMP_ROW: i32 = 10;

/// Each ramp with its slot of the catalog.
const RAMPS: [(TileKind, &str); 6] = [
    (TileKind::RampUp, "ramp"),
    (TileKind::RampDown, "ramp_down"),
    (TileKind::GentleUpLow, "ramp_gentle_low"),
    (TileKind::GentleUpHigh, "ramp_gentle_high"),
    (TileKind::GentleDownHigh, "ramp_gentle_down_high"),
    (TileKind::GentleDownLow, "ramp_gentle_down_low"),
];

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
    /// A ramp, or the ground under it.
    Ramp {
        kind: TileKind,
        slot: &'static str,
        is_under: bool,
    },
    Ladder {
        is_top: bool,
    },
}

/// Each tile with its column and row in the atlas. Saved scenes refer to those, so no tile may move.
pub fn slots() -> impl Iterator<Item = ([i32; 2], Slot)> {
    let patterns = (0..=Neighbours::MAX).filter(|joins| *joins == without_loose_corners(*joins));
    let plain = patterns.map(|joins| Slot::Ground { joins, variant: 0 });
    let fills = (1..=6).map(|variant| Slot::Ground { joins: Neighbours::MAX, variant });
    let tops = (1..=3).map(|variant| Slot::Ground { joins: without_loose_corners(!UP), variant });
    let platforms = [RIGHT, LEFT | RIGHT, LEFT, 0].map(|joins| Slot::Platform { joins });
    let singles = ornaments::SLOTS
        .into_iter()
        .flat_map(|(slot, count)| (0..count).map(move |variant| Slot::Single { slot, variant }));
    let first_rows = (0..)
        .map(|index| [index % COLUMNS, index / COLUMNS])
        .zip(plain.chain(fills).chain(tops).chain(platforms).chain(singles));
    // The ramps lie above their ground, and a ladder's top above the ladder, as in a level.
    let last_rows = [false, true].into_iter().flat_map(|is_under| {
        let ramps = RAMPS.map(|(kind, slot)| Slot::Ramp { kind, slot, is_under });
        let row = RAMP_ROW + i32::from(is_under);
        (0..)
            .map(move |column| [column, row])
            .zip(ramps.into_iter().chain([Slot::Ladder { is_top: !is_under }]))
    });
    first_rows.chain(last_rows)
}

pub fn atlas(theme: &Theme) -> Canvas {
    let rows = slots().last().map_or(0, |([_, row], _)| row + 1);
    let mut atlas = Canvas::new(COLUMNS * TILE, rows * TILE);
    for ([column, row], slot) in slots() {
        let tile = match slot {
            Slot::Ground { joins, variant } => ground(theme, joins, variant),
            Slot::Platform { joins } => platform(theme, joins),
            Slot::Single { slot, variant } => ornaments::tile(theme, slot, variant),
            Slot::Ramp { kind, is_under, .. } => ramp(theme, kind, is_under),
            Slot::Ladder { is_top } => fixtures::ladder(theme, is_top),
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
        if depth >= 0 {
            let below_top = is_open(UP).then_some(y);
            tile.put(x, y, ground_colour(theme, [x, y], depth, below_top, variant));
        }
    }
    tile
}

/// Each column is that of level ground, moved down to the surface, so the cap runs on at both sides.
fn ramp(theme: &Theme, kind: TileKind, is_under: bool) -> Canvas {
    let [left, right] = kind.ramp_heights().unwrap_or_default();
    let mut tile = Canvas::new(TILE, TILE);
    for (x, y) in pixels() {
        let height = left * f64::from(TILE) + (right - left) * (f64::from(x) + 0.5);
        let depth = y + TILE * i32::from(is_under) - (f64::from(TILE) - height) as i32;
        if depth >= 0 {
            tile.put(x, y, ground_colour(theme, [x, y], depth.min(TILE), Some(depth), 0));
        }
    }
    tile
}

/// `below_top` is the number of pixels up to the surface, for a tile that has a cap.
fn ground_colour(
    theme: &Theme,
    [x, y]: [i32; 2],
    depth: i32,
    below_top: Option<i32>,
    variant: i32,
) -> Colour {
    let cap =
        [4, 5, 5, 4, 3, 4, 6, 5][((x + variant * 3) % 8) as usize] + scatter(x / 2, variant, 2);
    let cap = if theme.is_masonry { cap.min(5) } else { cap };
    match below_top {
        _ if depth == 0 => theme.ground[0],
        Some(row) if row == 1 || (row == 2 && scatter(x, variant, 3) == 0) => theme.cap[2],
        Some(row) if row < cap - 1 => theme.cap[1],
        Some(row) if row < cap => theme.cap[0],
        Some(row) if row == cap => theme.ground[1],
        _ if theme.is_masonry => masonry(theme, x, y, depth, variant),
        _ => earth(theme, x, y, depth, variant),
    }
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
