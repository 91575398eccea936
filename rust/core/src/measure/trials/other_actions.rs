//! Tries each of the project's other actions, on the floor and in the air, to find a sprint and a dash.

use super::Studio;
use crate::controls::Input;
use crate::measure::fit::final_speed;
use crate::measure::recording::{Actions, Axis, InputPlan};

/// An action has to make the body faster than its run by this factor to count.
const FASTER: f64 = 1.08;
/// One that puts the body farther than this from where it would be gets a note, in tiles.
const NOTICEABLE: f64 = 0.5;

impl Studio {
    pub async fn other_actions(&mut self, names: &[String]) {
        let mut found = Actions::default();
        let mut dash = None;
        let run_up = self.speeding_ticks();
        // Each action stands for the dash's button in turn. The profile has no dash yet, and ignores it.
        let pressed = Input { dash: true, ..Input::toward(1.0) };
        let held =
            |start: InputPlan| start.toward(1.0, run_up).hold(pressed, run_up + self.ticks(1.0));
        let plans = [held(InputPlan::default()), held(InputPlan::default().without_a_floor())];
        let unpressed = self.record(plans.clone()).await;
        let usual_peaks = [0, 1].map(|place| unpressed[place].fastest(Axis::Across, 1.0, 0));
        for (index, name) in names.iter().enumerate() {
            self.actions = Actions { dash: Some(index), sprint: None };
            let recordings = self.record(plans.clone()).await;
            let run_speed = self.movement.run_speed;
            let last = final_speed(recordings[0].speeds(Axis::Across, run_up));
            let peaks = [0, 1].map(|place| recordings[place].fastest(Axis::Across, 1.0, run_up));
            let steady = |place: usize| usual_peaks[place] * (last / run_speed).max(1.0);
            let bursts = [0, 1].map(|place| peaks[place] > steady(place) * FASTER);
            let difference = [0, 1].map(|place| recordings[place].farthest_from(&unpressed[place]));
            let difference = difference[0].max(difference[1]);
            let sprints = last > run_speed * FASTER && found.sprint.is_none();
            let dashes = bursts.contains(&true) && found.dash.is_none();
            if sprints {
                found.sprint = Some(index);
                self.movement.added.sprint_speed = last.min(60.0);
            }
            if dashes {
                found.dash = Some(index);
                dash = Some((peaks[usize::from(bursts[1])], bursts));
            }
            if !sprints && !dashes && difference > NOTICEABLE {
                self.notes.push(format!(
                    "The action \"{name}\" puts it up to {difference:.1} tiles from where it would be, in a way that no profile describes. \
                     No route needs that action, but a player who uses it may get to a dead end that the proof does not know of."
                ));
            }
        }
        self.actions = found;
        if let Some((speed, [on_the_floor, in_the_air])) = dash {
            self.dash(speed, on_the_floor, in_the_air).await;
        }
    }
}
