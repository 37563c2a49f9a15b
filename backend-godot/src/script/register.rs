//! Tells Godot of the properties and the constants that no attribute declares, and gives the editor their help.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use godot::sys::{self, interface_fn};
use surefoot_boundary::{self as boundary, prose, snake_case};

use super::value::Record;
use super::{config, records};
use crate::node::SurefootCharacter3D;

pub struct Property {
    pub name: String,
    pub help: String,
    pub kind: VariantType,
    pub hint: (PropertyHint, String),
    /// The heading in the inspector that starts with it: its depth from 1, its title and its prefix.
    pub heading: Option<(usize, String, String)>,
}

pub struct Class {
    pub name: String,
    pub properties: Vec<Property>,
    pub is_stored: bool,
}

pub fn constant(name: &str) -> String {
    snake_case(name).to_uppercase()
}

impl Class {
    pub fn of_record<C: GodotClass, T: Record>() -> Self {
        let property = |field: &super::value::Field| {
            let choices = match field.names {
                [] => String::new(),
                names if names[0].starts_with(char::is_uppercase) => {
                    format!(" From 0: {}.", names.join(", "))
                }
                names => format!(" It is a Dictionary of {}.", names.join(", ")),
            };
            let help = prose(field.doc, "null")
                + &choices
                + if field.kind == VariantType::NIL { " It can be `null`." } else { "" };
            Property {
                name: field.name.into(),
                help,
                kind: field.kind,
                hint: (PropertyHint::NONE, String::new()),
                heading: None,
            }
        };
        Self {
            name: C::class_id().to_string(),
            properties: T::FIELDS.iter().map(property).collect(),
            is_stored: false,
        }
    }
}

fn classes() -> impl Iterator<Item = Class> {
    records::classes().into_iter().chain([config::class()])
}

/// The getter of a type, and its name in the help.
fn spelling(kind: VariantType) -> [&'static str; 2] {
    match kind {
        VariantType::BOOL => ["_get_bool", "bool"],
        VariantType::INT => ["_get_int", "int"],
        VariantType::FLOAT => ["_get_float", "float"],
        VariantType::VECTOR3 => ["_get_vector", "Vector3"],
        VariantType::OBJECT => ["_get_node", "Node3D"],
        _ => ["_get_variant", "Variant"],
    }
}

/// Each with its enum, its name and its value.
fn constants() -> Vec<(&'static str, String, i64)> {
    let mut all = Vec::new();
    macro_rules! add {
        ($($(#[$doc:meta])* $type:ident { $($variant:ident)* })*) => {$(
            let names = [$(constant(concat!(stringify!($type), stringify!($variant))).replace("_KIND_", "_")),*];
            all.extend((0..).zip(names).map(|(value, name)| (stringify!($type), name, value)));
        )*};
    }
    boundary::enums!(add);
    all.retain(|(name, ..)| !["EventKind", "Feature"].contains(name));
    all.extend(
        boundary::PRIORITIES.iter().map(|&(name, value)| ("", format!("PRIORITY_{name}"), value.into())),
    );
    all
}

pub fn register_properties() {
    for Class { name, properties, is_stored } in classes() {
        let class = StringName::from(&name);
        for (place, Property { name, kind, hint: (hint, hint_string), heading, .. }) in (0..).zip(properties)
        {
            let usage =
                if is_stored { PropertyUsageFlags::DEFAULT } else { PropertyUsageFlags::SCRIPT_VARIABLE };
            let info = PropertyInfo {
                variant_type: kind,
                class_name: if kind == VariantType::OBJECT { "Node3D" } else { "" }.into(),
                property_name: (&name).into(),
                hint_info: PropertyHintInfo { hint, hint_string: (&hint_string).into() },
                usage: if kind == VariantType::NIL {
                    usage | PropertyUsageFlags::NIL_IS_VARIANT
                } else {
                    usage
                },
            };
            let (getter, setter) = (StringName::from(spelling(kind)[0]), StringName::from("_set_variant"));
            // SAFETY: the class is registered and has both methods, and Godot copies all that it is handed.
            unsafe {
                if let Some((depth, title, prefix)) = heading {
                    let register = match depth {
                        1 => interface_fn!(classdb_register_extension_class_property_group),
                        _ => interface_fn!(classdb_register_extension_class_property_subgroup),
                    };
                    let (title, prefix) = (GString::from(&title), GString::from(&prefix));
                    register(sys::get_library(), class.string_sys(), title.string_sys(), prefix.string_sys());
                }
                let register = interface_fn!(classdb_register_extension_class_property_indexed);
                register(
                    sys::get_library(),
                    class.string_sys(),
                    &info.property_sys(),
                    setter.string_sys(),
                    getter.string_sys(),
                    place,
                );
            }
        }
    }
    let class = SurefootCharacter3D::class_id().to_string_name();
    for (group, name, value) in constants() {
        let (group, name) = (StringName::from(group), StringName::from(&name));
        // SAFETY: the class is registered, and Godot copies the names.
        unsafe {
            let register = interface_fn!(classdb_register_extension_class_integer_constant);
            register(sys::get_library(), class.string_sys(), group.string_sys(), name.string_sys(), value, 0);
        }
    }
}

/// Replaces the page that the bindings have made of each class by one that has these properties too.
pub fn register_help() {
    let classes: Vec<_> = classes().collect();
    for page in godot::docs::__gather_xml_docs() {
        let Some(class) =
            classes.iter().find(|class| page.contains(&format!("<class name=\"{}\"", class.name)))
        else {
            continue;
        };
        let member = |Property { name, help, kind, .. }: &Property| {
            let parts = GString::from(help).xml_escape().to_string();
            let text: String = parts
                .split('`')
                .zip(["", "[code]"].into_iter().cycle())
                .map(|(part, tag)| match tag {
                    "" => part.into(),
                    _ => format!("[code]{part}[/code]"),
                })
                .collect();
            format!("<member name=\"{name}\" type=\"{}\">{text}</member>", spelling(*kind)[1])
        };
        let page = page
            .replace("</members>", &(class.properties.iter().map(member).collect::<String>() + "</members>"));
        // SAFETY: the editor is starting, and copies the text.
        unsafe {
            interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                page.as_ptr().cast(),
                page.len() as i64,
            )
        };
    }
}
