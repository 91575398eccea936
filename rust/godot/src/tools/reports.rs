//! Hands the results of `play` and `check` to a CI system: as JUnit XML, and as pictures of the failing places.

use clap::Args;
use foothold_core::picture::Picture;
use godot::prelude::*;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::command::in_project;
use crate::files::{on_disk, save_bytes};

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
    /// What there is to say, of a success or of a failure.
    pub outcome: Result<String, String>,
    pub picture: Option<Picture>,
}

impl Reports {
    /// Adds a note for each verdict.
    pub fn write(
        &self,
        level: &str,
        verdicts: &[Verdict],
        notes: &mut Vec<String>,
    ) -> Result<(), String> {
        let stem = GString::from(level).get_file().get_basename();
        for Verdict { name, outcome, picture } in verdicts {
            notes.push(format!("{name}: {}", outcome.as_ref().unwrap_or_else(|failure| failure)));
            if let Some((folder, picture)) = self.pictures.as_ref().zip(picture.as_ref()) {
                let file = format!("{}/{stem}_{}.png", in_project(folder), name.replace(' ', "_"));
                save_in_a_new_folder(&picture.to_png(), &file)?;
                notes.push(format!("{name}: {file} shows the place"));
            }
        }
        let Some(file) = &self.junit else { return Ok(()) };
        save_in_a_new_folder(
            &junit(level, verdicts).map_err(|error| error.to_string())?,
            &in_project(file),
        )
    }
}

fn save_in_a_new_folder(bytes: &[u8], path: &str) -> Result<(), String> {
    // A folder that can't be made is named by the failure to write.
    _ = on_disk(path).parent().map(std::fs::create_dir_all);
    save_bytes(bytes, path)
}

fn junit(level: &str, verdicts: &[Verdict]) -> std::io::Result<Vec<u8>> {
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let [tests, failures] =
        [verdicts.len(), verdicts.iter().filter(|verdict| verdict.outcome.is_err()).count()]
            .map(|count| count.to_string());
    let suite = writer.create_element("testsuite").with_attributes([
        ("name", level),
        ("tests", &tests),
        ("failures", &failures),
    ]);
    suite.write_inner_content(|writer| {
        for Verdict { name, outcome, .. } in verdicts {
            let case = writer
                .create_element("testcase")
                .with_attributes([("classname", level), ("name", name)]);
            case.write_inner_content(|writer| {
                match outcome {
                    Ok(text) => {
                        writer.create_element("system-out").write_text_content(BytesText::new(text))
                    }
                    Err(text) => writer
                        .create_element("failure")
                        .with_attribute(("message", text.as_str()))
                        .write_empty(),
                }
                .map(drop)
            })?;
        }
        Ok(())
    })?;
    Ok(writer.into_inner())
}
