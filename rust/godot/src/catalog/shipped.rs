//! The addon's own art, which fills every slot that a catalog leaves empty.

use foothold_core::Habitat;
use godot::classes::{SpriteFrames, Texture2D, TileSet};
use godot::prelude::*;

use super::listing::{Content, Listing};
use super::slot::Slot;
use crate::engine::{ShippedFileError, load_shipped};
use crate::tiles::tile_set;
use crate::tiles::tile_set::TileId;
use crate::units::ART_TILE;

pub struct ThemePreset {
    /// The name of its preset and of its files, and its tag.
    pub name: &'static str,
    pub stage_name: &'static str,
    pub sky_tint: Color,
    /// In the order of `ENEMIES`.
    pub enemy_weights: [f64; 6],
    boss: &'static str,
    props: &'static [&'static str],
}

pub const ENEMIES: [(&str, Slot); 6] = [
    ("wolf", Slot::WalkingEnemy),
    ("bat", Slot::FlyingEnemy),
    ("shambler", Slot::WalkingEnemy),
    ("hopper", Slot::WalkingEnemy),
    ("ghost", Slot::FlyingEnemy),
    ("spider", Slot::WalkingEnemy),
];

/// In the order of their sources in the TileSet. The first is the default.
pub const LOOKS: [ThemePreset; 5] = [
    ThemePreset {
        name: "village",
        stage_name: "Village at dusk",
        sky_tint: Color::from_rgb(1.0, 0.96, 0.94),
        enemy_weights: [7.0, 3.0, 0.0, 0.0, 0.0, 0.0],
        boss: "boar",
        props: &["barrel", "lamp", "signpost"],
    },
    ThemePreset {
        name: "temple",
        stage_name: "Moonlit mountain temple",
        sky_tint: Color::from_rgb(0.94, 0.97, 1.0),
        enemy_weights: [2.0, 1.0, 0.0, 5.0, 2.0, 0.0],
        boss: "toad",
        props: &["stone_lantern", "shrine_gate"],
    },
    ThemePreset {
        name: "valley",
        stage_name: "Foggy bone valley",
        sky_tint: Color::from_rgb(0.95, 1.0, 0.95),
        enemy_weights: [3.0, 2.0, 3.0, 0.0, 0.0, 2.0],
        boss: "lich",
        props: &["cairn", "stump"],
    },
    ThemePreset {
        name: "cellar",
        stage_name: "Cellar at midnight",
        sky_tint: Color::from_rgb(1.0, 0.92, 0.9),
        enemy_weights: [0.0, 4.0, 2.0, 0.0, 0.0, 6.0],
        boss: "toad",
        props: &["barrel", "candles", "sacks"],
    },
    ThemePreset {
        name: "graveyard",
        stage_name: "Graveyard at dawn",
        sky_tint: Color::from_rgb(1.0, 0.97, 1.0),
        enemy_weights: [0.0, 1.0, 4.0, 2.0, 4.0, 0.0],
        boss: "lich",
        props: &["tombstone", "cross", "lamp"],
    },
];

/// The backgrounds of a look, with their scroll scales.
const LAYERS: [(&str, f32); 3] = [("high", 0.05), ("far", 0.2), ("near", 0.5)];

pub fn tile_set() -> Result<Gd<TileSet>, ShippedFileError> {
    load_shipped("art/tiles.tres")
}

/// The entries of a slot, in one of the `LOOKS`.
pub fn listings(slot: Slot, look: usize) -> Result<Vec<Listing>, ShippedFileError> {
    let name = LOOKS[look].name;
    let listed = |content: Content| Listing {
        name: content.file_name(),
        label: None,
        weight: 1.0,
        tags: Vec::new(),
        size_tiles: Vector2::ZERO,
        top_speed: 0.0,
        overrides: VarDictionary::new(),
        habitat: if slot == Slot::FlyingEnemy { Habitat::Air } else { Habitat::Ledge },
        scroll_scale: 1.0,
        offset: Vector2::ZERO,
        density: 0.0,
        placement: 0,
        terrain: None,
        // Only images need scaling, since the addon's scenes scale themselves to the tile size.
        pixels_per_tile: if matches!(content, Content::Image(_)) { ART_TILE.x } else { 0 },
        slot,
        content,
    };
    let scene =
        |file: &str| load_shipped(&format!("scenes/{file}.tscn")).map(Content::Scene).map(listed);
    let image =
        |file: &str| load_shipped(&format!("art/{file}.png")).map(Content::Image).map(listed);
    match slot {
        Slot::Ground | Slot::Platform => {
            let terrain = tile_set::terrain(
                &tile_set()?,
                0,
                2 * look as i32 + i32::from(slot == Slot::Platform),
            );
            let damaged = |_| ShippedFileError::LostTerrains;
            Ok(vec![listed(Content::Terrain(terrain.map_err(damaged)?))])
        }
        Slot::Spring => {
            let frames: Gd<SpriteFrames> = load_shipped(&format!("art/{name}_spring.tres"))?;
            Ok(vec![Listing {
                overrides: vdict! { "sprite_frames" => &frames },
                ..scene("spring")?
            }])
        }
        _ if slot.is_timed() => {
            let sheet: Gd<Texture2D> = load_shipped(&format!("art/{name}_timed.png"))?;
            Ok(vec![Listing { overrides: vdict! { "sheet" => &sheet }, ..scene(slot.name())? }])
        }
        _ if slot.takes_tiles() => {
            let set = tile_set()?;
            let tiles = tile_set::tiles_of(&set, look as i32);
            let of_family = |(tile, data): (TileId, Gd<_>)| {
                let name = tile_set::custom_text(&data, 0).to_string();
                let own =
                    Slot::ALL.iter().find(|own| own.family() == slot && own.name() == name)?;
                Some(Listing { slot: *own, ..listed(Content::Tile(tile)) })
            };
            Ok(tiles.into_iter().filter_map(of_family).collect())
        }
        Slot::WalkingEnemy | Slot::FlyingEnemy => {
            ENEMIES.iter().filter(|enemy| enemy.1 == slot).map(|enemy| scene(enemy.0)).collect()
        }
        Slot::Boss => Ok(vec![scene(LOOKS[look].boss)?]),
        Slot::Prop => LOOKS[look].props.iter().map(|prop| image(prop)).collect(),
        Slot::Sky => Ok(vec![image(&format!("{name}_sky"))?]),
        Slot::Background => LAYERS
            .iter()
            .map(|&(layer, scroll_scale)| {
                Ok(Listing { scroll_scale, ..image(&format!("{name}_{layer}"))? })
            })
            .collect(),
        Slot::SpawnPoint
        | Slot::Gimmick
        | Slot::Npc
        | Slot::Supply
        | Slot::Door
        | Slot::Obstacle => Ok(Vec::new()),
        _ => Ok(vec![scene(slot.name())?]),
    }
}
