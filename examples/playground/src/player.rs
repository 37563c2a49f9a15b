//! The keyboard and the mouse.

use playground_game::game::Game;
use surefoot::{Input, Keys, Result};
use winit::event::VirtualKeyCode as Key;
use winit::window::{CursorGrabMode, Window};

use crate::camera::Look;

/// Each key, and what it does.
pub const KEYS: [[&str; 2]; 21] = [
    ["Click", "mouse look"],
    ["Esc", "free mouse"],
    ["WASD", "move"],
    ["Space", "jump"],
    ["Shift", "sprint"],
    ["E", "dash"],
    ["C", "crouch, dive"],
    ["X", "drop down"],
    ["Z", "prone"],
    ["H", "climb"],
    ["Y", "ride, hold"],
    ["G", "fly"],
    ["N", "noclip"],
    ["Q", "vault"],
    ["L", "lunge"],
    ["K", "knockback"],
    ["V", "first person"],
    ["T", "next place"],
    ["R", "respawn"],
    ["F, P", "casts, path"],
    ["B", "save a replay"],
];

#[derive(Default)]
pub struct Player {
    pub look: Look,
    pub shows_casts: bool,
    pub shows_path: bool,
    pub hides_contacts: bool,
    pub has_mouse: bool,
    flies: bool,
    noclips: bool,
    lies: bool,
    climbs: bool,
    held: Vec<Key>,
}

impl Player {
    pub fn key(&mut self, key: Key, is_down: bool, game: &mut Game) -> Result<()> {
        let is_repeat = is_down && self.held.contains(&key);
        self.held.retain(|&held| held != key);
        self.held.extend(is_down.then_some(key));
        match key {
            _ if is_repeat || !is_down => {}
            Key::V => self.look.first_person ^= true,
            Key::F => self.shows_casts ^= true,
            Key::P => self.shows_path ^= true,
            Key::G => self.flies ^= true,
            Key::N => self.noclips ^= true,
            Key::Z => self.lies ^= true,
            Key::H => self.climbs ^= true,
            Key::Y => game.use_nearest()?,
            Key::Q => game.vault()?,
            Key::L => game.lunge(),
            Key::K => game.knock_back()?,
            Key::R => self.go_to(game.place, game)?,
            Key::T => self.go_to(game.place + 1, game)?,
            _ => {}
        }
        self.steer(game);
        Ok(())
    }

    pub fn go_to(&mut self, place: usize, game: &mut Game) -> Result<()> {
        game.go_to(place).map(|()| self.look.reset())
    }

    /// Hands what is held to the controller. Called on every change, it loses no tap.
    pub fn steer(&self, game: &mut Game) {
        let held = |keys: &[Key]| keys.iter().any(|key| self.held.contains(key));
        let keys = Keys {
            forward: held(&[Key::W, Key::Up]),
            back: held(&[Key::S, Key::Down]),
            left: held(&[Key::A, Key::Left]),
            right: held(&[Key::D, Key::Right]),
        };
        let input = Input::new()
            .with_movement(self.look.heading().keys(keys))
            .with_jump(held(&[Key::Space]))
            .with_sprint(held(&[Key::LShift, Key::RShift]))
            .with_dash(held(&[Key::E]))
            .with_crouch(held(&[Key::C]))
            .with_drop_down(held(&[Key::X]))
            .with_prone(self.lies)
            .with_climb(self.climbs)
            .with_fly(self.flies)
            .with_noclip(self.noclips);
        game.controls.set(input);
    }

    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    pub fn grab_mouse(&mut self, window: &Window, grab: bool) {
        // Each platform has only one of the two kinds of grab.
        let modes: &[_] =
            if grab { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        self.has_mouse = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && grab;
        window.set_cursor_visible(!self.has_mouse);
    }
}
