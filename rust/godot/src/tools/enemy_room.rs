//! The test room in which a child process watches an enemy on a patrol.

use clap::{Args, ValueEnum};
use foothold_core::measure::{EnemyFault, EnemyMeasures, EnemyWatch};
use foothold_core::{Habitat, Point, Spawn};
use godot::classes::StaticBody2D;
use godot::prelude::*;

use super::command::{in_project, tile_size};
use super::running::{Game, is_gone};
use crate::actors::SpawnPoint;
use crate::actors::parts::box_shape;
use crate::assets::{AssetError, Prefab, PrefabRole};
use crate::catalog::{BrokenEntry, FootholdCatalogEntry, Slot};
use crate::scenes::measure::feet_and_size;
use crate::units::TileScale;

/// The room that an enemy has to move in, and the floor on each side of that, in tiles.
const TRAVEL_TILES: f32 = 6.0;
const MARGIN_TILES: f32 = 12.0;

/// Why an enemy was not measured.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EnemyRoomError {
    #[error("{path} is neither a scene nor a catalog's entry: check the path")]
    Unloadable { path: String },
    #[error(transparent)]
    Entry(#[from] BrokenEntry),
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(
        "{name} is no enemy with a script or a body of your own: Foothold knows the speed of the others already"
    )]
    NotTheirs { name: String },
    #[error("{name} was gone from the test room: let it live when there is no player")]
    Gone { name: String },
    #[error("no way past {name} can be proven, since {fault}")]
    Fault { name: String, fault: EnemyFault },
}

#[derive(Args)]
pub struct MeasureEnemy {
    /// The enemy's scene, or a saved FootholdCatalogEntry.
    scene: String,
    /// Where a scene's enemy lives. An entry has its own.
    #[arg(long, value_enum, default_value = "ledge")]
    habitat: HabitatName,
    /// In pixels: WIDTH, or WIDTHxHEIGHT.
    #[arg(long, default_value = "16", value_parser = tile_size)]
    tile_size: Vector2i,
}

#[derive(Clone, Copy, ValueEnum)]
#[repr(i64)]
enum HabitatName {
    Ledge = FootholdCatalogEntry::HABITAT_LEDGE,
    Air = FootholdCatalogEntry::HABITAT_AIR,
    Pen = FootholdCatalogEntry::HABITAT_PEN,
}

pub async fn measure_enemy(
    game: &Game,
    task: &MeasureEnemy,
) -> Result<EnemyMeasures, EnemyRoomError> {
    let prefab = prefab_for(task)?;
    let name = prefab.listing.name.clone();
    let habitat = prefab.listing.habitat;
    if prefab.make != PrefabRole::Theirs || !prefab.listing.slot.is_enemy() {
        return Err(EnemyRoomError::NotTheirs { name });
    }
    let scale = TileScale::local(task.tile_size);
    let width = TRAVEL_TILES + (prefab.bounds.size.x / scale.size().x).ceil();
    let hover = if habitat == Habitat::Air { Spawn::HOVER_TILES } else { 0 };
    let mut point = SpawnPoint::new_alloc();
    point.set_position(Vector2::new(width / 2.0, 0.0) * scale.size());
    let mut spawning = point.bind_mut();
    prefab.give_to(&mut spawning, 0.0);
    spawning.tile_size = task.tile_size;
    spawning.patrol_tiles = Vector2::new(-width, width) / 2.0;
    drop(spawning);
    let mut room = Node2D::new_alloc();
    room.add_child(&ground(&prefab, width, hover as f32, scale.size()));
    room.add_child(&point);
    game.show(&room.upcast()).await;
    game.wait(0.1).await;

    let gone = || EnemyRoomError::Gone { name: name.clone() };
    let enemy = point
        .is_instance_valid()
        .then(|| point.bind().get_enemies().front())
        .flatten()
        .ok_or_else(gone)?;
    let mut watch = EnemyWatch::new(width.into(), habitat == Habitat::Air);
    while !is_gone(&enemy) {
        let [feet, size] = feet_and_size(&enemy);
        let origin = enemy.get_global_position();
        let (feet, size) = (scale.tiles(origin + feet), scale.tiles(size.abs()));
        let corners =
            [feet - Point::new(size.x / 2.0, size.y), feet + Point::new(size.x / 2.0, 0.0)];
        if let Some(outcome) =
            watch.see(enemy.get_physics_process_delta_time(), scale.tiles(origin).x, corners)
        {
            return outcome.map_err(|fault| EnemyRoomError::Fault { name, fault });
        }
        game.tick().await;
    }
    Err(gone())
}

fn prefab_for(task: &MeasureEnemy) -> Result<Prefab, EnemyRoomError> {
    let path = in_project(&task.scene);
    let unloadable = || EnemyRoomError::Unloadable { path: path.clone() };
    let exists = godot::classes::ResourceLoader::singleton().exists(&path);
    let file = exists.then(|| try_load::<Resource>(&path).ok()).flatten().ok_or_else(unloadable)?;
    let entry = match file.try_cast::<PackedScene>() {
        Ok(scene) => {
            let mut entry = FootholdCatalogEntry::new_gd();
            entry.set("slot", &Slot::WalkingEnemy.name().to_variant());
            entry.set("scene", &scene.to_variant());
            entry.set("habitat", &(task.habitat as i64).to_variant());
            entry
        }
        Err(other) => other.try_cast().map_err(|_| unloadable())?,
    };
    let listing = entry.bind().listing(0, None)?;
    Ok(Prefab::new(listing, task.tile_size)?)
}

/// A floor that goes on past the patrol, as most floors of a map do. A pen has a wall at each end.
fn ground(enemy: &Prefab, width: f32, depth: f32, tile: Vector2) -> Gd<StaticBody2D> {
    let mut boxes =
        vec![Rect2::from_components(-MARGIN_TILES, depth, width + 2.0 * MARGIN_TILES, 4.0)];
    if enemy.listing.habitat == Habitat::Pen {
        let height = enemy.size[1].ceil() as f32;
        boxes.extend(
            [-MARGIN_TILES, width]
                .map(|x| Rect2::from_components(x, -height, MARGIN_TILES, height)),
        );
    }
    let mut ground = StaticBody2D::new_alloc();
    // Its rays may look at any layer.
    ground.set_collision_layer(u32::MAX);
    ground.set_collision_mask(0);
    for rect in boxes {
        ground.add_child(&box_shape(Rect2::new(rect.position * tile, rect.size * tile)));
    }
    ground
}
