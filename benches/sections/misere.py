"""Misère quotients."""

from harness import Job
from tables import Section, alone


def quotient(code: str, to: int, order: int, lost: int) -> tuple[str, Job]:
    job = Job(f"quotient octal:{code} --to {to}", {"order": order, "p_portion": lost})
    return f"{code} to heap {to}: order {order}", job


KAYLES = "kayles 10^18 163 122 --misere"
ROWS = [
    quotient("0.77", 170, 40, 9),
    quotient("0.137", 26, 176, 28),
    quotient("0.07", 31, 520, 89),
    quotient("0.07", 33, 638, 109),
    (f"`solve {KAYLES}`", Job(f"solve {KAYLES}", {"outcome": "N"})),
]

SECTIONS = [Section("quotients", "Misère quotients", alone(ROWS), order=41)]
