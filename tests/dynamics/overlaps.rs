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

fn a_spawn_in_voxels_comes_out<W: Scenery>() {
    // The size of a cell, how many lie to each side and on top of each other, and the furthest that it should go.
    let heaps =
        [(1.0, 0, 1, 1.01), (0.5, 1, 4, 1.4), (1.0, 6, 1, 1.01), (0.7, 8, 9, 6.35), (2.0, 0, 2, 1.45)];
    for (hz, (size, half, layers, most)) in RATES.into_iter().flat_map(|hz| heaps.map(|heap| (hz, heap))) {
        let columns = (-half..=half).flat_map(|x| (-half..=half).map(move |z| (x, z)));
        let cells = columns.flat_map(|(x, z)| (0..layers).map(move |y| [x, y, z])).collect();
        let heap = Prop::new(Shape::Voxels { size: [size; 3], cells }, [-size / 2.0, 0.0, -size / 2.0]);
        let mut game = Game::<W>::new(hz, &[heap], [0.0; 3]);
        let path = game.run(1.0, Input::new());
        let what = format!("{layers} layers of {size} m at {hz} Hz: it is at {:?}", game.hero.feet());
        assert!(path.iter().all(|feet| feet.norm() <= most), "{what}");
        assert_eq!(game.hero.fits(&game.world, game.hero.feet(), Config::new().capsule), Ok(true), "{what}");
        assert!(game.hero.is_grounded(), "{what}");
    }
}

fn voxels_that_are_put_on_its_legs_let_it_out<W: Scenery>() {
    for (hz, (size, count)) in
        RATES.into_iter().flat_map(|hz| [(0.6, 2), (1.1, 1), (0.4, 3)].map(|it| (hz, it)))
    {
        for aside in [0.0, 0.04, 0.13] {
            let mut game = Game::<W>::new(hz, &[], [aside, 0.0, aside / 2.0]);
            game.run(0.5, Input::new());
            let cells =
                (0..count * count * count).map(|at| [at % count, at / count % count, at / count / count]);
            let corner = -size * count as f32 / 2.0;
            let block = Shape::Voxels { size: [size; 3], cells: cells.collect() };
            game.world.add(&Prop::new(block, [corner, 0.0, corner])).unwrap();
            game.run(0.2, Input::new());
            let (feet, capsule) = (game.hero.feet(), Config::new().capsule);
            assert_eq!(game.hero.fits(&game.world, feet, capsule), Ok(true), "{size} m at {hz} Hz: {feet:?}");
        }
    }
}

fn ground_that_is_swapped_for_a_higher_one_lifts_it<W: Scenery>() {
    let terrain = |height: f32| {
        let vertices =
            (0..400u16).map(|at| [f32::from(at / 20) - 9.7, 0.0, f32::from(at % 20) - 9.4]).collect();
        let cells = (0..380).filter(|at| at % 20 < 19);
        let triangles = cells.flat_map(|at| [[at, at + 1, at + 20], [at + 1, at + 21, at + 20]]).collect();
        Prop::new(Shape::Mesh(Mesh { vertices, triangles }), [0.0, height, 0.0])
    };
    let rises = [0.05, 0.15, 0.3, 0.42, 0.6, 1.0, 1.4, 1.9];
    for (hz, rise) in RATES.into_iter().flat_map(|hz| rises.map(|rise| (hz, rise))) {
        for (pace, is_box) in [(0.0, false), (0.6, false), (0.0, true), (0.6, true)] {
            let mut game = Game::<W>::new(hz, &[terrain(9.0)], [0.0, 9.0, 0.0]);
            game.run(0.5, walking(EAST * pace));
            let slab = Prop::cuboid([9.0, 2.0, 9.0], [0.0, 7.0 + rise, 0.0]);
            game.world.despawn(game.props[0]).unwrap();
            game.world.add(&if is_box { slab } else { terrain(9.0 + rise) }).unwrap();
            game.events.clear();
            let (path, end) = (game.run(1.0, walking(EAST * pace)), Vector::new(7.5 * pace, 9.0 + rise, 0.0));
            let what = format!("{rise} m at {hz} Hz, pace {pace}, box {is_box}: {:?}", &path[..5]);
            assert!(path.iter().all(|feet| feet.y < end.y + 0.03), "{what}");
            assert!(
                (game.hero.feet() - end).norm() < 0.05 && game.events.is_empty(),
                "{what} {:?}",
                game.events
            );
        }
    }
}

on_each_engine!(
    a_spawn_in_voxels_comes_out,
    voxels_that_are_put_on_its_legs_let_it_out,
    ground_that_is_swapped_for_a_higher_one_lifts_it,
    a_press_that_closes_does_not_push_it_through_a_mesh,
    after_a_press_from_the_side_it_grows_back_out_of_the_wall,
    a_spawn_in_an_overlap_is_not_thrown,
    a_press_crushes_it_and_leaves_it_above_the_floor
);
