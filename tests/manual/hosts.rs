//! The table of features in docs/hosts.md.
//!
//! A way to move is shown by scenes. Rust's hosts play those here. The others play every scene in their own tests, but for those
//! that they name as exceptions. Any other feature is a call: a host has it if its tests make that call, and lacks it if its
//! source has no such name.

#![cfg(all(feature = "rapier", feature = "avian"))]

use surefoot::avian::AvianWorld;
use surefoot::builtin::BuiltinWorld;
use surefoot::conformance::{Scene, Verdict, check_scene, scene};
use surefoot::rapier::RapierWorld;

use super::{path, read};

enum Player {
    Here(fn(&Scene) -> Verdict),
    /// The file that plays every scene, and names the exceptions.
    Elsewhere(&'static str),
}

struct Host {
    name: &'static str,
    player: Player,
    /// Its place in each row's list of calls.
    language: usize,
    source: &'static [&'static str],
    tests: &'static [&'static str],
}

const fn rust(name: &'static str, play: fn(&Scene) -> Verdict, source: &'static [&'static str]) -> Host {
    Host {
        name,
        player: Player::Here(play),
        language: 0,
        source,
        tests: &["tests/alone", "tests/moves", "tests/rollback.rs", "core/tests/unit", "world/tests"],
    }
}

const fn web(name: &'static str, source: &'static [&'static str]) -> Host {
    let player = Player::Elsewhere("examples/web/test/course.test.mjs");
    Host { name, player, language: 2, source, tests: &["examples/web/test", "js/test"] }
}

const HOSTS: [Host; 8] = [
    rust("No engine", check_scene::<BuiltinWorld>, &["core/src", "world/src"]),
    rust("Rapier", check_scene::<RapierWorld>, &["core/src", "backend-rapier/src"]),
    Host {
        name: "Bevy",
        player: Player::Here(check_scene::<AvianWorld>),
        language: 1,
        source: &["core/src", "backend-avian/src"],
        tests: &["backend-avian/tests", "examples/bevy/src", "docs/bevy.md"],
    },
    web("Rapier JS", &["js/src/rapier"]),
    web("Havok", &["js/src/havok"]),
    web("ammo.js", &["js/src/ammo"]),
    Host {
        name: "Jolt",
        player: Player::Elsewhere("backend-jolt/tests/conformance.cpp"),
        language: 3,
        source: &["c/include", "backend-jolt/include", "backend-jolt/src"],
        tests: &["c/tests/playing.c", "c/tests/netcode.c", "backend-jolt/tests", ".ci/c"],
    },
    Host {
        name: "Godot",
        player: Player::Elsewhere(".ci/godot"),
        language: 4,
        source: &["backend-godot/src"],
        tests: &["backend-godot/project/tests"],
    },
];

enum Proof {
    Scenes(&'static [&'static str]),
    /// Its name in Rust, Bevy, JavaScript, C and Godot.
    Calls([&'static str; 5]),
}

use Proof::{Calls, Scenes};

const FEATURES: [(&str, Proof); 23] = [
    ("Steps, slopes and platforms", Scenes(&["stairs-up", "steep-is-not-ground", "carousel"])),
    ("Pushing props, and weight", Scenes(&["push-light", "weight"])),
    ("Crouching, dashing and sliding", Scenes(&["crouch-tunnel", "dash", "slide-downhill", "slope-slide"])),
    (
        "Wall moves and climbing",
        Scenes(&["wall-jump", "wall-run-over-a-gap", "hang-and-climb", "climb-and-mantle"]),
    ),
    (
        "Ice, ladders and water",
        Scenes(&["ice", "conveyor", "one-way-drop", "ladder-up", "swim-dive", "river"]),
    ),
    ("Planets and turning gravity", Scenes(&["planet-lap", "gravity-turns"])),
    ("Horses, crawling and riding", Scenes(&["horse-on-stairs", "prone-through-a-vent", "ride-a-cart"])),
    ("Holding a prop", Scenes(&["carry-up-stairs", "throw-a-crate"])),
    ("Root motion and timed moves", Scenes(&["lunge-on-stairs", "vault"])),
    ("Knockback, teleports and ragdolls", Scenes(&["knockback", "teleport", "ragdoll-in-mid-jump"])),
    ("Arriving and the ledge guard", Scenes(&["arrive-from-a-run", "guard-holds-at-any-speed"])),
    ("Foot IK", Calls(["FootIk", "FootIk", "FootIk", "foot_ik_update", "update_foot_ik"])),
    ("A camera arm", Calls(["CameraArm", "CameraArm", "CameraArm", "camera_arm_update", "CameraArm"])),
    ("Ready-made input, camera and clips", Calls(["ClipBlender"; 5])),
    ("Teams", Calls(["set_team_rule", "set_team_rule", "setTeamRule", "set_team_rule", "set_team_rule"])),
    (
        "Looking ahead",
        Calls(["look_ahead(", "look_ahead(", "lookAhead(", "character_look_ahead", "look_ahead("]),
    ),
    (
        "Moves of your own",
        Calls(["with_moves(", "CharacterMoves::new", "moves: [", "add_move", "SurefootMove"]),
    ),
    ("A velocity policy", Calls(["update_with(", "CharacterPolicy", "Policy", "_policy", "SurefootPolicy"])),
    (
        "Replaying one character",
        Calls([".replay(", "replay_character(", ".replay(", "character_replay", ".replay("]),
    ),
    (
        "Rolling back the world",
        Calls([".restore(", "restore_character(", "setWorld(", "restore_state", "restore_state"]),
    ),
    (
        "Compact snapshots",
        Calls([
            ".compact()",
            "CompactCharacterState",
            "encodeCompact",
            "snapshot_compact",
            "snapshot_compact",
        ]),
    ),
    (
        "Shifting the origin",
        Calls(["shift_origin(", "shift_origin(", "shiftOrigin(", "character_shift_origin", "shift_origin("]),
    ),
    (
        "Positions in doubles",
        Calls([
            "double_precision",
            "double_precision",
            "doublePrecision",
            "DOUBLE_PRECISION",
            "double_precision",
        ]),
    ),
];

impl Host {
    fn plays(&self, name: &str) -> bool {
        let scene = scene(name).unwrap();
        match self.player {
            Player::Here(play) => match play(&scene) {
                Verdict::Passed => true,
                Verdict::Skipped(_) => false,
                Verdict::Failed(why) => panic!("{name} on {}: {why}", self.name),
            },
            Player::Elsewhere(file) => !read(&path(file)).split(['"', ' ']).any(|word| word == name),
        }
    }

    fn has(&self, call: &str) -> bool {
        let is_in = |places: &[&str]| places.iter().any(|place| read(&path(place)).contains(call));
        // The web's engines share their tests and most of their calls, but not those of a backend.
        let is_another_engines = self.language == 2
            && !is_in(self.source)
            && HOSTS
                .iter()
                .filter(|host| host.language == 2)
                .any(|host| read(&path(host.source[0])).contains(call));
        let is_tested = is_in(self.tests) && !is_another_engines;
        assert!(is_tested || !is_in(self.source), "{} has `{call}`, but no test of it", self.name);
        is_tested
    }
}

#[test]
fn each_host_has_what_the_table_says() {
    let page = read(&path("docs/hosts.md"));
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Feature | No engine"))
        .take_while(|line| !line.is_empty());
    let rows: Vec<Vec<_>> =
        table.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect();
    assert_eq!(rows[0][1..], HOSTS.map(|host| host.name));
    assert_eq!(rows[2..].len(), FEATURES.len());

    for (row, (feature, proof)) in rows[2..].iter().zip(FEATURES) {
        assert!(row[0].starts_with(&format!("[{feature}]")), "{} is not {feature}", row[0]);
        let found = HOSTS.map(|host| match proof {
            Scenes(names) => names.iter().all(|name| host.plays(name)),
            Calls(names) => host.has(names[host.language]),
        });
        assert_eq!(row[1..], found.map(|has_it| if has_it { "Yes" } else { "No" }), "{feature}");
    }
}
