//! The side panel: what the character is doing, and its settings.

use std::ops::RangeInclusive;

use surefoot::{Capsule, Character, Config, JumpStrength};
use three_d::egui::{Color32, Grid, ScrollArea, Slider, Ui};

use crate::game::Game;
use crate::player::{HELP, Player};

#[derive(Default)]
pub struct Panel {
    /// Why the last change was refused.
    refusal: Option<String>,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, player: &mut Player) {
        ScrollArea::vertical().show(ui, |ui| {
            ui.heading(format!("Surefoot on {}", game.physics.name()));
            ui.label(HELP);
            ui.separator();
            readout(ui, game);
            ui.separator();
            ui.horizontal(|ui| {
                ui.checkbox(&mut player.look.first_person, "first person");
                ui.checkbox(&mut player.shows_casts, "casts");
                if ui.button("respawn").clicked() {
                    self.note(game.respawn());
                }
            });
            ui.separator();
            let mut config = *game.hero.config();
            sliders(ui, &mut config);
            if config != *game.hero.config() {
                self.note(game.hero.set_config(&mut *game.physics, config));
            }
            if let Some(refusal) = &self.refusal {
                ui.colored_label(Color32::LIGHT_RED, refusal);
            }
        });
    }

    fn note(&mut self, result: Result<(), impl ToString>) {
        self.refusal = result.err().map(|error| error.to_string());
    }
}

fn readout(ui: &mut Ui, game: &Game) {
    let (hero, feet, velocity) = (&game.hero, game.hero.feet(), game.hero.velocity());
    let rows = [
        ("state", format!("{:?}", hero.jump_state())),
        ("speed", format!("{:.2} m/s, {:+.2} up", velocity.xz().norm(), velocity.y)),
        ("feet", format!("{:.2}, {:.2}, {:.2}", feet.x, feet.y, feet.z)),
        ("ground", describe_ground(hero)),
        ("event", game.last_event.map_or_else(String::new, |event| format!("{event:.1?}"))),
        ("casts", game.casts.len().to_string()),
    ];
    Grid::new("readout").show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.strong(value);
            ui.end_row();
        }
    });
}

fn describe_ground(hero: &Character) -> String {
    let ground = hero.ground();
    let Some(contact) = ground.contact else { return format!("{:?}", ground.footing) };
    let slope = contact.normal.y.min(1.0).acos().to_degrees();
    format!("{:?}, {slope:.0}°, {:?}", ground.footing, contact.surface.kind)
}

/// The new value, if the slider was moved.
fn slider(ui: &mut Ui, name: &str, value: f32, range: RangeInclusive<f32>) -> Option<f32> {
    let mut new = value;
    let response =
        ui.add(Slider::new(&mut new, range).text(name).clamping(three_d::egui::SliderClamping::Edits));
    // The keys belong to the game: a slider with the focus would follow the arrows.
    if response.drag_stopped() {
        response.surrender_focus();
    }
    (new != value).then_some(new)
}

fn sliders(ui: &mut Ui, config: &mut Config) {
    let old = *config;
    let (radius, height) = (old.capsule.radius(), old.capsule.total_height());
    let mut row = |name, value, range, set: &dyn Fn(Config, f32) -> Config| {
        if let Some(new) = slider(ui, name, value, range) {
            *config = set(*config, new);
        }
    };
    let jump_speed = old.jump.strength.speed(9.81);
    row("speed, m/s", old.speed, 0.0..=20.0, &Config::with_speed);
    row("jump, m/s", jump_speed, 0.0..=15.0, &|mut config, speed| {
        config.jump.strength = JumpStrength::Speed(speed);
        config
    });
    row("slope limit, °", old.max_slope_degrees, 0.0..=90.0, &Config::with_max_slope_degrees);
    row("step, m", old.resolved_step_height(), 0.0..=1.0, &Config::with_step_height);
    row("coyote time, s", old.jump.coyote_time, 0.0..=0.5, &Config::with_coyote_time);
    row("jump buffer, s", old.jump.buffer_time, 0.0..=0.5, &Config::with_jump_buffer);
    row("radius, m", radius, 0.05..=1.0, &|config, radius| {
        config.with_capsule(Capsule::from_total_height(radius, height))
    });
    row("height, m", height, 0.2..=4.0, &|config, height| {
        config.with_capsule(Capsule::from_total_height(radius, height))
    });
    row("mass, kg", old.mass, 1.0..=300.0, &Config::with_mass);
    row("push force, N", old.resolved_push_force(), 0.0..=5000.0, &Config::with_push_force);
    row("eye smoothing, s", old.eye_smoothing, 0.0..=0.3, &Config::with_eye_smoothing);
    ui.checkbox(&mut config.jump.repeat, "a held key hops again");
    if ui.button("default settings").clicked() {
        *config = Config::new();
    }
}
