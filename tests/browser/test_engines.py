import pytest
from selenium.webdriver.common.by import By

from tests.engines import score_a_turn_and_reload
from tests.games import DEMO

# A download would leave the browser, so the file that it is handed is chosen for restoring instead.
RESTORE_WHAT_IS_SAVED = """const { createObjectURL } = URL;
URL.createObjectURL = (file) => {
    const chosen = new DataTransfer();
    chosen.items.add(file);
    const input = Object.assign(document.getElementById("ts-backup"), { files: chosen.files });
    input.dispatchEvent(new Event("change"));
    URL.createObjectURL = createObjectURL;
    return "javascript:void 0";
};
document.querySelector('a[href="api/backup"]').click()"""


@pytest.fixture(autouse=True)
def _an_iphones_stack(monkeypatch):
    """Its workers get 512 kB, and Linux's several megabytes. Only WebKit reads this."""
    monkeypatch.setenv("JSC_maxPerThreadStackUsage", "450000")


def test_each_engine_installs_the_app_and_then_works_offline(window, host, tmp_path):
    window.open(host.url)
    window.sees("Tilesight now works without internet")
    host.go_offline()
    score_a_turn_and_reload(window, host.url)

    # Each engine hands pictures and files over in its own way.
    window.send_photo(DEMO.photos[1])
    window.wait(lambda: window.texts(".ts-photo [data-shows]"), "the straightened photo")
    window.tap("Menu")
    window.tap("Settings")
    window.tap("Word lists")
    window.sees("SCOWL")
    (own := tmp_path / "ours.txt").write_text("cat\ndog\n")
    uploader = '[data-testid="stFileUploader"] input'
    window.wait(lambda: window.driver.find_element(By.CSS_SELECTOR, uploader), "the uploader").send_keys(
        str(own)
    )
    window.tap("Use this list")
    window.sees("2 words")
    window.tap("Menu")
    window.tap("Settings")
    window.sees("Restore from a backup")
    window.driver.execute_script(RESTORE_WHAT_IS_SAVED)
    window.sees("Everything was here already")
