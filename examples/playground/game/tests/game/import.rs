//! Levels as modelling programs export them.

use playground_game::import::{Options, load};
use playground_game::level::Level;
use serde_json::{Value, json};
use surefoot::conformance::Shape;
use surefoot::{Config, Vector};

/// An L-shaped floor as one face, whose fan would cover the notch, and a quad 1 m above.
const YARD: &str = "mtllib missing.mtl
o Floor
v 10 0 0\nv 10 0 -4\nv 4 0 -4\nv 4 0 -10\nv 0 0 -10\nv 0 0 0
vn 0 1 0
usemtl Grass
s 0
f 1//1 2//1 3//1 4//1 5//1 6//1
o Shelf
v 20 1 0\nv 21 1 0\nv 21 1 -1\nv 20 1 -1
f -4 -3 -2 -1
l 1 2
";

/// Loads the first of the `files`.
pub fn open(files: &[(&str, &[u8])], options: Options) -> Result<Level, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    load(&folder.path().join(files[0].0), options, &Config::new()).map_err(|error| error.to_string())
}

fn open_obj(text: &str, options: Options) -> Result<Level, String> {
    open(&[("level.obj", text.as_bytes())], options)
}

/// The area of the faces that look up, less that of those that look down.
fn floor_area(level: &Level) -> f32 {
    let Shape::Mesh(mesh) = &level.pieces[0].prop.shape else { panic!("it is no mesh") };
    let corners =
        mesh.triangles.iter().map(|face| face.map(|index| Vector::from(mesh.vertices[index as usize])));
    corners.map(|[a, b, c]| (b - a).cross(&(c - a)).y / 2.0).inspect(|&area| assert!(area >= 0.0)).sum()
}

/// An OBJ box, whose faces look out of it, or into it if `size` is negative.
pub fn cuboid(center: [f32; 3], size: [f32; 3]) -> String {
    let corner =
        |index: usize| [0, 1, 2].map(|axis| center[axis] + size[axis] * ((index >> axis & 1) as f32 - 0.5));
    let corners = (0..8).map(corner).map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    corners
        .chain(
            faces.map(|face| face.map(|index| index - 8)).map(|[a, b, c, d]| format!("f {a} {b} {c} {d}\n")),
        )
        .collect()
}

#[test]
fn an_obj_keeps_its_objects_and_its_concave_faces_however_it_is_encoded() {
    let utf16: Vec<_> = format!("\u{feff}{YARD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# caf\xe9\n", YARD.as_bytes()].concat();
    let marked = format!("\u{feff}{}", &YARD[YARD.find("v 10").unwrap()..]).replace('\n', "\r\n");
    let wrapped =
        YARD.replace("3//1 ", "3//1 \\\n").replace("v 0 0 0", "v 0 0 0 1 0.5 0 # red").replace('\n', "\r");
    for bytes in [YARD.as_bytes(), wrapped.as_bytes(), &utf16, &latin1, marked.as_bytes()] {
        let level = open(&[("Level.OBJ", bytes)], Options::default()).unwrap();
        assert_eq!(floor_area(&level), 65.0);
        assert!(level.places[0].1.y.abs() < 0.01);
    }
}

#[test]
fn scale_and_z_up_turn_a_level_without_mirroring_it() {
    let options = Options { scale: 0.01, z_up: true, start: None };
    let level = open_obj("v 0 0 200\nv 800 0 200\nv 800 500 200\nv 0 500 200\nf 1 2 3 4", options).unwrap();
    assert_eq!((level.bounds().mins, level.bounds().maxs), ([0.0, 2.0, -5.0].into(), [8.0, 2.0, 0.0].into()));
    assert_eq!(floor_area(&level), 40.0);
}

#[test]
fn it_starts_inside_a_closed_room_and_outside_what_stands_there() {
    let room = cuboid([0.0, 4.0, 0.0], [-30.0, -8.0, -30.0]) + &cuboid([0.0, 2.0, 0.0], [12.0, 6.0, 12.0]);
    let level = open_obj(&room, Options::default()).unwrap();
    assert!(level.places[0].1.y.abs() < 0.01);
    for (_, feet) in &level.places {
        assert!(feet.y < 5.1 && (feet.y > 4.9 || feet.xz().amax() > 6.3), "{feet}");
    }
}

