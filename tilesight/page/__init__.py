"""The Streamlit page. It only shows state and passes on taps; `main.show` is the way in."""
