"""The examples in the docs, the docstrings and the type stubs."""

import doctest
import inspect
import re
import shutil
import subprocess
import sys

import pytest

import mhtml
from support import FIXTURES, ROOT


def examples(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))


def test_the_manuals_examples_give_what_it_shows():
    for name in ["sample.mhtml", "letter.mht", "workbook.mht"]:
        shutil.copy(FIXTURES / name, name)
    session = doctest.DocTestParser().get_doctest("\n".join(examples("docs/python.md", "pycon")), {}, "", "", 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(session)
    assert (failed, tried > 10) == (0, True)


def test_the_readmes_example_runs(capsys):
    shutil.copy(FIXTURES / "sample.mhtml", "page.mhtml")
    [example] = examples("README.md", "python")
    exec(example, {})
    assert "A morning at the tide pools" in capsys.readouterr().out


@pytest.mark.parametrize("name", sorted(set(mhtml.__all__) - {"Value", "__version__"}))
def test_all_that_is_public_has_a_docstring(name):
    public = getattr(mhtml, name)
    members = [one for own, one in vars(public).items() if not own.startswith("_") and not isinstance(one, dict)]
    assert all(inspect.getdoc(one) for one in [public, *members])


def test_the_stubs_agree_with_the_module():
    done = subprocess.run([sys.executable, "-m", "mypy.stubtest", "mhtml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
