//! Finds the parts of a tree, a heightfield or voxels that lie in a box.

/// Defines a `for_each` for each, as a part of [`define_sweep_shape!`](crate::define_sweep_shape).
#[macro_export]
macro_rules! define_parts {
    () => {
        /// Parry finds no cell for a box of no width on the line between two.
        fn for_each_face(field: &HeightField, bounds: [Vector; 2], visit: &mut dyn FnMut(u32, &Triangle)) {
            let slack = from_parry(field.scale()).abs() * 1e-6;
            let bounds = to_aabb([bounds[0] - slack, bounds[1] + slack]);
            field.map_elements_in_local_aabb(&bounds, &mut |index, face: &Triangle| visit(index, face));
        }

        /// Calls `visit` with each leaf that overlaps a box. It is faster than Parry's iterator.
        pub fn for_each_leaf(tree: &Bvh, bounds: [Vector; 2], visit: &mut dyn FnMut(u32)) {
            for_each_leaf_node(tree, bounds, &mut |index, _| {
                visit(index);
                TraversalAction::Continue
            });
        }

        /// The same with the leaf's box, until `visit` ends it.
        pub fn for_each_leaf_node(
            tree: &Bvh,
            bounds: [Vector; 2],
            visit: &mut dyn FnMut(u32, [Vector; 2]) -> TraversalAction,
        ) {
            tree.traverse(|node| {
                let own = [node.mins(), node.maxs()].map(from_parry);
                if !$crate::overlap(own, bounds) {
                    return TraversalAction::Prune;
                }
                node.leaf_data().map_or(TraversalAction::Continue, |index| visit(index, own))
            });
        }

        /// Calls `visit` with the centre and the half extents of each voxel in a box.
        fn for_each_voxel(voxels: &Voxels, bounds: [Vector; 2], visit: &mut dyn FnMut(Vector, Vector)) {
            let half_extents = from_parry(voxels.voxel_size()).abs() / 2.0;
            let bounds = to_aabb([bounds[0] - half_extents / 2.0, bounds[1] + half_extents / 2.0]);
            for voxel in
                voxels.voxels_intersecting_local_aabb(&bounds).filter(|voxel| !voxel.state.is_empty())
            {
                visit(from_parry(voxel.center), half_extents);
            }
        }
    };
}
