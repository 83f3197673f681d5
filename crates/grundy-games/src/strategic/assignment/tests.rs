use super::*;
use crate::testing::{rationals, report, with_files};

/// Players 0, 1 and 2 are on the left, and 3, 4 and 5 on the right.
const PLAYERS: usize = 6;

struct Small {
    present: Vec<usize>,
    edges: Vec<[usize; 2]>,
}

impl Small {
    fn random(rng: &mut fastrand::Rng, absence: u8) -> Self {
        let present = Vec::from_iter((0..PLAYERS).filter(|_| rng.u8(..10) >= absence));
        let pairs = (0..9).map(|pair| [pair / 3, 3 + pair % 3]);
        let edges = pairs.filter(|ends| ends.iter().all(|end| present.contains(end)) && rng.bool());
        Self { edges: edges.collect(), present }
    }

    fn rows(&self, name: &str, chance: &str) -> String {
        let alone = self.present.iter().map(|&player| match player {
            ..3 => format!("{name},,p{player},\n"),
            _ => format!("{name},,,p{player}\n"),
        });
        let edges = self.edges.iter().map(|[left, right]| format!("{name},,p{left},p{right}\n"));
        edges.chain(alone).chain([format!("{name},{chance}\n")]).collect()
    }

    fn matching(edges: &[[usize; 2]]) -> u32 {
        let Some((first, rest)) = edges.split_first() else { return 0 };
        let apart = rest.iter().filter(|edge| edge[0] != first[0] && edge[1] != first[1]);
        Self::matching(rest).max(1 + Self::matching(&Vec::from_iter(apart.copied())))
    }

    /// Every point of the core in halves.
    fn core(&self) -> Vec<[u32; PLAYERS]> {
        let worth = Self::matching(&self.edges);
        let all = (0..729).map(|code| std::array::from_fn(|at| code / 3u32.pow(at as u32) % 3));
        let is_in_core = |halves: &[u32; PLAYERS]| {
            halves.iter().sum::<u32>() == 2 * worth
                && self.edges.iter().all(|&[left, right]| halves[left] + halves[right] >= 2)
        };
        all.filter(is_in_core).collect()
    }
}

fn halves(allocation: &Value) -> [u32; PLAYERS] {
    let payment = |player| allocation.get(&format!("p{player}")).and_then(Value::as_i64);
    std::array::from_fn(|player| 2 * payment(player).unwrap_or(0) as u32)
}

#[test]
fn no_payments_in_halves_lose_less_than_the_whole_ones() {
    let (mut rng, mut with_loss) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let today = Small::random(&mut rng, 0);
        let scenarios = [1, 2, 3].map(|sixths| (sixths, Small::random(&mut rng, 2)));
        let weights: [u32; PLAYERS] = std::array::from_fn(|_| rng.u32(0..5));
        let mut text = format!("scenario,probability,left,right\n{}", today.rows("now", ""));
        text.extend(scenarios.iter().map(|(n, own)| own.rows(&format!("s{n}"), &format!("{n}/6"))));
        let table = words::joined((0..PLAYERS).map(|at| format!("p{at},{}/5", weights[at])), "\n");
        let files = [("s", &*text), ("w", &format!("player,weight\n{table}"))];
        let answer = with_files("solve assignment s w", &files).unwrap();

        let loss = |graph: &Small, now: &[u32; PLAYERS], then: &[u32; PLAYERS]| -> u32 {
            graph.present.iter().map(|&at| weights[at] * now[at].saturating_sub(then[at])).sum()
        };
        let cores = scenarios.each_ref().map(|(_, graph)| graph.core());
        let expected = |now: &[u32; PLAYERS]| -> u32 {
            let best = |graph, core: &Vec<_>| core.iter().map(|then| loss(graph, now, then)).min();
            scenarios.iter().zip(&cores).map(|((n, own), core)| n * best(own, core).unwrap()).sum()
        };
        let least = today.core().iter().map(expected).min().unwrap();
        assert_eq!(rationals(&answer, "value"), [ratio(least, 60u8)], "{text}");
        with_loss += usize::from(least > 0);

        let field = |name| answer.fields().get(name).unwrap();
        let (now, mut reached) = (halves(field("allocation")), 0);
        for ((sixths, graph), core) in scenarios.iter().zip(&cores) {
            let then = halves(field("scenarios").get(&format!("s{sixths}")).unwrap());
            assert!(core.contains(&then));
            reached += sixths * loss(graph, &now, &then);
        }
        assert!(today.core().contains(&now) && reached == least);
        assert_eq!(field("worth"), &Small::matching(&today.edges).to_value());
    }
    assert!(with_loss > 50, "{with_loss}");
}

