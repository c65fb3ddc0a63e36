import pytest

on_both_databases = pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)
