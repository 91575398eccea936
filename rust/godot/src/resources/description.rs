//! Puts a character's movement into words.

use foothold_core::{AbilitySet, Movement};

/// Describes a jump in a few sentences, for the user.
pub fn describe_jump(profile: &Movement) -> String {
    let air_jumps = match profile.air_jumps {
        0 => String::new(),
        1 => ", with a double jump".into(),
        count => format!(", with {count} air jumps"),
    };
    let others = profile.abilities().without(AbilitySet::AIR_JUMP);
    let names: Vec<String> = others.names().map(|name| name.replace('_', " ")).collect();
    let abilities = match names.split_last() {
        None => String::new(),
        Some((only, [])) => format!(" It can {only}."),
        Some((last, rest)) => format!(" It can {} and {last}.", rest.join(", ")),
    };
    let speed = |words: &str, speed: f64| {
        if speed > 0.0 { format!(" {words} {speed:.2} tiles a second.") } else { String::new() }
    };
    let ladders = speed("It climbs ladders at", profile.added.climb_speed);
    let springs = speed("Springs throw it at", profile.added.spring_speed);
    let [width, height] = profile.body_size;
    format!(
        "It jumps {:.2} tiles high and {:.2} far{air_jumps}.{abilities}{ladders}{springs} Its body is {width:.2} by {height:.2}.",
        profile.max_height(),
        profile.max_distance()
    )
}
