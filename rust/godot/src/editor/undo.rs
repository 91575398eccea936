//! One step in the edited scene's undo history.

use godot::classes::EditorUndoRedoManager;
use godot::classes::undo_redo::MergeMode;
use godot::prelude::*;

use super::widgets::Widgets;

/// A new value for a property, which an undo step is to set.
pub struct PropertyChange {
    pub object: Gd<Object>,
    pub property: &'static str,
    pub value: Variant,
}

pub struct UndoStep(Gd<EditorUndoRedoManager>);

impl UndoStep {
    /// `context` is a node of the scene. Steps of one name that `merge` become one while they keep
    /// coming.
    pub fn begin(
        widgets: &Widgets,
        name: &str,
        context: &Gd<impl Inherits<Object>>,
        merge: bool,
    ) -> Option<Self> {
        let mut history = widgets.plugin.clone().get_undo_redo()?;
        let mode = if merge { MergeMode::ENDS } else { MergeMode::DISABLE };
        history
            .create_action_ex(name)
            .merge_mode(mode)
            .custom_context(&context.clone().upcast::<Object>())
            .done();
        Some(Self(history))
    }

    pub fn set(
        &mut self,
        object: &Gd<impl Inherits<Object>>,
        property: &str,
        value: Variant,
    ) -> &mut Self {
        let object = object.clone().upcast::<Object>();
        self.0.add_do_property(&object, property, &value);
        self.0.add_undo_property(&object, property, &object.get(property));
        self
    }

    pub fn set_all(&mut self, changes: Vec<PropertyChange>) -> &mut Self {
        for PropertyChange { object, property, value } in changes {
            self.set(&object, property, value);
        }
        self
    }

    /// Each of `action` and `reverse` is a method with its arguments.
    pub fn call(
        &mut self,
        object: &Gd<impl Inherits<Object>>,
        action: (&str, &[Variant]),
        reverse: (&str, &[Variant]),
    ) -> &mut Self {
        let object = object.clone().upcast::<Object>();
        self.0.add_do_method(&object, action.0, action.1);
        self.0.add_undo_method(&object, reverse.0, reverse.1);
        self
    }

    /// A call that needs no undoing, since another part of the step undoes it.
    pub fn only_do(&mut self, object: &Gd<Node>, method: &str, arguments: &[Variant]) -> &mut Self {
        self.0.add_do_method(object, method, arguments);
        self
    }

    /// Adds a new node to the scene.
    pub fn add(&mut self, parent: &Gd<Node>, node: &Gd<Node>, scene: &Gd<Node>) -> &mut Self {
        self.call(
            parent,
            ("add_child", &[node.to_variant(), true.to_variant()]),
            ("remove_child", &[node.to_variant()]),
        );
        self.0.add_do_property(node, "owner", &scene.to_variant());
        self.0.add_do_reference(node);
        self
    }

    pub fn commit(&mut self) {
        self.0.commit_action();
    }

    /// For a step that has been carried out already.
    pub fn record(&mut self) {
        self.0.commit_action_ex().execute(false).done();
    }
}
