//! Writes the types of the settings and the events, and the names of all that crosses as a number.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde_json::{Value, json};
use surefoot_conformance::Rule;
use surefoot_core::*;
use surefoot_host::{Code, EVENTS, Kind, Method, Setting, Slots};

/// Answers with whether the lists of `surefoot_host` are whole, and the bytes of the TypeScript or else of what is missing.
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
                return Err(format!("`{}::{missing:?}` is missing from rust/host/src/codes.rs", stringify!($type)));
            }
        )*};
    }
    have_no_more!(Mode JumpState BodyKind MarkKind ContactKind MoveExit);
    // Crouching and sprinting are one field each, and two events.
    let fields = format!("{:#?}", Events::default()).lines().count() - 2;
    (fields + 2 == EVENTS.len()).then_some(()).ok_or("an event is missing from rust/host/src/codes.rs".into())
}

fn generate() -> String {
    let mut groups = BTreeMap::new();
    type_of(&Config::kind(), &mut groups);
    let lists = [
        ("MODES", names(Mode::ALL)),
        ("JUMP_STATES", names(JumpState::ALL)),
        ("FOOTINGS", names(Footing::ALL)),
        ("BODY_KINDS", names(BodyKind::ALL)),
        ("MARK_KINDS", names(MarkKind::ALL)),
        ("FEATURES", names(Feature::ALL)),
        ("CONTACT_KINDS", names(ContactKind::ALL)),
        ("MOVE_EXITS", names(MoveExit::ALL)),
        ("EVENTS", names(&EVENTS)),
        ("METHODS", json!(Method::NAMES)),
        ("RULES", Rule::ALL.iter().map(Rule::name).collect()),
    ];
    let lists = lists.map(|(name, list)| format!("export const {name} = {list} as const;\n")).concat();
    let events = EVENTS.map(|event| {
        let value = match event {
            Event::ModeBegan(_) | Event::ModeEnded(_) => "; mode: Mode",
            Event::Landed { .. } => "; impactSpeed: number",
            _ => "",
        };
        format!("\n  | {{ kind: \"{}\"{value} }}", snake_case(&format!("{event:?}")))
    });
    let presets =
        [("platformer", Config::platformer()), ("shooter", Config::shooter()), ("quake", Config::quake())]
            .map(|(name, config)| (name, numbers(|slots| _ = slots.put(config))));
    let priorities = {
        macro_rules! named {
            ($($name:ident)*) => { json!({ $(stringify!($name): Priority::$name.0),* }) };
        }
        named!(NOCLIP RIDE DEFAULT MOVE_TO ROOT_MOTION FLY PRONE DASH MANTLE HANG CLIMB LADDER SWIM WALL_RUN WALL_SLIDE SLOPE_SLIDE SLIDE LOWEST)
    };
    [
        "// Generated from the Rust by `npm run build`.\n\nimport type { Schema } from \"./config.js\";\nimport type { Vec3 } from \"./vector.js\";\n\n".into(),
        lists,
        format!("/** The priorities of the built-in moves. */\nexport const PRIORITY = {priorities} as const;\n"),
        [("Mode", "MODES"), ("JumpState", "JUMP_STATES"), ("ContactKind", "CONTACT_KINDS")]
            .map(|(name, list)| format!("export type {name} = (typeof {list})[number];\n"))
            .concat(),
        format!("export type CharacterEvent ={};\n", events.concat()),
        groups.into_values().collect(),
        format!("export const SCHEMA: Schema = {};\n", schema_of(&Config::kind())),
        format!("export const PRESETS = {};\n", Value::from_iter(presets)),
    ]
    .concat()
}

/// The name at the start of `debug`, as serde spells it.
fn snake_case(debug: &str) -> String {
    let letters = debug.chars().take_while(char::is_ascii_alphabetic).enumerate();
    letters
        .flat_map(|(index, letter)| {
            (index > 0 && letter.is_uppercase()).then_some('_').into_iter().chain(letter.to_lowercase())
        })
        .collect()
}

fn names<T: Debug>(all: &[T]) -> Value {
    all.iter().map(|variant| snake_case(&format!("{variant:?}"))).collect()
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
            let has_vector = fields.iter().any(|(.., kind)| matches!(kind, Kind::Vector));
            let generics = if has_vector { "<V = Vec3>" } else { "" };
            let fields = fields.iter().map(|(field, doc, kind)| {
                format!("  /** {} */\n  {field}?: {};\n", prose(doc), type_of(kind, groups))
            });
            let text = format!("export interface {name}{generics} {{\n{}}}\n", fields.collect::<String>());
            groups.insert(name, text);
            (*name).into()
        }
    }
}

/// The text of `doc` attributes, without the targets of Rust's links.
fn prose(doc: &[&str]) -> String {
    let lines = doc.iter().filter_map(|line| Some(line.split_once('"')?.1.rsplit_once('"')?.0.trim()));
    let text = lines.collect::<Vec<_>>().join(" ").replace("`None`", "`null`");
    let mut parts = text.split("`](");
    let first = parts.next().unwrap_or_default().to_owned();
    let text =
        parts.fold(first, |text, part| text + "`" + part.split_once(')').map_or(part, |(_, rest)| rest));
    text.replace("[`", "`").replace("`]", "`")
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
        Kind::Group(_, write_defaults, fields) => {
            json!({ "defaults": numbers(write_defaults), "fields": fields.iter().map(|(name, _, kind)| json!([name, schema_of(kind)])).collect::<Value>() })
        }
    }
}

/// What `write` leaves in the buffer.
fn numbers(write: impl FnOnce(&mut Slots)) -> Value {
    let (mut end, mut slots) = (Slots::default(), Slots::default());
    write(&mut end);
    (0..end.count()).map(|_| slots.number()).collect()
}
