//! What happened in a scene, tick by tick.

use std::fmt;

use crate::{Scene, SceneError};

/// `t,x,y,z,grounded`.
const FIRST_COLUMNS: usize = 5;

/// The world after one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The time in seconds.
    pub time: f64,
    /// The bottom of the character's capsule.
    pub feet: [f64; 3],
    /// The controller's own answer.
    pub grounded: bool,
    /// The origin of each of [`Trace::names`].
    pub bodies: Vec<[f64; 3]>,
    /// The value of each of [`Trace::readings`].
    pub readings: Vec<f64>,
}

/// What happened in a scene. It prints as CSV: `t,x,y,z,grounded`, then each named body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Where the feet were before the first tick.
    pub start: [f64; 3],
    /// The bodies that have a name.
    pub names: Vec<String>,
    /// The extra columns that the scene asks for.
    pub readings: Vec<String>,
    /// One row for each tick.
    pub rows: Vec<Row>,
}

impl Trace {
    /// Reads the CSV that another program printed for `scene`.
    ///
    /// # Errors
    /// If a line is not numbers, or the rows are not the scene's ticks.
    pub fn from_csv(text: &str, scene: &Scene) -> Result<Self, SceneError> {
        let invalid = |name: String, value: &str, allowed: String| SceneError::Invalid {
            name,
            value: value.to_owned(),
            allowed,
        };
        let mut lines = text.lines();
        let header: Vec<_> = lines.next().unwrap_or_default().split(',').skip(FIRST_COLUMNS).collect();
        let names: Vec<_> =
            header.iter().filter_map(|column| column.strip_suffix(".x")).map(str::to_owned).collect();
        let readings = header.iter().skip(3 * names.len()).map(|&column| column.to_owned()).collect();
        let row = |(index, line): (usize, &str)| {
            let numbers =
                line.split(',').map(str::parse).collect::<Result<Vec<f64>, _>>().unwrap_or_default();
            let width = FIRST_COLUMNS + header.len();
            let Some((&[_, x, y, z, grounded], rest)) =
                numbers.split_first_chunk().filter(|_| numbers.len() == width)
            else {
                return Err(invalid(
                    format!("row {} of the trace", index + 1),
                    line,
                    format!("{width} numbers"),
                ));
            };
            let (bodies, readings) = rest.split_at((3 * names.len()).min(rest.len()));
            let (time, bodies) = ((index + 1) as f64 / scene.hz, bodies.as_chunks().0.to_vec());
            Ok(Row { time, feet: [x, y, z], grounded: grounded != 0.0, bodies, readings: readings.to_vec() })
        };
        let rows = lines.enumerate().map(row).collect::<Result<Vec<_>, _>>()?;
        if rows.len() != scene.ticks() {
            return Err(invalid(
                "the trace's length".to_owned(),
                &rows.len().to_string(),
                scene.ticks().to_string(),
            ));
        }
        Ok(Self { start: scene.feet().map(f64::from), names, readings, rows })
    }

    /// The values of a CSV column, or of `vx`, `vy`, `vz`, `run` (horizontal speed) or `speed`,
    /// which come from the positions.
    pub fn column(&self, name: &str) -> Option<Vec<f64>> {
        let axis = |name: &str| ["x", "y", "z"].iter().position(|&axis| axis == name);
        let rows = self.rows.iter();
        Some(match name {
            "t" => rows.map(|row| row.time).collect(),
            "grounded" => rows.map(|row| f64::from(row.grounded)).collect(),
            "run" => self.velocities().map(|[x, _, z]| x.hypot(z)).collect(),
            "speed" => self.velocities().map(|[x, y, z]| x.hypot(z).hypot(y)).collect(),
            _ if let Some(index) = self.readings.iter().position(|reading| reading == name) => {
                rows.map(|row| row.readings.get(index).copied()).collect::<Option<_>>()?
            }
            _ if let Some(axis) = axis(name) => rows.map(|row| row.feet[axis]).collect(),
            _ if let Some(axis) = name.strip_prefix('v').and_then(axis) => {
                self.velocities().map(|velocity| velocity[axis]).collect()
            }
            _ => {
                let (body, part) = name.rsplit_once('.')?;
                let (body, axis) = (self.names.iter().position(|name| name == body)?, axis(part)?);
                rows.map(|row| Some(row.bodies.get(body)?[axis])).collect::<Option<_>>()?
            }
        })
    }

    fn velocities(&self) -> impl Iterator<Item = [f64; 3]> {
        self.rows.iter().scan((0.0, self.start), |(time, feet), row| {
            let velocity = [0, 1, 2].map(|axis| (row.feet[axis] - feet[axis]) / (row.time - *time));
            (*time, *feet) = (row.time, row.feet);
            Some(velocity)
        })
    }

    /// The furthest apart that the feet are in the two traces at the same tick.
    pub fn gap(&self, other: &Self) -> f64 {
        let distance = |(a, b): (&Row, &Row)| {
            (0..3).map(|axis| (a.feet[axis] - b.feet[axis]).powi(2)).sum::<f64>().sqrt()
        };
        self.rows.iter().zip(&other.rows).map(distance).fold(0.0, f64::max)
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "t,x,y,z,grounded")?;
        self.names.iter().try_for_each(|name| write!(f, ",{name}.x,{name}.y,{name}.z"))?;
        self.readings.iter().try_for_each(|name| write!(f, ",{name}"))?;
        writeln!(f)?;
        for Row { time, feet: [x, y, z], grounded, bodies, readings } in &self.rows {
            write!(f, "{time:.6},{x:.7},{y:.7},{z:.7},{}", u8::from(*grounded))?;
            bodies.iter().try_for_each(|[x, y, z]| write!(f, ",{x:.7},{y:.7},{z:.7}"))?;
            readings.iter().try_for_each(|value| write!(f, ",{value:.7}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
