//! The same scenery, made of other shapes.

use crate::{Heightfield, Prop, PropKind, Scene, Shape};

/// How far edges are rounded off, in metres.
const ROUNDING: f32 = 0.01;
const MARGIN: f32 = 0.03;
/// The largest cell of voxels or of a heightfield, in metres.
const CELL: f32 = 2.0;
/// A box that reaches this far each way, in metres, is a floor whose edges and underside nobody meets.
const FLOOR: f32 = 20.0;

/// What a [`Variant`](crate::Variant) makes a scene's solid scenery of. Loose bodies stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Geometry {
    /// Each box is a convex hull.
    Hulls,
    /// Each box has edges with a radius of 1 cm.
    RoundBoxes,
    /// Each box is a compound of two halves.
    Compounds,
    /// Each box is voxels of up to 2 m.
    Voxels,
    /// Each box is smaller by up to 3 cm, and has that as its margin.
    Margins,
    /// Each wide floor is a heightfield, unless the scene has loose bodies.
    Heightfields,
    /// Each such floor is a cylinder that reaches its corners.
    Cylinders,
}

impl Geometry {
    /// Whether `scene` has anything that this makes of another shape.
    pub fn changes(self, scene: &Scene) -> bool {
        let is_changed = |prop: &Prop| {
            let mut changed = prop.clone();
            self.apply(&mut changed);
            changed != *prop
        };
        self.suits(scene) && scene.bodies.iter().any(is_changed)
    }

    /// Engines trip a sliding crate on a heightfield's seams, and rock it on a wide cylinder.
    pub(crate) fn suits(self, scene: &Scene) -> bool {
        !(matches!(self, Self::Heightfields | Self::Cylinders) && scene.has_loose_bodies())
    }

    pub(crate) fn apply(self, prop: &mut Prop) {
        let (&Shape::Box(half), PropKind::Static | PropKind::Kinematic) = (&prop.shape, prop.kind) else {
            return;
        };
        let ([x, y, z], least) = (half, half.into_iter().fold(f32::MAX, f32::min));
        let counts = half.map(|half| (half / CELL).ceil() as i32);
        prop.shape = match self {
            Self::Hulls => {
                let corner = |index: usize| {
                    [0, 1, 2].map(|axis| half[axis] * if index >> axis & 1 == 0 { -1.0 } else { 1.0 })
                };
                Shape::Hull((0..8).map(corner).collect())
            }
            Self::RoundBoxes => Shape::RoundBox(half, ROUNDING.min(least / 2.0)),
            Self::Compounds => Shape::Compound(
                [-x, x].map(|end| ([end / 2.0, 0.0, 0.0], Shape::Box([x / 2.0, y, z]))).into(),
            ),
            Self::Voxels => {
                let [xs, ys, zs] = counts.map(|count| -count..count);
                let rows = xs.flat_map(|x| ys.clone().map(move |y| (x, y)));
                let cells = rows.flat_map(|(x, y)| zs.clone().map(move |z| [x, y, z])).collect();
                Shape::Voxels { size: [0, 1, 2].map(|axis| half[axis] / counts[axis] as f32), cells }
            }
            Self::Margins => {
                let margin = MARGIN.min(least / 2.0);
                Shape::WithMargin(Box::new(Shape::Box(half.map(|half| half - margin))), margin)
            }
            Self::Heightfields | Self::Cylinders if x.min(z) < FLOOR => return,
            Self::Heightfields => {
                let heights = vec![vec![y; 2 * counts[0] as usize + 1]; 2 * counts[2] as usize + 1];
                Shape::Heightfield(Heightfield { heights, size: [2.0 * x, 2.0 * z] })
            }
            Self::Cylinders => Shape::Cylinder { radius: x.hypot(z), half_height: y },
        };
    }
}
