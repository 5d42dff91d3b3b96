"""What one sheet's part asks about, in a few symbols, for a teacher who must check the method."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import fields

from chainmark.generator.render.answer_cells import separator
from chainmark.grader.parts.flows import net_flow
from chainmark.grader.parts.kind import Kind
from chainmark.grader.text import notation
from chainmark.grader.text.document import Indexed, Inline, Maths, Paragraph, plain
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story


def _options(kind: Kind) -> dict[str, Any]:
    values = {each.encode_name: getattr(kind, each.name) for each in fields(kind)}
    return {name: values[name] for name in kind.options if values[name] is not None}


def _states(options: dict[str, Any], story: Story) -> str:
    states = options.get("path") or [options[name] for name in ("of", "from", "to") if name in options]
    return " → ".join(story.states[state] for state in states)


def _steps(options: dict[str, Any], language: Language) -> str:
    if "gap" in options:
        return f"n = {options['steps']}{separator(language)}{options['steps'] + options['gap']}"
    return f"n = {options['steps']}" if "steps" in options else ""


def _quantity(options: dict[str, Any], language: Language) -> Inline:
    for name, sign in (("above", ">"), ("below", "<")):
        if name in options:
            return f"{sign} {language.decimal(plain(notation.exact(options[name])))}"
    if "which" in options:
        return Maths((Indexed("λ", str(options["which"])),))
    if flow := net_flow(options.get("arrivals", ()), options.get("departures", ())):
        return f"+ ({separator(language).join(map(str, flow))})"
    return ""


def _written(details: Sequence[Inline], language: Language) -> Paragraph:
    inlines: list[Inline] = []
    for detail in filter(None, details):
        if inlines:
            inlines.append(separator(language))
        inlines.append(detail)
    return Paragraph(tuple(inlines))


def what_differs(parts: Sequence[tuple[Kind, Story]]) -> list[Paragraph]:
    """For one part as each variant has it, write just those details that are not the same in all of them."""
    language = parts[0][1].language
    details = {}
    for kind, story in set(parts):
        options = _options(kind.bare)
        details[kind, story] = (_states(options, story), _steps(options, language), _quantity(options, language))
    varying = [place for place, values in enumerate(zip(*details.values(), strict=True)) if len(set(values)) > 1]
    written = {part: _written([own[place] for place in varying], language) for part, own in details.items()}
    return [written[part] for part in parts]
