"""Runs the wirejig program that the first argument names."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def run(command: list[str], data: bytes) -> bytes:
    done = subprocess.run(
        command, input=data, capture_output=True, check=False, cwd=ROOT
    )
    if done.returncode != 0:
        shown = (done.stderr + done.stdout).decode(errors="replace")[:4000]
        sys.exit(f"{' '.join(command)}:\n{shown}")
    return done.stdout


def wirejig(
    command: str, spec: str, name: str, flags: list[str], lines: list[str]
) -> list[bytes]:
    program = str(Path(sys.argv[1]).resolve())
    text = "".join(f"{line}\n" for line in lines)
    return run(
        [program, command, "--spec", spec, "--as", name, *flags, "-"], text.encode()
    ).splitlines()


def decode(spec: str, name: str, messages: list[bytes]) -> list[Any]:
    flags = ["--input=hex", "--format=jsonl", "--show-secrets"]
    lines = wirejig(
        "validate", spec, name, flags, [message.hex() for message in messages]
    )
    return [json.loads(line)["value"] for line in lines]


def encode(spec: str, name: str, values: list[Any]) -> list[bytes]:
    lines = wirejig("encode", spec, name, [], [json.dumps(value) for value in values])
    return [bytes.fromhex(line.decode()) for line in lines]
