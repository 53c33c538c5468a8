"""Where `app.py` and `pages/` lie: a wheel carries them inside the package, and a clone beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
