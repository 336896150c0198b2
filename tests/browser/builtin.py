"""Talking to the built-in engine as a script would, through a port of its own on the GM's worker."""

import uuid

#: Run before a page's own scripts. `engineWorker` is the worker that has opened a world, while it lives.
WATCH_WORKERS = """
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.opened && (window.engineWorker = this));
    }
    terminate() {
        if (window.engineWorker === this) window.engineWorker = null;
        super.terminate();
    }
};
"""

_ASK = """async ([world, request]) => {
    const worker = Array.from({ length: frames.length }, (_, at) => frames[at].engineWorker).find(Boolean);
    if (!worker) return null;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(null, [port2]);
    const hello = { id: "hello", type: "hello", protocol: 1, role: "console", world };
    for (const frame of [JSON.stringify(hello), JSON.stringify(request), null]) port1.postMessage(frame);
    return new Promise((resolve) => {
        port1.onmessage = ({ data }) => JSON.parse(data).id === request.id && resolve(JSON.parse(data));
        setTimeout(resolve, 5000, null);
    });
}"""


def ask_builtin(table, kind, **fields):
    """Waits for an engine to run, and asks again if it dies before it answers."""
    request = {"id": uuid.uuid4().hex, "type": kind, **fields}
    reply = table.wait(lambda: table.page.evaluate(_ASK, [table.world, request]))
    assert reply["ok"], reply
    return reply["result"]
