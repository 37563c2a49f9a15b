//! What characters do when they meet.

use surefoot::conformance::{Prop, Scenery};
use surefoot::*;

struct Field<W> {
    world: W,
    crowd: Crowd,
    all: Vec<Character>,
    hz: f32,
}

impl<W: Scenery> Field<W> {
    fn new(rule: impl Into<CrowdRule>, hz: f32, characters: &[(Config, [f32; 3])]) -> Self {
        let mut world = W::empty([0.0, -9.81, 0.0].into());
        world.add(&Prop::cuboid([60.0, 0.5, 60.0], [0.0, -0.5, 0.0])).unwrap();
        let all = characters
            .iter()
            .map(|&(config, feet)| Character::spawn(&mut world, config, feet).unwrap())
            .collect();
        Self { world, crowd: Crowd::new(rule), all, hz }
    }

    /// Each walks along X with its part of `sticks`, if it has one. Returns their feet.
    fn run(&mut self, seconds: f32, sticks: &[f32]) -> Vec<Vector> {
        for _ in 0..(seconds * self.hz) as usize {
            self.crowd.update(&mut self.world, &mut self.all).unwrap();
            for (one, &stick) in self.all.iter_mut().zip(sticks.iter().chain([0.0].iter().cycle())) {
                one.update(&mut self.world, &Input::new().with_movement([stick, 0.0, 0.0]), 1.0 / self.hz)
                    .unwrap();
            }
            self.world.step(1.0 / self.hz).unwrap();
        }
        self.all.iter_mut().map(|one| one.sync(&self.world).map(|()| one.feet()).unwrap()).collect()
    }
}

const RATES: [f32; 3] = [30.0, 60.0, 144.0];

/// A walker, and an idle one 2 m ahead of it.
fn pair<W: Scenery>(rule: impl Into<CrowdRule>, hz: f32, [walker, idler]: [Config; 2]) -> Field<W> {
    Field::new(rule, hz, &[(walker, [0.0; 3]), (idler, [2.0, 0.0, 0.0])])
}

fn push_force_limits_a_push<W: Scenery>() {
    let with = |force| Config::new().with_push_force(force);
    for hz in RATES {
        let pushed = |configs| pair::<W>(Meeting::Push, hz, configs).run(5.0, &[1.0])[1].x - 2.0;
        let ways =
            [[with(0.0); 2], [with(0.0), Config::new()], [with(70.0); 2], [Config::new(); 2]].map(pushed);
        assert!(ways[0] < 0.05 && ways[1] < 0.05, "{ways:?} at {hz} Hz");
        assert!((0.5..4.0).contains(&ways[2]) && ways[3] > 9.0, "{ways:?} at {hz} Hz");
    }
}

fn one_that_blocks_is_a_wall<W: Scenery>() {
    for (hz, mass) in RATES.into_iter().zip([70.0, 900.0, 20.0]) {
        let configs = [Config::new().with_mass(mass), Config::new()];
        let mut field = pair::<W>(Meeting::Block, hz, configs);
        let feet = field.run(5.0, &[1.0]);
        assert!((feet[1].x - 2.0).abs() < 0.02 && (feet[0].x - 1.2).abs() < 0.05, "{feet:?} at {hz} Hz");
        assert!(field.all[0].velocity().norm() < 0.05);
        // One that is followed keeps its own pace, and head-on neither gains.
        let later = field.run(2.0, &[1.0, 0.4]);
        assert!((later[1].x - 6.0).abs() < 0.1 && later[0].x > 4.9, "{later:?} at {hz} Hz");
        let feet = pair::<W>(Meeting::Block, hz, configs).run(3.0, &[1.0, -1.0]);
        assert!(((feet[0].x + feet[1].x) / 2.0 - 1.0).abs() < 0.2, "{feet:?} at {hz} Hz");
    }
}

