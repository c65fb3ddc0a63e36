from tests.clusterer.report.conftest import browser, tab  # noqa: F401
