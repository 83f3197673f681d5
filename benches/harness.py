"""Runs whole processes, times them and checks their answers."""

import json
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

# A short run is repeated, and the best time counts.
MOST_RUNS = 7
SECONDS_OF_REPEATS = 1.5

MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


class WrongAnswerError(Exception):
    """A program failed, or printed something other than the known answer."""


@dataclass(frozen=True)
class Job:
    """A command line for `grundy`, and fields that its JSON must have."""

    command: str
    expected: Mapping[str, object]
    # Turns a long answer into a few fields.
    digest: Callable[[dict[str, Any]], Mapping[str, object]] = dict


@dataclass(frozen=True)
class Peer:
    """The same work for another program, and text that its output must contain."""

    program: str
    arguments: str
    expected: str


@dataclass(frozen=True)
class Timing:
    cpu: float
    wall: float
    peak_mib: float
    # A child's peak is never reported below that of the process that started it.
    peak_is_bound: bool


@dataclass
class Bench:
    grundy: Path
    levels: Sequence[str]
    # Peers by name; those that are not here are looked for on PATH.
    peers: Mapping[str, Path]
    timings: dict[tuple[str, str, int], Timing] = field(default_factory=dict)
    peer_timings: dict[Peer, Timing] = field(default_factory=dict)

    def time(self, job: Job, level: str | None = None, threads: int = 1) -> Timing:
        """Times `grundy`, by default on the best instruction set and one thread."""
        key = (job.command, level or self.levels[0], threads)
        if key not in self.timings:
            command = [str(self.grundy), *shlex.split(job.command), "--json"]
            timing, output = best_run([*command, f"--threads={threads}"], {"GRUNDY_SIMD": key[1]})
            answer = job.digest(json.loads(output))
            found = {name: answer.get(name) for name in job.expected}
            if found != job.expected:
                raise WrongAnswerError(f"grundy {job.command} gave {found}, not {job.expected}")
            self.timings[key] = timing
        return self.timings[key]

    def time_twins(self, job: Job) -> float:
        """The wall time of two one-thread runs side by side, which share only the hardware."""
        command = [str(self.grundy), *shlex.split(job.command), "--threads=1"]
        with ThreadPoolExecutor(2) as pool:
            runs = pool.map(lambda _: one_run(command, {"GRUNDY_SIMD": self.levels[0]}), range(2))
            return max(timing.wall for timing, _ in runs)

    def time_peer(self, peer: Peer) -> Timing | None:
        """Times a peer, if it is installed."""
        program = self.peers.get(peer.program) or shutil.which(peer.program)
        if program is None:
            return None
        if peer not in self.peer_timings:
            timing, output = best_run([str(program), *shlex.split(peer.arguments)], {})
            if peer.expected not in output:
                raise WrongAnswerError(f"{peer.program} {peer.arguments} lacks '{peer.expected}'")
            self.peer_timings[peer] = timing
        return self.peer_timings[peer]


def best_run(command: Sequence[str], settings: Mapping[str, str]) -> tuple[Timing, str]:
    """The best of a few runs, which must all succeed, and the output of the first."""
    first, output = one_run(command, settings)
    repeats = min(MOST_RUNS - 1, int(SECONDS_OF_REPEATS / first.wall))
    runs = [first, *(one_run(command, settings)[0] for _ in range(repeats))]
    cpu, wall = min(run.cpu for run in runs), min(run.wall for run in runs)
    return Timing(cpu, wall, first.peak_mib, first.peak_is_bound), output


def one_run(command: Sequence[str], settings: Mapping[str, str]) -> tuple[Timing, str]:
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, cwd=ROOT, env={**os.environ, **settings}, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise WrongAnswerError(f"{shlex.join(command)} ended with status {process.returncode}")
        is_bound = usage.ru_maxrss <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MIB
        output.seek(0)
        return Timing(cpu, wall, peak, is_bound), output.read()
