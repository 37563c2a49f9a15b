//! Draws the level and the characters.

use playground_game::game::Game;
use surefoot::{Character, Pose};
use three_d::*;

use crate::camera::to_vec3;
use crate::models::{self, Model};

const SHADOW_MAP_SIZE: u32 = 4096;

pub struct View {
    pieces: Vec<Model>,
    /// For each character, the player's first: the capsule's lower end, middle and upper end, and a visor.
    figures: Vec<[Model; 4]>,
    sun: DirectionalLight,
    /// Tells apart the faces that the sun does not reach.
    fill: DirectionalLight,
    sky: AmbientLight,
}

impl View {
    pub fn new(context: &Context, game: &Game) -> Self {
        let max_slope = game.hero().config().max_slope_degrees;
        let piece = |(index, piece)| models::piece(context, piece, index == 0, max_slope);
        let figure = |index| {
            let skin = if index == 0 { [255, 128, 48] } else { [240, 210, 90] };
            let [end, middle] = [CpuMesh::sphere(24), CpuMesh::cylinder(48)];
            [(&end, skin), (&middle, skin), (&end, skin), (&end, [30; 3])]
                .map(|(mesh, [r, g, b])| models::model(context, mesh, Srgba::new_opaque(r, g, b), None))
        };
        Self {
            pieces: game.level.pieces.iter().enumerate().map(piece).collect(),
            figures: (0..game.characters().count()).map(figure).collect(),
            sun: DirectionalLight::new(
                context,
                2.0,
                Srgba::new_opaque(255, 246, 228),
                vec3(-0.55, -1.0, -0.35),
            ),
            fill: DirectionalLight::new(context, 0.5, Srgba::new_opaque(205, 222, 255), vec3(0.8, 0.3, 0.3)),
            sky: AmbientLight::new(context, 0.3, Srgba::new_opaque(205, 222, 255)),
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
        // The first piece casts none: an imported level's roofs would leave all under them dark.
        let casters = self.pieces[1..].iter().filter(|piece| !piece.material.is_transparent);
        self.sun.generate_shadow_map(SHADOW_MAP_SIZE, casters.chain(self.figures.iter().flatten()))?;
        let models = self.pieces.iter().chain(self.figures[usize::from(!shows_hero)..].iter().flatten());
        screen.clear(ClearState::color_and_depth(0.62, 0.76, 0.92, 1.0, 1.0));
        screen.render(camera, models, &[&self.sun, &self.fill, &self.sky]);
        Ok(())
    }
}

fn place([low, middle, high, visor]: &mut [Model; 4], character: &Character, pose: Pose) {
    let radius = character.config().capsule.radius();
    let (length, [up, facing]) =
        ((pose.height - 2.0 * radius).max(1e-3), [pose.up, pose.facing].map(to_vec3));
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
