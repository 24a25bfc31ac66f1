"""An exception as its author should see it: with their own lines, and no others."""

import linecache
import traceback

FILE = "<your code>"


def remember_source(code: str) -> None:
    """Let tracebacks and `inspect` quote the code, which is in no file."""
    linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE


def own_traceback(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error)
    waiting = [summary]
    while waiting:
        each = waiting.pop()
        each.stack[:] = [frame for frame in each.stack if frame.filename == FILE]
        waiting += filter(None, [each.__cause__, each.__context__, *(each.exceptions or [])])
    return "".join(summary.format())


def in_a_sentence(error: BaseException, who: str) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILE]
    where = f" at line {frames[-1].lineno}, “{frames[-1].line}”" if frames else ""
    reason = f": {str(error)[:300]}" if str(error) else ""
    return f"{who} raised {type(error).__name__}{where}{reason}".rstrip(".") + "."
