"""Every message has a translation in every language, and each translation fits its message."""

import re
from collections import Counter

import catalogues
import pytest

from chainmark.grader.text.markup import paragraph

MESSAGES = {message.id for message in catalogues.messages() if message.id}
# Words, not sentences, that some language spells as English does.
MAY_BE_THE_SAME = re.compile(r"(?:\{\w+\}|[\W\d]|No|Solutions|Question|Version|Page)*")


def misfits(english, translation):
    """Return the ways in which a translation does not fit."""
    if not translation:
        return ["it is missing"]
    found = []
    slots = [set(re.findall(r"\{([a-z_]+)\}", re.sub(r"\\text\{\w+\}", "", text))) for text in (english, translation)]
    if slots[0] != slots[1]:
        found.append("its slots differ")
    if Counter(re.findall(r"\$[^$]*\$", english)) != Counter(re.findall(r"\$[^$]*\$", translation)):
        found.append("its mathematics differs")
    if english[-1] in ".?:" and translation[-1] != english[-1]:
        found.append("it ends differently")
    if re.search(r"\d\.\d", re.sub(r"\$[^$]*\$", "", translation)):
        found.append("it has a decimal point")
    if translation == english and not MAY_BE_THE_SAME.fullmatch(english):
        found.append("it is still in English")
    paragraph(translation, **dict.fromkeys(slots[1], "0"))
    return found


@pytest.mark.parametrize("code", catalogues.TRANSLATED)
def test_a_catalogue_translates_just_the_messages_in_use_and_each_translation_fits(code):
    catalogue = [message for message in catalogues.catalogue(code) if message.id]
    assert {message.id for message in catalogue} == MESSAGES, "run python tools/catalogues.py"
    faults = {}
    for message in catalogue:
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else [(message.id, message.string)]
        faults |= {english: found for english, translation in pairs if (found := misfits(english, translation))}
    assert not faults


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("", "it is missing"),
        ("Halle $T^{n}$ para {estado}.", "its slots differ"),
        ("Halle $P^{n}$ para {state}.", "its mathematics differs"),
        ("Halle $T^{n}$ para {state}", "it ends differently"),
        ("Halle $T^{n}$ para {state}, con 0.5.", "it has a decimal point"),
        ("Find $T^{n}$ for {state}.", "it is still in English"),
    ],
)
def test_a_translation_that_does_not_fit_is_caught(translation, fault):
    assert misfits("Find $T^{n}$ for {state}.", translation) == [fault]
    assert not misfits("Find $T^{n}$ for {state}.", "Para {state}, halle $T^{n}$.")


@pytest.mark.parametrize(
    "call", ['story.say("Find " + what)', 'language.phrase(f"Find {what}")', "story.say(sentence)"]
)
def test_a_message_built_from_pieces_is_refused(call):
    with pytest.raises(ValueError, match="written out whole"):
        list(catalogues.in_python(call))
