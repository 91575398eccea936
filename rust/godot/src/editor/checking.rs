//! Checks the open scene as it is edited, and draws the findings over the 2D view.

use std::time::{Duration, Instant};

use foothold_core::check::doubt::Status;
use foothold_core::picture::palette::{HAZARD, ROUTE, SKY, SPAWN};
use foothold_core::proof::Finding;
use foothold_core::{Cell, Movement};
use godot::classes::{Control, EditorInterface, EditorPlugin};
use godot::prelude::*;

use super::jobs::{Job, JobResults};
use super::preview::tint;
use super::status::{StatusReport, Tone};
use super::warning::DockWarning;
use super::widgets::scaled;
use crate::checker::Checked;
use crate::checker::error::CheckError;
use crate::checker::reading::{Options, read};
use crate::engine::with_root;
use crate::units::{cell_vector, point_vector};

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// What was last checked. The scene is checked again when this changes.
#[derive(PartialEq)]
struct CheckedState {
    scene: InstanceId,
    fingerprint: u32,
    profile: Movement,
}

#[derive(Default)]
pub struct Checking {
    pub outcome: Option<Result<Checked, CheckError>>,
    job: Option<Job<Result<Checked, CheckError>>>,
    seen: Option<CheckedState>,
    looked: Option<Instant>,
}

impl Checking {
    /// With no `profile` it is switched off. Tells whether the outcome has changed.
    pub fn tick(&mut self, profile: Option<Movement>, plugin: &mut EditorPlugin) -> bool {
        let Some((scene, profile)) =
            EditorInterface::singleton().get_edited_scene_root().zip(profile)
        else {
            return std::mem::take(self).outcome.is_some();
        };
        if let Some(JobResults { results: mut outcomes, is_over }) =
            self.job.as_mut().map(Job::collect)
        {
            self.job.take_if(|_| is_over);
            let Some(outcome) = outcomes.pop() else { return false };
            self.outcome = Some(outcome);
            return true;
        }
        if self.looked.is_none_or(|looked| looked.elapsed() > LOOK_EVERY) {
            let now = Some(CheckedState {
                scene: scene.instance_id(),
                fingerprint: fingerprint(&scene) ^ edits_made(plugin, &scene),
                profile: profile.clone(),
            });
            if self.seen != now {
                let reading = read(&scene, &Options::default());
                self.job = Some(Job::start(async move |generator| {
                    Checked::of(&generator, reading?, &profile)
                }));
            }
            self.seen = now;
            self.looked = Some(Instant::now());
        }
        false
    }

    pub fn report(&self) -> Option<StatusReport> {
        let checked @ Checked { report, cautious, ignored, .. } = match self.outcome.as_ref()? {
            Ok(checked) => checked,
            Err(error) => {
                return Some(StatusReport {
                    tone: Tone::Bad,
                    verdict: format!("The scene can't be checked, since {error}"),
                    warnings: Vec::new(),
                });
            }
        };
        let partial =
            (!cautious.is_empty()).then_some(DockWarning::CautiousCells { count: cautious.len() });
        let ignored =
            (!ignored.is_empty()).then(|| DockWarning::IgnoredNodes { nodes: ignored.join("; ") });
        let remedy = (checked.status == Status::Unsure).then_some(DockWarning::UnreadNodes);
        let findings = shown(report).iter().cloned().map(DockWarning::Finding);
        let warnings = remedy.into_iter().chain(findings).chain(partial).chain(ignored).collect();
        Some(StatusReport {
            tone: match checked.status {
                Status::Holds => Tone::Good,
                Status::Unsure => Tone::Unsure,
                Status::Broken => Tone::Bad,
            },
            verdict: format!("This scene  ·  {}", checked.verdict()),
            warnings,
        })
    }
}

/// Changes with each step that can be undone, which tells of edits to a TileSet or an animation
/// too.
fn edits_made(plugin: &mut EditorPlugin, scene: &Gd<Node>) -> u32 {
    let Some(manager) = plugin.get_undo_redo() else { return 0 };
    let histories =
        [0, manager.get_object_history_id(scene)].map(|id| manager.get_history_undo_redo(id));
    histories.into_iter().flatten().fold(0, |sum: u32, history| {
        sum.wrapping_mul(31).wrapping_add(history.get_version() as u32)
    })
}

