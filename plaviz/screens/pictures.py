"""Each page's pictures, with their titles. A link's `view` and a scene's `focus` name one of them."""

from plaviz.errors import InputError
from plaviz.words import quoted

PICTURES = {
    "compare": {
        "boundaries": "Boundaries",
        "3d": "3-D",
        "errors": "Errors",
        "loss": "Errors and loss",
        "epoch-errors": "Errors after each epoch",
        "epoch-updates": "Updates per epoch",
        "words": "Words",
        "weight-space": "Weight space",
        "map": "Error map",
        "contours": "Loss contours",
        "proof": "Proof",
        "cut-off": "Cut-off, ROC",
        "fisher": "Fisher",
        "discriminants": "Discriminants",
        "weights": "Weights",
        "confusion": "Confusion matrix",
    },
    "data": {"table": "The columns"},
    "steps": {"score": "The score", "vectors": "The vectors", "pocket": "The pocket", "loss": "The losses"},
    "evaluate": {
        "accuracy": "Accuracy",
        "balanced-accuracy": "Balanced accuracy",
        "convergence": "Updates to converge",
        "errors": "Errors in training",
        "vary": "The varied errors",
        "weights": "The weights' paths",
        "bound": "Updates and their bound",
    },
    "limits": {"boundary": "The boundary"},
}
COLUMN = "column "  # Data also has a picture of each column: this, and the column's name


def title_of(page: str, picture: str) -> str:
    return PICTURES[page].get(picture) or f"Column {picture.removeprefix(COLUMN)}"


def require_picture(page: str, picture: str) -> None:
    known = list(PICTURES.get(page, ()))
    if picture and picture not in known and not (page == "data" and picture.startswith(COLUMN)):
        column = ", or “column” and a column's name" if page == "data" else ""
        has = f"{quoted(known, most=len(known))}{column}" if known else "none"
        raise InputError(f"The view “{picture[:60]}” isn't on this page, which has {has}.")
