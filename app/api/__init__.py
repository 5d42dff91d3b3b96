"""The jobs that the commands, the web app and the Python API all call."""
