//! Dust and sparks.

use godot::classes::cpu_particles_2d::Parameter;
use godot::classes::{CpuParticles2D, Gradient};
use godot::prelude::*;

use super::events::Burst;

/// A particle's side, in tiles.
const SIZES: [f32; 2] = [0.1, 0.22];
/// In front of the map and its actors.
const Z_INDEX: i32 = 50;

/// It begins at once, and frees itself when it is over. `tile` is a tile's side in pixels.
pub(super) fn particles(burst: Burst, colour: Color, tile: f32) -> Gd<CpuParticles2D> {
    let mut particles = CpuParticles2D::new_alloc();
    let mut fading = Gradient::new_gd();
    fading.set_offsets(&[0.5, 1.0].into());
    fading.set_colors(&[colour, colour.with_alpha(0.0)].into());
    particles.set_color_ramp(&fading);
    particles.set_amount(burst.count);
    particles.set_one_shot(true);
    particles.set_explosiveness_ratio(1.0);
    particles.set_lifetime(if burst.is_dust { 0.3 } else { 0.5 });
    particles.set_direction(Vector2::UP);
    particles.set_spread(if burst.is_dust { 90.0 } else { 180.0 });
    particles.set_gravity(Vector2::DOWN * tile * if burst.is_dust { 4.0 } else { 18.0 });
    particles.set_z_index(Z_INDEX);
    let damping = if burst.is_dust { 2.0 * burst.speed } else { 0.0 };
    for (parameter, [least, most]) in [
        (Parameter::INITIAL_LINEAR_VELOCITY, [0.5 * burst.speed, burst.speed]),
        (Parameter::DAMPING, [damping; 2]),
        (Parameter::SCALE, SIZES),
    ] {
        particles.set_param_max(parameter, most * tile);
        particles.set_param_min(parameter, least * tile);
    }
    let free = particles.callable("queue_free");
    particles.connect("finished", &free);
    particles
}
