//! Reads what Rust stores as JSON, for `src/files.ts`.

use serde_json::from_slice;
use surefoot_conformance::Scene;
use surefoot_core::{Config, Input, Snapshot};
use surefoot_host::{Numbers, Slots};

type Bytes = Vec<u8>;

/// Takes a scene, settings, an input or a snapshot. Answers with whether it is good, and then with the scene's settings, the
/// settings, the input or the snapshot's stored bytes, or else with the bytes of what is wrong.
#[unsafe(no_mangle)]
extern "C" fn read_json(json: Box<Bytes>, kind: u32) {
    let read = |slots: &mut Slots| -> Result<(), Box<dyn std::error::Error>> {
        match kind {
            0 => slots.put(Scene::from_json(str::from_utf8(&json)?)?.config()),
            1 => slots.put(from_slice::<Config>(&json)?),
            2 => slots.put(from_slice::<Input>(&json)?),
            _ => slots.put_box(postcard::to_allocvec(&from_slice::<Snapshot>(&json)?)?),
        };
        Ok(())
    };
    if let Err(error) = read(Slots::default().put(true)) {
        Slots::default().put(false).put_box(error.to_string().into_bytes());
    }
}
