//! Draws a theme's sky, and the three layers that repeat along a map. Their foot is the map's last row.

use super::canvas::{Canvas, Colour, mix, scatter};
use super::themes::Theme;

const WIDTH: i32 = 512;
const WINDOW_LIGHT: Colour = 0xffcf7a;

pub type Painter = fn(&Theme) -> Canvas;

pub fn layers(theme: &Theme) -> [(&'static str, Canvas); 4] {
    let [high, far, near] = theme.painters.map(|paint| paint(theme));
    [("sky", sky(theme)), ("high", high), ("far", far), ("near", near)]
}

/// One column, to be stretched. Its lowest part is behind the scenery.
fn sky(theme: &Theme) -> Canvas {
    let mut sky = Canvas::new(1, 256);
    for y in 0..sky.height() {
        let along = (y * 300 / 190).min(299);
        let band = (along / 100) as usize;
        sky.put(0, y, mix(theme.sky[band], theme.sky[band + 1], along % 100));
    }
    sky
}

/// A wavy line from 0 to `height` that repeats with the canvas.
fn wave(x: i32, period: i32, height: i32, salt: i32) -> i32 {
    let at = |knot: i32| scatter(knot.rem_euclid(WIDTH / period), salt, height + 1);
    let (knot, along) = (x.div_euclid(period), x.rem_euclid(period));
    let eased = along * along * (3 * period - 2 * along) / (period * period);
    at(knot) + (at(knot + 1) - at(knot)) * eased / period
}

/// Fills the canvas below a skyline, fading toward `foot`.
fn land(canvas: &mut Canvas, [colour, foot]: [Colour; 2], skyline: impl Fn(i32) -> i32) {
    let height = canvas.height();
    for x in 0..WIDTH {
        for y in skyline(x)..height {
            canvas.put(x, y, mix(colour, foot, (y + (x + y) % 2 * 3) * 8 / height * 12));
        }
    }
}

fn clouds(canvas: &mut Canvas, count: i32, colour: impl Fn(i32) -> [Colour; 2]) {
    for cloud in 0..count {
        let (x, y) =
            (cloud * 197 + scatter(cloud, 1, 60), 20 + cloud * (canvas.height() - 220) / count);
        let ([body, rim], length) = (colour(y), 22 + scatter(cloud, 2, 26));
        for (lift, shade) in [(0, rim), (2, body)] {
            canvas.ellipse([x, y - lift], [length, 3], shade);
            canvas.ellipse([x - length / 3, y - 4 - lift], [length / 2, 4], shade);
            canvas.ellipse([x + length / 4, y - 3 - lift], [length / 3, 3], shade);
        }
    }
}

fn pine(canvas: &mut Canvas, x: i32, foot: i32, height: i32, colour: Colour) {
    canvas.rect(x - 1, foot - 6, 3, 10, colour);
    for tier in 0..4 {
        canvas.taper(
            x,
            foot - height + tier * (height - 6) / 5,
            height / 3,
            [tier, 4 + tier * 2],
            colour,
        );
    }
}

pub fn sunset(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(2 * WIDTH, 640);
    canvas.ellipse([760, 430], [30, 30], mix(theme.sky[2], 0xfff0c0, 35));
    canvas.ellipse([760, 430], [24, 24], 0xffe9b0);
    clouds(&mut canvas, 30, |y| {
        [mix(theme.sky[1], theme.sky[2], y / 5), mix(theme.sky[2], theme.sky[3], y / 12)]
    });
    canvas
}

pub fn mountains(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 240);
    let [far, haze] = [theme.scenery[0], theme.sky[3]];
    let ridge = |x, salt| wave(x, 64, 60, salt) + wave(x, 16, 9, salt) + wave(x, 4, 2, salt);
    land(&mut canvas, [mix(far, haze, 30), haze], |x| 10 + ridge(x, 1));
    land(&mut canvas, [far, mix(far, haze, 50)], |x| 50 + ridge(x, 2));
    canvas
}

pub fn village(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 190);
    let (colour, hill) = (theme.scenery[1], |x| 55 + wave(x, 128, 30, 3));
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
