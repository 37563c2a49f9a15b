//! The manual is true: its links lead somewhere, its games are those that are tested, and each host has what its table says.

mod hosts;
mod links;

use std::fs;
use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// The text of a file, or of all the files in a folder and below it.
fn read(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| read(&entry.unwrap().path())).collect(),
        Err(_) => {
            let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            String::from_utf8_lossy(&bytes).into_owned()
        }
    }
}

#[test]
fn the_games_on_the_web_pages_are_those_that_are_played_in_a_browser() {
    for (page, game) in [("web", "three.ts"), ("web-react", "react.tsx"), ("web-babylon", "babylon.ts")] {
        let source = read(&path(&format!("examples/web/start/{game}")));
        let lines: Vec<_> = source.lines().filter(|line| line.trim() != "// prettier-ignore").collect();
        assert!(
            read(&path(&format!("docs/{page}.md"))).contains(&lines.join("\n")),
            "{page} and {game} differ"
        );
    }
}
