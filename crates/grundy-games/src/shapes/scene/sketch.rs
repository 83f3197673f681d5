//! Small pictures: written as text, or made of a position and its options.

use super::{Look, Scene, card_width};

impl Scene {
    /// A picture from rows of words. `(x)` is a coin, `[x]` a square, `<x>` a piece of Left's and
    /// `{x}` one of Right's, each marked with any x. A piece marked `-` or `|` is a domino that also
    /// covers the next place. `-` and `|` alone join their neighbours, `_` is a place left vacant,
    /// `.` a gap, and any other word is written on a card.
    pub fn sketch(rows: &[&str]) -> Self {
        let mut scene = Self::default();
        let looks =
            [("()", Look::Coin), ("[]", Look::Empty), ("<>", Look::Left), ("{}", Look::Right)];
        for (row, words) in rows.iter().enumerate() {
            for (column, word) in words.split(' ').enumerate() {
                let at @ [x, y] = [column as f64, row as f64];
                let spot = looks.iter().find_map(|(ends, look)| {
                    Some((*look, word.strip_prefix(&ends[..1])?.strip_suffix(&ends[1..])?))
                });
                match (spot, word) {
                    (Some((look, "-")), _) => scene.pieces.push(([at, [x + 1.0, y]], look)),
                    (Some((look, "|")), _) => scene.pieces.push(([at, [x, y + 1.0]], look)),
                    (Some((look, mark)), _) => _ = scene.spot("", at, look).mark(mark),
                    (_, "-") => scene.link([x - 1.0, y], [x + 1.0, y]),
                    (_, "|") => scene.link([x, y - 1.0], [x, y + 1.0]),
                    (_, ".") => {}
                    (_, "_") => _ = scene.spot("", at, Look::Vacant),
                    _ => _ = scene.spot("", at, Look::Card).mark(word),
                }
            }
        }
        scene
    }

    /// A card that says `root`, above one for each option: its name, its text and its edge's look.
    pub fn of_options(root: &str, options: &[(String, String, Look)]) -> Self {
        let width = |text: &str| card_width(text) + 0.1;
        let whole: f64 = options.iter().map(|(_, text, _)| width(text)).sum();
        let (mut scene, mut left) = (Self::default(), -whole / 2.0);
        scene.spot("", [0.0, 0.0], Look::Card).mark(root);
        for (name, text, look) in options {
            let at = [left + width(text) / 2.0, 1.6];
            scene.stroke(vec![[0.0, 0.0], at], *look);
            scene.spot(name, at, Look::Card).mark(text);
            left += width(text);
        }
        scene
    }
}