#[test]
fn a_floor_whose_faces_are_reversed_is_stood_on() {
    let level = open_obj("v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 1 2 3 4", Options::default()).unwrap();
    assert!((level.places[0].1 - Vector::new(4.5, 0.0, 4.5)).norm() < 1.0);
}

#[test]
fn no_place_is_at_the_edge_of_a_wide_floor() {
    let level = open_obj(&cuboid([0.0, -0.5, 0.0], [30.0, 1.0, 30.0]), Options::default()).unwrap();
    assert_eq!(level.places.len(), 8);
    assert!(level.places.iter().all(|(_, feet)| feet.amax() < 14.5), "{:?}", level.places);
}

/// A square of 2 m, once as it is, and once mirrored and stretched under a parent that is 3 m up.
fn gltf() -> (Value, Vec<u8>) {
    let corners = [[0f32, 0.0, 0.0], [0.0, 0.0, 2.0], [2.0, 0.0, 2.0], [2.0, 0.0, 0.0]];
    let corners = corners.into_iter().flatten().flat_map(f32::to_le_bytes);
    let bytes = corners.chain([0u16, 1, 2, 0, 2, 3].into_iter().flat_map(u16::to_le_bytes)).collect();
    let document = json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": ["KHR_lights_punctual", "EXT_texture_webp"],
        "extensionsRequired": ["KHR_lights_punctual", "EXT_texture_webp"],
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [{ "mesh": 0 }, { "translation": [0, 3, 0], "children": [2] }, { "mesh": 0, "scale": [-5, 1, 4] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "extensions": { "EXT_texture_webp": { "source": 0 } } }],
        "images": [{ "uri": "missing.webp" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [2, 0, 2] },
            { "bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 12 }],
        "buffers": [{ "uri": "my%20level.bin", "byteLength": 60 }],
    });
    (document, bytes)
}

fn open_gltf(edit: impl FnOnce(&mut Value)) -> Result<Level, String> {
    let (mut document, bytes) = gltf();
    edit(&mut document);
    open(&[("level.gltf", document.to_string().as_bytes()), ("my level.bin", &bytes)], Options::default())
}

#[test]
fn a_gltf_and_a_glb_put_each_mesh_where_its_nodes_say() {
    let (mut document, bytes) = gltf();
    document["buffers"] = json!([{ "byteLength": 60 }]);
    let text = format!("{:2000}", document.to_string());
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + 60), word(text.len()), *b"JSON"];
    let glb = [header.as_flattened(), text.as_bytes(), &word(60), b"BIN\0", &bytes].concat();
    for level in [open_gltf(|_| ()).unwrap(), open(&[("level.glb", &glb)], Options::default()).unwrap()] {
        assert_eq!(
            (level.bounds().mins, level.bounds().maxs),
            ([-10.0, 0.0, 0.0].into(), [2.0, 3.0, 8.0].into())
        );
        assert_eq!(floor_area(&level), 84.0);
        assert!((level.places[0].1.y - 3.0).abs() < 0.01);
    }
    for length in [0, 11, 19, 900, glb.len() - 1] {
        let error = open(&[("level.glb", &glb[..length])], Options::default()).err().unwrap();
        assert!(error.contains("not valid glTF"), "{error}");
    }
}