fn soft_ones_part_and_come_to_rest<W: Scenery>() {
    for hz in RATES {
        let mut field = Field::<W>::new(Meeting::Separate, hz, &[(Config::new(), [0.0; 3]); 6]);
        let (feet, later) = (field.run(4.0, &[]), field.run(1.0, &[]));
        for (index, own) in feet.iter().enumerate() {
            assert!(
                own.y.abs() < 0.01 && own.norm() < 2.0 && (later[index] - own).norm() < 0.01,
                "{feet:?} at {hz} Hz"
            );
            assert!(feet[..index].iter().all(|other| (own - other).norm() > 0.78), "{feet:?} at {hz} Hz");
        }
        let Field { mut world, mut crowd, mut all, .. } =
            Field::<W>::new(Meeting::Separate, hz, &[(Config::new(), [0.0; 3]); 2]);
        crowd.update(&mut world, &mut all).unwrap();
        for _ in 0..60 {
            all.iter_mut().for_each(|one| _ = one.update(&mut world, &Input::new(), 1.0 / hz).unwrap());
            world.step(1.0 / hz).unwrap();
        }
        assert!((1e-3..0.1).contains(&all[0].feet().norm()), "one update of the crowd is one tick of drift");

        let feet = pair::<W>(Meeting::Separate, hz, [Config::new(); 2]).run(2.0, &[1.0]);
        assert!(feet[0].x > 9.5 && (feet[1].x - 2.0).abs() < 0.3, "{feet:?} at {hz} Hz");
    }
}

fn a_team_passes_through_itself_and_is_blocked_by_another<W: Scenery>() {
    let row = [0.0, 2.0, 4.0, 6.0].map(|x| (Config::new(), [x, 0.0, 0.0]));
    let mut field = Field::<W>::new(Meeting::Block, 60.0, &row);
    let bodies: Vec<_> = field.all.iter().map(Character::body).collect();
    bodies.iter().zip([1, 1, 2, 2]).for_each(|(&body, team)| field.crowd.set_team(body, Some(team)));
    field.crowd.set_team_rule(1, 1, Some(Meeting::PassThrough.into()));
    let feet = field.run(2.0, &[1.0]);
    assert!((feet[0].x - 3.2).abs() < 0.05 && (feet[1].x - 2.0).abs() < 1e-3, "{feet:?}");

    field.crowd.set_pair_rule(bodies[2], bodies[0], Some(Meeting::PassThrough.into()));
    assert!((field.run(2.0, &[1.0])[0].x - 5.2).abs() < 0.05);
    field.all.remove(1).despawn(&mut field.world).unwrap();
    field.crowd.set_pair_rule(bodies[0], bodies[2], None);
    assert!((field.run(2.0, &[-1.0])[0].x - 4.8).abs() < 0.05);
    field.crowd.set_rule(bodies[0], Some(Meeting::PassThrough.into()));
    assert!(field.run(2.0, &[-1.0])[0].x < -5.0);
}

fn a_head_is_stood_on_unless_the_rule_forbids_it<W: Scenery>() {
    for (hz, aside) in RATES.into_iter().zip([0.0, 0.03, 0.2]) {
        let stack = [(Config::new(), [0.0; 3]), (Config::new(), [aside, 2.5, 0.0])];
        for meeting in [Meeting::Push, Meeting::Block] {
            let feet = Field::<W>::new(meeting, hz, &stack).run(3.0, &[]);
            assert!(feet[1].y > 1.9, "{feet:?} at {hz} Hz");
            let feet = Field::<W>::new(meeting.sliding_off_heads(), hz, &stack).run(2.0, &[]);
            assert!(feet[1].y.abs() < 0.01 && feet[0].norm() < 0.3, "{meeting:?}: {feet:?} at {hz} Hz");
        }
    }
}

macro_rules! on {
    ($($backend:ident: $world:ty),*) => {$(
        mod $backend {
            on!(@each $world: push_force_limits_a_push one_that_blocks_is_a_wall soft_ones_part_and_come_to_rest
                a_team_passes_through_itself_and_is_blocked_by_another a_head_is_stood_on_unless_the_rule_forbids_it);
        }
    )*};
    (@each $world:ty: $($name:ident)*) => {$(
        #[test]
        fn $name() {
            super::$name::<$world>();
        }
    )*};
}

on!(on_builtin: surefoot::builtin::BuiltinWorld, on_rapier: surefoot::rapier::RapierWorld);
#[cfg(feature = "avian")]
on!(on_avian: surefoot::avian::AvianWorld);
