//! Hands the results of `play` and `check` to a CI system: as JUnit XML, and as pictures of the
//! failing places.

use clap::Args;
use foothold_core::picture::Picture;
use godot::prelude::*;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::command::in_project;
use crate::engine::on_disk;
use crate::files::{FileError, save_bytes, unwritable};

#[derive(Clone, Debug)]
pub struct PlaySummary {
    pub finished: usize,
    pub played: usize,
    pub deaths: i64,
}

impl std::fmt::Display for PlaySummary {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} of {} finished, with {} deaths", self.finished, self.played, self.deaths)
    }
}

#[derive(Args, Clone)]
pub struct Reports {
    /// A file to write the results to, as JUnit XML.
    #[arg(long, value_name = "FILE")]
    junit: Option<String>,
    /// A folder to write a PNG of each failing place to.
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<String>,
}

pub struct Verdict {
    pub name: String,
    pub passed: bool,
    pub text: String,
    pub picture: Option<Picture>,
}

impl Reports {
    /// Adds a note for each verdict.
    pub fn write(
        &self,
        level: &str,
        verdicts: &[Verdict],
        notes: &mut Vec<String>,
    ) -> Result<(), FileError> {
        let stem = GString::from(level).get_file().get_basename();
        for Verdict { name, text, picture, .. } in verdicts {
            notes.extend(text.lines().map(|line| format!("{name}: {line}")));
            if let Some((folder, picture)) = self.pictures.as_ref().zip(picture.as_ref()) {
                let file = format!("{}/{stem}_{}.png", in_project(folder), name.replace(' ', "_"));
                save_in_a_new_folder(&picture.to_png(), &file)?;
                notes.push(format!("{name}: {file} shows the place"));
            }
        }
        let Some(file) = &self.junit else { return Ok(()) };
        save_in_a_new_folder(
            &junit(level, verdicts).map_err(|error| unwritable(file, error))?,
            &in_project(file),
        )
    }
}

fn save_in_a_new_folder(bytes: &[u8], path: &str) -> Result<(), FileError> {
    // A folder that can't be made is named by the failure to write.
    if let Some(folder) = on_disk(path).parent() {
        std::fs::create_dir_all(folder).ok();
    }
    save_bytes(bytes, path)
}

fn junit(level: &str, verdicts: &[Verdict]) -> std::io::Result<Vec<u8>> {
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let [tests, failures] =
        [verdicts.len(), verdicts.iter().filter(|verdict| !verdict.passed).count()]
            .map(|count| count.to_string());
    let suite = writer.create_element("testsuite").with_attributes([
        ("name", level),
        ("tests", &tests),
        ("failures", &failures),
    ]);
    suite.write_inner_content(|writer| {
        for Verdict { name, passed, text, .. } in verdicts {
            let case = writer
                .create_element("testcase")
                .with_attributes([("classname", level), ("name", name)]);
            case.write_inner_content(|writer| {
                if *passed {
                    writer.create_element("system-out").write_text_content(BytesText::new(text))
                } else {
                    writer
                        .create_element("failure")
                        .with_attribute(("message", text.as_str()))
                        .write_empty()
                }
                .map(drop)
            })?;
        }
        Ok(())
    })?;
    Ok(writer.into_inner())
}
