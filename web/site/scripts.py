"""The page's modules as one script, since each further request delays the start."""

import re
from graphlib import TopologicalSorter

from web.site.modules import PAGE

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def joined_script() -> bytes:
    """Each module follows those that it imports. They share a scope, so their names must differ."""
    files = sorted(file for file in PAGE.glob("*.js") if file.name != "worker.js")
    texts = {file.name: file.read_text(encoding="utf-8") for file in files}
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in texts.items()})
    whole = "\n".join(texts[name] for name in order.static_order())
    return _EXPORT.sub("", _IMPORT.sub("", whole)).encode()
