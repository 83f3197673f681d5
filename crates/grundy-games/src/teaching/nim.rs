//! Explanations by Nim and by nim values, which many impartial games share.

use grundy_core::search::{misere_nim, nim_sum};
use grundy_core::{Basis, Convention, Number, Outcome};
use grundy_report::alignment::width_of;
use grundy_report::words::{joined, series};

use super::Lesson;

/// What a position rests on if it is simply Nim.
pub const BOUTON: Basis = Basis::theorem("Bouton's theorem");

/// A longer list of numbers is not written out in a sentence.
const MOST_NUMBERS_SAID: usize = 8;
const MOST_ROWS_DRAWN: usize = 30;

/// The numbers in binary, one above the other, with their nim sum below.
pub fn binary_columns(labels: Vec<String>, numbers: &[Number]) -> Vec<String> {
    let largest = numbers.iter().fold(1, |all, number| all | number);
    let (bits, digits) = (largest.ilog2() as usize + 1, largest.to_string().len());
    if numbers.len() > MOST_ROWS_DRAWN {
        return Vec::new();
    }
    let width = labels.iter().map(|label| width_of(label)).fold("nim sum".len(), usize::max);
    // Few columns are spread out, under the powers of two that they stand for.
    let cell = if bits <= 8 { (1 << (bits - 1)).to_string().len() + 1 } else { 1 };
    let row = |label: &str, number: &str, entry: &dyn Fn(usize) -> String| {
        let entries = (0..bits).rev().map(|bit| format!("{:>cell$}", entry(bit)));
        format!("{label:width$}  {number:>digits$}  {}", joined(entries, ""))
    };
    let binary = |label: &str, number: Number| {
        row(label, &number.to_string(), &|bit| (number >> bit & 1).to_string())
    };
    let mut lines = Vec::from_iter((cell > 1).then(|| row("", "", &|bit| (1 << bit).to_string())));
    let rule = row("", "", &|_| "─".repeat(cell));
    lines.extend((cell > 1).then(|| rule.clone()));
    lines.extend(labels.iter().zip(numbers).map(|(label, &number)| binary(label, number)));
    lines.extend([rule, binary("nim sum", nim_sum(numbers))]);
    lines
}

/// Why these numbers, as Nim heaps, are won or lost. `subject` names them: "The heaps".
pub fn nim_reason(subject: &str, numbers: &[Number], convention: Convention) -> String {
    let sum = nim_sum(numbers);
    let subject = match numbers.len() {
        ..=MOST_NUMBERS_SAID => format!("{subject} {}", series(numbers, "and")),
        _ => subject.to_string(),
    };
    let large = numbers.iter().filter(|&&number| number > 1).count();
    let ones = numbers.iter().filter(|&&number| number == 1).count();
    match (convention, large) {
        (Convention::Misere, 0) if misere_nim(numbers) == Outcome::P => format!(
            "{subject} are all 0 or 1, with an odd number of 1s ({ones}). The players use them up \
             in turn, so the player to move gets the last one, and loses."
        ),
        (Convention::Misere, 0) => format!(
            "{subject} are all 0 or 1, with an even number of 1s ({ones}). The player to move can \
             leave an odd number, so the other gets the last one, and loses."
        ),
        (Convention::Misere, 1) => format!(
            "{subject} include only one above 1. The player to move can cut it to 0 or to 1, \
             whichever leaves an odd number of 1s, so the other gets the last one, and loses."
        ),
        _ if sum == 0 => format!(
            "{subject} have the nim sum 0: every binary column is even. Whatever the player to \
             move does makes a column odd, and the other can make them all even again."
        ),
        _ => {
            let odd = (0..Number::BITS).rev().map(|bit| sum & 1 << bit).filter(|&place| place > 0);
            let columns = match sum.count_ones() {
                1 => format!("the binary column for {sum} is odd"),
                2..=4 => format!("the binary columns for {} are odd", series(odd, "and")),
                many => format!("{many} binary columns are odd"),
            };
            format!(
                "{subject} have the nim sum {sum}: {columns}. The player to move can make every \
                 column even, by lowering a number that has a 1 in the leftmost odd column."
            )
        }
    }
}

/// The idea of Nim, for either convention.
pub fn nim_idea(convention: Convention) -> String {
    match convention {
        Convention::Normal => {
            "Write the numbers in binary, one above the other, and call a column \
            even if it has an even number of 1s. When all columns are even, any move spoils one, \
            since it changes a single number. When some are odd, one move can mend them all. The \
            game ends with all columns even, so keep handing that to your opponent."
                .into()
        }
        Convention::Misere => "Write the numbers in binary, one above the other, and leave an \
            even number of 1s in every column, just as if the last move won. Change course only \
            when your move would leave no number above 1: then leave an odd number of 1s, so \
            that your opponent gets the last."
            .into(),
    }
}

/// Why a position of one part with this nim value is won or lost.
pub fn one_value_reason(value: Number) -> String {
    match value {
        0 => {
            "The nim value is 0, which means that no move leaves the value 0. Whatever the player \
              to move does, the other can bring the value back to 0, and so moves last."
                .into()
        }
        _ => format!(
            "The nim value is {value}, which means that every smaller value is one move away. The \
             player to move goes to the value 0, does so again each turn, and so moves last."
        ),
    }
}

/// A sum of parts, each of which is a `noun`, with these nim values. In misère play the parts
/// must be tame.
pub fn by_nim_values(
    noun: &str,
    labels: Vec<String>,
    values: &[Number],
    convention: Convention,
) -> Lesson {
    Lesson {
        idea: format!(
            "Each {noun} plays like one heap of Nim, whose size is its nim value: the least \
             number that is not the value of a position it can move to. {}",
            nim_idea(convention)
        ),
        reason: nim_reason("The nim values", values, convention),
        picture: binary_columns(labels, values),
        ..Lesson::default()
    }
}

/// A coin-turning game in normal play. `worth` says what the coins are worth, `board` shows it,
/// and the heads have these labels and values.
pub fn by_coin_values(
    worth: &str,
    board: Vec<String>,
    labels: Vec<String>,
    values: &[Number],
) -> Lesson {
    let (sum, are_ones) = (nim_sum(values), values.iter().all(|&value| value == 1));
    let heads = match values {
        [] => "No head is worth anything, so the nim sum is 0".into(),
        [only] => format!("The one head that counts is worth {only}"),
        _ if are_ones => {
            format!("{} heads are worth 1 each, so the nim sum is {sum}", values.len())
        }
        _ if values.len() > MOST_NUMBERS_SAID => {
            format!("The heads' values have the nim sum {sum}")
        }
        _ => format!("The heads are worth {}, with the nim sum {sum}", series(values, "and")),
    };
    let reason = match sum {
        0 => format!(
            "{heads}. No move turns coins whose values cancel, so any move spoils the 0, and the \
             other player can restore it."
        ),
        _ => format!(
            "{heads}. The player to move can leave 0, by turning coins whose values have the nim \
             sum {sum}."
        ),
    };
    let idea = format!(
        "Each coin has a value, and a head plays like a Nim heap of that size. {worth} Write the \
         heads' values in binary, and add them without carrying: that is the nim sum. Turning a \
         coin, either way, adds its value to it. The game ends with the nim sum 0, so keep \
         handing 0 to your opponent."
    );
    let columns =
        if values.len() > 1 && !are_ones { binary_columns(labels, values) } else { Vec::new() };
    let pictures: Vec<_> = [board, columns].into_iter().filter(|part| !part.is_empty()).collect();
    Lesson { idea, reason, picture: pictures.join(&String::new()), ..Lesson::default() }
}
