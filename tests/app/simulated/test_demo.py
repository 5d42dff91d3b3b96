"""The demo's scripts on paper, against the same answers typed."""

import subprocess
import sys

import chainmark

WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["cv2", "onnxruntime", "PIL", "pillow_heif", "rapidocr"]))
from chainmark.cli import main
main()
"""


def test_the_demo_marks_paper_as_it_would_typing_and_runs_without_the_extra():
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA, "demo", "--out", "typed"]
    said = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert said.count('pip install ".[paper]"') == 1
    typed = {
        (script.student.label, part.name): part.mark.earned
        for script in chainmark.review("typed").scripts
        for part in script.parts
    }
    _, marked = chainmark.demo("scanned")
    assert any("simulated handwriting" in note for note in marked.notes)
    on_paper = [(script, part) for script in marked.scripts for part in script.parts if part.paper]
    final = [(script, part) for script, part in on_paper if (script, part) not in marked.queue]
    assert len(on_paper) == 3 * 13 and 30 <= len(final) < len(on_paper)
    assert all(part.mark.earned == typed[script.student.label, part.name] for script, part in final)
    assert any(part.mark.earned < part.mark.available for _, part in final)
