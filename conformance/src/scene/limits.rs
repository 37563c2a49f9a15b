//! What a scene may hold. A scene past these limits is refused before anything is built.

use std::fmt::Display;

use surefoot_core::Mark;

use super::{Scene, SceneError};
use crate::{Expectation, Heightfield, Mesh, Prop, PropKind, Shape};

pub(super) const MAX_FILE_BYTES: u64 = 32_000_000;
const MAX_TICKS: usize = 1_000_000;
const MAX_BODIES: usize = 10_000;
/// Each builds the whole world again.
const MAX_RESTARTS: usize = 10;
/// Named bodies times ticks: the size of the trace.
const MAX_SAMPLES: usize = 20_000_000;
/// Bodies times ticks: the time that it takes.
const MAX_WORK: usize = 200_000_000;
/// Pairs of bodies that start inside each other: in all, and those that the solver has to part.
const MAX_OVERLAPS: usize = 1_000_000;
const MAX_LOOSE_OVERLAPS: usize = 50_000;
/// The largest coordinate, size, speed or mass.
const MAX_NUMBER: f32 = 1e6;

type Checked = Result<(), SceneError>;

fn require(holds: bool, name: impl Display, value: impl Display, allowed: impl Display) -> Checked {
    if holds {
        return Ok(());
    }
    Err(SceneError::Invalid {
        name: name.to_string(),
        value: value.to_string(),
        allowed: allowed.to_string(),
    })
}

fn at_most(name: &str, count: usize, most: usize) -> Checked {
    require(count <= most, name, count, format_args!("at most {most}"))
}

fn numbers(name: impl Display, values: &[f32]) -> Checked {
    let allowed = format_args!("within ±{MAX_NUMBER}");
    values.iter().try_for_each(|value| require(value.abs() <= MAX_NUMBER, &name, value, allowed))
}

fn sizes(name: impl Display, values: &[f32]) -> Checked {
    numbers(&name, values)?;
    values.iter().try_for_each(|&value| require(value > 0.0, &name, value, "above 0"))
}

pub(super) fn check_file_size(bytes: u64) -> Checked {
    let allowed = format_args!("at most {MAX_FILE_BYTES} bytes");
    require(bytes <= MAX_FILE_BYTES, "the file size", "over the limit", allowed)
}

