//! Brings about each message on settings, does each thing that it advises, and sees the message go.

use foothold_core::dungeon::{self, DungeonConfig};
use foothold_core::settings::{Feature, Kind, Stock};
use foothold_core::{GenerationConfig, Habitat, JumpProfile, Run, generate_with};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Sets those of the fields that it has.
fn with<T: Serialize + DeserializeOwned>(base: T, fields: &Value) -> T {
    let mut own = json!(base);
    for (key, value) in fields.as_object().unwrap() {
        own.get_mut(key).into_iter().for_each(|field| field.clone_from(value));
    }
    serde_json::from_value(own).unwrap()
}

/// The warnings, or else the error, for the fields of a config and a jump.
type Outcome = Result<Vec<String>, String>;

fn stage(fields: &Value) -> Outcome {
    let mut stock = Stock::default();
    stock.lacks.extend((fields["has_platforms"] == false).then_some(Feature::Platforms));
    if let Some(side) = fields["enemy_size"].as_f64() {
        let name = Some("troll".into());
        stock.enemies = vec![Kind { name, habitat: Habitat::Ledge, size: [side; 2], weight: 1.0 }];
    }
    let (config, profile) =
        (with(GenerationConfig::default(), fields), with(JumpProfile::default(), fields));
    let map = generate_with(&config, &profile, &stock, 1);
    map.map(|map| map.warnings).map_err(|error| error.to_string())
}

fn run(fields: &Value) -> Outcome {
    let profile = JumpProfile::from_json(fields.to_string().as_bytes()).unwrap();
    let run = Run::new(1, profile, GenerationConfig::default());
    let chapters: Result<Vec<_>, _> = (0..6).map(|number| run.chapter(number * 4)).collect();
    let warnings = chapters
        .map_err(|error| error.to_string())?
        .into_iter()
        .flat_map(|chapter| chapter.map.warnings);
    Ok(warnings.collect())
}

fn side_dungeon(fields: &Value) -> Outcome {
    let (config, profile) =
        (with(DungeonConfig::default(), fields), with(JumpProfile::default(), fields));
    let map = dungeon::generate(&config, &profile, &Stock::default(), 1);
    map.map(|map| map.warnings).map_err(|error| error.to_string())
}

/// Each remedy is words of the message, and the fields that follow them.
fn assert_mended(make: fn(&Value) -> Outcome, fields: Value, says: &str, remedies: Value) {
    let said = make(&fields).unwrap_or_else(|error| vec![error]);
    let message = said.iter().find(|message| message.contains(says));
    let message = message.unwrap_or_else(|| panic!("nothing says {says:?} in {said:?}"));
    for (words, changes) in remedies.as_object().unwrap() {
        assert!(message.contains(words), "{message:?} does not advise {words:?}");
        let mut mended = fields.clone();
        mended.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let after = make(&mended);
        let is_gone = after.as_ref().is_ok_and(|said| said.iter().all(|text| !text.contains(says)));
        assert!(is_gone, "after {words:?} for {says:?} there is {after:?}");
    }
}

/// It ends right at a floor two tiles up, whatever the player does.
fn low_fixed_jump() -> Value {
    json!({"run_speed": 6, "jump_speed": 15.2, "gravity": 61.25, "jump_cut": 1, "body_size": [0.75, 0.9]})
}

#[test]
fn for_a_config() {
    assert_mended(
        stage,
        json!({"min_platform_gap_tiles": 5, "max_platform_gap_tiles": 3}),
        "is below",
        json!({"raise it": {"max_platform_gap_tiles": 5}, "lower the minimum": {"min_platform_gap_tiles": 3}}),
    );
    assert_mended(
        stage,
        json!({"length_tiles": 24, "start_margin_tiles": 12, "goal_margin_tiles": 12}),
        "leave fewer",
        json!({"lower the margins": {"start_margin_tiles": 2, "goal_margin_tiles": 2}, "raise the length": {"length_tiles": 60}}),
    );
    assert_mended(
        stage,
        json!({"length_tiles": 24, "include_boss_room": true}),
        "no room for include_boss_room",
        json!({"raise it": {"length_tiles": 60}, "switch the room off": {"include_boss_room": false}}),
    );
    assert_mended(
        stage,
        json!({"max_platform_height_tiles": 9}),
        "more than this jump safely makes",
        json!({"lower it": {"max_platform_height_tiles": 3}, "strengthen the jump": {"jump_speed": 30, "view_size_tiles": [60, 40]}}),
    );
    assert_mended(
        stage,
        json!({"spawn_density": 1, "min_spawn_spacing_tiles": 30}),
        "spawn points fit",
        json!({"lower spawn_density": {"spawn_density": 0.1}}),
    );
    assert_mended(
        stage,
        json!({"min_platform_width_tiles": 60, "max_platform_width_tiles": 64, "length_tiles": 72}),
        "leave no room for",
        json!({"lower min_platform_width_tiles": {"min_platform_width_tiles": 3}}),
    );
}

