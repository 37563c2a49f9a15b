use super::*;

#[test]
fn an_impossible_config_is_refused_by_name_before_a_body_is_made() {
    let sized = |radius, height| Config::new().with_capsule(CapsuleSize::from_total_height(radius, height));
    let cases = [
        (sized(0.0, 2.0), "capsule radius is 0, but must be above 0"),
        (sized(0.5, 0.9), "capsule total height is 0.9"),
        (
            Config::new().with_capsule(CapsuleSize::from_cylinder_height(0.5, -0.5)),
            "capsule total height is 0.5",
        ),
        (Config::new().with_max_slope_degrees(91.0), "max_slope_degrees is 91, but must be from 0 to 90"),
        (Config::new().with_max_slope_degrees(-1.0), "max_slope_degrees is -1"),
        (Config::new().with_mass(f32::NAN), "mass is NaN"),
        (Config::new().with_speed(f32::INFINITY), "speed is inf"),
        (Config::new().with_up([0.0; 3]), "up is 0"),
        (Config::new().with_jump_height(-1.0), "jump height is -1"),
        (Config::new().with_slide(SlideConfig::new().with_end_speed(0.0)), "slide.end_speed is 0"),
        (Config::new().with_snap_distance(-0.1), "snap_distance is -0.1"),
    ];
    for (config, message) in cases {
        let error = Character::spawn(&mut MockFullPhysics::new(), config, [0.0; 3]).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        let mut rig = Rig::on_floor(Config::new());
        assert!(rig.hero.set_config(&mut rig.physics, config).is_err());
        assert_eq!(*rig.hero.config(), Config::new());
    }
}

#[test]
fn bad_arguments_are_refused_by_name_without_a_call_to_the_backend() {
    let mut hero = Rig::on_floor(Config::new()).hero;
    let before = hero.clone();
    for (input, dt, message) in [
        (walk([f32::NAN, 0.0, 0.0]), DT, "input.movement is NaN"),
        (jump().with_destination([f32::INFINITY; 3]), DT, "input.destination is inf"),
        (
            jump().with_root_motion(RootMotion::new([f32::NAN; 3])),
            DT,
            "input.root_motion.displacement is NaN",
        ),
        (
            jump().with_root_motion(RootMotion::default().with_turn(f32::NAN)),
            DT,
            "input.root_motion.turn is NaN",
        ),
        (jump(), -0.5, "dt is -0.5"),
        (jump(), f32::NAN, "dt is NaN"),
    ] {
        let error = hero.update(&mut MockFullPhysics::new(), &input, dt).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    for (order, message) in [
        (MoveTo::new([f32::NAN; 3], 1.0), "the move's target is NaN"),
        (MoveTo::new([1.0; 3], 0.0), "the move's seconds is 0, but must be finite and above 0"),
        (MoveTo::new([1e6, 0.0, 0.0], 0.25), "the move's speed is 4000000, but must be at most 1e4 m/s"),
        (MoveTo::new([1.0; 3], 1.0).with_arc_height(-1.0), "the move's arc_height is -1"),
    ] {
        let error = hero.move_to(order).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(hero, before);
}

#[test]
fn a_tick_of_no_length_does_nothing() {
    let mut hero = Rig::on_floor(Config::new()).hero;
    let before = hero.clone();
    assert_eq!(hero.update(&mut MockFullPhysics::new(), &jump(), 0.0), Ok(Events::default()));
    assert_eq!(hero, before);
}

#[test]
fn a_removed_body_is_named() {
    let mut rig = Rig::on_floor(Config::new());
    let before = rig.hero.clone();
    rig.physics.despawn(rig.hero.body()).unwrap();
    assert_eq!(rig.hero.update(&mut rig.physics, &jump(), DT), Err(Error::UnknownBody(before.body())));
    assert_eq!(rig.hero, before);
}
