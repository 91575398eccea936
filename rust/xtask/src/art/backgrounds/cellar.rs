//! A vaulted cellar at midnight.

use super::{Canvas, HIGH, Painter, Theme, WIDTH, WINDOW_LIGHT, mix, scatter};

pub const PAINTERS: [Painter; 3] = [wall, pillars, casks];

/// The layers fade into the dark above, since a map can be taller than they are.
fn wall(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(HIGH[0], HIGH[1]);
    for (row, column) in (12..HIGH[1] / 8).flat_map(|row| (0..HIGH[0] / 16).map(move |x| (row, x)))
    {
        let light = (row - 12).min(30) * (30 + scatter(column, row, 4) * 8) / 30;
        canvas.rect(
            column * 16 + row % 2 * 8,
            row * 8,
            15,
            7,
            mix(theme.sky[1], theme.scenery[0], light),
        );
    }
    for x in (100..HIGH[0]).step_by(256) {
        canvas.ellipse([x, 400], [13, 13], 0x42589a);
        canvas.rect(x - 13, 400, 27, 20, 0x42589a);
        canvas.ellipse([x + 3, 398], [4, 4], 0xd5e2ff);
        (-1..=1).for_each(|bar| canvas.rect(x + bar * 7, 387, 1, 33, theme.sky[0]));
    }
    canvas
}

fn pillars(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, HIGH[1]);
    let stone = theme.scenery[0];
    for x in 0..WIDTH {
        let across = x % 128 - 64;
        let arch = 380 - (54 * 54 - across * across).max(0).isqrt();
        for y in 240..if across.abs() >= 54 { HIGH[1] } else { arch } {
            let is_joint = y % 12 == 0 || (x + y / 12 * 10) % 32 == 0;
            let colour = mix(stone, theme.sky[0], if is_joint { 55 } else { 15 });
            canvas.glaze(x, y, colour, ((y - 240) * 4).min(255) as u8);
        }
    }
    for x in (0..WIDTH).step_by(128) {
        canvas.ellipse([x, 452], [8, 9], mix(stone, WINDOW_LIGHT, 22));
        canvas.taper(x, 446, 8, [0, 2], WINDOW_LIGHT);
        canvas.taper(x, 454, 7, [2, 0], theme.sky[0]);
    }
    canvas
}

fn casks(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 170);
    let wood = theme.scenery[1];
    for (left, across) in [(40, 3), (220, 2), (380, 3)] {
        for (row, cask) in
            (0..across).flat_map(|row| (0..across - row).map(move |cask| (row, cask)))
        {
            let middle = [left + cask * 26 + row * 13, 62 - row * 22];
            for (radius, shade) in [(13, 60), (11, 0), (9, 35), (8, 10), (1, 70)] {
                canvas.ellipse(middle, [radius, radius], mix(wood, theme.sky[0], shade));
            }
        }
    }
    for y in 74..canvas.height() {
        canvas.rect(0, y, WIDTH, 1, mix(wood, theme.sky[0], if y < 78 { 20 } else { y - 20 }));
    }
    canvas
}
