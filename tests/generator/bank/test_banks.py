import jsonschema
import pytest
import yaml
from support import ROBIN, ROOT, bank, read, run, write

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.variants.selection import select

GOOD = """title: Café chains
questions:
  - states: [On, Off]
    transitions:
      On: {On: 0.6, Off: 0.4}
      Off: {On: 0.2..0.45, Off: rest}
    start: On
    parts:
      - {ask: state, steps: 2}
"""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Off: 0.4", "Off: 0.35", r'5: probabilities leaving "On" sum to 0.95; they must sum to 1'),
        ("start:", "strat:", r'7: unknown key "strat"; did you mean "start"\?'),
        ("start: On", "start: On\n    start: Off", r'8: "start" is given twice \(also on line 7\)'),
        ("start: On", "start: Of", r'7: "Of" is not one of the states; did you mean "Off"\?'),
        ("ask: state", "ask: staet", r'9: .*did you mean "state"\?'),
        ("steps: 2", "steps: 10001", r"9: .*limit of 10,000"),
        ("steps: 2", "steps: 5..2", r"9: .*runs backwards"),
        ("steps: 2", "steps: 2, tolerance: close", r"9: .*write 3 sf"),
        ("steps: 2", r"steps: 2, prompt: '$\input{x}$'", r'9: "\\input" is not understood'),
        ("steps: 2", "steps: 2..4, prompt: Find the state.", r"9: .*differs between students.*\{steps\}"),
        ("steps: 2", "steps: 2, prompt: 'Find {stepz}.'", r"9: .*\{stepz\}"),
        ("Café chains", "Test #1", r"1: .*put this text in quotes"),
        ("{ask: state, steps: 2}", "{ask: state, steps: 2}\n      - missing", r"10: .*put it first"),
        ("0.2..0.45", "20", r"6: 20 is not a probability"),
        ("      Off: {On: 0.2..0.45, Off: rest}\n", "", r'4: there are no moves from "Off"'),
        ("[On, Off]", "[On, on]", r"3: .*listed twice"),
        ("[On, Off]", str(list(range(13))), r"3: .*limit of 12"),
        ("[On, Off]", "[On, Off", r"4: this is not valid YAML"),
        ("title: Café chains", "title: !!python/object/apply:os.getcwd []", r"1: text is needed"),
        ("title: Café chains", "title: &a [*a]", r"1: \*a needs an earlier"),
        ("title: Café chains", "title: " + "[" * 30 + "]" * 30, r"1: nested too deeply"),
    ],
    ids=lambda text: text[:24],
)
def test_an_error_gives_file_line_and_remedy(old, new, message):
    with pytest.raises(ChainmarkError, match=f"^bank.yaml:{message}"):
        deal(write("bank.yaml", GOOD.replace(old, new)))


def test_a_choice_of_matrices_too_large_for_a_page_is_refused():
    assert deal(bank("states: [A, B, C, D, E, F], given: words, parts: [which_matrix]"), seed=1).marks == 1
    with pytest.raises(ChainmarkError, match=r"question 1 .*part \(a\).*more than 6 states"):
        deal(bank("states: [A, B, C, D, E, F, G], given: words, parts: [which_matrix]"), seed=1)


def test_a_bank_over_a_megabyte_is_refused_also_after_aliases_expand():
    laughs = "a0: &a0 [ha]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
    for text in (GOOD + "#" * 1_000_000, laughs):
        with pytest.raises(ChainmarkError, match="limit of 1 MB"):
            chainmark.load_bank(write("bank.yaml", text))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GOOD, "utf-8-sig"),
        (GOOD, "utf-16"),
        (GOOD, "cp1252"),
        (GOOD.replace("\n", "\r\n\r\n"), "utf-8"),
        ("# Year 12\n---\n" + GOOD, "utf-8"),
        (GOOD.replace("0.", "0,"), "utf-8"),
        (GOOD.replace("0.6", "60%").replace("[On, Off]", "On; Off"), "utf-8"),
        (
            GOOD.replace("questions", "Questions")
            .replace("state,", "STATE,")
            .replace("rest", "Rest")
            .replace("t: On", "t: on"),
            "utf-8",
        ),
    ],
)
def test_a_bank_as_people_save_it(text, encoding):
    clean, other = deal(parse_bank(GOOD, ""), seed=1), deal(write("bank.yaml", text, encoding), seed=1)
    assert (other.title, other.questions) == ("Café chains", clean.questions)


