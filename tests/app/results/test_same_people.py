"""Each list is written as "name/id/email/former label", and each person found as their places on the lists."""

from types import SimpleNamespace

import pytest

from chainmark.generator.issue.assignment import Student
from chainmark.results.same_people import Roll, doubts, people_on
from chainmark.roster.names import labelled


def student(text):
    name, number, email, former = (*text.split("/"), "", "", "")[:4]
    return Student(name, number, email, former=(former,) if former else ())


def roll(listed, group="", follows="", ident="any"):
    students = labelled([student(text) for text in listed.split(";")], [])
    return Roll(SimpleNamespace(id=ident, group=group, follows=follows), students)


def found(*rolls):
    people = people_on(rolls)
    places = [
        "".join(str(each.students.index(p.listed[n])) if n in p.listed else "-" for n, each in enumerate(rolls))
        for p in people
    ]
    return " ".join(sorted(places)), bool(list(doubts(people)))


@pytest.mark.parametrize(
    ("lists", "people", "noted"),
    [
        (["Ada Fay;Bao Li", "bao li;Ada Fay;Cy Orr"], "-2 01 10", False),
        (["Zoë O'Marrow", "OMarrow, Zoe"], "00", False),
        (["Zoë Fay;Zoe Fay", "Zoe Fay;Zoë Fay"], "01 10", False),
        (["Ada Fey", "Ada Fay///Ada Fey"], "00", False),
        (["Ada Fey", "Ada Fay"], "-0 0-", False),
        (["Ada Fay/7", "Ada Fay"], "00", False),
        (["Bob Fay/7", "Robert Fay/7"], "00", False),
        (["Ada Fay//a@example.org", "Kit Orr//A@example.org"], "00", False),
        (["Ada Fay/1", "Kit Orr/1"], "-0 0-", True),
        (["Ada Fay/1/home@example.org", "Kit Fay/2/home@example.org"], "-0 0-", True),
        (["Sam Lee/1;Sam Lee/2", "Sam Lee/2;Sam Lee/1"], "01 10", False),
        (["Sam Lee;Sam Lee"], "0 1", False),
        (["Sam Lee;Sam Lee", "Sam Lee;Sam Lee"], "-0 -1 0- 1-", True),
        (["Sam Lee", "Sam Lee", "Sam Lee;Sam Lee"], "--0 --1 -0- 0--", True),
        (["Sam Lee/1", "Sam Lee/2"], "-0 0-", True),
        (["Sam Lee", "Sam Lee/1", "Sam Lee/2"], "--0 -0- 0--", True),
    ],
)
def test_who_is_the_same_person(lists, people, noted):
    assert found(*map(roll, lists)) == (people, noted)


def test_a_follow_up_knows_which_namesake_it_has():
    source = roll("Sam Lee;Sam Lee", ident="source")
    follow_up = Roll(SimpleNamespace(id="next", group="", follows="source"), source.students[1:])
    assert found(source, follow_up) == ("0- 10", False)
    assert found(roll("Sam Lee"), follow_up) == ("-0 0-", True)


def test_a_name_is_not_enough_in_another_class_but_is_in_a_renamed_one():
    first = roll("Sam Lee;Ada Fay;Bao Li", "12A")
    assert found(first, roll("Sam Lee;Kit Orr", "12B")) == ("-0 -1 0- 1- 2-", True)
    assert found(first, roll("Sam Lee;Ada Fay;Kit Orr", "13A")) == ("-2 00 11 2-", False)
