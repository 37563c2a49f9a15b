//! The checker: holds a trace against what a scene expects.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use crate::scene::TIME_SLACK;
use crate::{Scene, Trace};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "a column's name, or an object of columns and their weights")]
enum Quantity {
    Column(String),
    Sum(BTreeMap<String, f64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stat {
    Min,
    Max,
    Range,
    Mean,
    Last,
    Change,
}

/// One thing that must be true of a trace: a statistic of a quantity lies within bounds.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    means: String,
    of: Quantity,
    stat: Stat,
    from: Option<f64>,
    to: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
}

/// An expectation that was not met.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    expectation: Expectation,
    /// `None` if the trace lacks the column or the time span.
    seen: Option<f64>,
}

impl Scene {
    /// Everything that the scene expects and `trace` does not show.
    pub fn faults(&self, trace: &Trace) -> Vec<Fault> {
        let check = |expectation: &Expectation| {
            let seen = expectation.measure(trace);
            let bounds = expectation.min.unwrap_or(f64::MIN)..=expectation.max.unwrap_or(f64::MAX);
            (!seen.is_some_and(|seen| bounds.contains(&seen)))
                .then(|| Fault { expectation: expectation.clone(), seen })
        };
        self.expect.iter().filter_map(check).collect()
    }
}

impl Quantity {
    fn terms(&self) -> Vec<(&str, f64)> {
        match self {
            Self::Column(name) => vec![(name, 1.0)],
            Self::Sum(terms) => terms.iter().map(|(name, &weight)| (name.as_str(), weight)).collect(),
        }
    }

    fn values(&self, trace: &Trace) -> Option<Vec<f64>> {
        let mut sums = vec![0.0; trace.rows.len()];
        for (name, weight) in self.terms() {
            sums.iter_mut().zip(trace.column(name)?).for_each(|(sum, value)| *sum += weight * value);
        }
        Some(sums)
    }
}

impl Expectation {
    /// How many columns of a trace it reads.
    pub(crate) fn columns(&self) -> usize {
        self.of.terms().len().max(1)
    }

    fn measure(&self, trace: &Trace) -> Option<f64> {
        let span = self.from.unwrap_or(0.0) - TIME_SLACK..=self.to.unwrap_or(f64::INFINITY) + TIME_SLACK;
        let values = self.of.values(trace)?.into_iter().zip(&trace.rows);
        let values: Vec<_> =
            values.filter(|(_, row)| span.contains(&row.time)).map(|(value, _)| value).collect();
        let (&first, &last, sum) = (values.first()?, values.last()?, values.iter().sum::<f64>());
        let (min, max) =
            values.iter().fold((first, first), |(min, max), &value| (min.min(value), max.max(value)));
        Some(match self.stat {
            _ if !sum.is_finite() => f64::NAN,
            Stat::Min => min,
            Stat::Max => max,
            Stat::Range => max - min,
            Stat::Mean => sum / values.len() as f64,
            Stat::Last => last,
            Stat::Change => last - first,
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Expectation { means, of, stat, min, max, .. } = &self.expectation;
        let term = |(name, weight): (&str, f64)| {
            if weight == 1.0 { name.to_owned() } else { format!("{weight} × {name}") }
        };
        let quantity = of.terms().into_iter().map(term).collect::<Vec<_>>().join(" + ");
        write!(f, "\"{means}\": the {} of {quantity} ", format!("{stat:?}").to_lowercase())?;
        match self.seen {
            Some(seen) => write!(f, "is {seen:.4}, but must be ")?,
            None => write!(f, "is not in the trace, but must be ")?,
        }
        match (min, max) {
            (Some(min), Some(max)) => write!(f, "from {min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, Some(max)) => write!(f, "at most {max}"),
            (None, None) => write!(f, "finite"),
        }
    }
}
