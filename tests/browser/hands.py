"""Reading and moving a figure as a person does."""

from urllib.parse import parse_qsl, urlsplit


def slot(figure, name):
    return figure.locator(f'[data-slot="{name}"]').first


def note(figure):
    """The small print. Its words may be in the hidden description too, which follows a moment later."""
    return figure.locator(".aside")


def choose(page, name, option):
    """By keyboard, because Streamlit closes the list if the page scrolls or moves under a click."""
    box = page.get_by_role("combobox", name=name)
    box.scroll_into_view_if_needed()
    _drawn(_drawn(box)).fill(option)
    page.get_by_role("option").first.wait_for()
    box.press("Enter")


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


def sent_requests(page):
    """A list that collects what the page sends on any socket. Call it before the page opens."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent
