//! Lock and reroll.

use foothold_core::settings::Stock;
use foothold_core::{Blueprint, GenerationConfig, Section, Style, generate, reroll};

use crate::{preset, presets, stage};

/// A section's text, without the rows at its top and bottom that only carry the next one on.
fn look(map: &Blueprint, section: &Section) -> Vec<String> {
    let ((corner, [width, height]), text) =
        (map.cells_of(section.x, section.width), map.level().to_text());
    let rows = text.lines().skip(corner.y as usize).take(height as usize);
    let mut rows: Vec<String> =
        rows.map(|row| row[corner.x as usize..][..width as usize].to_owned()).collect();
    for _ in 0..2 * usize::from(!map.climbs) {
        let beyond: String =
            rows[rows.len() - 1].chars().map(|tile| if tile == '#' { '#' } else { '.' }).collect();
        while rows.last() == Some(&beyond) && rows.len() > 1 {
            rows.pop();
        }
        rows.reverse();
    }
    rows
}

pub fn assert_rerolls(
    map: &Blueprint,
    locked: &[i64],
    config: &GenerationConfig,
    seed: i64,
) -> Blueprint {
    let next = reroll(map, locked, config, map.profile(), &Stock::default(), seed).unwrap();

    assert_eq!(Blueprint::from_json(next.to_json().as_bytes()).unwrap().level(), next.level());
    for section in locked.iter().map(|index| &map.sections[*index as usize]) {
        assert!(next.sections.contains(section));
        // A collectible on a jump out of the section goes if that jump does.
        let bare = |map| look(map, section).join("\n").replace('o', ".");
        let is_part = |a: String, b: String| {
            a.trim_start_matches(['.', '\n']).contains(b.trim_start_matches(['.', '\n']))
        };
        assert!(
            is_part(bare(map), bare(&next)) || is_part(bare(&next), bare(map)),
            "{section:?}\n{}\n\n{}",
            bare(map),
            bare(&next)
        );
    }
    next
}

#[test]
fn locked_sections_stay_and_the_others_change() {
    for ((_, profile), style) in
        presets().flat_map(|preset| Style::ALL.map(|style| (preset.clone(), style)))
    {
        let config = GenerationConfig { style, length_tiles: 200, ..Default::default() };
        let mut maps = (11..).map(|seed| generate(&config, &profile, seed).unwrap());
        let first = maps.find(|map| map.sections.len() > 6).unwrap();
        let kept = [first.sections[2], first.sections[3], first.sections[6]];
        let mut map = Blueprint::from_json(first.to_json().as_bytes()).unwrap();
        for seed in 2..8 {
            let locked: Vec<i64> = (0..)
                .zip(&map.sections)
                .filter(|(_, section)| kept.contains(section))
                .map(|pair| pair.0)
                .collect();
            let next = assert_rerolls(&map, &locked, &config, seed);
            let free = Section { x: 0, width: kept[0].x, ..kept[0] };
            assert!(locked.len() == 3 && look(&next, &free) != look(&map, &free));
            assert!(next.level().grid.height() < 260);
            map = next;
        }
    }
}

#[test]
fn with_every_section_locked_nothing_changes() {
    for seed in 0..20 {
        let config = GenerationConfig {
            include_boss_room: seed % 2 == 0,
            style: Style::ALL[seed as usize % 6],
            ..Default::default()
        };
        let map = generate(&config, &preset("snappy"), seed).unwrap();
        let next =
            assert_rerolls(&map, &(0..map.sections.len() as i64).collect::<Vec<_>>(), &config, 99);
        assert_eq!(
            look(&next, &Section { x: 0, width: 120, ..map.sections[0] }),
            look(&map, &Section { x: 0, width: 120, ..map.sections[0] })
        );
        assert_eq!(
            (next.level().markers.len(), &next.beats),
            (map.level().markers.len(), &map.beats)
        );
    }
}

#[test]
fn with_none_locked_it_is_a_new_stage() {
    assert_eq!(
        assert_rerolls(&stage("snappy", 1), &[], &GenerationConfig::default(), 2).to_json(),
        stage("snappy", 2).to_json()
    );
}

#[test]
fn locks_that_cannot_be_kept_say_why() {
    let map = stage("floaty_double", 1);
    let all: Vec<i64> = (0..map.sections.len() as i64).collect();
    let error = |locked: &[i64], json: &str, profile| {
        let config = GenerationConfig::default().with_json(json.as_bytes()).unwrap();
        reroll(&map, locked, &config, &preset(profile), &Stock::default(), 2)
            .unwrap_err()
            .to_string()
    };
    assert!(error(&[40], "{}", "floaty_double").starts_with("there is no section 40"));
    assert!(
        error(&[1], r#"{"length_tiles": 200}"#, "floaty_double")
            .starts_with("length_tiles is not what")
    );
    assert!(error(&[1], r#"{"style": "tower"}"#, "floaty_double").starts_with("style is not what"));
    assert!(
        error(&[0], r#"{"start_margin_tiles": 2}"#, "floaty_double")
            .starts_with("start_margin_tiles")
    );
    assert!(error(&all, "{}", "snappy").contains("unlock the section there"));
}
