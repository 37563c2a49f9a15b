//! Writes `surefoot.h`.

use std::collections::BTreeSet;
use std::fmt::Write;

use surefoot_boundary::{Kind, PRIORITIES, Setting, prose, snake_case};
use surefoot_core::Config;

use crate::declare::CType;

const WIDTH: usize = 116;

#[derive(Default)]
pub(crate) struct Header {
    declared: BTreeSet<String>,
    types: String,
    functions: String,
    layout: Vec<String>,
}

pub(crate) struct Member {
    pub doc: &'static [&'static str],
    /// Its name and its offset.
    pub place: (&'static str, usize),
    pub declaration: String,
    pub default: String,
}

/// `words` in lines that start with `prefix`.
fn wrapped<'w>(prefix: &str, words: impl IntoIterator<Item = &'w str>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{prefix}{word}")),
        }
    }
    lines
}

fn comment(prefix: &str, text: &str) -> String {
    wrapped(prefix, text.split_whitespace()).into_iter().map(|line| line + "\n").collect()
}

fn doc(indent: &str, doc: &[&str]) -> String {
    comment(&format!("{indent}/// "), &prose(doc, "unset"))
}

pub(crate) fn constant(name: &str) -> String {
    format!("SUREFOOT_{}", snake_case(name).to_uppercase())
}

impl Header {
    fn whole() -> Self {
        let mut header = Self::default();
        crate::status::Report::name(&mut header);
        crate::api::SECTIONS.iter().for_each(|declare| declare(&mut header));
        header
    }

    /// Returns the C name of the type `name`, after adding what `declaration` makes of that if it is new.
    pub fn declare(&mut self, name: &str, declaration: impl FnOnce(&mut Self, &str) -> String) -> String {
        let name = format!("Surefoot{name}");
        if self.declared.insert(name.clone()) {
            let text = declaration(self, &name);
            self.types += &format!("\n{text}");
        }
        name
    }

    /// [`declare`](Self::declare) for a type whose `text` needs no other.
    pub fn plain(&mut self, name: &str, about: &str, text: &str) -> String {
        self.declare(name, |_, name| format!("{}{}\n", comment("/// ", about), text.replace('@', name)))
    }

    pub fn variable<T: CType>(&mut self, name: &str) -> String {
        let of = T::name(self);
        format!("{of}{}{name}", if of.ends_with('*') { "" } else { " " })
    }

    pub fn record(
        &mut self,
        name: &str,
        about: &[&str],
        grows: bool,
        bytes: usize,
        members: impl FnOnce(&mut Self) -> Vec<Member>,
    ) -> String {
        let initialiser = constant(name);
        self.declare(name, |header, name| {
            let size = Member {
                doc: &[],
                place: ("size", 0),
                declaration: "uint32_t size".into(),
                default: format!("sizeof({name})"),
            };
            let members = members(header);
            header.layout.extend(
                members
                    .iter()
                    .map(|Member { place: (field, offset), .. }| format!("AT({name}, {field}, {offset})")),
            );
            header
                .layout
                .push(format!("{}({name}, {bytes})", if grows { "GROWS_FROM" } else { "FROZEN_AT" }));

            let members: Vec<_> = grows.then_some(size).into_iter().chain(members).collect();
            let mut text = format!("{}typedef struct {name} {{\n", doc("", about));
            for Member { doc: about, declaration, default, .. } in &members {
                let _ =
                    writeln!(text, "{}    {declaration} SUREFOOT_DEFAULT({default});", doc("    ", about));
            }
            let defaults =
                members.iter().map(|member| member.default.as_str()).collect::<Vec<_>>().join(", ");
            let defaults = wrapped("    ", format!("{{{defaults}}}").split(' ')).join(" \\\n");
            text + &format!("}} {name};\n#define {initialiser}_INIT \\\n{defaults}\n")
        })
    }

    /// An enum whose constants start with `prefix`. Its own type is a number, so that C cannot make a value that Rust has not.
    pub fn choice(
        &mut self,
        name: &str,
        prefix: &str,
        about: &[&str],
        variants: &[&str],
        docs: &[&[&str]],
    ) -> String {
        self.declare(name, |header, name| {
            let mut text = format!("{}typedef uint32_t {name};\nenum {{\n", doc("", about));
            for (index, variant) in variants.iter().enumerate() {
                let constant = constant(&format!("{prefix}{variant}"));
                let _ = writeln!(
                    text,
                    "{}    {constant} = {index},",
                    doc("    ", docs.get(index).copied().unwrap_or_default())
                );
                header.layout.push(format!("IS({constant}, {index})"));
            }
            text + "};\n"
        })
    }

    pub fn section(&mut self, title: &str) {
        self.functions += &format!("\n// ---- {title}\n");
    }

    pub fn function(&mut self, name: &str, about: &[&str], mut arguments: Vec<String>) {
        arguments.iter_mut().for_each(|argument| argument.push(','));
        arguments.push("SurefootError *error);".into());
        arguments[0].insert_str(0, &format!("SurefootStatus surefoot_{name}("));
        let signature = wrapped("    ", arguments.iter().map(String::as_str)).join("\n");
        self.functions += &format!("\n{}{}\n", doc("", about), signature.trim_start());
    }
}

/// A line for each setting under `key`.
fn settings(key: &str, about: &str, kind: &Kind) -> String {
    let line = |key: &str, about: &str| format!("//     {key}\n{}", comment("//         ", about));
    match kind {
        Kind::Vector => line(&format!("{key}.x, {key}.y, {key}.z"), about),
        Kind::Either(names) => {
            line(&names.iter().map(|name| format!("{key}.{name}")).collect::<Vec<_>>().join(" or "), about)
        }
        Kind::OneOf(names) => line(key, &format!("{about} From 0: {}.", names.join(", "))),
        Kind::Optional(inner) if matches!(**inner, Kind::Group(..)) => {
            line(key, about) + &settings(key, "", inner)
        }
        Kind::Optional(inner) => settings(key, about, inner),
        Kind::Group(.., fields) => {
            let field = |field: &surefoot_boundary::Field| {
                settings(
                    format!("{key}.{}", field.name).trim_start_matches('.'),
                    &prose(field.doc, "unset"),
                    &field.kind,
                )
            };
            fields.iter().map(field).collect()
        }
        _ => line(key, about),
    }
}

/// The text of `include/surefoot.h`.
pub fn header() -> String {
    let Header { types, functions, .. } = Header::whole();
    let priorities: String =
        PRIORITIES.iter().map(|(name, value)| format!("    SUREFOOT_PRIORITY_{name} = {value},\n")).collect();
    include_str!("header.in")
        .replace("@TYPES@", &types)
        .replace("@PRIORITIES@", &priorities)
        .replace("@FUNCTIONS@", &functions)
        .replace("@SETTINGS@", &settings("", "", &Config::kind()))
}

/// Each offset, size and constant that a built program relies on, as the lines of `tests/layout.inc`.
pub fn layout() -> Vec<String> {
    Header::whole().layout
}
