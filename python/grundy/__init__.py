"""An exact solver and research bench for mathematical games.

>>> import grundy
>>> grundy.solve("wythoff", 3, 5).outcome
'P'

Each function is a verb of the `grundy` command, and `games()` lists the games.
"""

from ._engine import VERSION as _VERSION
from ._engine import InputError, LimitError
from ._list import list as list
from ._results import Plot, Result
from ._sweep import Sweep, sweep
from ._table import Table, table
from ._verbs import check, games, period, plot, prove, quotient, random, solve, worksheet

__version__ = _VERSION

# Without `list`, so that `import *` leaves Python's own in place.
__all__ = [
    "InputError",
    "LimitError",
    "Plot",
    "Result",
    "Sweep",
    "Table",
    "check",
    "games",
    "period",
    "plot",
    "prove",
    "quotient",
    "random",
    "solve",
    "sweep",
    "table",
    "worksheet",
]
