"""The words on a screen that its language's texts do not have."""

import re

from tilesight.i18n import LANGUAGES, catalogue

SHOWN = """() => {
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    const shows = (element) => element.checkVisibility({ visibilityProperty: true }) &&
        !getComputedStyle(element).fontFamily.includes("Material");
    while (nodes.nextNode()) if (shows(nodes.currentNode.parentElement)) texts.push(nodes.currentNode.data);
    for (const name of ["title", "placeholder", "alt"])
        for (const element of document.querySelectorAll(`[${name}]`))
            if (shows(element)) texts.push(element.getAttribute(name));
    return texts.join(" ");
}"""


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.lower()))


def foreign_words(page, language):
    texts = catalogue(language).values()
    own = " ".join(text if isinstance(text, str) else " ".join(text.values()) for text in texts)
    known = words(re.sub(r"\{.*?\}", " ", own)) | words(LANGUAGES[language])
    return words(page.evaluate(SHOWN)) - known
