"""Games of several heaps that do not play as a sum, and the race by subtraction and division."""

from harness import Job
from tables import Section, alone


def value(position: str, nim_value: int) -> tuple[str, Job]:
    return position, Job(f"solve {position}", {"nim_value": nim_value})


ROWS = [
    value("circular-nim:2 14 14 14 14 13 13", 2),
    value("shrinking-circular-nim:4 9 9 9 9 9 9 9", 2),
    value("sharing-nim 100 99 98", 95),
    value("tripod-nim 5 100 100 100", 88),
    value("subtraction-division:1,3:divide=2,5 10^8", 1),
]

SECTIONS = [Section("tables", "Dense tables", alone(ROWS), order=45)]
