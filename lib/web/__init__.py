"""Streamlit, the routes and the command: everything that knows about the web."""
