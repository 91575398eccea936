//! Runs the manual's snippets in a project that has only the zip, and causes the errors that it quotes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::godot::{Godot, Run};
use crate::report::Report;
use crate::workspace::{self, cargo};

struct Snippet {
    /// Its page and its number there.
    name: String,
    language: String,
    code: String,
}

fn pages() -> Result<Vec<PathBuf>> {
    let mut pages = workspace::files_in(&workspace::root().join("docs"))?;
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    Ok([vec![workspace::root().join("README.md"), workspace::addon().join("README.md")], pages]
        .concat())
}

fn snippets() -> Result<Vec<Snippet>> {
    let mut found = Vec::new();
    for page in pages()? {
        let name = page
            .strip_prefix(workspace::root())?
            .with_extension("")
            .to_string_lossy()
            .to_lowercase();
        let name = name.replace(['/', '\\', '-'], "_");
        for (block, number) in fs::read_to_string(page)?.split("```").skip(1).step_by(2).zip(1..) {
            let (language, code) = block.split_once('\n').context("a block has no lines")?;
            found.push(Snippet {
                name: format!("{name}_{number}"),
                language: language.trim().into(),
                code: code.into(),
            });
        }
    }
    Ok(found)
}

impl Snippet {
    /// A README's stand alone. The others may use the nodes of `tests/package/context.gd`.
    fn as_script(&self) -> String {
        let base = if self.name.contains("readme") { "Node2D" } else { "\"res://context.gd\"" };
        if self.code.starts_with("extends ") {
            return self.code.clone();
        } else if self.code.starts_with("func ") {
            return format!("extends {base}\n{}", self.code);
        }
        // Indenting would change a text that runs over several lines.
        let parts = self.code.split("\"\"\"").enumerate();
        let parts = parts.map(|(index, part)| part.replace('\n', ["\n\t", "\n"][index % 2]));
        format!(
            "extends {base}\nfunc _ready() -> void:\n\t{}",
            parts.collect::<Vec<_>>().join("\"\"\"")
        )
    }
}

/// The README's snippet, as the script of a Node2D.
pub fn readme_script() -> Result<String> {
    let snippet = snippets()?.into_iter().find(|snippet| snippet.language == "gdscript");
    Ok(snippet.context("the README has no snippet")?.as_script())
}

pub fn follow(godot: &Godot, project: &Path) -> Result<Report> {
    let snippets = snippets()?;
    let mut report = Report::default();
    let of = |language: &'static str| {
        snippets.iter().filter(move |snippet| snippet.language == language)
    };
    godot.script(project, "prepare.gd", &[]).finish()?.into_result()?;
    fs::write(
        project.join("hero.json"),
        &of("json").next().context("no page shows a profile")?.code,
    )?;
    crate::project::import(godot, project)?;
    fs::create_dir_all(project.join("snippets"))?;
    for snippet in of("gdscript") {
        let is_a_program = snippet.code.starts_with("extends SceneTree");
        let file = format!("{}{}.gd", if is_a_program { "" } else { "snippets/" }, snippet.name);
        fs::write(project.join(&file), snippet.as_script())?;
        if is_a_program {
            let run = godot.headless(project, &["--fixed-fps", "60", "--script", &file]);
            report.check(&snippet.name, run.finish().and_then(Report::into_result));
        }
    }
    report.merge("the snippets", godot.script(project, "snippets.gd", &[]).finish());
    // With the features of the Rust tests, it is built already.
    workspace::run(&mut cargo(
        "test --locked --quiet --workspace --exclude foothold-godot --no-run",
    ))?;
    for snippet in of("sh") {
        report.check(
            &snippet.name,
            snippet.code.lines().try_for_each(|line| run_line(godot, project, line)),
        );
    }
    Ok(report)
}

/// A task is only parsed, since it would build or test all of this again.
fn run_line(godot: &Godot, project: &Path, line: &str) -> Result<()> {
    let line = line.split(" #").next().unwrap_or_default();
    if let Some(task) = line.strip_prefix("cargo ") {
        return Ok(crate::Task::try_parse_from(task.split_whitespace()).map(drop)?);
    }
    let mut shell = Command::new("sh");
    shell.env("GODOT", godot.program()).env("FOOTHOLD", workspace::target().join("debug/foothold"));
    let script =
        format!("godot() {{ \"$GODOT\" \"$@\"; }}; foothold() {{ \"$FOOTHOLD\" \"$@\"; }}; {line}");
    shell.current_dir(project).args(["-c", &script]);
    Run::of(shell).finish()?.into_result().with_context(|| line.to_owned())
}

/// It leaves the project broken.
pub fn troubleshoot(godot: &Godot, project: &Path) -> Result<Report> {
    let mut report = Report::default();
    let page = fs::read_to_string(workspace::root().join("docs/troubleshooting.md"))?;
    let mut says = |heading: &str, scripts: &[&str]| -> Result<()> {
        let mut output = String::new();
        for script in scripts {
            fs::write(project.join("mine.gd"), script)?;
            let arguments = ["--headless", "--check-only", "--script", "mine.gd"];
            output +=
                &String::from_utf8_lossy(&godot.command(project).args(arguments).output()?.stderr);
        }
        let quoted = page.split(heading).nth(1).and_then(|section| section.split("```").nth(1));
        let mut lines = quoted.with_context(|| format!("{heading} quotes nothing"))?.trim().lines();
        let matched = lines.try_for_each(|line| {
            ensure!(
                line.split('…').all(|part| output.contains(part)),
                "Godot does not say {line:?}, but {output}"
            );
            Ok(())
        });
        report.check(heading, matched);
        Ok(())
    };
    says("## A class name clashes", &["class_name SpawnPoint\nextends Node\n"])?;
    fs::remove_dir_all(project.join("addons/foothold/bin"))?;
    says(
        "## The library is missing",
        &[
            "extends Node\nvar generator: MapGenerator\n",
            "extends Node\nvar generator = MapGenerator.new()\n",
        ],
    )?;
    Ok(report)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_of_the_manual_leads_somewhere() -> Result<()> {
        for page in pages()? {
            let text = fs::read_to_string(&page)?;
            let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
            for link in links.filter(|link| !link.starts_with("http")) {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let has_heading = |text: String| {
                    let headings = text
                        .lines()
                        .filter_map(|line| line.strip_prefix("## ").or(line.strip_prefix("### ")));
                    headings
                        .map(|title| title.to_lowercase().replace(',', "").replace(' ', "-"))
                        .any(|title| title == anchor)
                };
                let exists = target.exists()
                    && (anchor.is_empty() || has_heading(fs::read_to_string(&target)?));
                ensure!(exists, "{} links to {link}", page.display());
            }
        }
        Ok(())
    }
}
