//! Plays a scene on Rapier, and prints each call to a character with the backend calls that it led
//! to, as lines of JSON. The web example's tests hold the WebAssembly build against that, bit for bit.

use std::cell::RefCell;

use serde_json::{Value, json};
use surefoot::conformance::{Command, Driver, Scene, replay_with};
use surefoot::rapier::RapierWorld;
use surefoot::*;

/// A world that notes each call as `[method, arguments, answer]`, as the web API spells them.
struct Taped<'a> {
    world: &'a mut RapierWorld,
    calls: RefCell<Vec<Value>>,
}

fn path(ray: &Ray) -> Value {
    json!({"origin": ray.origin, "direction": ray.direction, "length": ray.length})
}

fn shape(capsule: &CapsuleBody) -> Value {
    json!({"position": capsule.position, "up": capsule.up, "cylinderHeight": capsule.cylinder_height})
}

fn describe(
    Surface { body, kind, mass, center, linear_velocity, angular_velocity, mark, .. }: Surface,
) -> Value {
    json!({
        "body": body, "kind": kind, "mass": mass, "center": center, "mark": mark,
        "linearVelocity": linear_velocity, "angularVelocity": angular_velocity,
    })
}

impl Taped<'_> {
    fn note(&self, method: &str, arguments: Value, answer: Value) {
        self.calls.borrow_mut().push(json!([method, arguments, answer]));
    }

    /// The tape has neither a hit's feature nor its collider, so the character is not told them either.
    fn note_cast(&self, method: &str, arguments: Value, hit: Option<Hit>) -> Result<Option<Hit>> {
        let answer = hit.map(|Hit { distance, point, normal, surface, .. }| {
            json!({"distance": distance, "point": point, "normal": normal, "surface": describe(surface)})
        });
        self.note(method, arguments, json!(answer));
        Ok(hit.map(|hit| Hit::new(hit.distance, hit.point, hit.normal).with_surface(hit.surface)))
    }
}

impl PhysicsQuery for Taped<'_> {
    fn body_state(&self, body: BodyId) -> Result<BodyState> {
        let state = self.world.body_state(body)?;
        self.note(
            "bodyState",
            json!([body]),
            json!({"position": state.position, "velocity": state.velocity, "rotation": state.rotation.map(|it| it.coords)}),
        );
        Ok(state)
    }

    fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        self.note_cast("castRay", json!([path(ray)]), self.world.cast_ray(ray)?)
    }

    fn cast_shape(&self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.note_cast("castShape", json!([path(&sweep.path)]), self.world.cast_shape(sweep)?)
    }

    fn cast_marked(&self, ray: &Ray, kind: MarkKind) -> Result<Option<Hit>> {
        self.note_cast("castMarked", json!([path(ray), kind]), self.world.cast_marked(ray, kind)?)
    }

    fn find_contacts(&self, query: &ContactQuery) -> Result<ContactList> {
        let (mut contacts, mut answer) = (ContactList::new(query), Vec::new());
        for &CapsuleContact { point, normal, gap, surface, .. } in self.world.find_contacts(query)?.iter() {
            contacts.add(CapsuleContact::new(point, normal, gap).with_surface(surface));
            answer.push(json!({"point": point, "normal": normal, "gap": gap, "surface": describe(surface)}));
        }
        self.note("findContacts", json!([{"center": query.center, "margin": query.margin}]), json!(answer));
        Ok(contacts)
    }

    fn step_report(&self, body: BodyId) -> Result<StepReport> {
        let report = self.world.step_report(body)?;
        let answer = json!({"contactDeltaV": report.contact_delta_v, "hasJoint": report.has_joint});
        self.note("stepReport", json!([body]), answer);
        Ok(report)
    }

    fn gravity(&self) -> Option<Vector> {
        self.note("gravity", json!([]), json!(self.world.gravity()));
        self.world.gravity()
    }
}

impl PhysicsControl for Taped<'_> {
    fn set_linear_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<()> {
        self.note("setLinearVelocity", json!([body, velocity]), Value::Null);
        self.world.set_linear_velocity(body, velocity)
    }

    fn set_angular_velocity(&mut self, body: BodyId, spin: Vector) -> Result<()> {
        self.note("setAngularVelocity", json!([body, spin]), Value::Null);
        self.world.set_angular_velocity(body, spin)
    }

    fn set_load(&mut self, character: BodyId, load: Option<Load>) -> Result<()> {
        let force = load.map(|load| json!({"force": load.force, "point": load.point}));
        self.note("setLoad", json!([character, force]), Value::Null);
        self.world.set_load(character, load)
    }

    fn set_capsule(&mut self, body: BodyId, capsule: &CapsuleBody) -> Result<()> {
        self.note("setCapsule", json!([body, shape(capsule)]), Value::Null);
        self.world.set_capsule(body, capsule)
    }

    fn set_solid(&mut self, body: BodyId, is_solid: bool) -> Result<()> {
        self.note("setSolid", json!([body, is_solid]), Value::Null);
        self.world.set_solid(body, is_solid)
    }

    fn release_capsule(&mut self, body: BodyId) -> Result<()> {
        self.note("releaseCapsule", json!([body]), Value::Null);
        self.world.release_capsule(body)
    }

    fn set_upright(&mut self, body: BodyId, up: Vector) -> Result<()> {
        self.note("setUpright", json!([body, up]), Value::Null);
        self.world.set_upright(body, up)
    }

    fn set_position(&mut self, body: BodyId, position: Vector) -> Result<()> {
        self.note("setPosition", json!([body, position]), Value::Null);
        self.world.set_position(body, position)
    }
}

