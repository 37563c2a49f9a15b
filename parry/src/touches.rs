//! Picks the contacts for each of Parry's shapes.

/// Defines `touch_shape`, as a part of [`define_sweep_shape!`](crate::define_sweep_shape).
#[macro_export]
macro_rules! define_touches {
    () => {
        fn touch_shape(
            Solid { shape, pose, margin, nearby }: Solid<'_>,
            query: &ContactQuery,
            found: &mut dyn FnMut(CapsuleContact),
        ) {
            let turn_back = |vector| turned(pose.rotation.inverse(), vector);
            let ((shape, rounding), mut local) = (bare(shape), *query);
            local.center = turn_back(query.center - from_parry(pose.translation));
            local.half_axis = turn_back(query.half_axis);
            local.radius += margin + rounding;
            let mut offer = |contact: Option<CapsuleContact>| {
                if let Some(mut contact) = contact {
                    let point = contact.point + contact.normal * (margin + rounding);
                    contact.point = from_parry(pose * to_parry(point));
                    contact.normal = from_parry(pose.rotation * to_parry(contact.normal));
                    found(contact);
                }
            };
            let (near, bounds) = (Proximity(local), local.bounds());
            let face = |face: &Triangle| near.with_triangle(corners_of(face));
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => for_each_triangle(mesh, nearby, bounds, |index, triangle| {
                    let contact = near.with_triangle(triangle);
                    offer(contact.filter(|it| holds(mesh.triangle_normal_constraints(index), it.normal)));
                }),
                TypedShape::HeightField(field) => {
                    for_each_face(field, bounds, &mut |index, triangle| {
                        let contact = face(triangle);
                        offer(
                            contact.filter(|it| holds(field.triangle_normal_constraints(index), it.normal)),
                        );
                    });
                }
                TypedShape::Compound(compound) => for_each_leaf(compound.bvh(), bounds, &mut |index| {
                    let (pose, part) = &compound.shapes()[index as usize];
                    let part = Solid { shape: part.as_ref(), pose, margin: 0.0, nearby };
                    part.touch(&local, &mut |contact| offer(Some(contact)));
                }),
                TypedShape::Voxels(voxels) => for_each_voxel(voxels, bounds, &mut |center, half_extents| {
                    offer(near.with_voxel(center, half_extents));
                }),
                TypedShape::ConvexPolyhedron(_) | TypedShape::Cylinder(_) | TypedShape::Cone(_) => {
                    let way_out = || way_out(shape, local.center, local.half_axis);
                    offer(
                        shape
                            .as_support_map()
                            .and_then(|convex| near.with_convex(&support_of(convex), way_out)),
                    );
                }
                TypedShape::Cuboid(cuboid) => offer(near.with_box(from_parry(cuboid.half_extents))),
                TypedShape::Ball(ball) => offer(near.with_capsule([Vector::zeros(); 2], ball.radius)),
                TypedShape::Capsule(other) => offer(near.with_capsule(ends_of(&other.segment), other.radius)),
                TypedShape::Segment(segment) => offer(near.with_capsule(ends_of(segment), 0.0)),
                TypedShape::Triangle(triangle) => offer(face(triangle)),
                TypedShape::HalfSpace(ground) => offer(near.with_half_space(from_parry(ground.normal))),
                TypedShape::Polyline(line) => for_each_leaf(line.bvh(), bounds, &mut |index| {
                    offer(near.with_capsule(ends_of(&line.segment(index)), 0.0));
                }),
                _ => {
                    let found =
                        axis_with_parry(shape, local.center, local.half_axis, local.radius + local.margin);
                    offer(found.map(|(point, normal, apart)| {
                        CapsuleContact::new(point, normal, apart - local.radius)
                    }));
                }
            }
        }
    };
}
