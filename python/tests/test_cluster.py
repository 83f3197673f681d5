"""Sweeps on real Dask clusters, on loopback and with no dashboard."""

import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import ENDLESS, command, logged_rows
from distributed import Client, LocalCluster, WorkerPlugin

import grundy
from grundy import _cluster, _engine
from grundy._question import Plan, question

GAME = "subtraction:{a},{b},{a+b}"
LOOPS = {"a": range(1, 9), "b": range(9, 30)}


@contextmanager
def local_client(folder, workers, processes=True, **scheduler_options):
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=processes,
            host="127.0.0.1",
            protocol="tcp",
            dashboard_address=None,
            # Even without a dashboard, the scheduler has a few pages of its own.
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", **scheduler_options},
            local_directory=folder,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with local_client(tmp_path_factory.mktemp("dask"), workers=2) as client:
        yield client


@pytest.fixture
def gate(monkeypatch):
    """Holds up every batch on the workers of this process, until it is set."""
    gate, answer_batch = threading.Event(), _engine.answer_batch
    monkeypatch.setattr(_engine, "answer_batch", lambda *all: gate.wait() and answer_batch(*all))
    yield gate
    gate.set()


def sweep_take(client, rows, **options):
    return grundy.sweep(
        "solve", "take:3", "{n}", loops={"n": range(rows)}, client=client, **options
    )


def sweep_behind(gate, client, rows, meanwhile):
    """Opens the gate once `meanwhile` has seen what it waits for."""
    with ThreadPoolExecutor() as pool:
        found = pool.submit(sweep_take, client, rows)
        try:
            meanwhile()
        finally:
            gate.set()
        assert found.result() == sweep_take(None, rows)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def busy_workers(client):
    """The process ids of the workers that are running a task."""
    states = client.run(lambda dask_worker: (os.getpid(), dask_worker.state.executing_count))
    return [pid for pid, tasks in states.values() if tasks]


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (("period", GAME), {"loops": LOOPS, "claim": "period < 100", "format": "latex"}),
        (("period", GAME), {"loops": LOOPS, "where": "gcd(a, b) == 1", "shard": "2/5"}),
        (("random", "nim", "{n}", 2), {"loops": {"n": range(-1, 9)}, "misere": True}),
        (("solve", "take:3", "{n}"), {"loops": {"n": range(10_000)}}),
        (("solve", "take:3", "{n}"), {"loops": {"n": []}}),
    ],
)
def test_the_rows_are_the_local_ones(client, words, options):
    far, near = grundy.sweep(*words, **options, client=client), grundy.sweep(*words, **options)
    assert (far, str(far)) == (near, str(near))


def test_rule_files_travel_as_text(client):
    assert os.getcwd() not in client.run(os.getcwd).values()
    for k in (1, 2, 3):
        Path(f"take{k}.game").write_text(f"# à prendre\nmoves(n) = [n - j for j in 1..{k}]")
    found = grundy.sweep("period", "take{k}.game", loops={"k": "1..3"}, client=client)
    assert [row["period"] for row in found.rows] == [2, 3, 4]


def test_the_commands_log_is_resumed(client):
    typed = ("period", GAME, "--for", "a=1..8", "--for", "b=9..29")
    command(*typed, "--shard", "1/2", "--log", "log")
    assert len(logged_rows("log")) == 84
    found = grundy.sweep("period", GAME, loops=LOOPS, log="log", client=client)
    assert found == grundy.sweep("period", GAME, loops=LOOPS)
    assert len(logged_rows("log")) == 168


def test_a_limit_holds_for_each_row(client):
    with pytest.raises(grundy.LimitError, match=r"no row has an answer.*time limit"):
        grundy.sweep("period", **ENDLESS, loops={"i": [1, 2]}, time_limit=0.05, client=client)


def test_costly_rows_among_cheap_ones_are_handed_back_and_all_done(client, monkeypatch):
    # Twelve rows in a run use up their time limit, after the batches have grown.
    sizes, next_size = [], _cluster.next_size
    monkeypatch.setattr(_cluster, "next_size", lambda *all: sizes.append(all) or next_size(*all))
    options = {"to": "{10**9 if 500 <= i < 512 else 10}", "time_limit": 0.5, "client": client}
    rows = grundy.sweep("period", "officers", loops={"i": range(600)}, **options).rows
    assert [row["i"] for row in rows] == list(range(600))
    assert [row["i"] for row in rows if "error" in row] == list(range(500, 512))
    assert any(answered < sent for _, sent, answered in sizes)
    assert len(sizes) < 200


def test_a_batch_is_answered_only_until_its_time_is_over():
    plan = Plan("solve", question(["nim", "{n}"], {}), ["n=1..3"], [], None, None, None)
    answered = [_engine.answer_batch(plan, [[1], [2], [3]], limit, int) for limit in (0, 60)]
    assert list(map(len, answered)) == [1, 3]


def test_ctrl_c_frees_the_workers_and_the_log(client):
    def interrupt():
        wait_until(lambda: len(busy_workers(client)) == 2)
        signal.raise_signal(signal.SIGINT)

    options = {**ENDLESS, "loops": {"i": range(4)}, "log": "log"}
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt) as kept_as_by_a_notebook:
        pool.submit(interrupt)
        grundy.sweep("period", **options, client=client)
    wait_until(lambda: not busy_workers(client))
    with pytest.raises(grundy.LimitError):
        grundy.sweep("period", **options, time_limit=0.01)
    assert kept_as_by_a_notebook.traceback


