//! The files in examples/, and rules for built-in games.

use std::path::Path;

use grundy_report::words::arguments;

use crate::rule::RULE;
use crate::testing::*;

pub fn path(name: &str) -> String {
    format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A claim about each file, from the known theory of its game.
const CLAIMS: [(&str, &str); 13] = [
    ("chocolate.game", "'g == [0, 0, 0, 1, 0, 2, 1, 0, 2][x]' --from 0,1 --to 8,1"),
    ("chomp.game", "'x < y or x == 0 or P == (x == y + 1)' --to 12,12"),
    ("divisors.game", "'g == popcount(xor(n, n - 1))' --from 1 --to 300"),
    ("euclid.game", "'x >= y or P == (y * y < x * y + x * x)' --from 1 --to 60,60"),
    ("fibonacci-nim.game", "'most != n - 1 or P == (n in [1, 2, 3, 5, 8, 13, 21, 34])' --to 50,49"),
    ("grundy.game", "'P == (n in [0, 1, 2, 4, 7, 10, 20, 23, 26, 50, 53])' --to 250"),
    ("kayles.game", "'g == [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][n % 12]' --from 71 --to 200"),
    ("knight.game", "'P == (x % 4 < 2 and y % 4 < 2)' --to 40,40"),
    ("lasker.game", "'g == n + [-1, 0, 0, 1][n % 4]' --from 1 --to 200"),
    ("put-or-take.game", "'P == (n in [0, 5, 20])' --to 28"),
    ("take-away.game:a=1:b=2", "'g == n % (a + b + 1)' --to 1000"),
    ("welter.game", "'x == y or g == xor(x, y) - 1' --to 30,30"),
    ("wythoff.game", "'P == (min(p) == (abs(x - y) + isqrt(5 * (x - y) ** 2)) // 2)' --to 60,60"),
];

#[test]
fn every_example_file_shows_what_is_known_of_its_game() {
    for (game, claim) in CLAIMS {
        let request = request_of(&[vec![path(game)], arguments(claim)].concat());
        let check = request.check().unwrap_or_else(|error| panic!("{error}"));
        assert!(check.holds(), "{}", check.report());
    }
    let files = Path::new(&path("")).read_dir().unwrap().map(|file| file.unwrap().file_name());
    for name in files.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(".game"))
    {
        let is_claimed = CLAIMS.iter().any(|(game, _)| game.starts_with(&name));
        // The tests of rules on boards hold these to the built-in games of the same names.
        let is_built_in = ["clobber", "cram", "domineering", "node-kayles", "nogo"]
            .contains(&name.trim_end_matches(".game"));
        assert!(is_claimed || is_built_in || name == "partizan-take.game", "{name}");
    }
}

#[test]
fn the_built_in_files_are_those_of_the_folder() {
    for (name, text) in RULE.files {
        assert_eq!(&std::fs::read_to_string(path(name)).unwrap().replace('\r', ""), text);
    }
}
