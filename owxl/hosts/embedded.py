"""The Python that xlwings Lite runs: a literal definition of each function and script, and owxl itself."""

import base64
import bz2
from functools import cache
from importlib.metadata import version

from owxl.cells import Signature, signatures
from owxl.hosts.carried import LIBRARIES, files_for, scripts

_BETWEEN_FILES = b"\0next\0"
_LINE = 1000
_MAIN = '''\
"""owxl {version} for xlwings Lite. To renew it, run owxl upgrade on this workbook."""

import base64
import bz2
import sys
import tempfile
from pathlib import Path

# owxl's files, compressed. They are unpacked into Pyodide's memory, not onto your disk.
FILES = """
{files}
"""


def unpack():
    folder = tempfile.mkdtemp()
    pieces = bz2.decompress(base64.b64decode(FILES)).split({between})
    for name, content in zip(pieces[::2], pieces[1::2]):
        path = Path(folder, name.decode())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    sys.path.insert(0, folder)


# Lite runs this file several times in one Python. A second copy of owxl would mix with the first.
if "owxl" not in sys.modules:
    unpack()

{definitions}

calculate_when_ready()
'''
_IMPORTS = """\
import xlwings as xw
from xlwings import func, script

from owxl.hosts.lite_cells import calculate_when_ready, cell
"""
_SCRIPT = '''
@script(name={title!r})
async def owxl_{key}(book: xw.BookAsync, answers: str = ""):
    """{help}"""
    from owxl.hosts.lite_menu import run

    await run({key!r}, book, answers)
'''


def requirements() -> str:
    """What Lite itself needs, then owxl's libraries."""
    lines = f"xlwings=={version('xlwings')}", "python-dotenv", "pyodide-http", "black", *LIBRARIES
    return "".join(f"{line}\n" for line in lines)


def definitions() -> str:
    """Lite reads the text for some of these, so none is made in a loop."""
    menu = (_SCRIPT.format(**command._asdict()) for command in scripts())
    return "".join([_IMPORTS, *menu, *map(_function, signatures())])


def _function(signature: Signature) -> str:
    parameters = ", ".join(each.name + "=None" * each.optional for each in signature.arguments)
    return f"\n@func\n@cell\ndef {signature.name}({parameters}): ...\n"


@cache
def main_py(*kinds: str) -> str:
    """For a workbook of one of these kinds."""
    pieces = (piece for name, content in files_for(kinds).items() for piece in (name.encode(), content))
    # bz2 is the tightest format that every Pyodide has built in. Base 85 would be decoded by slow Python.
    packed = base64.b64encode(bz2.compress(_BETWEEN_FILES.join(pieces))).decode()
    return _MAIN.format(
        version=version("owxl"),
        files="\n".join(packed[start : start + _LINE] for start in range(0, len(packed), _LINE)),
        between=_BETWEEN_FILES,
        definitions=definitions(),
    )
