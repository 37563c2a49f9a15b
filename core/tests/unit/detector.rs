use surefoot_mock::MockPhysics;

use super::*;

fn detect(setup: Setup, config: Config, feet: [f32; 3]) -> Ground {
    let rig = Rig::new(setup, config, feet);
    GroundDetector::new(&config).unwrap().detect(&rig.physics, rig.hero.body()).unwrap()
}

/// Where the feet of the default capsule rest on a slope through the origin.
fn resting_on_slope(degrees: f32) -> [f32; 3] {
    [0.0, 0.4 / degrees.to_radians().cos() - 0.4, 0.0]
}

#[test]
fn reports_a_floor_with_its_point_normal_and_distance() {
    let ground = detect(Setup::flat_floor(), Config::new(), [2.0, 0.1, 3.0]);
    let contact = ground.contact.unwrap();
    assert_eq!(ground.footing, Footing::Grounded);
    assert_near(contact.point, [2.0, 0.0, 3.0]);
    assert_near(contact.normal, [0.0, 1.0, 0.0]);
    assert_about(contact.distance, 0.1, 1e-4);
}

#[test]
fn the_margin_ends_at_15_cm_and_scales_with_the_capsule() {
    let giant = Config::new().with_capsule(CapsuleSize::from_total_height(4.0, 20.0));
    for (config, margin) in [(Config::new(), 0.15), (giant, 1.5)] {
        assert_eq!(detect(Setup::flat_floor(), config, [0.0, margin * 0.98, 0.0]).footing, Footing::Grounded);
        assert_eq!(detect(Setup::flat_floor(), config, [0.0, margin * 1.02, 0.0]), Ground::default());
    }
}

#[test]
fn keeps_the_ground_up_to_the_limit_where_a_centre_ray_loses_it() {
    for (degrees, footing) in
        [(44.0, Footing::Grounded), (45.0, Footing::Grounded), (46.0, Footing::TooSteep)]
    {
        let ground = detect(Setup::slope(degrees), Config::new(), resting_on_slope(degrees));
        assert_eq!(ground.footing, footing, "at {degrees}°");
        assert_about(ground.contact.unwrap().normal.y.acos().to_degrees(), degrees, 0.01);
    }
}

#[test]
fn a_face_that_is_all_but_upright_touches_the_foot_where_that_is() {
    for degrees in [60.0_f32, 80.0, 85.0, 88.0] {
        // Three millimetres into the face.
        let height = resting_on_slope(degrees)[1] - 0.003 / degrees.to_radians().cos();
        let ground = detect(Setup::slope(degrees), Config::new(), [0.0, height, 0.0]);
        assert_eq!(ground.footing, Footing::TooSteep, "at {degrees}°");
        assert_about(ground.contact.unwrap().point.y - height, 0.4 - 0.4 * degrees.to_radians().cos(), 0.005);
    }
}

#[test]
fn reports_the_body_underfoot_and_its_velocity() {
    let contact = detect(Setup::moving_platform([2.0, 0.0, 1.0]), Config::new(), [0.0; 3]).contact.unwrap();
    assert_eq!(contact.surface.body, Some(Setup::PLATFORM));
    assert_near(contact.velocity, [2.0, 0.0, 1.0]);
}

#[test]
fn follows_up_wherever_it_points() {
    let floor = Setup::free_fall().with_plane([0.0; 3], [0.0, 0.0, 1.0], Surface::default());
    let ground = detect(floor, Config::new().with_up([0.0, 0.0, 3.0]), [1.0, 2.0, 0.05]);
    assert_near(ground.contact.unwrap().point, [1.0, 2.0, 0.0]);
}

#[test]
fn casts_on_behalf_of_its_body_so_that_it_cannot_hit_it() {
    let mut physics = MockPhysics::new();
    physics.expect_body_state().return_const(Ok(BodyState::new([0.0, 1.0, 0.0], [0.0; 3])));
    physics.expect_cast_ray().withf(|ray| ray.caster == Some(BodyId(7))).times(1..).return_const(Ok(None));
    let ground = GroundDetector::new(&Config::new()).unwrap().detect(&physics, BodyId(7));
    assert_eq!(ground.unwrap().footing, Footing::Airborne);
}

#[test]
fn ground_within_the_margin_is_reported_before_the_character_is_grounded() {
    let mut rig = Rig::new(Setup::flat_floor(), Config::new(), [0.0, 0.1, 0.0]);
    rig.tick(Input::new());
    assert_eq!((rig.hero.ground().footing, rig.hero.jump_state()), (Footing::Grounded, JumpState::Falling));
}
