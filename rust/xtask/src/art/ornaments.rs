//! Draws the tiles that stand alone: blocks, clouds, spikes, decoration and floors.

use super::canvas::{Canvas, mix, scatter};
use super::themes::Theme;
use super::tiles::TILE;

/// Each of the catalog's slots, with the number of its variants.
pub const SLOTS: [(&str, i32); 6] = [
    ("block", 2),
    ("cloud", 2),
    ("hazard", 1),
    ("background_decoration", 4),
    ("foreground_decoration", 2),
    ("floor", 4),
];

pub fn tile(theme: &Theme, slot: &str, variant: i32) -> Canvas {
    let mut tile = Canvas::new(TILE, TILE);
    let draw = match (slot, variant) {
        ("block", _) => block,
        ("cloud", _) => cloud,
        ("hazard", _) => spikes,
        ("floor", _) => flagstone,
        ("background_decoration", 0) => boulder,
        ("background_decoration", 1) if !theme.is_masonry => bush,
        ("background_decoration", _) => blooms,
        _ => tuft,
    };
    draw(&mut tile, theme, variant);
    tile
}

fn block(tile: &mut Canvas, theme: &Theme, variant: i32) {
    let [dark, middle, light] = theme.plank;
    for (inset, colour) in (0..).zip([theme.ground[0], light, middle, dark]) {
        tile.rect(inset, inset, TILE - 2 * inset, TILE - 2 * inset, colour);
    }
    tile.rect(1, TILE - 2, TILE - 2, 1, dark);
    tile.rect(4, 4, 8, 8, mix(dark, middle, 55));
    for step in 0..9 {
        let [x, y] = if variant == 0 { [3 + step, 11 - step] } else { [3 + step, 7] };
        tile.rect(x, y, 2, 2, middle);
        tile.put(x, y, light);
    }
}

/// Dark and calm, so that walls and actors stand out.
fn flagstone(tile: &mut Canvas, theme: &Theme, variant: i32) {
    let stone = mix(mix(theme.ground[0], theme.scenery[1], 35), 0x1b1d2b, 50);
    let [seam, speck] = [mix(stone, 0, 25), mix(stone, 0xffffff, 5)];
    tile.rect(0, 0, TILE, TILE, seam);
    tile.rect(0, 0, TILE - 1, TILE - 1, stone);
    tile.rect(0, 0, TILE - 1, 1, speck);
    for chip in 0..variant {
        let [x, y] = [scatter(chip, variant, 11), scatter(variant, chip + 5, 11)];
        tile.rect(2 + x, 2 + y, 2, 1, if chip == 1 { seam } else { speck });
    }
}

fn cloud(tile: &mut Canvas, theme: &Theme, variant: i32) {
    let puffs = [([3, 4], 4), ([12, 4], 4), ([7 + variant, 5], 4 + variant)];
    for (lift, colour) in
        [(0, mix(theme.sky[1], 0xffffff, 50)), (2, mix(theme.sky[3], 0xffffff, 85))]
    {
        let mut layer = Canvas::new(2 * TILE, TILE);
        for ([x, y], radius) in puffs {
            layer.ellipse([x + 8, y - lift / 2], [radius - lift / 2, radius - lift / 2], colour);
        }
        tile.stamp(&layer, -8, 0);
    }
}

fn spikes(tile: &mut Canvas, theme: &Theme, _: i32) {
    for x in [3, 8, 12] {
        tile.taper(x, 6 + x % 2 * 2, 10, [0, 2], 0xa3a5bd);
        tile.rect(x, 8 + x % 2 * 2, 1, 8, 0xf4f0e6);
        tile.rect(x, 6 + x % 2 * 2, 1, 3, 0xf0584f);
    }
    *tile = tile.outlined(theme.ground[0]);
}

fn boulder(tile: &mut Canvas, theme: &Theme, _: i32) {
    let stone = mix(theme.ground[3], theme.scenery[1], 50);
    tile.ellipse([7, 15], [5, 4], mix(stone, theme.ground[0], 30));
    tile.ellipse([6, 14], [3, 2], stone);
    tile.ellipse([13, 15], [1, 1], stone);
}

fn bush(tile: &mut Canvas, theme: &Theme, _: i32) {
    for (lift, colour) in [(0, theme.cap[0]), (1, mix(theme.cap[0], theme.cap[1], 60))] {
        for (x, y, radius) in [(4, 14, 3), (8, 12, 4), (12, 14, 3)] {
            tile.ellipse([x - lift, y - lift], [radius - lift * 2, radius - lift * 2], colour);
        }
    }
}

/// Flowers, or mushrooms on stone.
fn blooms(tile: &mut Canvas, theme: &Theme, variant: i32) {
    for stalk in 0..2 + variant % 2 {
        let x = 3 + stalk * 4 + scatter(stalk, variant, 2);
        let top = 9 + scatter(variant, stalk, 4);
        tile.rect(x, top, 1, TILE - top, theme.cap[1]);
        if theme.is_masonry {
            tile.taper(x, top, 2, [1, 2], theme.accent);
        } else {
            tile.ellipse([x, top], [1, 1], theme.accent);
            tile.put(x, top, theme.plank[0]);
        }
    }
}

fn tuft(tile: &mut Canvas, theme: &Theme, variant: i32) {
    for x in 2..TILE - 2 {
        let height = scatter(x, variant, if theme.is_masonry { 3 } else { 6 }) - x % 2;
        tile.rect(x, TILE - height, 1, height, theme.cap[1 + (x / 2 % 2) as usize]);
    }
}
