"""Streamlit's own fields and folds, as a finger uses them on a `Device`."""

from tilesight.page.context import markdown_safe


def chip(phone, group, label):
    phone.settle()
    phone.page.get_by_label(group, exact=True).locator("button", has_text=label).first.click()


def select(phone, label, option):
    phone.settle()
    field = phone.page.get_by_role("combobox", name=label).last
    # Scrolling closes the list, and its event comes a frame late.
    field.scroll_into_view_if_needed()
    phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    field.click()
    phone.page.get_by_role("option", name=option, exact=True).click()


def fill(phone, label, text):
    phone.settle()
    field = phone.page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def unfold(phone, title):
    phone.settle()
    phone.page.locator("summary", has_text=title).click()


def download(phone, label):
    with phone.page.expect_download() as started:
        phone.tap(label)
    return started.value.suggested_filename, started.value.path().read_bytes()


def save_while_cut_off(phone, typed, button):
    """Type by label, lose the connection, tap the button of this name, and get the connection back.

    The phone needs `script=SLEEPY_SOCKET`.
    """
    phone.settle()
    phone.page.evaluate("window.asleep = true")
    for label, text in typed.items():
        phone.page.get_by_label(markdown_safe(label), exact=True).fill(text)
    phone.context.set_offline(True)
    phone.page.evaluate("window.asleep = false; window.socket.close()")
    phone.page.wait_for_selector("input:disabled", state="attached")
    phone.page.locator(f'[data-tap="{button}"]').tap()
    phone.context.set_offline(False)
