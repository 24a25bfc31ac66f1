"""Starting Python takes a second or two, so each test follows one theme through several calls."""


def call(page, name, /, **arguments):
    return page.evaluate("([name, args]) => python.call(name, args)", [name, arguments])


def failure_of(page, name, /, **arguments):
    return page.evaluate("([name, args]) => failureOf(python.call(name, args))", [name, arguments])


def test_values_and_typed_arrays_cross_both_ways(running):
    value = {"text": "naïve 学 😀", "nested": [1, 2.5, None, {"yes": True}]}
    assert call(running, "echo", **value) == value

    for dtype in ("Float64", "Float32", "Int32", "Uint8"):
        described, echoed, kept = running.evaluate(
            """async (type) => {
                const array = new window[type]([9, 1, 2, 3, 9]).subarray(1, 4);
                const described = await python.call("describe", { array });
                const { deep } = await python.call("echo", { deep: [array, array.subarray(3)] });
                return [described, deep.map((a) => [a.constructor.name, ...a]), [...array]];
            }""",
            f"{dtype}Array",
        )
        assert described == {"dtype": dtype.lower(), "shape": [3], "sum": 9}
        assert echoed == [[f"{dtype}Array", 1, 2, 3], [f"{dtype}Array"]]
        assert kept == [1, 2, 3]

    expression = "[np.arange(6).reshape(2, 3).T, np.array([True, False]), np.nan, np.int64(7)]"
    assert running.evaluate(
        """async (expression) => (await python.call("evaluate", { expression }))
            .map((item) => ArrayBuffer.isView(item) ? [item.constructor.name, ...item] : item)""",
        expression,
    ) == [["Int32Array", 0, 3, 1, 4, 2, 5], ["Uint8Array", 1, 0], None, 7]


def test_exceptions_reject_the_call_and_leave_python_usable(running):
    error = failure_of(running, "fail", message="Too few rows.")
    assert (error["name"], error["kind"]) == ("PythonError", "ValueError")
    assert error["message"] == "Too few rows."
    assert "raise ValueError(message)" in error["traceback"]
    assert failure_of(running, "recurse")["kind"] == "RecursionError"
    assert failure_of(running, "unheard of")["kind"] == "KeyError"
    assert running.evaluate("""async () => {
        const calls = [
            python.call("echo", { n: 1 }),
            python.call("echo", { n: new Int16Array(1) }),
            python.call("fail", { message: "" }),
            python.call("echo", { n: 2 }),
        ];
        return (await Promise.allSettled(calls)).map((end) => end.value?.n ?? end.reason.name);
    }""") == [1, "TypeError", "PythonError", 2]


def test_progress_arrives_while_python_is_busy_and_terminate_cancels(running):
    shares, errors = running.evaluate("""async () => {
        const shares = [];
        const onProgress = (share) => shares.push(share) === 3 && python.terminate();
        const calls = [python.call("work", { seconds: 600 }, { onProgress }), python.call("echo")];
        const errors = await Promise.all(calls.map(failureOf));
        return [shares, [...errors, await failureOf(python.call("echo"))]];
    }""")
    assert 0 < shares[0] < shares[1] < shares[2] < 1
    assert [error["name"] for error in errors] == ["PythonStopped"] * 3


def test_crashed_python_is_replaced_without_the_network(running):
    assert failure_of(running, "crash")["name"] == "PythonStopped"
    assert failure_of(running, "echo")["name"] == "PythonStopped"
    running.context.set_offline(True)
    running.evaluate("async () => { window.python = await startPython(runtime); }")
    assert call(running, "echo", back=True) == {"back": True}


def test_first_bundles_cover_pyml_and_what_numpy_imports_late(running):
    assert "pyml.lab.views.registry" not in call(running, "import all of pyml")
    failure_of(running, "views.anything")  # The first request of a tab brings the tabs' code.
    assert "pyml.lab.views.registry" in call(running, "import all of pyml")
    expected = {
        "np.linalg.solve([[2, 0], [0, 4]], [2, 2]).tolist()": [1, 0.5],
        "np.percentile([1, 2, 3], 50)": 2,
        "np.unique(['b', 'a', 'b'])": ["a", "b"],
        "np.sort(np.random.default_rng().permutation(3)).tolist()": [0, 1, 2],
        "np.median([1.0, 2.0, 4.0])": 2,
        "np.loadtxt(['1 2']).tolist()": [1, 2],
        "repr(np.eye(1))": "array([[1.]])",
    }
    assert {text: call(running, "evaluate", expression=text) for text in expected} == expected


def test_micropip_and_the_rest_of_the_library_come_with_the_extras(running):
    names = ["micropip", "unittest", "numpy.testing", "xml.etree.ElementTree"]
    for name in names:
        assert failure_of(running, "import", name=name)["kind"] == "ModuleNotFoundError"
    running.evaluate("async () => { python = await startPython(await loadExtras(runtime)); }")
    assert [call(running, "import", name=name) for name in names] == names
    expected = {
        "np.polynomial.legendre.leggauss(1)[1].tolist()": [2],
        "np.fft.rfft([1, 1]).real.tolist()": [2, 0],
        "b'\\x80'.decode('cp1252')": "€",
        "['Examples' in f.__doc__ for f in (np.mean, np.array, np.linalg.solve)]": [True] * 3,
        "'def fit' in __import__('inspect').getsource(__import__('pyml.dummy').dummy)": True,
    }
    assert {text: call(running, "evaluate", expression=text) for text in expected} == expected