#[test]
fn a_weight_moves_the_payment() {
    let answer = |rest| report(&format!("solve assignment example:market.csv {rest}"));
    let starts = [
        ("", r#"{"value":"1/3","worth":1,"allocation":{"ann":1,"bob":0}"#),
        (
            "example:market-weights.csv",
            r#"{"value":"2/3","worth":1,"allocation":{"ann":0,"bob":1}"#,
        ),
    ];
    for (rest, start) in starts {
        assert!(answer(rest).fields().to_string().starts_with(start), "{rest}");
    }
}

#[test]
fn a_long_chain_of_players_needs_no_deep_stack() {
    let mut text = String::from("scenario,probability,left,right\nlater,1,a0,\n");
    for at in 0..3000 {
        text += &format!("now,,a{at},b{}\nnow,,a{at},b{at}\n", at + 1);
    }
    let answer = with_files("solve assignment s", &[("s", &(text + "now,,last,b3000"))]).unwrap();
    assert_eq!(answer.fields().get("worth"), Some(&3001.to_value()));
}

#[test]
fn a_faulty_market_is_refused_with_its_cause() {
    let cases = [
        ("x,1,a,b", "", "'now'"),
        ("now,,a,b", "", "no scenario follows"),
        ("now,1,a,b", "", "line 2, column B: 'now'"),
        ("now,,a,b\nx,0.333,a,b\ny,0.666,a,b", "", "'y' (line 4), total 999/1000"),
        ("now,,a,b\nx,1,b,c", "", "line 3, column C: 'b' is on the other side on line 2"),
        ("now,,a,b\nx,1,A,b", "", "line 3, column C: 'A' is nearly 'a'"),
        ("now,,a,b\nx,1,a,b\n,,c,b", "", "line 4, column A: the scenario is missing"),
        ("now,,a,b\nx,,a,b", "", "line 3, column A: the scenario 'x' has no probability"),
        ("now,,a,b\nx,1,a,b\nx,1/2,c,b", "", "line 4, column B: 'x' has the probability 1"),
        ("now,,a,b\nx,45659,a,b", "", "line 3, column B: '45659' is not a probability"),
        ("Now,,a,A\nx,100%,a,b", "b,-1", "w: line 2, column B"),
        ("now,,ann,b\nx,1,a,b", "anne,1", "did you mean 'ann'"),
        ("now,,a,b\nx,1,a,b", "a,1\na,2", "already has a weight on line 2"),
    ];
    for (rows, weights, cause) in cases {
        let market = format!("scenario,probability,left,right\n{rows}");
        let files = [("s", &*market), ("w", &format!("player,weight\n{weights}"))];
        let error = with_files("solve assignment s w", &files).unwrap_err();
        assert!(error.to_string().contains(cause), "{rows}: {error}");
    }
}

#[test]
fn a_typed_market_is_solved_or_refused_with_its_cause() {
    let solve = |members: &[usize], edge, chance: i8| {
        let agent = |is_left| Agent { is_left, weight: Rational::ONE };
        let graph = Bipartite { members: members.to_vec(), edges: vec![edge] };
        let scenarios = vec![Scenario { chance: chance.into(), graph }];
        let today = Bipartite { members: vec![0, 1], edges: vec![[0, 1]] };
        Market { agents: [true, false].map(agent).into(), today, scenarios }
            .least_loss(&Budget::new())
    };
    let same = solve(&[1, 0], [0, 1], 1).unwrap();
    assert_eq!((same.expected_loss, same.today.len()), (Rational::ZERO, 1));
    assert_eq!(same.scenarios, [same.today]);
    for (answer, cause) in [
        (solve(&[0, 2], [0, 2], 1), "no agent 2"),
        (solve(&[0, 0], [0, 1], 1), "twice"),
        (solve(&[0], [0, 1], 1), "must join"),
        (solve(&[0, 1], [1, 0], 1), "must join"),
        (solve(&[0, 1], [0, 1], 2), "total 2"),
        (solve(&[0, 1], [0, 1], -1), "negative"),
    ] {
        assert!(answer.unwrap_err().to_string().contains(cause), "{cause}");
    }
}
