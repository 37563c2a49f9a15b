//! Rust's names and documentation, as other languages spell them.

/// `OneWay` as `one_way`.
pub fn snake_case(name: &str) -> String {
    let spell = |(index, letter): (usize, char)| {
        (index > 0 && letter.is_uppercase()).then_some('_').into_iter().chain(letter.to_lowercase())
    };
    name.chars().enumerate().flat_map(spell).collect()
}

/// The text of stringified `doc` attributes, without the targets of Rust's links, and with `none` for Rust's `None`.
pub fn prose(doc: &[&str], none: &str) -> String {
    let lines = doc.iter().filter_map(|line| Some(line.split_once('"')?.1.rsplit_once('"')?.0.trim()));
    let text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").replace("`None`", none);
    let mut parts = text.split("](");
    let first = parts.next().unwrap_or_default().to_owned();
    let link = |mut text: String, part: &str| {
        text.rfind('[').map(|start| text.remove(start));
        text + part.split_once(')').map_or(part, |(_, rest)| rest)
    };
    parts.fold(first, link).replace("[`", "`").replace("`]", "`")
}
