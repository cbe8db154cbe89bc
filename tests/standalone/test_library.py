"""The library needs no other package."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

import pytest

import twoends
from tests.standalone import every_name

PACKAGE = Path(twoends.__file__).parent
USE_EVERY_NAME = "from tests.standalone.every_name import use_every_name; use_every_name()"


@pytest.fixture(params=["bare", pytest.param("pyodide", marks=pytest.mark.sweep)])
def python(request):
    return request.getfixturevalue(request.param)


def folder_with_only(package, folder):
    """Links to what pip installed for that package, without its dependencies."""
    installed = distribution(package)
    for name in {file.parts[0] for file in installed.files} - {".."}:
        (folder / name).symlink_to(installed.locate_file(name))
    return folder


def zipped_core(folder):
    """What students get: it has neither the exercise's answers nor the kernels."""
    left_out = shutil.ignore_patterns("exercise.py", "compiled", "__pycache__")
    shutil.copytree(PACKAGE, folder / "core/twoends", ignore=left_out)
    return shutil.make_archive(folder / "core", "zip", folder / "core")


def test_no_public_name_is_forgotten():
    in_test_check, in_test_types = {"check", "Report"}, {"Answer", "Strategy", "Verdict"}
    assert set(twoends.__all__) - set(vars(every_name)) == in_test_check | in_test_types


def test_every_name_with_no_package_in_reach(python):
    nothing_is_found = """
from importlib.util import find_spec
assert not any(map(find_spec, ["numpy", "numba", "click"]))
"""
    assert python(nothing_is_found + USE_EVERY_NAME) == "loaded: []\n"


@pytest.mark.parametrize("as_row", ["list", "numpy.array"])
def test_numpy_without_numba(bare, tmp_path, as_row):
    code = f"""
import numpy
from tests.standalone.every_name import use_every_name
use_every_name({as_row})
"""
    assert bare(code, folder_with_only("numpy", tmp_path)) == "loaded: ['numpy']\n"


def test_numba_without_numpy(bare, tmp_path):
    assert bare(USE_EVERY_NAME, folder_with_only("numba", tmp_path)) == "loaded: []\n"


def test_numpy_is_used_once_a_notebook_loads_it(bare, tmp_path):
    (tmp_path / "later").mkdir()
    folder_with_only("numpy", tmp_path / "later")
    code = """
import sys, twoends
print(type(twoends.build_table(range(400))._cells).__name__)
sys.path.append("later")
import numpy
print(type(twoends.build_table(range(400))._cells).__name__)
"""
    assert bare(code, tmp_path).split() == ["array", "ndarray"]


def test_without_numpy_a_long_game_builds_no_table(bare):
    code = """
import tracemalloc
from twoends import review
tracemalloc.start()
review(range(1000), "L")
print(tracemalloc.get_traced_memory()[1])
"""
    table_bytes = 8 * 500_500
    assert int(bare(code)) < table_bytes / 2


def test_the_zipped_core_on_a_machine_that_has_numba(bare, tmp_path):
    site_packages = distribution("numba").locate_file("")
    code = f"import sys; sys.path.insert(0, {zipped_core(tmp_path)!r}); {USE_EVERY_NAME}"
    assert bare(code, site_packages, with_source=False) == "loaded: ['numpy']\n"


def test_french_from_a_zip_under_another_name(python, tmp_path):
    renamed = tmp_path / "core/renamed"
    shutil.copytree(PACKAGE / "locale", renamed / "locale")
    shutil.copy(PACKAGE / "i18n.py", renamed)
    (renamed / "__init__.py").touch()
    shutil.make_archive(tmp_path / "core", "zip", tmp_path / "core")
    code = """
import sys
sys.path.insert(0, "core.zip")
from renamed.i18n import catalogue
print(catalogue("fr").gettext("permission denied"))
"""
    assert python(code, tmp_path, with_source=False) == "accès refusé\n"


@pytest.mark.parametrize(("language", "words"), [("en", "needs click"), ("fr", "besoin de click")])
def test_the_command_says_what_it_lacks(bare, monkeypatch, language, words):
    monkeypatch.setenv("LANGUAGE", language)
    code = """
import runpy, sys
sys.stderr = sys.stdout
try:
    runpy.run_module("twoends", run_name="__main__")
except SystemExit as end:
    print(end.code)
"""
    message, status = bare(code).splitlines()
    assert words in message
    assert status == "2"
