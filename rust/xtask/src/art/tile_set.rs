//! Writes the TileSet of the atlases. Each theme is one source, with a terrain of ground and one of platforms.
//! Every other tile names its slot of the catalog in its custom data.

use std::fmt::Write;

use foothold_core::autotile::Neighbours;

use super::themes::THEMES;
use super::tiles::{Slot, TILE, slots};

/// In the order of the core's neighbour bits.
const PEERING: [&str; 8] = [
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
];

pub fn text() -> String {
    let mut text = "[gd_resource type=\"TileSet\" format=3]\n\n".to_owned();
    for name in THEMES.iter().map(|theme| theme.name) {
        _ = writeln!(
            text,
            r#"[ext_resource type="Texture2D" path="{name}_tiles.png" id="{name}"]"#
        );
    }
    let mut settings = "physics_layer_0/collision_layer = 1\nterrain_set_0/mode = 0\n\
        custom_data_layer_0/name = \"slot\"\ncustom_data_layer_0/type = 4\n"
        .to_owned();
    for (index, theme) in THEMES.iter().enumerate() {
        let name = theme.name;
        _ = writeln!(text, "\n[sub_resource type=\"TileSetAtlasSource\" id=\"{name}\"]");
        _ = writeln!(text, "resource_name = \"{name}\"\ntexture = ExtResource(\"{name}\")");
        for ([column, row], slot) in slots() {
            _ = writeln!(text, "{column}:{row}/0 = 0");
            properties(slot, 2 * index)
                .iter()
                .for_each(|line| _ = writeln!(text, "{column}:{row}/0/{line}"));
        }
        for (terrain, kind, colour) in
            [(2 * index, "ground", theme.ground[3]), (2 * index + 1, "platform", theme.plank[2])]
        {
            let [_, red, green, blue] =
                colour.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
            _ = writeln!(settings, "terrain_set_0/terrain_{terrain}/name = \"{name} {kind}\"");
            _ = writeln!(
                settings,
                "terrain_set_0/terrain_{terrain}/color = Color({red:.2}, {green:.2}, {blue:.2}, 1)"
            );
        }
        _ = writeln!(settings, "sources/{index} = SubResource(\"{name}\")");
    }
    format!("{text}\n[resource]\n{settings}")
}

fn properties(slot: Slot, first_terrain: usize) -> Vec<String> {
    let shape = |bottom: i32| {
        format!(
            "physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, {bottom}, -8, {bottom})"
        )
    };
    let one_way = "physics_layer_0/polygon_0/one_way = true".to_owned();
    match slot {
        Slot::Ground { joins, variant } => {
            let rare =
                (variant > 0 && joins == Neighbours::MAX).then(|| "probability = 0.15".to_owned());
            terrain(first_terrain, joins).chain([shape(8)]).chain(rare).collect()
        }
        Slot::Single { slot, .. } => {
            let collision = match slot {
                "block" => vec![shape(8)],
                "cloud" => vec![shape(-2), one_way],
                _ => Vec::new(),
            };
            [collision, vec![format!("custom_data_0 = {slot:?}")]].concat()
        }
        Slot::Ramp { slot, is_under: true, .. } => {
            vec![shape(8), format!("custom_data_0 = \"under_{slot}\"")]
        }
        Slot::Ramp { kind, slot, .. } => {
            let corners = kind.parts().iter().flat_map(|part| &part.corners);
            let pixels = corners.flat_map(|corner| [corner.x, corner.y]);
            let pixels: Vec<String> =
                pixels.map(|at| ((at - 0.5) * f64::from(TILE)).to_string()).collect();
            vec![
                format!(
                    "physics_layer_0/polygon_0/points = PackedVector2Array({})",
                    pixels.join(", ")
                ),
                format!("custom_data_0 = {slot:?}"),
            ]
        }
        Slot::Ladder { is_top } => {
            vec![format!("custom_data_0 = {:?}", if is_top { "ladder_top" } else { "ladder" })]
        }
        Slot::Platform { joins } => {
            terrain(first_terrain + 1, joins).chain([shape(-2), one_way]).collect()
        }
    }
}

fn terrain(terrain: usize, joins: Neighbours) -> impl Iterator<Item = String> {
    let sides = PEERING.iter().enumerate().filter(move |(bit, _)| joins & 1 << bit != 0);
    let bits = sides.map(move |(_, side)| format!("terrains_peering_bit/{side} = {terrain}"));
    ["terrain_set = 0".to_owned(), format!("terrain = {terrain}")].into_iter().chain(bits)
}
