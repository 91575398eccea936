//! Random play never leaves a character's envelope. "No dead ends" rests on that.
//!
//! The characters are drawn from the limits that the abilities state, so a new ability is tried as soon as it is listed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::Character;
use super::dead_ends::{ENGINE_SLACK, after_a_bounce, after_a_wall};
use crate::abilities::{AddedSettings, DashGravity, Envelope, Motion, Movement};
use crate::controls::{Input, Senses};
use crate::json::fields_of;
use crate::motion::Motor;
use crate::terrain::Point;

/// How far below the take-off a flight is followed, in tiles.
const DEPTH: f64 = 30.0;

/// Each setting has its default, or else a value within its limits that is often near their low end.
fn movements() -> impl Strategy<Value = Movement> {
    let shares =
        prop::collection::vec(prop::option::weighted(0.6, 0.0..1.0f64), Movement::fields().count());
    let movement = |(shares, flags): (Vec<Option<f64>>, u32)| {
        let mut settings = json!({"dash_gravity": DashGravity::ALL[flags as usize % 3]});
        let of_base = fields_of(&Movement::default().base);
        let all = of_base.into_iter().chain(fields_of(&AddedSettings::default()));
        for (bit, (name, _)) in all.filter(|(_, value)| value.is_boolean()).enumerate() {
            settings[name] = json!(flags >> bit & 1 == 1);
        }
        for (field, share) in
            Movement::fields().zip(shares).filter(|(field, _)| !field.name.contains('.'))
        {
            let Some(share) = share else { continue };
            let value =
                field.limit.min + (field.limit.max - field.limit.min) * share * share * share;
            let alone = |value: Value| Movement::from_value(json!({field.name: value}), "");
            let takes_fractions = alone(json!(0.5)).is_ok();
            settings[field.name] =
                if takes_fractions { json!(value) } else { json!(value.round() as i64) };
        }
        Movement::from_value(settings, "").ok()?.settled().checked().ok()
    };
    (shares, any::<u32>()).prop_filter_map("its arc is too large", movement)
}

/// Inputs, each held for some seconds. They lean to the right, and to holding jump, since that gets farthest.
fn plays() -> impl Strategy<Value = Vec<(Input, f64)>> {
    let direction = prop_oneof![8 => Just(1.0), 1 => -1.0..1.0];
    let buttons = [0.6, 0.1, 0.4, 0.4, 0.8].map(prop::bool::weighted);
    let input = (direction, buttons).prop_map(|(direction, [jump, down, up, dash, sprint])| {
        Input { direction, jump, down, up, dash, sprint }
    });
    prop::collection::vec((input, prop_oneof![Just(0.0), 0.0..0.2, 0.0..2.5]), 1..14)
}

/// Plays from the moment at which the body leaves the origin, with nothing in its way. The last input is held to the end.
fn check_flight(
    character: &Character,
    envelope: &Envelope,
    mut motion: Motion,
    mut senses: Senses,
    play: &[(Input, f64)],
) -> Result<(), TestCaseError> {
    let motor = &character.motor;
    let held = play.iter().flat_map(|(input, seconds)| {
        std::iter::repeat_n(*input, 1 + (seconds / motor.dt) as usize)
    });
    let mut at = Point::default();
    let mut has_begun_to_fall = false;
    for input in held.chain(std::iter::repeat(play[play.len() - 1].0)) {
        motor.step(&mut motion, input, std::mem::take(&mut senses));
        prop_assert!(envelope.drops_through || !motion.drops, "it drops through a platform");
        at.x += motion.velocity.x * motor.dt;
        at.y += motion.velocity.y * motor.dt + if motion.drops { Motor::DROP_TILES } else { 0.0 };
        if at.y > DEPTH {
            break;
        }
        let rises = motion.velocity.y < 0.0;
        prop_assert!(
            envelope.rises_again() || !(rises && has_begun_to_fall),
            "it rises again at {at:?}"
        );
        // A late first jump follows a short fall, which the search covers by its head start.
        has_begun_to_fall |= motion.velocity.y > 0.0 && at.y < 0.0;
        let farthest = envelope.farthest(-at.y - ENGINE_SLACK);
        let head_start = character.head_start(envelope);
        prop_assert!(
            farthest.is_some_and(|farthest| at.x.abs() <= farthest + head_start),
            "{at:?} is past {farthest:?} for {}",
            character.movement.to_json()
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(8_000) })]

    #[test]
    fn random_play_never_leaves_the_envelope(movement in movements(), play in plays()) {
        let character = Character::new(&movement);
        // The search for dead ends takes such a character to get everywhere.
        if character.outer_envelope.is_endless {
            return Ok(());
        }
        let running = Motion::running(movement.run_speed.max(movement.added.sprint_speed));
        for floor in [Senses::ON_SOLID_GROUND, Senses::ON_A_PLATFORM] {
            check_flight(&character, &character.outer_envelope, running, floor, &play)?;
        }
        if movement.notices_walls() {
            let mut at_a_wall = Motion::default();
            character.motor.abilities.air_jump.refill(&mut at_a_wall);
            let wall = Senses { wall: -1, ..Senses::IN_THE_AIR };
            check_flight(&character, &after_a_wall(&movement), at_a_wall, wall, &play)?;
        }
        let mut bounced = running;
        character.motor.bounce(&mut bounced);
        check_flight(&character, &after_a_bounce(&movement), bounced, Senses::IN_THE_AIR, &play)?;
    }
}
