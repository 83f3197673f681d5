use super::*;

const PLAIN: Strip = Strip { pushes: false, last_is_implied: false, sample: (2..=2, 9) };
const PUSHING: Strip = Strip { pushes: true, ..PLAIN };

fn read(strip: &Strip, from: &str, phrase: &str) -> Result<String> {
    let meant = strip.read_move(&strip.parse(&[from])?, phrase)?;
    Ok(joined(meant.iter().map(|to| strip.print(to)), "; "))
}

#[test]
fn a_move_is_read_as_people_say_it() {
    let phrases = [
        "9 to 6",
        "9 6",
        "9-6",
        "9->6",
        "Move the coin on square 9 to square 6.",
        "slide 9 left by three",
        "9 left 3",
        "move 9 three squares left",
        "right coin to 6",
    ];
    for phrase in phrases {
        assert_eq!(read(&PLAIN, "9 2", phrase).unwrap(), "6 2", "{phrase}");
    }
    assert_eq!(read(&PLAIN, "9", "4").unwrap(), "4");
    assert_eq!(read(&PLAIN, "9 2", "9 to the moon").unwrap(), "");
}

#[test]
fn a_pushed_coin_stays_just_ahead() {
    let moves =
        [("5 to 2", "1 2"), ("5 to 0", "off 0"), ("push both off", "off off"), ("2 off", "off 5")];
    for (phrase, to) in moves {
        assert_eq!(read(&PUSHING, "2 5", phrase).unwrap(), to);
    }
    assert_eq!(read(&PUSHING, "7 1 6 OFF", "7 to 4").unwrap(), "4 1 3 off");
}

#[test]
fn a_refusal_names_its_cause() {
    let causes = [
        ("2 9", "4 to 1", "no coin on square 4, only on 2 and 9"),
        ("2 9", "4", "which coin"),
        ("2 9", "2 off", "no coin may leave"),
        ("2 9", "2 left 3", "no coin may leave"),
        ("2 2", "", "two coins are on square 2"),
        ("2 off", "", "'off' is not a square"),
        ("", "", "give the square"),
    ];
    for (from, phrase, cause) in causes {
        assert!(read(&PLAIN, from, phrase).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn every_strip_fits_the_screen() {
    assert_eq!(PUSHING.draw(&[2, OFF])[1], "off ← │   │ ● │");
    for position in [vec![OFF], vec![3, 50], vec![5, 1 << 118, 1 << 119], (1..999).collect()] {
        assert!(PUSHING.draw(&position).iter().all(|line| line.chars().count() <= 76));
    }
}
