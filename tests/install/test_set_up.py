"""When run.py makes the environment and installs, with pip and venv replaced by recorders."""

import pytest

import run


@pytest.fixture
def steps(tmp_path, monkeypatch):
    for name in ("pyproject.toml", "requirements.txt", "requirements-dev.txt"):
        (tmp_path / name).write_text(name)
    done = []

    def create(folder, **options):
        done.append("venv")
        (folder / "python").touch()

    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv" / "python")
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run, "python", lambda *arguments: done.append(arguments[-1]))
    return done


def test_it_installs_again_only_when_the_requirements_change(steps):
    for name in ["requirements.txt"] * 2 + ["requirements-dev.txt"] * 2 + ["requirements.txt"]:
        run.set_up(name)
    assert steps == ["venv", "requirements.txt", "requirements-dev.txt"]
    (run.ROOT / "requirements.txt").write_text("something new")
    run.set_up("requirements.txt")
    assert steps[3:] == ["requirements.txt"]


@pytest.mark.parametrize(
    "ending, recovery",
    [
        (KeyboardInterrupt(), ["venv", "requirements.txt"]),  # a package may be half written
        (SystemExit(-9), ["venv", "requirements.txt"]),
        (SystemExit(1), ["requirements.txt"]),  # pip gave up, as it does with no network
    ],
)
def test_it_recovers_from_an_install_that_did_not_finish(steps, monkeypatch, ending, recovery):
    def fail(*arguments):
        raise ending

    with monkeypatch.context() as patch, pytest.raises(type(ending)):
        patch.setattr(run, "python", fail)
        run.set_up("requirements.txt")
    steps.clear()
    run.set_up("requirements.txt")
    assert steps == recovery


def test_an_environment_made_by_hand_is_kept(steps):
    run.VENV.mkdir()
    run.PYTHON.touch()
    run.set_up("requirements.txt")
    assert steps == ["requirements.txt"]


def test_the_test_commands_install_serves_the_others(steps):
    run.set_up("requirements-dev.txt")
    run.set_up("requirements.txt")
    assert steps == ["venv", "requirements-dev.txt"]
