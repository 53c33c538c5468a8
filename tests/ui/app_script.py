"""What AppTest runs in place of `app.py`, whose `st.App` needs a server."""

from plaviz.ui import router

router.main()
