def pytest_collectstart(collector):
    # A live figure's stand-in is HTML that is never committed. nbval still compares a table's text.
    if collector.path.suffix == ".ipynb" and hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
