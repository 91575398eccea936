use std::collections::BTreeMap;

use foothold_core::Cell;
use foothold_core::dungeon::*;
use serde_json::{Value, json};

use crate::dungeons::{config, dungeon};

fn loot(chance: f64) -> Loot {
    let table = [("heart", 30.0), ("charge", 30.0), ("gold", 20.0), ("key", 12.0), ("bomb", 8.0)];
    Loot {
        chance,
        table: table.into_iter().map(|(item, weight)| (item.to_owned(), weight)).collect(),
    }
}

fn refusal(dungeon: &Dungeon, edit: impl FnOnce(&mut Value)) -> String {
    let mut document: Value = serde_json::from_str(&dungeon.to_json()).unwrap();
    edit(&mut document);
    Dungeon::from_json(document.to_string().as_bytes()).unwrap_err().to_string()
}

fn draw(document: &mut Value, area: Area, symbol: &str) {
    for Cell { x, y } in area.cells() {
        let mut row = document["rows"][y as usize].as_str().unwrap().to_owned();
        row.replace_range(x as usize..=x as usize, symbol);
        document["rows"][y as usize] = row.into();
    }
}

#[test]
fn drops_follow_the_chance_and_the_weights() {
    let (loot, mut counts) = (loot(0.33), BTreeMap::new());
    for roll in 0..100_000 {
        *counts
            .entry(loot.draw(roll as u32 / 100, Cell::new(roll % 10 * 24, roll / 10 % 10 * 14)))
            .or_insert(0.0) += 1.0;
    }
    assert!((counts[&None] / 100_000.0 - 0.67f64).abs() < 0.01);
    for (item, weight) in &loot.table {
        assert!((counts[&Some(item.as_str())] / 330.0 - weight).abs() < 1.0, "{item}: {counts:?}");
    }
}

#[test]
fn a_room_draws_once_and_an_obstacle_breaks_once_even_across_a_save() {
    let dungeon = dungeon(&config(View::TopDown, 12), "floaty", 5);
    let room = dungeon
        .rooms()
        .iter()
        .position(|room| room.kind == RoomKind::Combat && room.obstacles.len() > 1)
        .unwrap();
    let (mut progress, sure) = (Progress::new(&dungeon), loot(1.0));
    let drop = progress.clear(&dungeon, room, &sure).unwrap();
    assert_eq!(progress.clear(&dungeon, room, &sure), None);
    assert_eq!(progress.hit(&dungeon, [room, 0], 2, &sure), None);
    assert_eq!(progress.hit(&dungeon, [room, 1], 1, &sure), Some(Some(drop + 1)));

    let (mut loaded, same) = Progress::from_json(progress.to_json(&dungeon).as_bytes()).unwrap();
    assert_eq!((&loaded, same.to_text()), (&progress, dungeon.to_text()));
    assert_eq!(loaded.clear(&same, room, &sure), None);
    assert_eq!(loaded.hit(&same, [room, 1], 1, &sure), None);
    assert_eq!(loaded.hit(&same, [room, 0], 2, &loot(0.0)), Some(None));
}

#[test]
fn a_secret_room_is_not_seen_until_its_door_is_opened() {
    let dungeon = dungeon(&config(View::TopDown, 12), "floaty", 5);
    let door = dungeon.doors().iter().position(|door| door.kind == DoorKind::Secret).unwrap();
    let mut progress = Progress::new(&dungeon);
    progress.entered.insert(dungeon.doors()[door].room);
    assert!(
        !progress.is_seen(&dungeon, dungeon.beyond(door))
            && progress.is_seen(&dungeon, dungeon.beyond(0))
    );
    assert!(progress.open(&dungeon, door) && progress.is_seen(&dungeon, dungeon.beyond(door)));
}

#[test]
fn a_loaded_dungeon_is_proven_and_not_trusted() {
    let side = dungeon(&config(View::Side, 14), "snappy", 3);
    let says = |edit: &dyn Fn(&mut Value), part: &str| {
        let message = refusal(&side, edit);
        assert!(message.contains(part), "{message}");
    };
    let with_a_key = side.rooms().iter().position(|room| !room.keys.is_empty()).unwrap();
    let up = side.doors().iter().find(|door| door.side == Side::Up).unwrap();
    says(&|document| document["format_version"] = 3.into(), "update Foothold");
    says(&|document| document["rooms"][with_a_key]["keys"] = json!([]), "without a key");
    says(&|document| document["jump_profile"]["jump_speed"] = 11.into(), "breaks the guarantee");
    says(&|document| draw(document, up.cells, "#"), "no safe jump leads on");
    says(&|document| draw(document, Area::of(side.rooms()[0].area.corner()), "."), "hole");
    says(&|document| document["doors"][1]["kind"] = "secret".into(), "door");
    says(&|document| document["doors"][0]["room"] = 99.into(), "pairs of doors");
}

#[test]
fn no_number_in_a_saved_state_causes_a_panic() {
    fn numbers(value: &Value, path: String, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(path),
            Value::Array(items) => items
                .iter()
                .enumerate()
                .take(4)
                .for_each(|(index, item)| numbers(item, format!("{path}/{index}"), found)),
            Value::Object(fields) => fields
                .iter()
                .for_each(|(key, field)| numbers(field, format!("{path}/{key}"), found)),
            _ => {}
        }
    }
    for view in View::ALL {
        let dungeon = dungeon(&config(*view, 4), "snappy", 2);
        let saved: Value =
            serde_json::from_str(&Progress::new(&dungeon).to_json(&dungeon)).unwrap();
        let (mut paths, mut refused) = (Vec::new(), 0);
        numbers(&saved, String::new(), &mut paths);
        for (path, number) in
            paths.iter().flat_map(|path| [i32::MIN, 0, 40, i32::MAX].map(|number| (path, number)))
        {
            let mut edited = saved.clone();
            *edited.pointer_mut(path).unwrap() = number.into();
            refused += usize::from(Progress::from_json(edited.to_string().as_bytes()).is_err());
        }
        assert!(refused > 2 * paths.len(), "{refused} of {}", 4 * paths.len());
    }
}
