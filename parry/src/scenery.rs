//! Builds the conformance kit's shapes from Parry's.

/// Defines `build_shape(shape)` for the Parry that is in scope as `parry`. It gives the shape and its margin.
#[macro_export]
macro_rules! define_build_shape {
    ($parry:ident, $kit:ident) => {
        fn build_shape(shape: &$kit::Shape) -> $crate::core::Result<($parry::shape::SharedShape, f32)> {
            use $crate::core::Error;
            use $kit::Shape;
            use $parry::math::{IVector, Pose, Vector};
            use $parry::shape::{SharedShape, TriMeshFlags};

            let points =
                |points: &[[f32; 3]]| points.iter().copied().map(Vector::from_array).collect::<Vec<_>>();
            let mesh = |mesh: &$kit::Mesh, flags| {
                SharedShape::trimesh_with_flags(points(&mesh.vertices), mesh.triangles.clone(), flags)
                    .map_err(|_| Error::Backend("the engine refused the mesh"))
            };
            let built = match shape {
                &Shape::Box([x, y, z]) => SharedShape::cuboid(x, y, z),
                &Shape::Ball(radius) => SharedShape::ball(radius),
                &Shape::RoundBox([x, y, z], radius) => {
                    SharedShape::round_cuboid(x - radius, y - radius, z - radius, radius)
                }
                &Shape::Cylinder { radius, half_height } => SharedShape::cylinder(half_height, radius),
                Shape::Hull(corners) => SharedShape::convex_hull(&points(corners))
                    .ok_or(Error::Backend("the engine refused the hull"))?,
                Shape::Mesh(two_sided) => mesh(two_sided, TriMeshFlags::empty())?,
                Shape::OneSidedMesh(one_sided) => mesh(one_sided, TriMeshFlags::FIX_INTERNAL_EDGES)?,
                Shape::Heightfield($kit::Heightfield { heights, size: [x, z] }) => {
                    let columns = heights.first().map_or(0, Vec::len);
                    let grid = $parry::utils::Array2::from_fn(heights.len(), columns, |z, x| heights[z][x]);
                    SharedShape::heightfield(grid, Vector::new(*x, 1.0, *z))
                }
                Shape::Voxels { size, cells } => {
                    let cells: Vec<_> = cells.iter().copied().map(IVector::from_array).collect();
                    SharedShape::voxels(Vector::from_array(*size), &cells)
                }
                Shape::Compound(parts) => {
                    let part = |(at, part): &([f32; 3], Shape)| {
                        Ok((Pose::from_translation(Vector::from_array(*at)), build_shape(part)?.0))
                    };
                    SharedShape::compound(parts.iter().map(part).collect::<$crate::core::Result<_>>()?)
                }
                Shape::WithMargin(inner, margin) => return Ok((build_shape(inner)?.0, *margin)),
                _ => return Err(Error::Unsupported("this shape")),
            };
            Ok((built, 0.0))
        }
    };
}
