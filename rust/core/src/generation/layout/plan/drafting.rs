//! Sketches a beat once, to learn how much room it takes.

use super::{Duty, Form, Lead, PlannedBeat, Planner, Size, Source};
use crate::blueprint::Step::{self, Develop, Introduce, Twist};
use crate::generation::beats::{BEATS, BeatContext, BeatRole};
use crate::generation::fitting::StageSpec;
use crate::generation::sketch::Sketch;

/// The steps of a motif, and whether each is the smallest of its kind. The fullest come first.
const MOTIF_FORMS: [(&[Step], bool); 6] = [
    (&[Introduce, Develop, Twist], false),
    (&[Introduce, Develop, Twist], true),
    (&[Introduce, Twist], false),
    (&[Introduce, Twist], true),
    (&[Introduce, Develop], false),
    (&[Introduce, Develop], true),
];

/// How often a timed beat is sketched for its plan.
const TIMED_TRIES: i32 = 4;

impl Size {
    pub(super) fn of(sketch: &Sketch, spec: &StageSpec) -> Self {
        Self {
            width: sketch.width() - (spec.reach.lip - 1),
            floorless: sketch.floorless_columns(),
            pits: sketch.pits(),
            rise: sketch.exit_height(),
            has_a_roof: sketch.has_a_roof(),
            is_timed: !sketch.timed.is_empty(),
        }
    }
}

pub(super) fn width_of(beats: &[PlannedBeat]) -> i32 {
    beats.iter().map(|beat| beat.size.width).sum()
}

impl Planner<'_> {
    /// A beat that has no sketch to draw.
    pub(super) fn fixed(&self, source: Source, size: Size) -> PlannedBeat {
        let (dice, form) = (self.dice.clone(), Form::default());
        PlannedBeat {
            source,
            step: Develop,
            dice,
            form,
            duty: Duty::None,
            lead: Lead::OpenGround,
            size,
        }
    }

    /// The fullest form of a kind that fits into `room`: a phrase with its steps, or one beat of any other kind.
    pub(super) fn fullest(
        &mut self,
        source: Source,
        form: Form,
        duty: Duty,
        room: i32,
    ) -> Option<Vec<PlannedBeat>> {
        let is_known = matches!(source, Source::Beat(kind) if self.is_known[kind]);
        let is_a_phrase = source.beat().is_some_and(|beat| beat.role == BeatRole::Phrase);
        if !is_a_phrase || form.is_brief {
            let step = match (is_a_phrase, is_known) {
                (true, false) => Introduce,
                (false, true) => Twist,
                _ => Develop,
            };
            return self.fitting(source, step, form, duty, room).map(|beat| vec![beat]);
        }
        // Only a short stage does without the twist, which has the longest jump.
        let needs_twist = self.spec.length() > 2 * super::TYPICAL_IDEA;
        let forms =
            MOTIF_FORMS.into_iter().filter(|(steps, _)| !needs_twist || steps.contains(&Twist));
        // Each step is sketched once in each size, whichever forms it is a part of.
        let mut sketched: [[Option<Option<PlannedBeat>>; 3]; 2] = Default::default();
        'forms: for (steps, is_cramped) in forms {
            let mut beats = Vec::new();
            for &step in &steps[usize::from(is_known)..] {
                let form = Form { is_cramped, has_peak: form.has_peak && step == Twist, ..form };
                let duty = if duty == Duty::Pit && step == Introduce { Duty::None } else { duty };
                let beat = sketched[usize::from(is_cramped)][step as usize]
                    .get_or_insert_with(|| self.draft(source, step, form, duty, room));
                let Some(beat) = beat else { continue 'forms };
                beats.push(beat.clone());
                if width_of(&beats) > room {
                    continue 'forms;
                }
            }
            return Some(beats);
        }
        None
    }

    /// One beat within `room` columns. It is the smallest of its kind if it has to be.
    pub(super) fn fitting(
        &mut self,
        source: Source,
        step: Step,
        form: Form,
        duty: Duty,
        room: i32,
    ) -> Option<PlannedBeat> {
        [false, true].into_iter().skip(usize::from(form.is_cramped)).find_map(|is_cramped| {
            let beat = self.draft(source, step, Form { is_cramped, ..form }, duty, room);
            beat.filter(|beat| beat.size.width <= room)
        })
    }

    fn draft(
        &mut self,
        source: Source,
        step: Step,
        mut form: Form,
        duty: Duty,
        room: i32,
    ) -> Option<PlannedBeat> {
        let spec = self.spec;
        if room <= spec.reach.lip {
            return None;
        }
        let dice = self.dice.split();
        let mut rolled = dice.clone();
        let context = BeatContext::at(spec, &mut rolled, self.x, self.ease, room + spec.reach.lip);
        let mut context = form.applied_to(BeatContext { step, ..context });
        let size = match source {
            Source::Beat(kind) if BEATS[kind].is_timed() => {
                // An easier form of one of these is often wider, so the form that holds is the one to make room for.
                let (tried, sketch) = (0..TIMED_TRIES).find_map(|tried| {
                    let again = &mut BeatContext { tried, dice: &mut dice.clone(), ..context };
                    let sketch = BEATS[kind].sketch(again, duty == Duty::Pit)?;
                    let is_too_wide = Size::of(&sketch, spec).width > room;
                    (is_too_wide || BEATS[kind].is_sound(&sketch, step, tried, spec))
                        .then_some((tried, sketch))
                })?;
                form.first_try = tried;
                Size::of(&sketch, spec)
            }
            Source::Beat(kind) => {
                Size::of(&BEATS[kind].sketch(&mut context, duty == Duty::Pit)?, spec)
            }
            Source::Piece(index) => {
                let sketch = &spec.pieces[index].sketch;
                Size { width: sketch.width(), ..Size::of(sketch, spec) }
            }
            Source::Own(index) => {
                let drawings = &spec.own_beats[index].drawings;
                let wanted = context.demand();
                // Drawings for nearly the same difficulty are as likely as each other.
                let odds = |(difficulty, _): &(f64, _)| {
                    let miss = 1.0 + 20.0 * (difficulty - wanted).abs();
                    1.0 / (miss * miss * miss)
                };
                form.drawing =
                    context.dice.weighted(&drawings.iter().map(odds).collect::<Vec<_>>())?;
                let size = Size::of(&drawings[form.drawing].1.sketch, spec);
                (duty != Duty::Pit || size.pits > 0).then_some(size)?
            }
            Source::Encounter | Source::Merge => return None,
        };
        Some(PlannedBeat { step, dice, form, duty, ..self.fixed(source, size) })
    }
}

impl Form {
    pub fn applied_to<'a>(self, context: BeatContext<'a>) -> BeatContext<'a> {
        let Self { is_cramped, has_peak, is_over_pits, .. } = self;
        BeatContext {
            is_cramped,
            has_peak,
            is_over_pits,
            heading: self.heading.unwrap_or(context.heading),
            ..context
        }
    }
}
