"""What each sort of answer must earn. It is written from the rules and published markschemes, not from the kinds."""

from enum import StrEnum


class Earns(StrEnum):
    EVERY_POINT = "every point"
    ALL_BUT_THE_LAST = "all but the last A"
    METHOD = "at least the first M, and not the last A"
    METHOD_FROM_THREE = "at least the first M if there are three marks or more, and not the last A"
    OPEN = "anything but the last A"
    ONE_LOST = "one mark lost"
    ONE_OR_HALF_LOST = "one mark lost, or half a mark out of one"
    NOTHING = "nothing"


def _each(earns, names):
    return dict.fromkeys(names.split(), earns)


BY_NAME = {
    **_each(Earns.EVERY_POINT, "right followed_through whole_individuals"),
    # OCR MEI FP3 takes one mark of three for too few figures.
    **_each(Earns.ALL_BUT_THE_LAST, "too_few_figures truncated rounded_each_step"),
    "not_exact": Earns.ONE_OR_HALF_LOST,
    # Only the last step is missing.
    **_each(Earns.ALL_BUT_THE_LAST, "unscaled_eigenvector last_before_the_level"),
    # IB AI HL loses one A for one error in a matrix.
    **_each(Earns.ONE_LOST, "one_entry_wrong misread_probability missing_total absorbing_loop_left_out"),
    "eigenvector_sign": Earns.ONE_LOST,
    # OCR MEI FP3 keeps the method marks for a power one too high. IB gives M1 for a power of T, even with no start.
    **_each(Earns.METHOD, "one_step_short one_step_long wrong_start wrong_entry mixed_conventions not_converged"),
    **_each(Earns.METHOD, "probability_for_count count_for_probability did_not_divide"),
    **_each(Earns.METHOD, "joint_for_conditional direction_reversed"),
    # IB gives M1 for any sign of the determinant equation, and for an attempt at either eigenvector.
    **_each(Earns.METHOD, "determinant_from_diagonal determinant_products_added trace_for_determinant eigenvalue_sign"),
    **_each(Earns.METHOD, "entries_reversed order_mismatch eigenvectors_as_rows one_term_wrong"),
    **_each(Earns.METHOD, "staying_left_out states_out_of_order coefficient_miscopied terms_miscollected"),
    **_each(Earns.METHOD, "first_move_left_out reciprocal_not_taken stay_and_leave_swapped"),
    **_each(Earns.METHOD, "unfinished wrong_base inverse_not_taken identity_left_out"),
    # These make the first of two moves of method, and out of two marks the one M is for the second.
    **_each(Earns.METHOD_FROM_THREE, "arrivals_left_out arrivals_added_once arrivals_never_move"),
    **_each(Earns.METHOD_FROM_THREE, "flow_misapplied departures_added"),
    **_each(Earns.METHOD_FROM_THREE, "arrivals_before_the_step assumed_independent second_time_left_out"),
    # Some right work for the wrong question. Neither the rules nor a published scheme says what that is worth.
    **_each(Earns.OPEN, "condition_ignored first_time_left_out waiting_left_out other_eigenvalue"),
    # These answer another question, or take no work.
    **_each(Earns.NOTHING, "start_copied matrix_copied entrywise_power steady_for_state"),
    **_each(Earns.NOTHING, "added_not_multiplied every_path_counted"),
    **_each(Earns.NOTHING, "forward_for_backward first_step_only return_for_passage"),
    **_each(Earns.NOTHING, "summed_the_wrong_way steady_for_transition"),
    **_each(Earns.NOTHING, "diagonal_for_eigenvalues every_eigenvalue_one"),
    **_each(Earns.NOTHING, "wrong_choice unexplained fixed copied"),
}

BY_KIND = {
    # The uniform vector is the same on every sheet, and so are equations that say no more than it does.
    ("steady_state", "mixed_conventions"): Earns.NOTHING,
    ("exact_steady_state", "mixed_conventions"): Earns.NOTHING,
    ("long_run_count", "mixed_conventions"): Earns.NOTHING,
    ("equations", "mixed_conventions"): Earns.NOTHING,
    ("start", "wrong_start"): Earns.NOTHING,
    # Scaling is not the last step here.
    ("long_run_count", "unscaled_eigenvector"): Earns.METHOD,
    ("same_state", "mixed_conventions"): Earns.METHOD_FROM_THREE,
    # Equations of the right form, with the wrong probabilities all through.
    ("absorption_time", "mixed_conventions"): Earns.OPEN,
    ("first_passage", "mixed_conventions"): Earns.OPEN,
    ("parameter_from_steady_state", "mixed_conventions"): Earns.OPEN,
}


def must_earn(ask, name):
    return BY_KIND.get((ask, name)) or BY_NAME[name]


def marks_allowed(earns, points):
    """Return the marks that meet a rule, given the code and the worth of each of the part's points."""
    marks = sum(worth for _, worth in points)
    match earns:
        case Earns.EVERY_POINT:
            return {marks}
        case Earns.NOTHING:
            return {0}
        case Earns.ONE_OR_HALF_LOST if marks == 1:
            return {0.5}
        case Earns.OPEN:
            return set(range(marks))
        case Earns.METHOD_FROM_THREE if marks < 3:
            return set(range(marks))
        case Earns.METHOD | Earns.METHOD_FROM_THREE if marks > 1:
            first = next((place for place, (code, _) in enumerate(points) if code == "M"), 0)
            return set(range(sum(worth for _, worth in points[: first + 1]), marks))
    return {marks - 1}
