"""Records loopback traffic, and reads captures with wirejig and with tshark."""

import json
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from program import ROOT, run

HOST = "127.0.0.1"
METER = ROOT / "Tests/Fixtures/Streams/meter.wire"
Words = Sequence[str | int | Path]


def output(*words: str | int | Path) -> str:
    return run([str(word) for word in words], b"").decode()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(port: int) -> None:
    for _ in range(200):
        try:
            # The server's answer to this must not end up in a recording.
            with socket.create_connection((HOST, port), timeout=10) as probe:
                probe.shutdown(socket.SHUT_WR)
                while probe.recv(4096):
                    pass
            return
        except ConnectionResetError:
            return
        except ConnectionRefusedError:
            time.sleep(0.05)
    sys.exit(f"nothing listens on port {port}")


@contextmanager
def running(*words: str | int | Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        [str(word) for word in words],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def recording(path: Path, port: int) -> Iterator[None]:
    command = ["dumpcap", "-q", "-P", "-i", "lo", "-f", f"tcp port {port}", "-w", str(path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        if not process.stderr or not any(line.startswith(b"File:") for line in process.stderr):
            sys.exit("dumpcap may not record on the loopback interface")
        try:
            yield
            time.sleep(1)  # The kernel hands packets over in batches.
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


def certificate(folder: Path, kind: str) -> Path:
    """A file with a new key, and a certificate for it."""
    path = folder / f"{kind}.pem"
    curve = ["-pkeyopt", "ec_paramgen_curve:P-256"] if kind == "ec" else []
    output("openssl", "req", "-x509", "-newkey", kind, *curve, "-nodes", "-subj", "/CN=test", "-keyout", path, "-out", path)
    path.chmod(0o644)
    return path


def records(capture: Path, *flags: str | int | Path) -> list[dict[str, Any]]:
    """All that `validate` says, which must be that all is well."""
    program = Path(sys.argv[1]).resolve()
    text = output(program, "validate", "--format=jsonl", "--show-secrets", *flags, capture)
    return [json.loads(line) for line in text.splitlines()]


def tshark(capture: Path, options: Words, *fields: str) -> list[list[str]]:
    """The fields of each frame that has the last one."""
    names = [f"-e{field}" for field in fields]
    text = output("tshark", "-n", "-r", capture, *options, "-Y", fields[-1], "-Tfields", *names)
    return [line.split("\t") for line in text.splitlines()]


def agree(name: str, found: Sequence[object], expected: Sequence[object]) -> None:
    if not expected:
        sys.exit(f"{name}: there is nothing to compare")
    for number, (own, other) in enumerate(zip([*found, None], [*expected, None], strict=False)):
        if own != other:
            sys.exit(f"{name}: message {number + 1} is {own!s:.300}, and not {other!s:.300}")
    print(f"{name}: {len(found)} messages agree")
