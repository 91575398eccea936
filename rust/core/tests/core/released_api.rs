//! A program as a user could have written it against release 0.1.0. Never change it.
//!
//! It matches each enum with no wildcard and builds each struct from all of its fields,
//! so it stops compiling if one of them gains or loses anything.

use std::panic::{RefUnwindSafe, UnwindSafe};

use foothold_core::*;

macro_rules! whole_struct_literals {
    ($($kind:ty: $($field:ident),*;)*) => {$(
        const _: fn($kind) -> $kind = |value| {
            type Whole = $kind;
            let Whole { $($field),* } = value;
            Whole { $($field),* }
        };
    )*};
}

macro_rules! exhaustive_matches {
    ($($kind:ty: $($variant:ident $(($rest:tt))?),*;)*) => {$(
        const _: fn($kind) = |value| {
            type Each = $kind;
            match value { $(Each::$variant $(($rest))? => {})* }
        };
    )*};
}

whole_struct_literals! {
    autotile::guess::Swatch: outline, is_one_way, is_mirrored, edges;
    autotile::Piece<u8>: tile, joins, weight;
    Section: kind, x, width, platform_density;
    BeatSpan: name, step, x, width;
    check::Leg: kind, air_jumps, takeoff, landing, arc;
    check::Report: finishable, route, dead_end, findings;
    check::raster::Collider: kind, corners;
    check::raster::Raster: grid, origin, cautious;
    dungeon::Area: x, y, width, height;
    dungeon::DungeonConfig: view, room_count, difficulty, loop_chance, locked_doors,
        treasure_rooms, secret_rooms, room_size_tiles, size_weights, cover_density, body_size,
        layouts, use_stock_layouts;
    dungeon::Course: map, origin;
    dungeon::Layout: name, rows, obstacles, weight;
    dungeon::Door: room, side, kind, cells, arrival;
    dungeon::Post: cell, role, patrol;
    dungeon::Room: kind, size, area, inside, threat, layout, reward, keys, posts, obstacles,
        props, doors, depth;
    dungeon::Fault: cell, reason;
    dungeon::Drop: room, cell, item, is_taken;
    dungeon::Loot: chance, table;
    dungeon::Progress: room, door, keys, entered, cleared, opened, hits, broken, drops;
    RunStage: start_tiles, config, stock;
    Run: seed, profile, segment_tiles, length_tiles, ends_with_boss, stages;
    Chapter: indices, stage, map, segments;
    RunState: seed, segment_tiles, segment, farthest_tiles, gone;
    Cell: x, y;
    Point: x, y;
    Level: grid, start, goal, spawns, collectibles, checkpoints, boss, markers;
    Spawn: cell, patrol_left, patrol_right, habitat;
    Marker: kind, cell, size;
    measure::Order: buttons, floor, lift_to;
    measure::Sample: moved, on_floor, seconds;
    measure::Measured: profile, notes;
    motion::Buttons: direction, jump, down;
    pilot::Leap: arc, landing;
    pilot::Observation: position, velocity, on_floor;
    pilot::Threat: position, size, speed, gait, clock, patrol, can_be_stomped, stunned,
        hit_points, is_boss;
    proof::Window: takeoff, landing, ticks, difficulty;
    scenery::PlatformRun: cell, width, could_be_cloud;
    GenerationConfig: length_tiles, difficulty, difficulty_curve, style, beat_weights, pieces,
        view_size_tiles, start_margin_tiles, goal_margin_tiles, terrain_frequency,
        terrain_amplitude, pit_density, cliff_density, platform_density, min_platform_gap_tiles,
        max_platform_gap_tiles, min_platform_width_tiles, max_platform_width_tiles,
        min_platform_height_tiles, max_platform_height_tiles, spawn_density,
        min_spawn_spacing_tiles, max_spawn_per_map, prop_density, gimmick_density,
        include_boss_room;
    settings::Limit: min, max, special;
    Piece: name, rows, weight, place_tiles, unreadable;
    JumpProfile: run_speed, jump_speed, gravity, gravity_on_takeoff, fall_gravity_scale,
        max_fall_speed, acceleration, deceleration, air_acceleration, jump_cut, air_jumps,
        air_jump_scale, coyote_time, jump_buffer_time, stomp_bounce_scale, body_size,
        body_shape, can_drop_through, ticks_per_second, safety_margin;
    settings::Kind: name, habitat, size, weight;
    settings::Stock: lacks, enemies, bosses, gimmicks, platform_widths;
}

