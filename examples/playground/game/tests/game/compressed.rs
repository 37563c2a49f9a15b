//! Levels that real tools have compressed, quantized and instanced.
//! `examples/web/test/export-levels.mjs` made them, from geometry of its own.

use playground_game::import::Options;
use playground_game::level::Level;
use surefoot::Vector;
use surefoot::conformance::Shape;

use crate::import::open;

const PLAIN: &[u8] = include_bytes!("exported/plain.glb");
/// Each with the extensions that it is here for.
const EXPORTED: [(&[u8], &[&str]); 7] = [
    (include_bytes!("exported/fallback.glb"), &["fallback.fallback.bin"]),
    (include_bytes!("exported/instanced.glb"), &["EXT_mesh_gpu_instancing"]),
    (include_bytes!("exported/quantized.glb"), &["KHR_mesh_quantization"]),
    (include_bytes!("exported/draco.glb"), &["KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"]),
    (include_bytes!("exported/meshopt.glb"), &["EXT_meshopt_compression", "EXT_mesh_gpu_instancing"]),
    (include_bytes!("exported/packed.glb"), &["EXT_meshopt_compression", "QUATERNION"]),
    (include_bytes!("exported/packed-khr.glb"), &["KHR_meshopt_compression", "EXPONENTIAL"]),
];

fn open_glb(bytes: &[u8]) -> Result<Level, String> {
    // With a start, a level whose floor is damaged opens too.
    open(&[("level.glb", bytes)], Options { start: Some(Vector::zeros()), ..Options::default() })
}

fn triangles(bytes: &[u8]) -> Vec<[Vector; 3]> {
    let level = open_glb(bytes).unwrap();
    let Shape::Mesh(mesh) = &level.pieces[0].prop.shape else { panic!("it is no mesh") };
    mesh.triangles.iter().map(|face| face.map(|index| mesh.vertices[index as usize].into())).collect()
}

#[test]
fn each_export_has_the_triangles_of_the_plain_file() {
    let plain = triangles(PLAIN);
    assert_eq!(plain.len(), 2 + 7 * 6);
    assert!(
        plain.as_flattened().contains(&Vector::new(2.0, 5.0, 4.0)),
        "the joint does not hold its wedge up"
    );
    for (bytes, words) in EXPORTED {
        assert!(words.iter().all(|word| String::from_utf8_lossy(bytes).contains(word)), "{words:?}");
        let exported = triangles(bytes);
        assert_eq!(exported.len(), plain.len(), "{words:?}");
        for face in &plain {
            let is_same = |other: &[Vector; 3]| {
                (0..3).any(|first| (0..3).all(|at| (face[at] - other[(first + at) % 3]).norm() < 0.01))
            };
            assert!(exported.iter().any(is_same), "{words:?} lacks {face:?}");
        }
    }
}

#[test]
fn a_draco_stream_may_have_fewer_corners_and_faces_than_its_exporter_counted() {
    let draco = include_bytes!("exported/draco.glb");
    let mut bytes = draco.to_vec();
    for (right, wrong) in [(r#""count":4"#, r#""count":9"#), (r#""count":18"#, r#""count":21"#)] {
        let at = bytes.windows(right.len()).position(|part| part == right.as_bytes()).unwrap();
        bytes[at..at + right.len()].copy_from_slice(wrong.as_bytes());
    }
    assert_eq!(triangles(&bytes), triangles(draco));
}

#[test]
fn a_file_that_is_cut_short_is_refused_by_name() {
    for (bytes, _) in EXPORTED {
        for length in (0..bytes.len()).step_by(97) {
            let error = open_glb(&bytes[..length]).err().unwrap();
            assert!(error.contains("level.glb: it is not valid glTF"), "{error}");
        }
    }
}

#[test]
fn a_damaged_file_opens_or_is_refused_by_name() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for (bytes, _) in EXPORTED.iter().cycle().take(100) {
        let mut bytes = bytes.to_vec();
        for _ in 0..4 {
            // A digit stays one, or most would only be bad JSON.
            let at = random.usize(..bytes.len());
            match bytes[at] {
                b'0'..=b'9' => bytes[at] = random.u8(b'1'..=b'9'),
                b' '..=b'~' => {}
                _ => bytes[at] = random.u8(..),
            }
        }
        if let Err(error) = open_glb(&bytes) {
            assert!(error.contains("level.glb: "), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 10, "{refused}");
}
