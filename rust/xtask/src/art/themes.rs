//! The colours and motifs of each look.

use super::backgrounds::{self, Painter};
use super::canvas::Colour;

pub struct Theme {
    pub name: &'static str,
    /// From the top to the horizon.
    pub sky: [Colour; 4],
    /// From dark to light, as are the next two.
    pub ground: [Colour; 4],
    /// What grows or lies on top of the ground.
    pub cap: [Colour; 3],
    pub plank: [Colour; 3],
    /// The far and the near scenery.
    pub scenery: [Colour; 2],
    /// Draw the high, the far and the near background.
    pub painters: [Painter; 3],
}

pub const THEMES: &[Theme] = &[Theme {
    name: "village",
    sky: [0x3b2f63, 0x8a4f86, 0xe8806c, 0xffc98a],
    ground: [0x261a26, 0x452b2e, 0x6e4434, 0x9a6843],
    cap: [0x2f6b47, 0x55a04e, 0xa5d46a],
    plank: [0x6e3b2a, 0xb57a45, 0xf0c27e],
    scenery: [0xb0668a, 0x684474],
    painters: [backgrounds::sunset, backgrounds::mountains, backgrounds::village],
}];
