/// The exit code, and all that was printed.
fn check(level: &str, arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.txt"), level).unwrap();
    let flags = [&["check", "level.txt", "--profile", "snappy"], arguments].concat();
    let (code, output, errors) = crate::foothold(folder.path(), flags);
    (code, output + &errors)
}

#[test]
fn untidy_files_and_other_legends_read_like_a_clean_one() {
    let clean = check("..........\nS........G\n###...####\n", &["--json"]);
    assert!(
        clean.0 == 0
            && [
                "\"finishable\": true",
                "\"traps\": []",
                "\"unreachable\": []",
                "\"kind\": \"jump\""
            ]
            .iter()
            .all(|part| clean.1.contains(part))
    );
    assert_eq!(check("\u{feff}..\r\nS........G\r\n###...####\r\n\r\n\r\n", &["--json"]), clean);
    assert_eq!(
        check("-\nM--------,\nXXX   XXXX", &["--json", "--legend", "-=., =.,X=#,M=S,,=G"]),
        clean
    );
    assert_eq!(check("-\nS--------G\nXXX---XXXX", &["--json", "--legend", "X=#, -=."]), clean);
}

#[test]
fn the_exit_code_tells_a_broken_level_from_bad_input() {
    assert_eq!(
        check("S............G\n###........###", &[]),
        (1, "Not finishable past (2, 0): gap of 8; this jump safely clears 5\n".into())
    );
    let (code, message) = check("S..G\n##?#", &[]);
    assert!(code == 2 && message.contains("'?' in line 2, column 3"), "{message}");
    assert!(message.contains("map it with --legend"), "{message}");
    for (level, profile, remedy) in
        [("level.txt", "hero.tres", "ends in .json"), ("level.json", "snappy", "as a .txt file")]
    {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(level), "{}").unwrap();
        let (code, _, message) =
            crate::foothold(folder.path(), vec!["check", level, "--profile", profile]);
        assert!(code == 2 && message.contains(remedy), "{message}");
    }
    assert_eq!([check("S.G\n###", &["--legend", "X"]).0, check("", &[]).0], [2, 2]);
}

#[test]
fn a_level_with_no_goal_gets_an_answer() {
    assert_eq!(check("S..o\n####\n", &[]).0, 0);
    let (code, text) = check("S............o\n##..........##\n", &[]);
    assert!(code == 1 && text.contains("1 collectible is out of reach"), "{text}");
    let (code, json) = check("S...\n##..\n##..\n##..\n##..\n##..\n##..\n####\n", &["--json"]);
    assert!(code == 1 && json.contains("\"unsure\"") && json.contains("way back"), "{json}");
}
