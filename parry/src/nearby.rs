//! Keeps the triangles around one character.

/// Defines `Nearby` and `for_each_triangle`, as a part of [`define_sweep_shape!`](crate::define_sweep_shape).
#[macro_export]
macro_rules! define_nearby {
    ($parry:ident) => {
        /// How far a character goes before it gathers anew, and how far past its collider casts reach, in radii.
        const ROAMING: f32 = 2.5;
        const REACH: f32 = 1.5;
        /// Of more triangles than this, a mesh's own tree is the quicker.
        const MOST_TRIANGLES: usize = 256;

        /// The parts of meshes around one character. It only saves time, and cannot go stale: a patch is in the frame of
        /// its mesh, and Parry copies a mesh that is changed while anything else points to it.
        #[derive(Debug, Default)]
        pub struct Nearby {
            center: Vector,
            roaming: f32,
            meshes: Vec<(std::sync::Weak<dyn Shape>, $crate::Patch)>,
        }

        impl Nearby {
            /// Whether it was gathered near enough to a character at `center`.
            pub fn serves(&self, center: Vector) -> bool {
                (center - self.center).iter().all(|part| part.abs() < self.roaming)
            }

            /// Gathers anew around a collider with these `bounds`, on a body at `center`. `search` is given a box, and
            /// offers each shape that may lie in it.
            pub fn gather(
                &mut self,
                center: Vector,
                bounds: Aabb,
                search: impl FnOnce([Vector; 2], &mut dyn FnMut(&$parry::shape::SharedShape, &Pose)),
            ) {
                let radius = bounds.half_extents().min_element();
                (self.center, self.roaming) = (center, ROAMING * radius);
                let bounds =
                    $crate::grown([bounds.mins, bounds.maxs].map(from_parry), (ROAMING + REACH) * radius);
                let mut count = 0;
                search(bounds, &mut |shape, pose| {
                    let Some(mesh) = shape.as_trimesh() else { return };
                    let owner = std::sync::Arc::downgrade(&shape.0);
                    if count == self.meshes.len() {
                        self.meshes.push((owner.clone(), $crate::Patch::default()));
                    }
                    self.meshes[count].0 = owner;
                    let local = to_aabb(bounds).transform_by(&pose.inverse());
                    count += usize::from(fill(
                        &mut self.meshes[count].1,
                        mesh,
                        [local.mins, local.maxs].map(from_parry),
                    ));
                });
                self.meshes.truncate(count);
            }
        }

        /// Returns whether `patch` could take all of `mesh` that is in `bounds`.
        fn fill(patch: &mut $crate::Patch, mesh: &TriMesh, bounds: [Vector; 2]) -> bool {
            patch.reset(bounds);
            for_each_leaf_node(mesh.bvh(), bounds, |index, node| {
                patch.push(
                    index,
                    corners_of(&mesh.triangle(index)),
                    [node.mins(), node.maxs()].map(from_parry),
                );
                if patch.count() <= MOST_TRIANGLES {
                    TraversalAction::Continue
                } else {
                    TraversalAction::EarlyExit
                }
            });
            patch.count() <= MOST_TRIANGLES
        }

        /// Calls `visit` with each triangle that may lie in a box, in the same order whether it is `nearby` or not.
        #[inline]
        fn for_each_triangle(
            mesh: &TriMesh,
            nearby: Option<&Nearby>,
            bounds: [Vector; 2],
            mut visit: impl FnMut(u32, [Vector; 3]),
        ) {
            let mut meshes = nearby.into_iter().flat_map(|nearby| &nearby.meshes);
            match meshes
                .find(|(owner, patch)| std::ptr::addr_eq(owner.as_ptr(), mesh) && patch.covers(bounds))
            {
                Some((_, patch)) => patch.for_each(bounds, visit),
                None => for_each_leaf(mesh.bvh(), bounds, &mut |index| {
                    visit(index, corners_of(&mesh.triangle(index)))
                }),
            }
        }
    };
}
