"""`python -m benchmarks.accuracy`."""

from benchmarks.accuracy.methods import command
from namesakes.cli import main

main(command)
