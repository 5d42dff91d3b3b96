"""One Jinja environment for each format. Undefined names are errors, and text is escaped unless it is ours."""

import base64
import html
import json
import re
import textwrap
import tomllib
import traceback
from collections.abc import Callable, Hashable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from textwrap import shorten
from typing import Any

import jinja2
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from msgspec import Struct

from chainmark.generator.render import geometry, margin, mathml, tex, typesetting
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.marking.marks import Policy
from chainmark.grader.text.document import Diagram, Grid, Maths, Paragraph, width
from chainmark.grader.text.language import ENGLISH, Language

TEMPLATES = Path(str(files("chainmark.templates") / "reasons.toml")).parent


_PIECES_AT_ONCE = 64  # a template yields very short ones, which are slow to write one by one
_LONGEST_NAME = 60
SCRIPT_MESSAGE = re.compile(r'\bmessage\(("[^"\n]*")\)')


class Dialect(Struct, frozen=True):
    text: Callable[[str], str]
    inline: Callable[[Maths], str]
    display: Callable[[Maths], str]
    fitted: str = "{}"
    """Wraps mathematics that is too wide to stand inside a sentence."""
    delimiters: tuple[str, ...] = ("{%", "%}", "{{", "}}", "{#", "#}")


def _mathjax(maths: Maths) -> str:
    return html.escape(tex.write(maths, lambda words: "".join(c for c in words if c not in "\\{}$")), quote=False)


def _lms_text(words: str) -> str:
    """Keep an LMS from taking text for a Moodle blank, a Canvas blank or MathJax. A word joiner is invisible."""
    safe = re.sub(r"\\(?=[(\[])|\$(?=\$)", r"\g<0>&#8288;", html.escape(words))
    return safe.replace("{", "&#123;").replace("[", "&#91;")


_ANGLED = ("<%", "%>", "<<", ">>", "<#", "#>")
_DIALECTS = {
    "html": Dialect(
        html.escape,
        lambda maths: f"<math>{mathml.write(maths)}</math>",
        lambda maths: f'<math display="block">{mathml.write(maths)}</math>',
        '<span class="display" tabindex="0">{}</span>',
    ),
    "qti": Dialect(
        html.escape,
        lambda maths: f'<math xmlns="{mathml.NAMESPACE}">{mathml.write(maths)}</math>',
        lambda maths: f'<math xmlns="{mathml.NAMESPACE}" display="block">{mathml.write(maths)}</math>',
    ),
    "mathjax": Dialect(
        _lms_text, lambda maths: rf"\({_mathjax(maths)}\)", lambda maths: rf"\(\displaystyle {_mathjax(maths)}\)"
    ),
    "latex": Dialect(tex.text, lambda maths: f"${tex.write(maths)}$", tex.write, r"\fit{{{}}}", _ANGLED),
    "typst": Dialect(typesetting.text, typesetting.inline, typesetting.write, "#fit[{}];", _ANGLED),
}


@cache
def reasons() -> dict[str, dict[str, str]]:
    """Return, for each reason code, its short `name` and the `advice` that a student is given."""
    return tomllib.loads((TEMPLATES / "reasons.toml").read_text(encoding="utf-8"))


def advice(reason: str, language: Language, policy: Policy) -> str:
    return policy.own_advice(reason) or language.lookup(reasons()[reason]["advice"])


def reason_name(reason: str, policy: Policy) -> str:
    """Name a reason for the teacher. An author's own slip goes by the start of its advice."""
    own = policy.own_advice(reason)
    return shorten(own, _LONGEST_NAME, placeholder="…") if own else reasons()[reason]["name"]


def _translated_script(source: str, language: Language) -> str:
    """Put its translation in place of each `message("...")` in a script."""
    return SCRIPT_MESSAGE.sub(lambda found: htmlsafe_json_dumps(language.lookup(json.loads(found[1]))), source)


@cache
def _maths_font() -> Markup:
    return Markup(base64.b64encode((TEMPLATES / "fonts" / "maths.woff2").read_bytes()).decode("ascii"))


