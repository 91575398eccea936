//! The settings of all of a character's abilities.

use std::ops::Deref;

use serde_json::{Value, json};

use super::{Abilities, AbilitySet, AddedSettings, Envelope, Tuning};
use crate::error::Error;
use crate::json::{self, Object};
use crate::limits::{Field, Limit, added_fields, fields};
use crate::released::{JumpProfile, thousandths};

/// The newest format of blueprints and dungeons. One has it only if its movement has an added setting, or it has a new kind of tile.
pub(crate) const NEWEST_FORMAT: i64 = 2;
pub(crate) const BODY_SIZE: Limit = Limit::between(0.2, 4.0);

const MAX_JUMP_HEIGHT: f64 = 64.0;
const MAX_JUMP_DISTANCE: f64 = 100.0;
const MAX_AIR_SECONDS: f64 = 15.0;

/// The settings that belong to no ability.
const COMMON: &[Field<Movement>] = fields! {
    ticks_per_second: 30, 240, (0.0, "the project's rate");
    safety_margin: 0.5, 1;
};
/// How the body's `move_and_slide` treats slopes.
const FLOOR: &[Field<Movement>] = added_fields! {
    floor_max_angle: 0, 80;
    floor_snap_length: 0, 4;
};

const BODY: &[Field<Movement>] = &[
    Field { name: "body_size.x", value: |movement| movement.body_size[0], limit: BODY_SIZE },
    Field { name: "body_size.y", value: |movement| movement.body_size[1], limit: BODY_SIZE },
];

/// How a character moves: a [`JumpProfile`] together with what that can't hold. It reads as one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The run and the jump.
    pub base: JumpProfile,
    /// The other abilities.
    pub added: AddedSettings,
}

impl From<&JumpProfile> for Movement {
    fn from(profile: &JumpProfile) -> Self {
        Self::new(profile.clone(), AddedSettings::default())
    }
}

impl Deref for Movement {
    type Target = JumpProfile;

    fn deref(&self) -> &JumpProfile {
        &self.base
    }
}

impl Movement {
    /// From its two parts.
    pub fn new(base: JumpProfile, added: AddedSettings) -> Self {
        Self { base, added }
    }

    /// The same abilities with another run and jump.
    pub fn with_base(&self, base: JumpProfile) -> Self {
        Self::new(base, self.added.clone())
    }

    /// The movement that maps are fitted to: rounded to thousandths, with its tick rate filled in.
    pub fn settled(&self) -> Self {
        let mut fields = json::fields_of(&self.added);
        for value in fields.values_mut().filter(|value| value.is_f64()) {
            *value = json!(value.as_f64().map(thousandths));
        }
        // A setting that is not a number stays as it is, so that `faults` names it.
        let added =
            serde_json::from_value(Value::Object(fields)).unwrap_or_else(|_| self.added.clone());
        Self::new(self.base.settled(), added)
    }

    /// Those that it has, of the abilities that a route can do without.
    pub fn abilities(&self) -> AbilitySet {
        let added = &self.added;
        let dashes = added.dash_speed > 0.0 && (added.dashes_on_floor || added.air_dashes != 0);
        AbilitySet::AIR_JUMP
            .when(self.air_jumps > 0)
            .with(AbilitySet::GLIDE.when(added.glide_fall_speed > 0.0))
            .with(AbilitySet::WALL_JUMP.when(added.wall_jump_scale > 0.0))
            .with(AbilitySet::DASH.when(dashes))
            .with(AbilitySet::SPRINT.when(added.sprint_speed > 0.0))
    }

    /// The same character with only some of those abilities.
    pub fn with_only(&self, kept: AbilitySet) -> Self {
        let mut movement = self.clone();
        let share = |ability: AbilitySet| u8::from(kept.has(ability));
        movement.base.air_jumps *= i64::from(share(AbilitySet::AIR_JUMP));
        let added = &mut movement.added;
        added.glide_fall_speed *= f64::from(share(AbilitySet::GLIDE));
        added.wall_jump_scale *= f64::from(share(AbilitySet::WALL_JUMP));
        added.dash_speed *= f64::from(share(AbilitySet::DASH));
        added.sprint_speed *= f64::from(share(AbilitySet::SPRINT));
        movement
    }

    /// Whether it can walk up a slope that gains `rise` in each tile across.
    pub fn walks_up(&self, rise: f64) -> bool {
        rise <= self.steepest_floor()
    }

    /// The greatest rise in each tile across that counts as a floor. Godot allows a hundredth of a radian more than the angle.
    pub(crate) fn steepest_floor(&self) -> f64 {
        libm::tan(self.added.floor_max_angle.to_radians() + 0.01)
    }

    /// Whether a wall does more to it than to stop it.
    pub fn notices_walls(&self) -> bool {
        let added = &self.added;
        added.wall_jump_scale > 0.0
            || added.wall_slide_speed > 0.0
            || added.wall_slide_gravity_scale < 1.0
            || added.wall_rise_speed > 0.0
            || added.wall_refills_air_jumps
            || added.wall_refills_dashes
    }

