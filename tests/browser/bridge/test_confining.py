from pyml.serving import Handler

# In place of Python, which would have lost `fetch` before the browser was asked.
ASK = """async ([address, students]) => {
    const source = `export const main = () =>
        Promise.allSettled([fetch("${address}fetched"), import("${address}imported")]);`;
    const [worker, none] = [new TextEncoder().encode(source).buffer, new ArrayBuffer(0)];
    const wheels = students ? {} : undefined;
    await startPython({ worker, wasm: none, stdlib: none, packages: [], wheels });
}"""


def test_the_browser_keeps_a_students_worker_from_other_sites(bridge, host, tmp_path):
    asked = []

    class OtherSite(Handler):
        def send_head(self):
            asked.append(self.path)
            return super().send_head()

    address = host(tmp_path, OtherSite)
    bridge.evaluate(ASK, [address, False])
    assert sorted(asked) == ["/fetched", "/imported"]
    asked.clear()
    bridge.evaluate(ASK, [address, True])
    assert asked == []