#[test]
fn for_a_jump() {
    assert_mended(
        stage,
        json!({"jump_speed": 10, "gravity": 60}),
        "can't climb one tile",
        json!({"raise jump_speed": {"jump_speed": 20}, "lower gravity": {"gravity": 15}}),
    );
    assert_mended(
        stage,
        json!({"jump_speed": 80, "gravity": 30}),
        "tiles high",
        json!({"lower jump_speed": {"jump_speed": 15}, "raise gravity": {"gravity": 500}}),
    );
    assert_mended(
        stage,
        json!({"run_speed": 60, "jump_speed": 10, "gravity": 10}),
        "tiles long",
        json!({"lower run_speed": {"run_speed": 6}, "raise gravity": {"gravity": 20}}),
    );
    assert_mended(
        stage,
        json!({"run_speed": 1.5, "jump_speed": 20, "gravity": 80}),
        "clears no pit",
        json!({"raise run_speed": {"run_speed": 9}, "set pit_density to 0": {"pit_density": 0}}),
    );
}

#[test]
fn for_a_catalog() {
    assert_mended(
        stage,
        json!({"style": "tower", "has_platforms": false}),
        "needs one-way platforms",
        json!({"add one": {"has_platforms": true}, "choose another style": {"style": "ruins"}}),
    );
    assert_mended(
        stage,
        json!({"enemy_size": 4.0}),
        "too large to jump over",
        json!({"use a smaller one": {"enemy_size": 1.0}, "strengthen the jump": {"jump_speed": 22, "run_speed": 10}}),
    );
}

#[test]
fn for_a_map_that_is_less_than_was_asked() {
    let mut tower = low_fixed_jump();
    tower["style"] = "tower".into();
    assert_mended(
        stage,
        tower,
        "storeys are plain stacks of platforms",
        json!({"jump_cut below 1": {"jump_cut": 0.5}}),
    );
    assert_mended(
        stage,
        json!({"run_speed": 12, "air_jumps": 2, "view_size_tiles": [100, 60], "pit_density": 1}),
        "since this jump's beats do not fit",
        json!({"lower": {"pit_density": 0, "cliff_density": 0}}),
    );
    assert_mended(
        run,
        json!({
            "run_speed": 23, "jump_speed": 4, "gravity": 5.2, "air_acceleration": 60,
            "jump_cut": 0.1, "air_jumps": 1, "body_size": [1.2, 1.5], "body_shape": "capsule",
            "ticks_per_second": 30,
        }),
        "its difficulty is",
        json!({"lower run_speed": {"run_speed": 6}}),
    );
}

#[test]
fn for_a_dungeon() {
    assert_mended(
        side_dungeon,
        json!({"room_size_tiles": [20, 13], "body_size": [0.8, 2.5]}),
        "too small for a body",
        json!({"raise it to at least 18 by 15": {"room_size_tiles": [18, 15]}}),
    );
    assert_mended(
        side_dungeon,
        json!({"body_size": [0.8, 2.5]}),
        "need more room",
        json!({"rooms are 24 by 15: set it to that": {"room_size_tiles": [24, 15]}}),
    );
    assert_mended(
        side_dungeon,
        low_fixed_jump(),
        "all doors are in side walls",
        json!({"raise jump_speed": {"jump_speed": 18}, "jump_cut below 1": {"jump_cut": 0.5}}),
    );
    assert_mended(
        side_dungeon,
        json!({
            "run_speed": 28, "acceleration": 8, "jump_speed": 17.33, "gravity": 115.56,
            "jump_cut": 0, "body_size": [0.4, 0.4], "ticks_per_second": 120,
        }),
        "climb a room of any size",
        json!({"lower run_speed": {"run_speed": 8}}),
    );
    assert_mended(
        side_dungeon,
        json!({"room_count": 5, "treasure_rooms": 4}),
        "of treasure_rooms",
        json!({"raise room_count": {"room_count": 20}}),
    );
    assert_mended(
        side_dungeon,
        json!({"room_count": 6, "locked_doors": 6, "loop_chance": 1}),
        "of locked_doors",
        json!({"raise room_count, or lower loop_chance": {"room_count": 30, "loop_chance": 0}}),
    );
}
