//! Marks share `user_data` with the game.

use surefoot_core::{Mark, MarkKind};
use surefoot_rapier::{mark, set_mark};

use super::*;

#[test]
fn the_games_own_numbers_are_no_marks() {
    let (mut collider, mut random) = (floor().build(), fastrand::Rng::with_seed(1));
    for _ in 0..1_000_000 {
        collider.user_data = random.u128(..);
        assert_eq!(mark(&collider), Mark::default(), "{:#x}", collider.user_data);
    }
}

#[test]
fn any_mark_reads_back_whatever_the_lower_half_holds() {
    let mut collider = floor().build();
    for grip in [1.0, 0.2] {
        for conveyor in [[0.0; 3], [2.0, 0.0, 0.0], [2.0, 0.0, -1.0], [2.0, 0.5, -1.0]] {
            let set = Mark::new(MarkKind::Ladder).with_grip(grip).with_conveyor(conveyor);
            set_mark(&mut collider, set).unwrap();
            collider.user_data ^= u128::from(u64::MAX);
            assert_eq!(mark(&collider), set);
        }
    }
}

#[test]
fn a_mark_in_a_saved_world_is_still_read() {
    let collider = floor().user_data(0xb419_03e8_0000_0000 << 64).build();
    assert_eq!(mark(&collider), Mark::default().with_grip(0.1).with_conveyor([2.0, 0.0, 0.0]));
}

#[test]
fn water_that_freezes_is_solid() {
    let mut game = Game::default();
    let lake = game.world.insert_collider(floor(), None);
    for kind in [MarkKind::Water, MarkKind::Solid] {
        set_mark(&mut game.world.colliders[lake], Mark::new(kind).with_grip(0.1)).unwrap();
        game.world.step();
    }
    game.spawn([0.0; 3]);
    game.run(30, Input::new());
    assert_near(game.feet(), [0.0; 3], 1e-3);
}
