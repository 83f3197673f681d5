//! One value in a cell of a table. A user's text stays text in a spreadsheet and in LaTeX.

use unicode_normalization::UnicodeNormalization;

use super::value::Value;

/// A value without the quotes of JSON. Numbers in a list are parted by spaces.
pub fn plain(value: &Value) -> String {
    let is_number = |item: &Value| matches!(item, Value::Integer(_) | Value::Float(_));
    let joined = |items: Vec<String>, between| items.join(between);
    match value {
        Value::Integer(text) | Value::Rational(text) | Value::Text(text) => text.clone(),
        Value::List(items) if items.iter().all(is_number) => {
            joined(items.iter().map(plain).collect(), " ")
        }
        Value::List(items) => {
            let item = |item: &Value| match item {
                Value::List(_) | Value::Object(_) => format!("({})", plain(item)),
                _ => plain(item),
            };
            joined(items.iter().map(item).collect(), "; ")
        }
        Value::Object(fields) => joined(
            fields.iter().map(|(name, own)| format!("{name}: {}", plain(own))).collect(),
            "; ",
        ),
        other => other.to_string(),
    }
}

/// Whether `text` is a whole number or a fraction.
pub fn is_number(text: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('-').unwrap_or(text).splitn(2, '/').all(digits)
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Whether a spreadsheet would make a formula of this text, or a date, a time or another number.
fn is_misread(text: &str) -> bool {
    let (text, is_digit) = (text.trim().to_lowercase(), |letter: char| letter.is_ascii_digit());
    if text.parse::<i128>().is_ok_and(|number| number.to_string() == text) {
        return false;
    }
    // A list of numbers stays as it is.
    let is_list = text.contains(' ') && text.split(' ').all(|item| item.parse::<f64>().is_ok());
    let is_notation = |word: &str| {
        ["", "e", "t", "a", "p", "am", "pm"].contains(&word)
            || (word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word)))
    };
    let mut words = text.split(|letter| is_digit(letter) || " +-/:.,%()$£€".contains(letter));
    let is_numeric = text.contains(is_digit) && !is_list && words.all(is_notation);
    is_numeric
        || text.starts_with(['=', '+', '-', '@', '\''])
        || ["true", "false"].contains(&&*text)
}

