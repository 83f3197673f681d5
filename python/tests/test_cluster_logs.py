"""What a log keeps of the rows that workers answer."""

from pathlib import Path

import pytest
from test_cluster import client as client

import grundy


def test_graphs_reach_the_workers_and_the_log(client):
    def values():
        words = ("solve", "discounted:1/2", "g{i}.dot")
        found = grundy.sweep(*words, loops={"i": "1..2"}, log="log", client=client)
        return [row["value"] for row in found.rows]

    for i in (1, 2):
        Path(f"g{i}.dot").write_text(f"digraph{{a->a[reward={i}]}}")
    assert values() == values() == [2, 4]
    Path("g2.dot").write_text("digraph{a->a[reward=7]}")
    with pytest.raises(grundy.InputError, match=r"'g2\.dot' that it read has changed"):
        values()


def test_a_row_that_was_short_of_memory_is_done_again(client):
    def row(**limits):
        words = ("solve", "circular-nim:2", "{n}", 9, 8, 7)
        return grundy.sweep(*words, loops={"n": [6]}, log="log", client=client, **limits).rows[0]

    assert {"outcome", "nim_value"} & row(memory_limit="10K").keys() == {"outcome"}
    assert row()["nim_value"] == 8