impl Scene {
    /// Checks that the scene can be run.
    ///
    /// # Errors
    /// Names the first value that is impossible or past a limit.
    pub fn validate(&self) -> Checked {
        let version = self.version.unwrap_or(1);
        require(version == 1, "version", version, "1: is the scene from a newer release?")?;
        require((1.0..=1e5).contains(&self.hz), "hz", self.hz, "from 1 to 100000")?;
        require(self.seconds >= 0.0, "seconds", self.seconds, "at least 0")?;
        at_most("the number of ticks (seconds × hz)", self.ticks(), MAX_TICKS)?;
        at_most("the number of bodies", self.bodies.len() + self.others.len(), MAX_BODIES)?;
        at_most("the number of restarts", self.restarts.len(), MAX_RESTARTS)?;
        let named = self.bodies.iter().filter(|body| body.name.is_some()).count()
            + self.others.len()
            + self.report.len();
        at_most("ticks × named bodies", named * self.ticks(), MAX_SAMPLES)?;
        at_most("ticks × bodies", (self.bodies.len() + self.others.len()) * self.ticks(), MAX_WORK)?;
        let terms = self.expect.iter().map(Expectation::columns).sum::<usize>();
        at_most("ticks × the columns in `expect`", terms * self.ticks(), MAX_WORK)?;
        let planet = format_args!("{:?}", self.planet);
        require(self.planet.is_none() || self.planet().is_some(), "planet", planet, "the name of a body")?;
        for other in &self.others {
            numbers("others.feet", &other.feet)?;
            check_name("others", &other.name)?;
        }
        numbers("gravity", &self.gravity)?;
        numbers("character.feet", &self.character.feet)?;
        self.config().validate()?;
        self.input.iter().try_for_each(|cue| numbers("input.move", &cue.r#move))?;
        for cue in self.input.iter().chain(self.others.iter().flat_map(|other| other.input.iter())) {
            let name = format_args!("the input from {} s", cue.from);
            require(!cue.is_ambiguous(), name, "`raw` with other keys", "one or the other")?;
        }
        self.kicks.iter().try_for_each(|kick| numbers("kicks.velocity", &kick.velocity))?;
        self.bodies
            .iter()
            .enumerate()
            .try_for_each(|(index, body)| check_prop(&format!("bodies[{index}]"), body))?;
        let (pairs, loose) = self.overlaps();
        at_most("the number of pairs of bodies that start inside each other", pairs, MAX_OVERLAPS)?;
        at_most(
            "the number of overlaps of characters or loose bodies at the start",
            loose,
            MAX_LOOSE_OVERLAPS,
        )?;
        at_most("ticks × the overlaps of characters or loose bodies", loose * self.ticks(), MAX_WORK)
    }
}

fn check_shape(path: &str, shape: &Shape) -> Checked {
    let name = format_args!("{path}'s size");
    match shape {
        Shape::Box(half_extents) => sizes(format_args!("{path}.box"), half_extents),
        Shape::Ball(radius) => sizes(format_args!("{path}.ball"), &[*radius]),
        Shape::Heightfield(field) => check_heightfield(path, field),
        Shape::Mesh(mesh) | Shape::OneSidedMesh(mesh) => check_mesh(path, mesh),
        Shape::RoundBox(half, radius) => {
            sizes(name, &[half[0] - radius, half[1] - radius, half[2] - radius, *radius])
        }
        Shape::Hull(points) => sizes(name, &[points.len() as f32]).and(numbers(name, points.as_flattened())),
        Shape::Cylinder { radius, half_height } => sizes(name, &[*radius, *half_height]),
        Shape::Voxels { size, .. } => sizes(name, size),
        Shape::WithMargin(inner, margin) => numbers(name, &[*margin]).and(check_shape(path, inner)),
        Shape::Compound(parts) => {
            sizes(name, &[parts.len() as f32])?;
            parts.iter().try_for_each(|(at, part)| numbers(name, at).and(check_shape(path, part)))
        }
    }
}

fn check_prop(path: &str, prop: &Prop) -> Checked {
    check_shape(path, &prop.shape)?;
    let (kind, can_move) =
        (format!("{:?}", prop.kind), matches!(prop.kind, PropKind::Kinematic | PropKind::Dynamic));
    for (key, is_given) in [("motion", !prop.motion.is_empty()), ("velocity", prop.velocity != [0.0; 3])] {
        let allowed = format_args!("`kinematic` or `dynamic`, as the body has a `{key}`");
        require(
            can_move || !is_given,
            format_args!("{path}.kind"),
            format_args!("`{}`", kind.to_lowercase()),
            allowed,
        )?;
    }
    numbers(format_args!("{path}.at"), &prop.at)?;
    numbers(format_args!("{path}.velocity"), &prop.velocity)?;
    let length = prop.rotation.iter().map(|part| part * part).sum::<f32>().sqrt();
    require((0.5..=2.0).contains(&length), format_args!("the length of {path}.rotation"), length, "about 1")?;
    let friction = prop.friction;
    require((0.0..=MAX_NUMBER).contains(&friction), format_args!("{path}.friction"), friction, "at least 0")?;
    if prop.kind == PropKind::Dynamic {
        sizes(format_args!("{path}.mass"), &[prop.mass])?;
    }
    if let Some(axis) = prop.hinge {
        let holds = axis < 3 && prop.kind == PropKind::Dynamic;
        require(holds, format_args!("{path}.hinge"), axis, "0, 1 or 2, on a dynamic body")?;
    }
    prop.name.iter().try_for_each(|name| check_name(path, name))?;
    prop.mark.as_ref().map_or(Ok(()), Mark::validate)?;
    let mut motions = prop.motion.iter();
    motions.try_for_each(|motion| {
        numbers(format_args!("{path}.motion"), [motion.velocity, motion.spin].as_flattened())
    })
}

fn check_name(path: &str, name: &str) -> Checked {
    let allowed = "free of commas, quotes and line breaks";
    require(
        !name.contains([',', '"', '\n', '\r']),
        format_args!("{path}.name"),
        format_args!("{name:?}"),
        allowed,
    )
}

fn check_mesh(path: &str, mesh: &Mesh) -> Checked {
    numbers(format_args!("{path}.mesh.vertices"), mesh.vertices.as_flattened())?;
    require(
        !mesh.triangles.is_empty(),
        format_args!("{path}.mesh.triangles"),
        "empty",
        "one triangle or more",
    )?;
    let count = mesh.vertices.len();
    mesh.triangles.as_flattened().iter().try_for_each(|&index| {
        let allowed = format_args!("below the number of vertices, {count}");
        require((index as usize) < count, format_args!("an index in {path}.mesh.triangles"), index, allowed)
    })
}

fn check_heightfield(path: &str, Heightfield { heights, size }: &Heightfield) -> Checked {
    sizes(format_args!("{path}.heightfield.size"), size)?;
    let (name, width) = (format!("{path}.heightfield.heights"), heights.first().map_or(0, Vec::len));
    let is_grid = heights.len() >= 2 && width >= 2 && heights.iter().all(|row| row.len() == width);
    require(is_grid, &name, "not a grid", "two rows or more, all of one length of two or more")?;
    heights.iter().try_for_each(|row| numbers(&name, row))
}
