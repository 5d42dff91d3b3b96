"""The kinds of part, one to a file. Adding a file here is all it takes to add a kind."""

from importlib import import_module
from pkgutil import iter_modules

from chainmark.grader.parts.kind import Kind

KINDS: dict[str, type[Kind]] = {
    member.ask(): member
    for module in iter_modules(__path__)
    for member in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(member, type) and issubclass(member, Kind) and member.ask() == module.name
}
"""Each kind by the name after `ask:` in a bank, which is also the name of its file."""
