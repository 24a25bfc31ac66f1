# Busy, with no progress and no output, for longer than a dead worker is given.
SILENT = """import time
end = time.monotonic() + 7
while time.monotonic() < end:
    pass
print("Awake")"""


def count_workers(page):
    """Those that the page started. Each Python also starts an echo, which imports nothing."""
    return sum("import" in worker.url for worker in page.workers)
