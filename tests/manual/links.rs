//! Every link between the pages leads to a file, and to a heading if it names one.

use std::fs;
use std::path::{Path, PathBuf};

use super::{path, read};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(path);
    docs.filter(|page| page.is_file()).chain(others).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// What a link calls a heading, as on GitHub.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        let text = prose(&page);
        for (link, _) in text.split("](").skip(1).filter_map(|rest| rest.split_once(')')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || prose(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !link.starts_with("https:") && !(target.exists() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.display()));
            }
            count += 1;
        }
    }
    assert!(count > 100 && broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = read(&path("README.md"));
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(readme.contains(&format!("{name})")), "{name}");
    }
}
