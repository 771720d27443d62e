"""`muster simulate`, and the processes that it and the server play fights in."""

import json
import os
import pickle
import signal
import subprocess
import sys

import pytest

from combat.forecast import pool
from combat.forecast.pool import WorkerPool
from combat.forecast.worker import tallies
from combat.rules.fight_file import read_fight_file
from combat.rules.forecast import Tally
from common import phrases
from config.cli import main
from config.commands.fights import last_position
from tests.support.forecasts import EXAMPLES, file_of, trial_of

SHEET = {"id": "hero", "name": "Gaston\x1b[2J", "side": "players", "at": [1, 1], "melee": 6, "weapon": "axe"}
FOE = {"id": "foe", "side": "foes", "at": [2, 1], "health": 1}
BLOW = {"by": "hero", "do": "lunge", "target": "foe", "zone": "body", "dice": [1]}


@pytest.fixture
def simulate(tmp_path, capsys, monkeypatch):
    # The command sets the language for the whole process.
    monkeypatch.setattr(phrases, "_translate", phrases._translate)

    def simulate(text, *arguments):
        (path := tmp_path / "fight.json").write_text(text)
        return main(["simulate", *map(str, arguments), str(path)]), *capsys.readouterr()

    return simulate


@pytest.mark.parametrize("game", EXAMPLES)
def test_a_seed_gives_the_same_result_in_one_process_and_in_three(game, simulate):
    status, out, err = simulate(EXAMPLES[game].read_text(), "--json", "--runs", 10, "--seed", 7, "--workers", 3)
    found = json.loads(out)
    here = sum(tallies(last_position(read_fight_file(EXAMPLES[game]))[1], 7, range(10)), Tally())
    assert (status, err, found["runs"], found["seed"]) == (0, "", 10, 7)
    assert found["wins"] == {side: here.wins[side] / 10 for side in ("players", "foes")}
    assert sum(found["wins"].values()) + found["draws"] == pytest.approx(1)
    assert found["rounds"]["shares"] == {str(length): count / 10 for length, count in here.rounds.items()}
    assert all(each["falls"] == here.fell[who] / 10 for who, each in found["fighters"].items())


def test_it_starts_from_the_last_position_and_prints_names_as_text(simulate):
    status, out, _err = simulate(file_of("la-rochelle", SHEET, FOE, commands=[BLOW]), "--runs", 5)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert {"Players 100% ±43", "Gaston [2J 0% 0%", "foe 100% 100%"} <= set(lines)
    assert "A stalemate is a draw" in out


def test_a_refused_command_is_exit_1_and_a_bad_file_exit_2(simulate):
    status, out, err = simulate(file_of("la-rochelle", SHEET, FOE | {"at": [9, 9]}, commands=[BLOW]), "--json")
    assert (status, "Command 1 is refused: Out of reach" in err) == (1, True)
    assert json.loads(out)["error"] in err
    status, out, err = simulate("", "--language", "ru")
    assert (status, out, "Файл пуст" in err) == (2, "", True)


@pytest.mark.parametrize("flag", ["--runs=0", "--runs=1000001", "--runs=many", "--seed=1.5", "--workers=0"])
def test_a_bad_number_is_refused_with_the_range(flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", flag, "fight.json"])
    assert "give a whole number from" in capsys.readouterr().err


def test_a_worker_that_dies_is_exit_3_and_not_a_result(simulate, monkeypatch):
    monkeypatch.setattr(pool, "WORKER", (sys.executable, "-c", "raise SystemExit(1)"))
    status, out, _err = simulate(file_of("la-rochelle", SHEET, FOE), "--json")
    assert (status, json.loads(out)) == (3, {"error": "A worker stopped before it had played its fights."})


def test_a_worker_that_cannot_start_is_exit_3(simulate, monkeypatch, tmp_path):
    monkeypatch.setattr(pool, "WORKER", (str(tmp_path / "no-python"),))
    status, _out, err = simulate(file_of("la-rochelle", SHEET, FOE))
    assert (status, "could not start" in err) == (3, True)


def test_cancelling_ends_the_workers_and_keeps_what_was_played():
    at_work = WorkerPool(trial_of("la-rochelle", SHEET, FOE), 10**6, 1, workers=2, modest=True)
    while not at_work.tally.runs:
        assert not at_work.wait(0.05)
    assert {os.getpriority(os.PRIO_PROCESS, each.pid) for each in at_work.processes} == {19}
    at_work.stop()
    assert at_work.wait(60)
    assert (at_work.state, 0 < at_work.tally.runs < 10**6) == ("cancelled", True)
    assert None not in [each.returncode for each in at_work.processes]


def test_a_worker_ends_quietly_when_its_parents_end_of_the_pipe_closes():
    pipe = subprocess.PIPE
    with subprocess.Popen(pool.WORKER, stdin=pipe, stdout=pipe, stderr=pipe, cwd=pool.ROOT) as worker:
        pickle.dump((trial_of("la-rochelle", SHEET, FOE), 1, range(10**9)), worker.stdin)
        worker.stdin.flush()
        assert pickle.load(worker.stdout).runs == 1
        _out, err = worker.communicate(timeout=60)
    assert (worker.returncode, err) == (0, b"")


def test_it_needs_no_django_and_ctrl_c_ends_it_quietly():
    script = """if True:
        import signal, sys
        from config.cli import main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.stderr.isatty = lambda: True
        status = main(sys.argv[1:])
        sys.exit(status + ("django" in sys.modules))
    """
    command = [sys.executable, "-u", "-c", script, "simulate", "--runs", "1000000", EXAMPLES["la-rochelle"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, process_group=0) as process:
        assert process.stderr.read(2) == b"\r["
        # A terminal signals the whole group.
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out, b"Traceback" in err) == (130, b"", False)
