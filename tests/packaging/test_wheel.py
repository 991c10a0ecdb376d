import subprocess
import sys
import zipfile

from tests.support.processes import clean_environment
from tests.support.tools import REPOSITORY


def run(*arguments, cwd, **variables):
    command = [sys.executable, *arguments]
    result = subprocess.run(command, cwd=cwd, env=clean_environment(**variables), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_wheel_built_from_the_sdist_runs_init_and_simulate_in_an_empty_folder(tmp_path):
    run("-m", "hatchling", "build", "--target=sdist", f"--directory={tmp_path}", cwd=REPOSITORY)
    run("-m", "tarfile", "--extract", *tmp_path.glob("*.tar.gz"), "source", cwd=tmp_path)
    (source,) = (tmp_path / "source").iterdir()
    run("-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}", cwd=source)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path / "installed")
    (tmp_path / "empty").mkdir()
    elsewhere = {"cwd": tmp_path / "empty", "PYTHONPATH": tmp_path / "installed"}

    assert run("-c", "import function; print(function.__file__)", **elsewhere).startswith(str(tmp_path))
    run("-m", "function", "init", "aws-rds", **elsewhere)
    assert "postgresql://app:" in run("-m", "function", "simulate", "xr.yaml", "composition.yaml", **elsewhere)
    assert (tmp_path / "empty/schemas/settings.json").is_file()
