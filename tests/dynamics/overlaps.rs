//! What a solver does to free a character does not become its momentum.

use surefoot::conformance::{Mesh, Shape};

use super::*;

fn a_spawn_in_an_overlap_is_not_thrown<W: Scenery>() {
    for (hz, depth) in RATES.into_iter().flat_map(|hz| [0.05, 0.2, 0.38].map(|depth| (hz, depth))) {
        let wall = ([0.5, 2.0, 2.0], [0.9 - depth, 2.0, 0.0]);
        for (name, prop) in [
            ("a wall", Prop::cuboid(wall.0, wall.1)),
            ("a kinematic wall", kinematic(wall.0, wall.1)),
            ("a heavy block", Prop::cuboid(wall.0, wall.1).with_mass(3000.0)),
            ("a crate", Prop::cuboid([0.5; 3], [0.9 - depth, 0.5, 0.0]).with_mass(50.0)),
            ("a plinth", Prop::cuboid([2.0, depth, 2.0], [0.0; 3])),
        ] {
            let mut game = Game::<W>::new(hz, &[prop], [0.0; 3]);
            let path = game.run(3.0, Input::new());
            let furthest = path.iter().map(|feet| feet.norm()).fold(0.0, f32::max);
            assert!(furthest < depth + 0.1, "{depth} m into {name} at {hz} Hz: it went {furthest} m");
            assert!(game.hero.is_grounded(), "{depth} m into {name} at {hz} Hz");
        }
    }
}

fn a_press_crushes_it_and_leaves_it_above_the_floor<W: Scenery>() {
    let presses = [(0.3, 1.6), (1.0, 1.0), (3.0, 0.5), (6.0, 0.3)];
    for (hz, (speed, lowest)) in RATES.into_iter().flat_map(|hz| presses.map(|press| (hz, press))) {
        let mut game = Game::<W>::new(hz, &[kinematic([2.0, 0.5, 2.0], [0.3, 3.0, 0.0])], [0.0; 3]);
        let (mut path, stroke) = (game.run(0.2, Input::new()), (2.5 - lowest) / speed);
        for (way, seconds) in [(-1.0, stroke), (0.0, 0.5), (1.0, stroke), (0.0, 1.5)] {
            game.world.set_motion(game.props[0], Vector::y() * (way * speed), Vector::zeros()).unwrap();
            path.extend(game.run(seconds, Input::new()));
        }
        let what = format!("{speed} m/s down to {lowest} m at {hz} Hz");
        // Nothing looks out for a press, so its first touch can push by as much as it moves in a tick.
        let strays: Vec<_> = path.iter().filter(|feet| feet.norm() > 0.05).collect();
        let is_brief = strays.len() <= 3 && strays.iter().all(|feet| feet.norm() <= 1.01 * speed / hz);
        assert!(is_brief, "{what}: it got to {strays:?}");
        assert_eq!(game.events.iter().filter(|&&event| event == Event::Crushed).count(), 1, "{what}");
        assert!(game.hero.is_grounded() && game.hero.pose(1.0).height == 2.0, "{what}");
    }
}

fn a_press_that_closes_does_not_push_it_through_a_mesh<W: Scenery>() {
    let mesh = Mesh {
        vertices: vec![[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]],
        triangles: vec![[0, 1, 2]],
    };
    for (hz, speed) in RATES.into_iter().flat_map(|hz| [1.0, 5.0, 15.0].map(|speed| (hz, speed))) {
        let props = [
            kinematic([2.0, 0.5, 2.0], [0.0, 8.0, 0.0]),
            Prop::new(Shape::Mesh(mesh.clone()), [0.0, 5.0, 0.0]),
        ];
        let mut game = Game::<W>::new(hz, &props, [0.0, 5.0, 0.0]);
        for (way, seconds) in [(0.0, 0.2), (-1.0, 2.5 / speed), (0.0, 0.5), (1.0, 2.5 / speed), (0.0, 1.5)] {
            game.world.set_motion(game.props[0], Vector::y() * (way * speed), Vector::zeros()).unwrap();
            game.run(seconds, Input::new());
        }
        assert!((game.body().position.y - 6.0).abs() < 0.01, "{speed} m/s at {hz} Hz: {:?}", game.body());
    }
}

fn after_a_press_from_the_side_it_grows_back_out_of_the_wall<W: Scenery>() {
    for hz in RATES {
        let walls =
            [kinematic([0.5, 3.0, 3.0], [-1.4, 3.0, 0.0]), Prop::cuboid([0.5, 3.0, 3.0], [1.0, 3.0, 0.0])];
        let mut game = Game::<W>::new(hz, &walls, [0.0; 3]);
        for (speed, seconds) in [(1.0, 1.2), (0.0, 0.5), (-3.0, 2.0)] {
            game.world.set_motion(game.props[0], EAST * speed, Vector::zeros()).unwrap();
            game.run(seconds, Input::new());
        }
        assert!((game.body().position.x - 0.1).abs() < 0.02, "{hz} Hz: {:?}", game.body());
    }
}

on_each_engine!(
    a_press_that_closes_does_not_push_it_through_a_mesh,
    after_a_press_from_the_side_it_grows_back_out_of_the_wall,
    a_spawn_in_an_overlap_is_not_thrown,
    a_press_crushes_it_and_leaves_it_above_the_floor
);