def _filters(dialect: Dialect, language: Language) -> dict[str, Callable[..., Any]]:
    text = lru_cache(maxsize=1024)(dialect.text)

    @lru_cache(maxsize=1024)
    def in_sentence(maths: Maths) -> str:
        source = dialect.inline(maths)
        large = any(isinstance(item, Grid) and len(item.rows[0]) > 3 for item in maths.items)
        return dialect.fitted.format(source) if large and width(maths) > 60 else source

    @lru_cache(maxsize=4096)
    def words(paragraph: Paragraph) -> Markup:
        written, run = [], ""
        for inline in paragraph.inlines:
            if isinstance(inline, str):
                run += inline
                continue
            if run:
                written.append(text(run))
                run = ""
            written.append(in_sentence(inline))
        if run:
            written.append(text(run))
        return Markup("".join(written))

    @lru_cache(maxsize=2048)
    def once(argument: Hashable, macro: Callable[[Any], Markup]) -> Markup:
        """Call a macro only the first time that it meets an argument."""
        return macro(argument)

    return {
        "words": words,
        "maths": lru_cache(maxsize=1024)(lambda maths: Markup(dialect.inline(maths))),
        "display": lru_cache(maxsize=4096)(lambda maths: Markup(dialect.display(maths))),
        "once": once,
        "wrap": lambda text, longest=18: [line for run in text.splitlines() for line in textwrap.wrap(run, longest)],
        "pieces": lambda label: re.findall(r"([a-z])|([^a-z]+)", label),
        "cdata": lambda text: Markup(f"<![CDATA[{text.replace(']]>', ']]&gt;')}]]>"),
        "block_type": lambda block: type(block).__name__.lower(),
        "geometry": geometry.lay_out,
        "described": lambda diagram: geometry.describe(diagram, language),
        "parted": margin.parted,
        "margin": margin.beside_step,
        "answer_margin": margin.beside_answer,
        "note": lambda point: margin.note(point, language),
        "mark": lambda mark: f"{mark:g}",
        "marks": lru_cache(typed=True)(lambda marks: language.phrase_for(marks, "{n} mark", "{n} marks", n=marks)),
        "reason": lambda code: reasons()[code],
        "reason_name": reason_name,
    }


@lru_cache(maxsize=16)
def environment(name: str, overrides: Path | None, language: Language) -> jinja2.Environment:
    """Return the environment of a dialect. Templates in `overrides` replace ours, and run in a sandbox."""
    dialect = _DIALECTS[name]
    make: type[jinja2.Environment] = jinja2.Environment
    if overrides:
        from jinja2.sandbox import SandboxedEnvironment as make

    @lru_cache(maxsize=1024)
    def escaped(text: str) -> Markup:
        return Markup(dialect.text(text))

    def escape(value: object) -> object:
        return escaped(value) if type(value) is str else value

    marks = (f"{what}_{end}_string" for what in ("block", "variable", "comment") for end in ("start", "end"))
    delimiters: dict[str, Any] = dict(zip(marks, dialect.delimiters, strict=True))
    made = make(
        **delimiters,
        loader=jinja2.FileSystemLoader([overrides, TEMPLATES] if overrides else TEMPLATES, encoding="utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        finalize=None if dialect.text is html.escape else escape,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=bool(overrides),
        bytecode_cache=None if overrides else jinja2.FileSystemBytecodeCache(pattern=f"chainmark-{name}-%s.cache"),
    )
    made.filters.update(_filters(dialect, language))
    made.tests["wide"] = lambda maths: width(maths) > 72
    made.tests["brief"] = lambda paragraph: sum(map(width, paragraph.inlines)) <= 44

    def asset(path: str) -> Markup:
        """Return a style sheet or a script, to be written into the page."""
        assert made.loader is not None
        source = made.loader.get_source(made, path)[0]
        return Markup(_translated_script(source, language) if path.endswith(".js") else source)

    made.globals.update(maths_font=_maths_font, zip=zip, asset=asset if overrides else cache(asset))
    made.globals.update(language=language.code, phrase=lru_cache(maxsize=256)(language.phrase))
    made.globals.update(points_key=margin.points_key(language))
    return made


def generate(
    dialect: str, template: str, overrides: Path | None = None, /, *, language: Language = ENGLISH, **values: Any
) -> Iterator[str]:
    """Yield each scrap of a template's text as soon as it is rendered."""
    try:
        yield from environment(dialect, overrides, language).get_template(template).generate(**values)
    except (jinja2.TemplateError, UnicodeDecodeError) as error:
        if overrides is None:
            raise
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
        where = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else template
        raise ChainmarkError(
            f"{where}: {error}; mend this template of yours, or remove it to use the built-in one"
        ) from None


def stream(
    dialect: str, template: str, overrides: Path | None = None, /, *, language: Language = ENGLISH, **values: Any
) -> Iterator[str]:
    """Yield a rendered template piece by piece, so that a large class never sits in memory."""
    pieces = generate(dialect, template, overrides, language=language, **values)
    while run := list(islice(pieces, _PIECES_AT_ONCE)):
        yield "".join(run)


def render(
    dialect: str, template: str, overrides: Path | None = None, /, *, language: Language = ENGLISH, **values: Any
) -> str:
    return "".join(stream(dialect, template, overrides, language=language, **values))


def svg(diagram: Diagram, language: Language) -> str:
    """Return a diagram as a picture of its own."""
    macros: Any = environment("html", None, language).get_template("html/diagram.svg.j2").module
    return str(macros.diagram(diagram)).strip()
