//! The graphs of today and of each scenario, read from their tables.

use std::collections::BTreeMap;

use grundy_core::{Budget, BudgetedMap, BudgetedVec, Result, refuse};
use grundy_exact::rational::{Rational, sum};
use grundy_report::decimals::with_decimal;
use grundy_report::sheet::{Sheet, SheetCell};
use grundy_report::words::{count, nearest, quoted, some_of};
use unicode_normalization::UnicodeNormalization;

use super::market::{Agent, Bipartite, Market, Scenario};

/// A market, with the names that its table gives.
pub struct NamedMarket {
    pub market: Market,
    pub agents: Vec<String>,
    pub scenarios: Vec<String>,
}

/// A key shared by names that differ only in case, in the width of letters or by a full stop.
fn likeness(name: SheetCell) -> String {
    name.text.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect()
}

/// Numbers names as they come, and refuses one that seems a slip for an earlier one.
#[derive(Default)]
struct Names<'a> {
    first_mentions: BudgetedVec<SheetCell<'a>>,
    by_likeness: BudgetedMap<(bool, String), usize>,
}

impl<'a> Names<'a> {
    /// Names on different sides may be alike, as `a` and `A` often are.
    fn number(&mut self, cell: SheetCell<'a>, side: bool, budget: &Budget) -> Result<usize> {
        let (key, next) = ((side, likeness(cell)), self.first_mentions.len());
        let number = self.by_likeness.get(&key).copied().unwrap_or(next);
        if number == next {
            self.by_likeness.insert_owning(key, next, cell.text.len(), budget)?;
            self.first_mentions.push(cell, budget)?;
        }
        match self.first_mentions[number] {
            first if first.text == cell.text => Ok(number),
            first => Err(cell.error(format!(
                "{} is nearly {} on line {}; spell them alike, or rename one",
                quoted(cell.text),
                quoted(first.text),
                first.line
            ))),
        }
    }

    fn find(&self, cell: SheetCell, side: bool) -> Option<SheetCell<'a>> {
        let first = self.first_mentions[*self.by_likeness.get(&(side, likeness(cell)))?];
        (first.text == cell.text).then_some(first)
    }

    fn texts(&self) -> Vec<String> {
        self.first_mentions.iter().map(|cell| cell.text.into()).collect()
    }
}

impl NamedMarket {
    pub fn read(sheet: &Sheet, budget: &Budget) -> Result<Self> {
        let rows = sheet.columns(["scenario", "probability", "left", "right"])?;
        let (mut agents, mut today, mut scenarios) = (Vec::new(), None::<Bipartite>, Vec::new());
        let (mut player_names, mut scenario_names) = (Names::default(), Names::default());
        let (mut chances, mut present) = (BudgetedVec::default(), BudgetedMap::default());
        for [scenario, chance, left, right] in rows {
            budget.spend(200)?;
            let (number, graph) = if scenario.is_empty() {
                return Err(scenario.error("the scenario is missing; name it in every row"));
            } else if likeness(scenario) == "now" {
                if !chance.is_empty() {
                    return Err(chance.error("'now' is today, and has no probability"));
                }
                (None, today.get_or_insert_default())
            } else {
                let number = scenario_names.number(scenario, false, budget)?;
                scenarios.resize_with(scenarios.len().max(number + 1), Scenario::default);
                if !chance.is_empty() {
                    chances.push((number, chance), budget)?;
                }
                (Some(number), &mut scenarios[number].graph)
            };
            let mut ends = Vec::new();
            for (cell, is_left) in [(left, true), (right, false)] {
                if cell.is_empty() {
                    continue;
                }
                if let Some(other) = player_names.find(cell, !is_left) {
                    let (name, line) = (quoted(cell.text), other.line);
                    return Err(cell.error(format!("{name} is on the other side on line {line}")));
                }
                let agent = player_names.number(cell, is_left, budget)?;
                if agent == agents.len() {
                    agents.push(Agent { is_left, weight: Rational::ONE });
                }
                if present.get(&(number, agent)).is_none() {
                    present.insert((number, agent), (), budget)?;
                    graph.members.push(agent);
                }
                ends.push(agent);
            }
            graph.edges.extend(<[usize; 2]>::try_from(ends));
        }
        let Some(today) = today else { refuse!("no row has the scenario 'now', which is today") };
        let market = Market { agents, today, scenarios };
        let mut named =
            Self { market, agents: player_names.texts(), scenarios: scenario_names.texts() };
        named.read_chances(sheet, &chances, &scenario_names.first_mentions, budget)?;
        Ok(named)
    }

