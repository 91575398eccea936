//! Judges Godot's output, since its exit code stays 0 after an error.
//!
//! A script prints `TEST name` before each test, `FAIL why` for a failed check, `EXPECT text` before it
//! causes an error or a warning, `SAY text` for the person who runs it, and `DONE` at its end.

use crate::report::Report;

const TROUBLE: [&str; 6] = ["ERROR:", "WARNING:", "panicked", "[panic", "leaked", "Leaked"];
const LEAKS: [&str; 4] = ["leaked", "Leaked", "still in use at exit", "Resource still in use"];
/// What a virtual screen and a machine with no sound cause.
const HARMLESS: [&str; 3] = [
    "Could not set V-Sync mode",
    "\"status < 0\" is true. Returning: ERR_CANT_OPEN",
    "All audio drivers failed",
];

#[derive(Default)]
pub struct Log {
    report: Report,
    test: Option<String>,
    /// Each expected message, and whether it came.
    expected: Vec<(String, bool)>,
    faults: Vec<String>,
    /// Whether the last line was a fault, which indented lines then belong to.
    continues: bool,
    is_done: bool,
    /// What a fault outside of any test is reported under.
    process: String,
    tests: Vec<String>,
    leaks: Vec<String>,
}

/// How a process ended.
pub struct Closed {
    pub report: Report,
    /// The tests that it ran.
    pub tests: Vec<String>,
    /// What it said of leaks as it exited. The report does not have them.
    pub leaks: Vec<String>,
}

impl Log {
    pub fn of(process: &str) -> Self {
        Self { process: process.into(), ..Self::default() }
    }

    pub fn read(&mut self, line: &str) {
        let continues = std::mem::take(&mut self.continues);
        match line.split_once(' ').unwrap_or((line, "")) {
            ("TEST", name) => {
                self.tests.push(name.to_owned());
                self.begin(Some(name.to_owned()));
            }
            ("DONE", "") => {
                self.begin(None);
                self.is_done = true;
            }
            ("FAIL", why) => self.fault(why.to_owned()),
            ("EXPECT", text) => self.expected.push((text.to_owned(), false)),
            ("SAY", text) => println!("{text}"),
            _ if HARMLESS.iter().any(|words| line.contains(words)) => {}
            _ if self.test.is_none() && LEAKS.iter().any(|words| line.contains(words)) => {
                self.leaks.push(line.to_owned())
            }
            _ if continues && line.starts_with([' ', '\t']) => self.fault(line.to_owned()),
            _ if TROUBLE.iter().any(|word| line.contains(word)) => {
                let mut is_expected = false;
                for (_, came) in self.expected.iter_mut().filter(|(text, _)| line.contains(text)) {
                    *came = true;
                    is_expected = true;
                }
                if !is_expected {
                    self.fault(line.to_owned());
                }
            }
            _ => {}
        }
    }

    pub fn fault(&mut self, why: String) {
        self.faults.push(why);
        self.continues = true;
    }

    pub fn close(mut self, needs_marker: bool) -> Closed {
        if needs_marker && !self.is_done {
            self.fault("the run ended before its closing marker".into());
        }
        self.begin(None);
        Closed { report: self.report, tests: self.tests, leaks: self.leaks }
    }

    fn begin(&mut self, next: Option<String>) {
        const SHOWN: usize = 24;
        let missing = self.expected.drain(..).filter(|(_, came)| !came);
        self.faults.extend(missing.map(|(text, _)| format!("no error or warning said {text:?}")));
        let test = std::mem::replace(&mut self.test, next);
        let faults = std::mem::take(&mut self.faults);
        if !faults.is_empty() {
            let shown = faults[..faults.len().min(SHOWN)].join("\n    ");
            self.report.fail(test.as_deref().unwrap_or(&self.process), &shown);
        } else if test.is_some() {
            self.report.passed += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    fn counts(output: &str) -> (usize, usize) {
        let mut log = super::Log::default();
        output.lines().for_each(|line| log.read(line));
        let super::Closed { report, leaks, .. } = log.close(true);
        (report.passed, report.failures.len() + leaks.len())
    }

    #[test]
    fn clean_tests_and_expected_errors_pass() {
        assert_eq!(
            counts("TEST a\nTEST b\nEXPECT is null\nERROR: map is null\n   at: apply\nDONE"),
            (2, 0)
        );
    }

    #[test]
    fn every_kind_of_trouble_fails() {
        for trouble in
            ["FAIL 1 is not 2", "SCRIPT ERROR: Invalid call", "WARNING: odd", "EXPECT is null"]
        {
            assert_eq!(counts(&format!("TEST a\n{trouble}\nTEST b\nDONE")), (1, 1), "{trouble}");
        }
        assert_eq!(counts("TEST a\nEXPECT null\nERROR: null\nTEST b\nERROR: null\nDONE"), (1, 1));
        assert_eq!(counts("TEST a\nDONE\nObjectDB instances leaked at exit"), (1, 1));
        assert_eq!(counts("TEST a"), (0, 1));
    }
}
