"""Reading and moving a figure as a person does."""

from urllib.parse import parse_qsl, urlsplit

from tests.harness import FOLLOW


def slot(figure, name):
    return figure.locator(f'[data-slot="{name}"]').first


def note(figure):
    """The small print. Its words may be in the hidden description too, which follows a moment later."""
    return figure.locator(".aside")


def value(text):
    mantissa, _, exponent = text.replace("−", "-").partition("×10")
    return float(mantissa) * 10.0 ** int(exponent.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")) or 0)


def _drawn(figure):
    """A drag is drawn once in each display frame."""
    figure.evaluate("() => new Promise(requestAnimationFrame)")
    return figure


def read(figure, name):
    return value(slot(_drawn(figure), name).inner_text())


def typed(figure, name):
    return value(_drawn(figure).locator(f'[data-key="{name}-box"]').input_value())


def link_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def spot(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def area(figure, panel):
    return figure.locator(f'[data-panel="{panel}"] .plot-area')


def press(page, element, *place):
    page.mouse.move(*spot(element, *place))
    page.mouse.down()


def page_of(page, server):
    return urlsplit(page.url).path.removeprefix(urlsplit(server.url).path).strip("/")


def follow(page, server, link):
    """Clicks a link inside the course, which loads no document and so keeps the site's Python running."""
    page.evaluate(FOLLOW, f"{server.url}/{link}")


def place(page):
    return page.locator("[data-at][aria-current]")


def type_in(figure, name, text):
    box = figure.locator(f'[data-key="{name}-box"]')
    box.fill(text)
    box.press("Enter")


def touch(page, *points):
    """One finger, down at the first point and up at the last."""
    session = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(points):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.evaluate("() => new Promise(requestAnimationFrame)")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def sent_requests(page):
    """A list that collects what figures ask of Python, in either host. Call it before the page opens."""
    sent = []
    page.expose_function("noteRequest", sent.append)
    page.add_init_script(
        """for (const [kind, method] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
          const plain = kind.prototype[method];
          kind.prototype[method] = function (...message) {
            if (!this.url?.includes("_stcore")) noteRequest(JSON.stringify(message[0]));
            plain.apply(this, message);
          };
        }"""
    )
    return sent
