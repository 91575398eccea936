//! A village at dusk.

use super::{
    Canvas, Painter, Theme, WIDTH, WINDOW_LIGHT, clouds, land, mix, orb, pine, ranges, scatter,
    wave,
};

pub const PAINTERS: [Painter; 3] = [sunset, |theme| ranges(theme, 64, 60), houses];

fn sunset(theme: &Theme) -> Canvas {
    let mut canvas = orb(theme, 430, 0xffe9b0);
    clouds(&mut canvas, 30, |y| {
        [mix(theme.sky[1], theme.sky[2], y / 5), mix(theme.sky[2], theme.sky[3], y / 12)]
    });
    canvas
}

fn houses(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 190);
    let colour = theme.scenery[1];
    let hill = |x| 55 + wave(x, 128, 30, 3);
    for tree in 0..22 {
        let x = tree * 23 + scatter(tree, 4, 16);
        pine(&mut canvas, x, hill(x), 22 + scatter(tree, 5, 18), mix(colour, theme.scenery[0], 35));
    }
    for (x, half, tall) in [
        (40, 13, 16),
        (74, 9, 12),
        (112, 6, 36),
        (128, 12, 15),
        (290, 11, 14),
        (322, 14, 19),
        (430, 10, 13),
    ] {
        let eaves = hill(x) - tall;
        canvas.rect(x - half, eaves, 2 * half + 1, tall + 12, colour);
        canvas.rect(x + half / 2, eaves - 11, 3, 11 * i32::from(half > 6), colour);
        canvas.taper(
            x,
            eaves - 12,
            13,
            [(half - 9).max(0), half + 3],
            mix(colour, theme.sky[0], 45),
        );
        for window in 0..half / 4 {
            canvas.rect(
                x - half + 5 + window * 8,
                eaves + 5,
                3,
                4,
                mix(colour, WINDOW_LIGHT, 40 + 50 * scatter(x, window, 2)),
            );
        }
    }
    land(&mut canvas, [colour, theme.sky[0]], hill);
    canvas
}
