//! Saving and loading blueprints.

use foothold_core::Blueprint;
use serde_json::{Value, json};

use crate::stage;

fn error_after(edit: impl Fn(&mut Value)) -> String {
    let mut document: Value = serde_json::from_str(&stage("snappy", 7).to_json()).unwrap();
    edit(&mut document);
    Blueprint::from_json(document.to_string().as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_blueprint_comes_back_whole() {
    for (name, _) in crate::presets() {
        let map = stage(name, 7);
        let loaded = Blueprint::from_json(map.to_json().as_bytes()).unwrap();
        assert_eq!(loaded.to_json(), map.to_json());
        assert!(loaded.proof().route().eq(map.proof().route()));
        assert_eq!(loaded.profile().ticks_per_second, 60);
    }
}

#[test]
fn a_version_from_the_future_is_refused_by_name() {
    let message =
        error_after(|map| (map["format_version"], map["weather"]) = (json!(3), json!("rain")));
    assert!(message.starts_with("format_version is 3") && message.contains("update Foothold"));
}

#[test]
fn a_loaded_blueprint_is_proven_again() {
    assert!(
        error_after(|map| map["jump_profile"]["run_speed"] = json!(2))
            .contains("no safe jump leads on")
    );
    let beside_the_start = json!({"format_version": 1, "seed": 0, "jump_profile": {}, "rows": ["S.......E......G", "################"],
        "spawns": [{"cell": [8, 0], "patrol_left": 2, "patrol_right": 9}]});
    assert!(error_after(|map| *map = beside_the_start.clone()).contains("threatens"));
}

#[test]
fn damage_is_named() {
    assert!(
        error_after(|map| map["spawns"][0]["patrol_right"] = json!(i32::MAX))
            .contains("patrol_right")
    );
    assert!(error_after(|map| map["spawns"] = json!([])).starts_with("spawns does not match"));
    assert!(error_after(|map| map["rows"] = json!(3)).starts_with("rows can't be read"));
    assert!(error_after(|map| map["seed"] = json!(-4)).starts_with("seed (-4)"));
    assert!(
        error_after(|map| map["jump_profile"]["gravity"] = json!(0)).starts_with("gravity (0)")
    );
    assert!(error_after(|map| *map = json!({})).contains("has no format_version"));
}
