"""The shared search, against the first release."""

from harness import Job, Peer
from tables import Section, against_peers


def row(label: str, position: str, outcome: str) -> tuple[str, Job, Peer]:
    peer = Peer("grundy-first", f"solve {position} --json --threads=1", f'"outcome":"{outcome}"')
    return label, Job(f"solve {position}", {"outcome": outcome}), peer


ROWS = [
    row("misère Kayles, a row of 60", "kayles 60 --misere", "N"),
    row("misère Kayles by rule file, a row of 45", "examples/kayles.game 45 --misere", "N"),
    row("misère Wythoff by rule file", "examples/wythoff.game 300 300 --misere", "N"),
    row("a misère sum of two Wythoff games", "wythoff 22 25 + wythoff 20 23 --misere", "N"),
    row(
        "a shrinking circle of 13 heaps", "shrinking-circular-nim:2 2 3 2 2 3 1 2 3 2 2 3 2 2", "N"
    ),
    row("Nim on a path of four heaps", "tree-nim:0,1/1,2/2,3 200 50 60 200", "P"),
    row("misère Mock Turtles", "mock-turtles TTTTTTTTTTTTTTTTTTTTTTTTHTTTH --misere", "N"),
    row("Toggle on an irregular cycle", "toggle:cycle HHHHTHHHHTHHHHTHHHHTHHHHTHHHHT", "P"),
    row("Clobber 2x8", "clobber 2x8", "N"),
    row("misère Clobber 4x4", "clobber 4x4 --misere", "N"),
    row("Amazons 3x4", "amazons x.../..../...o", "N"),
    row("Toads and Frogs, five a side", "toads-and-frogs TTTTT....FFFFF", "N"),
    row(
        "a vector game with steps of 10^9",
        "vector:-10^9,0/0,-10^9/-10^9,-10^9 700*10^9 700*10^9",
        "P",
    ),
]

SECTIONS = [Section("search", "The shared search", against_peers(ROWS, by_level=False), order=40)]
