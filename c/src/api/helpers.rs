use super::*;
use crate::declare::records;

records! {
    /// A third-person camera, for one frame.
    growing Camera {
        /// What it looks at, such as the pose's eye.
        pivot: Point = Point::default(),
        /// The way that it looks.
        forward: Vec3 = Vec3([0.0, 0.0, -1.0]),
        /// How far it is from the pivot with nothing in the way.
        length: f32 = 4.0,
        /// How far it keeps from walls.
        radius: f32 = CameraArm::new(0.0).radius,
        /// How long it takes to get two thirds of the way back out, in seconds.
        ease_time: f32 = CameraArm::new(0.0).ease_time,
    }
    /// What to lean and tilt a model by.
    growing Leaning {
        /// Horizontal, and relative to what carries the character. In a bend it points inward.
        acceleration: Vec3 = Vec3::default(),
        /// In rad/s, counter-clockwise from above.
        turn_rate: f32 = 0.0,
        /// That of the ground that it stands or slides on, or else its up.
        ground_normal: Vec3 = Vec3([0.0, 1.0, 0.0]),
    }
    /// The directions that a player calls forward and right, in right-handed axes.
    growing Bearing {
        forward: Vec3 = Vec3([0.0, 0.0, -1.0]),
        right: Vec3 = Vec3([1.0, 0.0, 0.0]),
        up: Vec3 = Vec3([0.0, 1.0, 0.0]),
    }
}

fn create(world: Sole<'_>, out: Out<Tool>, helper: Helper) -> Outcome {
    let (place, mut inner) = (out.place("helper")?, world.enter()?);
    place.put(Tool(inner.helpers.add(helper)));
    Ok(())
}

/// Binds `$inner` to the world, and `$name` to the helper of that name, if that is a `$kind`.
macro_rules! open {
    ($world:ident as $inner:ident, $name:ident: $kind:ident) => {
        let $inner = $world.enter()?;
        let Helper::$kind($name) = &mut *$inner.helpers.write($name.0)? else {
            return fail(Status::StaleHandle, concat!("`", stringify!($name), "` is another kind of helper"));
        };
    };
}

fn put_heading(out: Out<Bearing>, heading: Heading) -> Outcome {
    Error::check_vector("the heading that these directions give", heading.right())?;
    let [forward, right, up] =
        [heading.forward(), heading.right(), heading.up()].map(|axis| Vec3(axis.into()));
    out.place("heading").map(|place| place.put(Bearing { forward, right, up, ..Bearing::default() }))
}

