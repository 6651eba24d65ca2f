"""What every screen is made of, and all that touches Streamlit's insides."""
