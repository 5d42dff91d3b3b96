"""The pages on which a student practises."""

import secrets

from flask import Blueprint, abort, request

from chainmark import practice
from chainmark.results.feedback import result
from chainmark.web.pages import page

routes = Blueprint("practise", __name__)


def _exercise(position: int, seed: str) -> practice.Exercise:
    return practice.exercise(position, seed) if position < len(practice.questions()) else abort(404)


@routes.get("/practise")
def ask() -> str:
    skills, skill = practice.by_skill(), request.args.get("skill", "")
    if skill not in skills:
        return page("skills", title="Practise", skills=skills)
    position, seed = secrets.choice(skills[skill]).position, secrets.token_hex(6)
    view = practice.exercise(position, seed).view(solved=False)
    return page("practise", title=f"Practise: {skill}", skill=skill, view=view, position=position, seed=seed)


@routes.post("/practise/<int:position>/<seed>")
def check(position: int, seed: str) -> dict[str, object]:
    marks = _exercise(position, seed).mark(request.form)
    results = {name: result("", mark) for name, mark in marks.items()}
    advice = {name: "Not answered yet." if r.outcome == "blank" else r.advice for name, r in results.items()}
    return {
        "parts": {
            name: {
                "outcome": r.outcome,
                "score": "Not read." if r.outcome == "review" else r.score,
                "advice": advice[name],
            }
            for name, r in results.items()
        },
        "attempted": all(mark.outcome != "blank" for mark in marks.values()),
        "right": all(mark.earned == mark.available for mark in marks.values()),
    }


@routes.get("/practise/<int:position>/<seed>")
def solution(position: int, seed: str) -> str:
    exercise = _exercise(position, seed)
    return page("solution", view=exercise.view(solved=True), plot=exercise.plot())
