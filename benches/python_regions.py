"""The nim value of Node Kayles on a grid, by regions: `python_regions.py ROWS COLUMNS`."""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import count


def grid_value(rows: int, columns: int) -> int:
    """A set of vertices is an integer, column by column, with a spare bit below each column."""
    step = rows + 1

    def around(vertices: int) -> int:
        return vertices | vertices << 1 | vertices >> 1 | vertices << step | vertices >> step

    def members(vertices: int) -> Iterator[int]:
        while vertices:
            yield vertices & -vertices
            vertices &= vertices - 1

    def value(vertices: int) -> int:
        total = 0
        while vertices:
            region = vertices & -vertices
            while (grown := around(region) & vertices) != region:
                region = grown
            vertices ^= region
            empty_columns = ((region & -region).bit_length() - 1) // step
            total ^= region_value(region >> empty_columns * step)
        return total

    @cache
    def region_value(region: int) -> int:
        options = {value(region & ~around(vertex)) for vertex in members(region)}
        return next(number for number in count() if number not in options)

    return value(sum((2**rows - 1) << column * step for column in range(columns)))


if __name__ == "__main__":
    print("value", grid_value(int(sys.argv[1]), int(sys.argv[2])))
