//! Labels and the controller's casts, drawn over the picture.

use surefoot::{Cast, Vector};
use three_d::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke};
use three_d::{Camera, Mat4, Viewer};

use crate::camera::to_vec3;

const HIT: Color32 = Color32::from_rgb(255, 60, 60);
const RAY: Color32 = Color32::from_rgb(255, 235, 60);
const SWEEP: Color32 = Color32::from_rgb(60, 240, 255);
const NORMAL_LENGTH: f32 = 0.35;
/// Labels further away than this, in metres, would only crowd the near ones.
const LABEL_RANGE: f32 = 24.0;

pub struct Overlay {
    painter: Painter,
    window: Rect,
    to_clip: Mat4,
}

impl Overlay {
    pub fn new(painter: Painter, window: Rect, camera: &Camera) -> Self {
        Self { painter, window, to_clip: camera.projection() * camera.view() }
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

    pub fn label(&self, point: Vector, text: &str) {
        let Some((at, _)) = self.project(point).filter(|&(_, depth)| depth < LABEL_RANGE) else { return };
        let text = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(14.0), Color32::WHITE);
        let frame = Align2::CENTER_CENTER.anchor_size(at, text.size());
        self.painter.rect_filled(frame.expand(3.0), 4.0, Color32::from_black_alpha(150));
        self.painter.galley(frame.min, text, Color32::WHITE);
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