def test_the_rows_are_the_same_when_a_worker_is_killed_halfway(client, monkeypatch):
    killed, next_size = [], _cluster.next_size

    def load(dask_worker):
        return dask_worker.state.executing_count + len(dask_worker.data), os.getpid()

    # Called between batches, so the sweep cannot end before the kill, however fast it is.
    def kill_halfway(*sizes):
        if not killed and len(logged_rows("log")) >= 80:
            batches, pid = max(client.run(load).values())
            assert batches > 0, "no work would be lost"
            os.kill(pid, signal.SIGKILL)
            killed.append(pid)
        return next_size(*sizes)

    monkeypatch.setattr(_cluster, "next_size", kill_halfway)
    monkeypatch.setattr(_cluster, "LARGEST_BATCH", 4)
    words, loops = ("random", "nim", "{a}", "{b}", 9), {"a": range(10), "b": range(16)}
    far = grundy.sweep(*words, loops=loops, log="log", client=client)
    assert far.rows == grundy.sweep(*words, loops=loops).rows
    assert len(logged_rows("log")) == 160
    client.wait_for_workers(2, timeout=120)
    assert killed[0] not in client.run(os.getpid).values()


def test_workers_that_join_are_used_before_any_batch_ends(tmp_path, gate):
    def join():
        wait_until(lambda: len(busy_workers(client)) == 1)
        client.cluster.scale(12)
        wait_until(lambda: len(busy_workers(client)) == 12)

    with local_client(tmp_path, workers=1, processes=False) as client:
        sweep_behind(gate, client, 40, join)


def test_an_adaptive_cluster_grows_to_its_maximum(tmp_path, gate):
    def grow():
        client.cluster.adapt(minimum=0, maximum=16)
        wait_until(lambda: len(busy_workers(client)) == 16)

    with local_client(tmp_path, workers=0, processes=False) as client:
        sweep_behind(gate, client, 300, grow)


def test_batches_of_a_second_are_backlog_enough_for_a_cluster_to_grow(tmp_path, monkeypatch):
    grown, answer_batch = threading.Event(), _engine.answer_batch

    def one_row_a_second(plan, batch, *rest):
        return answer_batch(plan, batch if grown.wait(1) else batch[:1], *rest)

    def grow():
        wait_until(lambda: client.cluster.scheduler.task_prefixes.get("grundy"))
        wait_until(lambda: client.cluster.scheduler.task_prefixes["grundy"].duration_average > 0)
        client.cluster.adapt(minimum=1, maximum=16)
        wait_until(lambda: len(client.cluster.workers) == 16)

    monkeypatch.setattr(_engine, "answer_batch", one_row_a_second)
    with local_client(tmp_path, workers=1, processes=False) as client:
        sweep_behind(grown, client, 1000, grow)


def test_a_sweep_without_workers_says_so_and_goes_on_when_one_comes(tmp_path, monkeypatch, recwarn):
    def told():
        return [own for own in recwarn.list if "has had no workers since" in str(own.message)]

    monkeypatch.setattr(_cluster, "SILENT_SECONDS_WITHOUT_WORKERS", 0.1)
    with local_client(tmp_path, workers=0, processes=False) as client, ThreadPoolExecutor() as pool:
        found = pool.submit(sweep_take, client, 9)
        try:
            wait_until(told)
        finally:
            client.cluster.scale(1)
        assert found.result() == sweep_take(None, 9)
    assert len(told()) == 1


def test_a_costly_row_does_not_hold_up_the_rest_of_its_batch(client):
    def interrupt():
        try:
            wait_until(lambda: len(logged_rows("log")) == 299)
        finally:
            signal.raise_signal(signal.SIGINT)

    options = {"to": "{10**9 if i == 250 else 10}", "loops": {"i": range(300)}, "log": "log"}
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
        pool.submit(interrupt)
        grundy.sweep("period", "officers", **options, client=client)
    assert len(logged_rows("log")) == 299
    wait_until(lambda: not busy_workers(client))


def test_a_row_that_kills_its_workers_fails_alone_and_is_named(tmp_path):
    class Fatal(WorkerPlugin):
        def setup(self, worker):
            answer_batch = _engine.answer_batch
            _engine.answer_batch = lambda plan, batch, *rest: (
                os._exit(1) if [30] in batch else answer_batch(plan, batch, *rest)
            )

    # The one worker also holds other rows when it dies, and Dask blames them too.
    with local_client(tmp_path, workers=1, allowed_failures=1) as client:
        client.register_plugin(Fatal())
        rows = sweep_take(client, 60, log="log").rows
    sound = sweep_take(None, 60).rows
    assert rows[:30] + rows[31:] == sound[:30] + sound[31:]
    assert rows[30]["n"] == 30
    assert "each worker that ran the row n=30 died" in rows[30]["error"]
    assert sweep_take(None, 60, log="log").rows == sound


def test_no_row_comes_from_a_worker_with_another_version(client):
    def claim_version(version):
        import grundy

        grundy.__version__ = version

    client.run(claim_version, "0.0.1")
    try:
        with pytest.raises(grundy.InputError, match=rf"{grundy.__version__}: tcp.* has 0\.0\.1"):
            sweep_take(client, 9, log="log")
    finally:
        client.run(claim_version, grundy.__version__)
    assert logged_rows("log") == []
