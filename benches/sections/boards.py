"""Who wins a board, against MCGS and a plain search; and the boards that are rule files."""

from harness import Bench, Job, Peer
from tables import Rows, Section, against_peers, alone, ratio, seconds, two_threads


def chequered(rows: int, columns: int) -> str:
    return "/".join("".join("xo"[(r + c) % 2] for c in range(columns)) for r in range(rows))


def cells(game: str, board: str) -> str:
    """A size such as 3x4, written out."""
    if not board[0].isdigit():
        return board
    rows, columns = map(int, board.split("x"))
    return chequered(rows, columns) if game == "clobber" else "/".join(["." * columns] * rows)


def who_wins(game: str, board: str, outcome: str) -> tuple[str, Job]:
    job = Job(f"solve {game} {board} --outcomes", {"outcome": outcome})
    return f"{game} `{board}`", job


def plain(game: str, board: str, outcome: str) -> tuple[str, Job, Peer]:
    peer = Peer("boards", f"{game} {cells(game, board)}", f"{outcome}\n")
    return *who_wins(game, board, outcome), peer


def mcgs(game: str, board: str, question: str) -> Peer:
    """MCGS is told the answer, and prints PASS if it agrees."""
    name = f"{game}_1xn" if board.startswith("1x") else game
    grid = cells(game, board).upper().replace("/", "|")
    return Peer("MCGS", f"--no-use-db '[{name}] {grid} {{{question}}}'", "PASS")


def partizan(game: str, board: str, outcome: str) -> tuple[str, Job, Peer]:
    left, right = ("win" if outcome in ("N", side) else "loss" for side in "LR")
    return *who_wins(game, board, outcome), mcgs(game, board, f"B {left}, W {right}")


def cram(board: str, value: int) -> tuple[str, Job, Peer]:
    job = Job(f"solve cram {board}", {"nim_value": value})
    return f"cram `{board}`, the nim value", job, mcgs("impartial domineering", board, f"N {value}")


BOARDS = [
    ("clobber", "3x6", "P"),
    ("clobber", "4x5", "N"),
    ("clobber", "2x11", "N"),
    ("domineering", "4x8", "R"),
    ("domineering", "6x6", "N"),
    ("amazons", "....../...x../.#...o", "N"),
    ("amazons", ".ox./.#../..../....", "N"),
    ("amazons", ".x.o./...../.o.x.", "N"),
]
OTHERS = [("clobber", "1x34", "N"), ("clobber", "1x40", "N"), ("nogo", "2x7", "N")]
OTHERS += [("nogo", "3x5", "N")]
CRAM = [cram("4x7", 3), cram("5x6", 2), cram("3x11", 0)]
AGAINST_PLAIN = [plain(*row) for row in [*BOARDS, ("domineering", "7x7", "N")]]
AGAINST_MCGS = [*(partizan(*row) for row in BOARDS + OTHERS), *CRAM]
GRID = Job("solve node-kayles grid:3,16", {"nim_value": 3})
REGIONS = Peer("python3", "benches/python_regions.py 3 16", "value 3\n")
THREADED = [who_wins("clobber", "2x14", "N"), who_wins("domineering", "6x9", "L")]
THREADED += [who_wins("nogo", "2x9", "P"), who_wins("domineering", "8x8", "N")]

RULE_FILES: list[tuple[str, str, dict[str, object]]] = [
    ("cram", "5x6", {"nim_value": 2}),
    ("domineering", "7x7 --outcomes", {"outcome": "N"}),
    ("clobber", f"{chequered(4, 5)} --outcomes", {"outcome": "N"}),
    ("nogo", "4x4 --outcomes", {"outcome": "P"}),
    ("node-kayles", "grid:3,14", {"outcome": "N"}),
]


def rule_files(bench: Bench) -> Rows:
    yield ["work", "built in, s", "rule file, s", "slower by"]
    for game, words, expected in RULE_FILES:
        jobs = (Job(f"solve {own} {words}", expected) for own in (game, f"examples/{game}.game"))
        ours, typed = (bench.time(job).cpu for job in jobs)
        yield [f"{game} `{words}`", seconds(ours), seconds(typed), ratio(typed / ours)]


SECTIONS = [
    Section(
        "boards",
        "Who wins a board, against a plain search",
        against_peers(AGAINST_PLAIN, by_level=False),
        order=55,
    ),
    Section(
        "mcgs",
        "Who wins a board, against MCGS",
        against_peers(AGAINST_MCGS, by_level=False),
        order=56,
    ),
    Section(
        "node-kayles",
        "Node Kayles",
        against_peers([("3 x 16", GRID, REGIONS)], mean=False, by_level=False),
        order=57,
    ),
    Section("board-threads", "Boards on two threads", two_threads(THREADED), order=58),
    Section("board-memory", "The largest boards", alone(THREADED[-1:]), order=58),
    Section("board-rules", "Boards by rule file", rule_files, order=59),
]
