"""The browser's connection, against a socket that the test plays by hand and a clock that it winds."""

import pytest

from tests.browser.console import sit_down

STAGE = """async (address) => {
    const { Connection } = await import("/modules/foulee/engine/connection.js");
    window.sockets = [];
    window.WebSocket = class {
        sent = [];
        constructor(url) {
            if (url.includes("forbidden")) throw new DOMException("No.", "SecurityError");
            this.url = url;
            sockets.push((window.socket = this));
        }
        send(frame) { this.sent.push(JSON.parse(frame)); }
        close() { this.isClosed = true; }
        push(message) { this.onmessage({ data: JSON.stringify(message) }); }
        answer(reply) { this.push({ id: this.sent.at(-1).id, ...reply }); }
        welcome(more) {
            this.onopen();
            const state = { seq: 1, settings: {}, clocks: {}, tokens: {}, prompts: [], notices: [] };
            this.answer({ ok: true, result: { ...state, ...more } });
        }
        refuse(error) {
            this.onopen();
            this.answer({ ok: false, error });
        }
    };
    window.address = address;
    window.link = new Connection({ address: () => window.address, hello: () => ({ world: "w" }) });
    window.fates = {};
    window.ask = (id, deadline) => void link.request("move", {}, { id, deadline })
        .then((result) => (fates[id] = result), (error) => (fates[id] = error.code));
    link.start();
}"""


class Stage:
    def __init__(self, page):
        self.page = page

    def start(self, address="bridge.test:1"):
        self.page.evaluate(STAGE, address)
        return self

    def __call__(self, script):
        return self.page.evaluate(script)

    def wait(self, seconds):
        self.page.clock.run_for(int(seconds * 1000))


@pytest.fixture(scope="module")
def sitting(browser, tmp_path_factory):
    with sit_down(browser, tmp_path_factory.mktemp("connection")) as sitting:
        sitting.page.clock.install(time=0)
        sitting.page.clock.pause_at(3600)
        yield sitting


@pytest.fixture
def js(sitting):
    sitting.page.goto(f"{sitting.url}health")
    return Stage(sitting.page)


@pytest.mark.parametrize(
    ("typed", "tried"),
    [
        (" bridge.test:30310 ", "ws://bridge.test:30310/ws"),
        ("ws://bridge.test:1/", "ws://bridge.test:1/ws"),
        ("wss://bridge.test/foulee", "wss://bridge.test/foulee/ws"),
        ("https://bridge.test/ws", "https://bridge.test/ws"),
    ],
)
def test_a_typed_scheme_is_never_rewritten(js, typed, tried):
    assert js.start(typed)("[socket.url, link.status.address]") == [tried, tried]


def test_the_hello_watches_and_its_result_fills_the_mirror_which_updates_then_follow(js):
    js.start()("link.addEventListener('hello', ({ detail }) => (window.secret = detail.secret))")
    js("socket.welcome({ secret: 's', tokens: { a: { name: 'Ana' } }, prompts: [{ id: 'p' }] })")
    hello = js("socket.sent[0]")
    assert (hello["protocol"], hello["watch"], hello["world"], js("secret")) == (1, True, "w", "s")
    assert js("[link.status.state, ...link.mirror.prompts.keys()]") == ["open", "p"]
    js("socket.push({ type: 'update', seq: 2, prompts: { p: null }, tokens: { b: { name: 'Bo' } } })")
    assert js("[link.mirror.seq, link.mirror.prompts.size, ...link.mirror.tokens.keys()]") == [2, 0, "a", "b"]


def test_requests_get_their_result_or_a_coded_error(js):
    js.start()("ask('early')")
    js("socket.welcome(); ask('good'); socket.answer({ ok: true, result: 7 })")
    js("ask('bad'); socket.answer({ ok: false, error: { code: 'stale', message: '' } }); ask('slow', 2000)")
    js.wait(2)
    js("ask('dropped'); link.stop()")
    assert js("fates") == {
        "early": "offline",
        "good": 7,
        "bad": "stale",
        "slow": "timeout",
        "dropped": "offline",
    }


def test_unanswered_requests_are_resent_in_order_with_their_ids_unless_overdue(js):
    js.start()("socket.welcome(); ask('a', Infinity); ask('late', 100); ask('b', 60000); socket.onclose({})")
    js.wait(1)
    js("socket.welcome(); socket.answer({ ok: true, result: 7 })")
    assert js("sockets[1].sent.slice(1).map(({ id }) => id)") == ["a", "b"]
    assert js("fates") == {"late": "timeout", "b": 7}


def test_a_request_is_not_resent_after_sleeping_through_its_deadline(js):
    js.start()("socket.welcome(); ask('a', 5000)")
    js("const now = Date.now(); Date.now = () => now + 60000; link.retryNow(); socket.welcome()")
    assert js("[socket.sent.length, fates]") == [1, {"a": "timeout"}]


def test_heartbeats_are_answered_and_a_silent_bridge_is_left(js):
    js.start()("socket.welcome(); socket.push({ type: 'heartbeat' })")
    assert js("socket.sent.at(-1).type") == "beat"
    js.wait(12)
    js("socket.answer({ ok: true, result: {} })")
    js.wait(12)
    assert js("link.status.state") == "open"
    js.wait(4)
    assert js("[sockets[0].isClosed, sockets.length, link.status.code]") == [True, 2, "timeout"]


def test_retries_never_end_back_off_to_a_cap_and_read_the_address_afresh(js):
    js.start()
    for attempt in range(2, 40):
        js("socket.onclose({})")
        js.wait(4.9)
        assert attempt < 9 or js("sockets.length") < attempt
        while js("link.status.state") == "waiting":
            js.wait(5.1)
        assert js("sockets.length") == attempt
    js("address = 'other.test:2'; socket.onclose({}); dispatchEvent(new Event('online'))")
    assert js("socket.url") == "ws://other.test:2/ws"


def test_a_taken_slot_is_asked_for_again_briskly(js):
    js.start()
    for attempt in range(2, 12):
        js("socket.refuse({ code: 'slot_taken' })")
        js.wait(2)
        assert js("[sockets.length, link.status.code]") == [attempt, "slot_taken"]


def test_a_refused_secret_is_not_tried_again_until_asked(js):
    js.start()("socket.refuse({ code: 'unauthorized' }); dispatchEvent(new Event('online'))")
    js.wait(600)
    assert js("[sockets.length, link.status.state]") == [1, "refused"]
    assert js("link.retryNow(); socket.welcome(); link.status.state") == "open"


def test_a_mismatch_says_which_side_to_update(js):
    js.start()("socket.refuse({ code: 'protocol_mismatch', update: 'bridge' })")
    assert js("[link.status.state, link.status.update]") == ["waiting", "bridge"]


def test_an_address_that_the_browser_blocks_is_reported_and_can_be_mended(js):
    assert js.start("forbidden.test")("[link.status.state, link.status.code]") == ["waiting", "blocked"]
    js("address = 'bridge.test'")
    js.wait(1)
    assert js("socket.url") == "ws://bridge.test/ws"
