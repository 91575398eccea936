use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn sweep(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_foothold"))
        .current_dir(folder)
        .arg("sweep")
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

#[test]
fn a_thousand_default_stages_are_varied_and_ask_for_something() {
    let folder = tempfile::tempdir().unwrap();
    let output = sweep(folder.path(), "--length 240 --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        output.status.success() && report["proven"] == 1000 && report["with_warnings"] == 0,
        "{report}"
    );
    let shares: Vec<f64> =
        report["beat_shares"].as_object().unwrap().values().filter_map(Value::as_f64).collect();
    assert!(
        shares.iter().all(|share| *share <= 0.25)
            && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9
    );
    assert_eq!(report["with_repeats"], 0);
    assert!(
        report["composition"]["share_with_commonest_beat"].as_f64().unwrap() <= 0.6,
        "{report}"
    );
    assert!(report["composition"]["compression_distance"].as_f64().unwrap() > 0.76, "{report}");
    assert!(report["difficulty_correlation"].as_f64().unwrap() >= 0.9, "{report}");
    assert!(report["naive_bot_finished"].as_u64().unwrap() < 100);
    for picture in ["contact-sheet.png", "linearity-leniency.png"] {
        let image = image::open(folder.path().join("sweep").join(picture)).unwrap().into_rgb8();
        assert!(
            image.pixels().filter(|pixel| pixel.0 == [92, 196, 92]).count() > 1000,
            "{picture}"
        );
    }
}

#[test]
fn the_report_counts_enemies_groups_and_timed_things() {
    let folder = tempfile::tempdir().unwrap();
    let figures_at = |density: f64| {
        let arguments = format!(
            "--length 240 --count 100 --difficulty 0.5 --json \
             --encounter-density {density} --timed-density {density}"
        );
        let output = sweep(folder.path(), &arguments);
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        move |name: &str| report[name].as_f64().unwrap()
    };
    let (calm, tense) = (figures_at(0.0), figures_at(0.5));
    assert!((6.0..=10.0).contains(&tense("enemies_per_100_tiles")));
    assert!((0.3..=0.6).contains(&tense("share_in_groups")));
    for name in ["share_near_pits", "rides_per_100_tiles", "other_timed_per_100_tiles"] {
        assert!(calm(name) == 0.0 && tense(name) > 0.0, "{name}: {}, {}", calm(name), tense(name));
    }
}

#[test]
fn dull_stages_are_reported_as_dull() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("flat.json"),
        r#"{"terrain_amplitude": 0, "platform_density": 0}"#,
    )
    .unwrap();
    let text = String::from_utf8(
        sweep(folder.path(), "--style plain --config flat.json --count 7").stdout,
    )
    .unwrap();
    assert!(
        text.contains("repeat: 7")
            && text.contains("7 (100.0%)")
            && text.contains("linearity: 1.00"),
        "{text}"
    );
}

#[test]
fn the_number_of_cores_makes_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let [one, three] = [1, 3].map(|threads| {
        sweep(folder.path(), &format!("--count 40 --style tower --json --threads {threads}")).stdout
    });
    assert!(one == three && one == std::fs::read(folder.path().join("sweep/report.json")).unwrap());
}

#[test]
fn bad_flags_are_named_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name) in [
        ("--count 0", "--count"),
        ("--seed -4", "--seed"),
        ("--style cave", "cavern"),
        ("--difficulty 2", "difficulty"),
        ("--piece none.txt", "none.txt"),
    ] {
        let output = sweep(folder.path(), arguments);
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8(output.stderr).unwrap().contains(name),
            "{arguments}"
        );
    }
    assert!(!folder.path().join("sweep").exists());
}
