//! An image that text and shapes can be drawn on.

use std::convert::Infallible;
use std::io::Cursor;

use anyhow::Result;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Text};
use foothold_core::picture::Picture;
use image::{ImageFormat, Rgb, RgbImage};

const PAPER: [u8; 3] = [14, 16, 24];
const INK: Rgb888 = Rgb888::new(205, 212, 228);

pub struct Canvas(RgbImage);

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self(RgbImage::from_pixel(width as u32, height as u32, Rgb(PAPER)))
    }

    /// `at` is on the baseline.
    pub fn write(&mut self, text: &str, at: Point, alignment: Alignment) {
        self.show(&Text::with_alignment(text, at, MonoTextStyle::new(&FONT_7X13, INK), alignment));
    }

    pub fn show(&mut self, shape: &impl Drawable<Color = Rgb888>) {
        let Ok(_) = shape.draw(self);
    }

    pub fn paste(&mut self, picture: &Picture, at: Point) {
        let (width, height) = picture.size();
        if let Some(image) = RgbImage::from_raw(width, height, picture.rgb().to_vec()) {
            image::imageops::replace(&mut self.0, &image, at.x.into(), at.y.into());
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Cursor::new(Vec::new());
        self.0.write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.0.dimensions().into()
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            if let Some(pixel) = self.0.get_pixel_mut_checked(at.x as u32, at.y as u32) {
                *pixel = Rgb([colour.r(), colour.g(), colour.b()]);
            }
        }
        Ok(())
    }
}
