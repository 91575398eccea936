//! Draws ladders and springs, in the colours of a theme's platforms.

use super::canvas::{Canvas, mix};
use super::sprites::{Animation, Sprite};
use super::themes::Theme;
use super::tiles::TILE;

/// The height of a spring at rest, which is that of its trigger.
const SPRING_HEIGHT: i32 = 6;

pub fn ladder(theme: &Theme, is_top: bool) -> Canvas {
    let [dark, middle, light] = theme.plank;
    let top = i32::from(is_top);
    let mut tile = Canvas::new(TILE, TILE);
    for y in [2, 7, 12] {
        tile.rect(5, y, 6, 1, light);
        tile.rect(5, y + 1, 6, 1, dark);
    }
    for x in [3, 11] {
        tile.rect(x, top, 1, TILE, mix(middle, light, 50));
        tile.rect(x + 1, top, 1, TILE, middle);
        if is_top {
            tile.rect(x, top, 2, 1, light);
        }
    }
    tile.outlined(theme.ground[0])
}

/// The look of a ladder that is placed by hand.
pub fn ladder_sprite(theme: &Theme) -> Sprite {
    let frames = vec![ladder(theme, false)];
    Sprite {
        name: "ladder".into(),
        animations: vec![Animation { name: "idle".into(), speed: 1, frames }],
    }
}

pub fn spring_sprite(theme: &Theme) -> Sprite {
    let animation = |name: &str, speed, heights: &[i32]| Animation {
        name: name.into(),
        speed,
        frames: heights.iter().map(|height| spring(theme, *height)).collect(),
    };
    Sprite {
        name: format!("{}_spring", theme.name),
        animations: vec![
            animation("idle", 1, &[SPRING_HEIGHT + 1]),
            animation("launch", 20, &[11, 15, 13, 9, 5, 8]),
        ],
    }
}

fn spring(theme: &Theme, height: i32) -> Canvas {
    let top = TILE - height;
    let mut frame = Canvas::new(TILE, TILE);
    for y in top + 2..TILE - 1 {
        let is_front = (TILE - y) % 2 == 0;
        let [x, width] = if is_front { [5, 6] } else { [6, 4] };
        frame.rect(x, y, width, 1, if is_front { 0xe4e4f0 } else { 0x6b6a86 });
    }
    frame.rect(3, TILE - 1, 10, 1, theme.plank[1]);
    frame.rect(2, top, 12, 2, mix(theme.accent, theme.plank[0], 30));
    frame.rect(3, top, 10, 1, theme.accent);
    frame.outlined(theme.ground[0])
}
