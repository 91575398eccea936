//! A graveyard at dawn.

use super::{Canvas, Colour, Painter, Theme, WIDTH, clouds, land, mist, mix, orb, scatter, wave};

pub const PAINTERS: [Painter; 3] = [dawn, chapel, graves];

fn dawn(theme: &Theme) -> Canvas {
    let mut canvas = orb(theme, 462, 0xfffbe0);
    clouds(&mut canvas, 26, |y| {
        [mix(theme.sky[1], 0xffffff, 40), mix(theme.sky[2], 0xffb0b8, y / 4)]
    });
    canvas
}

fn chapel(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 240);
    let colour = theme.scenery[0];
    let hill = |x| 70 + wave(x, 128, 36, 11);
    let x = 150;
    let foot = hill(150) + 8;
    canvas.rect(x, foot - 26, 40, 36, colour);
    canvas.taper(x + 22, foot - 36, 10, [12, 21], colour);
    canvas.rect(x - 6, foot - 44, 13, 54, colour);
    canvas.taper(x, foot - 66, 22, [0, 8], colour);
    canvas.rect(x - 1, foot - 39, 3, 7, theme.sky[3]);
    land(&mut canvas, [colour, theme.sky[3]], hill);
    canvas
}

fn graves(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 210);
    let colour = theme.scenery[1];
    let hill = |x| 85 + wave(x, 128, 20, 12);
    for grave in 0..18 {
        let x = grave * 28 + scatter(grave, 1, 12);
        let top = hill(x) - 12 - scatter(grave, 2, 8);
        if grave % 3 == 0 {
            canvas.rect(x - 1, top - 4, 3, 30, colour);
            canvas.rect(x - 5, top + 1, 11, 3, colour);
        } else {
            canvas.ellipse([x, top + 4], [4, 4], colour);
            canvas.rect(x - 4, top + 4, 9, 24, colour);
        }
    }
    for x in [70, 300, 420] {
        branch(&mut canvas, [x, hill(x) + 4], scatter(x, 0, 3) - 1, 5, colour);
    }
    land(&mut canvas, [colour, mix(colour, theme.sky[0], 50)], hill);
    mist(&mut canvas, 112, theme.sky[2]);
    canvas
}

/// A bare tree, from a branch that leans by `lean` pixels in 4.
fn branch(canvas: &mut Canvas, [x, y]: [i32; 2], lean: i32, girth: i32, colour: Colour) {
    let length = 4 + girth * 3;
    (0..length)
        .for_each(|up| canvas.rect(x + up * lean / 4 - girth / 2, y - up, girth + 1, 1, colour));
    for side in [-1, 1].into_iter().filter(|_| girth > 1) {
        let lean_on = lean + side * (1 + scatter(x + side, y, 3));
        branch(
            canvas,
            [x + length * lean / 4, y - length],
            lean_on,
            girth - 1 - scatter(y, x + side, 2),
            colour,
        );
    }
}
