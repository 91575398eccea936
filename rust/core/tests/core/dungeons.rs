use std::collections::BTreeSet;

use foothold_core::dungeon::*;
use foothold_core::pilot::{self, Rehearsal};
use foothold_core::settings::{Feature, PRESET_NAMES, Stock};
use foothold_core::{BodyShape, Cell, JumpProfile, Tile};
use proptest::prelude::*;

use crate::preset;

pub fn config(view: View, room_count: i64) -> DungeonConfig {
    DungeonConfig { view, room_count, ..Default::default() }
}

pub fn dungeon(config: &DungeonConfig, profile: &str, seed: i64) -> Dungeon {
    generate(config, &preset(profile), &Stock::default(), seed)
        .unwrap_or_else(|error| panic!("{profile}, seed {seed}: {error}"))
}

/// From the text form alone.
fn assert_connected(dungeon: &Dungeon) {
    let mut rows: Vec<Vec<u8>> = dungeon.to_text().lines().map(Vec::from).collect();
    let start = dungeon.level().start;
    let mut waiting = vec![(start.x as usize, start.y as usize)];
    while let Some((x, y)) = waiting.pop() {
        if std::mem::replace(&mut rows[y][x], b'#') != b'#' {
            waiting.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    assert!(rows.concat().iter().all(|symbol| *symbol == b'#'), "seed {}", dungeon.seed);
}

/// Opens the locks in every order, with keys that any lock uses up.
fn assert_every_order_works(dungeon: &Dungeon, opened: &BTreeSet<usize>) {
    let doors = dungeon.doors();
    let (mut rooms, mut locks, mut next) = (vec![0], Vec::new(), 0);
    while let Some(&room) = rooms.get(next) {
        for &door in &dungeon.rooms()[room].doors {
            match doors[door].kind {
                DoorKind::Secret => {}
                DoorKind::Locked if !opened.contains(&(door / 2)) => locks.push(door / 2),
                _ if rooms.contains(&doors[door ^ 1].room) => {}
                _ => rooms.push(doors[door ^ 1].room),
            }
        }
        next += 1;
    }
    let keys: usize = rooms.iter().map(|room| dungeon.rooms()[*room].keys.len()).sum();
    assert!(
        if locks.is_empty() { rooms.contains(&dungeon.boss_room()) } else { keys > opened.len() },
        "seed {}",
        dungeon.seed
    );
    for lock in locks {
        assert_every_order_works(dungeon, &opened.iter().copied().chain([lock]).collect());
    }
}

fn assert_sound(dungeon: &Dungeon, config: &DungeonConfig) {
    let (rooms, doors, seed) = (dungeon.rooms(), dungeon.doors(), dungeon.seed);
    assert_eq!(rooms.len() as i64, config.room_count);
    assert_connected(dungeon);
    assert_every_order_works(dungeon, &BTreeSet::new());
    for (index, room) in rooms.iter().enumerate() {
        assert!(rooms[..index].iter().all(|other| !other.area.overlaps(room.area)), "seed {seed}");
        assert!(
            room.kind == RoomKind::Boss || room.depth < rooms[dungeon.boss_room()].depth,
            "seed {seed}"
        );
        assert!(
            room.posts.iter().map(|post| post.role.cost()).sum::<i32>() <= room.threat,
            "seed {seed}"
        );
    }
    for (index, door) in doors.iter().enumerate() {
        let (other, room) = (doors[index ^ 1], &rooms[door.room]);
        assert_eq!(
            (other.cells, other.side, other.kind),
            (door.cells.moved(door.side.step()), door.side.opposite(), door.kind)
        );
        assert!(
            room.inside.contains(door.arrival) && !door.cells.grown(1, 1).contains(door.arrival),
            "seed {seed}"
        );
        assert_eq!(
            door.kind == DoorKind::Secret,
            [room, &rooms[other.room]].iter().any(|room| room.kind == RoomKind::Secret)
        );
    }
}

fn a_thousand_seeds_hold(view: View) {
    let (mut locks, mut loops, mut fights, mut empty) = (0, 0, 0, 0);
    let mut sizes = BTreeSet::new();
    for seed in 0..1000 {
        let config = DungeonConfig { locked_doors: 1 + seed % 4, ..config(view, 8 + seed % 9) };
        let dungeon = dungeon(&config, PRESET_NAMES[seed as usize % 6], seed);
        assert_sound(&dungeon, &config);
        locks += dungeon.doors().iter().filter(|door| door.kind == DoorKind::Locked).count() / 2;
        loops += dungeon.doors().len() / 2 + 1 - dungeon.rooms().len();
        for room in dungeon.rooms().iter().filter(|room| room.kind == RoomKind::Combat) {
            (fights, empty) = (
                fights + 1,
                empty + i32::from(room.posts.is_empty() && !has(&dungeon, room, Tile::Hazard)),
            );
            sizes.insert(room.size.name());
        }
    }
    assert!(
        locks > 2400 && loops > 200 && sizes.len() == 5,
        "{locks} locks, {loops} loops, {sizes:?}"
    );
    assert!(
        empty * 100 < fights,
        "{empty} of {fights} combat rooms have neither enemies nor spikes"
    );
}

fn has(dungeon: &Dungeon, room: &Room, tile: Tile) -> bool {
    room.inside.cells().any(|cell| dungeon.level().grid.get(cell.x, cell.y) == tile)
}

#[test]
fn rooms_have_purposes_beside_fighting() {
    for (view, preset) in View::ALL.iter().flat_map(|view| PRESET_NAMES.map(|name| (*view, name))) {
        let all: Vec<Dungeon> =
            (0..30).map(|seed| dungeon(&config(view, 12), preset, seed)).collect();
        let percent = |kinds: &[RoomKind], holds: &dyn Fn(&Dungeon, &Room) -> bool| {
            let rooms = all.iter().flat_map(|one| one.rooms().iter().map(move |room| (one, room)));
            let verdicts: Vec<bool> = rooms
                .filter(|(_, room)| kinds.contains(&room.kind))
                .map(|(one, room)| holds(one, room))
                .collect();
            100 * verdicts.iter().filter(|verdict| **verdict).count() / verdicts.len()
        };
        let is_built_up = |one: &Dungeon, room: &Room| {
            !room.obstacles.is_empty()
                || [Tile::Solid, Tile::Hazard, Tile::Platform]
                    .into_iter()
                    .any(|tile| has(one, room, tile))
        };
        let trials = percent(&[RoomKind::Combat], &|one, room| {
            room.posts.is_empty() && has(one, room, Tile::Hazard)
        });
        let guarded = percent(&[RoomKind::Treasure], &|_, room| !room.posts.is_empty());
        let vaults = percent(&[RoomKind::Treasure, RoomKind::Secret], &is_built_up);
        let arenas = percent(&[RoomKind::Boss], &|one, room| {
            let floor = Room {
                inside: Area { y: room.inside.bottom() - 4, height: 4, ..room.inside },
                ..room.clone()
            };
            view == View::TopDown || is_built_up(one, &floor)
        });
        let fights: BTreeSet<usize> = all
            .iter()
            .map(|one| one.rooms().iter().filter(|room| !room.posts.is_empty()).count())
            .collect();
        let found = format!("{view:?} {preset}: {trials} {guarded} {vaults} {arenas} {fights:?}");
        println!("{found}");
        assert!((8..40).contains(&trials) && (30..80).contains(&guarded), "{found}");
        assert!(vaults > 90 && arenas > 80 && fights.len() > 2, "{found}");
    }
}

#[test]
fn a_thousand_side_view_dungeons_hold() {
    a_thousand_seeds_hold(View::Side);
}

#[test]
fn a_thousand_top_down_dungeons_hold() {
    a_thousand_seeds_hold(View::TopDown);
}

#[test]
fn hard_and_easy_rooms_alternate_on_a_rising_floor() {
    for (seed, difficulty) in (0..12).zip([0.0, 0.5, 1.0].into_iter().cycle()) {
        let dungeon =
            dungeon(&DungeonConfig { difficulty, ..config(View::TopDown, 30) }, "floaty", seed);
        let at = |depth| {
            dungeon
                .rooms()
                .iter()
                .find(|room| room.kind == RoomKind::Combat && room.depth == depth)
                .map(|room| room.threat)
        };
        let threats: Vec<i32> = (1..).map_while(at).collect();
        assert!(
            threats.windows(2).zip(0..).all(|(pair, index)| if index % 2 == 0 {
                pair[0] < pair[1]
            } else {
                pair[0] > pair[1]
            }),
            "{threats:?}"
        );
        assert!(
            threats.windows(3).all(|three| three[0] <= three[2])
                && threats[0] < threats[(threats.len() - 1) / 2 * 2],
            "{threats:?}"
        );
        assert!(threats.iter().all(|threat| *threat < dungeon.rooms()[dungeon.boss_room()].threat));
    }
}

#[test]
fn the_pilot_gets_through_every_door_both_ways() {
    for (name, seed) in PRESET_NAMES.into_iter().zip(0..) {
        let dungeon = dungeon(&config(View::Side, 16), name, seed);
        assert!(dungeon.doors().iter().any(|door| door.side == Side::Up));
        assert_every_door_is_passed(&dungeon);
    }
}

pub fn assert_every_door_is_passed(dungeon: &Dungeon) {
    for (index, door) in dungeon.doors().iter().enumerate() {
        let progress = Progress { room: door.room, ..Progress::new(dungeon) };
        let Course { map, .. } = progress.course(dungeon, Errand::Pass(index)).unwrap();
        let mut rehearsal = Rehearsal::new(&map);
        let end = (0..6000)
            .map(|_| rehearsal.tick(&map))
            .find(|state| *state != pilot::Progress::Underway);
        let outcome = (end, rehearsal.pilot().missed_moves());
        assert_eq!(
            outcome,
            (Some(pilot::Progress::Arrived), 0),
            "door {index}, {:?}",
            map.profile()
        );
    }
}

#[test]
fn no_loops_make_a_tree_and_a_weight_of_zero_rules_a_size_out() {
    let config = DungeonConfig {
        loop_chance: 0.0,
        size_weights: [0.0, 0.0, 1.0, 0.0, 0.0],
        ..config(View::TopDown, 40)
    };
    let dungeon = dungeon(&config, "floaty", 1);
    assert_eq!(dungeon.doors().len(), 2 * 39);
    assert!(
        dungeon
            .rooms()
            .iter()
            .all(|room| room.kind != RoomKind::Combat || room.size == RoomSize::Wide)
    );
}

#[test]
fn a_game_without_spikes_gets_none() {
    let config = DungeonConfig { difficulty: 1.0, ..config(View::Side, 30) };
    let has_spikes = |lacks| {
        generate(&config, &preset("snappy"), &Stock { lacks, ..Default::default() }, 2)
            .unwrap()
            .level()
            .grid
            .filled()
            .any(|cell| cell.1 == Tile::Hazard)
    };
    assert!(has_spikes(vec![]) && !has_spikes(vec![Feature::Spikes]));
}

#[test]
fn bad_settings_are_named_with_a_remedy() {
    let error = |config: DungeonConfig| {
        generate(&config, &preset("snappy"), &Stock::default(), 0).unwrap_err().to_string()
    };
    let top_down = || config(View::TopDown, 10);
    assert_eq!(
        error(config(View::Side, 2)),
        "room_count (2) is out of range: use a number from 3 to 500"
    );
    assert!(
        error(DungeonConfig { loop_chance: f64::NAN, ..top_down() }).contains("loop_chance (NaN)")
    );
    assert!(error(DungeonConfig { size_weights: [0.0; 5], ..top_down() }).contains("raise one"));
    assert!(
        error(DungeonConfig { body_size: [3.5, 3.5], ..top_down() })
            .contains("raise it to at least 21 by 17")
    );
    let crowded = dungeon(
        &DungeonConfig { treasure_rooms: 9, locked_doors: 12, ..config(View::TopDown, 6) },
        "snappy",
        0,
    );
    assert!(
        crowded.warnings[0].starts_with("only 1 of treasure_rooms (9) fit")
            && crowded.warnings[1].contains("locked_doors (12)")
    );
    assert!(dungeon(&config(View::Side, 3), "snappy", 0).warnings.is_empty());
}

/// Every open cell lies under some place of the body that the start leads to, with the obstacles whole.
#[test]
fn a_large_body_reaches_every_floor_cell() {
    for seed in 0..10 {
        let dungeon = dungeon(
            &DungeonConfig {
                body_size: [1.6, 1.6],
                cover_density: 1.0,
                ..config(View::TopDown, 10)
            },
            "floaty",
            seed,
        );
        let obstacles: BTreeSet<Cell> = dungeon
            .rooms()
            .iter()
            .flat_map(|room| room.obstacles.iter().flat_map(|area| area.cells()))
            .collect();
        let (grid, start) = (&dungeon.level().grid, dungeon.level().start);
        let is_open =
            |cell: Cell| grid.get(cell.x, cell.y) == Tile::Air && !obstacles.contains(&cell);
        let (mut waiting, mut places) =
            (vec![Area::new(start.x, start.y - 1, 2, 2)], BTreeSet::new());
        while let Some(body) = waiting.pop() {
            if body.cells().all(is_open) && places.insert(body) {
                waiting.extend(Side::ALL.iter().map(|side| body.moved(side.step())));
            }
        }
        let covered: BTreeSet<Cell> = places.into_iter().flat_map(Area::cells).collect();
        assert_eq!(
            covered.len(),
            Area::new(0, 0, grid.width(), grid.height())
                .cells()
                .filter(|cell| is_open(*cell))
                .count()
        );
    }
}

proptest! {
    #![proptest_config(crate::properties::seeded(60))]

    #[test]
    fn any_settings_give_a_sound_dungeon_that_loads_again(
        (is_side, rooms, seed, name) in (any::<bool>(), 3..30i64, 0..1_000_000i64, 0..6usize),
        (loop_chance, cover_density, difficulty) in (0.0..=1.0, 0.0..=1.0, 0.0..=1.0),
        (locked_doors, treasure_rooms, secret_rooms) in (0..5i64, 0..6i64, 0..4i64),
        (room_size_tiles, body_size) in ([24..40i64, 13..24i64], [0.4..1.9, 0.4..1.9]),
        (is_capsule, is_fixed, can_drop_through) in any::<(bool, bool, bool)>(),
    ) {
        let view = if is_side { View::Side } else { View::TopDown };
        let config = DungeonConfig { loop_chance, cover_density, difficulty, locked_doors, treasure_rooms, secret_rooms, room_size_tiles, body_size, ..config(view, rooms) };
        let base = preset(PRESET_NAMES[name]);
        let body_shape = if is_capsule { BodyShape::Capsule } else { BodyShape::Box };
        let profile = JumpProfile { body_size, body_shape, can_drop_through, jump_cut: if is_fixed { 1.0 } else { base.jump_cut }, ..base };
        let dungeon = generate(&config, &profile, &Stock::default(), seed).unwrap();
        assert_sound(&dungeon, &config);
        assert_eq!(Dungeon::from_json(dungeon.to_json().as_bytes()).unwrap().to_json(), dungeon.to_json());
    }
}
