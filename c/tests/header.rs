//! The header and the layout that are kept in the repository.

const ADVICE: &str = "run `cargo run -p surefoot-c --example header`";
const LAYOUT: &str = include_str!("layout.inc");

#[test]
fn the_header_is_that_of_the_declarations() {
    assert!(include_str!("../include/surefoot.h").lines().eq(surefoot_c::header().lines()), "{ADVICE}");
}

#[test]
#[cfg(target_pointer_width = "64")]
fn all_of_the_layout_is_on_record_and_only_sizes_have_changed() {
    let today = surefoot_c::layout();
    for line in &today {
        assert!(LAYOUT.contains(line), "{line} is new: {ADVICE}");
    }
    for line in LAYOUT.lines().filter(|line| !line.starts_with("//") && !line.starts_with("GROWS_FROM")) {
        assert!(today.iter().any(|now| now == line), "{line} no longer holds, which breaks built programs");
    }
}

/// An older program's size covers the padding at the end of its struct, which holds any bits.
#[test]
fn no_field_was_added_in_the_padding_of_an_earlier_size() {
    let mut sizes = std::collections::HashMap::new();
    for line in LAYOUT.lines() {
        match line.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            ["GROWS_FROM", name, size] => _ = sizes.insert(name, size.parse::<usize>().unwrap()),
            ["AT", name, _, offset] => {
                assert!(sizes.get(name).is_none_or(|&size| size <= offset.parse().unwrap()), "{line}")
            }
            _ => {}
        }
    }
    assert!(sizes.contains_key("SurefootInput"));
}
