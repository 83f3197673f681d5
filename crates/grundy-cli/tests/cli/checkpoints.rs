//! Checkpoints as each version wrote them. The samples are never written again.

use crate::run::{Folder, grundy};

const SAMPLES: [(&str, &[u8]); 7] = [
    ("octal:0.156", include_bytes!("../samples/octal-1.checkpoint")),
    ("grundys-game", include_bytes!("../samples/grundys-game-1.checkpoint")),
    ("subtraction:8,32,97,129", include_bytes!("../samples/subtraction-1.checkpoint")),
    ("subtraction:squares", include_bytes!("../samples/squares-1.checkpoint")),
    ("cut:1,2", include_bytes!("../samples/cut-2.checkpoint")),
    ("transfer:3/40,0/1,1", include_bytes!("../samples/transfer-2.checkpoint")),
    ("vector:-3,2/-2,0/0,-2/1,-3", include_bytes!("../samples/vector-2.checkpoint")),
];

#[test]
fn a_sample_survives_a_shorter_run_and_is_carried_on_by_a_longer_one() {
    for (game, sample) in SAMPLES {
        let folder = Folder::new();
        folder.write("saved", sample);
        for (to, is_kept) in [(10, true), (5000, false)] {
            let command = format!("period {game} --to {to} --json");
            let resumed = folder.run(&format!("{command} --checkpoint saved"));
            assert_eq!(resumed.text(), grundy(&command).text());
            assert_eq!(
                std::fs::read(folder.path("saved")).unwrap() == sample,
                is_kept,
                "{command}"
            );
        }
    }
}

#[test]
fn a_window_goes_on_from_its_sample() {
    let folder = Folder::new();
    folder.write("saved", include_bytes!("../samples/window-2.checkpoint"));
    let found = folder.run("period octal:0.356 --to 10^9 --checkpoint saved --json").json();
    assert_eq!((&found["preperiod"], &found["period"]), (&7315.into(), &142.into()));
    assert!(found["proof"].as_str().unwrap().contains("rare value is 43"), "{found}");
}
