"""Whether the heaps still grow after thousands of edits, across all the page's models."""

import json

from tests.browser.playground import catalogue

COLUMNS = [
    "Edits",
    "WebAssembly heap (MB)",
    "Worker's JavaScript heap (MB)",
    "Page's (MB)",
    "DOM nodes",
]
STEPS = 8

# Each edit moves one of 300 points, and every tenth also changes the model. Half have a view open.
_EDIT = """async ({ models, first, count }) => {
    const place = () => [4 * Math.random() - 2, 4 * Math.random() - 2];
    window.points ??= Array.from({ length: 300 }, place);
    for (let edit = first; edit < first + count; edit++) {
        points[edit % points.length] = place();
        const { name, task } = models[Math.floor(edit / 10) % models.length];
        const data = task === "regression"
            ? { X: points.map(([a]) => [a]), y: points.map(([a, b]) => a * a + b / 4) }
            : { X: points, y: points.map(([a, b]) => (a * b > 0 ? "same" : "opposite")) };
        const panel = edit % 10 < 5 ? { tab: "explain" } : undefined;
        await pyml.setScene({ task, data, model: { name }, panel });
    }
}"""


# Each worker starts with a line that keeps hold of its interpreter's memory.
_KEEP_HEAP = """{
    const line = `{
        const instantiate = WebAssembly.instantiateStreaming;
        WebAssembly.instantiateStreaming = async (source, imports) => {
            const made = await instantiate(source, imports);
            self.heap ??= made.instance.exports.memory ?? imports.env.memory;
            return made;
        };
    }`;
    window.Worker = class extends Worker {
        constructor(address, options) {
            super(address.replace(",", `,${encodeURIComponent(line)}`), options);
        }
    };
}"""


class _Worker:
    """The debugger's line to the stage's worker, which Playwright does not offer."""

    def __init__(self, page, session):
        self.page, self.session, self.replies, attached = page, session, [], []
        session.on("Target.attachedToTarget", lambda event: attached.append(event))
        session.on("Target.receivedMessageFromTarget", self._receive)
        session.send("Target.setAutoAttach", {"autoAttach": True, "waitForDebuggerOnStart": False})
        self.id = next(e["sessionId"] for e in attached if e["targetInfo"]["type"] == "worker")

    def _receive(self, event):
        if "result" in (message := json.loads(event["message"])):
            self.replies.append(message["result"])

    def send(self, method, params=None):
        message = json.dumps({"id": 1, "method": method, "params": params or {}})
        self.session.send("Target.sendMessageToTarget", {"sessionId": self.id, "message": message})
        while not self.replies:
            self.page.wait_for_timeout(10)
        return self.replies.pop()

    def webassembly_bytes(self):
        reply = self.send("Runtime.evaluate", {"expression": "heap.buffer.byteLength"})
        return reply["result"]["value"]


def _script_bytes(debugger):
    for _ in range(2):  # one collection sometimes leaves a megabyte for the next
        debugger.send("HeapProfiler.collectGarbage")
    return debugger.send("Runtime.getHeapUsage")["usedSize"]


def measure(page):
    page.add_init_script(_KEEP_HEAP)
    page.reload()
    page.evaluate("pyml.ready")
    models = [{key: model[key] for key in ("name", "task")} for model in catalogue()["models"]]
    session = page.context.new_cdp_session(page)
    worker = _Worker(page, session)
    edits = 20 * len(models)  # twice through them, so that every reading follows the same models
    for step in range(STEPS):
        page.evaluate(_EDIT, {"models": models, "first": step * edits, "count": edits})
        page.evaluate("pyml.setScene({})")
        page.wait_for_selector("#stage[data-picture=sharp]")
        sizes = worker.webassembly_bytes(), _script_bytes(worker), _script_bytes(session)
        nodes = session.send("Memory.getDOMCounters")["nodes"]
        yield [f"{(step + 1) * edits:,}", *(f"{size / 1e6:.1f}" for size in sizes), f"{nodes:,}"]
