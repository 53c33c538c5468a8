import streamlit as st

from plaviz.ui.shell import router

# Given a function, Streamlit leaves `pages/` to it, and every page gets its frame.
app = st.App(router.main, lifespan=router.lifespan, routes=router.ROUTES)
