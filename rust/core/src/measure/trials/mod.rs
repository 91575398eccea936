//! The trials, with a file for each ability. Each fills in some of a profile.

mod air_jump;
mod drop;
mod jump;
mod leniency;
mod run;

use super::rig::{Rig, held};
use super::{Failure, Floor, Measured, Sample};
use crate::released::JumpProfile;

/// How long a level may keep its player frozen, and how long a speed may take to level off, in seconds.
const WAKING: f64 = 15.0;
const SETTLING: f64 = 5.0;
/// The longest coyote time and jump buffer that a profile holds, in seconds.
const LONGEST_COMFORT: f64 = 0.5;
const MOST_AIR_JUMPS: usize = 4;
/// A tap of the jump button, in ticks.
const TAP: usize = 3;
/// A profile that is off by a greater share than this gets a note.
const TOLERANCE: f64 = 0.03;

struct Bench {
    rig: Rig,
    profile: JumpProfile,
    notes: Vec<String>,
}

pub(super) async fn all(mut rig: Rig, tile_height: f64) -> Result<Measured, Failure> {
    wake(&mut rig).await?;
    let profile = JumpProfile {
        ticks_per_second: rig.ticks(1.0) as i64,
        ..JumpProfile::plain(0.0, 0.0, 0.0)
    };
    let mut bench = Bench { rig, profile, notes: Vec::new() };
    bench.run().await?;
    bench.rig.report(0.2);
    bench.jump(tile_height).await?;
    bench.rig.report(0.4);
    bench.steer().await?;
    bench.air_jumps().await;
    bench.rig.report(0.6);
    bench.coyote_time_and_buffer().await;
    bench.drop_through().await;
    Ok(Measured { profile: bench.profile.settled(), notes: bench.notes })
}

/// Waits for a level to start its player, which may take a press of jump.
async fn wake(rig: &mut Rig) -> Result<(), Failure> {
    let mut has_moved = false;
    for tick in 0..rig.ticks(WAKING) {
        let Sample { moved, .. } =
            rig.over_floor(held(1.0, tick > rig.ticks(4.0) && tick % rig.ticks(2.0) < 5)).await;
        has_moved |= moved.y != 0.0;
        if moved.x > 1e-4 {
            return if rig.rest_on(Floor::Solid).await { Ok(()) } else { Err(Failure::NeverLands) };
        }
    }
    Err(if has_moved { Failure::NeverRuns } else { Failure::Frozen })
}
