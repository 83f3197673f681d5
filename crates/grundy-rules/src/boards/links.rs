//! The steps that link two cells of a board, and so its [regions](super::regions).

use std::collections::{BTreeMap, BTreeSet};

use super::contents::Roles;
use super::frames::{Frame, Step};
use super::grid::{OnGrid, matching};
use super::pattern::{Offset, difference};
use super::regions::Outlook;
use super::sets::Set;
use super::{BoardRule, Content, EMPTY, Planes};

/// A rule with more kinds of step than this is not split.
const MOST_STEPS: usize = 8;

/// A rule with more moves than this is not traced.
const MOST_TRACED: usize = 64;

#[derive(Debug)]
pub(super) struct Links {
    /// Each step that links, with the pairs of contents at its two ends.
    steps: Vec<(Step, Vec<[Content; 2]>)>,
    /// Whether it pays to follow where each content can get to on the board in hand.
    is_traced: bool,
}

impl Links {
    pub fn of(rule: &BoardRule, roles: &Roles) -> Self {
        let is_traced = rule.moves().count() <= MOST_TRACED
            && (!rule.bans.is_empty() || rule.moves().any(|own| own.cells.len() > 2));
        // Contents with the same sources have the same prospects, so the first stands for all.
        let standing_for = |content: Content| {
            let is_alike =
                |&own: &Content| !is_traced && roles.sources[own] == roles.sources[content];
            (EMPTY..content).find(is_alike).unwrap_or(content)
        };
        let mut steps = BTreeMap::<Offset, BTreeSet<_>>::new();
        let mut link = |offset: Offset, [from, to]: [Content; 2]| {
            let (offset, ends) = match offset > (0, 0) {
                true => (offset, [from, to]),
                false => (difference((0, 0), offset), [to, from]),
            };
            steps.entry(offset).or_default().insert(ends.map(standing_for));
        };
        for [from, to] in rule.moves().chain(&rule.bans).flat_map(|own| own.spanning_tree()) {
            link(difference(to.at, from.at), [from.before, to.before]);
        }
        for reach in &rule.reaches {
            for side in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                link(side, [reach.from, reach.from]);
                link(side, [reach.from, reach.to]);
            }
        }
        let step = |(offset, ends): (_, BTreeSet<_>)| (Step::new(offset), Vec::from_iter(ends));
        Self { steps: steps.into_iter().map(step).collect(), is_traced }
    }
}

impl OnGrid {
    /// Visits the cells of each region that may have a move. With all other cells blocked, the
    /// regions are games whose sum has the board's game tree.
    #[inline(always)]
    pub fn regions<F: Frame, E>(
        &self,
        frame: F,
        planes: Planes<F::Set>,
        visit: impl FnMut(F::Set) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Self { roles, links, .. }, none) = (self, F::Set::NONE);
        let outlook = match links.is_traced {
            true => self.traced(frame, planes),
            false => Outlook::by_content(roles, planes),
        };
        if links.steps.len() > MOST_STEPS {
            return outlook.whole().map_or(Ok(()), visit);
        }
        let prospects = |content| outlook.prospects.holding(content) & outlook.kept;
        // For each step, the cells that it links to another.
        let mut starts = [none; MOST_STEPS];
        for (starts, (step, ends)) in starts.iter_mut().zip(&links.steps) {
            for &[from, to] in ends {
                *starts = *starts | prospects(from) & frame.before(prospects(to), step);
            }
        }
        outlook.regions(
            roles,
            &planes,
            #[inline(always)]
            |set| {
                starts.iter().zip(&links.steps).fold(none, |all, (&starts, (step, _))| {
                    all | frame.after(set & starts, step) | frame.before(set, step) & starts
                })
            },
            visit,
        )
    }

    fn traced<F: Frame>(&self, frame: F, planes: Planes<F::Set>) -> Outlook<F::Set> {
        let permanent = self.roles.permanent(&planes);
        Outlook::traced(&self.roles, planes, |trace| {
            for own in self.lists.iter().flatten() {
                let first = trace.holding(own.tests[0].before);
                let tried = matching(frame, trace.held(), &own.tests[1..], first);
                let unbarred = |set, bar: &Vec<_>| set ^ matching(frame, &permanent, bar, set);
                let allowed = own.bars.iter().fold(tried, unbarred);
                for test in &own.tests {
                    let [tried, allowed] = [tried, allowed].map(|set| frame.after(set, &test.step));
                    trace.add(test.after, tried, allowed);
                }
            }
        })
    }
}
