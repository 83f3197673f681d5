from pathlib import Path

import pytest

import grundy

RULE = "moves(n) = [n - 1] if n else []\n"


def test_a_table_does_not_overwrite_its_rule():
    Path("k.game").write_text(RULE)
    with pytest.raises(grundy.InputError, match="would overwrite what is read from 'k"):
        grundy.table("k.game", to=5, output="k.game")
    assert Path("k.game").read_text() == RULE


@pytest.mark.parametrize("verb", [grundy.table, grundy.plot])
def test_a_rule_is_not_overwritten_under_another_name(verb):
    Path("k.game").write_text(RULE)
    Path("k.svg").symlink_to("k.game")
    with pytest.raises(grundy.InputError, match="would overwrite what is read from 'k"):
        verb("k.game", to=5, output="k.svg")
    assert Path("k.game").read_text() == RULE


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent/k.svg", "cannot write 'absent/k"),
        ("folder.png", "cannot write 'folder"),
        ("k.pdf", "must end in"),
    ],
)
def test_a_plot_refuses_a_bad_path_before_the_work(path, cause):
    Path("folder.png").mkdir()
    # The work would fail too, and for another cause.
    with pytest.raises(grundy.InputError, match=cause):
        grundy.plot("moves(n) = [n - 1 + 0 // (5 - n)] if n else []", to=9, output=path)
