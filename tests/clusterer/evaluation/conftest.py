from tests.in_process import cli  # noqa: F401
