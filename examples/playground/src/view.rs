//! Draws the level and the character.

use surefoot::conformance::Shape;
use three_d::*;

use crate::camera::to_vec3;
use crate::game::Game;
use crate::level::Piece;

type Model = Gm<Mesh, PhysicalMaterial>;

const SHADOW_MAP_SIZE: u32 = 2048;

pub struct View {
    pieces: Vec<Model>,
    /// The capsule's lower end, middle and upper end.
    hero: [Model; 3],
    sun: DirectionalLight,
    sky: AmbientLight,
}

impl View {
    pub fn new(context: &Context, game: &Game) -> Self {
        let model = |mesh: &CpuMesh, [r, g, b]: [u8; 3], albedo_texture| {
            let material = CpuMaterial {
                albedo: Srgba::new_opaque(r, g, b),
                albedo_texture,
                roughness: 0.9,
                ..Default::default()
            };
            Gm::new(Mesh::new(context, mesh), PhysicalMaterial::new_opaque(context, &material))
        };
        let piece = |(index, piece): (usize, &Piece)| {
            model(&mesh_of(piece), piece.color, (index == 0).then(checkers))
        };
        let limbs = [CpuMesh::sphere(24), CpuMesh::cylinder(48), CpuMesh::sphere(24)];
        Self {
            pieces: game.level.pieces.iter().enumerate().map(piece).collect(),
            hero: limbs.map(|mesh| model(&mesh, [255, 128, 48], None)),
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
        self.place_hero(game);
        self.sun.generate_shadow_map(SHADOW_MAP_SIZE, self.pieces[1..].iter().chain(&self.hero))?;
        let models = self.pieces.iter().chain(self.hero.iter().filter(|_| shows_hero));
        screen.clear(ClearState::color_and_depth(0.62, 0.76, 0.92, 1.0, 1.0));
        screen.render(camera, models, &[&self.sun, &self.sky]);
        Ok(())
    }

    fn place_hero(&mut self, game: &Game) {
        let capsule = game.hero.config().capsule;
        let (radius, length) = (capsule.radius(), capsule.cylinder_height().max(1e-3));
        let at =
            |height: f32| Mat4::from_translation(to_vec3(game.hero_pose().feet) + Vec3::unit_y() * height);
        let upright = Mat4::from_angle_z(degrees(90.0)) * Mat4::from_nonuniform_scale(length, radius, radius);
        self.hero[0].set_transformation(at(radius) * Mat4::from_scale(radius));
        self.hero[1].set_transformation(at(radius) * upright);
        self.hero[2].set_transformation(at(radius + length) * Mat4::from_scale(radius));
    }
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
        Shape::Mesh(mesh) => CpuMesh {
            positions: Positions::F32(mesh.vertices.iter().copied().map(Vec3::from).collect()),
            indices: Indices::U32(mesh.triangles.concat()),
            ..Default::default()
        },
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
