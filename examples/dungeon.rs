//! A small side-scroller that plays itself. The hero drops into a dungeon, steps on a plate that opens a door, runs into
//! spikes, lies on the floor for a while, and gets up again.

use surefoot::prelude::*;
use surefoot::rapier::{body_handle, collider_id};
use surefoot::rapier3d::prelude::*;
use surefoot::{ColliderId, Event};

const DT: f32 = 1.0 / 60.0;
/// A landing that is faster than this hurts, in m/s.
const SAFE_FALL: f32 = 12.0;
/// The world is moved back whenever the hero is this far from its origin, in metres.
const FAR: f32 = 8.0;

struct Game {
    physics: RapierWorld,
    hero: Character,
    arm: CameraArm,
    plate: ColliderId,
    door: ColliderId,
    spikes: ColliderId,
    /// The tick in which the spikes hit.
    hit_at: Option<u32>,
    /// How far the world has been moved back.
    shifted: f32,
    story: Vec<&'static str>,
}

impl Game {
    fn new() -> surefoot::Result<Self> {
        let mut physics = RapierWorld::new();
        let mut block = |[left, right]: [f32; 2], [bottom, top]: [f32; 2], tilt: f32| {
            let block = ColliderBuilder::cuboid((right - left) / 2.0, (top - bottom) / 2.0, 3.0)
                .rotation(Vector::Z * tilt);
            let block = block.translation(Vector::new(left + right, bottom + top, 0.0) / 2.0);
            collider_id(physics.edit(|world| world.insert_collider(block, None)))
        };
        block([-9.0, 30.0], [-1.0, 0.0], 0.0);
        // A steep rock breaks the fall, and a wall stands behind the camera's back.
        block([-2.0, 1.0], [-0.5, 0.5], -1.1);
        block([-4.0, -3.0], [0.0, 30.0], 0.0);
        let [plate, door, spikes] = [
            block([5.0, 6.0], [0.0, 0.02], 0.0),
            block([9.0, 9.3], [0.0, 4.0], 0.0),
            block([16.0, 17.0], [0.0, 3.0], 0.0),
        ];
        let mut hero = Character::spawn(&mut physics, Config::new(), [-0.3, 15.0, 0.0])?;
        hero.lock_to_plane(Vector::Z)?;
        Ok(Self {
            physics,
            hero,
            arm: CameraArm::new(6.0),
            plate,
            door,
            spikes,
            hit_at: None,
            shifted: 0.0,
            story: Vec::new(),
        })
    }

    fn tick(&mut self, tick: u32) -> surefoot::Result<()> {
        let runs = !self.story.is_empty() && self.hit_at.is_none();
        let input =
            Input::new().with_movement(Vector::new(1.0, 0.0, 0.3) * f32::from(runs)).with_look(Vector::X);
        for event in self.hero.update(&mut self.physics, &input, DT)? {
            if matches!(event, Event::Landed { impact_speed } if impact_speed > SAFE_FALL) {
                self.story.push("the fall hurts");
            }
        }
        let touches: Vec<_> = self.hero.touch_events().collect();
        touches.into_iter().try_for_each(|touch| self.on_touch(touch, tick))?;
        self.play_the_hit(tick)?;
        self.physics.step(DT)?;
        self.hero.sync(&self.physics)?;

        if self.hero.feet().x > FAR {
            self.physics.backend().shift_origin(-Vector::X * FAR)?;
            self.hero.shift_origin(&mut self.physics, -Vector::X * FAR)?;
            self.shifted += FAR;
        }
        let camera = self.arm.update(&self.physics, &self.hero, self.hero.pose(1.0).eye, Vector::X, DT)?;
        assert!(camera.x + self.shifted > -3.0, "the camera is in the wall");
        assert!(self.hero.feet().z.abs() < 1e-3, "the hero has left the plane");
        Ok(())
    }

    fn on_touch(&mut self, touch: TouchEvent, tick: u32) -> surefoot::Result<()> {
        let TouchEvent::Began(contact) = touch else { return Ok(()) };
        if contact.collider == Some(self.plate) && contact.kind == ContactKind::Ground {
            self.story.push("the plate opens the door");
            self.hero.set_ignored(&mut self.physics, self.door, true)?;
        } else if contact.collider == Some(self.spikes) && contact.closing_speed > 2.0 {
            self.story.push("the spikes hit");
            self.hit_at = Some(tick);
            self.hero.set_time_scale(0.0)?;
        }
        Ok(())
    }

    /// A hit-stop, a tumble, and getting up.
    fn play_the_hit(&mut self, tick: u32) -> surefoot::Result<()> {
        let body = body_handle(self.hero.body());
        match self.hit_at.map(|hit_at| tick - hit_at) {
            Some(10) => {
                self.hero.set_time_scale(1.0)?;
                self.hero.disable(&mut self.physics)?;
                self.physics.edit(|world| {
                    let head = world.bodies[body].translation() + Vector::Y * 0.5;
                    world.bodies[body].apply_impulse_at_point(Vector::new(-200.0, 100.0, 0.0), head, true);
                });
            }
            Some(200) => {
                assert!(
                    self.physics.world().bodies[body].translation().y < 0.45,
                    "the hero is not lying down"
                );
                self.hero.resume(&mut self.physics)?;
                self.story.push("the hero gets up");
            }
            _ => {}
        }
        Ok(())
    }
}

fn main() -> surefoot::Result<()> {
    let mut game = Game::new()?;
    (0..600).try_for_each(|tick| game.tick(tick))?;
    println!("{}", game.story.join("\n"));
    assert_eq!(
        game.story,
        ["the fall hurts", "the plate opens the door", "the spikes hit", "the hero gets up"]
    );
    assert!(game.hero.is_grounded() && game.hero.feet().y.abs() < 0.01 && game.shifted == FAR);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
