//! The line at the bottom of the dock.

use std::time::{Duration, Instant};

use foothold_core::Blueprint;
use foothold_core::dungeon::{DoorKind, Dungeon};
use foothold_core::proof::MoveKind;
use foothold_core::rating::Tension;
use godot::classes::control::{MouseFilter, SizeFlags};
use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::classes::texture_rect::StretchMode;
use godot::classes::{Button, Label, TextureRect, VBoxContainer};
use godot::prelude::*;

use super::error::DockError;
use super::warning::DockWarning;
use super::widgets::{Widgets, add, colour, icon, row};

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Good,
    Busy,
    Unsure,
    Bad,
}

#[derive(Clone, PartialEq)]
pub struct StatusReport {
    pub tone: Tone,
    pub verdict: String,
    pub warnings: Vec<DockWarning>,
}

impl StatusReport {
    /// A report with no warnings.
    pub fn plain(tone: Tone, verdict: impl ToString) -> Self {
        Self { tone, verdict: verdict.to_string(), warnings: Vec::new() }
    }
}

/// What the last action has to say. A success expires, since what it reports may have been undone. An error stays.
#[derive(Default)]
pub struct Notice(Option<(Result<String, DockError>, Instant)>);

impl Notice {
    const TIME: Duration = Duration::from_secs(6);

    /// An empty text takes the last notice away.
    pub fn set(&mut self, outcome: Result<String, DockError>) {
        let is_empty = outcome.as_ref().is_ok_and(String::is_empty);
        self.0 = (!is_empty).then(|| (outcome, Instant::now()));
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn get(&self) -> Option<&Result<String, DockError>> {
        let (outcome, since) = self.0.as_ref()?;
        (outcome.is_err() || since.elapsed() < Self::TIME).then_some(outcome)
    }

    pub fn report(&self) -> Option<StatusReport> {
        Some(match self.get()? {
            Ok(text) => StatusReport::plain(Tone::Good, text),
            Err(error) => StatusReport::plain(Tone::Bad, error),
        })
    }
}

pub struct StatusBar {
    sign: Gd<TextureRect>,
    verdict: Gd<Label>,
    warnings: Gd<Label>,
    cancel: Gd<Button>,
    /// The Accept Warnings button. Only the generator's page has one.
    accept: Option<Gd<Button>>,
    /// None when it has to be drawn anew.
    pub shown: Option<StatusReport>,
}

impl StatusBar {
    pub fn new(widgets: &Widgets, workspace: &Gd<VBoxContainer>) -> Self {
        let line = row(workspace);
        let mut sign = add::<TextureRect>(&line, "Sign");
        sign.set_stretch_mode(StretchMode::KEEP_CENTERED);
        let [verdict, warnings] =
            [add::<Label>(&line, "Status"), add::<Label>(workspace, "Warnings")].map(
                |mut label| {
                    label.set_h_size_flags(SizeFlags::EXPAND_FILL);
                    label.set_autowrap_mode(AutowrapMode::WORD_SMART);
                    label.set_text_overrun_behavior(OverrunBehavior::NO_TRIMMING);
                    label.set_max_lines_visible(3);
                    label.set_mouse_filter(MouseFilter::PASS);
                    label
                },
            );
        let cancel = widgets.button(
            &line,
            "Cancel",
            ["Cancel", "Stop"],
            "Stops the work, and keeps the last map.",
        );
        Self { sign, verdict, warnings, cancel, accept: None, shown: None }
    }

    pub fn with_accept(mut self, widgets: &Widgets) -> Self {
        let tooltip = "Keeps these warnings out of the log and the dock. The nodes' Accepted Warnings list them.";
        self.accept = self
            .cancel
            .get_parent()
            .map(|line| widgets.button(&line, "AcceptWarnings", ["Accept Warnings", ""], tooltip));
        if let Some(button) = &mut self.accept {
            button.set_theme_type_variation("FlatButton");
        }
        self
    }

    pub fn show(&mut self, report: StatusReport) {
        if self.shown.as_ref() == Some(&report) {
            return;
        }
        let (sign, tint) = match report.tone {
            Tone::Good => ("StatusSuccess", "font_color"),
            Tone::Busy => ("Progress1", "font_color"),
            Tone::Unsure => ("StatusWarning", "warning_color"),
            Tone::Bad => ("StatusError", "error_color"),
        };
        self.sign.set_texture(icon(sign).as_ref());
        let warnings: Vec<String> =
            report.warnings.iter().map(|warning| format!("Warning: {warning}")).collect();
        for (label, text, tint) in [
            (&mut self.verdict, &report.verdict, tint),
            (&mut self.warnings, &warnings.join("\n"), "warning_color"),
        ] {
            label.set_text(text);
            label.set_tooltip_text(&wrapped(text));
            label.add_theme_color_override("font_color", colour(tint));
        }
        self.warnings.set_visible(!warnings.is_empty());
        if let Some(button) = &mut self.accept {
            button.set_visible(!warnings.is_empty());
        }
        self.cancel.set_visible(report.tone == Tone::Busy);
        self.shown = Some(report);
    }
}

/// Breaks text into lines at spaces, since a tooltip does not wrap by itself.
fn wrapped(text: &str) -> String {
    const COLUMNS: usize = 100;
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && line.len() + word.len() > COLUMNS {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines.join("\n")
}

/// For a map that is proven and in the scene, and has been edited there.
pub const EDITED: &str = "The map in the scene is edited, and not checked";

pub fn verdict(map: &Blueprint) -> String {
    let jumps = map.proof().route().filter(|step| step.kind == MoveKind::Jump).count();
    let enemies = Tension::of(map).enemies + usize::from(map.level().boss.is_some());
    let seconds = map.proof().seconds().round() as i64;
    let time = if seconds < 100 {
        format!("{seconds} s")
    } else {
        format!("{} min {} s", seconds / 60, seconds % 60)
    };
    format!(
        "Proven finishable  ·  {}  ·  {}  ·  about {time} to play",
        counted(jumps, "jump", "jumps"),
        counted(enemies, "enemy", "enemies")
    )
}

pub fn dungeon_verdict(map: &Dungeon) -> String {
    let locks = map.doors().iter().filter(|door| door.kind == DoorKind::Locked).count() / 2;
    format!(
        "Proven finishable  ·  {} rooms  ·  {}  ·  {}  ·  the boss is {} away",
        map.rooms().len(),
        counted(locks, "lock", "locks"),
        counted(map.rooms().iter().map(|room| room.posts.len()).sum(), "enemy", "enemies"),
        counted(map.rooms()[map.boss_room()].depth as usize, "door", "doors"),
    )
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
