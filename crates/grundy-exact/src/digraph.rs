//! Directed graphs on numbered vertices, for the algorithms of `petgraph`.

use petgraph::graph::DiGraph;

/// The graph in which vertex number `i` has an arrow to each number in the `i`th item.
pub fn digraph<Next: IntoIterator<Item = usize>>(
    successors: impl ExactSizeIterator<Item = Next> + Clone,
) -> DiGraph<(), ()> {
    let arrows = successors.clone().flatten().count();
    let mut graph = DiGraph::with_capacity(successors.len(), arrows);
    (0..successors.len()).for_each(|_| _ = graph.add_node(()));
    for (from, next) in successors.enumerate() {
        graph.extend_with_edges(next.into_iter().map(|to| (from as u32, to as u32)));
    }
    graph
}
