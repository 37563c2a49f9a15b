//! Input, headings and the fixed step.

use surefoot_core::{Controls, FixedStep, Heading, Input, Keys, RootMotion};
use wasm_bindgen::prelude::*;

use crate::numbers::{Reader, flatten, vector};

pub fn read_input(numbers: &[f64]) -> Input {
    let numbers = &mut Reader(numbers.iter());
    let mut input = Input::new().with_movement(numbers.vector());
    (input.up, input.gravity) = (numbers.optional_vector(), numbers.optional_vector());
    let input = input.with_jump(numbers.flag()).with_sprint(numbers.flag()).with_dash(numbers.flag());
    let mut input = input.with_crouch(numbers.flag()).with_drop_down(numbers.flag());
    (input.fly, input.noclip, input.vertical) = (numbers.flag(), numbers.flag(), numbers.number());
    (input.look, input.destination) = (numbers.optional_vector(), numbers.optional_vector());
    input.root_motion = numbers.optional_vector().map(RootMotion::new);
    if let Some(motion) = &mut input.root_motion {
        (motion.turn, motion.is_additive, motion.ignores_gravity) =
            (numbers.number(), numbers.flag(), numbers.flag());
    }
    input
}

#[wasm_bindgen]
#[derive(Default)]
pub struct RawControls(Controls);

#[wasm_bindgen]
impl RawControls {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set(&mut self, input: &[f64]) {
        self.0.set(read_input(input));
    }

    /// The movement and the buttons.
    pub fn take(&mut self) -> Vec<f64> {
        let Input { movement, jump, sprint, dash, crouch, drop_down, .. } = self.0.take();
        flatten(&[movement], &[jump, sprint, dash, crouch, drop_down].map(f64::from))
    }
}

#[wasm_bindgen]
pub struct RawFixedStep(FixedStep);

#[wasm_bindgen]
impl RawFixedStep {
    #[wasm_bindgen(constructor)]
    pub fn new(dt: f32, max_steps: u32) -> Result<Self, JsError> {
        Ok(Self(FixedStep::new(dt, max_steps)?))
    }

    pub fn advance(&mut self, elapsed: f32) -> Result<u32, JsError> {
        Ok(self.0.advance(elapsed)?)
    }

    pub fn alpha(&self) -> f32 {
        self.0.alpha()
    }
}

#[wasm_bindgen(js_name = stickOfKeys)]
pub fn stick_of_keys(forward: bool, back: bool, left: bool, right: bool) -> Vec<f64> {
    Keys { forward, back, left, right }.stick().map(f64::from).into()
}

#[wasm_bindgen(js_name = moveByYaw)]
pub fn move_by_yaw(right: f32, forward: f32, yaw: f32, up: &[f64]) -> Vec<f64> {
    flatten(&[Heading::from_yaw(yaw, vector(up)).stick([right, forward])], &[])
}

#[wasm_bindgen(js_name = moveByCamera)]
pub fn move_by_camera(right: f32, forward: f32, look: &[f64], top: &[f64], up: &[f64]) -> Vec<f64> {
    flatten(&[Heading::from_camera(vector(look), vector(top), vector(up)).stick([right, forward])], &[])
}
