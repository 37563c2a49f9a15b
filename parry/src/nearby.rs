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
        /// How far ahead of a character that has walked on the new place is centred, as a share of how far it may go.
        const LEAD: f32 = 0.75;

        /// The parts of meshes around one character. It only saves time, and cannot go stale: a patch is in the frame of
        /// its mesh, and Parry copies a mesh that is changed while anything else points to it.
        #[derive(Debug, Default)]
        pub struct Nearby {
            center: Vector,
            roaming: f32,
            /// Most characters are near one mesh, which is then a cache miss nearer.
            first: Piece,
            others: Vec<Piece>,
        }

        #[derive(Debug, Default)]
        struct Piece {
            /// Only its address is ever read.
            mesh: Option<std::panic::AssertUnwindSafe<std::sync::Weak<dyn Shape>>>,
            patch: $crate::Patch,
        }

        impl Piece {
            fn is_of(&self, shape: &dyn Shape) -> bool {
                self.mesh.as_ref().is_some_and(|mesh| std::ptr::addr_eq(mesh.as_ptr(), shape))
            }
        }

        impl Nearby {
            /// Whether it was gathered near enough to a character at `center`.
            pub fn serves(&self, center: Vector) -> bool {
                (center - self.center).iter().all(|part| part.abs() < self.roaming)
            }

            /// Whether `shape` is the first mesh that was gathered, and so has not changed since.
            #[allow(dead_code, reason = "not every engine asks")]
            pub fn starts_with(&self, shape: &dyn Shape) -> bool {
                self.first.is_of(shape)
            }

            /// Gathers anew around a collider with these `bounds`, on a body at `center`. `search` is given a box, and
            /// offers each shape that may lie in it.
            pub fn gather(
                &mut self,
                center: Vector,
                bounds: Aabb,
                search: impl FnOnce([Vector; 2], &mut dyn FnMut(&$parry::shape::SharedShape, &Pose)),
            ) {
                let (radius, walked) = (bounds.half_extents().min_element(), center - self.center);
                let lead = walked.map(|part| part.clamp(-self.roaming, self.roaming)) * LEAD;
                (self.center, self.roaming) = (center + lead, ROAMING * radius);
                let bounds = [bounds.mins, bounds.maxs].map(|corner| from_parry(corner) + lead);
                let (bounds, mut count) = ($crate::grown(bounds, (ROAMING + REACH) * radius), 0);
                self.first.mesh = None;
                search(bounds, &mut |shape, pose| {
                    let Some(mesh) = shape.as_trimesh() else { return };
                    self.others.resize_with(self.others.len().max(count), Piece::default);
                    let piece = count.checked_sub(1).map_or(&mut self.first, |index| &mut self.others[index]);
                    let local = to_aabb(bounds).transform_by(&pose.inverse());
                    if fill(&mut piece.patch, mesh, [local.mins, local.maxs].map(from_parry)) {
                        piece.mesh = Some(std::panic::AssertUnwindSafe(std::sync::Arc::downgrade(&shape.0)));
                        count += 1;
                    }
                });
                self.others.truncate(count.saturating_sub(1));
            }

            #[inline]
            fn patch_of(&self, mesh: &TriMesh, bounds: [Vector; 2]) -> Option<&$crate::Patch> {
                let has = |piece: &&Piece| piece.is_of(mesh) && piece.patch.covers(bounds);
                Some(&Some(&self.first).filter(has).or_else(|| self.others.iter().find(has))?.patch)
            }
        }

        /// Returns whether `patch` could take all of `mesh` that is in `bounds`.
        fn fill(patch: &mut $crate::Patch, mesh: &TriMesh, bounds: [Vector; 2]) -> bool {
            patch.reset(bounds);
            for_each_leaf_node(mesh.bvh(), bounds, &mut |index, _| {
                patch.push(index, corners_of(&mesh.triangle(index)));
                if patch.count() <= MOST_TRIANGLES {
                    TraversalAction::Continue
                } else {
                    TraversalAction::EarlyExit
                }
            });
            patch.count() <= MOST_TRIANGLES
        }

        /// Calls `visit` with each triangle whose box overlaps this one, in the same order whether it is `nearby` or not.
        #[inline]
        fn for_each_triangle(
            mesh: &TriMesh,
            nearby: Option<&Nearby>,
            bounds: [Vector; 2],
            mut visit: impl FnMut(u32, [Vector; 3]),
        ) {
            let mut visit = |index, corners| {
                if $crate::overlap($crate::bounds_of(corners), bounds) {
                    visit(index, corners);
                }
            };
            match nearby.and_then(|nearby| nearby.patch_of(mesh, bounds)) {
                Some(patch) => patch.for_each(bounds, visit),
                None => for_each_leaf(mesh.bvh(), bounds, &mut |index| {
                    visit(index, corners_of(&mesh.triangle(index)))
                }),
            }
        }
    };
}
