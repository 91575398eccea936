//! The config's platform ranges, narrowed to what the jump can manage.

use super::Reach;
use crate::released::GenerationConfig;
use crate::settings::{PlatformRange, Stock};
use crate::warning::Warning;

/// A fitted range ends here, so that the next platform stays on the screen.
const FITTED_CAP: i32 = 10;

/// Each is a least and a greatest value, in tiles.
#[derive(Clone)]
pub(crate) struct Ranges {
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
    ) -> (Self, Vec<Warning>) {
        let mut warnings = Vec::new();
        let mut narrow = |range: PlatformRange, most: i32| {
            for (index, end) in ["min", "max"].into_iter().enumerate() {
                let wanted = range.wanted[index];
                if wanted > i64::from(most) && wanted != range.default[index] {
                    warnings.push(Warning::RangeNarrowed {
                        end,
                        measure: range.name,
                        wanted,
                        used: most,
                    });
                }
            }
            range.wanted.map(|wanted| (wanted as i32).min(most))
        };
        let [gap, width, height] = config.platform_ranges();
        let gap = narrow(gap, reach.gap.max(1));
        let width = narrow(width, i32::MAX);
        let height = narrow(height, reach.rise);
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

pub(crate) fn fitted(config: &GenerationConfig, reach: &Reach) -> GenerationConfig {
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
