//! The widgets that change the settings.

use std::ops::RangeInclusive;

use playground_game::engine::GRAVITY;
use surefoot::{
    CapsuleSize, ClimbConfig, Config, FlyConfig, JumpStrength, LedgeGuardConfig, Momentum, ProneConfig,
    SlopeSlideConfig,
};
use three_d::egui::{Slider, SliderClamping, Ui};

/// What an acceleration starts at when it is no longer instant, in m/s².
const BRISK: f32 = 40.0;
/// Between the walk and the sprint, in multiples of the walking speed.
const CREST_SPEED: f32 = 1.5;

/// `config` with all that the level has a place for.
pub fn with_all_moves(config: Config) -> Config {
    let config = config.with_every_move().with_parkour().with_fly(FlyConfig::new());
    let config = config
        .with_prone(ProneConfig::new())
        .with_climb(ClimbConfig::new())
        .with_slope_slide(SlopeSlideConfig::new());
    let config = config.with_up_turn_time(0.4).with_follows_vehicles(true);
    let guard = LedgeGuardConfig::new().with_only_crouched(true);
    config.with_ledge_guard(guard).with_crest_speed(CREST_SPEED * config.speed)
}

pub fn presets(ui: &mut Ui, config: &mut Config) {
    let presets = [
        ("default", with_all_moves(Config::new())),
        ("shooter", with_all_moves(Config::shooter())),
        ("platformer", with_all_moves(Config::platformer())),
        ("quake", Config::quake().with_fly(FlyConfig::new())),
    ];
    for (name, preset) in presets {
        if ui.small_button(name).clicked() {
            *config = preset;
        }
    }
}

pub fn widgets(ui: &mut Ui, config: &mut Config) {
    walking(ui, config);
    ui.collapsing("body", |ui| body(ui, config));
    ui.collapsing("jump", |ui| jump(ui, config));
    ui.collapsing("feel", |ui| feel(ui, config));
    ui.collapsing("ledges", |ui| ledges(ui, config));
    ui.collapsing("platforms", |ui| platforms(ui, config));
    ui.collapsing("moves", |ui| moves(ui, config));
}

fn moves(ui: &mut Ui, config: &mut Config) {
    ui.horizontal_wrapped(|ui| {
        switch(ui, "sprint", &mut config.sprint);
        switch(ui, "dash", &mut config.dash);
        switch(ui, "crouch", &mut config.crouch);
        switch(ui, "wall", &mut config.wall);
        switch(ui, "mantle", &mut config.mantle);
        switch(ui, "ladder", &mut config.ladder);
        switch(ui, "swim", &mut config.swim);
        switch(ui, "surfaces", &mut config.surfaces);
        switch(ui, "slide", &mut config.slide);
        switch(ui, "hang", &mut config.hang);
        switch(ui, "wall run", &mut config.wall_run);
        switch(ui, "prone", &mut config.prone);
        switch(ui, "long body", &mut config.long_body);
        switch(ui, "climb", &mut config.climb);
        switch(ui, "slope slide", &mut config.slope_slide);
        switch(ui, "fly", &mut config.fly);
        switch(ui, "quake", &mut config.quake);
    });
}

