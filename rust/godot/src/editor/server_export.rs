//! Keeps the names of a TileSet's images in a dedicated server's export.
//!
//! That export puts a nameless placeholder in each image's place. Tiles are told apart by those
//! names too, so without them the server would generate other maps than its clients.

use godot::classes::{
    EditorExportPlatform, EditorExportPlugin, IEditorExportPlugin, TileSetAtlasSource,
};
use godot::prelude::*;

use crate::tiles::names::IMAGE_NAME;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
pub struct FootholdServerExport {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for FootholdServerExport {
    fn get_name(&self) -> GString {
        "Foothold".into()
    }

    fn begin_customize_resources(
        &self,
        _platform: Option<Gd<EditorExportPlatform>>,
        _features: PackedStringArray,
    ) -> bool {
        // The features do not tell, and Godot gives the preset from 4.4 on. Other exports are left
        // as they are.
        let preset = self.to_gd().try_call("get_export_preset", &[]);
        preset.is_ok_and(|preset| {
            !preset.is_nil() && preset.call("is_dedicated_server", &[]).booleanize()
        })
    }

    /// Godot offers an atlas before the image in it.
    fn customize_resource(&mut self, resource: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        let mut atlas = resource.try_cast::<TileSetAtlasSource>().ok()?;
        let name = atlas.get_texture()?.get_path().get_file();
        (!name.is_empty()).then(|| {
            atlas.set_meta(IMAGE_NAME, &name.to_variant());
            atlas.upcast()
        })
    }

    fn customize_scene(&mut self, _scene: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    /// Godot keeps the files that it has customized for as long as this stays the same.
    fn get_customization_configuration_hash(&self) -> u64 {
        1
    }
}