api! { "Frames, input, the camera and animation";
    /// Ends any helper.
    fn helper_destroy(world: Sole<'_>, helper: Tool) {
        world.enter()?.helpers.remove(helper.0).map(drop)
    }

    /// Makes the next update of a camera arm, a lean or foot IK go straight to its place, as after a teleport.
    fn helper_reset(world: Shared<'_>, helper: Tool) {
        match &mut *world.enter()?.helpers.write(helper.0)? {
            Helper::Arm(arm) => arm.reset(),
            Helper::Lean(lean) => lean.reset(),
            Helper::Feet(feet) => feet.reset(),
            Helper::Clock(_) | Helper::Controls(_) => return fail(Status::StaleHandle, "`helper` must be a camera arm, a lean or foot IK"),
        }
        Ok(())
    }

    /// Makes a fixed step: a clock that turns frames into ticks of `dt` seconds, at most `max_steps` in a frame.
    fn fixed_step_create(world: Sole<'_>, dt: f32, max_steps: u32, helper: Out<Tool>) {
        create(world, helper, Helper::Clock(FixedStep::new(dt, max_steps)?))
    }

    /// Lets `elapsed` seconds pass. It tells how many ticks are due, and the `alpha` to draw with after those.
    fn fixed_step_advance(world: Shared<'_>, clock: Tool, elapsed: f32, ticks: Out<u32>, alpha: Out<f32>) {
        let places = (ticks.place("ticks")?, alpha.place("alpha")?);
        open!(world as inner, clock: Clock);
        places.0.put(clock.advance(elapsed)?);
        places.1.put(clock.alpha());
        Ok(())
    }

    /// Makes controls, which carry input from frames to ticks: a tap between two ticks reaches the next one, once.
    fn controls_create(world: Sole<'_>, helper: Out<Tool>) {
        create(world, helper, Helper::Controls(Box::default()))
    }

    /// Sets what is held now.
    fn controls_set(world: Shared<'_>, controls: Tool, input: In<c::Input>) {
        let input = input.get("input")?;
        open!(world as inner, controls: Controls);
        controls.0.set(input.local(&Origin::zeros())?);
        controls.1 = input;
        Ok(())
    }

    /// The input for the next tick.
    fn controls_take(world: Shared<'_>, controls: Tool, input: Out<c::Input>) {
        let place = input.place("input")?;
        open!(world as inner, controls: Controls);
        let (taken, c::Input { destination, water, .. }) = (Mirror::of(controls.0.take(), &Origin::zeros()), controls.1);
        place.put(c::Input { destination, water, ..taken });
        Ok(())
    }

    /// The heading of a camera that looks along `forward`, with `top` towards the top of the screen. The movement for a stick is
    /// its `right` and its `forward`, each times that axis of the stick.
    fn heading_from_camera(heading: Out<Bearing>, forward: Vec3, top: Vec3, up: Vec3) {
        put_heading(heading, Heading::from_camera(forward.0, top.0, up.0))
    }

    /// Carries a heading along to `up`, by the least turn, and turns it about that by `yaw` radians, counter-clockwise from above.
    /// Keep it from tick to tick, and holding forward goes right round a planet.
    fn heading_turn(heading: Out<Bearing>, yaw: f32, up: Vec3) {
        let old = heading.read_only().get("heading")?;
        put_heading(heading, Heading::from_camera(old.forward.0, [0.0; 3], old.up.0).with_up(up.0).turned(yaw))
    }

    /// Makes an arm that keeps a camera out of walls: it comes in at once, and eases back out.
    fn camera_arm_create(world: Sole<'_>, helper: Out<Tool>) {
        create(world, helper, Helper::Arm(CameraArm::new(0.0)))
    }

    /// The place for the camera after a frame of `elapsed` seconds. It passes through characters, and through all that this one does.
    fn camera_arm_update(world: Shared<'_>, arm: Tool, character: Hero, camera: In<Camera>, elapsed: f32, position: Out<Point>) {
        let (camera, place) = (camera.get("camera")?, position.place("position")?);
        open!(world as inner, arm: Arm);
        let (Actor { character, origin, .. }, mut next) = (&*inner.actors.read(character.0)?, *arm);
        (next.length, next.radius, next.ease_time) = (camera.length, camera.radius, camera.ease_time);
        let found = inner.physics.query(*origin, |world| next.update(world, character, camera.pivot.local(origin), camera.forward.0, elapsed))?;
        *arm = next;
        place.put(Point::of(found, origin));
        Ok(())
    }

    /// Makes smooth readings to lean a model by. They get two thirds of the way to a new value in `smoothing` seconds, such as 0.12.
    fn lean_create(world: Sole<'_>, smoothing: f32, helper: Out<Tool>) {
        let mut lean = Lean::new();
        lean.smoothing = smoothing;
        create(world, helper, Helper::Lean(lean))
    }

    /// Takes in a frame of `elapsed` seconds, in which the character is drawn at `pose`.
    fn lean_update(world: Shared<'_>, lean: Tool, character: Hero, pose: In<c::Pose>, elapsed: f32, readings: Out<Leaning>) {
        let place = readings.place("readings")?;
        open!(world as inner, lean: Lean);
        let actor = inner.actors.read(character.0)?;
        lean.update(&actor.character, &pose.get("pose")?.local(&actor.origin)?, elapsed)?;
        let [acceleration, ground_normal] = [lean.acceleration, lean.ground_normal].map(|vector| Vec3(vector.into()));
        place.put(Leaning { acceleration, turn_rate: lean.turn_rate, ground_normal, ..Leaning::default() });
        Ok(())
    }

    /// Makes foot IK. Feet get two thirds of the way to their places in `smoothing` seconds, such as 0.05, and are raised or lowered
    /// by at most `reach`. With 0, that is one and a half step heights.
    fn foot_ik_create(world: Sole<'_>, smoothing: f32, reach: f32, helper: Out<Tool>) {
        let mut feet = FootIk::new();
        (feet.smoothing, feet.reach) = (smoothing, (reach != 0.0).then_some(reach));
        create(world, helper, Helper::Feet(Box::new(feet)))
    }

    /// Places up to eight feet on the ground, from where the animation has them. `hips` gets what to add to the model's place.
    fn foot_ik_update(
        world: Shared<'_>, foot_ik: Tool, character: Hero, pose: In<c::Pose>, animated: In<Point>, count: usize, elapsed: f32,
        placed: Out<c::PlacedFoot>, hips: Out<Vec3>,
    ) {
        let (animated, placed, hips) = (animated.slice("animated", count)?, placed.place("placed")?, hips.place("hips")?);
        open!(world as inner, foot_ik: Feet);
        let Actor { character, origin, .. } = &*inner.actors.read(character.0)?;
        let (pose, animated) = (pose.get("pose")?.local(origin)?, animated.iter().map(|foot| foot.local(origin)));
        inner.physics.query(*origin, |world| foot_ik.update(world, character, &pose, animated, elapsed).map(drop))?;
        foot_ik.feet().iter().enumerate().for_each(|(index, &foot)| placed.put_at(index, Mirror::of(foot, origin)));
        hips.put(Vec3(foot_ik.hips.into()));
        Ok(())
    }
}
