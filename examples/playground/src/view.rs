//! Draws the level and the characters.

use playground_game::game::Game;
use three_d::*;

use crate::figure::{self, Figure};
use crate::models::{self, Model};

const SHADOW_MAP_SIZE: u32 = 4096;

pub struct View {
    pieces: Vec<Model>,
    /// One for each character, the player's first.
    figures: Vec<Figure>,
    sun: DirectionalLight,
    /// Tells apart the faces that the sun does not reach.
    fill: DirectionalLight,
    sky: AmbientLight,
}

impl View {
    pub fn new(context: &Context, game: &Game) -> Self {
        let max_slope = game.hero().config().max_slope_degrees;
        let piece = |(index, piece)| models::piece(context, piece, index == 0, max_slope);
        let figure = |index| figure::new(context, if index == 0 { [255, 128, 48] } else { [240, 210, 90] });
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
            figure::place(figure, character, pose);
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
