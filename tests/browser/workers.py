def count_workers(page):
    """Those that the page started. Each Python also starts an echo, which imports nothing."""
    return sum("import" in worker.url for worker in page.workers)
