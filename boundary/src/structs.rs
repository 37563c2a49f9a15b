//! The structs. C sees their fields in this order, so a new one goes last, and only into a struct that is `growing`.

/// Hands each struct to the macro `$callback`, which has to have the core's types, ours and a `Position` in scope.
///
/// A struct is `growing`, or `frozen` if others have it as a field. It has a value with its defaults, and names the fields that
/// have no useful default. A field can lie `in` a field of the core's struct, and can go by another name in JavaScript.
#[macro_export]
macro_rules! structs {
    ($callback:ident) => {
        $callback! {
            /// Where a body is and how it moves.
            growing BodyState = BodyState::default(), needs [position velocity] {
                /// Its origin; for a character, the centre of the standing capsule.
                position: Position,
                /// In m/s.
                velocity: Vector,
                /// Whether the game has taken it out of the simulation. A character then waits for it.
                is_disabled as disabled: bool,
                /// Without it, a seat does not turn with its body, nor a held prop with its holder.
                rotation: Option<Rotation>,
            }
            /// A ray, or a sphere or a capsule whose centre travels along one.
            growing Sweep = Sweep::sphere(Ray::new([0.0; 3], [0.0, -1.0, 0.0], 0.0), 0.0), needs [origin direction length] {
                /// Where it starts.
                origin in path: Position,
                /// Of length 1.
                direction in path: Vector,
                /// In metres.
                length in path: f32,
                /// The body that it is cast for. It skips that, sensors, and whatever that body would not collide with.
                caster in path: Option<BodyId>,
                /// The length of the coming step, if that is known.
                dt in path: Option<f32>,
                /// Whether it passes through what is marked as one-way.
                skips_one_way in path: bool,
                /// 0 for a ray.
                radius: f32,
                /// From the centre to the centre of one end; zero for a sphere.
                half_axis: Vector,
            }
            /// A capsule at rest, and how far around it to look. It skips what a sweep skips.
            growing ContactQuery = ContactQuery::new([0.0; 3], 0.0, [0.0; 3], 0.0), needs [center radius half_axis margin] {
                /// The capsule's centre.
                center: Position,
                /// Its radius.
                radius: f32,
                /// From its centre to the centre of one end.
                half_axis: Vector,
                /// The widest gap that is of interest, in metres.
                margin: f32,
                /// As in a sweep.
                caster: Option<BodyId>,
                /// As in a sweep.
                dt: Option<f32>,
                /// As in a sweep.
                skips_one_way: bool,
            }
            /// What a game says about a collider.
            frozen Mark = Mark::default(), needs [] {
                /// What it is.
                kind: MarkKind,
                /// How well feet hold on it, from 0 to 1. Ice is about 0.1.
                grip: f32,
                /// The velocity of a belt or a current. It is in the collider's own axes when attached, and in the world's in a hit.
                conveyor: Vector,
            }
            /// What was hit, and how it will move in the coming step. The default is scenery.
            frozen Surface = Surface::default(), needs [] {
                /// Its body, if it has one.
                body: Option<BodyId>,
                /// What moves it.
                kind: BodyKind,
                /// In kg, if it is dynamic.
                mass: f32,
                /// Its centre of mass.
                center: Position,
                /// That of the centre, in m/s.
                linear_velocity: Vector,
                /// In rad/s.
                angular_velocity: Vector,
                /// The collider's mark.
                mark: Mark,
                /// The part of its velocity that only takes it to a pose which the game has written. A jump does not keep that.
                catch_up: Vector,
            }
            /// The first thing that a ray or a sweep meets.
            growing Hit = Hit::new(0.0, [0.0; 3], [0.0; 3]), needs [distance point normal] {
                /// How far the cast went, in metres.
                distance: f32,
                /// On the obstacle.
                point: Position,
                /// Out of the obstacle, of length 1.
                normal: Vector,
                /// The collider, if the backend can tell.
                collider: Option<ColliderId>,
                /// The part that a sweep touched.
                feature: Feature,
                /// The obstacle.
                surface: Surface,
            }
            /// The place where one convex piece of the world, such as a triangle, is nearest to a capsule.
            growing CapsuleContact = CapsuleContact::new([0.0; 3], [0.0; 3], 0.0), needs [gap point normal] {
                /// In metres; negative in an overlap.
                gap: f32,
                /// On the obstacle.
                point: Position,
                /// From there towards the capsule's axis, of length 1.
                normal: Vector,
                /// The collider, if the backend can tell.
                collider: Option<ColliderId>,
                /// The part that is nearest.
                feature: Feature,
                /// The obstacle.
                surface: Surface,
            }
            /// What the solver did to a character's body in the latest step.
            growing StepReport = StepReport::default(), needs [contact_delta_v] {
                /// The sum of its contacts' impulses, over its mass.
                contact_delta_v: Vector,
                /// Whether a joint holds it.
                has_joint: bool,
                /// The speed that the engine cuts every body down to, if it does.
                speed_limit: Option<f32>,
                /// Whether the game has given it a solid collider besides its capsule.
                has_extra_collider: bool,
            }
            /// A character's weight on the dynamic body under it.
            growing Load = Load::new(BodyId(0), [0.0; 3], [0.0; 3]), needs [body force point] {
                /// The body that bears it.
                body: BodyId,
                /// In newtons.
                force: Vector,
                /// Where it acts.
                point: Position,
            }
            /// The body of a character: a dynamic capsule with no rotation, friction, bounce, damping, sleep or gravity.
            growing CapsuleBody = CapsuleBody::new(CapsuleSize::default(), [0.0; 3]), needs [position up radius cylinder_height mass] {
                /// The body's origin.
                position: Position,
                /// The collider's axis, of length 1.
                up: Vector,
                /// The collider's radius.
                radius: f32,
                /// The length of its straight part, which can be 0.
                cylinder_height: f32,
                /// How far its centre lies above the origin.
                offset: f32,
                /// How far its bottom is above the feet.
                clearance: f32,
                /// In kg.
                mass: f32,
                /// Whether the solver must let it through what is marked as one-way.
                passes_one_way: bool,
            }
            /// How an animation moves a character in one tick.
            frozen RootMotion = RootMotion::default(), needs [] {
                /// In metres and world axes.
                displacement: Vector,
                /// In radians, counter-clockwise from above.
                turn: f32,
                /// Whether it is added to walking, and does not replace that.
                is_additive as additive: bool,
                /// Only then does the displacement's vertical part count.
                ignores_gravity: bool,
            }
            /// The water where a character is, for waves and rivers.
            frozen Water = Water::default(), needs [surface] {
                /// A point on its surface. Only its height counts.
                surface: Position,
                /// Its current in m/s.
                flow: Vector,
            }
            /// What a character is asked to do in one tick. Buttons are as they are held.
            growing Input = Input::new(), needs [] {
                /// In world axes. Length 1 is full speed.
                movement: Vector,
                /// The jump button.
                jump: bool,
                /// The sprint button.
                sprint: bool,
                /// The dash button.
                dash: bool,
                /// The crouch button. In water it dives.
                crouch: bool,
                /// The button that drops through a one-way platform.
                drop_down: bool,
                /// Whether it lies down.
                prone: bool,
                /// Whether it takes hold of walls.
                climb: bool,
                /// Whether it flies.
                fly: bool,
                /// Whether it flies through everything.
                noclip: bool,
                /// Up (1) or down (-1), in water, in flight, on a ladder and at a ledge.
                vertical: f32,
                /// In place of the setting.
                up: Option<Vector>,
                /// In place of the world's.
                gravity: Option<Vector>,
                /// The direction to face, in place of that of the movement.
                look: Option<Vector>,
                /// A place to walk straight to and stop at, in place of the movement.
                destination: Option<Position>,
                /// What an animation does in this tick.
                root_motion: Option<RootMotion>,
                /// In place of marked water.
                water: Option<Water>,
            }
            /// Takes a character's feet to a place in a set time.
            growing MoveTo = MoveTo::default(), needs [target seconds] {
                /// It moves and turns with the ground there.
                target: Position,
                /// How long it takes.
                seconds: f32,
                /// How far it rises above the straight line at half time.
                arc_height: f32,
                /// A body for the target to go with instead.
                body: Option<BodyId>,
            }
            /// A rider's place. On a rigid body it is in that body's axes. On a character it is from the feet, with -Z ahead.
            growing Seat = Seat::new([0.0; 3]), needs [offset] {
                /// Where the rider's feet are.
                offset: Vector,
                /// The way that the rider faces.
                facing: Vector,
            }
            /// How a character holds a prop.
            growing Hold = Hold::new([0.0; 3]), needs [offset] {
                /// The prop's place: from the feet, with +X to the right, +Y up and -Z ahead.
                offset: Vector,
                /// The hardest that it pulls, in newtons, in place of its push force.
                max_force: Option<f32>,
                /// How far the prop may be from its place before it is dropped.
                reach: f32,
                /// Whether the place swings up and down with the input's look.
                follows_look: bool,
            }
            /// Where to draw a character.
            growing Pose = Pose::default(), needs [center feet eye up height facing pitch] {
                /// The centre of the standing capsule.
                center: Position,
                /// The place for a model. It is on the ground, and glides over steps.
                feet: Position,
                /// The place for a camera. It glides over steps and into a crouch.
                eye: Position,
                /// The capsule's axis.
                up: Vector,
                /// Less in a crouch.
                height: f32,
                /// The horizontal direction to turn a model to.
                facing: Vector,
                /// How far to raise the nose of a long body, or of one that lies down, in radians.
                pitch: f32,
            }
            /// Where a foot goes.
            growing PlacedFoot = PlacedFoot::default(), needs [] {
                /// The target for its leg's IK.
                position: Position,
                /// That of the ground under it.
                normal: Vector,
                /// Whether it has ground within reach.
                has_ground: bool,
            }
            /// What lies within the margin of a character's feet.
            frozen GroundReading = GroundReading::default(), needs [] {
                /// Whether it is too steep to stand on.
                is_too_steep as tooSteep: bool,
                /// The point of contact.
                point: Position,
                /// That of the surface, also at its edge.
                normal: Vector,
                /// How far the character can sink before it touches.
                distance: f32,
                /// The body underfoot.
                body: Option<BodyId>,
                /// The collider underfoot.
                collider: Option<ColliderId>,
                /// That of the surface there.
                velocity: Vector,
            }
            /// Something that a character touches.
            frozen CharacterContact = CharacterContact::default(), needs [] {
                /// Its body, if it has one.
                body: Option<BodyId>,
                /// The collider, if the backend can tell.
                collider: Option<ColliderId>,
                /// Ground, a wall or a ceiling.
                kind: ContactKind,
                /// On the collider.
                point: Position,
                /// Towards the character.
                normal: Vector,
                /// How fast the two would have closed along the normal. At the first touch it is the speed of the impact.
                closing_speed: f32,
            }
            /// A touch that has begun or ended.
            growing Touch = Touch::default(), needs [] {
                /// Whether it has begun.
                has_begun as began: bool,
                /// Of one that has ended, only the body, the collider and the kind are known.
                contact: CharacterContact,
            }
            /// Something that has happened to a character.
            growing EventRecord = EventRecord::default(), needs [] {
                /// What it is.
                kind: EventKind,
                /// The mode that has begun or ended.
                mode: Mode,
                /// How fast it has landed, in m/s.
                impact_speed: f32,
            }
            /// What a character is doing, as of its latest tick.
            growing State = State::default(), needs [] {
                /// In m/s.
                velocity: Vector,
                /// Relative to the platform that it rides.
                relative_velocity: Vector,
                /// The horizontal direction that it faces.
                facing: Vector,
                /// The part of the latest root motion that obstacles have let it make.
                root_motion_made: Vector,
                /// Whether it stands, rises in a jump, or falls.
                jump_state: JumpState,
                /// The move that it is in.
                mode: Mode,
                /// The seconds since it last stood or held on.
                air_time: f32,
                /// How fast its time runs.
                time_scale: f32,
                /// Whether it crouches.
                is_crouching as crouching: bool,
                /// Whether it sprints.
                is_sprinting as sprinting: bool,
                /// Whether its ledge guard is holding it back.
                is_at_ledge as atLedge: bool,
                /// Whether it stands at the input's destination.
                has_arrived as arrived: bool,
                /// Whether the body is the game's for now.
                is_disabled as disabled: bool,
                /// The place, among its own moves, of the one that is active.
                active_move: Option<u8>,
                /// The body that it rides.
                riding: Option<BodyId>,
                /// The prop that it holds.
                held: Option<BodyId>,
                /// What is under its feet.
                ground: Option<GroundReading>,
            }
            /// A character at the start of a tick, as a move of your own sees it.
            growing Now = Now::default(), needs [] {
                /// The input's movement as the game gave it, with its vertical part.
                raw_movement: Vector,
                /// Of length 1.
                up: Vector,
                /// That which acts on it.
                gravity: Vector,
                /// The bottom of its capsule.
                feet: Position,
                /// The horizontal direction that it faces.
                facing: Vector,
                /// Its whole velocity, without what obstacles have taken.
                velocity: Vector,
                /// That at which it moved in the last tick.
                last_velocity: Vector,
                /// The part of its momentum that it has from what it stands on or holds on to, or last did.
                ride: Vector,
                /// That of its capsule.
                radius: f32,
                /// Less in a crouch.
                height: f32,
                /// At full input, with sprinting and other modifiers in it.
                speed: f32,
                /// The seconds since it last stood or held on.
                air_time: f32,
                /// The length of the tick.
                dt: f32,
                /// Whether it crouches.
                is_crouching as crouching: bool,
                /// False for a moment after it has pushed off, or has been knocked back or launched.
                can_grab: bool,
                /// Whether it stands, rises in a jump, or falls.
                jump_state: JumpState,
                /// What it did in the last tick.
                mode: Mode,
                /// The knockback, launch or teleport since the last tick.
                interruption: Option<MoveExit>,
                /// What is under its feet.
                ground: Option<GroundReading>,
            }
            /// Something to jump off in the air.
            frozen Foothold = Foothold::new([0.0; 3], [0.0; 3]), needs [push velocity] {
                /// The horizontal velocity with which a jump leaves it.
                push: Vector,
                /// Its own velocity.
                velocity: Vector,
            }
            /// What moves change about a character for one tick, active or not.
            growing Modifiers = Modifiers::default(), needs [speed] {
                /// The factor on its speed. Multiply it.
                speed: f32,
                /// Whether it can jump.
                can_jump: bool,
                /// Whether a change of height in the air moves the feet, and not the head.
                tucks_feet: bool,
                /// Whether it stretches out along its facing. It needs the setting `prone`.
                lies_down: bool,
                /// The total height to crouch to.
                height: Option<f32>,
                /// The deepest drop that it walks down.
                max_drop: Option<f32>,
                /// In place of the input's.
                movement: Option<Vector>,
                /// Something to jump off in the air.
                foothold: Option<Foothold>,
            }
            /// What a character means to do in this tick. It arrives as what would happen without the move.
            growing Intent = Intent::new(Vector::zeros()), needs [velocity momentum displacement gravity_scale fastest_fall turn] {
                /// Its own velocity. An upward part lifts it off the ground.
                velocity: Vector,
                /// What a platform, a launch or an impulse gave it, which input does not erase.
                momentum: Vector,
                /// A further move in this tick alone, in metres.
                displacement: Vector,
                /// How much of gravity acts.
                gravity_scale: f32,
                /// In m/s.
                fastest_fall: f32,
                /// A further turn of its facing, in radians.
                turn: f32,
                /// Whether something holds it up, as a ladder does.
                holds_on: bool,
                /// Whether it follows its ground down slopes and over steps.
                keeps_to_ground: bool,
                /// Whether walls and bodies stop it.
                collides: bool,
                /// Whether the velocity is that of a thrown body, and not a wish.
                is_inertial as inertial: bool,
                /// The direction to turn to.
                facing: Option<Vector>,
            }
        }
    };
}
