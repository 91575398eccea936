//! A mountain temple under the moon.

use super::{
    Canvas, Painter, Theme, WIDTH, WINDOW_LIGHT, land, mist, mix, orb, pine, ranges, scatter, wave,
};

pub const PAINTERS: [Painter; 3] = [night, |theme| ranges(theme, 32, 80), pagodas];

fn night(theme: &Theme) -> Canvas {
    let mut canvas = orb(theme, 392, 0xeef4ff);
    for (x, y, radius) in [(291, 385, 5), (308, 401, 4), (309, 381, 2)] {
        canvas.ellipse([x, y], [radius, radius], 0xc9d6f2);
    }
    for star in 0..420 {
        let (x, y) = (340 + scatter(star, 1, canvas.width() - 80), scatter(star, 2, 480));
        canvas.put(x, y, mix(theme.sky[2], 0xffffff, 30 + scatter(star, 3, 70)));
    }
    canvas
}

fn pagodas(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 230);
    let colour = theme.scenery[1];
    let hill = |x| 95 + wave(x, 64, 34, 6);
    for tree in 0..16 {
        let x = tree * 32 + scatter(tree, 4, 20);
        pine(&mut canvas, x, hill(x), 24 + scatter(tree, 5, 20), mix(colour, theme.scenery[0], 35));
    }
    for (x, storeys) in [(90, 5), (250, 2), (400, 3)] {
        canvas.rect(x - 14, hill(x) - 4, 29, 30, colour);
        for storey in 0..storeys {
            let half = 13 - storey * 2;
            let top = hill(x) - 16 * (storey + 1);
            canvas.rect(x - half, top, 2 * half + 1, 16, colour);
            canvas.rect(x - 1, top + 8, 3, 5, mix(colour, WINDOW_LIGHT, 80));
            canvas.taper(x, top - 3, 7, [half - 2, half + 9], mix(colour, theme.sky[0], 60));
            for side in [-1, 1] {
                canvas.rect(x + side * (half + 10), top, 1, 3, mix(colour, theme.sky[0], 60));
            }
        }
        canvas.rect(x, hill(x) - 16 * storeys - 13, 1, 10, colour);
    }
    land(&mut canvas, [colour, theme.sky[0]], hill);
    mist(&mut canvas, 150, theme.sky[2]);
    canvas
}
