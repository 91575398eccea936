use std::fs;

use crate::foothold;

/// A level in another tool's characters, with pits and a repeated block.
fn level(copies: usize) -> String {
    let rows = [
        "--------------------",
        "--------------------",
        "----XX----------E---",
        "XXXXXXXXXX---XXXXXXX",
    ];
    rows.map(|row| row.repeat(copies)).join("\n")
}

#[test]
fn a_learned_style_is_written_and_generates_stages() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("one.txt"), level(8)).unwrap();
    // As an editor on Windows saves it.
    fs::write(
        folder.path().join("two.txt"),
        format!("\u{feff}{}\r\n", level(8).replace('\n', "\r\n")),
    )
    .unwrap();
    let styles = ["one.txt", "two.txt"].map(|file| {
        let (code, text, _) = foothold(folder.path(), ["learn", file, "--legend", "X=#,-=."]);
        assert!(code == 0 && text.contains("openness                              0.15"), "{text}");
        fs::read_to_string(folder.path().join("style.json")).unwrap()
    });
    assert_eq!(styles[0], styles[1]);
    let (code, stage, warnings) =
        foothold(folder.path(), ["generate", "--style", "style.json", "--seed", "1"]);
    assert!(code == 0 && stage.contains('G') && warnings.is_empty(), "{warnings}");
}

#[test]
fn bad_input_writes_no_style() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("short.txt"), level(2)).unwrap();
    for (arguments, says) in [
        ("learn short.txt --legend X=#,-=.", "too little to learn from"),
        ("learn short.txt", "map it with --legend"),
        ("learn short.txt --out ./short.txt", "the style would replace it"),
        ("learn level.tscn", "FootholdStyle.learn()"),
        ("generate --style castel", "did you mean \"castle\""),
        ("generate --style short.txt", "the JSON is broken"),
    ] {
        let (code, _, error) = foothold(folder.path(), arguments.split(' '));
        assert!(code == 2 && error.contains(says), "{error}");
    }
    assert!(!folder.path().join("style.json").exists());
}
