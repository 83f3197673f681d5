use crate::Rng;

use super::subgraphs::automorphisms;
use super::*;

fn graph(name: &str) -> Graph {
    Graph::named(name).unwrap()
}

fn degrees(graph: &Graph, set: Number) -> Vec<u32> {
    members(set).map(|vertex| (graph.neighbours[vertex] & set).count_ones()).collect()
}

#[test]
fn named_graphs_have_their_known_edges_and_automorphisms() {
    for (name, edges, symmetries) in [
        ("path:1", 0, 1),
        ("path:7", 6, 2),
        ("cycle:3", 3, 6),
        ("cycle:64", 64, 128),
        ("complete:5", 10, 120),
        ("grid:3,5", 22, 4),
        ("Grid:8x8", 112, 8),
        ("petersen:5,2", 15, 120),
        ("petersen:4,1", 12, 48),
        ("petersen:8,3", 24, 96),
        ("petersen:7,2", 21, 14),
    ] {
        let graph = graph(name);
        assert_eq!(degrees(&graph, graph.all()).iter().sum::<u32>(), 2 * edges, "{name}");
        assert_eq!(automorphisms(&graph.neighbours).len() + 1, symmetries, "{name}");
    }
}

#[test]
fn a_bad_name_is_refused_with_its_fault() {
    for (name, fault) in [
        ("path:0", "no vertices"),
        ("grid:0,1e30", "no vertices"),
        ("path:129", "128 vertices"),
        ("grid:2^64,2^64", "128 vertices"),
        ("cycle:2", "at least 3"),
        ("petersen:5,5", "from 1 to 4"),
        ("grid:3", "grid:3,5"),
        ("path:-1", "negative"),
        ("star:5", "no graph is called"),
    ] {
        let error = Graph::named(name).unwrap_err().to_string();
        assert!(error.contains(fault), "{name}: {error}");
    }
    assert!(crate::testing::refusal("solve col grid 3,5").to_string().contains("'grid:3,5'"));
    for file in ["a.dot", "example:a.dot", r"C:\a.dot", "./path:7"] {
        assert_eq!(Named::parse(file, MOST_VERTICES), Ok(None));
    }
}

/// Whether some order of `to` has the edges of `from`, given how the `pairs` correspond.
fn are_isomorphic(graph: &Graph, from: Number, to: Number, pairs: &[(usize, usize)]) -> bool {
    let Some(vertex) = members(from).next() else { return to == 0 };
    let joined = |a: usize, b: usize| graph.neighbours[a] >> b & 1;
    members(to).any(|image| {
        let more = [pairs, &[(vertex, image)]].concat();
        pairs.iter().all(|&(a, b)| joined(a, vertex) == joined(b, image))
            && are_isomorphic(graph, from ^ 1 << vertex, to ^ 1 << image, &more)
    })
}

#[test]
fn components_are_apart_and_connected_and_canonical_forms_are_isomorphic() {
    let mut rng = Rng::with_seed(1);
    let names = "path:64 path:90 cycle:9 complete:7 grid:3,16 grid:9,2 grid:8,8 petersen:9,2";
    let mut graphs = Vec::from_iter(names.split(' ').map(graph));
    for round in 0..60 {
        // Few kinds of edge, with some missing, are what a shift is most easily wrong about.
        let (order, steps) = (rng.usize(2..40), [1, rng.usize(2..6), rng.usize(2..30)]);
        let pairs = (0..order).flat_map(|v| steps.map(|step| (v, v + step)));
        let edges = pairs.filter(|&(_, to)| to < order && rng.usize(..60) >= round / 4);
        graphs.push(Graph::new(vec![String::new(); order], edges, None));
    }
    for graph in graphs {
        let subgraphs = Subgraphs::of(&graph);
        let around = |set| members(set).fold(set, |all, vertex| all | graph.neighbours[vertex]);
        for _ in 0..200 {
            let set = rng.u128(..) & graph.all();
            let set = set & Number::MAX << rng.usize(..graph.names.len());
            assert_eq!(subgraphs.components(set).sum::<Number>(), set);
            for part in subgraphs.components(set) {
                let first = part & part.wrapping_neg();
                assert_eq!(members(part).fold(first, |reached, _| around(reached) & set), part);
                let canonical = subgraphs.canonical(part);
                assert_eq!(canonical & !graph.all(), 0);
                assert!(part.count_ones() > 8 || are_isomorphic(&graph, part, canonical, &[]));
            }
        }
    }
}

#[test]
fn shifted_and_mirrored_regions_of_a_grid_have_one_form() {
    for name in ["grid:4,16", "grid:16,4", "grid:5,5"] {
        let (grid, subgraphs) = (graph(name), Subgraphs::of(&graph(name)));
        let form = |names| subgraphs.canonical(grid.set(names).unwrap());
        assert_eq!(form("a1,b1,c1,a2"), form("b3,c3,d3,b4"), "{name}");
        assert_eq!(form("a1,b1,c1,a2"), form("b3,c3,d3,d2"), "{name}");
    }
}

#[test]
fn a_grid_is_drawn_with_the_edges_that_are_left() {
    let grid = graph("grid:2,3");
    let present = grid.all() ^ grid.set("b2").unwrap();
    let lines = grid.draw(present, |vertex| if present >> vertex & 1 == 1 { '●' } else { '·' });
    assert_eq!(lines, ["   a   b   c", "1  ●───●───●", "   │       │", "2  ●   ·   ●"]);
    for name in ["path:128", "grid:7,18", "grid:128,1", "petersen:64,9"] {
        let lines = graph(name).draw(graph(name).all(), |_| '●');
        assert!(lines.iter().all(|line| line.chars().count() <= 76), "{name}");
        assert_eq!(lines.concat().matches('●').count(), graph(name).names.len());
    }
}
