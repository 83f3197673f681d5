use std::collections::BTreeSet;

use super::*;
use crate::testing::{field_json, refusal, report};

const STANDARD: Board = Board { files: 8, ranks: 8 };
const OFFICERS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];

fn exact(line: &str, name: &str) -> Rational {
    field_json(&format!("solve bidding-chess{line}"), name).trim_matches('"').parse().unwrap()
}

/// Every ending with this white man.
fn all_endings(board: Board, piece: Piece) -> Vec<Ending> {
    let on_rank = |rank| (0..board.files).map(move |file| Square { file, rank });
    let squares = || (0..board.ranks).flat_map(on_rank);
    let mut endings = Vec::new();
    for square in squares().filter(|at| piece != Piece::Pawn || at.rank % (board.ranks - 1) != 0) {
        let extra = Some(Man { colour: Colour::White, piece, square });
        for white in squares().filter(|&white| white != square) {
            let free = squares().filter(|&black| black != square && black != white);
            endings.extend(free.map(|black| Ending { kings: [white, black], extra }));
        }
    }
    endings
}

fn whole_table(board: Board, piece: Piece) -> Tablebase {
    Tablebase::reached_from(board, &all_endings(board, piece), &Budget::new()).unwrap()
}

fn moves(board: Board, position: &str, colour: Colour) -> String {
    let (ending, mut moves) = (board.read(&[position]).unwrap(), Vec::new());
    board.moves(&ending, colour, &mut moves);
    let names = moves.into_iter().map(|one| ending.name_of(one));
    words::joined(names.filter(|name| !name.starts_with(['K', 'k'])), " ")
}

#[test]
fn men_move_as_in_chess() {
    let short = Board { files: 3, ranks: 4 };
    assert_eq!(moves(STANDARD, "Ka3 Ra1 kc1", Colour::White), "Ra1-a2 Ra1-b1 Ra1xc1");
    assert_eq!(moves(STANDARD, "Kc2 na1 kb3", Colour::Black), "na1xc2");
    assert_eq!(moves(STANDARD, "Ka1 Pe2 kd3", Colour::White), "Pe2-e3 Pe2-e4 Pe2xd3");
    assert_eq!(moves(STANDARD, "Ka1 Pe2 ke3", Colour::White), "");
    assert_eq!(moves(STANDARD, "Ke5 pe7 ka1", Colour::Black), "pe7-e6");
    let promotions = "pb3-b2 pb3-b1=q pb3-b1=r pb3-b1=b pb3-b1=n";
    assert_eq!(moves(short, "Ka1 pb3 kc4", Colour::Black), promotions);
}

/// Takes every ending as it stands, so a false symmetry would show.
#[test]
fn values_obey_the_equation_and_best_moves_keep_them() {
    let (budget, mut moves) = (&Budget::new(), Vec::new());
    for board in [Board { files: 3, ranks: 3 }, Board { files: 3, ranks: 4 }] {
        for piece in OFFICERS.into_iter().chain([Piece::Pawn]) {
            let table = whole_table(board, piece);
            let white = || table.attack(Colour::White, budget).unwrap();
            let attacks = [white(), white().reversed(budget).unwrap()];
            for from in all_endings(board, piece) {
                for (colour, attack) in Colour::BOTH.into_iter().zip(&attacks) {
                    let after = |one, mover| match from.after(one) {
                        Some(to) => attack.chance(&to).clone(),
                        None => u8::from(mover == colour).into(),
                    };
                    board.moves(&from, colour, &mut moves);
                    let most = moves.iter().map(|&one| after(one, colour)).max().unwrap();
                    board.moves(&from, colour.other(), &mut moves);
                    let least = moves.iter().map(|&one| after(one, colour.other())).min().unwrap();
                    assert_eq!(after(attack.best_move(&from), colour), most, "{from}");
                    assert_eq!(&((most + least) * ratio(1, 2u8)), attack.chance(&from), "{from}");
                }
            }
        }
    }
}

/// Best moves that merely kept the value could shuffle for ever.
#[test]
fn best_moves_lead_to_an_end() {
    let (board, budget) = (Board { files: 4, ranks: 4 }, &Budget::new());
    for piece in [Piece::Bishop, Piece::Knight] {
        let table = whole_table(board, piece);
        let white = || table.attack(Colour::White, budget).unwrap();
        let attacks = [white(), white().reversed(budget).unwrap()];
        let rng = &mut fastrand::Rng::with_seed(1);
        for &start in table.endings() {
            let play = |at: &Ending| at.after(attacks[rng.usize(..2)].best_move(at));
            assert!(std::iter::successors(Some(start), play).nth(1000).is_none(), "{start}");
        }
    }
}

#[test]
fn exchanging_the_colours_exchanges_the_shares() {
    for (white, black) in [("Ka1 Pb2 kc3", "ka4 pb3 Kc2"), ("Ka1 Ra2 kc4", "ka1 ra2 Kc4")] {
        let value = exact(&format!(":3x4 {white}"), "value");
        assert_eq!(value + exact(&format!(":3x4 {black}"), "upper"), Rational::ONE);
    }
}

#[test]
fn bare_kings_are_even() {
    for line in [" Ka1 kh8", ":3x5 kb2 Ka1"] {
        assert_eq!([exact(line, "value"), exact(line, "upper")], [ratio(1, 2u8), ratio(1, 2u8)]);
    }
    assert_eq!(
        report("solve bidding-chess:3x3 Ka1 kb2").fields().to_string(),
        r#"{"value":"1/2","upper":"1/2","white_move":"Ka1xb2","black_move":"kb2xa1","bid":"1/2","basis":"theorem","proof":"Richman's theorem"}"#
    );
}

