//! Which rule holds between which characters.

use super::table::Table;
use crate::BodyId;

/// What two characters do when they meet. Where their own rules differ, the one that comes later in this list holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Meeting {
    /// They push each other by their masses and their push forces.
    #[default]
    Push,
    /// Each is a wall to the other. Two that go the same way and are wedged, as in a door, jostle until they are free.
    Block,
    /// They can overlap, and drift apart while they do.
    Separate,
    /// They do not notice each other.
    PassThrough,
}

/// What holds between two characters. A [`Meeting`] converts to one in which heads can be stood on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CrowdRule {
    /// What they do when they meet.
    pub meeting: Meeting,
    /// Whether one can stand on the other's head. If not, it slides off.
    pub stands_on_heads: bool,
}

impl Meeting {
    /// The rule in which they meet like this, and slide off each other's heads.
    pub fn sliding_off_heads(self) -> CrowdRule {
        CrowdRule { meeting: self, stands_on_heads: false }
    }

    pub(crate) fn is_solid(self) -> bool {
        self <= Self::Block
    }
}

impl From<Meeting> for CrowdRule {
    fn from(meeting: Meeting) -> Self {
        Self { meeting, stands_on_heads: true }
    }
}

impl Default for CrowdRule {
    fn default() -> Self {
        Meeting::default().into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Member {
    pub team: Option<u32>,
    pub rule: Option<CrowdRule>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub(super) default: CrowdRule,
    /// By the number of the body.
    pub(super) members: Table<u64, Member>,
    /// The keys of both are [`in_order`].
    pub(super) teams: Table<[u64; 2], CrowdRule>,
    pub(super) pairs: Table<[u64; 2], CrowdRule>,
}

pub(super) fn in_order<T: Ord>(a: T, b: T) -> [T; 2] {
    if a <= b { [a, b] } else { [b, a] }
}

impl Rules {
    /// A body that is not in the crowd meets everybody as if there were no crowd.
    pub fn between(&self, a: BodyId, b: BodyId) -> CrowdRule {
        let Some((first, second)) = self.members.get(a.0).zip(self.members.get(b.0)) else {
            return CrowdRule::default();
        };
        let of_teams =
            || first.team.zip(second.team).and_then(|(a, b)| self.teams.get(in_order(a.into(), b.into())));
        let own = || {
            first.rule.into_iter().chain(second.rule).reduce(|a, b| CrowdRule {
                meeting: a.meeting.max(b.meeting),
                stands_on_heads: a.stands_on_heads && b.stands_on_heads,
            })
        };
        self.pairs.get(in_order(a.0, b.0)).or_else(of_teams).or_else(own).unwrap_or(self.default)
    }
}
