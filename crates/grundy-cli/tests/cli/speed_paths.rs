//! The hard octal games, through the whole program.

use crate::run::{Folder, finish, grundy, words};

#[test]
fn the_default_effort_proves_the_hard_octal_games() {
    for (code, preperiod, period) in [("0.354", 10_061_916, 1180), ("0.376", 2_268_248, 4)] {
        let found = grundy(&format!("period octal:{code} --json")).json();
        assert!(
            found["preperiod"] == preperiod && found["period"] == period && found["proved"] == true,
            "{found}"
        );
    }
}

#[test]
fn every_instruction_set_and_thread_count_prints_the_same_bytes() {
    let folder = Folder::new();
    let line = words("table officers --to 2^17 --summary --json --threads");
    for (level, threads) in [("scalar", "1"), ("avx2", "2"), ("avx512", "3")] {
        let summary =
            finish(folder.command(&line).arg(threads).env("GRUNDY_SIMD", level), "").text();
        assert_eq!(
            summary,
            "{\"last\":263,\"largest\":285,\"largest_at\":89634,\"sum\":14665585,\"basis\":\"search\"}\n"
        );
    }
}
