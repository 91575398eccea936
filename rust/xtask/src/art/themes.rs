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
    /// Whether the ground is laid in courses of stone.
    pub is_masonry: bool,
    /// The colour of flowers and the like.
    pub accent: Colour,
    /// Draw the high, the far and the near background.
    pub painters: [Painter; 3],
}

/// In the order of their sources in the TileSet.
pub const THEMES: &[Theme] = &[
    Theme {
        name: "village",
        sky: [0x3b2f63, 0x8a4f86, 0xe8806c, 0xffc98a],
        ground: [0x261a26, 0x452b2e, 0x6e4434, 0x9a6843],
        cap: [0x2f6b47, 0x55a04e, 0xa5d46a],
        plank: [0x6e3b2a, 0xb57a45, 0xf0c27e],
        scenery: [0xb0668a, 0x684474],
        is_masonry: false,
        accent: 0xffd95e,
        painters: backgrounds::village::PAINTERS,
    },
    Theme {
        name: "temple",
        sky: [0x0b1030, 0x18255a, 0x2f4c8c, 0x5b82b8],
        ground: [0x12162c, 0x2c3558, 0x515f8a, 0x8392ba],
        cap: [0x8fa9d6, 0xcfe0f7, 0xffffff],
        plank: [0x5e1a2c, 0xb8304a, 0xf0786a],
        scenery: [0x33497f, 0x1c2850],
        is_masonry: true,
        accent: 0xff9fc4,
        painters: backgrounds::temple::PAINTERS,
    },
    Theme {
        name: "valley",
        sky: [0x5f7370, 0x869a8e, 0xaebca8, 0xcdd6be],
        ground: [0x1f2220, 0x3a3a33, 0x5c5847, 0x9c967a],
        cap: [0x5d6640, 0x8b9455, 0xc0c486],
        plank: [0x8a8068, 0xd8cdb0, 0xfffaea],
        scenery: [0x7d8f86, 0x55635e],
        is_masonry: false,
        accent: 0xf4f0e6,
        painters: backgrounds::valley::PAINTERS,
    },
    Theme {
        name: "cellar",
        sky: [0x08060c, 0x0e0a14, 0x140e1a, 0x1a1220],
        ground: [0x120c10, 0x3d2622, 0x7a4234, 0xab6a4c],
        cap: [0x4d4a58, 0x85808f, 0xbab4bd],
        plank: [0x40281c, 0x8f5a38, 0xd9a05c],
        scenery: [0x352a40, 0x3e2a2a],
        is_masonry: true,
        accent: 0x5ff0c8,
        painters: backgrounds::cellar::PAINTERS,
    },
    Theme {
        name: "graveyard",
        sky: [0x5f8fd0, 0xa2bfe6, 0xf6cfd4, 0xfff0c4],
        ground: [0x1a1824, 0x2e2a3a, 0x4a4256, 0x7a7088],
        cap: [0x24595a, 0x3f8f7a, 0x8fd6a8],
        plank: [0x3a3a4e, 0x77788f, 0xc2c4d6],
        scenery: [0xb5a8cf, 0x6f7099],
        is_masonry: false,
        accent: 0xc9a0ff,
        painters: backgrounds::graveyard::PAINTERS,
    },
];
