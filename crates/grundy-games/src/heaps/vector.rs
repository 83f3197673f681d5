//! Vector games: add one of a fixed set of vectors to a pair of heaps.

use grundy_core::heaps::vector::Offsets;

use super::vector_game::{VectorGame, read_pairs};
use crate::prelude::*;

static VECTOR: Family = Family {
    name: "vector",
    summary: "Change two heaps by one of a fixed set of vectors",
    notation: "vector:DX,DY/DX,DY/... X Y",
    parameters: &[
        ("DX,DY", "what a move adds to the two heaps, up to 10^18 either way: `-2,1`"),
        ("X Y", "the two heaps, in order"),
    ],
    rules: "A move adds one of the vectors to the pair of heaps, and is legal if neither heap \
            becomes negative. Every play must end. So each move must take from some heap, and \
            two moves `-a,b` and `c,-d` need b*c < a*d; other sets are refused. `period` gives \
            one period and preperiod for each heap, which hold whatever the other heap is.",
    method: "A table is filled in order of a weight that no move raises, with every cell that \
             play from the window can visit; 10,000 x 10,000 is in reach. A period is guessed from \
             a window and proved by a finite test, and then answers heaps of 36 digits. Many of \
             these games have no period.",
    source: "Danai, Ellis and Thanatipanonda, arXiv 2602.14325, of which we read the abstract and \
             the start of the Maple notes; Larsson and Wästlund, arXiv 1202.0664. The finite test \
             is ours, and the periods were never compared with print.",
    verbs: Verb::PERIODIC,
    examples: &[
        "solve vector:-2,0/0,-2/-1,1 20 14",
        "table vector:-2,1/1,-2 --to 12,12",
        "period vector:-3,2/-2,0/0,-2/1,-3",
        "solve vector:-3,1/1,-2 10^30 10^20",
    ],
    ..Family::with(build)
};
register!(VECTOR);

fn build(spec: &mut Spec) -> Result<Game> {
    let moves =
        read_pairs(spec.required("the list of moves")?.split('/'), "vector:-2,0/0,-2/-1,1")?;
    Ok(Game::impartial(VectorGame::new(Offsets::new(moves)?)))
}

#[cfg(test)]
mod tests {
    use crate::testing::{assert_agrees_with_search, period, refusal, report, values};

    #[test]
    fn every_kind_of_move_agrees_with_search() {
        for moves in [
            "-2,0/0,-2/-1,1",
            "-1,-3/-2,-1",
            "-3,2/-2,0/0,-2/1,-3",
            "2,-1/-1,0",
            "-1,10^9/-2,-10^9",
        ] {
            assert_agrees_with_search(&format!("vector:{moves}"), &[14, 14]);
        }
    }

    #[test]
    fn known_periods() {
        for (moves, periods, preperiods) in [
            ("-2,0/0,-2/-1,1", [4, 4], [0, 0]),
            ("-3,2/-2,0/0,-2/1,-3", [10, 4], [21, 11]),
            ("-1,0/0,-3/-1,-2", [2, 6], [2, 5]),
            ("-3,1/1,-2", [10, 5], [0, 0]),
        ] {
            let found = period(&format!("vector:{moves}"));
            assert!(found.is_proved());
            assert_eq!((found.period(), found.preperiod()), (periods.into(), preperiods.into()));
        }
    }

    #[test]
    fn periodic_lines_without_a_common_preperiod_are_no_period() {
        let expected = (0..10).flat_map(|x: u128| (0..10).map(move |y| x.min(y) % 2));
        assert!(expected.eq(values("vector:-1,-1", "9,9")));
        let found = period("vector:-1,-1 --to 300");
        assert!(!found.is_proved() && found.period().is_empty());
    }

    #[test]
    fn a_huge_position_is_explained_by_a_small_one() {
        let text = report("solve vector:-2,0/0,-2/-1,1 10^30 10^20+2").prose.lines(200);
        let says = |words: &str| text.iter().any(|(_, line)| line.contains(words));
        assert!(says("every 4 in heap 1 and every 4 in heap 2, so this plays like 4 2."));
        assert!(says("the move that takes 2 from heap 1 reaches the lost cell 2 2."));
        assert!(says("4   ●  ●  ?  ·"));
    }

    #[test]
    fn a_period_gives_a_table_far_from_the_corner() {
        let game = "vector:-3,1/1,-2";
        assert_eq!(
            values(&format!("{game} --from 10^30,10^20"), "10^30+5,10^20+5"),
            values(game, "5,5")
        );
    }

    #[test]
    fn bad_moves_are_named() {
        for (moves, named) in [
            ("-1,1/1,-1", "'-1,1' and '1,-1'"),
            ("-1,0/0,0", "'0,0' takes nothing"),
            ("2,1", "minus sign"),
            ("-1,0/-2", "'-2' is not a pair"),
            ("-1,x", "'x'"),
            ("-10^18-1,0", "too large"),
        ] {
            let message = refusal(&format!("solve vector:{moves} 0 0")).to_string();
            assert!(message.contains(named), "{message}");
        }
    }
}
