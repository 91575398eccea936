//! A picture that wraps around from right to left, so that whatever is drawn on it can repeat.

use image::{Rgba, RgbaImage};

/// Red, green and blue, as in `0xff8800`.
pub type Colour = u32;

#[derive(Clone)]
pub struct Canvas(pub RgbaImage);

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self(RgbaImage::new(width as u32, height as u32))
    }

    pub fn width(&self) -> i32 {
        self.0.width() as i32
    }

    pub fn height(&self) -> i32 {
        self.0.height() as i32
    }

    pub fn put(&mut self, x: i32, y: i32, colour: Colour) {
        self.glaze(x, y, colour, 255);
    }

    pub fn glaze(&mut self, x: i32, y: i32, colour: Colour, alpha: u8) {
        if (0..self.height()).contains(&y) {
            let [_, red, green, blue] = colour.to_be_bytes();
            let x = x.rem_euclid(self.width());
            self.0.put_pixel(x as u32, y as u32, Rgba([red, green, blue, alpha]));
        }
    }

    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Colour) {
        for y in y..y + height {
            (x..x + width).for_each(|x| self.put(x, y, colour));
        }
    }

    pub fn ellipse(&mut self, [x, y]: [i32; 2], [across, up]: [i32; 2], colour: Colour) {
        for dy in -up..=up {
            let share = f64::from(dy) / (f64::from(up) + 0.5);
            let half = (f64::from(across) * (1.0 - share * share).sqrt()).round() as i32;
            self.rect(x - half, y + dy, 2 * half + 1, 1, colour);
        }
    }

    /// A shape that widens from `halves[0]` at `top` to `halves[1]` at its foot.
    pub fn taper(&mut self, x: i32, top: i32, height: i32, halves: [i32; 2], colour: Colour) {
        for row in 0..height {
            let half = halves[0] + (halves[1] - halves[0]) * row / (height - 1).max(1);
            self.rect(x - half, top + row, 2 * half + 1, 1, colour);
        }
    }

    pub fn stamp(&mut self, other: &Self, x: i32, y: i32) {
        image::imageops::overlay(&mut self.0, &other.0, x.into(), y.into());
    }

    pub fn outlined(&self, colour: Colour) -> Self {
        let is_drawn = |x: i32, y: i32| {
            self.0.get_pixel_checked(x as u32, y as u32).is_some_and(|pixel| pixel[3] > 0)
        };
        let mut outlined = self.clone();
        for (x, y) in (0..self.height()).flat_map(|y| (0..self.width()).map(move |x| (x, y))) {
            let touches =
                [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| is_drawn(x + dx, y + dy));
            if touches && !is_drawn(x, y) {
                outlined.put(x, y, colour);
            }
        }
        outlined
    }
}

/// The colour that is `percent` of the way from one to the other.
pub fn mix(from: Colour, to: Colour, percent: i32) -> Colour {
    let channel = |shift: u32| {
        let [from, to] = [from, to].map(|colour| (colour >> shift & 0xff) as i32);
        ((from + (to - from) * percent.clamp(0, 100) / 100) as u32) << shift
    };
    channel(16) | channel(8) | channel(0)
}

/// A number below `count` that looks random, and depends only on the arguments.
pub fn scatter(a: i32, b: i32, count: i32) -> i32 {
    let mut bits = (a as u32).wrapping_mul(0x9e37_79b1)
        ^ (b as u32).wrapping_add(77).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    ((bits ^ bits >> 15) % count as u32) as i32
}
