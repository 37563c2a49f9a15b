//! Two moves of a game's own, which hand over to each other. The character crosses a 70 m gorge: it grapples
//! to a balloon, glides, grapples to the next, and glides to the far side. The game plays by their events.

mod glider;
mod grapple;

use glider::{Glider, GliderEvent};
use grapple::{Aim, Grapple, GrappleEvent};
use surefoot::rapier::RapierWorld;
use surefoot::rapier3d::prelude::{self as engine, ColliderBuilder};
use surefoot::*;

const DT: f32 = 1.0 / 60.0;
const BALLOONS: [[f32; 3]; 2] = [[16.0, 9.0, 0.0], [54.0, 9.0, 0.0]];

#[derive(Clone)]
struct Game {
    physics: RapierWorld,
    hero: CharacterWith<(Grapple, Glider)>,
    /// How many balloons it has let go of.
    passed: usize,
    story: Vec<String>,
}

impl Game {
    fn new() -> Result<Self> {
        let mut physics = RapierWorld::new();
        let cliffs = [-19.0, 91.0].map(|x| (ColliderBuilder::cuboid(20.0, 20.0, 20.0), [x, -20.0, 0.0]));
        for (collider, at) in cliffs.into_iter().chain(BALLOONS.map(|at| (ColliderBuilder::ball(0.3), at))) {
            physics.edit(|world| world.insert_collider(collider.translation(engine::Vector::from(at)), None));
        }
        let grapple = Grapple { range: 19.0, speed: 14.0, acceleration: 60.0 };
        let glider = Glider { speed: 9.0, sink: 2.0, acceleration: 15.0, stamina: 8.0 };
        let hero =
            Character::spawn(&mut physics, Config::new(), [0.0, 0.0, 0.0])?.with_moves((grapple, glider));
        Ok(Self { physics, hero, passed: 0, story: Vec::new() })
    }

    fn tick(&mut self) -> Result<()> {
        let hands = self.hero.feet() + Vector::y() * 1.6;
        let rope = BALLOONS.get(self.passed).map(|&balloon| Vector::from(balloon) - hands);
        // It lets go a little early, to fly past below the balloon.
        let aim = Aim {
            fire: rope.is_some_and(|rope| (5.0..18.0).contains(&rope.norm())),
            direction: rope.unwrap_or_default(),
        };
        let input = Input::new().with_movement([f32::from(!self.hero.is_grounded()), 0.0, 0.0]);

        let (_, (grapple, glider)) = self.hero.update(&mut self.physics, &input, (aim, true), DT)?;
        self.physics.step(DT)?;
        for event in grapple {
            self.passed += usize::from(matches!(event, GrappleEvent::Released(_)));
            self.story.push(match event {
                GrappleEvent::Attached(at) => format!("grapple attached at x = {:.0}", at.x),
                other => format!("grapple {other:?}"),
            });
        }
        self.story.extend(glider.iter().map(|event: GliderEvent| format!("glider {event:?}")));
        Ok(())
    }

    fn run(&mut self, ticks: usize) -> Result<()> {
        (0..ticks).try_for_each(|_| self.tick())
    }
}

fn main() -> Result<()> {
    let mut game = Game::new()?;
    game.run(720)?;
    println!("{}\nit stands at x = {:.1}", game.story.join("\n"), game.hero.feet().x);
    assert!(game.hero.is_grounded() && game.hero.feet().x > 71.0);
    Ok(())
}

#[test]
fn the_moves_hand_over_to_each_other() -> Result<()> {
    main()?;
    let mut game = Game::new()?;
    game.run(720)?;
    let story = [
        "grapple attached at x = 16",
        "grapple Released(Finished)",
        "glider Opened",
        "grapple attached at x = 54",
        "glider Closed(Replaced)",
        "grapple Released(Finished)",
        "glider Opened",
        "glider Closed(Finished)",
    ];
    assert_eq!(game.story, story);
    Ok(())
}

#[test]
fn a_stored_snapshot_plays_on_to_the_same_bits() -> Result<()> {
    for ticks in [30, 120, 240] {
        let mut game = Game::new()?;
        game.run(ticks)?;
        let saved = game.hero.snapshot(&game.physics)?;
        let (text, bytes) = (serde_json::to_string(&saved).unwrap(), postcard::to_stdvec(&saved).unwrap());
        assert_eq!(postcard::from_bytes(&bytes), Ok(saved));

        let mut loaded = Game { passed: game.passed, ..Game::new()? };
        loaded.hero.restore(&mut loaded.physics, &serde_json::from_str(&text).unwrap())?;
        game.run(300).and(loaded.run(300))?;
        assert_eq!(loaded.hero.snapshot(&loaded.physics), game.hero.snapshot(&game.physics));
    }
    Ok(())
}
