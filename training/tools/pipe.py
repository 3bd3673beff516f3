"""Programs that are slow to start, kept running: one line in, one line out."""

import subprocess
from functools import cache


@cache
def running(*command: str) -> subprocess.Popen[str]:
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def ask(command: list[str], request: str) -> str:
    process = running(*command)
    assert process.stdin and process.stdout
    print(request, file=process.stdin, flush=True)
    answer = process.stdout.readline()
    if not answer:
        raise SystemExit(f"{command[0]} stopped: see training/setup.sh for what it needs")
    return answer
