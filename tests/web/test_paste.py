"""The clipboard, in a real Chromium."""

import pytest

from tests.support.browser import Tab, chromium, serving


@pytest.mark.parametrize("text", ["3q", "王"])
async def test_three_megabytes_pasted_on_the_board_or_as_a_name_keep_the_connection(text):
    with serving() as server:
        async with chromium() as browser:
            context = await browser.new_context(permissions=["clipboard-read", "clipboard-write"])
            tab = await Tab.open(context, server.url)
            await tab.sees("q Quit")
            reconnections = []
            tab.page.on("websocket", lambda socket: reconnections.append(socket))
            await tab.page.evaluate(
                "(text) => navigator.clipboard.writeText(text.repeat(15e5))", text
            )
            await tab.page.keyboard.press("Control+v")
            await tab.page.keyboard.type("c")
            await tab.page.wait_for_selector("#field:focus")
            await tab.page.keyboard.press("Control+v")
            await tab.page.keyboard.press("Enter")
            await tab.sees("A name has at most 24")
            assert (reconnections, tab.errors) == ([], [])
