from tests.pages import require_packages_of


def pytest_collectstart(collector):
    # A live figure's stand-in is HTML that is never committed. nbval still compares a table's text.
    if collector.path.suffix == ".ipynb" and hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_runtest_setup(item):
    if item.path.suffix == ".ipynb":
        require_packages_of(item.path)
