//! The prelude can stand beside the engines', and their vectors go in and come out.

#![cfg(all(feature = "rapier", feature = "avian"))]

/// A name that two preludes give would be ambiguous here.
macro_rules! name_everything {
    () => {
        #[expect(unused_imports)]
        use self::{
            AvianWorld as _, CapsuleSize as _, Character as _, CharacterController as _, CharacterEvent as _,
            CharacterInput as _, CharacterMove as _, CharacterPlugin as _, Config as _, Controls as _,
            FixedStep as _, Footing as _, Heading as _, Input as _, Intent as _, Keys as _, Mark as _,
            Mode as _, Modifiers as _, MoveData as _, OnJump as _, Priority as _, Situation as _,
        };
    };
}

mod rapier {
    use surefoot::prelude::*;
    use surefoot::rapier3d::prelude::*;

    name_everything!();

    #[test]
    fn takes_and_gives_its_vectors() {
        let hero = Character::spawn(&mut RapierWorld::new(), Config::new(), Vector::X).unwrap();
        assert_eq!(Vector::from(hero.feet()), Vector::X);
    }
}

mod bevy {
    use surefoot::avian::bevy::prelude::*;
    use surefoot::avian3d::prelude::*;
    use surefoot::prelude::*;

    name_everything!();

    #[test]
    fn takes_and_gives_its_vectors() {
        let mut physics = AvianWorld::new();
        let hero = Character::spawn(&mut physics, Config::new(), Vec3::X).unwrap();
        assert_eq!(Vec3::from(hero.feet()), Vec3::X);
        assert!(physics.world().get::<Position>(surefoot::avian::body_entity(hero.body())).is_some());
    }
}
