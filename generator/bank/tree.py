"""Reads YAML into nodes that know their line. Every scalar stays text, so On, No and 010 mean what they say."""

import re
from collections.abc import Iterable
from typing import Any

import yaml
from msgspec import Struct

from chainmark.generator.files import MEGABYTE, too_large
from chainmark.grader.errors import ChainmarkError, nearest

MAX_BANK = MEGABYTE
_MAX_DEPTH = 20
_LONGEST_REJOINED = 1000
_BRACED_ANSWER = re.compile(r"[\s-]*(?:answer|condition): \{\w+\} ?[-+*/^]")
_CUT_OFF = re.compile(r" #\d")  # as in "Team #1"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Node(Struct):
    where: str
    value: "str | list[Node] | list[tuple[Node, Node]]"
    is_mapping: bool = False
    size: int = 1

    def error(self, problem: str) -> ChainmarkError:
        return ChainmarkError(f"{self.where}: {problem}")

    def text(self) -> str:
        if self.is_mapping and len(pairs := self.pairs("")) == 1 and pairs[0][1].value == "":
            return f"{{{pairs[0][0].text()}}}"  # YAML takes {name} for a mapping
        if not isinstance(self.value, str):
            raise self.error("text is needed here; put it in quotes if it has a colon or starts with { or [")
        return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", self.value).split())

    def items(self) -> "list[Node]":
        """Return the items of a list. Anything else counts as a list of one."""
        return [self] if self.is_mapping or isinstance(self.value, str) else self.value  # type: ignore[return-value]

    def pairs(self, example: str) -> "list[tuple[Node, Node]]":
        if not self.is_mapping:
            raise self.error(f"keys and values are needed here, such as {example}")
        pairs: list[tuple[Node, Node]] = self.value  # type: ignore[assignment]
        seen: dict[str, Node] = {}
        for key, _ in pairs:
            if (first := seen.setdefault(key.text(), key)) is not key:
                raise key.error(
                    f'"{key.text()}" is given twice (also on line {first.where.split(":")[-1]}); remove one'
                )
        shared = [pair for key, node in pairs if key.value == "<<" for n in node.items() for pair in n.pairs(example)]
        return [pair for pair in shared if pair[0].text() not in seen] + [
            pair for pair in pairs if pair[0].value != "<<"
        ]

    def fields(self, valid: Iterable[str], example: str) -> "dict[str, Node]":
        """Return a mapping's values by key, in any letter case. An unknown or repeated key is an error."""
        found: dict[str, Node] = {}
        for key, value in self.pairs(example):
            name = re.sub("[ -]", "_", key.text().lower())
            if name not in valid:
                hint = ""
                if ":" in key.text():
                    hint = "put a space after the colon, or "
                elif value.value == "":
                    hint = "put text that has a comma in quotes, or "
                raise key.error(f'unknown key "{key.text()}"; {hint}{nearest(name, valid)}')
            if name in found:
                raise key.error(f'"{name}" is given twice; remove one')
            # A list or mapping is reported on the line of its key, where the teacher will look for it.
            found[name] = Node(key.where, value.value, value.is_mapping)
        return found

    def plain(self) -> Any:
        if self.is_mapping:
            return {key.text(): value.plain() for key, value in self.pairs("")}
        return self.value if isinstance(self.value, str) else [item.plain() for item in self.items()]


Fields = dict[str, Node]


def _was_split(before: str, key: Node) -> bool:
    """YAML splits {A: 0,6} and {answer: move(A, B)} at the comma, and takes what follows for a key with no value."""
    if not isinstance(key.value, str):
        return False
    in_brackets = before.count("(") > before.count(")") and len(before) < _LONGEST_REJOINED
    return in_brackets or bool(re.fullmatch(r".*\d,\d[\d.%-]*", f"{before},{key.value}"))


def _close(where: str, children: list[Node], is_mapping: bool) -> Node:
    size = 1 + sum(child.size for child in children)
    if not is_mapping:
        return Node(where, children, False, size)
    pairs: list[tuple[Node, Node]] = []
    for key, value in zip(children[::2], children[1::2], strict=True):
        before = pairs[-1][1].value if pairs else None
        if value.value == "" and isinstance(before, str) and _was_split(before, key):
            pairs[-1] = pairs[-1][0], Node(key.where, f"{before},{key.value}")
        else:
            pairs.append((key, value))
    return Node(where, pairs, True, size)


def _where(name: str, event: Any) -> str:
    return f"{name}:{event.start_mark.line + 1}"


def _rest_of_line(lines: list[str], event: Any) -> str:
    end = event.end_mark
    return lines[end.line][end.column : end.column + 9] if end.line < len(lines) else ""


def _build(text: str, name: str) -> list[Node]:
    stack: list[tuple[Any, list[Node]]] = [(None, [])]
    anchors: dict[str, Node] = {}
    lines = text.splitlines()
    for event in yaml.parse(text, Loader=_LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append((event, []))
            if len(stack) > _MAX_DEPTH:
                raise ChainmarkError(f"{_where(name, event)}: nested too deeply; check the brackets")
            continue
        event, children = stack.pop() if isinstance(event, yaml.CollectionEndEvent) else (event, [])
        if not isinstance(event, yaml.NodeEvent):
            continue
        where = _where(name, event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise ChainmarkError(
                    f"{where}: *{event.anchor} needs an earlier &{event.anchor}, or quotes if it is text"
                )
            node = anchors[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            node = Node(where, event.value, size=1 + len(event.value))
            if event.value and not event.style and _CUT_OFF.match(_rest_of_line(lines, event)):
                raise node.error("YAML takes all that follows # as a comment; put this text in quotes to keep it")
        else:
            node = _close(where, children, isinstance(event, yaml.MappingStartEvent))
        if node.size > MAX_BANK:
            raise too_large(f"{where} (with its aliases expanded)", MAX_BANK)
        if event.anchor:
            anchors[event.anchor] = node
        stack[-1][1].append(node)
    return [document for document in stack[0][1] if document.value != ""]


def parse(text: str, name: str) -> Node:
    try:
        documents = _build(text, name)
    except yaml.MarkedYAMLError as error:
        line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(text.splitlines()))
        if _BRACED_ANSWER.match(text.splitlines()[line - 1]):
            raise ChainmarkError(f"{name}:{line}: names in an expression need no braces; take them out") from None
        raise ChainmarkError(
            f"{name}:{line}: this is not valid YAML ({error.problem}); on this line and the one above, check that"
            " indents are spaces, that brackets and quotes are closed, and that text with a colon or a leading"
            " { is in quotes"
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise ChainmarkError(f"{name}:{line}: there is an invisible control character; retype the line") from None
    if len(documents) != 1:
        raise ChainmarkError(f'{name}:1: a bank is one YAML document with a "questions:" list; see "chainmark banks"')
    return documents[0]
