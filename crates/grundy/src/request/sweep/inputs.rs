//! The files that a game reads only as it is solved, such as a graph or a table of payoffs. A log
//! and a cluster need their text before any row is answered.

use std::collections::BTreeSet;

use grundy_core::{Error, Result};
use grundy_games::family::Verb;
use grundy_games::standalone::Question;

use super::loops::{Loops, Walk};
use super::template::Template;
use crate::request::Request;

/// The steps of the first try at a row. Each further try has this many times as many.
const STEPS: u64 = 64;

/// Has `request` keep each such file. A word of POSITION may name one, but only the game knows
/// whether it does. So a row with a likely word is begun, and dropped once it has read the file.
pub fn gather(request: &Request, mut template: Template, loops: &Loops) -> Result<()> {
    if !request.is_standalone() {
        return Ok(());
    }
    let (files, budget) = (&request.files, &request.budget);
    let (mut walk, position_varies) =
        (Walk::new(loops.clone(), budget)?, template.position_varies());
    // The places among the words where a file has stood, and words that a game did not read.
    let (mut places, mut unread) = (BTreeSet::new(), BTreeSet::new());
    let mut is_first = true;
    // If the loops fail, the sweep says so when it comes to that row.
    while let Ok(Some(values)) = walk.next(budget) {
        let Ok(row) = template.request(values, &budget.fork()) else { continue };
        let position = || row.words.iter().enumerate().skip(1);
        let likely: Vec<&String> = position()
            .filter(|(_, word)| !files.was_asked_for(word) && !unread.contains(*word))
            .filter(|(at, word)| places.contains(at) || files.exists(word))
            .map(|(_, word)| word)
            .collect();
        if std::mem::take(&mut is_first) || !likely.is_empty() {
            if begin(row, &likely).is_ok() {
                unread.extend(likely.into_iter().cloned());
            }
            places
                .extend(position().filter(|(_, word)| files.was_asked_for(word)).map(|(at, _)| at));
        } else if !position_varies {
            break;
        }
    }
    budget.check_cancelled()
}

/// Solves the row until it has asked for all the `names`, or to its end.
fn begin(row: &Request, names: &[&String]) -> Result<()> {
    row.ask(Verb::Solve, |game, question| {
        for steps in (1..).map_while(|tries| STEPS.checked_pow(tries)) {
            let answer = question
                .budget
                .attempt(steps, |budget| game.solve(Question { budget, ..question }))?;
            if answer.is_some() || names.iter().all(|name| row.files.was_asked_for(name)) {
                return Ok(());
            }
        }
        Err(Error::out_of_reach("the row meets a limit before it reads its files"))
    })
}
