//! A sweep made of rays, for backends that have nothing else.
//!
//! A bundle of rays finds the faces in the shape's way. Where the shape would meet each face's
//! plane is then plain geometry, and one more ray tells whether the face reaches that far. If it
//! does not, the shape meets its edge, which is found by halving.

use arrayvec::ArrayVec;

use crate::{Feature, Hit, Ray, Result, Sweep, Vector, math};

/// Rays around the rim of each sphere of the shape.
const RIM_RAYS: u8 = 8;
/// How far out the rim's rays run, as a share of the radius.
const RIM: f32 = 0.97;
/// Faces that are looked into for one sweep.
const MAX_FACES: usize = 6;
/// Halvings in the search for an edge: they find it to a 500th of the distance searched.
const HALVINGS: usize = 9;
/// How far off a face a ray starts to feel for it, as a share of the radius.
const STAND_OFF: f32 = 0.01;
/// Normals nearer than this cosine belong to one face.
const SAME_FACE: f32 = 0.999;

type CastRay<'a> = &'a dyn Fn(&Ray) -> Result<Option<Hit>>;

pub(super) fn cast(cast_ray: CastRay<'_>, sweep: &Sweep) -> Result<Option<Hit>> {
    sweep.validate()?;
    let search = Search { cast_ray, sweep };
    let mut first: Option<Hit> = None;
    for face in search.faces()? {
        let hit = search.meet(&face)?.filter(|hit| hit.distance <= sweep.path.length);
        if hit.is_some_and(|hit| first.is_none_or(|first| hit.distance < first.distance)) {
            first = hit;
        }
    }
    Ok(first)
}

struct Search<'a> {
    cast_ray: CastRay<'a>,
    sweep: &'a Sweep,
}

impl Search<'_> {
    fn ray(&self, origin: Vector, direction: Vector, length: f32) -> Result<Option<Hit>> {
        let hit = (self.cast_ray)(&Ray { origin, direction, length, ..self.sweep.path })?;
        Ok(hit.filter(|hit| hit.distance > 0.0 && hit.normal.dot(&direction) < 0.0))
    }

    /// One hit on each face that lies in the shape's way.
    fn faces(&self) -> Result<ArrayVec<Hit, MAX_FACES>> {
        let Sweep { path, radius, half_axis } = *self.sweep;
        let side = math::unit(math::across(half_axis, path.direction));
        let side = side.unwrap_or_else(|| math::perpendicular(path.direction));
        let other_side = path.direction.cross(&side);
        let spheres: &[f32] = if self.sweep.is_sphere() { &[0.0] } else { &[-1.0, 0.0, 1.0] };
        let mut faces = ArrayVec::<Hit, MAX_FACES>::new();
        for center in spheres.iter().map(|&along| path.origin + half_axis * along) {
            let mut look = |origin, direction, length| {
                let hit = self.ray(origin, direction, length)?;
                if let Some(hit) = hit.filter(|hit| !faces.iter().any(|face| self.lies_on(face, hit))) {
                    // With more faces than this about, the rest are left to the solver.
                    let _ = faces.try_push(hit);
                }
                Ok(())
            };
            look(center, path.direction, path.length + radius)?;
            for turn in 0..RIM_RAYS {
                let angle = core::f32::consts::TAU * f32::from(turn) / f32::from(RIM_RAYS);
                let out = (side * libm::cosf(angle) + other_side * libm::sinf(angle)) * radius;
                look(center + out * RIM, path.direction, path.length + radius)?;
                look(center + out * (RIM / 3.0), path.direction, path.length + radius)?;
            }
        }
        Ok(faces)
    }

    fn lies_on(&self, face: &Hit, hit: &Hit) -> bool {
        let off_plane = (hit.point - face.point).dot(&face.normal).abs();
        hit.normal.dot(&face.normal) > SAME_FACE && off_plane <= STAND_OFF * self.sweep.radius
    }

    /// Whether `face` reaches to `point`, which lies in its plane.
    fn reaches(&self, face: &Hit, point: Vector) -> Result<bool> {
        let stand_off = STAND_OFF * self.sweep.radius;
        let hit = self.ray(point + face.normal * stand_off, -face.normal, 2.0 * stand_off)?;
        Ok(hit.is_some_and(|hit| self.lies_on(face, &hit)))
    }

    /// The last point of `face` on the way from `on`, which is on it, to `goal`.
    fn slide(&self, face: &Hit, mut on: Vector, mut goal: Vector) -> Result<Vector> {
        if self.reaches(face, goal)? {
            return Ok(goal);
        }
        for _ in 0..HALVINGS {
            let middle = (on + goal) / 2.0;
            if self.reaches(face, middle)? { on = middle } else { goal = middle }
        }
        Ok(on)
    }

    /// Where the shape first touches `face` or its edge.
    fn meet(&self, face: &Hit) -> Result<Option<Hit>> {
        let Sweep { path, radius, half_axis } = *self.sweep;
        let lean = half_axis.dot(&face.normal);
        let end = if lean.abs() > STAND_OFF * radius {
            path.origin - half_axis * lean.signum()
        } else {
            self.nearest_on_axis(path.origin, face.point)
        };
        let height = (end - face.point).dot(&face.normal);
        let distance = ((radius - height) / path.direction.dot(&face.normal)).max(0.0);
        let center = end + path.direction * distance;
        let contact = face.point + math::across(center - face.point, face.normal);
        if self.reaches(face, contact)? {
            return Ok(Some(Hit { distance, point: contact, feature: Feature::Face, ..*face }));
        }
        let edge = self.edge_point(face, contact)?;
        Ok(self.meet_point(edge).map(|(distance, normal)| Hit {
            distance,
            point: edge,
            normal,
            feature: Feature::Edge,
            ..*face
        }))
    }

    /// The point of `face` that is nearest to `goal`, which lies in its plane but off it.
    fn edge_point(&self, face: &Hit, goal: Vector) -> Result<Vector> {
        let first = self.slide(face, face.point, goal)?;
        // A second point on the edge gives its line, and so the foot of the perpendicular.
        let aside = face.normal.cross(&(goal - face.point)) / 4.0;
        let second = self.slide(face, face.point, goal + aside)?;
        let Some(along) = math::unit(second - first) else { return Ok(first) };
        let foot = first + along * (goal - first).dot(&along);
        let inward = math::unit(foot - goal).unwrap_or_default() * (STAND_OFF * self.sweep.radius);
        Ok(if self.reaches(face, foot + inward)? { foot } else { first })
    }

    fn nearest_on_axis(&self, center: Vector, point: Vector) -> Vector {
        math::split(self.sweep.half_axis)
            .map_or(center, |(axis, half)| center + axis * (point - center).dot(&axis).clamp(-half, half))
    }

    /// How far the shape goes before it touches `point`, and the normal there.
    fn meet_point(&self, point: Vector) -> Option<(f32, Vector)> {
        let Sweep { path, radius, .. } = *self.sweep;
        let offset = point - self.nearest_on_axis(path.origin, point);
        let ahead = offset.dot(&path.direction);
        let depth_squared = radius * radius - math::across(offset, path.direction).norm_squared();
        if ahead <= 0.0 || depth_squared < 0.0 {
            return None;
        }
        let distance = (ahead - libm::sqrtf(depth_squared)).max(0.0);
        Some((distance, math::unit(path.direction * distance - offset)?))
    }
}
