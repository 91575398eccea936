//! A valley of old bones in the fog.

use super::{Canvas, Painter, Theme, WIDTH, land, mist, mix, orb, wave};

pub const PAINTERS: [Painter; 3] = [|theme| orb(theme, 400, 0xe6ecd6), mesas, skeletons];

fn mesas(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 250);
    for (salt, top, haze) in [(1, 20, 55), (2, 60, 10)] {
        let cliffs = |x| top + (wave(x, 32, 120, salt) - 30).clamp(0, 55) + wave(x, 4, 2, salt);
        land(&mut canvas, [mix(theme.scenery[0], theme.sky[3], haze), theme.sky[3]], cliffs);
    }
    mist(&mut canvas, 90, theme.sky[3]);
    canvas
}

fn skeletons(theme: &Theme) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, 210);
    let colour = theme.scenery[1];
    let hill = |x| 90 + wave(x, 128, 22, 8);
    let bone = mix(colour, 0xe8e6cf, 45);
    for (first, ribs, tallest) in [(50, 6, 78), (340, 4, 50)] {
        for rib in 0..ribs {
            let x = first + rib * 19;
            let height = tallest - (rib - 1) * (rib - 1) * 3;
            for up in 0..height {
                let bend = (up - height / 3) * (up - height / 3) * 50 / (height * height);
                canvas.rect(x + bend, hill(x) + 4 - up, 6 - up * 5 / height, 1, bone);
            }
        }
    }
    let (x, y) = (240, hill(240) - 13);
    canvas.ellipse([x, y], [22, 17], bone);
    canvas.rect(x + 10, y - 2, 30, 16, bone);
    canvas.taper(x - 12, y - 36, 26, [0, 4], bone);
    canvas.ellipse([x + 6, y - 3], [5, 6], colour);
    (0..5).for_each(|tooth| canvas.rect(x + 14 + tooth * 5, y + 8, 2, 6, colour));
    land(&mut canvas, [colour, mix(colour, theme.sky[3], 30)], hill);
    mist(&mut canvas, 84, theme.sky[3]);
    canvas
}