exhaustive_matches! {
    autotile::guess::Outline: Nothing, Full, Sunken, Thin, Other;
    SectionKind: Intro, Middle, RunUp;
    Step: Introduce, Develop, Twist;
    dungeon::Errand: Pass(_), Fetch(_), Fight(_);
    dungeon::View: Side, TopDown;
    dungeon::RoomSize: Small, Basic, Wide, Tall, Large;
    dungeon::RoomKind: Start, Combat, Treasure, Secret, Boss;
    dungeon::Side: Left, Right, Up, Down;
    dungeon::DoorKind: Plain, Locked, Secret;
    dungeon::Role: Melee, Ranged, Charge, Boss;
    gait::Gait: Steady, Lunge, Shamble, Hop, Flutter, Drift, Scuttle;
    Tile: Air, Solid, Platform, Hazard;
    Habitat: Ledge, Air, Pen;
    MarkerKind: Npc, Supply, Prop, Gimmick, MovingPlatform, FallingTrap, Arena;
    measure::Floor: Solid, OneWay, Gone;
    measure::Failure: Frozen, NeverLands, NeverRuns, NeverJumps, NoAirControl;
    motion::Footing: Air, Solid, OneWay;
    pilot::Progress: Underway, Arrived, Lost;
    proof::Thing: Start, Goal, Platform, SpawnPoint, Collectible, Checkpoint, Boss, Npc, Supply,
        MovingPlatform, FallingTrap, Arena;
    proof::MoveKind: Jump, Fall, Drop;
    BodyShape: Box, Capsule;
    settings::Feature: Platforms, Spikes, Props, Checkpoints, Collectibles, MovingPlatforms,
        FallingTraps;
    Style: Meadow, Cavern, Sky, Ruins, Plain, Tower;
}

fn shared<T: Send + Sync + Clone + UnwindSafe + RefUnwindSafe + 'static>(value: T) -> T {
    value
}

#[test]
fn a_stage_is_generated_read_saved_and_played() -> Result<(), Error> {
    let profile = JumpProfile { air_jumps: 1, ..JumpProfile::preset("snappy")? };
    let config = GenerationConfig { style: Style::named("ruins")?, ..Default::default() };
    let config = fit_config(&config, &profile)?;
    let warnings: Vec<String> = review(&config, &profile)?;
    assert_eq!(warnings, [""; 0]);
    let map = shared(generate(&config, &profile, 7)?);
    let proven_for: &JumpProfile = map.profile();
    assert_eq!(*proven_for, profile.settled());

    let (grid, start) = (&map.level().grid, map.level().start);
    assert_eq!([0, 1].map(|down| grid.get(start.x, start.y + down)), [Tile::Air, Tile::Solid]);
    assert!(grid.filled().any(|(_, tile): (Cell, Tile)| tile == Tile::Platform));
    assert!(map.proof().route().any(|step| step.kind == proof::MoveKind::Jump));
    assert_eq!(Blueprint::from_json(map.to_json().as_bytes())?.level(), map.level());
    assert!(map.to_json().contains(&format!("\"format_version\": {FORMAT_VERSION}")));
    assert!(check::check(map.level(), &profile)?.holds());

    let mut rehearsal = shared(pilot::Rehearsal::new(&map));
    while rehearsal.tick(&map) == pilot::Progress::Underway {}
    assert_eq!(rehearsal.pilot().progress(), pilot::Progress::Arrived);
    let next = reroll(&map, &[0], &config, &profile, &settings::Stock::default(), 8)?;
    assert_eq!(next.beats[0], map.beats[0]);
    Ok(())
}

#[test]
fn a_level_is_drawn_and_a_character_is_moved() -> Result<(), Error> {
    let mut grid = Grid::new(12, 4);
    (0..12).for_each(|x| grid.set(x, 3, Tile::Solid));
    let mut level = Level::new(grid, Cell::new(1, 2), Cell::new(10, 2));
    let profile = JumpProfile::default();
    let map = Blueprint::from_level(level.clone(), &profile)?;
    let body = pilot::Observation {
        position: map.proof().start(),
        velocity: Point::default(),
        on_floor: true,
    };
    let buttons = pilot::Pilot::default().buttons(&map, &body, &[]);
    assert_eq!(buttons, motion::Buttons { direction: 1.0, jump: false, down: false });

    let mut state = motion::Motion::default();
    let jump = motion::Buttons { jump: true, ..buttons };
    shared(motion::Motor::new(&profile)).tick(&mut state, jump, motion::Footing::Solid);
    assert!(state.jumps && !state.drops);
    assert_eq!(state.velocity, Point::new(profile.run_speed, -profile.jump_speed));

    level.grid.set(10, 3, Tile::Air);
    assert!(matches!(proof::prove(&level, &profile), Err(Error::Unproven(_))));
    assert!(matches!(Level::from_text("S?G"), Err(Error::Format(_))));
    assert!(matches!(Level::from_text_with("SG", "?"), Err(Error::Settings(_))));
    assert!(matches!(JumpProfile::preset("none"), Err(Error::Settings(_))));
    Ok(())
}

#[test]
fn a_run_and_a_dungeon_are_generated() -> Result<(), Error> {
    let profile = JumpProfile::preset("classic")?;
    let run = shared(Run::new(3, profile.clone(), GenerationConfig::default()));
    assert_eq!(run.segment(5)?.level(), run.chapter(5)?.segments[1].level());
    let config = dungeon::DungeonConfig { room_count: 6, ..Default::default() };
    let rooms = shared(dungeon::generate(&config, &profile, &Default::default(), 1)?);
    assert_eq!(dungeon::Dungeon::from_json(rooms.to_json().as_bytes())?.to_text(), rooms.to_text());
    Ok(())
}
