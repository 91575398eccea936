use std::path::Path;

use foothold_core::dungeon::Dungeon;

fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    crate::foothold(folder, ["dungeon"].into_iter().chain(arguments.split_whitespace()))
}

#[test]
fn draws_and_saves_both_views() {
    let folder = tempfile::tempdir().unwrap();
    for view in ["top-down", "side"] {
        let flags = format!("--view {view} --rooms 25 --seed 7");
        let (code, text, _) = run(folder.path(), &flags);
        assert_eq!(code, 0);
        assert!("DSGB".chars().all(|symbol| text.contains(symbol)), "{text}");
        assert!(text.lines().next().unwrap().chars().all(|symbol| symbol == '#'));
        assert!(view == "side" || text.contains('%'));
        assert_eq!(run(folder.path(), &format!("{flags} --out a.json")).0, 0);
        let saved = Dungeon::from_json(&std::fs::read(folder.path().join("a.json")).unwrap());
        let saved = saved.unwrap();
        assert_eq!((saved.to_text(), saved.rooms().len()), (text, 25));
    }
}

#[test]
fn a_template_is_a_layout_and_a_blocked_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let template = run(folder.path(), "--view top-down --template basic").1;
    let outcome = |text: &str| {
        std::fs::write(folder.path().join("hall.txt"), text).unwrap();
        run(folder.path(), "--view top-down --seed 1 --layout hall.txt")
    };
    assert_eq!(outcome(&template).0, 0);
    assert_eq!(
        outcome(&format!("\u{feff}{}\r\n", template.replace('\n', "\r\n"))),
        outcome(&template)
    );
    let (code, map, message) = outcome(&template.replace("D..", "D##"));
    assert_eq!((code, map.as_str()), (2, ""));
    assert!(message.contains("hall.txt") && message.contains("door"), "{message}");
}

#[test]
fn bad_flags_are_named() {
    for (flags, part) in
        [("--rooms 2", "room_count"), ("--view iso", "top_down"), ("--template huge", "large")]
    {
        let (code, _, message) = run(Path::new("."), flags);
        assert!(code == 2 && message.contains(part), "{message}");
    }
}
