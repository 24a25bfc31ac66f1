import pytest

from pyml.serving import Handler

# In place of Python, which would have lost `fetch` before the browser was asked.
ASK = """async ([address, students]) => {
    const source = `export const main = () =>
        Promise.allSettled([fetch("${address}fetched"), import("${address}imported")]);`;
    const [worker, none] = [new TextEncoder().encode(source).buffer, new ArrayBuffer(0)];
    const wheels = students ? {} : undefined;
    await startPython({ worker, wasm: none, stdlib: none, packages: [], wheels });
}"""


@pytest.mark.parametrize("address", ["", "framed.html"], ids=["page", "sandbox"])
def test_the_browser_keeps_a_students_worker_from_other_sites(
    page, bridge_site, address, host, tmp_path
):
    page.goto(bridge_site + address)
    bridge = page.frames[-1]
    asked = []

    class OtherSite(Handler):
        def send_head(self):
            asked.append(self.path)
            return super().send_head()

    other = host(tmp_path, OtherSite)
    bridge.evaluate(ASK, [other, False])
    assert sorted(asked) == ["/fetched", "/imported"]
    asked.clear()
    bridge.evaluate(ASK, [other, True])
    assert asked == []
    # The page still reaches its own site.
    assert bridge.evaluate("fetch('probes.zip').then(({ ok }) => ok)")
    assert bridge.evaluate("import('./index.js?again').then((module) => 'startPython' in module)")
