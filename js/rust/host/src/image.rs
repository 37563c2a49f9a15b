//! A snapshot as it lies in memory. The modules are built together from one core, so they agree on that.

use surefoot_core::Snapshot;

/// To JavaScript it is a buffer of bytes. `src/snapshot.ts` keeps those where no game can change or forge them.
#[repr(transparent)]
pub struct Image(Vec<u8>);

impl Image {
    pub fn of(snapshot: Snapshot) -> Self {
        let mut bytes = vec![0; size_of::<Snapshot>()];
        // SAFETY: there is room for it. Rust never reads the padding as bytes.
        unsafe { bytes.as_mut_ptr().cast::<Snapshot>().write_unaligned(snapshot) };
        Self(bytes)
    }

    pub fn snapshot(&self) -> Snapshot {
        assert!(self.0.len() == size_of::<Snapshot>());
        // SAFETY: `of` has written these bytes, and a snapshot is `Copy` and holds no address.
        unsafe { self.0.as_ptr().cast::<Snapshot>().read_unaligned() }
    }
}
