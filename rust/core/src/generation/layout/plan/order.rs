//! In which order a chapter's beats come.

use super::choosing::{Choice, is_a_fork};
use super::drafting::width_of;
use super::{Duty, Lead, PlannedBeat, Source};
use crate::blueprint::Step;
use crate::dice::Dice;
use crate::generation::beats::SECRET;

/// A chapter with two motifs and at least so many columns has a hard stretch in its middle as well.
const TWO_HARD_STRETCHES_FROM: i32 = 200;
/// The least and the most columns of a short high road, and the screens of a long one.
const SHORT_ROAD: [i32; 2] = [24, 60];
const LONG_ROAD_SCREENS: i32 = 3;
const LONG_ROAD_CHANCE: f64 = 0.35;

pub(super) fn arranged(choice: Choice) -> Vec<PlannedBeat> {
    let Choice {
        planner,
        width,
        mut motifs,
        mut encounters,
        mut timed,
        windings,
        mut landmarks,
        ..
    } = choice;
    let dice = planner.dice;
    // The peak comes last.
    let twists =
        motifs.iter_mut().rev().filter_map(|motif| motif.pop_if(|beat| beat.step == Step::Twist));
    let mut climax: Vec<PlannedBeat> = twists.collect();
    // An encounter must keep its distance from the goal, so it never ends a chapter.
    let last_timed = if timed.len() > 1 { timed.pop() } else { None };
    let may_have_enemies = encounters.len() > 1 && (last_timed.is_some() || !climax.is_empty());
    let with_tension =
        may_have_enemies.then(|| encounters.pop()).flatten().into_iter().chain(last_timed);
    climax.splice(..0, with_tension);

    let merge = landmarks
        .iter()
        .position(|beat| beat.source == Source::Merge)
        .map(|index| landmarks.remove(index));
    let fork = landmarks
        .iter()
        .position(|beat| is_a_fork(beat.source))
        .map(|index| landmarks.remove(index));
    // Landmarks of one kind keep their order, since the later one is the twist.
    let mut groups: Vec<Vec<PlannedBeat>> = Vec::new();
    for landmark in landmarks {
        match groups.iter_mut().find(|group| group[0].source == landmark.source) {
            Some(group) => group.push(landmark),
            None => groups.push(vec![landmark]),
        }
    }
    let mut placed: Vec<(f64, PlannedBeat)> = Vec::new();
    for group in motifs.into_iter().chain([encounters, timed, windings]).chain(groups) {
        spread(group, dice, &mut placed);
    }
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut beats: Vec<PlannedBeat> = placed.into_iter().map(|(_, beat)| beat).collect();
    if let Some((fork, merge)) = fork.zip(merge) {
        let screens = LONG_ROAD_SCREENS * planner.spec.config.view_size_tiles[0] as i32;
        let is_long = !planner.has_seams && dice.chance(LONG_ROAD_CHANCE);
        let length = if is_long { screens + 6 } else { dice.between(SHORT_ROAD[0], SHORT_ROAD[1]) };
        // The open ground between the beats is a part of the road's length.
        let filled = width_of(&beats) * length / (width - width_of(&climax)).max(1);
        let has_ceiling = planner.spec.config.style.has_ceiling;
        add_a_fork(&mut beats, [fork, merge], filled, has_ceiling, dice);
    }
    if width >= TWO_HARD_STRETCHES_FROM {
        let middle = beats.len() / 2;
        // A stretch is hard from where its ideas are asked for in earnest.
        let is_in_earnest =
            |beat: &&mut PlannedBeat| beat.step != Step::Introduce && beat.source != Source::Merge;
        if let Some(beat) = beats.iter_mut().skip(middle).find(is_in_earnest) {
            beat.lead = Lead::Rest;
        }
    }
    for (index, beat) in climax.iter_mut().enumerate() {
        beat.lead = if index == 0 { Lead::Rest } else { Lead::Joined };
    }
    beats.extend(climax);
    beats
}

/// Gives each of some beats a place from 0 to 1, in its own share of the chapter.
fn spread(group: Vec<PlannedBeat>, dice: &mut Dice, placed: &mut Vec<(f64, PlannedBeat)>) {
    let count = group.len() as f64;
    for (index, beat) in group.into_iter().enumerate() {
        let within = dice.share() * if beat.step == Step::Introduce { 0.6 } else { 1.0 };
        placed.push(((index as f64 + within) / count, beat));
    }
}

/// Puts a fork and its merge around beats of about so many `columns`. Those that no road may pass move behind the merge.
fn add_a_fork(
    beats: &mut Vec<PlannedBeat>,
    [fork, merge]: [PlannedBeat; 2],
    columns: i32,
    has_ceiling: bool,
    dice: &mut Dice,
) {
    let may_be_passed = |beat: &PlannedBeat| {
        let is_a_secret = beat.source.beat().is_some_and(|kind| kind.name == SECRET);
        let is_needed = beat.size.is_timed
            || !matches!(beat.duty, Duty::None | Duty::Pit)
            || matches!(beat.source, Source::Piece(_));
        let is_in_the_way = (has_ceiling && beat.size.has_a_roof) || beat.size.rise.abs() > 6;
        !(is_a_secret || is_needed || is_in_the_way)
    };
    let passable_from = |first: usize| -> i32 {
        beats[first..].iter().filter(|beat| may_be_passed(beat)).map(|beat| beat.size.width).sum()
    };
    let latest = (0..beats.len()).take_while(|first| passable_from(*first) >= columns).count();
    let first = dice.index(latest.max(1));
    let mut passed = Vec::new();
    let mut later: Vec<PlannedBeat> = Vec::new();
    for beat in beats.split_off(first) {
        let keeps_its_order = later.iter().all(|other| other.source != beat.source);
        if width_of(&passed) < columns && may_be_passed(&beat) && keeps_its_order {
            passed.push(beat);
        } else {
            later.push(beat);
        }
    }
    if !passed.is_empty() {
        beats.extend([fork].into_iter().chain(passed).chain([merge]));
    }
    beats.extend(later);
}
