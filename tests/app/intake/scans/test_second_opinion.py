"""The network that judges single glyphs, and how its opinion is weighed against the recogniser's."""

import numpy as np
import pytest
from train_digits import sample, scanned, trained

from chainmark.intake.scans.digit_shapes import CLASSES, digit_chances, features
from chainmark.intake.scans.second_opinion import weighed
from chainmark.simulated.pen import made_up_hand


def likeliest(odds):
    return max(odds, key=odds.get)


def shape(chances):
    return dict.fromkeys(CLASSES, 0.0) | chances


def share(text, votes, *shapes):
    odds = weighed(votes, [shape(chances) for chances in shapes])
    return odds[text] / sum(odds.values())


@pytest.mark.parametrize("digit", "0123456789")
def test_the_weights_know_hands_that_they_were_not_trained_on(digit):
    rng = np.random.default_rng(1)
    read = [likeliest(digit_chances(scanned(made_up_hand(rng)(digit), rng))) for _ in range(20)]
    assert read.count(digit) >= 18


def test_training_learns():
    rng = np.random.default_rng(1)
    labels = np.arange(1300) % 10
    inputs = np.stack([features(sample(CLASSES[label], rng)) for label in labels])
    hidden, hidden_bias, output, output_bias = trained(inputs[:1100], labels[:1100], rng)
    scores = np.maximum(inputs[1100:] @ hidden + hidden_bias, 0) @ output + output_bias
    assert np.mean(scores.argmax(axis=1) == labels[1100:]) > 0.8


def test_a_shape_settles_what_the_recogniser_left_open():
    assert share("0.3", {"0.3": 0.5, "0.8": 0.5}, {"0": 1}, {"3": 0.98, "8": 0.02}) > 0.95


def test_a_shape_corrects_a_usual_mistake_but_only_casts_doubt_on_another():
    assert share("1", {"7": 1}, {"1": 1}) > 0.95
    assert 0.3 < share("8", {"2": 1}, {"8": 1}) < 0.7


def test_two_characters_are_read_in_one_glyph_only_if_it_looks_like_two():
    votes = {"17": 0.5, "7": 0.5}
    assert share("17", votes, {"?": 1}) > 0.9
    assert share("7", votes, {"7": 1}) > 0.9
