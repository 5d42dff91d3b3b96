"""Sums up a simulation, in Markdown."""

from collections import Counter, defaultdict

from simulation.answers import FIXED, SLIP, SORTS
from simulation.verdicts import FAULTS, Verdict


def _share(some, all_told):
    return f"{some:,} of {all_told:,} ({some / all_told:.1%})"


def _headlines(results):
    verdicts = Counter(result.verdict for result in results)
    slips = [
        result for result in results if result.answer.sort == SLIP and not result.task.is_right(result.answer.value)
    ]
    named = sum(result.mark.reason == result.answer.name for result in slips)
    names = {result.answer.name for result in slips}
    misnamed = sum(result.mark.reason in names - {result.answer.name} for result in slips)
    yield "| | Result |\n|---|---|"
    yield f"| Answers | {len(results):,}, to {len({result.task.ask for result in results})} kinds |"
    yield f"| Right answers marked wrong | {verdicts[Verdict.MARKED_WRONG]:,} |"
    yield f"| Gamed marks | {verdicts[Verdict.GAMED]:,} |"
    yield f"| Part marks that disagree with the table | {verdicts[Verdict.DISAGREES]:,} |"
    yield f"| Sent to review | {_share(verdicts[Verdict.REVIEW], len(results))} |"
    yield f"| Slips named rightly | {_share(named, len(slips))} |"
    yield f"| Slips given another slip's name | {misnamed:,} |"


def _by_sort(results):
    counts = Counter((result.answer.sort, result.verdict) for result in results)
    sound = [verdict for verdict in Verdict if verdict not in FAULTS]
    yield f"| Sort of answer | {' | '.join(sound)} | Faults |"
    yield "|---" * (len(sound) + 2) + "|"
    for sort in SORTS:
        cells = [*(counts[sort, verdict] for verdict in sound), sum(counts[sort, fault] for fault in FAULTS)]
        yield f"| {sort} | {' | '.join(f'{cell:,}' for cell in cells)} |"


def _luckiest(results):
    """An answer that holds a number of most sheets does so by design, so say where fixed answers do best."""
    fixed = [result for result in results if result.answer.sort == FIXED]
    given = Counter(result.task.ask for result in fixed)
    lucky = Counter(result.task.ask for result in fixed if result.verdict is Verdict.CHANCE)
    for ask in sorted(lucky, key=lambda ask: lucky[ask] / given[ask], reverse=True)[:3]:
        yield f"- Fixed answers to `{ask}` earn part marks by chance in {_share(lucky[ask], given[ask])}."


def _faults(results):
    groups = defaultdict(list)
    for result in results:
        if result.verdict in FAULTS:
            groups[result.verdict, result.task.ask, result.answer.name].append(result)
    for (verdict, _, _), group in sorted(groups.items()):
        yield f"- {verdict}: {len(group):,} such as {group[0]}"


def report(results):
    sections = ["\n".join(section(results)) for section in (_headlines, _by_sort, _luckiest, _faults)]
    return "\n\n".join(filter(None, sections))
