//! What characters do when they meet each other.

mod neighbours;
mod rules;
mod table;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub(crate) use neighbours::Neighbours;
pub(crate) use rules::Rules;
pub use rules::{CrowdRule, Meeting};

use neighbours::Figure;
use rules::{Member, in_order};

use crate::{BodyId, BodyState, Character, Error, PhysicsControl, PhysicsQuery, Result, math};

/// The rules by which characters meet. Without one, they push each other by mass.
///
/// Between two characters, the rule of their pair holds first, then that of their teams, then their own, and then the default.
/// Call [`update`](Self::update) once a tick, before you update the characters.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    rules: Arc<Rules>,
    /// The pairs that the backend has been told to ignore, in order.
    ignored: Vec<[BodyId; 2]>,
    /// These are kept so that an update allocates nothing.
    passing: Vec<[BodyId; 2]>,
    figures: Vec<Figure>,
    room: Vec<usize>,
}

impl Crowd {
    /// A crowd in which `default` holds wherever no other rule is set.
    pub fn new(default: impl Into<CrowdRule>) -> Self {
        let mut crowd = Self::default();
        crowd.set_default(default);
        crowd
    }

    /// Sets the rule that holds wherever no other is set.
    pub fn set_default(&mut self, rule: impl Into<CrowdRule>) {
        Arc::make_mut(&mut self.rules).default = rule.into();
    }

    /// Gives the character with this `body` a rule of its own, or takes that away.
    pub fn set_rule(&mut self, body: BodyId, rule: Option<CrowdRule>) {
        self.set_member(body, |member| Member { rule, ..member });
    }

    /// Puts the character with this `body` in a team, or in none.
    pub fn set_team(&mut self, body: BodyId, team: Option<u32>) {
        self.set_member(body, |member| Member { team, ..member });
    }

    /// Sets the rule between two teams, or within one that is named twice, or takes it away.
    pub fn set_team_rule(&mut self, a: u32, b: u32, rule: Option<CrowdRule>) {
        Arc::make_mut(&mut self.rules).teams.set(in_order(a.into(), b.into()), rule);
    }

    /// Sets the rule between the characters with these bodies, or takes it away.
    pub fn set_pair_rule(&mut self, a: BodyId, b: BodyId, rule: Option<CrowdRule>) {
        [a, b].into_iter().for_each(|body| self.set_member(body, |member| member));
        Arc::make_mut(&mut self.rules).pairs.set(in_order(a.0, b.0), rule);
    }

    /// The rule between two characters that the crowd knows, from a setter or from an update.
    pub fn rule_between(&self, a: BodyId, b: BodyId) -> CrowdRule {
        self.rules.between(a, b)
    }

