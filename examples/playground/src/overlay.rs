//! Labels, the facing, contacts and the controller's casts, drawn over the picture.

use playground_game::game::Game;
use surefoot::{Cast, CharacterContact, ContactKind, Mode, Ray, Vector};
use three_d::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke};
use three_d::{Camera, Mat4, Viewer};

use crate::camera::to_vec3;

const HIT: Color32 = Color32::from_rgb(255, 60, 60);
const FLIGHT: Color32 = Color32::from_rgb(255, 150, 30);
const RAY: Color32 = Color32::from_rgb(255, 235, 60);
const SWEEP: Color32 = Color32::from_rgb(60, 240, 255);
/// How far into a piece a label may be, in metres, and still count as in sight.
const LABEL_DEPTH: f32 = 0.5;
const NORMAL_LENGTH: f32 = 0.35;
/// Labels further away than this, in metres, would only crowd the near ones.
const LABEL_RANGE: f32 = 24.0;

pub struct Overlay {
    painter: Painter,
    window: Rect,
    to_clip: Mat4,
    eye: Vector,
}

impl Overlay {
    pub fn new(painter: Painter, window: Rect, camera: &Camera) -> Self {
        let eye = Vector::new(camera.position().x, camera.position().y, camera.position().z);
        Self { painter, window, to_clip: camera.projection() * camera.view(), eye }
    }

    /// The point on the screen and its depth, unless it is behind the camera.
    fn project(&self, point: Vector) -> Option<(Pos2, f32)> {
        let clip = self.to_clip * to_vec3(point).extend(1.0);
        let offset = self.window.size() / 2.0 * three_d::egui::vec2(clip.x, -clip.y) / clip.w;
        (clip.w > 0.05).then_some((self.window.center() + offset, clip.w))
    }

    fn line(&self, from: Vector, to: Vector, color: Color32) {
        if let (Some((from, _)), Some((to, _))) = (self.project(from), self.project(to)) {
            self.painter.line_segment([from, to], Stroke::new(1.5, color));
        }
    }

    /// The level's labels that are in sight. Of two that would overlap, it draws the nearer.
    pub fn labels(&self, game: &Game) {
        let is_in_sight = |point: Vector| {
            let way = point - self.eye;
            let ray = Ray::new(self.eye, way, (way.norm() - LABEL_DEPTH).max(0.0));
            matches!(game.physics.cast_ray(&ray.with_caster(game.hero().body())), Ok(None))
        };
        let labels = game.level.labels.iter().filter(|(point, _)| (point - self.eye).norm() < LABEL_RANGE);
        let labels = labels.filter(|(point, _)| is_in_sight(*point));
        let mut labels: Vec<_> =
            labels.filter_map(|(point, text)| Some((self.project(*point)?, text))).collect();
        labels.sort_by(|((_, a), _), ((_, b), _)| a.total_cmp(b));
        let mut taken: Vec<Rect> = Vec::new();
        for ((at, _), text) in labels {
            let text = self.painter.layout_no_wrap(text.clone(), FontId::proportional(15.0), Color32::WHITE);
            let frame = Align2::CENTER_CENTER.anchor_size(at, text.size());
            let plate = frame.expand(3.0);
            if self.painter.clip_rect().contains_rect(plate)
                && !taken.iter().any(|other| other.intersects(plate))
            {
                self.painter.rect_filled(plate, 4.0, Color32::from_black_alpha(170));
                self.painter.galley(frame.min, text, Color32::WHITE);
                taken.push(plate);
            }
        }
    }

    /// A ring around the player's feet, with an arrowhead where it faces. From behind, its visor is hidden.
    pub fn facing(&self, game: &Game) {
        const SIDES: u8 = 24;
        let pose = game.hero_pose();
        let ahead = pose.facing;
        let radius = 1.4 * game.hero().config().capsule.radius();
        let at = |angle: f32, reach: f32| {
            pose.feet + (ahead * angle.cos() + pose.up.cross(&ahead) * angle.sin()) * radius * reach
        };
        let angle = |side: u8| std::f32::consts::TAU * f32::from(side) / f32::from(SIDES);
        for side in 0..SIDES {
            self.line(at(angle(side), 1.0), at(angle(side + 1), 1.0), Color32::from_white_alpha(110));
        }
        let head = [at(-0.5, 1.0), at(0.0, 2.0), at(0.5, 1.0)]
            .into_iter()
            .map(|corner| Some(self.project(corner)?.0));
        if let Some(head) = head.collect() {
            self.painter.add(Shape::convex_polygon(
                head,
                Color32::from_white_alpha(200),
                Stroke::new(1.0, Color32::BLACK),
            ));
        }
    }

    /// The player's contacts: green for ground, magenta for a wall and blue for a ceiling, each with its normal.
    pub fn contacts(&self, game: &Game) {
        // They are of the end of the tick, and the character is drawn before that.
        let lag = game.hero_pose().center - game.hero().pose(1.0).center;
        for &CharacterContact { kind, point, normal, .. } in game.hero().contacts() {
            let color = match kind {
                ContactKind::Ground => Color32::from_rgb(40, 255, 90),
                ContactKind::Wall => Color32::from_rgb(255, 60, 230),
                ContactKind::Ceiling => Color32::from_rgb(70, 130, 255),
            };
            self.line(point + lag, point + lag + normal * NORMAL_LENGTH, color);
            if let Some((at, _)) = self.project(point + lag) {
                self.painter.circle(at, 4.5, color, Stroke::new(1.0, Color32::BLACK));
            }
        }
    }

    /// The way that the player will go: white on the ground and orange off it, with a dot at each landing.
    pub fn look_ahead(&self, game: &Game) {
        let mut from = game.hero_pose().feet;
        for sample in game.look_ahead().unwrap_or_default() {
            self.line(from, sample.feet, if sample.mode == Mode::Ground { Color32::WHITE } else { FLIGHT });
            if let Some((at, _)) = self.project(sample.feet).filter(|_| sample.events.landed.is_some()) {
                self.painter.circle(at, 6.0, FLIGHT, Stroke::new(1.0, Color32::BLACK));
            }
            from = sample.feet;
        }
    }

    pub fn cast(&self, cast: &Cast) {
        let color = if cast.sweep.radius > 0.0 { SWEEP } else { RAY };
        self.line(cast.sweep.path.origin, cast.end(), color);
        for (from, to) in cast.outline() {
            self.line(from, to, color);
        }
        if let Some(hit) = cast.hit {
            self.line(hit.point, hit.point + hit.normal * NORMAL_LENGTH, HIT);
            if let Some((at, _)) = self.project(hit.point) {
                self.painter.circle_filled(at, 3.5, HIT);
            }
        }
    }
}
