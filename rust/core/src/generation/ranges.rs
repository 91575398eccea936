//! The config's platform ranges, narrowed to what the jump can manage.

use super::reach::Reach;
use crate::settings::{GenerationConfig, Stock};

/// A fitted range ends here, so that the next platform stays on the screen.
const FITTED_CAP: i32 = 10;

/// Each is a least and a greatest value, in tiles.
#[derive(Clone)]
pub(super) struct Ranges {
    pub gap: [i32; 2],
    pub width: [i32; 2],
    pub height: [i32; 2],
    /// If any, the only widths that there are.
    stock_widths: Vec<i32>,
}

impl Ranges {
    /// Also gives a warning for each narrowed value that is not the default.
    pub fn narrowed(
        config: &GenerationConfig,
        stock: &Stock,
        reach: &Reach,
    ) -> (Self, Vec<String>) {
        let mut warnings = Vec::new();
        let [gap, width, height] = config.platform_ranges();
        let [gap, width, height] = [(gap, reach.gap.max(1)), (width, i32::MAX), (height, reach.rise)].map(|((name, wish, default), cap)| {
            for (end, (wish, default)) in ["min", "max"].into_iter().zip(wish.into_iter().zip(default)) {
                if wish > i64::from(cap) && wish != default {
                    warnings.push(format!(
                        "{end}_platform_{name}_tiles ({wish}) is more than this jump safely makes, so {cap} is used: \
                         lower it, or strengthen the jump"
                    ));
                }
            }
            wish.map(|wish| (wish as i32).min(cap))
        });
        let stock_widths: Vec<i32> =
            stock.platform_widths.iter().map(|width| *width.clamp(&1, &64)).collect();
        let ends = stock_widths.iter().min().zip(stock_widths.iter().max());
        let width = ends.map_or(width, |(least, most)| [*least, *most]);
        (Self { gap, width, height, stock_widths }, warnings)
    }

    /// The least width from `least` on that whole platforms fill.
    pub fn filled_width(&self, least: i32) -> i32 {
        self.stock_widths
            .iter()
            .map(|width| (least + width - 1) / width * width)
            .min()
            .unwrap_or(least)
    }

    /// The widest platform that there is up to `wish`, or else the narrowest.
    pub fn width_near(&self, wish: i32) -> i32 {
        let wish = wish.clamp(self.width[0], self.width[1]);
        self.stock_widths.iter().copied().filter(|width| *width <= wish).max().unwrap_or(wish)
    }
}

pub(super) fn fitted(config: &GenerationConfig, reach: &Reach) -> GenerationConfig {
    let default = GenerationConfig::default();
    let [gap, height] = [reach.gap, reach.rise].map(|most| i64::from(most.clamp(1, FITTED_CAP)));
    GenerationConfig {
        min_platform_gap_tiles: default.min_platform_gap_tiles.min(gap),
        max_platform_gap_tiles: gap,
        min_platform_height_tiles: default.min_platform_height_tiles.min(height),
        max_platform_height_tiles: height,
        ..config.clone()
    }
}
