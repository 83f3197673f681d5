//! Another crate can describe a family, and have `Request` serve it.

use grundy::Request;
use grundy_core::{Basis, Result};
use grundy_games::family::{Family, Field, Kind, Verb};
use grundy_games::standalone::{Question, Standalone};
use grundy_games::{Game, Registered};
use grundy_report::report::Report;

static HANDSHAKES: Family = Family {
    name: "handshakes",
    fields: &[Field::new("count", "integer", "the handshakes among the people named")],
    ..Family::standalone(Kind::Puzzle, |_| Ok(Game::standalone(Handshakes)))
};
inventory::submit!(Registered(&HANDSHAKES));

struct Handshakes;

impl Standalone for Handshakes {
    fn solve(&self, question: Question) -> Result<(Report, Basis)> {
        let mut report = Report::default();
        report.set("count", (0..question.words.len()).sum::<usize>());
        Ok((report, Basis::theorem("the handshake lemma")))
    }
}

#[test]
fn its_answer_states_its_basis_and_other_verbs_are_refused() {
    let request = Request::new(["handshakes", "a", "b", "c", "d"]);
    assert_eq!(
        request.run(Verb::Solve).unwrap().fields().to_string(),
        r#"{"count":6,"basis":"theorem","proof":"the handshake lemma"}"#
    );
    assert!(request.run(Verb::Plot).unwrap_err().to_string().contains("has solve only"));
}