    /// How it moves for as long as sprint is held, as a character that has no sprint.
    pub(crate) fn sprinting(&self) -> Self {
        let mut sprinting = self.clone();
        sprinting.base.run_speed = std::mem::take(&mut sprinting.added.sprint_speed);
        sprinting.added.jump_speed_bonus *= sprinting.run_speed / self.run_speed;
        sprinting
    }

    /// The settings must be free of faults.
    pub(crate) fn envelope(&self) -> Envelope {
        Abilities::new(self, self.tuning()).envelope()
    }

    /// The envelope after a throw upward at `speed`. That is a jump of another strength, after which the air jumps are as strong as ever.
    pub(crate) fn envelope_after(&self, speed: f64) -> Envelope {
        let jump_speed = speed.max(1e-3);
        let thrown = self.with_base(JumpProfile {
            jump_speed,
            air_jump_scale: self.air_jump_scale * self.jump_speed / jump_speed,
            gravity_on_takeoff: false,
            ..self.base
        });
        thrown.envelope()
    }

    pub(crate) fn fields() -> impl Iterator<Item = &'static Field<Self>> {
        Abilities::fields().chain(COMMON).chain(FLOOR).chain(BODY)
    }

    pub(crate) fn tuning(&self) -> Tuning {
        Tuning { dt: 1.0 / self.tick_rate() as f64, scale: 1.0 }
    }

    /// What is wrong with the numbers, one message for each fault. A movement with none can be simulated.
    pub fn faults(&self) -> Vec<String> {
        let faults: Vec<String> = Self::fields().filter_map(|field| field.fault(self)).collect();
        if faults.is_empty() { Vec::from_iter(self.fault_of_the_arc()) } else { faults }
    }

    fn fault_of_the_arc(&self) -> Option<String> {
        let height = self.max_height();
        let seconds = self.air_time();
        let distance = self.max_distance();
        if height > MAX_JUMP_HEIGHT {
            Some(format!(
                "the jump is {height:.0} tiles high, and the limit is {MAX_JUMP_HEIGHT}: lower jump_speed or raise gravity"
            ))
        } else if seconds > MAX_AIR_SECONDS {
            Some(format!(
                "the jump lasts {seconds:.0} s, and the limit is {MAX_AIR_SECONDS}: raise gravity or max_fall_speed"
            ))
        } else if distance > MAX_JUMP_DISTANCE {
            Some(format!(
                "the jump is {distance:.0} tiles long, and the limit is {MAX_JUMP_DISTANCE}: lower run_speed or raise gravity"
            ))
        } else {
            self.fault_of_the_glide().or_else(|| self.fault_of_the_sprint())
        }
    }

    fn fault_of_the_sprint(&self) -> Option<String> {
        let sprint_speed = self.added.sprint_speed;
        let run_speed = self.run_speed;
        (sprint_speed > 0.0 && sprint_speed <= run_speed).then(|| format!(
            "sprint_speed ({sprint_speed}) is not above run_speed ({run_speed}): raise it, or use 0 for no sprint"
        ))
    }

    fn fault_of_the_glide(&self) -> Option<String> {
        if self.added.glide_fall_speed == 0.0 {
            return None;
        }
        let glide = self.envelope().slowed(self);
        let seconds = glide.air_time();
        let distance = glide.max_distance();
        (seconds > MAX_AIR_SECONDS || distance > MAX_JUMP_DISTANCE).then(|| format!(
            "the glide is {distance:.0} tiles long and lasts {seconds:.0} s, and the limits are {MAX_JUMP_DISTANCE} and {MAX_AIR_SECONDS}: raise glide_fall_speed"
        ))
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let faults = self.faults();
        if faults.is_empty() { Ok(self) } else { Err(Error::Settings(faults)) }
    }

    /// The format of a file that holds it. Release 0.1.0 can open format 1.
    pub(crate) fn format_version(&self) -> i64 {
        if self.added == AddedSettings::default() { 1 } else { NEWEST_FORMAT }
    }

    /// One object with every field of the base, and the added settings that are in use.
    pub(crate) fn to_value(&self) -> Value {
        let unused = json::fields_of(&AddedSettings::default());
        let mut added = json::fields_of(&self.added);
        added.retain(|name, value| unused.get(name) != Some(value));
        Value::Object(json::fields_of(&self.base).into_iter().chain(added).collect())
    }

    /// `what` is the object's name in messages.
    pub(crate) fn from_value(value: Value, what: &str) -> Result<Self, Error> {
        let Self { base, added } = Self::default();
        let of_base = json::fields_of(&base);
        let of_added = json::fields_of(&added);
        let known: Vec<&str> = of_base.keys().chain(of_added.keys()).map(String::as_str).collect();
        let fields = json::object(value, &known, what)?.into_iter();
        let (for_base, for_added): (Object, Object) =
            fields.partition(|(name, _)| of_base.contains_key(name));
        Ok(Self {
            base: json::overlay(&base, Value::Object(for_base), what)?,
            added: json::overlay(&added, Value::Object(for_added), what)?,
        })
    }

    /// Its settings on one line.
    pub fn to_json(&self) -> String {
        self.to_value().to_string()
    }

    /// Reads a JSON object with any of the settings. The others keep their defaults.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_value(json::parse(bytes)?, "a jump profile")
    }
}
