"""Double taps in a browser, on a clock that the test moves."""

from datetime import UTC, datetime

GAPS_MS = (120, 300, 450)
AFTER_THE_GUARD_MS = 700
FRAME_MS = 20
# Counts whatever a tap can do: press a control, move a slider, or send a command.
COUNT_EFFECTS = """
    window.effects = [];
    for (const type of ["click", "input", "submit"]) {
        const count = ({ target }) => target.closest("#tap-guard") || effects.push(target.outerHTML);
        addEventListener(type, count, { capture: true });
    }
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        if (!["ping", "here"].includes(JSON.parse(text).type)) effects.push(text);
        send.call(this, text);
    };
"""


class Finger:
    """Taps a page from `browse(tap_guard=True)`. The page's time stands still between calls."""

    def __init__(self, page):
        self.page = page
        self.is_touch = page.evaluate("navigator.maxTouchPoints > 0")
        page.add_init_script(COUNT_EFFECTS)
        page.clock.install(time=datetime(2030, 1, 1, tzinfo=UTC))
        page.clock.pause_at(datetime(2030, 1, 2, tzinfo=UTC))

    def wait(self, milliseconds):
        # One frame lets the page notice what has changed. Running them all would be slow.
        self.page.clock.run_for(FRAME_MS)
        self.page.clock.fast_forward(milliseconds - FRAME_MS)

    def tap_at(self, x, y):
        (self.page.touchscreen.tap if self.is_touch else self.page.mouse.click)(x, y)

    def tap(self, control):
        """A deliberate tap, well after the last. Returns where it landed."""
        self.wait(AFTER_THE_GUARD_MS)
        # This waits for the control to come to rest, and scrolls to it.
        control.hover()
        box = control.bounding_box()
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.tap_at(*point)
        return point

    def assert_ignored(self, point):
        __tracebackhide__ = True
        self.page.evaluate("effects.length = 0")
        self.tap_at(*point)
        assert self.page.evaluate("effects") == []

    def double_tap(self, control, answered):
        """Tap, call `answered` to wait for the result, then tap the same place in vain after each gap."""
        __tracebackhide__ = True
        point = self.tap(control)
        answered()
        for before, gap in zip((0, *GAPS_MS), GAPS_MS, strict=False):
            self.wait(gap - before)
            self.assert_ignored(point)
        answered()
