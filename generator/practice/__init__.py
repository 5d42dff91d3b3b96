"""Practice on a student's own device: exercises, the page that holds them, and the grader that goes with it."""
