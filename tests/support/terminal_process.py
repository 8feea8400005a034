"""Runs a command on a real pty, into the emulator."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time

from richinput.choosing import READING_SECONDS
from richinput.testing import Key, Paste, Raw, Resize
from richinput.testing.emulator import Emulator
from richinput.testing.steps import key_bytes

# Whatever would tell the command about the terminal that the tests themselves run in.
_OUTER = ("TERM", "TMUX", "STY", "ZELLIJ", "KITTY", "GHOSTTY", "LC_", "COLOR", "NO_COLOR")
_OUTER += ("COLUMNS", "LINES", "PROMPT_TOOLKIT", "EDITOR", "VISUAL")
_OUTER += ("KONSOLE", "WT_SESSION", "DISPLAY", "WAYLAND")


class TerminalProcess:
    """A context manager. `stdin`, `stdout` and `stderr` default to the terminal.

    `terminal` holds the emulator's options. With `answer=False` it ignores every query.
    """

    def __init__(
        self, command, *, columns=80, rows=24, env=None, terminal=None, answer=True, **popen
    ):
        self.master, self.slave = os.openpty()
        os.set_blocking(self.master, False)
        self._unsent = bytearray()
        reply = self._unsent.extend if answer else lambda data: None
        self.emulator = Emulator(columns, rows, reply, **(terminal or {}))
        self._set_size(columns, rows)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_OUTER)}
        self.process = subprocess.Popen(
            [str(part) for part in command],
            env=inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=self._become_foreground_job,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave) | popen,
        )

    @classmethod
    def python(cls, code, **options):
        return cls([sys.executable, "-c", code], **options)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    @property
    def rows(self):
        return self.emulator.rows()

    @property
    def text(self):
        """Scrollback and screen."""
        return "\n".join(self.emulator.scrollback() + self.rows)

    @property
    def cursor(self):
        return self.emulator.core.cursor

    @property
    def is_raw(self):
        return not termios.tcgetattr(self.slave)[3] & termios.ICANON

    def send(self, *steps):
        """Each key is sent once the one before has been read, so keys never make a burst."""
        for step in steps:
            match step:
                case str():
                    for character in step:
                        self._write(character)
                case Key(name, times):
                    for part in name.split() * times:
                        self._write(key_bytes(part, self.emulator.kitty_keyboard))
                case Paste(text):
                    self._write(f"\x1b[200~{text}\x1b[201~")
                case Raw(data):
                    self._write(data)
                case Resize(columns, rows):
                    self.emulator.core.resize(columns, rows)
                    self._set_size(columns, rows)
                case _:
                    raise TypeError(f"{step!r} is not a step for a pty")
        return self

    def wait_for(self, wanted, timeout=30):
        """Wait for a text to show, or for `wanted()` to be true."""
        done = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + timeout
        while not done():
            ended = self.process.poll() is not None
            if (not self._pump(0.002) and ended) or time.monotonic() > deadline:
                assert done(), f"never saw {wanted!r}; the terminal shows:\n{self.text}"
        return self

    def wait_for_prompt(self):
        """Wait until a prompt_toolkit application has drawn itself."""
        return self.wait_for(lambda: self.emulator.modes()["paste"])

    def confirm(self):
        """Press Enter once the question on the screen has been there for long enough."""
        until = time.monotonic() + READING_SECONDS
        return self.wait_for(lambda: time.monotonic() > until).send("\r")

    def choose(self, key):
        """Answer the question that is about to show."""
        return self.wait_for("Choose, then Enter").send(key).wait_for("Enter confirms").confirm()

    def wait(self, timeout=30):
        """Wait for the command to end, and return its exit code."""
        self.wait_for(lambda: self.process.poll() is not None, timeout)
        while self._pump(0):
            pass
        return self.process.returncode

    def _become_foreground_job(self):
        """A suite run in the background, or under nohup, would hand down ignored signals."""
        fcntl.ioctl(self.slave, termios.TIOCSCTTY, 0)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
        for number in signal.valid_signals():
            if signal.getsignal(number) == signal.SIG_IGN:
                signal.signal(number, signal.SIG_DFL)

    def _write(self, data):
        self._unsent += data.encode() if isinstance(data, str) else data
        self.wait_for(lambda: self.process.poll() is not None or self._all_read())

    def _all_read(self):
        # Polling the slave also makes the kernel deliver what was just written to the master.
        return not self._unsent and not (self.is_raw and select.select([self.slave], [], [], 0)[0])

    def _pump(self, timeout):
        writers = [self.master] if self._unsent else []
        readable, writable, _ = select.select([self.master], writers, [], timeout)
        if writable:
            del self._unsent[: os.write(self.master, self._unsent)]
        if readable:
            self.emulator.feed(os.read(self.master, 65536))
        return bool(readable or writable)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