/// The findings to show. With a dead end there are none, since all that is out of reach behind it
/// would hide the cause.
fn shown(report: &foothold_core::check::Report) -> &[Finding] {
    if report.dead_end.is_some() { &[] } else { &report.findings }
}

pub fn draw(canvas: &mut Control, Checked { report, to_world, cautious, doubts, .. }: &Checked) {
    let Some(view) = EditorInterface::singleton().get_editor_viewport_2d() else { return };
    let to_screen = view.get_global_canvas_transform() * *to_world;
    let window = Rect2::new(Vector2::ZERO, canvas.get_size());
    let on_screen = |cell: Cell| {
        Some(to_screen * Rect2::new(cell_vector(cell).to_vector2(), Vector2::ONE))
            .filter(|rect| rect.intersects(window))
    };
    for rect in cautious.iter().filter_map(|cell| on_screen(*cell)) {
        canvas.draw_rect(rect, tint(HAZARD).with_alpha(0.45));
    }
    let points: Vec<Vector2> = report
        .route
        .iter()
        .flat_map(|leg| &leg.arc)
        .map(|point| to_screen * (point_vector(*point) - Vector2::new(0.0, 0.2)))
        .collect();
    let lines: PackedVector2Array = points
        .windows(2)
        .filter(|pair| Rect2::new(pair[0], Vector2::ONE).expand(pair[1]).intersects(window))
        .flatten()
        .copied()
        .collect();
    if !lines.is_empty() {
        canvas.draw_multiline_ex(&lines, tint(SKY)).width(scaled(4.0, 0.0).x).done();
        canvas.draw_multiline_ex(&lines, tint(ROUTE)).width(scaled(2.0, 0.0).x).done();
    }
    let short = |finding: &Finding| match finding {
        Finding::Trap(_) => "trap".to_owned(),
        Finding::OutOfReach(..) => "out of reach".into(),
        Finding::NoFooting(..) => "no footing".into(),
        Finding::UnsafeStart { .. } => "too near a safe place".into(),
        _ => "in the way".into(),
    };
    for (cell, text) in shown(report)
        .iter()
        .map(|finding| (finding.cell(), short(finding)))
        .chain(doubts.iter().map(|(_, cell)| (*cell, "?".into())))
        .chain(report.dead_end.clone())
    {
        let Some((rect, font)) = on_screen(cell).zip(canvas.get_theme_default_font()) else {
            continue;
        };
        let corner = rect.position - scaled(0.0, 6.0);
        let size = scaled(15.0, 0.0).x as i32;
        canvas
            .draw_rect_ex(rect.grow(2.0), tint(SPAWN))
            .filled(false)
            .width(scaled(3.0, 0.0).x)
            .done();
        canvas
            .draw_string_outline_ex(&font, corner, &text)
            .font_size(size)
            .size(8)
            .modulate(tint(SKY))
            .done();
        canvas.draw_string_ex(&font, corner, &text).font_size(size).done();
    }
}

/// Changes when anything that is read does, and is quick to take.
fn fingerprint(root: &Gd<Node>) -> u32 {
    const READ: [&str; 22] = [
        "transform",
        "process_mode",
        "script",
        "enabled",
        "disabled",
        "disable_mode",
        "collision_enabled",
        "collision_layer",
        "collision_mask",
        "tile_map_data",
        "use_kinematic_bodies",
        "one_way_collision",
        "one_way_collision_margin",
        "polygon",
        "build_mode",
        "constant_linear_velocity",
        "constant_angular_velocity",
        "gravity_space_override",
        "monitoring",
        "travel_tiles",
        "patrol_tiles",
        "state",
    ];
    let describe = |node: Gd<Node>| {
        let mut values: VarArray = READ.iter().map(|property| node.get(*property)).collect();
        let shape = node.get("shape").try_to::<Gd<godot::classes::Shape2D>>();
        values.extend([
            node.get_name().to_variant(),
            node.get_groups().to_variant(),
            node.get("tile_set"),
        ]);
        values.push(&shape.map(|shape| shape.get_rect()).unwrap_or_default().to_variant());
        values.to_variant()
    };
    with_root::<Node>(root).into_iter().map(describe).collect::<VarArray>().hash_u32()
}
