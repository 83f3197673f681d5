#!/usr/bin/env python3
"""Times Grundy beside its peers, checks every answer, and prints the tables in Markdown."""

import argparse
import importlib
import os
import pkgutil
import platform
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import sections
from harness import ROOT, Bench, WrongAnswerError
from tables import LEVEL_NAMES, Section, markdown

PAGE = ROOT / "docs" / "performance.md"
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
AVX2_FLAGS = {"avx2", "bmi1", "bmi2", "abm", "popcnt"}
LEVEL_FLAGS = {
    "avx512": AVX2_FLAGS | {"avx512f", "avx512bw", "avx512dq", "avx512vl"},
    "avx2": AVX2_FLAGS,
    "neon": {"asimd"},
    "scalar": set(),
}


def all_sections() -> list[Section]:
    names = [module.name for module in pkgutil.iter_modules(sections.__path__)]
    modules = [importlib.import_module(f"sections.{name}") for name in names]
    found: list[Section] = [section for module in modules for section in module.SECTIONS]
    return sorted(found, key=lambda section: (section.order, section.name))


def processor_field(name: str) -> str:
    """A line of Linux's description of the processor; empty on other systems."""
    path = Path("/proc/cpuinfo")
    found = re.search(rf"^{name}\s*: (.*)$", path.read_text() if path.exists() else "", re.M)
    return found[1] if found else ""


def available_levels() -> list[str]:
    flags = set((processor_field("flags") or processor_field("Features")).split())
    return [level for level, needed in LEVEL_FLAGS.items() if needed <= flags]


def hardware() -> str:
    processor = processor_field("model name") or platform.machine()
    rustc = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    # Virtual machines give one name to processors of several generations.
    vectors = LEVEL_NAMES[available_levels()[0]]
    return f"{os.cpu_count()} cores of {processor} ({vectors}), {platform.system()}, Rust {rustc}."


def build_grundy() -> Path:
    subprocess.run(["cargo", "build", "--release", "-p", "grundy-cli"], cwd=ROOT, check=True)
    return TARGET / "release" / "grundy"


def build_example(name: str) -> Path:
    command = ["cargo", "build", "--release", "-p", "grundy-core", "--example", name]
    subprocess.run(command, cwd=ROOT, check=True)
    return TARGET / "release" / "examples" / name


def build_baseline(name: str) -> Path:
    TARGET.mkdir(exist_ok=True)
    source, program = ROOT / "benches" / f"{name.replace('-', '_')}.rs", TARGET / name
    options = ["--edition=2024", "-O", "-Ctarget-cpu=native"]
    subprocess.run(["rustc", *options, str(source), "-o", str(program)], check=True)
    return program


def rewrite_page(new: Mapping[str, str], order: Sequence[str]) -> None:
    """Replaces the marked blocks that were measured, and keeps the others."""
    page = PAGE.read_text(encoding="utf-8")
    old = list(re.finditer(r"<!-- (\S+) -->\n(.*?)\n<!-- /\1 -->", page, re.S))
    texts = {block[1]: block[2] for block in old} | dict(new)
    blocks = (
        f"<!-- {name} -->\n{texts[name]}\n<!-- /{name} -->" for name in order if name in texts
    )
    page = page[: old[0].start()] + "\n\n".join(blocks) + page[old[-1].end() :]
    PAGE.write_text(page, encoding="utf-8")


def read_options(names: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"all by default: {', '.join(names)}")
    add("--grundy", type=Path, help="the binary to time, in place of a new release build")
    add("--peer", type=Path, action="append", default=[], help="a peer, or a folder of peers")
    add("--level", choices=list(LEVEL_NAMES), action="append", help="only this instruction set")
    add("--write", action="store_true", help="put the tables into docs/performance.md")
    options = parser.parse_args()
    for name in set(options.sections) - set(names):
        parser.error(f"there is no section '{name}'; there are {', '.join(names)}")
    for path in [*options.peer, options.grundy or ROOT]:
        if not path.exists():
            parser.error(f"'{path}' does not exist")
    return options


def main() -> int:
    known = all_sections()
    options = read_options([section.name for section in known])
    levels = [level for level in available_levels() if level in (options.level or LEVEL_NAMES)]
    if not levels:
        sys.exit(f"this processor offers only {', '.join(available_levels())}")
    machine = f"Measured on {hardware()}"
    if options.write and options.sections and machine not in PAGE.read_text(encoding="utf-8"):
        sys.exit("the page's figures are from another machine, so --write must measure them all")
    paths = [found for p in options.peer for found in (p.iterdir() if p.is_dir() else [p])]
    paths += [build_baseline(name) for name in ["plain-loop", "native-moves", "native-sieve"]]
    paths.append(build_example("trait_moves"))
    peers = {path.name: path.absolute() for path in paths}
    bench = Bench((options.grundy or build_grundy()).absolute(), levels, peers)

    blocks, failed = {"machine": machine}, False
    print(machine)
    for section in known:
        if options.sections and section.name not in options.sections:
            continue
        try:
            table = markdown([*section.measure(bench)])
            blocks[section.name] = f"### {section.title}\n\n{table}"
            print(f"\n{blocks[section.name]}", flush=True)
        except WrongAnswerError as error:
            print(f"\n{section.name}: {error}", file=sys.stderr)
            failed = True
    if options.write:
        rewrite_page(blocks, ["machine", *(section.name for section in known)])
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
