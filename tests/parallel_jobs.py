"""A job that a second process can import."""


def run(source, track):
    exec(source, {})
