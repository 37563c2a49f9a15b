//! Exact capsule sweeps and contacts against Parry's shapes. It is a part of Surefoot's Rapier and
//! Avian backends, with no stable interface of its own.
//!
//! Parry's own sweeps iterate on support points: their normals are off by degrees, they can miss
//! a large box, and they are slow on meshes. Boxes, triangles and capsules have closed forms,
//! and other convex shapes are worked out in double precision.
//! Each engine has its own release of Parry, so the code that names its types is a macro.

mod boxes;
mod cache;
mod closest;
mod contact;
mod convex;
mod nearby;
mod parts;
mod patch;
mod scenery;
mod shapes;
mod sweep;
mod touches;
mod water;

pub use boxes::{bounds_of, grown, overlap};
pub use cache::{Casts, Shortlist, with_cache};
pub use contact::Proximity;
pub use patch::Patch;
pub use surefoot_core as core;
pub use sweep::{Impact, Mover, Nearest};
