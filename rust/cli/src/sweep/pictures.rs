//! The contact sheet, and the plot of linearity against leniency.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle};
use embedded_graphics::text::Alignment::{Center, Left, Right};
use foothold_core::Blueprint;
use foothold_core::picture::Picture;

use super::canvas::Canvas;

const MARGIN: i32 = 12;
/// The height of a line of text, and the width of a letter.
const LINE: i32 = 18;
const LETTER: i32 = 7;
/// The most tiles of a stage that the sheet shows, and about the pixels that they take.
const LONGEST: i32 = 600;
const PIXELS: i32 = 1700;

/// Naming these would crowd out the others.
const UNNAMED: [&str; 7] = ["start", "hills", "trail", "rest", "platforms", "stairs", "goal"];

/// Stages one under the other with their beats named, or towers side by side.
pub fn contact_sheet(title: &str, maps: &[Blueprint]) -> Canvas {
    let mut corner = Point::new(MARGIN, MARGIN + 2 * LINE);
    let mut size = Point::new(LETTER * title.len() as i32, LINE);
    let mut placed = Vec::new();
    for map in maps {
        let scale = (PIXELS / map.length().min(LONGEST)).clamp(3, if map.climbs { 4 } else { 8 });
        let picture = Picture::of_start(map, LONGEST, scale);
        let extent = Point::new(picture.size().0 as i32, picture.size().1 as i32);
        size = size.component_max(corner + extent);
        placed.push((map, picture, corner, scale));
        corner += if map.climbs {
            Point::new(extent.x + MARGIN, 0)
        } else {
            Point::new(0, extent.y + LINE + MARGIN / 2)
        };
    }
    let mut sheet = Canvas::new(size.x + MARGIN, size.y + MARGIN);
    sheet.write(title, Point::new(MARGIN, LINE), Left);
    for (map, picture, corner, scale) in placed {
        sheet.paste(&picture, corner);
        let seed = format!("seed {}", map.seed);
        sheet.write(&seed, corner - Point::new(0, 5), Left);
        let mut free = LETTER * (seed.len() as i32 + 1);
        for idea in map
            .beats
            .chunk_by(|a, b| a.name == b.name)
            .filter(|idea| !map.climbs && !UNNAMED.contains(&idea[0].name.as_str()))
        {
            let x = idea[0].x * scale;
            let name = &idea[0].name;
            if x >= free {
                sheet.write(name, corner + Point::new(x, -5), Left);
                free = x + LETTER * (name.len() as i32 + 1);
            }
        }
    }
    sheet
}

/// One dot for each stage's linearity and leniency.
pub fn plot(title: &str, shapes: &[[f64; 2]]) -> Canvas {
    const SIDE: i32 = 500;
    let origin = Point::new(50, 3 * LINE + SIDE);
    let at = |x: f64, y: f64| {
        origin + Point::new((x * f64::from(SIDE)) as i32, -(y * f64::from(SIDE)) as i32)
    };
    let mut plot = Canvas::new(origin.x + SIDE + 2 * MARGIN, origin.y + 3 * LINE);
    plot.write(title, Point::new(MARGIN, LINE), Left);
    plot.write("leniency", Point::new(MARGIN, 2 * LINE + 6), Left);
    plot.write("linearity", at(0.5, 0.0) + Point::new(0, 2 * LINE + 4), Center);
    for share in (0..=5).map(|fifth| f64::from(fifth) / 5.0) {
        for line in
            [Line::new(at(share, 0.0), at(share, 1.0)), Line::new(at(0.0, share), at(1.0, share))]
        {
            plot.show(&line.into_styled(PrimitiveStyle::with_stroke(Rgb888::new(48, 54, 74), 1)));
        }
        plot.write(&format!("{share:.1}"), at(share, 0.0) + Point::new(0, LINE), Center);
        plot.write(&format!("{share:.1}"), at(0.0, share) + Point::new(-8, 4), Right);
    }
    for [linearity, leniency] in shapes {
        plot.show(
            &Circle::with_center(at(*linearity, *leniency), 3)
                .into_styled(PrimitiveStyle::with_fill(Rgb888::new(92, 196, 92))),
        );
    }
    plot
}
