//! The feet push back on a dynamic floor.

use super::*;

fn raft(mass: f32) -> Prop {
    slippery(Prop::cuboid([2.0, 0.1, 2.0], [0.0, 0.1, 0.0]).with_mass(mass))
}

fn stepping_off_a_raft_pushes_it_away_with_the_same_momentum<W: Scenery>() {
    for (hz, mass) in RATES.into_iter().flat_map(|hz| [20.0, 100.0, 600.0].map(|mass| (hz, mass))) {
        let mut game = Game::<W>::new(hz, &[raft(mass)], [-1.5, 0.2, 0.0]);
        game.run(0.5, Input::new());
        game.run(1.0, walking(EAST * 0.3));
        let (own, rafts) = (70.0 * game.body().velocity.x, mass * game.prop(0).velocity.x);
        assert!(
            own > 20.0 && (own + rafts).abs() < 0.1 * own,
            "{hz} Hz, {mass} kg: {own} and {rafts} kg m/s"
        );
        game.run(3.0, walking(EAST));
        assert!(
            game.body().position.y < 1.01 && game.prop(0).velocity.x < -50.0 / mass,
            "{hz} Hz, {mass} kg"
        );
    }
}

fn standing_on_a_raft_moves_nothing<W: Scenery>() {
    for (hz, mass) in RATES.into_iter().flat_map(|hz| [10.0, 100.0].map(|mass| (hz, mass))) {
        let mut game = Game::<W>::new(hz, &[raft(mass)], [1.2, 0.2, -0.7]);
        let path = game.run(5.0, Input::new());
        let drift = (path[path.len() - 1] - path[0]).xz().norm().max(game.prop(0).position.xz().norm());
        assert!(drift < 0.01, "{hz} Hz, {mass} kg: {drift} m");
    }
}

/// A world in which a body can be given a second collider.
trait Shipyard: Scenery {
    fn add_bow(&mut self, boat: BodyId);
}

impl Shipyard for surefoot::rapier::RapierWorld {
    fn add_bow(&mut self, boat: BodyId) {
        let bow =
            rapier3d::prelude::ColliderBuilder::cuboid(0.1, 1.5, 2.0).translation([1.9, 1.6, 0.0].into());
        self.edit(|world| world.insert_collider(bow.density(0.0), Some(surefoot::rapier::body_handle(boat))));
    }
}

#[cfg(feature = "avian")]
impl Shipyard for surefoot::avian::AvianWorld {
    fn add_bow(&mut self, boat: BodyId) {
        use surefoot::avian::avian3d::prelude::*;
        let bow = Collider::compound(vec![
            (Position::default(), Rotation::IDENTITY, Collider::cuboid(4.0, 0.2, 4.0)),
            (Position::from_xyz(1.9, 1.6, 0.0), Rotation::IDENTITY, Collider::cuboid(0.2, 3.0, 4.0)),
        ]);
        self.edit(|world| _ = world.entity_mut(surefoot::avian::body_entity(boat)).insert(bow));
    }
}

fn walking_into_the_bow_does_not_drive_the_boat<W: Shipyard>() {
    for (hz, mass) in RATES.into_iter().flat_map(|hz| [30.0, 100.0, 1000.0].map(|mass| (hz, mass))) {
        let mut game = Game::<W>::new(hz, &[raft(mass)], [0.0, 0.2, 0.0]);
        game.world.add_bow(game.props[0]);
        game.run(0.5, Input::new());
        game.run(10.0, walking(EAST));
        let (boat, ahead) = (game.prop(0), game.body().position.x - game.prop(0).position.x);
        assert!(boat.velocity.norm() < 0.1 && boat.position.x.abs() < 1.5, "{hz} Hz, {mass} kg: {boat:?}");
        assert!((ahead - 1.4).abs() < 0.06, "{hz} Hz, {mass} kg: it is {ahead} m along the boat");
    }
}

fn nor_does_hopping_into_it<W: Shipyard>() {
    for hz in RATES {
        let mut game = Game::<W>::new(hz, &[raft(150.0)], [0.0, 0.2, 0.0]);
        game.world.add_bow(game.props[0]);
        game.run(3.0, walking(EAST));
        game.run(6.0, walking(EAST).with_jump(true));
        assert!(game.prop(0).velocity.norm() < 0.2, "{hz} Hz: {:?}", game.prop(0));
    }
}

on_each_engine!(
    nor_does_hopping_into_it,
    stepping_off_a_raft_pushes_it_away_with_the_same_momentum,
    standing_on_a_raft_moves_nothing,
    walking_into_the_bow_does_not_drive_the_boat
);
