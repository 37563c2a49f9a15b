//! Picks the sweep and the contacts for each of Parry's shapes.

/// Defines `sweep_shape(shape, pose, mover)` and `touch_shape(shape, pose, query, found)` for the Parry
/// that is in scope as `parry`. Questions and answers are in the frame in which the shape has that pose.
#[macro_export]
macro_rules! define_sweep_shape {
    ($parry:ident) => {
        use $crate::core::{CapsuleContact, ContactQuery, Hit, Vector};
        use $crate::{Mover, Proximity};
        use $parry::bounding_volume::Aabb;
        use $parry::math::{Pose, Vector as ParryVector};
        use $parry::partitioning::{Bvh, TraversalAction};
        use $parry::query::{Ray, ShapeCastOptions, cast_shapes, contact};
        use $parry::shape::{Capsule, Shape, Triangle, TypedShape};

        fn to_parry(vector: Vector) -> ParryVector {
            ParryVector::from_array(vector.into())
        }

        fn from_parry(vector: ParryVector) -> Vector {
            vector.to_array().into()
        }

        /// Calls `visit` with each leaf that overlaps a box. It is faster than Parry's iterator.
        pub fn for_each_leaf(tree: &Bvh, [min, max]: [Vector; 2], visit: &mut dyn FnMut(u32)) {
            let (min, max) = (to_parry(min), to_parry(max));
            tree.traverse(|node| {
                let (low, high) = (node.mins(), node.maxs());
                // No branch for each axis: which one separates is as good as random.
                if (low.x > max.x)
                    | (high.x < min.x)
                    | (low.z > max.z)
                    | (high.z < min.z)
                    | (low.y > max.y)
                    | (high.y < min.y)
                {
                    return TraversalAction::Prune;
                }
                node.leaf_data().map(&mut *visit);
                TraversalAction::Continue
            });
        }

        pub fn sweep_shape(shape: &dyn Shape, pose: &Pose, mover: &Mover) -> Option<Hit> {
            let turn_back = |vector| from_parry(pose.rotation.inverse() * to_parry(vector));
            let local = Mover {
                origin: turn_back(mover.origin - from_parry(pose.translation)),
                half_axis: turn_back(mover.half_axis),
                direction: turn_back(mover.direction),
                ..*mover
            };
            let mut hit = sweep_local(shape, &local)?;
            hit.point = from_parry(pose * to_parry(hit.point));
            hit.normal = from_parry(pose.rotation * to_parry(hit.normal));
            Some(hit)
        }

        fn sweep_local(shape: &dyn Shape, mover: &Mover) -> Option<Hit> {
            let bounds = |[min, max]: [Vector; 2]| Aabb::new(to_parry(min), to_parry(max));
            let face = |mover: &Mover, face: &Triangle| {
                mover.against_triangle([face.a, face.b, face.c].map(from_parry))
            };
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) if mover.is_short() || !mover.is_ray() => {
                    mover.against_parts(|corners, nearest| {
                        for_each_leaf(mesh.bvh(), corners, &mut |index| {
                            nearest.test(|mover| face(mover, &mesh.triangle(index)))
                        });
                    })
                }
                _ if mover.is_ray() => ray_with_parry(shape, mover),
                TypedShape::Cuboid(cuboid) => mover.against_box(from_parry(cuboid.half_extents)),
                TypedShape::Ball(ball) => mover.against_capsule([Vector::zeros(); 2], ball.radius),
                TypedShape::Capsule(other) => {
                    mover.against_capsule([other.segment.a, other.segment.b].map(from_parry), other.radius)
                }
                TypedShape::Triangle(triangle) => face(mover, triangle),
                TypedShape::HeightField(field) => mover.against_parts(|corners, nearest| {
                    let mut test = |_, triangle: &Triangle| nearest.test(|mover| face(mover, triangle));
                    field.map_elements_in_local_aabb(&bounds(corners), &mut test);
                }),
                TypedShape::Compound(compound) => mover.against_parts(|corners, nearest| {
                    for_each_leaf(compound.bvh(), corners, &mut |index| {
                        let (pose, part) = &compound.shapes()[index as usize];
                        nearest.test(|mover| sweep_shape(part.as_ref(), pose, mover));
                    });
                }),
                _ => sweep_with_parry(shape, mover),
            }
        }

        pub fn touch_shape(
            shape: &dyn Shape,
            pose: &Pose,
            query: &ContactQuery,
            found: &mut dyn FnMut(CapsuleContact),
        ) {
            let turn_back = |vector| from_parry(pose.rotation.inverse() * to_parry(vector));
            let mut local = *query;
            local.center = turn_back(query.center - from_parry(pose.translation));
            local.half_axis = turn_back(query.half_axis);
            let mut offer = |contact: Option<CapsuleContact>| {
                if let Some(mut contact) = contact {
                    contact.point = from_parry(pose * to_parry(contact.point));
                    contact.normal = from_parry(pose.rotation * to_parry(contact.normal));
                    found(contact);
                }
            };
            let (near, [min, max]) = (Proximity(local), local.bounds());
            let face = |face: &Triangle| near.with_triangle([face.a, face.b, face.c].map(from_parry));
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    for_each_leaf(mesh.bvh(), [min, max], &mut |index| offer(face(&mesh.triangle(index))));
                }
                TypedShape::Cuboid(cuboid) => offer(near.with_box(from_parry(cuboid.half_extents))),
                TypedShape::Ball(ball) => offer(near.with_capsule([Vector::zeros(); 2], ball.radius)),
                TypedShape::Capsule(other) => {
                    offer(
                        near.with_capsule([other.segment.a, other.segment.b].map(from_parry), other.radius),
                    );
                }
                TypedShape::Triangle(triangle) => offer(face(triangle)),
                TypedShape::HeightField(field) => {
                    let bounds = Aabb::new(to_parry(min), to_parry(max));
                    field.map_elements_in_local_aabb(&bounds, &mut |_, triangle| offer(face(triangle)));
                }
                TypedShape::Compound(compound) => for_each_leaf(compound.bvh(), [min, max], &mut |index| {
                    let (pose, part) = &compound.shapes()[index as usize];
                    touch_shape(part.as_ref(), pose, &local, &mut |contact| offer(Some(contact)));
                }),
                _ => offer(touch_with_parry(shape, &local)),
            }
        }

        /// Asks about the bare axis: Parry's answer for a round shape can be decimetres off.
        fn touch_with_parry(shape: &dyn Shape, query: &ContactQuery) -> Option<CapsuleContact> {
            let axis = Capsule::new(to_parry(-query.half_axis), to_parry(query.half_axis), 0.0);
            let (pose, reach) = (Pose::from_translation(to_parry(query.center)), query.radius + query.margin);
            let found = contact(&Pose::IDENTITY, shape, &pose, &axis, reach).ok()??;
            Some(CapsuleContact::new(
                from_parry(found.point1),
                from_parry(found.normal1),
                found.dist - query.radius,
            ))
        }

        fn ray_with_parry(shape: &dyn Shape, mover: &Mover) -> Option<Hit> {
            let ray = Ray::new(to_parry(mover.origin), to_parry(mover.direction));
            let hit = shape.cast_local_ray_and_get_normal(&ray, mover.length, true)?;
            // From inside a solid the normal can be zero or NaN.
            let normal = from_parry(hit.normal.try_normalize().unwrap_or(-ray.dir));
            Some(Hit::new(hit.time_of_impact, from_parry(ray.point_at(hit.time_of_impact)), normal))
        }

        fn sweep_with_parry(shape: &dyn Shape, mover: &Mover) -> Option<Hit> {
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
            Some(Hit::new(hit.time_of_impact, from_parry(hit.witness1), from_parry(hit.normal1)))
        }
    };
}