def test_scalars_stay_text():
    assert bank("states: [On, No, 010, 1e-3, null], parts: [matrix]").questions[0].stories[0].states == (
        "On",
        "No",
        "010",
        "1e-3",
        "null",
    )


def test_plurals_and_articles():
    phrases = "{A: studies late, B: watches TV, C: has lunch, D: never naps}"
    story = (
        bank(f"states: [A, B, C, D], subject: a child, step: century, phrases: {phrases}, parts: [count]")
        .questions[0]
        .stories[0]
    )
    assert story.plural_phrases == ("study late", "watch TV", "have lunch", "never nap")
    assert (story.plural, story.the_subject, story.steps(1), story.steps(2)) == (
        "children",
        "the child",
        "1 century",
        "2 centuries",
    )


@pytest.mark.parametrize("name", chainmark.bank_names())
def test_a_built_in_bank_passes_its_check(name):
    for question, report in zip(chainmark.load_bank(name).questions, chainmark.check(name), strict=True):
        fixed = name == "first-lesson" and question.position in (0, 3)
        assert report.fair == 1 if fixed else report.fair >= 35 and not report.excused
        assert not report.giveaways + report.predictable + report.mismatches + report.unstated
    jsonschema.validate(yaml.safe_load(read(ROOT / f"banks/{name}.yaml")), chainmark.bank_schema())


def test_there_are_thirty_scenarios():
    assert len({story.context for question in chainmark.load_bank("all").questions for story in question.stories}) >= 30


def test_the_schema_rejects_what_the_loader_does():
    for old, new in (("start:", "strat:"), ("steps: 2", "of: On"), ("ask: state", "ask: staet")):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(yaml.safe_load(GOOD.replace(old, new)), chainmark.bank_schema())


def test_check_reports_weaknesses():
    parts = "[matrix, {ask: state, steps: 100}, {ask: probability, of: Hedge, steps: 100}]"
    [report] = chainmark.check(bank(f"{ROBIN}, given: matrix, parts: {parts}"))
    assert (report.fair, report.exhausted) == (1, True)
    assert "part (b): the slip steady_for_state would score" in report.excused
    assert "part (b): one_step_long and one_step_short" in report.alike
    assert "giving the chain as a matrix gives away part (a)" in report.giveaways
    assert "the answer to part (b) holds the answer to part (c)" in report.giveaways


def test_check_fails_on_a_question_with_no_single_answer():
    result = run(
        "check", write("bank.yaml", "questions:\n  - {states: [A, B], matrix: 1 0; 0 1, parts: [steady_state]}")
    )
    assert result.exit_code == 1 and "bank.yaml:2: question 1" in result.stderr and "not unique" in result.stderr


def test_a_fixed_textbook_chain_is_never_refused_as_unfair():
    oz = "states: [R, N, S], matrix: 1/2 1/4 1/4; 1/2 0 1/2; 1/4 1/4 1/2, start: R, parts: [probability]"
    assert chainmark.check(bank(oz))[0].fair


def test_a_chain_that_is_periodic_only_in_part_is_not_asked_about():
    ruin = "states: [A, B, C, D], matrix: 1 1/2 0 0; 0 0 1/2 0; 0 1/2 0 0; 0 0 1/2 1, parts: [periodic]"
    with pytest.raises(ChainmarkError, match="only part of the chain"):
        deal(bank(ruin))


def test_a_limit_is_of_the_entry_just_asked_about():
    variants = deal(bank("states: [A, B], parts: [formula, limit]"), versions=12, seed=1).questions[0].variants
    assert {(first.of, second.of) for first, second in (variant.parts for variant in variants)} == {(0, 0), (1, 1)}


def test_selection_mixes_skills():
    chosen = select(chainmark.load_bank("all"), "seed", ["Eigenvalues", "classifying-chains"], ["medium", "hard"], 4)
    assert len(chosen) == 4 and {question.difficulty for question in chosen} == {"medium", "hard"}
    assert sum("eigenvalues" in question.skills for question in chosen) == 2
    assert len(select(bank(*["states: [A, B], parts: [matrix]"] * 5, top="choose: 2"), "seed")) == 2
