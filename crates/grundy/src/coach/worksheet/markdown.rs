//! Worksheets in Markdown.

use std::fmt::Write;

use super::{SheetPart, Worksheets};

/// Text that Markdown shows as it stands.
fn escaped(text: &str) -> String {
    let escape = |letter: char| {
        "\\`*_[]<>#|&~$".contains(letter).then_some('\\').into_iter().chain([letter])
    };
    text.replace(char::is_control, " ").chars().flat_map(escape).collect()
}

fn code_block(lines: &[String]) -> String {
    let line = |line: &String| format!("\n    {}", line.replace(char::is_control, " ").trim_end());
    lines.iter().map(line).collect::<String>() + if lines.is_empty() { "" } else { "\n" }
}

pub fn document(all: &Worksheets, part: SheetPart) -> String {
    let (title, [who, how], mut pages) = (escaped(&all.title), all.blanks(), Vec::new());
    for (suffix, sheet) in all.numbered().filter(|_| part != SheetPart::Key) {
        let page = pages
            .push_mut(format!("# Worksheet: {title}{suffix}\n\n{}\n", escaped(&all.instructions)));
        for (number, own) in (1..).zip(sheet) {
            let (setting, board) = (escaped(&own.setting), code_block(&own.board));
            _ = write!(
                page,
                "\n**{number}.** {setting}\n{board}\n{who} ________ {how} ________________\n"
            );
        }
    }
    let heading = if part == SheetPart::Key { format!("# Key: {title}") } else { "## Key".into() };
    for (suffix, sheet) in all.numbered().filter(|_| part != SheetPart::Questions) {
        let page = pages.push_mut(format!("{heading}{suffix}\n"));
        for (number, own) in (1..).zip(sheet) {
            _ = write!(
                page,
                "\n**{number}.** {}\n{}",
                escaped(&own.answer),
                code_block(&own.reason_picture)
            );
        }
    }
    pages.join("\n---\n\n")
}
