import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from richinput.media import scheduler as scheduler_module
from richinput.media.jobs import PictureError
from richinput.media.scheduler import Client, Scheduler
from richinput.media.worker import Task, Worker

HANG = Task(time.sleep, 60, deadline=0.05)


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def wait_until_gone(pid):
    deadline = time.monotonic() + 20
    while is_running(pid):
        assert time.monotonic() < deadline


def test_it_starts_at_the_first_call_and_is_reused(worker):
    assert worker.pid is None
    assert worker.call(Task(abs, -2)) == 2
    pid = worker.pid
    assert worker.call(Task(abs, -3)) == 3
    assert worker.pid == pid != os.getpid()


def test_a_killed_worker_is_replaced_and_the_task_is_not_lost(worker):
    worker.call(Task(abs, 0))
    os.kill(worker.pid, signal.SIGKILL)
    assert worker.call(Task(abs, -4)) == 4


def test_a_task_that_crashes_it_fails_alone(worker):
    assert str(worker.call(Task(os._exit, 1))) == "the worker stopped"
    assert worker.call(Task(abs, -4)) == 4


def test_only_three_missed_deadlines_in_a_row_switch_it_off(worker):
    assert "took over" in str(worker.call(HANG))
    worker.call(HANG)
    assert worker.call(Task(abs, -1)) == 1
    for _ in range(3):
        assert not worker.is_off
        worker.call(HANG)
    assert "pictures are off" in str(worker.call(Task(abs, -1)))
    assert worker.pid is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(worker):
    assert str(worker.call(Task(bytearray, 2 * 1024**3))) == "needs too much memory"


def test_it_prints_nothing_and_an_error_is_a_result(worker, capfd):
    assert worker.call(Task(print, "noise")) is None
    assert isinstance(worker.call(Task(int, "x")), PictureError)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("ending", ["pass", "os.kill(os.getpid(), 9)"])
def test_an_unguarded_script_runs_once_and_leaves_no_orphan(tmp_path, ending):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    script = tmp_path / "host" / "host.py"
    script.parent.mkdir()
    script.write_text(
        "import os\nfrom richinput.media.worker import Task, Worker\nworker = Worker()\n"
        f"print(worker.call(Task(abs, -7)), worker.pid, flush=True)\n{ending}"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path)
    answer, pid = done.stdout.split()
    assert (answer, done.stderr) == ("7", "")
    wait_until_gone(pid)


class HeldWorker:
    """Runs tasks in this process, once released."""

    def __init__(self):
        self.started, self.released, self.calls = threading.Event(), threading.Event(), []

    def call(self, task):
        self.calls.append(task.argument)
        self.started.set()
        self.released.wait(20)
        return task.function(task.argument)

    def stop(self):
        pass


@pytest.fixture
def scheduler(monkeypatch):
    monkeypatch.setattr(scheduler_module, "IDLE_SECONDS", 0.2)
    scheduler = Scheduler()
    scheduler.worker = HeldWorker()
    return scheduler


def one_pass(client, numbers):
    client.begin()
    answers = [client.ask(Task(str, number)) for number in numbers]
    client.end()
    return answers


def finish(scheduler, *clients):
    scheduler.worker.released.set()
    assert all(client.wait(20) for client in clients)


def test_each_client_has_its_own_budget_and_they_take_turns(scheduler):
    field, transcript = Client(8, lambda: None, scheduler), Client(64, lambda: None, scheduler)
    one_pass(transcript, range(100, 200))
    scheduler.worker.started.wait(20)
    assert one_pass(field, range(20)) == [None] * 20
    finish(scheduler, field, transcript)
    assert sorted(scheduler.worker.calls) == [*range(8), *range(100, 164)]
    assert scheduler.worker.calls.index(7) < 20


def test_stale_wishes_and_results_are_dropped(scheduler):
    client = Client(8, lambda: None, scheduler)
    one_pass(client, [1, 2, 3])
    scheduler.worker.started.wait(20)
    one_pass(client, [4])
    finish(scheduler, client)
    assert scheduler.worker.calls == [1, 4]
    assert one_pass(client, [1, 4]) == [None, "4"]


def test_a_running_task_and_a_failure_are_not_run_again(scheduler):
    client = Client(8, lambda: None, scheduler)
    failing = Task(PictureError, "no")
    for _ in range(2):
        client.begin(), client.ask(failing), client.end()
        scheduler.worker.started.wait(20)
    finish(scheduler, client)
    assert str(client.settle(lambda: client.ask(failing))) == "no"
    assert scheduler.worker.calls == ["no"]


def test_the_cache_is_bounded_but_keeps_what_is_on_screen(scheduler, monkeypatch):
    monkeypatch.setattr(scheduler_module, "MAX_RESULTS", 4)
    scheduler.worker.released.set()
    client = Client(8, lambda: None, scheduler)
    assert all(client.settle(lambda: [client.ask(Task(str, number)) for number in range(10)]))
    assert len(scheduler.worker.calls) == 10
    client.settle(lambda: client.ask(Task(str, 10)))
    assert sum(map(bool, one_pass(client, range(11)))) == 4


def test_a_host_outlives_its_worker_and_a_busy_worker_ends_with_its_host():
    script = """
import os, signal, time
from richinput.media.scheduler import Client, Scheduler
from richinput.media.worker import Task
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
scheduler = Scheduler()
client = Client(1, lambda: None, scheduler)
client.settle(lambda: client.ask(Task(abs, -1)))
os.kill(scheduler.worker.pid, signal.SIGKILL)
os.waitpid(scheduler.worker.pid, 0)
print(client.settle(lambda: client.ask(Task(abs, -2))), scheduler.worker.pid)
client.settle(lambda: client.ask(Task(time.sleep, 600, 600)), timeout=0.05)
"""
    done = subprocess.run([sys.executable, "-Xdev", "-c", script], capture_output=True, text=True)
    answer, pid = done.stdout.split()
    assert (answer, done.stderr, done.returncode) == ("2", "", 0)
    wait_until_gone(pid)


def test_a_stuck_worker_ends_itself_when_its_host_is_killed():
    script = """
import os, threading, time
from richinput.media.worker import Task, Worker
worker = Worker()
worker.call(Task(abs, 0))
print(worker.pid, flush=True)
threading.Timer(0.1, os.kill, (os.getpid(), 9)).start()
worker.call(Task(time.sleep, 600, 0.3))
"""
    wait_until_gone(int(subprocess.run([sys.executable, "-c", script], capture_output=True).stdout))
