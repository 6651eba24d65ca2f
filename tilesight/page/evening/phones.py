"""Getting phones and the scoreboard connected: QR codes, help when it fails, and renewing the secret."""

from html import escape
from urllib.parse import urlsplit

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.rights import Act, Role
from tilesight.site import Invitations
from tilesight.store import HOME_PLACE

HELP_TOPICS = ("same_network", "guest", "firewall", "vpn")


def show(page: Page) -> None:
    t, invitations = page.t, page.site.invitations
    components.heading(t("nav.phones"))
    if invitations is None:
        st.markdown(t("phones.off"))
    else:
        _players_code(page)
        _help(page, invitations)
    scoreboard_link(page, page.place)
    if invitations and page.grant.may(Act.SET_UP):
        _renewal(page, invitations)


def invitation(page: Page) -> None:
    """The QR code, where the page is open on the computer that serves it."""
    invitations = page.site.invitations
    if invitations and page.grant.host and invitations.is_own(urlsplit(st.context.url or "").hostname or ""):
        with st.container(key="invitation"):
            _players_code(page)


def place_code(page: Page, place: int) -> None:
    """The code that reaches one table's games and no others."""
    name = page.site.store.places().get(place) or page.t("club.home")
    with controls.card("code"):
        components.note(page.t("phones.scan_table", name=name))
        _code(page, Role.TABLE, place, table=place)


def scoreboard_link(page: Page, place: int) -> None:
    t = page.t
    if page.site.invitations is None:
        address = f"?view=scoreboard&table={place}"
        st.link_button(t("phones.open_scoreboard"), address, icon=":material/tv:", width="stretch")
        return
    with st.expander(t("phones.scoreboard"), icon=":material/tv:"):
        components.note(t("phones.scoreboard_help"))
        _code(page, Role.VIEW, place, view="scoreboard", table=place)


def room_link(page: Page) -> None:
    """To the evening's television."""
    t = page.t
    if page.site.invitations:
        with st.expander(t("room.title"), icon=":material/tv:"):
            components.note(t("room.help"))
            _code(page, Role.ROOM, 0, view="room")
    elif page.site.shared:
        st.link_button(t("room.title"), "?view=room", icon=":material/tv:", width="stretch")
    else:
        controls.link(page, "room", t("room.title"), "room", icon="tv")


def _players_code(page: Page) -> None:
    """The host's own code opens everything, so it shows at the host's own table only."""
    if page.grant.host and page.place == HOME_PLACE:
        with controls.card("code"):
            components.note(page.t("phones.scan"))
            _code(page, Role.HOST, 0)
    else:
        place_code(page, page.place)


def _code(page: Page, role: Role, at: int, /, **query: object) -> None:
    """A link as a QR code, and beneath it as text."""
    invitations = page.site.invitations
    if invitations is None or (address := _address(invitations)) is None:
        components.advice(page.t("phones.no_network"))
        return
    link = invitations.link(address, role, at, **query)
    st.html(f'<img class="ts-qr" src="{_picture(link)}" alt="{page.t("phones.qr_code")}">')
    st.html(f'<a class="ts-link" href="{escape(link)}" target="_blank">{escape(link)}</a>')


def _picture(link: str) -> str:
    import segno

    return segno.make(link, error="m").png_data_uri(scale=6, border=3)


def _address(invitations: Invitations) -> str | None:
    addresses, chosen = invitations.addresses(), st.session_state.get("address")
    return str(chosen) if chosen in addresses else next(iter(addresses), None)


def _help(page: Page, invitations: Invitations) -> None:
    t = page.t

    def choose() -> None:
        st.session_state["address"] = st.session_state["address-choice"]

    with st.expander(t("phones.trouble"), icon=":material/wifi_off:"):
        st.markdown(
            "\n".join(f"- {t(f'phones.help_{topic}', port=invitations.port)}" for topic in HELP_TOPICS)
        )
        if addresses := invitations.addresses():
            shown = addresses.index(_address(invitations) or addresses[0])
            st.radio(t("phones.addresses"), addresses, shown, key="address-choice", on_change=choose)
        if fingerprint := invitations.fingerprint():
            st.markdown(t("phones.certificate"))
            components.note(fingerprint)


def _renewal(page: Page, invitations: Invitations) -> None:
    def renew() -> None:
        # This device alone is handed the new key.
        st.session_state["redirect"] = f"?view=phones&table={page.place}&key={invitations.renew()}"

    with st.expander(page.t("phones.renew"), icon=":material/key:"):
        components.note(page.t("phones.renew_help"))
        controls.button(page, "renew", page.t("phones.renew_now"), renew, look="danger")