/// Text as a field of CSV, without control codes. What a spreadsheet would misread, such as `5/2`
/// or `+-1`, gets an apostrophe before it. So does an apostrophe, and so a program gets back any
/// text by dropping the first one.
pub fn csv(text: &str) -> String {
    let mut text = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    if is_misread(&text) {
        text.insert(0, '\'');
    }
    if text.contains([',', '"', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// The same for any value. Whole numbers, floats and truths stand bare.
pub fn csv_value(value: &Value) -> String {
    match value {
        Value::Integer(_) | Value::Float(_) | Value::Bool(_) => plain(value),
        Value::Rational(whole) if !whole.contains('/') => whole.clone(),
        _ => csv(&plain(value)),
    }
}

/// The text of a partizan value, for maths mode.
pub(crate) fn latex_game(text: &str) -> String {
    let signs = [
        ("{", "\\{"),
        ("}", "\\}"),
        ("|", " \\mid "),
        ("...", "\\ldots "),
        ("+-", "\\pm "),
        ("v", "{\\downarrow}"),
        ("^", "{\\uparrow}"),
        ("*", "{\\ast}"),
    ];
    signs.iter().fold(text.into(), |text, (sign, command)| text.replace(sign, command))
}

/// Letters and signs that TeX has in maths mode only: each word is one, and then its command.
const MATHS: &str = r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta
    ϑ\vartheta ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma
    ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Α\mathrm{A} Β\mathrm{B} Γ\Gamma
    Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K} Λ\Lambda Μ\mathrm{M}
    Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi Χ\mathrm{X}
    Ψ\Psi Ω\Omega ≈\approx ≤\leq ≥\geq ≠\neq ±\pm −- ×\times ÷\div ·\cdot ∗\ast ∞\infty ∅\emptyset
    ∈\in ⊕\oplus →\rightarrow ←\leftarrow ↑\uparrow ↓\downarrow ⇑\Uparrow ⇓\Downarrow ●\bullet
    •\bullet ○\circ °^\circ ′' ℓ\ell ℵ\aleph ♠\spadesuit ♥\heartsuit ♦\diamondsuit ♣\clubsuit
    ⁰^0 ¹^1 ²^2 ³^3 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9";

/// The same for text mode.
const LETTERS: &str = r"ß\ss æ\ae Æ\AE œ\oe Œ\OE ø\o Ø\O ł\l Ł\L ı\i …\dots §\S £\pounds
    –\textendash —\textemdash ‘\textquoteleft ’\textquoteright “\textquotedblleft
    ”\textquotedblright ¡\textexclamdown ¿\textquestiondown";

/// A combining mark, with its command in text and, if it has one, in maths.
const ACCENTS: [(char, &str, Option<&str>); 13] = [
    ('\u{300}', "`", Some("grave")),
    ('\u{301}', "'", Some("acute")),
    ('\u{302}', "^", Some("hat")),
    ('\u{303}', "~", Some("tilde")),
    ('\u{304}', "=", Some("bar")),
    ('\u{306}', "u", Some("breve")),
    ('\u{307}', ".", Some("dot")),
    ('\u{308}', "\"", Some("ddot")),
    ('\u{30a}', "r", None),
    ('\u{30b}', "H", None),
    ('\u{30c}', "v", Some("check")),
    ('\u{323}', "d", None),
    ('\u{327}', "c", None),
];

fn command(table: &'static str, letter: char) -> Option<&'static str> {
    table.split_whitespace().find_map(|entry| entry.strip_prefix(letter))
}

fn code_point(letter: char) -> String {
    format!("[U+{:04X}]", u32::from(letter))
}

/// A character beyond ASCII, in the fonts that every LaTeX has; or its code point if they lack it.
fn beyond_ascii(letter: char) -> String {
    let mut parts = std::iter::once(letter).nfd();
    let base = parts.next().unwrap_or(letter);
    let (mut set, is_maths) = match (command(MATHS, letter), command(LETTERS, letter)) {
        (Some(sign), _) => return format!("${sign}$"),
        (_, Some(sign)) => return format!("{sign}{{}}"),
        _ if base.is_ascii_alphabetic() => (base.to_string(), false),
        _ => match command(MATHS, base).filter(|_| base.is_alphabetic()) {
            Some(greek) => (greek.to_string(), true),
            None => return format!("{{{}}}", code_point(letter)),
        },
    };
    // TeX puts one accent above a letter, and a dot or a cedilla below the two.
    let (below, above): (Vec<_>, Vec<_>) =
        parts.partition(|mark| ('\u{323}'..='\u{331}').contains(mark));
    let mut lacking = String::new();
    for (at, mark) in above.into_iter().enumerate().chain(below.into_iter().enumerate()) {
        let accent = ACCENTS.iter().find(|(own, ..)| *own == mark && at == 0);
        match accent.and_then(|&(_, text, maths)| if is_maths { maths } else { Some(text) }) {
            Some(accent) => set = format!("\\{accent}{{{set}}}"),
            None => lacking += &code_point(mark),
        }
    }
    if is_maths { format!("${set}${lacking}") } else { set + &lacking }
}

/// Any text, as ASCII that sets it with no package.
pub fn latex(text: &str) -> String {
    if is_number(text) && text.starts_with('-') {
        return format!("${text}$");
    }
    let mut escaped = String::new();
    for letter in text.nfc() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '|' | '<' | '>' => escaped.extend(['$', letter, '$']),
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            '"' => escaped += "\\texttt{\\char34}",
            // These would join the sign before them, or be taken for an option of a line break.
            '-' | '\'' if escaped.ends_with(letter) => escaped.extend(['{', '}', letter]),
            '`' => escaped += "{}`",
            '[' | '*' if escaped.is_empty() => escaped.extend(['{', letter, '}']),
            _ if letter.is_control() || letter.is_whitespace() => escaped.push(' '),
            _ if letter.is_ascii() => escaped.push(letter),
            _ => escaped += &beyond_ascii(letter),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_misread_is_marked_as_text() {
        for text in [
            "=1+1", "@a", "+-1", "-*", "5/2", "-1/2", "-1 2", "1 1/2", "3-4", "1:2", "1e5", "007",
            "1.10", "(3)", "5%", "Mar1", "2 sept", "TRUE", "'a", " =1",
        ] {
            assert_eq!(csv(text), format!("'{text}"));
        }
        for text in ["", "12", "-3", "1 2 3", "0.5 0.25", "1/2; 1/2", "*2", "{1|-1}", "2x3", "May"]
        {
            assert_eq!(csv(text), text);
        }
        assert_eq!(["1,2", "a,\"b\""].map(csv), ["\"'1,2\"", "\"a,\"\"b\"\"\""]);
        let values = [Value::Float(-0.5), Value::Bool(true), Value::Rational("9".repeat(50))];
        assert!(values.iter().all(|value| csv_value(value) == plain(value)));
    }

    #[test]
    fn control_codes_do_not_pass() {
        assert_eq!(["a\x1b[2Jb\u{9b}", "\t=1"].map(csv), ["a [2Jb ", "' =1"]);
        assert_eq!(latex("a\x1bb"), "a b");
    }

    #[test]
    fn text_stays_text_in_latex() {
        assert_eq!(["{0|x_1}", "-3"].map(latex), ["\\{0$|$x\\_1\\}", "$-3$"]);
        assert_eq!(latex("\\input{a}"), "\\textbackslash{}input\\{a\\}");
        assert_eq!(latex("[a--b]"), "{[}a-{}-b]");
    }

    #[test]
    fn every_character_is_set_in_ascii() {
        assert_eq!(
            ["αΩ", "ά", "x₁"].map(latex),
            [r"$\alpha$$\Omega$", r"$\acute{\alpha}$", "x$_1$"]
        );
        assert_eq!(["Erdős", "e\u{301}ß"].map(latex), [r"Erd\H{o}s", r"\'{e}\ss{}"]);
        assert_eq!(["東", "ą", "ệ"].map(latex), ["{[U+6771]}", "a[U+0328]", r"\d{\^{e}}"]);
        assert!(latex(&String::from_iter('\0'..'\u{3000}')).is_ascii());
    }
}
