"""The grammar of each language, one to a file. With its catalogue, a file here is all it takes to add a language."""

from importlib import import_module
from pkgutil import iter_modules

from chainmark.grader.text.grammar import Grammar

GRAMMARS: dict[str, Grammar] = {
    member.code: member()
    for module in iter_modules(__path__)
    for member in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(member, type) and issubclass(member, Grammar) and member is not Grammar
}
