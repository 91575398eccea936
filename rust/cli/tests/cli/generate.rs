use std::path::Path;

use foothold_core::{Blueprint, GenerationConfig, JumpProfile, fit_config, generate};

fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    crate::foothold(folder, ["generate"].into_iter().chain(arguments.split_whitespace()))
}

#[test]
fn prints_the_stage_of_a_fitted_preset() {
    let profile = JumpProfile::preset("snappy").unwrap();
    let config =
        fit_config(&GenerationConfig { length_tiles: 200, ..Default::default() }, &profile)
            .unwrap();
    let expected = generate(&config, &profile, 7).unwrap().level().to_text();
    assert_eq!(
        run(Path::new("."), "--length 200 --seed 7 --profile snappy"),
        (0, expected, String::new())
    );
}

#[test]
fn names_the_seed_that_it_picked() {
    let (_, map, note) = run(Path::new("."), "");
    assert_eq!(run(Path::new("."), &format!("--{note}")).1, map);
}

#[test]
fn writes_each_format() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        assert_eq!(
            run(folder.path(), &format!("--seed 1 --out {name}")),
            (0, String::new(), String::new())
        );
        std::fs::read(folder.path().join(name)).unwrap()
    };
    assert_eq!(
        Blueprint::from_json(&written("a.json")).unwrap().level().to_text().as_bytes(),
        written("a.txt")
    );
    assert!(written("a.PNG").starts_with(b"\x89PNG"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn reads_settings_from_files_and_lets_flags_win() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("c.json"),
        r#"{"length_tiles": 60, "max_platform_gap_tiles": 40}"#,
    )
    .unwrap();
    std::fs::write(
        folder.path().join("p.json"),
        r#"{"run_speed": 6, "body_size": [1.5, 1.8], "body_shape": "capsule"}"#,
    )
    .unwrap();
    let (code, map, warnings) = run(folder.path(), "--seed 1 --config c.json --profile p.json");
    assert_eq!((code, map.find('\n')), (0, Some(60)));
    assert!(
        warnings.starts_with("warning: max_platform_gap_tiles (40)")
            && warnings.contains("so 11 is used"),
        "{warnings}"
    );
    assert_eq!(run(folder.path(), "--config c.json --length 80").1.find('\n'), Some(80));
}

#[test]
fn slopes_come_from_a_flag_or_from_the_config() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("c.json"), r#"{"slope_density": 1}"#).unwrap();
    std::fs::write(folder.path().join("typo.json"), r#"{"slope_densty": 1}"#).unwrap();
    let has_ramps = |map: &str| map.contains(['/', '\\', 'p', 'q']);
    let (code, map, _) = run(folder.path(), "--seed 1 --config c.json");
    assert!(code == 0 && has_ramps(&map));
    assert_eq!(run(folder.path(), "--seed 1 --slope-density 1").1, map);
    assert!(!has_ramps(&run(folder.path(), "--seed 1 --config c.json --slope-density 0").1));
    assert!(run(folder.path(), "--config typo.json").2.contains(r#"did you mean "slope_density""#));
}

#[test]
fn bad_input_exits_with_2_and_leaves_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.txt"), "kept").unwrap();
    std::fs::write(folder.path().join("broken.json"), "{").unwrap();
    for (arguments, expected) in [
        ("--length -5 --out old.txt", "length_tiles (-5) is out of range"),
        ("--slope-density 2 --out old.txt", "slope_density (2) is out of range"),
        ("--seed -2 --out old.txt", "seed (-2)"),
        ("--profile bouncy --out old.txt", "use one of floaty"),
        ("--profile gone.json", "can't read gone.json"),
        ("--config broken.json", "broken.json: the JSON is broken"),
        ("--out map.gif", "end it in .txt, .json or .png"),
        ("--out nowhere/map.txt", "can't write nowhere/map.txt"),
    ] {
        let (code, printed, message) = run(folder.path(), arguments);
        assert!(
            code == 2 && printed.is_empty() && message.contains(expected),
            "{arguments}: {message}"
        );
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("old.txt")).unwrap(), "kept");
}
