//! Draws the level and the character.

use surefoot::conformance::{PropKind, Shape};
use surefoot::{Character, Pose};
use three_d::*;

use crate::camera::to_vec3;
use crate::game::Game;
use crate::level::Piece;

type Model = Gm<Mesh, PhysicalMaterial>;

const SHADOW_MAP_SIZE: u32 = 4096;

pub struct View {
    pieces: Vec<Model>,
    /// For each character, the player's first: the capsule's lower end, middle and upper end, and a visor.
    figures: Vec<[Model; 4]>,
    sun: DirectionalLight,
    sky: AmbientLight,
}

impl View {
    pub fn new(context: &Context, game: &Game) -> Self {
        let model = |mesh: &CpuMesh, [r, g, b]: [u8; 3], alpha, albedo_texture| {
            let albedo = Srgba::new(r, g, b, alpha);
            let material = CpuMaterial { albedo, albedo_texture, roughness: 0.9, ..Default::default() };
            Gm::new(Mesh::new(context, mesh), PhysicalMaterial::new(context, &material))
        };
        let piece = |(index, piece): (usize, &Piece)| {
            let alpha = if piece.prop.kind == PropKind::Sensor { 150 } else { 255 };
            model(&mesh_of(piece), piece.color, alpha, (index == 0).then(checkers))
        };
        let figure = |index| {
            let skin = if index == 0 { [255, 128, 48] } else { [240, 210, 90] };
            let [end, middle] = [CpuMesh::sphere(24), CpuMesh::cylinder(48)];
            [(&end, skin), (&middle, skin), (&end, skin), (&end, [30; 3])]
                .map(|(mesh, color)| model(mesh, color, 255, None))
        };
        Self {
            pieces: game.level.pieces.iter().enumerate().map(piece).collect(),
            figures: (0..game.characters().count()).map(figure).collect(),
            sun: DirectionalLight::new(
                context,
                2.2,
                Srgba::new_opaque(255, 246, 228),
                vec3(-0.55, -1.0, -0.35),
            ),
            sky: AmbientLight::new(context, 0.35, Srgba::new_opaque(205, 222, 255)),
        }
    }

    pub fn draw(
        &mut self,
        screen: &RenderTarget<'_>,
        camera: &Camera,
        game: &Game,
        shows_hero: bool,
    ) -> Result<(), RendererError> {
        for (model, pose) in self.pieces.iter_mut().zip(game.piece_poses()) {
            model.set_transformation(<[[f32; 4]; 4]>::from(pose.to_homogeneous()).into());
        }
        for (figure, (character, pose)) in self.figures.iter_mut().zip(game.characters()) {
            place(figure, character, pose);
        }
        let casters = self.pieces[1..].iter().filter(|piece| !piece.material.is_transparent);
        self.sun.generate_shadow_map(SHADOW_MAP_SIZE, casters.chain(self.figures.iter().flatten()))?;
        let models = self.pieces.iter().chain(self.figures[usize::from(!shows_hero)..].iter().flatten());
        screen.clear(ClearState::color_and_depth(0.62, 0.76, 0.92, 1.0, 1.0));
        screen.render(camera, models, &[&self.sun, &self.sky]);
        Ok(())
    }
}

fn place([low, middle, high, visor]: &mut [Model; 4], character: &Character, pose: Pose) {
    let radius = character.config().capsule.radius();
    let (length, [up, facing]) =
        ((pose.height - 2.0 * radius).max(1e-3), [pose.up, character.facing()].map(to_vec3));
    // The cylinder's axis is X.
    let axes = Mat4::from(Mat3::from_cols(up, facing, up.cross(facing)));
    let at = |height: f32, ahead: f32| {
        Mat4::from_translation(to_vec3(pose.feet) + up * height + facing * ahead) * axes
    };
    low.set_transformation(at(radius, 0.0) * Mat4::from_scale(radius));
    middle.set_transformation(at(radius, 0.0) * Mat4::from_nonuniform_scale(length, radius, radius));
    high.set_transformation(at(radius + length, 0.0) * Mat4::from_scale(radius));
    let flattened = Mat4::from_nonuniform_scale(0.3 * radius, 0.55 * radius, 0.75 * radius);
    visor.set_transformation(at(radius + length, 0.6 * radius) * flattened);
}

fn mesh_of(piece: &Piece) -> CpuMesh {
    let mut mesh = match &piece.prop.shape {
        Shape::Box(half_extents) => {
            let corners = CpuMesh::cube().positions.to_f32();
            let corners: Vec<_> =
                corners.iter().map(|corner| corner.zip(Vec3::from(*half_extents), |a, b| a * b)).collect();
            // The texture is two metres square, and is laid on from above.
            let uvs = Some(corners.iter().map(|corner| vec2(corner.x, corner.z) / 2.0).collect());
            CpuMesh { positions: Positions::F32(corners), uvs, ..Default::default() }
        }
        Shape::Ball(radius) => {
            let ball = CpuMesh::sphere(32);
            let points = ball.positions.to_f32().into_iter().map(|point| point * *radius).collect();
            return CpuMesh { positions: Positions::F32(points), ..ball };
        }
        _ => unreachable!("the level has only boxes and balls"),
    };
    mesh.compute_normals();
    mesh
}

fn checkers() -> CpuTexture {
    const SIZE: u32 = 128;
    let shade = |index: u32| {
        if (index % SIZE < SIZE / 2) == (index / SIZE < SIZE / 2) { [132, 138, 146] } else { [118, 124, 133] }
    };
    let data = TextureData::RgbU8((0..SIZE * SIZE).map(shade).collect());
    CpuTexture { data, width: SIZE, height: SIZE, ..Default::default() }
}
