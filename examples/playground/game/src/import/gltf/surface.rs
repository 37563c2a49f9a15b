//! The corners and faces of one primitive of a mesh.

use draco_gltf::{Import, MeshIndex, PackedGeometry, PrimitiveIndex, PrimitiveMode};
use surefoot::Vector;
use surefoot::nalgebra::Matrix4;

use super::file::cause;
use super::numbers::Numbers;
use crate::Outcome;

pub struct Surface {
    pub corners: Vec<Vector>,
    /// Indices into `corners`.
    pub faces: Vec<[usize; 3]>,
    /// The four joints that each corner follows, and by how much.
    skin: Option<(Vec<usize>, Vec<[f32; 4]>)>,
}

impl Surface {
    pub fn all_of(mesh: usize, data: &Import) -> Outcome<Vec<Self>> {
        let count = data
            .document()
            .mesh(MeshIndex(mesh))
            .ok_or(format!("there is no mesh {mesh}"))?
            .primitive_count();
        let read = |index| data.read_primitive(PrimitiveIndex::new(MeshIndex(mesh), index)).map_err(cause);
        (0..count).map(|index| Self::new(&read(index)?)).collect()
    }

    /// `draco_gltf` has checked that the attributes are equally long, and that each index is within them.
    fn new(geometry: &PackedGeometry) -> Outcome<Self> {
        let attribute = |name| {
            let mut attributes = geometry.attributes().iter();
            attributes.find(|one| one.semantic() == name).map(Numbers::of_attribute).transpose()
        };
        let corners = attribute("POSITION")?.ok_or("it has no positions")?.rows::<3>()?;
        let order = match geometry.indices() {
            Some(indices) => Numbers::new(indices.bytes(), indices.component_type(), false, 1)?.indices(),
            None => (0..corners.len()).collect(),
        };
        let lasts = 2..order.len();
        let faces = match geometry.mode() {
            PrimitiveMode::TriangleFan => lasts.map(|last| [0, last - 1, last].map(|at| order[at])).collect(),
            PrimitiveMode::TriangleStrip => lasts
                .map(|last| [last - 2 + last % 2, last - 1 - last % 2, last].map(|at| order[at]))
                .collect(),
            _ => order.as_chunks().0.to_vec(),
        };
        let skin = match (attribute("JOINTS_0")?, attribute("WEIGHTS_0")?) {
            (Some(joints), Some(weights)) => Some((joints.indices(), weights.rows()?)),
            _ => None,
        };
        Ok(Self { corners: corners.into_iter().map(Vector::from).collect(), faces, skin })
    }

    /// The corners as `joints` place them, if they follow any.
    pub fn skinned(&self, joints: &[Matrix4<f32>]) -> Option<Outcome<Vec<Vector>>> {
        let (followed, weights) = self.skin.as_ref()?;
        let place = |(index, corner): (usize, &Vector)| {
            let (mut sum, mut total) = (Vector::zeros(), 0.0);
            for (slot, &weight) in weights[index].iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
                let joint = followed.get(4 * index + slot).and_then(|&joint| joints.get(joint));
                let joint = joint.ok_or("a corner follows a joint that its skin lacks")?;
                sum += joint.transform_point(&(*corner).into()).coords * weight;
                total += weight;
            }
            Ok(if total > 0.0 { sum / total } else { *corner })
        };
        Some(self.corners.iter().enumerate().map(place).collect())
    }
}
