//! Settings, input and snapshots as stored data. Every later release must open the files in
//! `samples` as they are.

use super::*;

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn sample_config() -> Config {
    Config::platformer().with_every_move().with_step_height(0.3)
}

#[test]
fn the_samples_of_format_1_open_whole() {
    for (name, format) in
        [("config-1.toml", Format::Toml), ("config-1.ron", Format::Ron), ("config-1.json", Format::Json)]
    {
        assert_eq!(Config::from_text(&sample(name), format), Ok(sample_config()), "{name}");
        assert_eq!(Config::from_text(&sample_config().to_text(format).unwrap(), format), Ok(sample_config()));
    }
    let input: Input = serde_json::from_str(&sample("input-1.json")).unwrap();
    assert_eq!(input, jump().with_movement([1.0, 0.0, 0.0]).with_up([0.0, 1.0, 0.0]));

    let snapshot: Snapshot = serde_json::from_str(&sample("snapshot-1.json")).unwrap();
    let mut rig = Rig::on_floor(sample_config());
    rig.hero.restore(&mut rig.physics, &snapshot).unwrap();
    assert!(rig.hero.is_crouching() && rig.hero.mode() == Mode::Dash);
    rig.run(30, Input::new());
    assert_near(rig.hero.feet(), [0.0, 0.0, -4.0]);
}

/// Postcard has no field names, so a new field would shift all that follows it.
#[test]
fn settings_and_input_of_format_1_open_from_postcard() {
    let config = postcard::from_bytes(include_bytes!("../samples/config-1.postcard"));
    assert_eq!(config, Ok(sample_config()));
    let config = postcard::from_bytes(include_bytes!("../samples/config-1-default.postcard"));
    assert_eq!(config, Ok(Config::new()));
    let input = postcard::from_bytes(include_bytes!("../samples/input-1.postcard"));
    assert_eq!(input, Ok(jump().with_movement([1.0, 0.0, 0.0]).with_up([0.0, 1.0, 0.0])));
}

fn config_with_added_fields() -> Config {
    let config = Config::quake().with_parkour().with_fly(FlyConfig::new().with_speed(11.0));
    let config = config.with_ledge_guard(LedgeGuardConfig::new().with_max_drop(1.0)).with_flat_foot(true);
    config.with_dash(DashConfig::new().with_jump_momentum(0.5)).with_snap_distance(0.1).with_crest_speed(7.0)
}

fn input_with_added_fields() -> Input {
    let motion = RootMotion::new([0.1, 0.2, 0.3]).with_turn(0.5).additive().ignoring_gravity();
    let input = jump().with_look([1.0, 0.0, 0.0]).with_vertical(-0.5).with_fly(true).with_noclip(true);
    input.with_destination([1.0, 2.0, 3.0]).with_root_motion(motion)
}

fn config_of_an_action_game() -> Config {
    let horse = LongBodyConfig::new().with_front(1.3).with_neck(NeckConfig::new().with_height(1.8));
    let config = config_with_added_fields().with_long_body(horse).with_up_turn_time(0.4);
    let config = config.with_climb(ClimbConfig::new().with_only_marked(true)).with_follows_vehicles(true);
    config.with_slope_slide(SlopeSlideConfig::new().with_friction(0.2))
}

fn input_of_an_action_game() -> Input {
    let river = Water::new([0.0, 2.0, 0.0]).with_flow([1.0, 0.0, 0.5]);
    input_with_added_fields().with_prone(true).with_climb(true).with_water(river)
}

#[test]
fn the_samples_with_added_fields_open_whole() {
    let path = |name: String| format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"));
    let bytes = |name| std::fs::read(path(name)).unwrap();
    let crawler = Config::new().with_prone(ProneConfig::new().with_speed_factor(0.4));
    for (name, config) in
        [("added", config_with_added_fields()), ("action", config_of_an_action_game()), ("prone", crawler)]
    {
        for format in ["toml", "ron", "json"] {
            assert_eq!(
                Config::load(path(format!("config-1-{name}.{format}"))),
                Ok(config),
                "{name}.{format}"
            );
        }
        assert_eq!(postcard::from_bytes(&bytes(format!("config-1-{name}.postcard"))), Ok(config), "{name}");
    }
    for (name, input) in [("added", input_with_added_fields()), ("action", input_of_an_action_game())] {
        assert_eq!(postcard::from_bytes(&bytes(format!("input-1-{name}.postcard"))), Ok(input), "{name}");
        assert_eq!(serde_json::from_slice::<Input>(&bytes(format!("input-1-{name}.json"))).unwrap(), input);
    }
}

