use foothold_core::JumpInTiles;
use foothold_core::settings::{Drawing, OwnBeat};
use godot::classes::{RandomNumberGenerator, Script};
use godot::prelude::*;

use crate::engine::{has_a_file, in_editor, notifying_setters};

/// The method that a script defines.
const SKETCH: &str = "_sketch";
const MOST_SKETCHES: i64 = 200;

/// A kind of beat of your own. Add it to a `FootholdStyle`'s `beats`.
///
/// Give it `drawings`, or extend it in a `@tool` script that defines
/// `_sketch(reach: Dictionary, difficulty: float, random: RandomNumberGenerator)` and returns the
/// rows of the text form. `reach` has the `gap` and the `rise` of a safe jump, the `lip` of level
/// ground that a jump needs, and the `body_size`, all in whole tiles. Each drawing is proven for the
/// jump in use, and those that fail are left out.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdBeat {
    /// Its name among a map's beats, and in warnings. Empty is the name of its script or file.
    #[export]
    #[var(set)]
    beat_name: GString,
    /// Its share among the beats, whose weights are about 1 to 8.
    #[export(range = (0.0, 100.0, 0.1))]
    #[var(set)]
    #[init(val = 4.0)]
    weight: f64,
    /// Forms of it in the text form. `S` marks the entry and `G` the exit.
    #[export(multiline)]
    #[var(set)]
    drawings: PackedStringArray,
    /// The difficulty that each of the `drawings` suits. One that has no entry here suits 0.5.
    #[export]
    #[var(set)]
    difficulties: PackedFloat64Array,
    /// How often `_sketch` is called, for difficulties from 0 to 1. Stages choose among the results.
    #[export(range = (1.0, 200.0, 1.0))]
    #[var(set)]
    #[init(val = 32)]
    sketch_count: i64,
    base: Base<Resource>,
}

notifying_setters!(FootholdBeat {
    set_beat_name => beat_name: GString,
    set_weight => weight: f64,
    set_drawings => drawings: PackedStringArray,
    set_difficulties => difficulties: PackedFloat64Array,
    set_sketch_count => sketch_count: i64,
});

impl FootholdBeat {
    pub fn from_core(beat: &OwnBeat) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut own = resource.bind_mut();
        own.beat_name = GString::from(&beat.name);
        own.weight = beat.weight;
        own.drawings =
            beat.drawings.iter().map(|drawing| GString::from(&drawing.rows.join("\n"))).collect();
        own.difficulties = beat.drawings.iter().map(|drawing| drawing.difficulty).collect();
        drop(own);
        resource
    }

    /// `index` is its place among a style's beats. Its script is only called if there is a `jump`.
    pub fn to_core(
        this: &Gd<Self>,
        index: usize,
        jump: &dyn Fn() -> Option<JumpInTiles>,
    ) -> OwnBeat {
        let own = this.bind();
        let drawing = |(text, number): (&GString, usize)| {
            Drawing::new(own.difficulties.get(number).unwrap_or(0.5), &text.to_string())
        };
        let mut drawings: Vec<Drawing> =
            own.drawings.as_slice().iter().zip(0..).map(drawing).collect();
        let script = own.base().get_script();
        let files = script
            .iter()
            .map(|script| script.clone().upcast())
            .chain([this.clone().upcast::<Resource>()]);
        let stems = files
            .filter(|file| has_a_file(file))
            .map(|file| file.get_path().get_file().get_basename());
        let name =
            std::iter::once(own.beat_name.clone()).chain(stems).find(|name| !name.is_empty());
        let (weight, count) = (own.weight, own.sketch_count.clamp(1, MOST_SKETCHES));
        // The script may set the beat's own properties.
        drop(own);
        match script {
            Some(script) => drawings.extend(sketches(this.clone(), &script, count, jump)),
            None if drawings.is_empty() => {
                drawings.push(Drawing::unreadable("it is empty: give it a drawing or a script"))
            }
            None => {}
        }
        OwnBeat {
            name: name.map_or_else(|| format!("beats[{index}]"), |name| name.to_string()),
            weight,
            drawings,
        }
    }
}

fn sketches(
    mut beat: Gd<FootholdBeat>,
    script: &Gd<Script>,
    count: i64,
    jump: &dyn Fn() -> Option<JumpInTiles>,
) -> Vec<Drawing> {
    if in_editor() && !script.is_tool() {
        return vec![Drawing::unreadable(
            "its script does not run in the editor: add @tool as its first line",
        )];
    } else if !beat.has_method(SKETCH) {
        return vec![Drawing::unreadable(
            "its script has no _sketch(reach, difficulty, random): define that",
        )];
    }
    let Some(JumpInTiles { gap, rise, lip, body_size }) = jump() else { return Vec::new() };
    let mut reach = vdict! { "gap" => gap, "rise" => rise, "lip" => lip, "body_size" => Vector2i::from_array(body_size) };
    reach = reach.into_read_only();
    let mut drawings = Vec::new();
    for number in 0..count {
        let difficulty = if count == 1 { 0.5 } else { number as f64 / (count - 1) as f64 };
        let mut random = RandomNumberGenerator::new_gd();
        random.set_seed(number as u64 + 1);
        let arguments = [reach.to_variant(), difficulty.to_variant(), random.to_variant()];
        let Some(text) = beat.try_call(SKETCH, &arguments).ok().as_ref().and_then(text_in) else {
            // A script that fails does so with an error of its own each time, and one of those is enough.
            drawings.push(Drawing::unreadable("its _sketch(reach, difficulty, random) returned no rows: return a String or an array of them"));
            break;
        };
        drawings.push(Drawing::new(difficulty, &text));
    }
    drawings
}

fn text_in(rows: &Variant) -> Option<String> {
    match rows.get_type() {
        VariantType::STRING => Some(rows.to_string()),
        VariantType::ARRAY | VariantType::PACKED_STRING_ARRAY => {
            let rows =
                godot::global::type_convert(rows, VariantType::PACKED_STRING_ARRAY.ord().into());
            Some(GString::from("\n").join(&rows.try_to().ok()?).to_string())
        }
        _ => None,
    }
}
