//! The table of docs/sources.md: a source, its commands, what they print, and its standing.

use crate::markdown::{code_spans, last_table};
use crate::run::{games, grundy};

fn rows() -> Vec<[String; 4]> {
    let rows = last_table("docs/sources.md").into_iter();
    rows.map(|row| row.try_into().expect("a row has four cells")).collect()
}

/// Whether the text has the phrase, however it is spaced, and not as part of a longer number or word.
fn has_phrase(text: &str, phrase: &str) -> bool {
    let spaced = |text: &str| {
        let words = text.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ':', ';']));
        format!(" {} ", Vec::from_iter(words).join(" "))
    };
    spaced(text).contains(&spaced(phrase))
}

/// Numbers such as 2401.16670, and the 0204002 of cs/0204002.
fn arxiv_numbers(text: &str) -> impl Iterator<Item = &str> {
    let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    numbers.map(|number| number.trim_matches('.')).filter(move |number| match number.find('.') {
        Some(point) => point == 4 && matches!(number.len(), 9 | 10),
        None => number.len() == 7 && text.contains(&format!("/{number}")),
    })
}

#[test]
fn every_command_prints_what_its_row_says() {
    for [source, commands, shown, _] in rows() {
        let run = |command: &str| {
            let run = grundy(command.strip_prefix("grundy ").expect(command));
            assert_eq!(run.status, Some(0), "{command}: {run:?}");
            run.out
        };
        let outputs = Vec::from_iter(code_spans(&commands).map(run));
        assert!(!outputs.is_empty(), "{source} has no command");
        for phrase in code_spans(&shown) {
            assert!(outputs.iter().any(|out| has_phrase(out, phrase)), "{phrase}: {outputs:#?}");
        }
        for out in &outputs {
            assert!(code_spans(&shown).any(|phrase| has_phrase(out, phrase)), "{source}: {out}");
        }
    }
}

#[test]
fn every_paper_of_a_family_has_a_finding() {
    for game in games() {
        let findings = game["findings"].as_array().unwrap();
        let papers = findings.iter().map(|finding| finding["paper"].as_str().unwrap());
        let cited = Vec::from_iter(papers.flat_map(arxiv_numbers));
        for number in arxiv_numbers(game["source"].as_str().unwrap()) {
            assert!(cited.contains(&number), "{} has no finding of arXiv {number}", game["name"]);
        }
    }
}

#[test]
fn a_figure_must_stand_whole() {
    assert!(has_phrase("period  12,\npreperiod 71.", "period 12, preperiod 71"));
    assert!(!has_phrase("period 120", "period 12") && !has_phrase("chance 1/20", "1/2"));
}

#[test]
fn old_and_new_arxiv_numbers_are_found() {
    let text = "arXiv 1202.0664, (arXiv:cs/0204002) and 2401.16670. Not 0.11337, 1956 or 9227464.";
    assert!(arxiv_numbers(text).eq(["1202.0664", "0204002", "2401.16670"]));
}