fn slider(ui: &mut Ui, name: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool {
    let response = ui.add(Slider::new(value, range).text(name).clamping(SliderClamping::Edits));
    // The keys belong to the game: a slider with the focus would follow the arrows.
    if response.drag_stopped() {
        response.surrender_focus();
    }
    response.changed()
}

/// A slider for a value that is worked out from the settings. It gives the new one, if it was moved.
fn derived(ui: &mut Ui, name: &str, mut value: f32, range: RangeInclusive<f32>) -> Option<f32> {
    slider(ui, name, &mut value, range).then_some(value)
}

/// Returns whether it was turned on or off.
fn switch<T: Default>(ui: &mut Ui, name: &str, setting: &mut Option<T>) -> bool {
    let mut is_on = setting.is_some();
    let has_changed = ui.checkbox(&mut is_on, name).changed();
    if has_changed {
        *setting = is_on.then(T::default);
    }
    has_changed
}

fn walking(ui: &mut Ui, config: &mut Config) {
    slider(ui, "speed, m/s", &mut config.speed, 0.0..=20.0);
    let jump_speed = derived(ui, "jump, m/s", config.jump.strength.speed(GRAVITY.norm()), 0.0..=15.0);
    config.jump.strength = jump_speed.map_or(config.jump.strength, JumpStrength::Speed);
    slider(ui, "slope limit, °", &mut config.max_slope_degrees, 0.0..=90.0);
    config.step_height =
        derived(ui, "step, m", config.resolved_step_height(), 0.0..=1.0).or(config.step_height);
}

fn body(ui: &mut Ui, config: &mut Config) {
    let (mut radius, mut height) = (config.capsule.radius(), config.capsule.total_height());
    slider(ui, "radius, m", &mut radius, 0.05..=1.0);
    slider(ui, "height, m", &mut height, 0.2..=4.0);
    config.capsule = CapsuleSize::from_total_height(radius, height);
    slider(ui, "mass, kg", &mut config.mass, 1.0..=300.0);
    config.push_force =
        derived(ui, "push, N", config.resolved_push_force(), 0.0..=5000.0).or(config.push_force);
    slider(ui, "eye lag, s", &mut config.eye_smoothing, 0.0..=0.3);
    slider(ui, "turn, °/s", &mut config.turn_rate_degrees, 0.0..=1440.0);
}

fn jump(ui: &mut Ui, Config { jump, .. }: &mut Config) {
    slider(ui, "coyote time, s", &mut jump.coyote_time, 0.0..=0.5);
    slider(ui, "buffer, s", &mut jump.buffer_time, 0.0..=0.5);
    slider(ui, "release gravity", &mut jump.release_gravity, 0.5..=6.0);
    slider(ui, "fall gravity", &mut jump.fall_gravity, 0.5..=4.0);
    ui.add(Slider::new(&mut jump.air_jumps, 0..=4).text("air jumps"));
    ui.checkbox(&mut jump.repeat, "a held key hops again");
}

fn feel(ui: &mut Ui, Config { feel, .. }: &mut Config) {
    let limits = [
        ("acceleration", "m/s²", &mut feel.acceleration),
        ("braking", "m/s²", &mut feel.braking),
        ("air control", "m/s²", &mut feel.air_control),
        ("falling speed", "m/s", &mut feel.terminal_speed),
    ];
    for (name, unit, limit) in limits {
        if switch(ui, &format!("limit {name}"), limit) {
            *limit = limit.and(Some(BRISK));
        }
        if let Some(value) = limit {
            slider(ui, unit, value, 0.0..=100.0);
        }
    }
    slider(ui, "air damping, 1/s", &mut feel.air_damping, 0.0..=10.0);
}

fn ledges(ui: &mut Ui, config: &mut Config) {
    ui.checkbox(&mut config.flat_foot, "flat foot");
    let snap = config.snap_distance.unwrap_or(config.resolved_step_height());
    config.snap_distance = derived(ui, "snap distance, m", snap, 0.0..=2.0).or(config.snap_distance);
    if switch(ui, "flies off a crest", &mut config.crest_speed) {
        config.crest_speed = config.crest_speed.and(Some(CREST_SPEED * config.speed));
    }
    if let Some(speed) = &mut config.crest_speed {
        slider(ui, "above, m/s", speed, 0.0..=20.0);
    }
    switch(ui, "ledge guard", &mut config.ledge_guard);
    if let Some(guard) = &mut config.ledge_guard {
        ui.checkbox(&mut guard.only_crouched, "only when crouched");
    }
    if let Some(crouch) = &mut config.crouch {
        ui.checkbox(&mut crouch.tucks_feet, "a crouch in the air tucks the feet");
    }
}

fn platforms(ui: &mut Ui, Config { platforms, .. }: &mut Config) {
    ui.label("momentum kept on leaving");
    for momentum in [Momentum::All, Momentum::NotDownward, Momentum::Horizontal, Momentum::Nothing] {
        ui.radio_value(&mut platforms.momentum, momentum, format!("{momentum:?}"));
    }
    ui.checkbox(&mut platforms.sticks_to_lifts, "sticks to a lift that stops");
    ui.checkbox(&mut platforms.turns_facing, "turns with the ground");
}
