//! A program of its own, since it replaces the allocator.

use surefoot_core::*;
use surefoot_mock::Setup;

/// Hovers while its input is true, and tells of the ledge or the wall ahead.
struct Scout;

impl CharacterMove for Scout {
    type State = ();
    type Input = bool;
    type Event = Vector;

    fn start(&self, _: &Situation<'_>, data: &mut MoveData<Self>) -> Result<bool> {
        Ok(data.input)
    }

    fn drive(
        &self,
        now: &Situation<'_>,
        data: &mut MoveData<Self>,
        intent: &mut Intent,
    ) -> Result<MoveStatus> {
        let ledge = now.find_ledge(now.facing, 0.1..=2.0)?.map(|ledge| ledge.feet);
        now.find_contacts(1.0)?
            .map(|wall| wall.point)
            .chain(ledge)
            .take(8)
            .for_each(|point| data.emit(point));
        intent.hold_on([0.0; 3]);
        Ok(if data.input { MoveStatus::Running } else { MoveStatus::Finished })
    }
}

#[test]
fn a_tick_allocates_nothing() {
    let mut world = Setup::slope(10.0).with_plane([3.0, 0.0, 0.0], [-1.0, 0.0, 0.0], Surface::default());
    let mut hero =
        Character::spawn(&mut world, Config::platformer().with_every_move().with_parkour(), [0.0, 1.0, 0.0])
            .unwrap()
            .with_moves((Scout, Scout));
    let (mut events, mut emitted) = (0, 0);
    let allocations = allocation_counter::measure(|| {
        for tick in 0..600 {
            let input = Input::new()
                .with_movement([1.0, 0.0, 0.3])
                .with_jump(tick % 40 < 9)
                .with_dash(tick % 70 == 0);
            let scouts = (tick % 90 > 85, tick % 50 > 47);
            let (told, (first, second)) =
                hero.update(&mut world, &input.with_crouch(tick % 100 > 80), scouts, 1.0 / 60.0).unwrap();
            (events, emitted) = (events + told.iter().count(), emitted + first.iter().chain(second).count());
            world.step(1.0 / 60.0).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(events > 30 && emitted > 30);
}
