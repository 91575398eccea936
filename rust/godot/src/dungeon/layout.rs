use foothold_core::dungeon::{Area, Layout};
use godot::prelude::*;

use crate::engine::{has_a_file, string_array};

/// A combat room that you drew. Add it to a `FootholdDungeon`'s `layouts`.
///
/// It is checked for the body and the jump in use, and left out with a warning if it fails.
/// `FootholdDungeon.get_layout_template()` gives an empty one to begin with.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdRoomLayout {
    /// Its name in rooms and in warnings. Empty is the name of its file.
    #[export]
    layout_name: GString,
    /// The room with its walls: `#` solid, `.` floor or air, `=` platform, `^` hazard, `D` where a
    /// door may be, `%` an obstacle, and `m`, `r` and `c` spawn points for melee, ranged and
    /// charge.
    #[export]
    #[var(hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    text: GString,
    /// More obstacles, of any size, in the cells of `text`.
    #[export]
    obstacles: Array<Rect2i>,
    /// Its share among the rooms that it suits. A generated room has 1.
    #[export(range = (0.0, 100.0, 0.1))]
    #[init(val = 1.0)]
    weight: f64,
    base: Base<Resource>,
}

#[godot_api]
impl FootholdRoomLayout {
    /// The names of the stock layouts, which are Large top-down rooms with cover.
    #[func]
    fn get_preset_names() -> PackedStringArray {
        string_array(Layout::stock().into_iter().map(|layout| layout.name))
    }

    /// A copy of a stock layout, or null if there is none of that name.
    #[func]
    fn preset(name: String) -> Option<Gd<Self>> {
        let Some(stock) = Layout::stock().into_iter().find(|layout| layout.name == name) else {
            godot_error!(
                "there is no stock layout {name:?}: use one of {}",
                Self::get_preset_names()
            );
            return None;
        };
        let mut layout = Self::new_gd();
        layout.bind_mut().layout_name = GString::from(&name);
        layout.bind_mut().text = GString::from(&stock.rows.join("\n"));
        Some(layout)
    }
}

impl FootholdRoomLayout {
    /// `index` is its place among a dungeon's layouts.
    pub fn to_core(&self, index: usize) -> Layout {
        let name = match self.layout_name.to_string() {
            name if !name.is_empty() => name,
            _ if has_a_file(&self.base()) => {
                self.base().get_path().get_file().get_basename().to_string()
            }
            _ => format!("layouts[{index}]"),
        };
        let area =
            |rect: Rect2i| Area::new(rect.position.x, rect.position.y, rect.size.x, rect.size.y);
        Layout {
            obstacles: self.obstacles.iter_shared().map(area).collect(),
            weight: self.weight,
            ..Layout::from_text(&name, &self.text.to_string())
        }
    }
}
