"""When run.py makes the environment and installs, with pip and venv replaced by recorders."""

import shutil
import sys
import venv

import pytest

import run

BOOK, TESTS, PYTORCH = "numpy==1", "ruff==1 numpy==1", "torch==1"


@pytest.fixture
def steps(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "requirements.txt").write_text(f"# The book.\n{BOOK}\n\n{PYTORCH}\n")
    (tmp_path / "requirements-dev.txt").write_text("-r requirements.txt\nruff==1\n")
    done = []

    def create(folder, **options):
        done.append("venv")
        (folder / "python").touch()

    def pip(*arguments):
        assert arguments[:5] == ("-m", "pip", "install", "--quiet", "--only-binary=:all:")
        done.append(" ".join(arguments[5:]))

    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "is_of_this_python", (tmp_path / ".venv" / "python").exists)
    monkeypatch.setattr(run, "pytorch_starts", lambda: True)
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run, "python", pip)
    return done


def test_it_installs_again_only_when_the_requirements_change(steps):
    for name in ["requirements.txt"] * 2 + ["requirements-dev.txt"] * 2 + ["requirements.txt"]:
        run.set_up(name)
    assert steps == ["venv", BOOK, PYTORCH, TESTS, PYTORCH]
    (run.ROOT / "requirements.txt").write_text(f"new==1\n{PYTORCH}")
    run.set_up("requirements.txt")
    assert steps[5:] == ["new==1", PYTORCH]


@pytest.mark.parametrize(
    "ending, recovery",
    [
        (KeyboardInterrupt(), ["venv", BOOK, PYTORCH]),  # a package may be half written
        (SystemExit(-9), ["venv", BOOK, PYTORCH]),
        (SystemExit(1), [BOOK, PYTORCH]),  # pip gave up, as it does with no network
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


def test_only_ci_stops_when_pytorch_cannot_be_installed(steps, monkeypatch, capsys):
    def pip(*arguments):
        steps.append(arguments[-1])
        if PYTORCH in arguments:
            raise SystemExit(1)

    monkeypatch.setattr(run, "python", pip)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="CI"):
        patch.setenv("CI", "true")
        run.set_up("requirements.txt")
    capsys.readouterr()
    run.set_up("requirements.txt")
    assert "python run.py pytorch" in capsys.readouterr().out
    run.set_up("requirements.txt")
    assert steps == ["venv", BOOK, PYTORCH, BOOK, PYTORCH]


def test_an_environment_made_by_hand_is_kept(steps):
    run.VENV.mkdir()
    (run.VENV / "python").touch()
    run.set_up("requirements.txt")
    assert steps == [BOOK, PYTORCH]


def test_the_test_commands_install_serves_the_others(steps):
    run.set_up("requirements-dev.txt")
    run.set_up("requirements.txt")
    assert steps == ["venv", TESTS, PYTORCH]


def test_an_environment_of_another_python_or_of_none_is_recognised(tmp_path, monkeypatch):
    venv.create(tmp_path / "env", symlinks=sys.platform != "win32")
    monkeypatch.setattr(run, "PYTHON", tmp_path / "env" / run.PYTHON.relative_to(run.VENV))
    assert run.is_of_this_python()
    with monkeypatch.context() as patch:
        patch.setattr(run.sysconfig, "get_config_var", lambda name: ".cpython-399-darwin.so")
        assert not run.is_of_this_python()
    shutil.rmtree(tmp_path / "env")
    assert not run.is_of_this_python()