impl PhysicsBackend for Taped<'_> {
    fn spawn_capsule(&mut self, capsule: &CapsuleBody) -> Result<BodyId> {
        let body = self.world.spawn_capsule(capsule)?;
        self.note("spawnCapsule", json!([shape(capsule)]), json!(body));
        Ok(body)
    }

    fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.world.despawn(body)
    }

    fn step(&mut self, dt: f32) -> Result<()> {
        self.world.step(dt)
    }
}

/// Runs `work`, which carries out `order`, and prints the line for it.
fn tape<T>(
    world: &mut RapierWorld,
    order: Value,
    work: impl FnOnce(&mut Taped<'_>) -> Result<T>,
) -> Result<T> {
    let mut taped = Taped { world, calls: RefCell::default() };
    let result = work(&mut taped)?;
    println!("{}", json!({"order": order, "calls": taped.calls}));
    Ok(result)
}

struct Taping(Character);

impl Driver<RapierWorld> for Taping {
    fn spawn(world: &mut RapierWorld, config: Config, feet: Vector) -> Result<Self> {
        tape(world, json!(["spawn", null, feet, config]), |world| Character::spawn(world, config, feet))
            .map(Self)
    }

    fn body(&self) -> BodyId {
        self.0.body()
    }

    fn obey(&mut self, world: &mut RapierWorld, command: Command) -> Result<()> {
        let (body, character) = (self.0.body(), &mut self.0);
        match command {
            Command::Knockback(by) => {
                tape(world, json!(["knockback", body, by]), |_| character.knockback(by))
            }
            Command::Launch(by) => tape(world, json!(["launch", body, by]), |_| character.launch(by)),
            Command::Teleport(to) => {
                tape(world, json!(["teleport", body, to]), |world| character.teleport(world, to))
            }
            Command::MoveTo(order) => {
                let options = json!({"arcHeight": order.arc_height, "body": order.body});
                tape(world, json!(["moveTo", body, order.target, order.seconds, options]), |_| {
                    character.move_to(order)
                })
            }
            Command::TimeScale(scale) => {
                tape(world, json!(["setTimeScale", body, scale]), |_| character.set_time_scale(scale))
            }
            Command::LockToPlane(normal) => {
                tape(world, json!(["lockToPlane", body, normal]), |_| character.lock_to_plane(normal))
            }
            Command::Disable => tape(world, json!(["disable", body]), |world| character.disable(world)),
            Command::Resume => tape(world, json!(["resume", body]), |world| character.resume(world)),
            Command::Mount(mount, seat) => {
                tape(world, json!(["mount", body, {"body": mount}, seat]), |world| {
                    character.mount(world, BodyId(mount), seat)
                })
            }
            Command::Dismount => tape(world, json!(["dismount", body]), |world| character.dismount(world)),
            Command::Hold(prop, hold) => {
                let Hold { offset, max_force, reach, follows_look, .. } = hold;
                let options = json!({"offset": offset, "maxForce": max_force, "reach": reach, "followsLook": follows_look});
                tape(world, json!(["hold", body, prop, options]), |world| {
                    character.hold(world, BodyId(prop), hold)
                })
            }
            Command::Release => {
                tape(world, json!(["release", body]), |world| command.carry_out(character, world))
            }
            Command::Throw(by) => tape(world, json!(["throw", body, by]), |world| character.throw(world, by)),
            _ => Err(Error::Unsupported("this command")),
        }
    }

    fn steer(&mut self, world: &mut RapierWorld, input: &Input, dt: f32) -> Result<()> {
        tape(world, json!(["update", self.0.body(), input, dt]), |world| self.0.update(world, input, dt))
            .map(drop)
    }

    fn read(&mut self, _: &RapierWorld) -> Result<(Character, Vec<Event>)> {
        Ok((self.0.clone(), Vec::new()))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: tape SCENE")?;
    replay_with::<RapierWorld, Taping>(&Scene::load(path)?)?;
    Ok(())
}
