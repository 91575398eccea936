//! Says what in a level would spoil the game with generated maps, and what is done about it.

use foothold_core::Movement;

use super::findings::Findings;
use crate::applier::adopted_level::FootholdAdoptedLevel;
use crate::catalog::Slot;
use crate::learning::kinds::Purpose;
use crate::learning::scripts::sources_under;
use crate::resources::describe_jump;

/// One line of the audit.
pub struct Remark {
    /// Whether it leaves something for the user to do.
    pub needs_a_look: bool,
    pub text: String,
}

fn settled(text: impl Into<String>) -> Remark {
    Remark { needs_a_look: false, text: text.into() }
}

fn open(text: impl Into<String>) -> Remark {
    Remark { needs_a_look: true, text: text.into() }
}

impl Findings {
    pub fn audit(&self) -> Vec<Remark> {
        let [left, right, jump, ..] = &self.actions;
        let player = format!(
            "{} moves by \"{left}\", \"{right}\" and \"{jump}\". {}",
            self.player.get_name(),
            describe_jump(&self.profile)
        );
        let remarks = [
            Some(settled(player)),
            self.of_unknown_moves(),
            Some(self.of_the_camera()),
            Some(self.of_winning()),
            self.of_collectibles(),
            Some(self.of_falls()),
            self.of_hazards(),
            self.of_the_shape(),
            self.of_the_fill(),
            self.of_the_rest(),
        ];
        remarks.into_iter().flatten().collect()
    }

    fn of_the_shape(&self) -> Option<Remark> {
        Some(settled(match self.style()? {
            Ok(learned) => format!(
                "Maps get the level's gaps, steps, floors and height, by the config's custom_style.{}",
                learned.warning().map_or(String::new(), |warning| format!(" Note that {warning}."))
            ),
            Err(error) => format!(
                "Maps get the style meadow, since {error}. To add levels, use Learn From More Levels, or --also."
            ),
        }))
    }

    fn of_unknown_moves(&self) -> Option<Remark> {
        let source = sources_under(&self.player.clone().upcast()).to_lowercase().replace('_', "");
        let Movement { added, .. } = &self.profile;
        let slides = added.wall_slide_speed > 0.0 || added.wall_slide_gravity_scale < 1.0;
        let moves = [
            ("walljump", "a wall jump", added.wall_jump_scale > 0.0),
            ("wallslide", "a wall slide", slides),
            ("dash", "a dash", added.dash_speed > 0.0),
        ];
        let names: Vec<&str> = moves
            .into_iter()
            .filter(|(word, _, was_found)| !was_found && source.contains(word))
            .map(|(_, name, _)| name)
            .collect();
        (!names.is_empty()).then(|| {
            open(format!("The player's script mentions {}, which the measuring did not find. If the game unlocks that later, set its fields in the jump profile.", names.join(" and ")))
        })
    }

    fn of_the_camera(&self) -> Remark {
        let view = self.view_size().floor();
        let view = format!("{} by {} tiles", view.x, view.y);
        settled(match &self.camera {
            None => format!(
                "The level has no camera, so maps get one that follows the player and shows {view}."
            ),
            Some(camera) if self.moves_the_camera => format!(
                "{} shows {view}. It does not follow the player, so it is moved with it, within the map.",
                camera.get_name()
            ),
            Some(camera) => {
                format!("{} shows {view}, and is kept within the map.", camera.get_name())
            }
        })
    }

    fn of_winning(&self) -> Remark {
        let goal = self.goal().map(|goal| goal.node.get_name().to_string());
        let goal = goal.or_else(|| {
            (!self.places_of(Slot::Goal).is_empty()).then(|| "the goal's tile".to_owned())
        });
        let was_seen = self.observed.as_ref().is_some_and(|observed| observed.ending.is_some());
        let signal = self.observed.as_ref().and_then(|observed| observed.win_signal.as_ref());
        match (self.win_rule, goal) {
            (FootholdAdoptedLevel::WIN_TOUCH, Some(goal)) => {
                settled(format!("Touching {goal} wins, and Foothold brings the next level."))
            }
            (FootholdAdoptedLevel::WIN_TOUCH, None) => open(
                "The level has no goal, so getting to a map's right end wins. If one of its things is the goal, give that the slot goal. Or drop a scene or an image on Goal, on the Resources tab.",
            ),
            (FootholdAdoptedLevel::WIN_SIGNAL, _) => match signal {
                Some(signal) => settled(format!(
                    "The game's signal {signal} decides when a level is won, and Foothold brings the next one."
                )),
                None => open(
                    "No signal was seen to end the level: name it in the Win Signal of AdoptedLevel, as \"path:signal\".",
                ),
            },
            _ if was_seen => settled(
                "The game decides when a level is won. The scene that it then goes to is replaced by Foothold's next level.",
            ),
            (_, goal) => open(format!(
                "The game decides when a level is won, but {} did not end it in a trial, with every collectible or without. If it needs something that maps lack, such as a key, choose the win rule Touch: in Make More Like This, with --win-rule touch, or later on AdoptedLevel.",
                goal.unwrap_or_else(|| "the player".into())
            )),
        }
    }

    fn of_collectibles(&self) -> Option<Remark> {
        self.needs_all_collectibles.then(|| {
            settled("Winning takes every collectible, so they are put on the proven route, and only where a player can come back for them.")
        })
    }

    fn of_falls(&self) -> Remark {
        let is_handled = self.observed.as_ref().is_some_and(|observed| observed.handles_falls);
        match self.kill_zone() {
            _ if self.restarts_on_fall && is_handled => {
                settled("A fall into a pit reloads the scene.")
            }
            _ if self.restarts_on_fall => settled(
                "Maps have pits, and nothing in the game handles a fall, so one reloads the scene.",
            ),
            Some(zone) => {
                settled(format!("{} handles falls, and is put below each map.", zone.get_name()))
            }
            None if is_handled => settled("The game's scripts handle a fall into a pit."),
            None => open(
                "Maps have pits, and nothing handles a fall: tick Restarts On Fall of AdoptedLevel, or connect the applier's fell.",
            ),
        }
    }

    fn of_hazards(&self) -> Option<Remark> {
        let has_scenes = self.things(Purpose::Slot(Slot::Gimmick)).next().is_some();
        (has_scenes || !self.analysis.learned.hazards.is_empty())
            .then(|| settled("Spikes are the game's own, in the layers and groups that they have now, so they hurt as they do now."))
    }

    fn of_the_fill(&self) -> Option<Remark> {
        self.analysis.has_guessed_a_fill.then(|| {
            open("The level shows no thick ground, so its inside is guessed from the tile set. If that looks wrong, learn from more levels, or pick a fill on the Resources tab.")
        })
    }

    fn of_the_rest(&self) -> Option<Remark> {
        let kinds = self.analysis.kinds.iter().filter(|kind| kind.purpose == Purpose::LeftOut);
        let foregrounds = self.scan().foregrounds.iter().map(|node| node.get_name().to_string());
        let names: Vec<String> = kinds.map(|kind| kind.name.clone()).chain(foregrounds).collect();
        (!names.is_empty()).then(|| {
            open(format!(
                "Maps do without {}. Give one a slot if maps should have it.",
                names.join(", ")
            ))
        })
    }
}
