//! Presets, limits and settings files.

use foothold_core::{GenerationConfig, JumpProfile, fit_config, generate, review};

use crate::preset;

fn config_error(json: &str) -> String {
    let config = GenerationConfig::default().with_json(json.as_bytes());
    config.and_then(|config| generate(&config, &preset("floaty"), 0)).unwrap_err().to_string()
}

fn profile_error(profile: JumpProfile) -> String {
    generate(&GenerationConfig::default(), &profile, 0).unwrap_err().to_string()
}

#[test]
fn the_getters_give_the_documented_figures() {
    let figures = |name| {
        let of = preset(name);
        [of.max_height(), of.air_time(), of.max_distance(), of.safe_height(), of.safe_distance()]
            .map(|n| (n * 100.0).round() / 100.0)
    };
    assert_eq!(figures("floaty"), [5.62, 2.14, 6.42, 5.06, 5.78]);
    assert_eq!([figures("floaty_double")[0], figures("floaty_double")[3]], [11.24, 10.11]);
    assert_eq!(figures("classic")[..3], [4.41, 0.95, 5.33]);
}

#[test]
fn fitting_sets_the_ranges_from_the_jump() {
    let fitted = |name| fit_config(&GenerationConfig::default(), &preset(name)).unwrap();
    assert_eq!(fitted("floaty"), GenerationConfig::default());
    assert_eq!(
        (
            fitted("floaty_double").max_platform_gap_tiles,
            fitted("floaty_double").max_platform_height_tiles
        ),
        (10, 10)
    );
    assert_eq!(
        (fitted("snappy").max_platform_gap_tiles, fitted("snappy").max_platform_height_tiles),
        (5, 3)
    );
}

#[test]
fn a_narrowed_range_warns_only_if_it_was_set() {
    assert!(review(&GenerationConfig::default(), &preset("snappy")).unwrap().is_empty());
    let warnings = review(
        &GenerationConfig { max_platform_gap_tiles: 9, ..Default::default() },
        &preset("snappy"),
    )
    .unwrap();
    assert!(
        matches!(&warnings[..], [one] if one.starts_with("max_platform_gap_tiles (9)") && one.contains("5 is used"))
    );
}

#[test]
fn a_bad_config_names_the_field_and_the_remedy() {
    assert_eq!(
        config_error(r#"{"length_tiles": 23}"#),
        "length_tiles (23) is out of range: use a number from 24 to 30000"
    );
    assert!(config_error(r#"{"length_tiles": 30001}"#).starts_with("length_tiles (30001)"));
    assert_eq!(
        config_error(r#"{"max_platform_gap_tiles": 2}"#),
        "max_platform_gap_tiles (2) is below min_platform_gap_tiles (3): raise it or lower the minimum"
    );
    assert!(
        config_error(r#"{"length_tiles": 24, "start_margin_tiles": 20}"#)
            .contains("lower the margins")
    );
    assert!(config_error(r#"{"lenght_tiles": 50}"#).ends_with(r#"did you mean "length_tiles"?"#));
    for stranger in [r#"{"seed": 5}"#, r#"{"run_speed": 5}"#] {
        let error = config_error(stranger);
        assert!(error.contains("use one of") && error.contains("length_tiles"), "{error}");
    }
    assert!(config_error(r#"{"length_tiles": 50.5}"#).starts_with("length_tiles can't be read"));
    assert!(config_error(r#"{"difficulty": "hard"}"#).starts_with("difficulty can't be read"));
    assert!(config_error("{\n\"difficulty\": }").contains("line 2"));
    assert!(config_error("[]").contains("must be a JSON object"));
}

#[test]
fn a_bad_profile_names_the_field_and_the_remedy() {
    let base = preset("floaty");
    assert!(
        profile_error(JumpProfile { gravity: 0.0, ..base })
            .starts_with("gravity (0) is out of range: use")
    );
    assert!(
        profile_error(JumpProfile { run_speed: f64::NAN, ..base }).starts_with("run_speed (NaN)")
    );
    assert!(
        profile_error(JumpProfile { jump_speed: 4.0, ..base })
            .contains("can't climb one tile: raise jump_speed")
    );
    assert!(profile_error(JumpProfile { gravity: 0.5, ..base }).contains("tiles high"));
    assert!(
        profile_error(JumpProfile { body_size: [0.7, -1.0], ..base })
            .starts_with("body_size.y (-1)")
    );
    assert!(JumpProfile::preset("snapy").unwrap_err().to_string().contains("use one of floaty,"));
}

#[test]
fn every_number_has_a_limit() {
    fn each_number_of(settings: serde_json::Value, check: impl Fn(&[u8]) -> String) {
        for (name, _) in settings.as_object().unwrap().iter().filter(|(_, value)| value.is_number())
        {
            for wild in ["-7", "1e12", "9223372036854775807"] {
                let message = check(format!(r#"{{"{name}": {wild}}}"#).as_bytes());
                assert!(message.starts_with(name.as_str()), "{name} = {wild}: {message}");
            }
        }
    }
    let config = serde_json::to_value(GenerationConfig::default()).unwrap();
    each_number_of(config, |json| config_error(std::str::from_utf8(json).unwrap()));
    each_number_of(serde_json::to_value(preset("floaty")).unwrap(), |json| {
        profile_error(JumpProfile::from_json(json).unwrap())
    });
}

#[test]
fn seeds_have_a_range() {
    for seed in [-1, 1 << 31] {
        assert!(
            generate(&GenerationConfig::default(), &preset("floaty"), seed)
                .unwrap_err()
                .to_string()
                .starts_with("seed (")
        );
    }
    assert!(
        generate(&GenerationConfig::default(), &preset("floaty"), foothold_core::MAX_SEED).is_ok()
    );
}

#[test]
fn json_reads_the_same_however_it_was_saved() {
    let wanted = GenerationConfig { length_tiles: 200, ..Default::default() };
    let text = "\u{feff}{\r\n\t\"length_tiles\": 200.0\r\n}\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(GenerationConfig::default().with_json(bytes).unwrap(), wanted);
    }
}

#[test]
fn a_misspelt_key_within_a_list_gets_the_nearest_right_one() {
    let error =
        GenerationConfig::default().with_json(br#"{"pieces": [{"wieght": 2}]}"#).unwrap_err();
    assert!(error.to_string().ends_with("did you mean \"weight\"?"), "{error}");
}
