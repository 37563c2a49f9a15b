//! The side panel: what the character is doing, and its settings.

use std::error::Error;
use std::path::PathBuf;

use surefoot::{Character, Config};
use three_d::egui::{Color32, ComboBox, Grid, ScrollArea, Ui};

use crate::game::Game;
use crate::player::{HELP, Player};
use crate::tuning;

pub struct Panel {
    /// Where the settings are saved.
    file: PathBuf,
    /// What came of the last change: a word on it, or why it was refused.
    outcome: Result<String, Box<dyn Error>>,
}

impl Panel {
    pub fn new(file: PathBuf) -> Self {
        Self { file, outcome: Ok(String::new()) }
    }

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
                ComboBox::from_id_salt("places")
                    .selected_text("go to")
                    .show_ui(ui, |ui| self.places(ui, game, player));
            });
            ui.separator();
            self.settings(ui, game);
        });
    }

    fn places(&mut self, ui: &mut Ui, game: &mut Game, player: &mut Player) {
        for place in 0..game.level.places.len() {
            if ui.button(game.level.places[place].0).clicked() {
                player.look.reset();
                self.note(game.go_to(place), "");
            }
        }
    }

    fn settings(&mut self, ui: &mut Ui, game: &mut Game) {
        let mut config = *game.hero.config();
        ui.horizontal_wrapped(|ui| {
            if ui.button("save").clicked() {
                self.note(config.save(&self.file), &format!("saved {}", self.file.display()));
            }
            if ui.button("load").clicked() {
                self.note(Config::load(&self.file).map(|loaded| config = loaded), "");
            }
            tuning::presets(ui, &mut config);
        });
        match &self.outcome {
            Ok(word) => ui.weak(word),
            Err(refusal) => ui.colored_label(Color32::LIGHT_RED, refusal.to_string()),
        };
        tuning::widgets(ui, &mut config);
        if config != *game.hero.config() {
            self.note(game.hero.set_config(&mut *game.physics, config), "");
        }
    }

    fn note(&mut self, result: Result<(), impl Into<Box<dyn Error>>>, success: &str) {
        self.outcome = result.map(|()| success.to_owned()).map_err(Into::into);
    }
}

fn readout(ui: &mut Ui, game: &Game) {
    let (hero, feet, up) = (&game.hero, game.hero.feet(), game.hero_pose().up);
    let rise = hero.velocity().dot(&up);
    let rows = [
        (
            "state",
            format!("{:?} ({:?}), {:.1} s in the air", hero.jump_state(), hero.mode(), hero.air_time()),
        ),
        ("speed", format!("{:.2} m/s, {rise:+.2} up", (hero.velocity() - up * rise).norm())),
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
    let slope = contact.normal.dot(&hero.pose(1.0).up).min(1.0).acos().to_degrees();
    format!("{:?}, {slope:.0}°, {:?}", ground.footing, contact.surface.kind)
}
