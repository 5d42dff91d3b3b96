"""A class taught in Spanish or French, from the sheets to the feedback."""

import html
import re
import zipfile
from functools import cache
from pathlib import Path

import catalogues
import pytest
from support import ROBIN, bank, new, pdf_pages, read, read_rows, run, write_rows

import chainmark

in_each = pytest.mark.parametrize("code", catalogues.TRANSLATED)
STUDENTS = ["Inés Ejemplo", "Noé Exemple"]


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.casefold()))


@cache
def english_only(code):
    """Return the words of the English messages and banks that no translation has."""
    english, own = "", ""
    for message in catalogues.catalogue(code):
        if message.id:
            english += f" {message.id}"
            own += f" {message.string}"
    for name in set(chainmark.bank_names()) - {"all"}:
        english += " ".join(question_text(chainmark.load_bank(name)))
        own += " ".join(question_text(chainmark.load_bank(name, code)))
    return words(english) - words(re.sub(r"\{\w+\}", " ", own)) - {"det"}


def question_text(loaded):
    for question in loaded.questions:
        yield question.title
        yield from question.source["states"]
        for key in ("context", "subject", "step", "later", "initially"):
            yield question.source.get(key, "")
        yield from question.source.get("phrases", {}).values()
        yield from (re.sub(r"\{.*?\}", " ", prose.text) for prose in question.own_sentences)
        for setting in question.source.get("contexts", []):
            yield setting if isinstance(setting, str) else re.sub(r"'\w+':", " ", str(setting))
    yield from (loaded.title, loaded.instructions)


def shown(page):
    """Return what a page shows or says aloud."""
    page = re.sub(r"(?s)<(script|style)\b.*?</\1>", " ", page)
    spoken = re.findall(r'(?:aria-label|alt|placeholder|title)="([^"]*)"', page)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))


def mark_key_and_nonsense():
    header, keys, _ = read_rows("work/teacher/key.csv")
    keys = [key.replace(".", ",") for key in keys]
    wrong = [STUDENTS[1], *(["0,123", "", "?"] * len(header))[: len(header) - 1]]
    return chainmark.mark("work", write_rows("answers.csv", [header, keys, wrong]))


@in_each
def test_nothing_that_a_student_reads_is_in_english(code):
    Path("class.txt").write_text("\n".join(STUDENTS), encoding="utf-8")
    run("new", "all", "--language", code, "--students", "class.txt", "--seed", 1, "--out", "work", "--format", "html")
    right, _ = mark_key_and_nonsense().scripts
    assert all(part.mark.outcome == "correct" or part.mark.reason == "drawn" for part in right.parts)
    pages = [*Path("work/handout").glob("*.html"), Path("work/teacher/solutions.html")]
    pages += Path("work/results/feedback").glob("*.html")
    assert len(pages) == 5
    for page in pages:
        assert f'<html lang="{code}"' in read(page)
        assert not words(shown(read(page))) & english_only(code), page
        assert not re.search(r"\d\.\d", shown(read(page))), page


@in_each
def test_printed_pages_have_no_english_and_no_decimal_point(code):
    new("exam-short", STUDENTS, language=code, formats=["pdf"])
    mark_key_and_nonsense()
    for name in ("handout/worksheet.pdf", "teacher/solutions.pdf", "results/feedback.pdf"):
        text = " ".join(pdf_pages(f"work/{name}"))
        assert not {word for word in words(text) & english_only(code) if len(word) > 3}, name
        assert re.search(r"\b0,\d", text) and not re.search(r"\d\.\d", text), name


@in_each
@pytest.mark.parametrize("to", ["moodle", "canvas", "qti21"])
def test_a_quiz_has_no_english(code, to):
    out = "quiz.xml" if to == "moodle" else "quiz.zip"
    chainmark.export("all", to, out, versions=1, seed=1, language=code)
    if to == "moodle":
        texts = re.findall(r"(?s)<(questiontext|generalfeedback)\b.*?>(.*?)</\1>", read(out))
        texts = [re.sub(r"\{\d+:[A-Z_]+:", " ", text) for _, text in texts]
    else:
        with zipfile.ZipFile(out) as package:
            files = [package.read(name).decode() for name in package.namelist() if name.endswith(".xml")]
        texts = [text for file in files for _, text in re.findall(r"(?s)<(mattext|itemBody)\b.*?>(.*?)</\1>", file)]
    assert len(texts) > 30
    text = shown(html.unescape(" ".join(texts)).replace("<![CDATA[", ""))
    assert not words(re.sub(r"\\[a-zA-Z]+(?:\{\w*matrix\})?", " ", text)) & english_only(code)


@pytest.mark.parametrize(("code", "yes", "no"), [("es", "Sí", "No"), ("fr", "Oui", "Non")])
def test_a_languages_own_answers_are_marked(code, yes, no):
    question = ROBIN + ", parts: [regular, periodic, {ask: steady_state, of: Feeder}]"
    new(bank(question, top=f"language: {code}"), STUDENTS)
    rows = [["student", "1a", "1b", "1c"], [STUDENTS[0], yes, no, "0,667"], [STUDENTS[1], no, yes, "0,25"]]
    right, wrong = chainmark.mark("work", write_rows("answers.csv", rows, delimiter=";")).scripts
    assert [part.mark.outcome for part in right.parts] == ["correct"] * 3
    assert (wrong.earned, wrong.status) == (0, "final")


@in_each
def test_a_newcomer_and_a_resit_get_the_language_of_the_class(code):
    new("quick-quiz", STUDENTS, language=code)
    chainmark.add("work", ["Zoé Tardía"])
    chainmark.add("work", STUDENTS[:1], resit=True)
    text = shown(read("work/handout/worksheet.html"))
    assert "Zoé Tardía" in text and not words(text) & english_only(code)
