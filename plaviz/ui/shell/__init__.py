"""What every page has around it: the way in, the navigation, the sidebar, the toolbar and the slide."""
