import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chainmark import ChainmarkError
from chainmark.generator.files import is_guessed, to_text

WESTERN = ["José", "Zoë", "Núñez", "Søren", "Åsa", "O’Marrow", "Gößling", "Éloïse", "Ada", "×0.5", "½"]
OTHERS = ["−0.5", "≈0.3", "⅔", "λ=1", "Łukasz", "Jiří", "Анна", "李明", "🙂", "+AOk-", "~{ab~}", "\x1a"]


def tables(words):
    return st.lists(st.lists(st.sampled_from(words), min_size=1, max_size=3).map(",".join), min_size=1).map("\n".join)


@given(tables(WESTERN + OTHERS), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_misread(text, encoding):
    data = text.encode(encoding)
    assert (to_text(data, "file"), is_guessed(data)) == (text, False)


@given(tables(WESTERN))
def test_western_windows_is_read_and_known_to_be_a_guess(text):
    data = text.encode("cp1252")
    assert (to_text(data, "file"), is_guessed(data)) == (text, not text.isascii())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_the_only_accent_may_come_last_in_a_long_file(encoding):
    text = "Ada Example\n" * 30_000 + "José"
    assert to_text(text.encode(encoding), "file") == text


def test_reading_unicode_takes_little_memory():
    script = """
import tracemalloc, chardet
from chainmark.generator.files import to_text
tracemalloc.start()
for encoding in ("utf-8", "utf-16"):
    to_text("Ada Example".encode(encoding), "file"), to_text("José".encode(encoding), "file")
print(tracemalloc.get_traced_memory()[1])
"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 2_000_000


def test_an_empty_file_is_text():
    assert to_text(b"", "file") == ""


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7\n%\xe2\xe3", b"Ada\0Bao\0Example Sample"]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(ChainmarkError, match=r"file: .* save it as UTF-8"):
        to_text(data, "file")
