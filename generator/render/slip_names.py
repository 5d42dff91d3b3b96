"""The slips that a markscheme lists, each in a few words for the teacher, in the assignment's language."""

from chainmark.generator.render.engine import advice
from chainmark.grader.marking.marks import Policy
from chainmark.grader.text.language import Language, message

SLIP_NAMES = {
    "one_entry_wrong": message("One entry wrong."),
    "misread_probability": message("One probability misread."),
    "mixed_conventions": message("Rows and columns mixed up."),
    "staying_left_out": message("Staying left out."),
    "absorbing_loop_left_out": message("An absorbing state’s 1 left out."),
    "stay_and_leave_swapped": message("Staying and leaving swapped."),
    "states_out_of_order": message("States out of order."),
    "direction_reversed": message("A move read backwards."),
    "summed_the_wrong_way": message("Summed the wrong way."),
    "did_not_divide": message("Not divided by the coefficient."),
    "terms_miscollected": message("Terms collected wrongly."),
    "coefficient_miscopied": message("One probability miscopied."),
    "one_step_short": message("One step too few."),
    "one_step_long": message("One step too many."),
    "wrong_start": message("The wrong start."),
    "wrong_entry": message("Another state’s value."),
    "entrywise_power": message("Each entry raised to the power."),
    "steady_for_state": message("The steady state instead."),
    "probability_for_count": message("A probability for a number."),
    "count_for_probability": message("A number for a probability."),
    "last_before_the_level": message("The step before the level is passed."),
    "arrivals_left_out": message("Arrivals left out."),
    "arrivals_added_once": message("Arrivals added only once."),
    "arrivals_never_move": message("Arrivals never moved."),
    "arrivals_before_the_step": message("Arrivals added too early."),
    "flow_misapplied": message("Arrivals or departures misapplied."),
    "departures_added": message("Departures added."),
    "inverse_not_taken": message("The inverse not taken."),
    "identity_left_out": message("Q itself inverted."),
    "unfinished": message("A value on the way."),
    "wrong_base": message("A change divided by the wrong value."),
    "added_not_multiplied": message("Added instead of multiplied."),
    "every_path_counted": message("Every path counted."),
    "first_move_left_out": message("The first move left out."),
    "assumed_independent": message("The two times taken as independent."),
    "first_time_left_out": message("The first time left out."),
    "second_time_left_out": message("The second time left out."),
    "joint_for_conditional": message("Not divided by the probability of the condition."),
    "condition_ignored": message("The condition ignored."),
    "unscaled_eigenvector": message("Not scaled to sum to 1."),
    "not_converged": message("Too low a power."),
    "missing_total": message("No equation for the total."),
    "determinant_from_diagonal": message("Only the diagonal multiplied."),
    "determinant_products_added": message("The determinant’s products added."),
    "trace_for_determinant": message("Trace and determinant exchanged."),
    "diagonal_for_eigenvalues": message("The diagonal read off."),
    "eigenvalue_sign": message("An eigenvalue’s sign wrong."),
    "eigenvector_sign": message("A sign wrong in an eigenvector."),
    "entries_reversed": message("The entries reversed."),
    "other_eigenvalue": message("Another eigenvalue’s eigenvector."),
    "order_mismatch": message("P and D in different orders."),
    "eigenvectors_as_rows": message("Eigenvectors as rows."),
    "one_term_wrong": message("One term wrong."),
    "first_step_only": message("The first step only."),
    "return_for_passage": message("The return time instead."),
    "reciprocal_not_taken": message("The reciprocal not taken."),
}


def slip_name(reason: str, language: Language, policy: Policy) -> str:
    """A slip with no short name is described by its advice."""
    return language.lookup(SLIP_NAMES[reason]) if reason in SLIP_NAMES else advice(reason, language, policy)
