//! Scene files and the checker.

use serde_json::{Value, json};
use surefoot_conformance::{Geometry, Scene, Trace, course, extra_scenes, scene};

fn edited(change: impl FnOnce(&mut Value)) -> String {
    let mut scene = serde_json::from_str(include_str!("../scenes/walk.json")).unwrap();
    change(&mut scene);
    scene.to_string()
}

#[test]
fn the_course_has_84_scenes() {
    assert_eq!(course().count(), 84);
}

/// The trace of a scene in which nothing ever moves, and the character reports nothing but its height and the ground.
fn statue(file: &Value, scene: &Scene) -> Trace {
    let list = |key: &str| file[key].as_array().into_iter().flatten();
    let mut columns = vec![("t".to_owned(), 0.0)];
    columns.extend(["x", "y", "z"].map(str::to_owned).into_iter().zip(scene.feet().map(f64::from)));
    columns.push(("grounded".to_owned(), 1.0));
    for body in list("bodies").chain(list("others")) {
        let (Some(name), place) = (body["name"].as_str(), body.get("at").unwrap_or(&body["feet"])) else {
            continue;
        };
        let column = |(index, axis)| (format!("{name}.{axis}"), place[index].as_f64().unwrap());
        columns.extend(["x", "y", "z"].into_iter().enumerate().map(column));
    }
    let height = f64::from(scene.config().capsule.total_height());
    let readings = list("report").map(|name| name.as_str().unwrap());
    columns.extend(readings.map(|name| (name.to_owned(), if name == "height" { height } else { 0.0 })));
    let (names, row): (Vec<_>, Vec<_>) =
        columns.into_iter().map(|(name, value)| (name, value.to_string())).unzip();
    let rows = (row.join(",") + "\n").repeat(scene.ticks());
    Trace::from_csv(&format!("{}\n{rows}", names.join(",")), scene).unwrap()
}

