//! Draws a theme's sky, and the three layers that repeat along a map. Their foot is the map's last row.

pub mod cellar;
pub mod graveyard;
pub mod temple;
pub mod valley;
pub mod village;

use super::canvas::{Canvas, Colour, mix, scatter};
use super::themes::Theme;

const WIDTH: i32 = 512;
const WINDOW_LIGHT: Colour = 0xffcf7a;
/// The size of the highest layer.
const HIGH: [i32; 2] = [2 * WIDTH, 640];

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
    let knot = x.div_euclid(period);
    let along = x.rem_euclid(period);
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
        let [body, rim] = colour(y);
        let length = 22 + scatter(cloud, 2, 26);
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

/// Two ranges of peaks, which rise by up to `relief`.
fn ranges(theme: &Theme, period: i32, relief: i32) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 180 + relief);
    let [far, haze] = [theme.scenery[0], theme.sky[3]];
    let ridge =
        |x, salt| wave(x, period, relief, salt) + wave(x, 16, 9, salt) + wave(x, 4, 2, salt);
    land(&mut canvas, [mix(far, haze, 30), haze], |x| 10 + ridge(x, 1));
    land(&mut canvas, [far, mix(far, haze, 50)], |x| 50 + ridge(x, 2));
    canvas
}

/// The sun or the moon, with its halo.
fn orb(theme: &Theme, y: i32, colour: Colour) -> Canvas {
    let mut canvas = Canvas::new(HIGH[0], HIGH[1]);
    canvas.ellipse([300, y], [30, 30], mix(theme.sky[2], colour, 35));
    canvas.ellipse([300, y], [24, 24], colour);
    canvas
}

/// Soft bands of mist over whatever is drawn, from a row down.
fn mist(canvas: &mut Canvas, top: i32, colour: Colour) {
    let mut veil = Canvas::new(canvas.width(), canvas.height());
    for x in 0..canvas.width() {
        for band in 0..3 {
            let from = top + band * 22 + wave(x, 64, 14, band + 9);
            (from..canvas.height()).for_each(|y| veil.glaze(x, y, colour, 45 + 35 * band as u8));
        }
    }
    canvas.stamp(&veil, 0, 0);
}
