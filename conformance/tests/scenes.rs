//! Scene files and the checker.

use serde_json::{Value, json};
use surefoot_conformance::{Scene, course};

fn edited(change: impl FnOnce(&mut Value)) -> String {
    let mut scene = serde_json::from_str(include_str!("../scenes/walk.json")).unwrap();
    change(&mut scene);
    scene.to_string()
}

#[test]
fn the_course_has_84_scenes() {
    assert_eq!(course().count(), 84);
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
