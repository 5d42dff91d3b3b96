"""The working that leads from the first matrix to the second."""

from typing import Any

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import Fact, StateAt
from chainmark.grader.parts.stepping_working import state_briefly
from chainmark.grader.text.document import Block


def up_to_the_change(facts: Facts) -> list[Block]:
    assert facts.second
    story, n = facts.story, facts.second.after
    if not n:
        return [story.say("The second model has the same start, so $u_0 = s_0$.")]
    onward = story.say("The second matrix takes over from here, so $u_0 = s_{n}$.", n=n)
    return [*state_briefly(facts, n), onward]


def found_at_the_change(facts: Facts) -> list[Fact[Any]]:
    assert facts.second
    return [StateAt(facts.second.after)] if facts.second.after else []
