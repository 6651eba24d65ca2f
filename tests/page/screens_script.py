"""What `AppTest` runs for `screens.Screen`."""

import streamlit as st

st.session_state["draw"]()
