"""What each page shows, as blocks. The app, the web page of a lesson and the notebook all draw these."""