#[test]
fn a_setting_that_was_added_since_goes_through_every_format() {
    let old = sample_config();
    for config in [
        old.with_dash(DashConfig::new().with_jump_momentum(0.5)),
        old.with_crouch(CrouchConfig::new().with_tucks_feet(true)),
        old.with_parkour()
            .with_fly(FlyConfig::new())
            .with_ledge_guard(LedgeGuardConfig::new().with_max_drop(1.0)),
        old.with_snap_distance(0.1).with_crest_speed(7.0),
        Config::quake().with_capsule(CapsuleSize::from_cylinder_height(0.3, 1.0)),
    ] {
        assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&[config; 2]).unwrap()), Ok([config; 2]));
        for format in [Format::Toml, Format::Ron, Format::Json] {
            assert_eq!(Config::from_text(&config.to_text(format).unwrap(), format), Ok(config));
        }
    }
    assert!(Config::from_text("dash.added = 1", Format::Toml).is_err());
}

#[test]
fn input_that_was_added_since_goes_through_every_format() {
    let inputs = [jump().with_fly(true).with_look([1.0, 0.0, 0.0]), jump(), input_with_added_fields()];
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&inputs).unwrap()), Ok(inputs));
    assert_eq!(serde_json::from_str::<[Input; 3]>(&serde_json::to_string(&inputs).unwrap()).unwrap(), inputs);
}

#[test]
fn a_partial_file_opens_as_people_save_it() {
    let expected = Config::new().with_speed(7.0).with_jump_height(2.0).with_dash(DashConfig::new());
    for (text, format) in [
        ("# mine\nspeed = 7\njump.strength.height = 2\n[dash]\n", Format::Toml),
        ("(\n  speed: 7, // mine\n  jump: (strength: height(2)),\n  dash: (),\n)\n", Format::Ron),
        ("{\n\"speed\": 7,\n\"jump\": {\"strength\": {\"height\": 2}},\n\"dash\": {}\n}\n", Format::Json),
    ] {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_eq!(Config::from_text(&text, format), Ok(expected), "{text}");
        }
    }
}

#[test]
fn a_misspelt_key_or_a_wrong_value_is_refused_by_name() {
    for (text, format, name) in [
        ("sped = 7", Format::Toml, "sped"),
        ("max_slope = 0.7", Format::Toml, "max_slope_degrees"),
        ("jump.coyote_time = nan", Format::Toml, "jump.coyote_time is NaN"),
        ("(dash: (distanse: 2))", Format::Ron, "distanse"),
        ("(mass: \"heavy\")", Format::Ron, "mass"),
        (r#"{"jump": {"repeat": 1}}"#, Format::Json, "jump: repeat"),
        (r#"{"max_slope_degrees": 120}"#, Format::Json, "max_slope_degrees is 120, but must be from 0 to 90"),
    ] {
        let error = Config::from_text(text, format).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn an_error_in_toml_points_at_no_good_line() {
    let error = |text| Config::from_text(text, Format::Toml).unwrap_err().to_string();
    let wrong_type = error("speed = 4\n[swim]\nacceleration = \"x\"");
    assert!(wrong_type.starts_with("swim: acceleration:") && !wrong_type.contains("speed"), "{wrong_type}");
    assert!(error("speed = 4\nmass = = 60").contains("line 2"));
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tuning.toml");
    sample_config().save(&path).unwrap();
    assert!(
        Config::new()
            .with_mass(-1.0)
            .save(&path)
            .unwrap_err()
            .to_string()
            .contains("tuning.toml: mass is -1")
    );
    assert_eq!(Config::load(&path), Ok(sample_config()));

    // Good settings, but the draft that is written first cannot be: a folder has its name.
    let draft = path.with_added_extension("part");
    std::fs::create_dir_all(&draft).unwrap();
    let refused = Config::new().save(&path);
    std::fs::remove_dir(&draft).unwrap();
    assert!(refused.unwrap_err().to_string().contains("tuning.toml: "));
    assert_eq!(Config::load(&path), Ok(sample_config()));
    assert!(Config::load("tuning.ini").unwrap_err().to_string().contains(".toml, .ron or .json"));
}

#[test]
fn a_bad_snapshot_is_refused_by_name_and_changes_nothing() {
    let mut rig = Rig::on_floor(sample_config());
    let before = rig.hero.clone();
    for (pointer, value, message) in [
        ("/version", 2.0, "version is 2"),
        ("/state/own/1", 1e30, "own is"),
        ("/position/0", 1e39, "position is inf"),
        ("/state/up/1", 0.0, "up is 0"),
    ] {
        let mut text: serde_json::Value = serde_json::from_str(&sample("snapshot-1.json")).unwrap();
        *text.pointer_mut(pointer).unwrap() =
            if pointer == "/version" { (value as u8).into() } else { serde_json::json!(value) };
        let error = rig
            .hero
            .restore(&mut rig.physics, &serde_json::from_value(text).unwrap())
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(rig.hero, before);
    }
}
