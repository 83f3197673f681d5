//! A turn as a front end with a pointer needs it: the board, and how to click each move.

use grundy_core::Result;
use grundy_games::shapes::Position;
use grundy_games::shapes::scene::Scene;
use grundy_report::value::{ToValue, Value};

use super::turn::Turn;

/// So many moves are listed, or else offered on a board, where each must be there to be clicked.
const MOST_LISTED: usize = 1000;
const MOST_CLICKED: usize = 4000;

/// `own` replaces the plain board once the coach has shown its idea. Moves get their results for as
/// long as `steps_to_judge` last.
pub fn view(turn: Turn, own: Option<Scene>, is_over: bool, steps_to_judge: u64) -> Result<Value> {
    let (game, shape) = (turn.game, turn.game.shape());
    let plain = shape.scene(turn.position);
    let most = if plain.is_some() { MOST_CLICKED } else { MOST_LISTED };
    let list = turn.moves(if is_over { 0 } else { most })?;
    let mut prospects = Vec::new();
    turn.budget.attempt(steps_to_judge, |budget| {
        for to in list.moves.iter().filter(|_| steps_to_judge > 0) {
            prospects.push(Turn { budget, ..turn }.prospect_of(to)?);
        }
        Ok(())
    })?;
    let describe = |(index, to): (usize, &Position)| {
        let changes = plain.as_ref().zip(shape.scene(to)).map(|(now, then)| now.changes(&then));
        let changes = changes.unwrap_or_default();
        let touches = shape.touches(turn.position, to).unwrap_or_else(|| vec![changes.clone()]);
        let prospect = prospects.get(index);
        Value::object([
            ("to", shape.print(to).to_value()),
            ("said", turn.in_words(to).to_value()),
            ("touches", touches.to_value()),
            ("changes", changes.to_value()),
            ("result", prospect.map(|prospect| format!("{prospect:?}").to_lowercase()).to_value()),
        ])
    };
    Ok(Value::object([
        ("rule", game.rule().to_value()),
        ("how_to_move", shape.how_to_move(turn.position).to_value()),
        ("position", turn.printed().to_value()),
        ("picture", shape.draw(turn.position).to_value()),
        ("moves", Value::List(list.moves.iter().enumerate().map(describe).collect())),
        ("complete", (list.complete || is_over).to_value()),
        ("scene", own.or(plain).to_value()),
    ]))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grundy_core::Side;

    use crate::Verb;
    use crate::conformance::{options, playable_games};

    #[test]
    fn every_touch_names_one_spot_of_the_board() {
        let mut rng = Rng::with_seed(6);
        for (name, request) in playable_games() {
            let game = request.playable(Verb::Play).unwrap().game;
            let (shape, from) = (game.shape(), game.shape().sample(&mut rng));
            let Some(scene) = shape.scene(&from) else { continue };
            for to in options(&game, &from, Side::Left) {
                let changes = shape.scene(&to).map(|after| vec![scene.changes(&after)]);
                for spot in shape.touches(&from, &to).or(changes).into_iter().flatten().flatten() {
                    assert_eq!(scene.count_of(&spot), 1, "{name} {}: {spot}", shape.print(&from));
                }
            }
        }
    }
}
