import signal
import subprocess
import sys
from pathlib import Path

COMMAND = Path(sys.executable).with_name("urlens")


def run(*arguments, given=b""):
    done = subprocess.run([COMMAND, *arguments], input=given, capture_output=True, check=False)
    return done.returncode, done.stdout


def test_arguments_streams_and_exit_status():
    assert run("encode", "-n", b"\xff a") == (0, b"%FF%20a")
    assert run("decode", given=b"a%20b\n100%\n") == (1, b"a b\n100%\n")
    assert run("no-such-command")[0] == 2
    assert b"Usage: urlens" in run("--help")[1]


def test_ctrl_c_ends_it_while_it_waits():
    with subprocess.Popen(
        [COMMAND, "encode"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"a b\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"a%20b\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
