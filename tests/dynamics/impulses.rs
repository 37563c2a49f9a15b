//! What the game does to the body's velocity is kept, and what contacts do to it is told apart.

use surefoot::conformance::{RequiredOnly, Shape};

use super::*;

/// Things to press against, to the east.
fn obstacles() -> [(&'static str, Prop); 6] {
    let block = Prop::cuboid([0.5, 0.6, 30.0], [1.0, 0.6, 0.0]);
    [
        ("a wall", Prop::cuboid([0.5, 9.0, 30.0], [1.0, 0.0, 0.0])),
        ("a shelf", Prop::cuboid([0.5, 0.05, 30.0], [1.0, 1.2, 0.0])),
        ("a bank", Prop::cuboid([0.5, 9.0, 30.0], [1.0, 0.0, 0.0]).turned([0.0, 0.0, 1.0], -25.0)),
        ("a heavy block", block.with_mass(5000.0)),
        ("a crate", Prop::cuboid([0.5; 3], [1.0, 0.5, 0.0]).with_mass(40.0)),
        ("a pillar", Prop::new(Shape::Ball(1.0), [1.5, 1.0, 0.0])),
    ]
}

/// The velocity that an impulse adds is compared with a run that has none.
fn an_impulse_is_kept_whatever_it_touches<W: Scenery>() {
    let kicks = [[-6.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 4.0], [-5.0, 4.0, 2.0]].map(Vector::from);
    for (hz, (name, obstacle)) in RATES.into_iter().flat_map(|hz| obstacles().map(|obstacle| (hz, obstacle)))
    {
        let velocity_after = |kick: Vector| {
            let mut game = Game::<W>::new(hz, std::slice::from_ref(&obstacle), [0.0; 3]);
            game.run(0.5, walking(EAST));
            game.world.set_linear_velocity(game.hero.body(), game.body().velocity + kick).unwrap();
            game.run(game.dt, Input::new());
            game.body().velocity
        };
        let calm = velocity_after(Vector::zeros());
        for kick in kicks {
            // In its first tick it already wears off a little.
            let gain = velocity_after(kick) - calm;
            assert!(
                (gain - kick).norm() < 0.1 * kick.norm() + 15.0 / hz,
                "{name}, {hz} Hz: {kick:?} gave {gain:?}"
            );
        }
    }
}

#[test]
fn an_impulse_is_kept_by_a_backend_that_cannot_report_on_a_step() {
    an_impulse_is_kept_whatever_it_touches::<RequiredOnly<surefoot::rapier::RapierWorld>>();
}

fn a_jump_into_a_heavy_dynamic_ceiling_hits_the_head<W: Scenery>() {
    for (hz, underside) in RATES.into_iter().flat_map(|hz| [2.1, 2.37, 2.8, 3.2].map(|height| (hz, height))) {
        let post = |x| Prop::cuboid([0.3, underside / 2.0, 2.0], [x, underside / 2.0, 0.0]);
        let slab = Prop::cuboid([2.5, 0.2, 2.0], [0.0, underside + 0.2, 0.0]).with_mass(2000.0);
        let mut game = Game::<W>::new(hz, &[post(-2.0), post(2.0), slab], [0.0; 3]);
        game.run(0.3, Input::new());
        game.run(game.dt, Input::new().with_jump(true));
        game.run(1.5, Input::new());
        let hits = game.events.iter().filter(|&&event| event == Event::HitHead).count();
        assert!(hits == 1 && game.hero.is_grounded(), "{hz} Hz, {underside} m: {:?}", game.events);
    }
}

on_each_engine!(an_impulse_is_kept_whatever_it_touches, a_jump_into_a_heavy_dynamic_ceiling_hits_the_head);
