//! What a character can do, with one file for each ability.
//!
//! To add one, write its file, list it in `abilities!`, and give its settings a field in [`AddedSettings`].
//! The proof, the bot and the player then all have it, since they share the tick that is put together here.

mod added;
mod air_jump;
mod climb;
mod dash;
mod drop;
mod envelope;
mod glide;
mod gravity;
mod jump;
mod jump_buffer;
mod movement;
mod rate;
mod run;
mod set;
mod spring;
mod sprint;
mod tick;
mod wall;

pub use added::{AddedSettings, DashGravity, WallJumpNeed};
pub(crate) use climb::Climb;
pub(crate) use envelope::Envelope;
pub use movement::Movement;
pub(crate) use movement::{BODY_SIZE, NEWEST_FORMAT};
pub(crate) use run::Running;
pub use set::AbilitySet;
pub use tick::Motion;
pub(crate) use tick::Tuning;

use crate::controls::{Departure, Input, Script, Senses};
use crate::limits::Field;
use tick::Tick;

/// The shortest time within which a take-off may come and still work, in seconds.
pub const TAKEOFF_WINDOW: f64 = 0.1;

/// What a move has to manage. The lengths are in tiles, and include the safety margin.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub departure: Departure,
    /// The height to gain. It is negative for a move that ends lower.
    pub rise: f64,
    /// The distance to cover from the front of the take-off window.
    pub gap: f64,
}

trait Ability {
    /// Its numbers in the released profile, with their limits.
    const SETTINGS: &[Field<Movement>] = &[];
    /// The same among the [`AddedSettings`].
    const ADDED_SETTINGS: &[Field<Movement>] = &[];

    /// It is made for every character, and does nothing for one whose settings switch it off.
    fn new(movement: &Movement, tuning: Tuning) -> Self;

    /// Its part of a tick.
    fn tick(&self, tick: &mut Tick);

    /// Makes the envelope hold every place that it can take the body to. The search for dead ends relies on that.
    fn widen(&self, _envelope: &mut Envelope) {}

    /// The scripts that might meet a demand, the easiest first. The proof simulates each, so a wrong one does no harm.
    fn scripts(&self, _envelope: &Envelope, _demand: Demand) -> impl Iterator<Item = Script> {
        std::iter::empty()
    }
}

macro_rules! abilities {
    ($($name:ident: $ability:ty,)*) => {
        /// Every ability of one character.
        #[derive(Clone, Debug)]
        pub(crate) struct Abilities {
            $(pub $name: $ability,)*
        }

        impl Abilities {
            pub fn new(movement: &Movement, tuning: Tuning) -> Self {
                Self { $($name: Ability::new(movement, tuning),)* }
            }

            fn fields() -> impl Iterator<Item = &'static Field<Movement>> {
                std::iter::empty()$(.chain(<$ability>::SETTINGS).chain(<$ability>::ADDED_SETTINGS))*
            }

            #[inline(always)]
            pub fn tick(&self, motion: &mut Motion, input: Input, senses: Senses) {
                let mut tick = Tick::begin(motion, input, senses);
                $(self.$name.tick(&mut tick);)*
            }

            /// The settings must be free of faults.
            pub fn envelope(&self) -> Envelope {
                let mut envelope = Envelope::default();
                $(self.$name.widen(&mut envelope);)*
                envelope.completed()
            }

            pub fn scripts(&self, envelope: &Envelope, demand: Demand) -> impl Iterator<Item = Script> {
                std::iter::empty()$(.chain(self.$name.scripts(envelope, demand)))*
            }
        }
    };
}

// They act in this order. Gravity, the jump and the run follow one another as in Godot's script template.
// Their scripts are tried in it too, so plain jumps come first.
abilities! {
    sprint: sprint::Sprint,
    dash: dash::Dash,
    gravity: gravity::Gravity,
    jump_buffer: jump_buffer::JumpBuffer,
    climb: climb::Climb,
    drop: drop::DropThrough,
    jump: jump::Jump,
    wall: wall::Wall,
    air_jump: air_jump::AirJump,
    glide: glide::Glide,
    run: run::Running,
    spring: spring::Spring,
}
