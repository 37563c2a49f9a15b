//! One of Parry's shapes in its place, and the sweep that suits it.

/// Defines `Solid`, with its sweep and its contacts, for the Parry that is in scope as `parry`.
#[macro_export]
macro_rules! define_sweep_shape {
    ($parry:ident) => {
        use $crate::core::{CapsuleContact, ContactQuery, Vector};
        use $crate::{Impact, Mover, Proximity};
        use $parry::bounding_volume::Aabb;
        use $parry::math::{Pose, Rotation, Vector as ParryVector};
        use $parry::partitioning::{Bvh, TraversalAction};
        use $parry::query::details::NormalConstraints;
        use $parry::query::{Ray, ShapeCastOptions, cast_shapes, contact};
        use $parry::shape::{
            Capsule, HeightField, Segment, Shape, SupportMap, TriMesh, Triangle, TrianglePseudoNormals,
            TypedShape, Voxels,
        };

        $crate::define_nearby!($parry);
        $crate::define_parts!();
        $crate::define_touches!();

        /// A thinner margin, in metres, is lost in rounding.
        const THINNEST_MARGIN: f32 = 1e-4;
        /// How far off an engine's own measure of a gap can be, as a share of the reach of its contacts.
        const REACH_SLACK: f32 = 0.025;

        fn to_parry(vector: Vector) -> ParryVector {
            ParryVector::from_array(vector.into())
        }

        fn from_parry(vector: ParryVector) -> Vector {
            vector.to_array().into()
        }

        fn to_aabb([min, max]: [Vector; 2]) -> Aabb {
            Aabb::new(to_parry(min), to_parry(max))
        }

        fn corners_of(face: &Triangle) -> [Vector; 3] {
            [face.a, face.b, face.c].map(from_parry)
        }

        fn ends_of(segment: &Segment) -> [Vector; 2] {
            [segment.a, segment.b].map(from_parry)
        }

        fn support_of(shape: &dyn SupportMap) -> impl Fn(Vector) -> Vector {
            |way| from_parry(shape.local_support_point(to_parry(way)))
        }

        /// A shape without its rounding, and the radius of that.
        fn bare(shape: &dyn Shape) -> (&dyn Shape, f32) {
            match shape.as_typed_shape() {
                TypedShape::RoundCuboid(round) => (&round.inner_shape, round.border_radius),
                TypedShape::RoundTriangle(round) => (&round.inner_shape, round.border_radius),
                TypedShape::RoundCylinder(round) => (&round.inner_shape, round.border_radius),
                TypedShape::RoundCone(round) => (&round.inner_shape, round.border_radius),
                TypedShape::RoundConvexPolyhedron(round) => (&round.inner_shape, round.border_radius),
                _ => (shape, 0.0),
            }
        }

        /// Whether the solver keeps a contact with this normal. `FIX_INTERNAL_EDGES` drops those from behind.
        fn holds(limits: Option<TrianglePseudoNormals>, normal: Vector) -> bool {
            limits.is_none_or(|limits| limits.project_local_normal(to_parry(normal)).is_some())
        }

        /// A shape in its place, grown by a margin as the solver sees it. Questions and answers are in the frame in which
        /// it has that pose.
        #[derive(Clone, Copy)]
        pub struct Solid<'a> {
            pub shape: &'a dyn Shape,
            pub pose: &'a Pose,
            pub margin: f32,
            pub nearby: Option<&'a Nearby>,
        }

        impl Solid<'_> {
            pub fn sweep(self, mover: &Mover) -> Option<Impact> {
                sweep_shape(self, mover)
            }

            /// Where a ray enters it as water, which a mesh or a heightfield has an inside for too.
            pub fn enter_water(self, ray: &Mover) -> Option<Impact> {
                let Aabb { mins, maxs } = self.shape.compute_local_aabb();
                let (local, bounds) = (into_frame(self.pose, ray), [mins, maxs].map(from_parry));
                let hit = match self.shape.as_typed_shape() {
                    TypedShape::TriMesh(mesh) => local.against_water(bounds, &|corners, visit| {
                        for_each_triangle(mesh, None, corners, |_, triangle| visit(triangle));
                    }),
                    TypedShape::HeightField(field) => local.against_water(bounds, &|corners, visit| {
                        for_each_face(field, corners, &mut |_, face| visit(corners_of(face)));
                    }),
                    _ => return self.sweep(ray),
                };
                hit.map(|hit| out_of_frame(self.pose, hit))
            }

            pub fn touch(self, query: &ContactQuery, found: &mut dyn FnMut(CapsuleContact)) {
                touch_shape(self, query, found);
            }

            /// Whether a `capsule` at `pose` is sure to be further away than the `reach` of an engine's contacts.
            pub fn is_beyond(self, reach: f32, capsule: &Capsule, pose: &Pose) -> bool {
                let [a, b] = ends_of(&capsule.segment).map(|end| turned(pose.rotation, end));
                let center = from_parry(pose.translation) + (a + b) / 2.0;
                let rounding = REACH_SLACK * reach + 4.0 * f32::EPSILON * center.abs().max();
                let query = ContactQuery::new(center, capsule.radius, (b - a) / 2.0, reach + rounding);
                let mut is_beyond = !matches!(self.shape.as_typed_shape(), TypedShape::Custom(_));
                self.touch(&query, &mut |_| is_beyond = false);
                is_beyond
            }
        }

        /// Most scenery is not turned at all. The sum makes 0 of −0, as a turn does.
        #[inline]
        fn turned(rotation: Rotation, vector: Vector) -> Vector {
            if rotation == Rotation::IDENTITY {
                vector + Vector::zeros()
            } else {
                from_parry(rotation * to_parry(vector))
            }
        }

        #[inline(always)]
        fn into_frame(pose: &Pose, mover: &Mover) -> Mover {
            let turn_back = |vector| turned(pose.rotation.inverse(), vector);
            Mover {
                origin: turn_back(mover.origin - from_parry(pose.translation)),
                half_axis: turn_back(mover.half_axis),
                direction: turn_back(mover.direction),
                ..*mover
            }
        }

        #[inline(always)]
        fn out_of_frame(pose: &Pose, hit: Impact) -> Impact {
            let point = turned(pose.rotation, hit.point) + from_parry(pose.translation);
            Impact { point, normal: turned(pose.rotation, hit.normal), ..hit }
        }

        fn sweep_shape(Solid { shape, pose, margin, nearby }: Solid<'_>, mover: &Mover) -> Option<Impact> {
            let (local, (inner, rounding)) = (into_frame(pose, mover), bare(shape));
            let hit = if margin + rounding < THINNEST_MARGIN {
                sweep_local(inner, nearby, &local)?
            } else if local.is_ray()
                && shape.is_convex()
                && shape.contains_local_point(to_parry(local.origin))
            {
                Impact::new(0.0, local.origin, -local.direction)
            } else {
                local.against_grown(margin + rounding, |fatter| sweep_local(inner, nearby, fatter))?
            };
            Some(out_of_frame(pose, hit))
        }

        fn sweep_local(shape: &dyn Shape, nearby: Option<&Nearby>, mover: &Mover) -> Option<Impact> {
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh)
                    if mover.is_short()
                        || !mover.is_ray()
                        || mesh.triangle_normal_constraints(0).is_some() =>
                {
                    mover.against_parts(|corners, nearest| {
                        for_each_triangle(mesh, nearby, corners, |index, triangle| {
                            nearest.test(|mover| {
                                let hit = mover.against_triangle(triangle)?;
                                holds(mesh.triangle_normal_constraints(index), hit.normal).then_some(hit)
                            });
                        });
                    })
                }
                TypedShape::HeightField(field)
                    if mover.is_short() || !mover.is_ray() || !field.flags().is_empty() =>
                {
                    mover.against_parts(|corners, nearest| {
                        for_each_face(field, corners, &mut |index, face| {
                            nearest.test(|mover| {
                                let hit = mover.against_triangle(corners_of(face))?;
                                holds(field.triangle_normal_constraints(index), hit.normal).then_some(hit)
                            });
                        });
                    })
                }
                TypedShape::Compound(compound) => mover.against_parts(|corners, nearest| {
                    for_each_leaf(compound.bvh(), corners, &mut |index| {
                        let (pose, part) = &compound.shapes()[index as usize];
                        nearest.test(|mover| {
                            Solid { shape: part.as_ref(), pose, margin: 0.0, nearby }.sweep(mover)
                        });
                    });
                }),
                TypedShape::Voxels(voxels) => mover.against_parts(|corners, nearest| {
                    for_each_voxel(voxels, corners, &mut |center, half_extents| {
                        nearest.test(|mover| mover.against_voxel(center, half_extents));
                    });
                }),
                TypedShape::ConvexPolyhedron(_) | TypedShape::Cylinder(_) | TypedShape::Cone(_) => mover
                    .against_convex(&support_of(shape.as_support_map()?), || {
                        way_out(shape, mover.origin, mover.half_axis)
                    }),
                _ if mover.is_ray() => ray_with_parry(shape, mover),
                TypedShape::Cuboid(cuboid) => mover.against_box(from_parry(cuboid.half_extents)),
                TypedShape::Ball(ball) => mover.against_capsule([Vector::zeros(); 2], ball.radius),
                TypedShape::Capsule(other) => mover.against_capsule(ends_of(&other.segment), other.radius),
                TypedShape::Segment(segment) => mover.against_capsule(ends_of(segment), 0.0),
                TypedShape::Triangle(face) => mover.against_triangle(corners_of(face)),
                TypedShape::HalfSpace(ground) => mover.against_half_space(from_parry(ground.normal)),
                TypedShape::Polyline(line) => mover.against_parts(|corners, nearest| {
                    for_each_leaf(line.bvh(), corners, &mut |index| {
                        nearest.test(|mover| mover.against_capsule(ends_of(&line.segment(index)), 0.0));
                    });
                }),
                _ => sweep_with_parry(shape, mover),
            }
        }

        /// The nearest point, the normal and the distance. It asks about the bare axis: Parry's answer for a round
        /// shape can be decimetres off.
        fn axis_with_parry(
            shape: &dyn Shape,
            center: Vector,
            half_axis: Vector,
            reach: f32,
        ) -> Option<(Vector, Vector, f32)> {
            let axis = Capsule::new(to_parry(-half_axis), to_parry(half_axis), 0.0);
            let pose = Pose::from_translation(to_parry(center));
            let found = contact(&Pose::IDENTITY, shape, &pose, &axis, reach).ok()??;
            Some((from_parry(found.point1), from_parry(found.normal1), found.dist))
        }

        fn way_out(shape: &dyn Shape, center: Vector, half_axis: Vector) -> Option<(Vector, Vector)> {
            axis_with_parry(shape, center, half_axis, 1.0).map(|(point, normal, _)| (point, normal))
        }

        fn ray_with_parry(shape: &dyn Shape, mover: &Mover) -> Option<Impact> {
            let ray = Ray::new(to_parry(mover.origin), to_parry(mover.direction));
            let hit = shape.cast_local_ray_and_get_normal(&ray, mover.length, true)?;
            // From inside a solid the normal can be zero or NaN.
            let normal = from_parry(hit.normal.try_normalize().unwrap_or(-ray.dir));
            Some(Impact::new(hit.time_of_impact, from_parry(ray.point_at(hit.time_of_impact)), normal))
        }

        fn sweep_with_parry(shape: &dyn Shape, mover: &Mover) -> Option<Impact> {
            let capsule = Capsule::new(to_parry(-mover.half_axis), to_parry(mover.half_axis), mover.radius);
            let (start, direction) =
                (Pose::from_translation(to_parry(mover.origin)), to_parry(mover.direction));
            let options = ShapeCastOptions {
                stop_at_penetration: false,
                ..ShapeCastOptions::with_max_time_of_impact(mover.length)
            };
            let hit =
                cast_shapes(&Pose::IDENTITY, ParryVector::ZERO, shape, &start, direction, &capsule, options)
                    .ok()??;
            Some(Impact::new(hit.time_of_impact, from_parry(hit.witness1), from_parry(hit.normal1)))
        }
    };
}
