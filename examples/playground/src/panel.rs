//! The side panel: what the character is doing, and its settings.

use std::error::Error;
use std::path::PathBuf;

use playground_game::game::Game;
use playground_game::import;
use playground_game::level::Level;
use surefoot::conformance::{Command, Shape};
use surefoot::{Character, Config};
use three_d::egui::{CollapsingHeader, Color32, ComboBox, Grid, Label, RichText, ScrollArea, Ui};

use crate::player::{KEYS, Player};
use crate::tuning;

pub struct Panel {
    /// Where the settings are saved.
    file: PathBuf,
    /// The size of an imported level, in words.
    level_size: Option<String>,
    /// What came of the last change: a word on it, or why it was refused.
    outcome: Result<String, Box<dyn Error>>,
}

impl Panel {
    pub fn new(file: PathBuf, level: &Level) -> Self {
        let level_size = match &level.pieces[0].prop.shape {
            Shape::Mesh(mesh) => Some(import::describe(mesh)),
            _ => None,
        };
        let word = if file.exists() { "loaded" } else { "no such file yet: these are the defaults" };
        Self { file, level_size, outcome: Ok(word.to_owned()) }
    }

    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, player: &mut Player) {
        ScrollArea::vertical().show(ui, |ui| {
            ui.heading(format!("Surefoot on {}", game.physics.name()));
            if let Some(size) = &self.level_size {
                ui.label(size);
            }
            for warning in &game.level.warnings {
                // The usual font joins the hyphens of an option into a dash.
                ui.colored_label(Color32::YELLOW, RichText::new(format!("Warning: {warning}.")).monospace());
            }
            CollapsingHeader::new("keys").default_open(true).show_unindented(ui, keys);
            ui.separator();
            readout(ui, game);
            ui.separator();
            ComboBox::from_label("place")
                .width(200.0)
                .height(f32::INFINITY)
                .selected_text(&game.level.places[game.place].0)
                .show_ui(ui, |ui| self.places(ui, game, player));
            ui.horizontal(|ui| {
                ui.checkbox(&mut player.look.first_person, "first person");
                ui.checkbox(&mut player.shows_casts, "casts");
                ui.checkbox(&mut player.shows_path, "path");
                player.hides_contacts ^= ui.checkbox(&mut !player.hides_contacts, "contacts").changed();
            });
            ui.separator();
            self.settings(ui, game);
        });
    }

    fn places(&mut self, ui: &mut Ui, game: &mut Game, player: &mut Player) {
        for place in 0..game.level.places.len() {
            if ui.selectable_label(place == game.place, &game.level.places[place].0).clicked() {
                self.note(player.go_to(place, game), "");
            }
        }
    }

    /// Saves the latest play in the working folder, under a name that is free.
    pub fn save_scene(&mut self, game: &Game) {
        let mut names = (1..).map(|number| PathBuf::from(format!("recording-{number}.json")));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        let name = path.display();
        self.outcome = match game.save_scene(&path) {
            Ok(saved) => Ok(format!("saved {name}: {saved}")),
            Err(error) => Err(format!("cannot save {name}: {error}").into()),
        };
        match &self.outcome {
            Ok(word) => println!("{word}"),
            Err(error) => eprintln!("error: {error}"),
        }
    }

    fn settings(&mut self, ui: &mut Ui, game: &mut Game) {
        let mut config = *game.hero().config();
        ui.horizontal_wrapped(|ui| {
            if ui.button("save").clicked() {
                self.note(config.save(&self.file), &format!("saved {}", self.file.display()));
            }
            if ui.button("load").clicked() {
                self.note(Config::load(&self.file).map(|loaded| config = loaded), "");
            }
            ui.label(self.file.display().to_string());
        });
        ui.horizontal_wrapped(|ui| tuning::presets(ui, &mut config));
        match &self.outcome {
            Ok(word) => ui.colored_label(Color32::LIGHT_GREEN, word),
            Err(refusal) => ui.colored_label(Color32::LIGHT_RED, refusal.to_string()),
        };
        tuning::widgets(ui, &mut config);
        if config != *game.hero().config() {
            self.note(game.command(Command::SetConfig(config)), "");
        }
    }

    fn note(&mut self, result: Result<(), impl Into<Box<dyn Error>>>, success: &str) {
        self.outcome = result.map(|()| success.to_owned()).map_err(Into::into);
    }
}

fn keys(ui: &mut Ui) {
    Grid::new("keys").spacing([8.0, 0.0]).min_row_height(15.0).min_col_width(0.0).show(ui, |ui| {
        for row in KEYS.chunks(2) {
            for &[key, effect] in row {
                ui.strong(key);
                ui.label(effect);
            }
            ui.end_row();
        }
    });
}

fn readout(ui: &mut Ui, game: &Game) {
    let (hero, feet, up) = (game.hero(), game.hero().feet(), game.hero_pose().up);
    let rise = hero.velocity().dot(&up);
    let rows = [
        ("mode", format!("{:?}, air time {:.1} s", hero.mode(), hero.air_time())),
        ("speed", format!("{:.2} m/s, {rise:+.2} up", (hero.velocity() - up * rise).norm())),
        ("feet", format!("{:.2}, {:.2}, {:.2}", feet.x, feet.y, feet.z)),
        ("ground", describe_ground(hero)),
        ("contacts", describe_contacts(hero)),
        ("event", game.last_event.map_or_else(String::new, |event| format!("{event:.1?}"))),
        ("casts", game.casts.len().to_string()),
    ];
    Grid::new("readout").num_columns(2).show(ui, |ui| {
        for (name, value) in rows {
            ui.label(name);
            ui.add(Label::new(RichText::new(value).strong()).truncate());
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

fn describe_contacts(hero: &Character) -> String {
    let kinds: Vec<_> = hero.contacts().iter().map(|contact| format!("{:?}", contact.kind)).collect();
    kinds.join(", ") + if hero.blocked_by().is_some() { " (blocked)" } else { "" }
}