#[test]
fn a_knight_can_bring_zugzwang() {
    assert_eq!(exact(":4x4 Ka1 Na4 kd4", "value"), ratio(31, 48u8));
    assert!(exact(":4x4 Ka1 Na4 kd4", "bid") < Rational::ZERO);
    let text = report("solve bidding-chess:4x4 Ka1 Na4 kd4").to_string();
    assert!(text.contains("zugzwang") && text.contains("4  N . . k\n"), "{text}");
}

#[test]
fn a_denominator_has_138_digits() {
    let value = exact(" Ka4 Nh5 ka1", "value");
    let digits = value.denominator().to_string();
    assert_eq!(digits.len(), 138);
    assert!(digits.starts_with("20045300") && digits.ends_with("53248000"));
    assert!((to_float(&value) - 0.58941046).abs() < 1e-8);
}

#[test]
fn a_fault_names_its_cause() {
    for (line, cause) in [
        (":2x8 Ka1 kb8", "from 3 to 8"),
        (":9 Ka1 kb8", "not a board"),
        ("", "White must have one king"),
        (" Ka1 Kb2 kc3", "White must have one king"),
        (" Ka1 qb2", "Black must have one king"),
        (":4x4 Ka1 Re2 kd4", "from a1 to d4"),
        (" Ka0 kd4", "off the board"),
        (" Ka1 ka1", "same square"),
        (":4x4 Ka1 Pb4 kd4", "first or last rank"),
        (" Ka1 Qa2 Ra3 kd4", "at most one more"),
        (" Ka1 e4 kd4", "'e4' is not a man"),
    ] {
        let error = refusal(&format!("solve bidding-chess{line}")).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Holds `value` to `upper` everywhere, and gives the endings with the man, each with its value
/// and whether it is zugzwang.
fn survey(board: Board, piece: Piece) -> Vec<(Ending, Rational, bool)> {
    let table = whole_table(board, piece);
    let [white, black] = Colour::BOTH.map(|colour| table.attack(colour, &Budget::new()).unwrap());
    let row = |ending: &Ending| {
        let value = white.chance(ending);
        assert!((value + black.chance(ending)).is_one(), "{ending}");
        (*ending, value.clone(), white.chance_with_move(ending, Colour::White) < value)
    };
    let has_piece = |ending: &Ending| ending.extra.is_some_and(|man| man.piece == piece);
    table.endings().iter().map(row).filter(|(ending, ..)| has_piece(ending)).collect()
}

#[test]
fn the_two_values_agree_on_a_small_board() {
    let board = Board { files: 4, ranks: 4 };
    assert_eq!(survey(board, Piece::Pawn).len(), 8 * 15 * 14 / 2);
}

#[test]
#[ignore = "solves every table of the standard board"]
fn the_standard_board_has_its_known_tables() {
    let known = [
        (3870, "Ka3 Qg2 ka1", Some("174565647/268435456")),
        (4838, "Ka3 Rg2 kd1", Some("167473127586816497/229627505902878720")),
        (4, "Kb2 Ba1 ka5", Some("9/16")),
        (20734, "Ka4 Nh5 ka1", None),
    ];
    for (piece, (distinct, longest, value)) in OFFICERS.into_iter().zip(known) {
        let rows = survey(STANDARD, piece);
        let row = |position| {
            let images = Vec::from_iter(STANDARD.images(STANDARD.read(&[position]).unwrap()));
            rows.iter().find(|(ending, ..)| images.contains(ending)).unwrap()
        };
        let values = BTreeSet::from_iter(rows.iter().map(|(_, value, _)| value));
        assert_eq!((rows.len(), values.len()), (31332, distinct));
        let largest = values.iter().map(|value| value.denominator()).max();
        assert_eq!(largest, Some(row(longest).1.denominator()));
        assert!(value.is_none_or(|value| row(longest).1.to_string() == value));
        let zugzwangs = rows.iter().filter(|(.., is_zugzwang)| *is_zugzwang).count();
        assert_eq!(zugzwangs, if piece == Piece::Knight { 3 } else { 0 });
        if piece == Piece::Knight {
            assert!(["Ka1 Na4 kd4", "Ka1 Na6 kd6", "Ka1 Na7 kd7"].iter().all(|at| row(at).2));
            assert_eq!(row("Ka1 Na4 kd4").1, ratio(21073, 32256u32));
        }
    }
    assert_eq!(survey(STANDARD, Piece::Pawn).len(), 48 * 63 * 62 / 2);
}

#[test]
fn a_typed_ending_must_fit_its_board() {
    let solved = |files, [file, rank]: [i8; 2], piece: Option<Piece>| {
        let square = Square { file: 1, rank: 0 };
        let extra = piece.map(|piece| Man { colour: Colour::White, piece, square });
        let kings = [Square { file: 0, rank: 0 }, Square { file, rank }];
        solve(Board { files, ranks: 3 }, &Ending { kings, extra }, &Budget::new())
    };
    assert_eq!(solved(3, [2, 2], None).unwrap().value, ratio(1, 2u8));
    for (answer, cause) in [
        (solved(9, [2, 2], None), "from 3 to 8"),
        (solved(3, [-128, 127], None), "off the board"),
        (solved(3, [0, 0], None), "two men"),
        (solved(3, [2, 2], Some(Piece::King)), "a king"),
        (solved(3, [2, 2], Some(Piece::Pawn)), "first or last"),
    ] {
        assert!(answer.unwrap_err().to_string().contains(cause), "{cause}");
    }
}
