//! Writes the types of the settings and the events, and has the layouts written.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use surefoot_boundary::{Code, EventKind, Field, Kind, Numbers, PRIORITIES, Setting, prose, snake_case};
use surefoot_conformance::Rule;
use surefoot_core::*;
use surefoot_host::{Method, Slots};

/// Answers with whether the lists of `surefoot_boundary` are whole, and the bytes of the TypeScript or else of what is missing.
#[unsafe(no_mangle)]
extern "C" fn typescript() {
    let result = check_lists().map(|()| generate());
    Slots::default().put(result.is_ok()).put_box(result.unwrap_or_else(|missing| missing).into_bytes());
}

/// The core's enums may grow without the compiler's telling another crate.
fn check_lists() -> std::result::Result<(), String> {
    macro_rules! have_no_more {
        ($($type:ident)*) => {$(
            if let Ok(missing) = postcard::from_bytes::<$type>(&[$type::ALL.len() as u8]) {
                return Err(format!("`{}::{missing:?}` is missing from boundary/src/codes.rs", stringify!($type)));
            }
        )*};
    }
    have_no_more!(Mode JumpState BodyKind MarkKind ContactKind MoveExit);
    // Crouching and sprinting are one field each, and two events.
    let fields = format!("{:#?}", Events::default()).lines().count() - 2;
    (fields + 2 == EventKind::ALL.len())
        .then_some(())
        .ok_or("an event is missing from boundary/src/codes.rs".into())
}

fn generate() -> String {
    let mut groups = BTreeMap::new();
    type_of(&Config::kind(), &mut groups);
    let lists = [("METHODS", json!(Method::NAMES)), ("RULES", Rule::ALL.iter().map(Rule::name).collect())];
    let lists = lists.map(|(name, list)| format!("export const {name} = {list} as const;\n")).concat();
    let events = EventKind::ALL.iter().zip(EventKind::NAMES).map(|(kind, name)| {
        let value = match kind {
            EventKind::ModeBegan | EventKind::ModeEnded => "; mode: Mode",
            EventKind::Landed => "; impactSpeed: number",
            _ => "",
        };
        format!("\n  | {{ kind: \"{}\"{value} }}", snake_case(name))
    });
    let presets =
        [("platformer", Config::platformer()), ("shooter", Config::shooter()), ("quake", Config::quake())]
            .map(|(name, config)| (name, numbers(|slots| _ = slots.put(config))));
    let priorities = Value::from_iter(PRIORITIES.iter().copied());
    [
        "// Generated from the Rust by `npm run build`.\n\nimport type { Schema } from \"./config.js\";\nimport type { Slots } from \"./slots.js\";\nimport type { Quat, Vec3, Vec3Like } from \"./vector.js\";\n\n".into(),
        lists,
        format!("/** The priorities of the built-in moves. */\nexport const PRIORITY = {priorities} as const;\n"),
        crate::layouts::generate(),
        format!("export type CharacterEvent ={};\n", events.collect::<String>()),
        groups.into_values().collect(),
        format!("export const SCHEMA: Schema = {};\n", schema_of(&Config::kind())),
        format!("export const PRESETS = {};\n", Value::from_iter(presets)),
    ]
    .concat()
}

/// The TypeScript type of a setting. It adds an interface to `groups` for each group in that.
fn type_of(kind: &Kind, groups: &mut BTreeMap<&str, String>) -> String {
    match kind {
        Kind::Number | Kind::Count => "number".into(),
        Kind::Flag => "boolean".into(),
        Kind::Vector => "V".into(),
        Kind::OneOf(variants) => {
            variants.iter().map(|name| format!("\"{}\"", snake_case(name))).collect::<Vec<_>>().join(" | ")
        }
        Kind::Either(keys) => {
            keys.iter().map(|key| format!("{{ {key}: number }}")).collect::<Vec<_>>().join(" | ")
        }
        Kind::Optional(inner) => type_of(inner, groups) + " | null",
        Kind::Group(name, _, fields) => {
            let has_vector = fields.iter().any(|field| matches!(field.kind, Kind::Vector));
            let generics = if has_vector { "<V = Vec3>" } else { "" };
            let fields = fields.iter().map(|Field { name: field, doc, kind }| {
                format!("  /** {} */\n  {field}?: {};\n", prose(doc, "`null`"), type_of(kind, groups))
            });
            let text = format!("export interface {name}{generics} {{\n{}}}\n", fields.collect::<String>());
            groups.insert(name, text);
            (*name).into()
        }
    }
}

/// What `src/config.ts` checks and lays out a setting by.
fn schema_of(kind: &Kind) -> Value {
    match kind {
        Kind::Number => json!("number"),
        Kind::Count => json!("count"),
        Kind::Flag => json!("flag"),
        Kind::Vector => json!("vector"),
        Kind::OneOf(variants) => {
            json!({ "oneOf": variants.iter().map(|name| snake_case(name)).collect::<Value>() })
        }
        Kind::Either(keys) => json!({ "either": keys }),
        Kind::Optional(inner) => json!({ "optional": schema_of(inner) }),
        Kind::Group(_, defaults, fields) => {
            json!({ "defaults": defaults, "fields": fields.iter().map(|Field { name, kind, .. }| json!([name, schema_of(kind)])).collect::<Value>() })
        }
    }
}

/// What `write` leaves in the buffer.
pub fn numbers(write: impl FnOnce(&mut Slots)) -> Vec<f64> {
    let (mut end, mut slots) = (Slots::default(), Slots::default());
    write(&mut end);
    (0..end.count()).map(|_| slots.number()).collect()
}
