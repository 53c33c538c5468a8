"""What AppTest runs in place of `app.py`, whose `st.App` needs a server."""

from plaviz.ui.shell import router

if __name__ == "__main__":
    router.main()
