//! A turn as a front end with a pointer needs it: the board, and how to click each move.

use grundy_core::{Number, Result};
use grundy_games::shapes::scene::{Choice, InPlay, Look, Scene, TouchKind, View};
use grundy_games::shapes::{Position, Shape};

use super::review::Played;
use super::turn::Turn;

/// So many moves are listed, or else offered on a board, where each must be there to be clicked.
const MOST_LISTED: usize = 1000;
const MOST_CLICKED: usize = 4000;

/// The board after the moves `played`, of which the first was made with pieces of `looks[0]`.
fn scene(turn: Turn, played: &[Played], options: &[Position], looks: [Look; 2]) -> Option<Scene> {
    let (shape, before) = (turn.game.shape(), played.last().map(|last| &last.from[..]));
    let mut scene = shape.scene_in_play(turn.position, InPlay { before, options })?;
    if scene.shows(Look::Blocked) {
        for (Played { from, to, .. }, owner) in played.iter().zip(looks.into_iter().cycle()) {
            let changes = changes(shape, shape.scene(from).as_ref(), to);
            scene.cover(&Vec::from_iter(changes.into_iter().map(|(name, _)| name)), owner);
        }
    }
    Some(scene)
}

fn changes(shape: &dyn Shape, now: Option<&Scene>, to: &[Number]) -> Vec<(String, Look)> {
    now.and_then(|now| Some(now.changes(&shape.scene(to)?))).unwrap_or_default()
}

/// A move, with the ways to click it on the board that is `shown`. `plain` is the position's own.
pub fn choice(turn: Turn, to: &[Number], plain: Option<&Scene>, shown: Option<&Scene>) -> Choice {
    let shape = turn.game.shape();
    let changes = changes(shape, plain, to);
    let mut touches = Vec::new();
    if let Some(shown) = shown {
        let each = || vec![TouchKind::Each.of(changes.iter().map(|(name, _)| name.clone()))];
        touches = shape.touches(turn.position, to).unwrap_or_else(each);
        // A place that a move fills is drawn only where the player has a choice of them.
        touches.iter_mut().for_each(|touch| touch.spots.retain(|name| shown.is_target(name)));
        touches.retain(|touch| !touch.spots.is_empty());
    }
    let line = format!("to {}", shape.print(to));
    Choice { line, said: turn.in_words(to), touches, changes, result: None }
}

/// The view of `turn`, which the moves `played` have led to. `own` replaces the plain board once
/// the coach has shown its idea. Moves are listed if `is_open`, and get their results for as long as
/// `steps_to_judge` last.
pub fn view(
    turn: Turn,
    (played, looks): (&[Played], [Look; 2]),
    own: Option<Scene>,
    is_open: bool,
    steps_to_judge: u64,
) -> Result<View> {
    let (game, shape) = (turn.game, turn.game.shape());
    let plain = shape.scene(turn.position);
    let most = if plain.is_some() { MOST_CLICKED } else { MOST_LISTED };
    let list = turn.moves(if is_open { most } else { 0 })?;
    let scene = own.or_else(|| scene(turn, played, &list.moves, looks));
    let choices = list.moves.iter().map(|to| choice(turn, to, plain.as_ref(), scene.as_ref()));
    let mut moves = Vec::from_iter(choices);
    turn.budget.attempt(steps_to_judge, |budget| {
        for (to, choice) in list.moves.iter().zip(&mut moves).filter(|_| steps_to_judge > 0) {
            choice.result = Some(Turn { budget, ..turn }.prospect_of(to)?);
        }
        Ok(())
    })?;
    Ok(View {
        rule: game.rule(),
        ending: game.ending(),
        how_to_click: scene.as_ref().map(|own| shape.how_to_click() + own.note).unwrap_or_default(),
        how_to_type: shape.how_to_move(turn.position),
        position: turn.printed(),
        picture: shape.draw(turn.position),
        scene,
        moves,
        has_more_moves: is_open && !list.complete,
        ..View::default()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use grundy_core::Side;
    use grundy_games::Rng;

    use super::*;
    use crate::conformance::playable_games;
    use crate::{Budget, Request, Verb};

    #[test]
    fn the_trace_of_the_last_move_needs_no_click() {
        let request = Request::new(["vector:-2,1/0,-1"]);
        let (game, budget) = (&request.playable(Verb::Play).unwrap().game, &Budget::new());
        let turn = Turn { game, position: &[4, 2], side: Side::Left, budget };
        let clicks = |before| {
            let options = turn.moves(9).unwrap().moves;
            let shown =
                game.shape().scene_in_play(turn.position, InPlay { before, options: &options });
            choice(turn, &[2, 3], None, shown.as_ref()).touches.remove(0).spots
        };
        assert_eq!(clicks(Some(&[4, 3])), clicks(None));
    }

    #[test]
    fn every_move_has_clicks_of_its_own() {
        let (mut rng, mut faults) = (Rng::with_seed(6), BTreeMap::new());
        for (name, request) in playable_games() {
            let (game, budget) = (&request.playable(Verb::Play).unwrap().game, &Budget::new());
            for side in [Side::BOTH; 3].concat() {
                let position = &game.shape().sample(&mut rng);
                let turn = Turn { game, position, side, budget };
                let view = view(turn, (&[], [Look::Left; 2]), None, true, 0).unwrap();
                let mut meanings = BTreeMap::new();
                for choice in view.moves.iter().filter(|_| view.scene.is_some()) {
                    let mut clicks = Vec::from_iter(choice.touches.iter().map(|touch| {
                        let mut spots = touch.spots.clone();
                        spots.sort_by_key(|own| {
                            (touch.kind != TouchKind::Path).then(|| own.clone())
                        });
                        spots
                    }));
                    clicks.retain(|spots| {
                        *meanings.entry(spots.clone()).or_insert(&choice.line) == &choice.line
                    });
                    if clicks.is_empty() {
                        faults.insert(
                            name.replace(" --misere", ""),
                            (turn.printed(), choice.said.clone()),
                        );
                    }
                }
            }
        }
        // Weighings have buttons. In an octal code that starts with 4, a click may cut or take.
        faults.retain(|name, _| !name.starts_with("counterfeit") && !name.starts_with("octal:4"));
        assert_eq!(faults, BTreeMap::new());
    }
}