    /// Readies the `characters` for their next tick. Those whose bodies have been removed are forgotten.
    ///
    /// It calls [`set_ignored`](PhysicsControl::set_ignored) for those that separate or pass through, as they come near each other
    /// and as they part. If you restore a whole world, restore a clone of the crowd with it.
    ///
    /// # Errors
    /// [`Error::UnknownBody`] for one of `characters` whose body was removed, or what `set_ignored` gives.
    pub fn update<'c, B: PhysicsQuery + PhysicsControl + ?Sized>(
        &mut self,
        physics: &mut B,
        characters: impl IntoIterator<Item = &'c mut Character>,
    ) -> Result<()> {
        self.look_at(characters, &|body| physics.body_state(body))?;
        self.tell(|own, other, is_ignored| physics.set_ignored(own, other.into(), is_ignored))
    }

    /// The first half of an [`update`](Self::update).
    #[doc(hidden)]
    pub fn look_at<'c>(
        &mut self,
        characters: impl IntoIterator<Item = &'c mut Character>,
        body_state: &dyn Fn(BodyId) -> Result<BodyState>,
    ) -> Result<()> {
        let mut list: Vec<&mut Character> = reuse(core::mem::take(&mut self.room));
        list.extend(characters);
        let result = self.take_roll(&list, body_state).map(|()| self.introduce(&mut list));
        self.room = reuse(list);
        result
    }

    /// The second half: it calls `set_ignored` with what has changed.
    #[doc(hidden)]
    pub fn tell(&mut self, mut set_ignored: impl FnMut(BodyId, BodyId, bool) -> Result<()>) -> Result<()> {
        for (pairs, others, is_ignored) in
            [(&self.ignored, &self.passing, false), (&self.passing, &self.ignored, true)]
        {
            let changed = pairs.iter().filter(|pair| others.binary_search(pair).is_err());
            for (own, other) in changed.flat_map(|&[a, b]| [(a, b), (b, a)]) {
                match set_ignored(own, other, is_ignored) {
                    Err(Error::UnknownBody(_)) if !is_ignored => {}
                    result => result?,
                }
            }
        }
        self.ignored.clone_from(&self.passing);
        Ok(())
    }

    /// The pairs that ignore each other in the coming tick.
    #[doc(hidden)]
    pub fn ignored(&self) -> &[[BodyId; 2]] {
        &self.ignored
    }

    fn set_member(&mut self, body: BodyId, change: impl FnOnce(Member) -> Member) {
        let old = self.rules.members.get(body.0);
        let new = change(old.unwrap_or_default());
        if old != Some(new) {
            Arc::make_mut(&mut self.rules).members.set(body.0, Some(new));
        }
    }

    /// Notes where the characters are, and who has come and gone.
    fn take_roll(
        &mut self,
        characters: &[&mut Character],
        body_state: &dyn Fn(BodyId) -> Result<BodyState>,
    ) -> Result<()> {
        self.figures.clear();
        for (index, character) in characters.iter().enumerate() {
            let body = body_state(character.body())?;
            if !body.is_disabled && character.raw_state().is_solid() && math::is_finite(body.position) {
                self.figures.push(Figure::of(index, character, body.position, body.velocity));
            }
            self.set_member(character.body(), |member| member);
        }
        let is_there = |body: u64| !matches!(body_state(BodyId(body)), Err(Error::UnknownBody(_)));
        if self.rules.members.keys().len() > characters.len() && !self.rules.members.keys().all(is_there) {
            let rules = Arc::make_mut(&mut self.rules);
            rules.members.retain(is_there);
            rules.pairs.retain(|pair| pair.into_iter().all(is_there));
        }
        Ok(())
    }

    /// Tells each of the others that are near it. They are found in order along the axis on which the crowd is widest.
    fn introduce(&mut self, characters: &mut [&mut Character]) {
        for character in characters.iter_mut() {
            *character.neighbours_mut() = Neighbours::new(&self.rules);
        }
        let spans = self.figures.iter().map(|figure| [figure.center; 2]);
        let [low, high] = spans.reduce(|[a, b], [c, d]| [a.inf(&c), b.sup(&d)]).unwrap_or_default();
        let axis = (high - low).imax();
        let start = |figure: &Figure| figure.center[axis] - figure.reach;
        self.figures.sort_unstable_by(|a, b| start(a).total_cmp(&start(b)).then(a.body.cmp(&b.body)));
        self.passing.clear();
        for (place, a) in self.figures.iter().enumerate() {
            let later = self.figures[place + 1..].iter().take_while(|b| start(b) <= a.center[axis] + a.reach);
            for b in later.filter(|b| (a.center - b.center).norm() <= a.reach + b.reach) {
                let rule = self.rules.between(a.body, b.body);
                for (own, other) in [(a, b), (b, a)] {
                    own.meet(other, rule, characters[own.index].neighbours_mut());
                }
                self.passing.extend((!rule.meeting.is_solid()).then(|| in_order(a.body, b.body)));
            }
            characters[a.index].neighbours_mut().limit_drift(a.radius);
        }
        self.passing.sort_unstable();
    }
}

/// An empty list in the memory of `list`, whose items are of the same size.
fn reuse<A, B>(list: Vec<A>) -> Vec<B> {
    list.into_iter().filter_map(|_| None).collect()
}