#[test]
fn a_statue_fails_every_scene_with_movement_input() {
    let names =
        course().map(|name| ("scenes", name)).chain(extra_scenes().map(|name| ("extra-scenes", name)));
    let (mut tried, mut passed) = (0, Vec::new());
    for (folder, name) in names {
        let scene = scene(name).unwrap();
        let asks_to_move = |tick| {
            let input = scene.input_at(tick);
            input.movement.norm() > 0.0 || input.destination.is_some() || input.root_motion.is_some()
        };
        if (0..scene.ticks()).any(asks_to_move) {
            let text = std::fs::read(format!("{}/{folder}/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let faults = scene.faults(&statue(&serde_json::from_slice(&text).unwrap(), &scene));
            assert!(
                faults.iter().all(|fault| !fault.to_string().contains("not in the trace")),
                "{name}: {faults:?}"
            );
            passed.extend(faults.is_empty().then_some(name));
            tried += 1;
        }
    }
    assert!(tried > 150, "only {tried} scenes have movement input");
    assert!(passed.is_empty(), "these need a bound on progress: {passed:?}");
}

#[test]
fn each_geometry_changes_as_many_scenes_as_the_manual_says() {
    use Geometry::*;
    let count = |geometry: Geometry| course().filter(|name| geometry.changes(&scene(name).unwrap())).count();
    assert_eq!([Hulls, RoundBoxes, Compounds, Voxels, Margins].map(count), [82; 5]);
    assert_eq!([Heightfields, Cylinders].map(count), [61; 2]);
}

#[test]
fn opens_a_file_with_a_byte_order_mark_and_windows_line_ends() {
    let text = include_str!("../scenes/walk.json");
    assert_eq!(
        Scene::from_json(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(),
        Scene::from_json(text).unwrap()
    );
}

#[test]
fn a_bad_scene_is_refused_by_name() {
    let mesh = json!({"mesh": {"vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1]], "triangles": [[0, 1, 3]]}, "at": [0, 0, 0]});
    let cases = [
        (edited(|scene| scene["hz"] = json!(0)), "hz is 0"),
        (edited(|scene| scene["seconds"] = json!(1e9)), "the number of ticks"),
        (edited(|scene| scene["secnods"] = json!(1)), "unknown field `secnods`"),
        (edited(|scene| scene["character"]["radius"] = json!(-1)), "capsule radius is -1"),
        (edited(|scene| scene["bodies"][0]["box"][1] = json!(0)), "bodies[0].box is 0"),
        (edited(|scene| scene["bodies"][0]["kind"] = json!("dynamic")), "bodies[0].mass is 0"),
        (edited(|scene| scene["character"]["config"] = json!({"speed": 9})), "character.config.speed is 9"),
        (
            edited(|scene| scene["character"]["config"] = json!({"mass": 9})),
            "agree with the character's `mass`",
        ),
        (
            edited(|scene| scene["character"]["config"] = json!({"capsule": {"radius": 0.2}})),
            "`radius` and `height`",
        ),
        (
            edited(|scene| scene["character"]["config"] = json!({"jump": {"strength": {"height": 2}}})),
            "`jump_speed`",
        ),
        (edited(|scene| scene["character"]["config"] = json!({"sped": 9})), "sped"),
        (
            edited(|scene| scene["bodies"][0]["motion"] = json!([{"spin": [0, 1, 0]}])),
            "bodies[0].kind is `static`",
        ),
        (edited(|scene| scene["bodies"][0]["velocity"] = json!([0, 1, 0])), "as the body has a `velocity`"),
        (
            edited(|scene| scene["others"] = vec![json!({"name": "a", "feet": [0, 0, 0]}); 400].into()),
            "overlaps",
        ),
        (
            edited(|scene| scene["bodies"] = vec![scene["bodies"][0].clone(); 9000].into()),
            "inside each other",
        ),
        (edited(|scene| scene["bodies"][0] = mesh), "an index in bodies[0].mesh.triangles is 3"),
        (
            edited(|scene| scene["bodies"] = vec![scene["bodies"][0].clone(); 10_001].into()),
            "the number of bodies is 10001",
        ),
    ];
    for (text, message) in cases {
        let error = Scene::from_json(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn settings_under_config_are_checked_against_the_scenes_own_capsule() {
    let text = edited(|scene| {
        let character = &mut scene["character"];
        character["radius"] = json!(0.2);
        character["config"] =
            json!({"crouch": {"height": 0.5}, "clearance": 0.3, "speed": character["speed"]});
    });
    assert_eq!(Scene::from_json(&text).unwrap().config().crouch.unwrap().height, Some(0.5));
}

#[test]
fn input_plays_in_the_order_of_its_times() {
    let cues =
        json!([{"from": 1, "move": [0, 1]}, {"from": 0.5, "move": [1, 0]}, {"from": 1, "move": [0, -1]}]);
    let scene = Scene::from_json(&edited(|scene| scene["input"] = cues)).unwrap();
    let seen: [[f32; 2]; 4] = [29, 30, 59, 60].map(|tick| scene.input_at(tick).movement.xz().into());
    assert_eq!(seen, [[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [0.0, -1.0]]);
}

#[test]
fn ten_thousand_crates_in_a_stack_are_no_heap() {
    let at = |index: u32| [index % 25, index / 25 % 20, index / 500];
    let crates = (0..10_000)
        .map(|index| json!({"box": [0.5, 0.5, 0.5], "at": at(index), "kind": "dynamic", "mass": 9}));
    assert_eq!(
        Scene::from_json(&edited(|scene| scene["bodies"] = crates.collect())).unwrap().bodies.len(),
        10_000
    );
}

#[test]
fn a_whole_settings_file_can_stand_under_config() {
    let text = edited(|scene| {
        scene["character"]["speed"] = json!(7);
        scene["character"]["config"] = json!(surefoot_core::Config::crowd());
    });
    assert_eq!(Scene::from_json(&text).unwrap().config().speed, 7.0);
}
