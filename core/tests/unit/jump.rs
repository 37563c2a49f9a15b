use JumpState::{Falling, Grounded, Jumping};

use super::*;

const STANDS: Outcome = Outcome::Supported { impact_speed: 2.0 };

struct Machine(JumpMachine, JumpConfig);

impl Machine {
    fn new(state: JumpState) -> Self {
        Self(JumpMachine::new(state), JumpConfig::default())
    }

    fn tick(&mut self, held: bool, outcome: Outcome) -> Vec<Event> {
        self.0.begin(&self.1, held, DT).unwrap();
        self.0.end(outcome).iter().collect()
    }

    fn wait(&mut self, ticks: usize, held: bool, outcome: Outcome) {
        (0..ticks).for_each(|_| drop(self.tick(held, outcome)));
    }

    fn jumps(&mut self, held: bool) -> bool {
        self.0.begin(&self.1, held, DT).unwrap()
    }
}

#[test]
fn every_transition_has_its_state_and_events() {
    use Event::*;
    let landed = Landed { impact_speed: 2.0 };
    let table: [(_, _, _, _, &[Event]); 14] = [
        (Grounded, false, STANDS, Grounded, &[]),
        (Grounded, false, Outcome::Falling, Falling, &[LeftGround]),
        (Grounded, false, Outcome::Rising, Falling, &[LeftGround]),
        (Grounded, true, Outcome::Rising, Jumping, &[Jumped, LeftGround]),
        (Grounded, true, Outcome::HitHead, Falling, &[Jumped, LeftGround, HitHead]),
        (Grounded, true, STANDS, Grounded, &[Jumped, LeftGround, landed]),
        (Jumping, true, Outcome::Rising, Jumping, &[]),
        (Jumping, false, Outcome::Falling, Falling, &[]),
        (Jumping, false, Outcome::HitHead, Falling, &[HitHead]),
        (Jumping, false, STANDS, Grounded, &[landed]),
        (Falling, true, Outcome::Falling, Falling, &[]),
        (Falling, false, Outcome::Rising, Falling, &[]),
        (Falling, false, Outcome::HitHead, Falling, &[HitHead]),
        (Falling, false, STANDS, Grounded, &[landed]),
    ];
    for (from, held, outcome, to, events) in table {
        let mut machine = Machine::new(from);
        assert_eq!(machine.tick(held, outcome), events, "{from:?}, {held}, {outcome:?}");
        assert_eq!(machine.0.state(), to, "{from:?}, {held}, {outcome:?}");
    }
}

#[test]
fn coyote_time_lasts_a_tenth_of_a_second() {
    for (ticks, jumps) in [(6, true), (7, false)] {
        let mut machine = Machine::new(Grounded);
        machine.wait(ticks, false, Outcome::Falling);
        assert_eq!(machine.jumps(true), jumps, "after {ticks} ticks");
    }
}

#[test]
fn coyote_time_gives_no_second_jump() {
    let mut machine = Machine::new(Grounded);
    machine.tick(true, Outcome::HitHead);
    machine.tick(false, Outcome::Falling);
    assert!(!machine.jumps(true));
}

#[test]
fn a_press_waits_a_tenth_of_a_second_for_the_ground() {
    for (ticks, jumps) in [(4, true), (5, false)] {
        let mut machine = Machine::new(Falling);
        machine.tick(true, Outcome::Falling);
        machine.wait(ticks, false, Outcome::Falling);
        machine.tick(false, STANDS);
        assert_eq!(machine.jumps(false), jumps, "after {ticks} ticks");
    }
}

#[test]
fn a_held_key_hops_again_unless_that_is_off() {
    for (repeat, jumps) in [(true, 3), (false, 1)] {
        let events =
            Rig::on_floor(Config::new().with_jump(JumpConfig::new().with_repeat(repeat))).run(180, jump());
        assert_eq!(events.iter().filter(|&&event| event == Event::Jumped).count(), jumps);
    }
}

#[test]
fn reaches_the_height_that_its_speed_or_its_setting_gives() {
    assert_about(Rig::on_floor(Config::new()).peak(60, jump()), 5.5 * 5.5 / (2.0 * 9.81), 1e-3);
    let moon = Setup::flat_floor().with_gravity([0.0, -1.6, 0.0]);
    assert_about(Rig::new(moon, Config::new().with_jump_height(2.0), [0.0; 3]).peak(120, jump()), 2.0, 1e-3);
}

#[test]
fn lands_with_the_speed_of_the_fall() {
    let events = Rig::new(Setup::flat_floor(), Config::new(), [0.0, 5.0, 0.0]).run(90, Input::new());
    let [Event::Landed { impact_speed }] = events[..] else { panic!("{events:?}") };
    assert_about(impact_speed, (2.0f32 * 9.81 * 5.0).sqrt(), 0.1);
}

#[test]
fn a_ceiling_ends_the_jump_once() {
    let room = Setup::flat_floor().with_plane([0.0, 2.5, 0.0], [0.0, -1.0, 0.0], Surface::default());
    let events = Rig::new(room, Config::new().with_jump(JumpConfig::new().with_repeat(false)), [0.0; 3])
        .run(60, jump());
    assert!(
        matches!(events[..], [Event::Jumped, Event::LeftGround, Event::HitHead, Event::Landed { .. }]),
        "{events:?}"
    );
}
