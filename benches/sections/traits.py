"""Games written against the public trait, beside loops written for each game alone."""

from harness import Bench, Peer
from tables import Rows, Section, ratio, seconds

ROWS = [
    ("Wythoff to 300,300", "wythoff 300", 17003984),
    ("Kayles to 10000", "kayles 10000", 39147),
    ("Welter, five coins", "welter 25 27 29 31 35", 43),
]


def measure(bench: Bench) -> Rows:
    yield ["game", "its own loop, s", "the trait, s", "the trait takes"]
    for label, arguments, total in ROWS:
        programs = ("native-moves", "trait_moves")
        own, ours = (bench.time_peer(Peer(name, arguments, f"sum {total}\n")) for name in programs)
        if own is not None and ours is not None:
            yield [label, seconds(own.cpu), seconds(ours.cpu), ratio(ours.cpu / own.cpu)]


SECTIONS = [Section("traits", "A game written in Rust", measure, order=40)]
