"""Reading boxes, with the real model."""

import cv2
import numpy as np
import pytest

from chainmark.intake.scans.handwriting import read_numbers
from chainmark.store.paper import BoxReading


@pytest.mark.parametrize("text", ["0.375", "12", "-0.5", "3/8", "45%"])
def test_printed_digits_are_read(text):
    crop = np.full((120, 240), 255, np.uint8)
    cv2.putText(crop, text, (30, 75), cv2.FONT_HERSHEY_SIMPLEX, 1.3, 0, 2, cv2.LINE_AA)
    assert read_numbers([crop]) == [BoxReading(text)]