#[test]
fn a_gltf_reads_the_same_however_it_is_saved() {
    let (mut document, bytes) = gltf();
    document["nodes"][0]["name"] = json!("caf?");
    document["buffers"][0]["uri"] = json!("my level.bin");
    // Neither of these is read.
    document["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = json!(1);
    document["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({ "attributes": {}, "mode": 1 }));
    let text = format!("\u{feff}{document:#}").replace('\n', "\r\n");
    let latin1: Vec<_> = text.bytes().map(|byte| if byte == b'?' { 0xe9 } else { byte }).collect();
    let level = open(&[("level.gltf", &latin1), ("my level.bin", &bytes)], Options::default()).unwrap();
    assert_eq!(floor_area(&level), 84.0);
}

#[test]
fn a_sparse_accessor_moves_its_corners() {
    // The corners start as zeros. Its indices are 0, 1 and 2, and so the fourth stays at the origin.
    let level = open_gltf(|file| {
        let (indices, values) =
            (json!({ "bufferView": 1, "componentType": 5123 }), json!({ "bufferView": 0 }));
        file["accessors"][0]["sparse"] = json!({ "count": 3, "indices": indices, "values": values });
        file["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    });
    assert_eq!(floor_area(&level.unwrap()), 42.0);
}

#[test]
fn a_level_of_no_likely_size_names_the_scale_to_try() {
    let floor = cuboid([0.0, -0.5, 0.0], [30.0, 1.0, 30.0]);
    let warnings = |scale| open_obj(&floor, Options { scale, ..Options::default() }).unwrap().warnings;
    assert_eq!(warnings(1.0), [""; 0]);
    for (scale, size) in [(100.0, "3000 m across, which is vast"), (0.01, "0.3 m across, which is tiny")] {
        assert!(matches!(&warnings(scale)[..], [one] if one.contains(size) && one.contains("--scale 1,")));
    }
    let closed = cuboid([0.0; 3], [-0.3; 3]) + &cuboid([0.0, 0.2, 0.0], [0.0, 0.1, 0.3]);
    let advice =
        open_obj(&closed, Options::default()).map_or_else(|error| error, |level| level.warnings.concat());
    assert!(advice.contains("--scale 100,"), "{advice}");
}

#[test]
fn a_start_over_a_hole_is_warned_of() {
    let warnings = |start: [f32; 3]| {
        open_obj(YARD, Options { start: Some(start.into()), ..Options::default() }).unwrap().warnings.concat()
    };
    for on_the_floor in [[2.0, 0.0, -2.0], [2.0, 30.0, -2.0], [4.1, -0.01, -7.0]] {
        assert_eq!(warnings(on_the_floor), "");
    }
    assert!(warnings([7.0, 0.0, -7.0]).contains("the start at 7,0,-7 has no floor below it"));
    assert!(warnings([2.0, -5.0, -2.0]).contains("no floor"));
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let plain = Options::default();
    let cases = [
        (open(&[("level.fbx", b"")], plain), "'fbx', but must be obj, gltf or glb"),
        (open_obj("v 0 0 0", plain), "level.obj: it has no faces"),
        (open_obj("v 0 0 0\nf 1 2 3", plain), "level.obj: line 2: a face uses vertex 2, but there are 1"),
        (
            open_obj("v 0 0 0\r\n\r\nf -1 -2 -3\r\n", plain),
            "line 3: a face uses vertex -2, but 1 come before it",
        ),
        (open_obj("# a\nv 0 0,5 0", plain), "line 2: a vertex has '0,5', which is not a finite number"),
        (open_obj("v 0 0 0\nv 0 0", plain), "line 2: a vertex has 2 numbers, but needs 3"),
        (
            open_obj("v 0 0 0\nf 1 0/1 1", plain),
            "line 2: a face has '0/1', which is not the number of a vertex",
        ),
        (
            open_obj(&YARD[..YARD.find(" -2 -1").unwrap()], plain),
            "line 18: the file ends in the middle of a face",
        ),
        (open_obj(&YARD.replace("v 20 1 0", "v nan 1 0"), plain), "line 14: a vertex has 'nan'"),
        (open_obj(YARD, Options { scale: -1.0, ..plain }), "--scale is -1"),
        (open_obj("v 0 0 0\nv 9 0 0\nv 9 9 0\nf 1 2 3", plain), "--z-up"),
        (open_gltf(|file| file["buffers"][0]["uri"] = json!("gone.bin")), "gone.bin cannot be read"),
        (open_gltf(|file| file["buffers"][0]["byteLength"] = json!(600)), "600"),
        (open_gltf(|file| file["nodes"][0]["mesh"] = json!(4)), "there is no mesh 4"),
        (open_gltf(|file| file["scenes"][0]["nodes"] = json!([7])), "has a node 7"),
        (open_gltf(|file| file["nodes"][2]["children"] = json!([1])), "node 1 has two parents"),
        (open_gltf(|file| file["accessors"][0]["count"] = json!(3)), "is damaged"),
        (open_gltf(|file| file["accessors"][0]["count"] = json!(300)), "is damaged"),
        (open_gltf(|file| file["accessors"][1]["componentType"] = json!(5126)), "is damaged"),
        (open_gltf(|file| file["accessors"] = json!([])), "is damaged"),
    ];
    for (result, cause) in cases {
        let error = result.err().unwrap_or_default();
        assert!(error.contains(cause), "'{error}' lacks '{cause}'");
    }
}
