//! Draws the sheet of a theme's ferries, crumbling platforms and timed hazards.

use super::canvas::{Canvas, Colour, mix};
use super::themes::Theme;
use super::tiles::TILE;

/// From dark to light, as are the flame's.
const METAL: [Colour; 3] = [0x4a4860, 0x9a99b4, 0xf0f0fa];
const FIRE: [Colour; 3] = [0xd8341e, 0xff9a28, 0xfff2a0];

/// The pictures are in the order that the timed nodes expect.
pub fn sheet(theme: &Theme) -> Canvas {
    let rows = [deck(theme), cracked_deck(theme)];
    let singles = [spike_plate(theme), spikes(theme), nozzle(theme), flame(false), flame(true)];
    let parts: Vec<Canvas> =
        rows.into_iter().chain(singles).chain([stone(theme), rod(theme)]).collect();
    let mut sheet = Canvas::new(parts.iter().map(Canvas::width).sum(), TILE);
    let mut x = 0;
    for part in &parts {
        sheet.stamp(part, x, 0);
        x += part.width();
    }
    sheet
}

/// Three tiles: a left end, a middle and a right end.
fn deck(theme: &Theme) -> Canvas {
    let [dark, middle, light] = theme.plank;
    let width = 3 * TILE;
    let mut deck = Canvas::new(width, TILE);
    deck.rect(1, 0, width - 2, 1, light);
    deck.rect(1, 1, width - 2, 3, middle);
    deck.rect(1, 4, width - 2, 1, dark);
    deck.rect(3, 5, width - 6, 2, METAL[0]);
    for x in (TILE / 2..width).step_by(TILE as usize) {
        deck.rect(x - 2, 5, 4, 3, METAL[1]);
        deck.rect(x - 1, 6, 2, 3, theme.accent);
    }
    for x in [1, width - 4] {
        deck.rect(x, 0, 3, 5, METAL[1]);
        deck.rect(x, 0, 3, 1, METAL[2]);
    }
    deck.outlined(theme.ground[0])
}

fn cracked_deck(theme: &Theme) -> Canvas {
    let [shadow, dark, middle, light] = theme.ground;
    let width = 3 * TILE;
    let mut deck = Canvas::new(width, TILE);
    for x in 1..width - 1 {
        let depth = [7, 8, 8, 6, 5, 7, 9, 8][(x / 2 % 8) as usize];
        deck.rect(x, 0, 1, depth, mix(light, 0xffffff, 15));
        deck.rect(x, depth - 2, 1, 2, middle);
        deck.put(x, 0, mix(light, 0xffffff, 50));
    }
    for left in (0..width).step_by(TILE as usize) {
        for (x, y) in
            [(5, 0), (5, 1), (6, 2), (6, 3), (7, 4), (12, 1), (11, 2), (11, 3), (12, 4), (12, 5)]
        {
            deck.put(left + x, y, if y < 3 { shadow } else { dark });
        }
    }
    deck.outlined(shadow)
}

/// Its middle row lies on the floor.
fn spike_plate(theme: &Theme) -> Canvas {
    let mut plate = Canvas::new(TILE, TILE);
    plate.rect(0, 7, TILE, 1, METAL[2]);
    plate.rect(0, 8, TILE, 2, METAL[1]);
    plate.rect(0, 10, TILE, 1, theme.ground[0]);
    for x in [2, 10] {
        plate.rect(x, 7, 4, 2, theme.ground[0]);
    }
    plate
}

fn spikes(theme: &Theme) -> Canvas {
    let mut spikes = Canvas::new(TILE, TILE);
    for x in [3, 11] {
        spikes.taper(x, 2, TILE - 2, [0, 2], METAL[1]);
        spikes.rect(x, 2, 1, TILE - 2, METAL[2]);
        spikes.rect(x, 2, 1, 3, FIRE[0]);
    }
    spikes.outlined(theme.ground[0])
}

/// Its middle row lies on the floor.
fn nozzle(theme: &Theme) -> Canvas {
    let mut nozzle = Canvas::new(TILE, TILE);
    nozzle.rect(2, 7, 12, 5, METAL[0]);
    nozzle.rect(2, 6, 12, 2, METAL[1]);
    nozzle.rect(5, 6, 6, 2, FIRE[0]);
    nozzle.rect(4, 9, 8, 1, theme.accent);
    nozzle.outlined(theme.ground[0])
}

fn flame(is_the_tip: bool) -> Canvas {
    let mut flame = Canvas::new(TILE, TILE);
    for y in 0..TILE {
        let bulge = [0, 1, 1, 1, 0, 0, -1, -1][(y % 8) as usize];
        let half = if is_the_tip { (6 + bulge).min(y / 2 + 1) } else { 6 + bulge };
        for (colour, inset) in FIRE.into_iter().zip([0, 2, 4]) {
            flame.rect(TILE / 2 - half + inset, y, 2 * (half - inset), 1, colour);
        }
    }
    flame
}

/// Three tiles: a left end, a middle and a right end.
fn stone(theme: &Theme) -> Canvas {
    let width = 3 * TILE;
    let mut stone = Canvas::new(width, TILE);
    stone.rect(1, 1, width - 2, 10, mix(METAL[0], theme.ground[2], 30));
    stone.rect(1, 1, width - 2, 2, METAL[1]);
    for x in (4..width).step_by(8) {
        stone.rect(x - 2, 6, 4, 2, FIRE[1]);
        stone.taper(x, 11, 4, [2, 0], METAL[2]);
    }
    stone.outlined(theme.ground[0])
}

fn rod(theme: &Theme) -> Canvas {
    let mut rod = Canvas::new(TILE, TILE);
    rod.rect(5, 0, 6, TILE, theme.ground[0]);
    rod.rect(6, 0, 4, TILE, METAL[1]);
    rod.rect(7, 0, 1, TILE, METAL[2]);
    rod
}
