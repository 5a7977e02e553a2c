"""Streamlit's part: it finds the page that an address names, and hands it to the browser in one component."""

from functools import cache, partial
from typing import Any

import streamlit as st

from ...course import render
from ...course.contents import PAGES, Page
from ...course.outline import outline
from ..replies import dumps

# The component only hands its data to lib/client/hosts/app.js.
_MOUNT = """
export default ({ data }) => {
  window.dispatchEvent(new CustomEvent("wll-page", { detail: data[0] }));
};
"""


@cache
def _component() -> Any:
    return st.components.v2.component("lesson", js=_MOUNT)


@cache
def content(page: Page) -> str:
    join = st.get_option("browser.serverAddress")
    html = render.body(page, lambda address: f"./{address}")
    return dumps({"html": html, "outline": outline(page), "joinAt": None if join == "localhost" else join})


def _show(page: Page) -> None:
    st.set_page_config(page_title=outline(page)["title"])
    # A list, because Streamlit imports pandas to look for data frames in a dict.
    _component()(key="lesson", data=[content(page)])


def show() -> None:
    pages = [
        st.Page(partial(_show, page), title=page.label, url_path=page.address or "start", default=not page.address)
        for page in PAGES
    ]
    st.navigation(pages, position="hidden").run()
