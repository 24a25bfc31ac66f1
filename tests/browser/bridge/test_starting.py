import pytest


def test_progress_counts_the_bytes_of_every_bundle_that_is_not_put_off(bridge, bridge_folder):
    reports = bridge.evaluate("""async () => {
        const reports = [];
        await loadRuntime({ onProgress: (...report) => reports.push(report) });
        return reports;
    }""")
    put_off = ("extras", "tabs")
    bundles = [path for path in bridge_folder.rglob("*.bin") if not path.name.startswith(put_off)]
    size = sum(path.stat().st_size for path in bundles)
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == ([0, size], [size, size])
    assert len(reports) > len(bundles)
    assert size < 10_000_000


def test_shipped_pyml_answers_with_a_traceback_that_names_the_line(bridge):
    error = bridge.evaluate(
        "async () => failureOf((await startPython(await loadRuntime())).call('unheard of'))"
    )
    assert 'pyml/lab/requests.py", line' in error["traceback"]


def test_python_starts_in_a_sandboxed_frame(page, bridge_site):
    page.goto(f"{bridge_site}framed.html")
    assert page.frames[1].evaluate("""async () => {
        const python = await startPython(await loadProbes());
        return [origin, await python.call("evaluate", { expression: "np.arange(4).sum()" })];
    }""") == ["null", 6]


def damage(change):
    return lambda route: route.fulfill(body=change(route.fetch().body()))


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        (lambda route: route.fulfill(status=404), "the server answered with error 404"),
        (lambda route: route.abort(), "Check your connection"),
        (damage(lambda body: body[:-1000]), "incomplete or damaged"),
        (damage(lambda body: body[:5000] + bytes(8) + body[5008:]), "incomplete or damaged"),
        (damage(lambda body: b"<h1>Sign in to the network</h1>"), "incomplete or damaged"),
        (damage(lambda body: b""), "incomplete or damaged"),
    ],
    ids=["missing", "unreachable", "truncated", "corrupt", "another page", "empty"],
)
def test_failed_download_says_why_and_can_be_tried_again(bridge, fault, sentence):
    bridge.route("**/stdlib-*.bin", fault, times=1)
    assert sentence in bridge.evaluate("failureOf(loadRuntime())")["message"]
    assert bridge.evaluate("failureOf(loadRuntime())") is None


def test_missing_webassembly_is_named(bridge):
    error = bridge.evaluate("delete window.WebAssembly, failureOf(loadRuntime())")
    assert "WebAssembly is switched off" in error["message"]


@pytest.mark.parametrize("part", ["worker", "wasm", "stdlib"])
def test_unusable_runtime_is_refused_without_waiting(bridge, part):
    error = bridge.evaluate(
        """async (part) =>
            failureOf(startPython({ ...(await loadProbes()), [part]: new ArrayBuffer(8) }))""",
        part,
    )
    assert error["message"].startswith("Python could not start. Try again")


def test_start_that_hangs_is_given_up(bridge):
    bridge.evaluate("async () => { window.runtime = await loadProbes(); }")
    bridge.clock.install()
    bridge.evaluate("""() => {
        const worker = new TextEncoder().encode("export function main() { for (;;); }").buffer;
        window.outcome = failureOf(startPython({ ...runtime, worker }));
    }""")
    bridge.clock.fast_forward(60_000)
    assert "not ready after 60 seconds" in bridge.evaluate("outcome")["message"]
