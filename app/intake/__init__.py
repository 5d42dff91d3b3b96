"""Gets answers in: from files of every sort to submissions, and from submissions to students."""
