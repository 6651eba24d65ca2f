"""The Streamlit app, for `streamlit run app.py`. The `tilesight` command serves the same parts."""

import streamlit as st

from tilesight.page.main import show, show_fault
from tilesight.server.parts import MIDDLEWARE, ROUTES, lifespan

# Streamlit looks for this very assignment; behind a function it would start without our routes and guard.
app = st.App(show, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan, on_script_error=show_fault)
