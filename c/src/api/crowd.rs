use super::*;

crate::declare::records! {
    /// How two characters meet.
    growing Rule {
        meeting: Coded<Meeting> = Meeting::Push.into(),
        /// Whether one can stand on the other's head. If not, it slides off.
        stands_on_heads: Flag = Flag::of(true),
    }
}

fn read(rule: In<Rule>) -> Outcome<Option<CrowdRule>> {
    if rule.is_null() {
        return Ok(None);
    }
    let Rule { meeting, stands_on_heads, .. } = rule.get("rule")?;
    Ok(Some(if stands_on_heads.is_set() {
        meeting.get()?.into()
    } else {
        meeting.get()?.sliding_off_heads()
    }))
}

/// Makes a change to the crowd that is about these characters' bodies.
fn change<const N: usize>(
    world: Sole<'_>,
    characters: [Hero; N],
    change: impl FnOnce(&mut Crowd, &[BodyId]),
) -> Outcome {
    let Inner { actors, crowd, .. } = &mut *world.enter()?;
    let bodies = characters
        .iter()
        .map(|hero| Ok(actors.get(hero.0)?.character.body()))
        .collect::<Outcome<Vec<_>>>()?;
    change(crowd, &bodies);
    Ok(())
}

api! { "How characters meet. The rule of a pair wins, then that of their teams, then their own. A null rule takes one away";
    /// Applies the rules. If you have set any, call it in each tick before you update the characters.
    fn crowd_update(world: Sole<'_>) {
        let Inner { physics, actors, crowd, .. } = &mut *world.enter()?;
        let origin = actors.iter_mut().next().map_or(Origin::zeros(), |(_, first)| first.origin);
        Ok(physics.whole(origin, |physics| crowd.update(physics, actors.iter_mut().map(|(_, actor)| &mut actor.character)))?)
    }

    /// The rule for those that have no other. At first they push each other.
    fn crowd_set_default(world: Sole<'_>, rule: In<Rule>) {
        read(rule).and_then(|rule| change(world, [], |crowd, _| crowd.set_default(rule.unwrap_or_default())))
    }

    /// A character's own rule.
    fn crowd_set_rule(world: Sole<'_>, character: Hero, rule: In<Rule>) {
        read(rule).and_then(|rule| change(world, [character], |crowd, bodies| crowd.set_rule(bodies[0], rule)))
    }

    /// Puts a character in a team, or in none if that is negative.
    fn crowd_set_team(world: Sole<'_>, character: Hero, team: i32) {
        change(world, [character], |crowd, bodies| crowd.set_team(bodies[0], team.try_into().ok()))
    }

    /// The rule between two teams. Name one twice for the rule within it.
    fn crowd_set_team_rule(world: Sole<'_>, first: u32, second: u32, rule: In<Rule>) {
        read(rule).and_then(|rule| change(world, [], |crowd, _| crowd.set_team_rule(first, second, rule)))
    }

    /// The rule between two characters.
    fn crowd_set_pair_rule(world: Sole<'_>, first: Hero, second: Hero, rule: In<Rule>) {
        read(rule).and_then(|rule| change(world, [first, second], |crowd, bodies| crowd.set_pair_rule(bodies[0], bodies[1], rule)))
    }
}
