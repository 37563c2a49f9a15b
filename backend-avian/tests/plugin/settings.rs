//! Live settings, by reflection.

use surefoot_core::{FlyConfig, LedgeGuardConfig, QuakeConfig};

use super::*;

#[test]
fn a_change_by_path_takes_effect_in_the_next_tick() {
    let mut game = Game::new();
    game.run(1);
    for (path, value) in [("speed", 2.0f32), ("capsule.total_height", 1.0), ("mass", 30.0)] {
        *game.edit::<CharacterController>().path_mut(path).unwrap() = value;
    }
    game.walk(Vec3::X, 64);
    game.assert_feet([2.0, 0.0, 0.0]);
    assert!((mass_of(game.app.world(), game.hero) - 30.0).abs() < 1e-3);
}

/// The reflection path of every field, however deep, from the pretty `Debug` text of a struct.
fn paths_in(debug: &str) -> Vec<String> {
    let (mut open, mut paths) = (Vec::new(), Vec::new());
    for line in debug.lines() {
        let Some((name, value)) = line.trim_start().split_once(": ") else { continue };
        let indent = line.len() - line.trim_start().len();
        open.retain(|&(outer, _)| outer < indent);
        open.push((indent, if value == "Some(" { format!("{name}.0") } else { name.to_owned() }));
        paths.push(open.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join("."));
    }
    paths
}

#[test]
fn every_field_of_the_cores_config_has_a_path_that_reaches_the_core() {
    let config = Config::platformer().with_every_move().with_parkour().with_fly(FlyConfig::new());
    let config = config.with_ledge_guard(LedgeGuardConfig::new()).with_quake(QuakeConfig::new());
    let paths = paths_in(&format!("{config:#?}"));
    assert!(paths.contains(&"dash.0.cooldown".to_owned()));
    for path in paths {
        let mut settings = CharacterController::from(config);
        let field =
            settings.reflect_path_mut(path.as_str()).unwrap_or_else(|_| panic!("Bevy cannot reach `{path}`"));
        if let Some(number) = field.try_downcast_mut::<f32>() {
            *number += 1.0;
            assert_ne!(Config::from(settings), config, "`{path}` changes nothing");
        }
    }
    assert_eq!(Config::from(CharacterController::from(config)), config);
}
