//! Exact rays, sweeps and contacts for any world that can list its shapes.
//!
//! Implement [`ShapeSource`], and answer the casts of [`PhysicsQuery`](surefoot_core::PhysicsQuery) with [`cast_ray`],
//! [`cast_shape`], [`cast_marked`], [`find_contacts`], [`find_overlaps`] and [`with_cache`].
//!
//! Most engines' own sweeps iterate on support points: their normals are off by degrees, they can miss a large box, and they
//! are slow on meshes. Here boxes, triangles and capsules have closed forms, and other convex shapes are worked out in double
//! precision. The crate needs no engine and no `std`, and a cast allocates nothing.
//!
//! A [`MotionTracker`] gives a velocity to what a game moves by its pose.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod aabb;
mod casts;
mod closest;
mod contact;
mod convex;
mod glide;
mod heightfield;
mod mesh;
mod patch;
mod shape;
mod source;
mod sweep;
mod tracker;
mod voxels;
mod water;

pub use aabb::{Aabb, Region};
pub use casts::{cast_marked, cast_ray, cast_shape, find_contacts, find_overlaps, with_cache};
pub use glide::{Glide, Stride, Timing};
pub use heightfield::Heightfield;
pub use mesh::{Mesh, TriangleMesh};
pub use patch::MeshCache;
pub use shape::{Isometry, Shape, Solid, isometry};
pub use source::{Filter, Piece, ShapeSource};
pub use tracker::{MotionTracker, Placement};
pub use voxels::Voxels;