    /// A scenario's probability may stand in any of its rows, and in several if they agree.
    fn read_chances(
        &mut self,
        sheet: &Sheet,
        given: &[(usize, SheetCell)],
        names: &[SheetCell],
        budget: &Budget,
    ) -> Result<()> {
        let numbers = sheet.numbers(&Vec::from_iter(given.iter().map(|own| own.1)), budget)?;
        let mut lines = vec![None; names.len()];
        for (&(scenario, cell), chance) in given.iter().zip(numbers) {
            if chance < Rational::ZERO || chance > Rational::ONE {
                let text = quoted(cell.text);
                return Err(
                    cell.error(format!("{text} is not a probability; write 0.25, 1/4 or 25%"))
                );
            }
            let known = &mut self.market.scenarios[scenario].chance;
            if let Some(line) = lines[scenario].replace(cell.line).filter(|_| *known != chance) {
                let name = quoted(names[scenario].text);
                return Err(
                    cell.error(format!("{name} has the probability {known} on line {line}"))
                );
            }
            *known = chance;
        }
        if let Some((name, _)) = names.iter().zip(&lines).find(|(_, line)| line.is_none()) {
            return Err(
                name.error(format!("the scenario {} has no probability", quoted(name.text)))
            );
        }
        let chances = self.market.scenarios.iter().map(|own| own.chance.clone());
        let total = sum(&Vec::from_iter(chances), budget)?;
        if self.scenarios.is_empty() {
            refuse!("no scenario follows 'now'; add some, with probabilities that total 1");
        } else if total != Rational::ONE {
            let places = self.scenarios.iter().zip(lines.iter().flatten());
            let places = places.map(|(own, line)| format!("{} (line {line})", quoted(own)));
            refuse!(
                "the probabilities of {}, {}, total {} and not 1; if they were rounded, write \
                 fractions such as 1/3",
                count(names.len(), "scenario"),
                some_of(&Vec::from_iter(places), "and"),
                with_decimal(&total)
            );
        }
        Ok(())
    }

    pub fn read_weights(&mut self, sheet: &Sheet, budget: &Budget) -> Result<()> {
        let rows = sheet.columns(["player", "weight"])?;
        let weights = sheet.numbers(&Vec::from_iter(rows.iter().map(|row| row[1])), budget)?;
        let numbers: BTreeMap<&str, usize> =
            self.agents.iter().map(|own| &**own).zip(0..).collect();
        let mut lines = vec![None; numbers.len()];
        for ([player, cell], weight) in rows.into_iter().zip(weights) {
            let name = quoted(player.text);
            let Some(&number) = numbers.get(player.text) else {
                let hint = nearest(player.text, numbers.keys().copied());
                let hint = hint.map(|own| format!("; did you mean {}?", quoted(own)));
                let hint = hint.unwrap_or_default();
                return Err(player.error(format!("no graph has a player {name}{hint}")));
            };
            if weight < Rational::ZERO {
                return Err(cell.error(format!("the weight of {name} must be 0 or more")));
            }
            if let Some(line) = lines[number].replace(cell.line) {
                return Err(player.error(format!("{name} already has a weight on line {line}")));
            }
            self.market.agents[number].weight = weight;
        }
        Ok(())
    }
}
