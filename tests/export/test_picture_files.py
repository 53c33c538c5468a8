from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from plaviz.errors import InputError
from plaviz.export.pictures import as_pdf, as_video

SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
SVG = f'<svg {SPACES} width="9cm" height="9cm">{{}}</svg>'


def frame(width=16):
    Image.new("RGB", (width, 16)).save(file := BytesIO(), "PNG")
    return b64encode(file.getvalue())


def test_a_picture_may_hold_its_own_image_but_name_no_file(tmp_path):
    assert as_pdf(SVG.format(f'<image href="data:image/png;base64,{frame().decode()}"/>').encode()).startswith(b"%PDF")
    for key in ("href", "x:href"):
        with pytest.raises(InputError, match="refers to another file"):
            as_pdf(SVG.format(f'<image {key}="{tmp_path / "own.png"}"/>').encode())


@pytest.mark.parametrize(
    ("make", "content", "message"),
    [
        (as_pdf, SVG.encode()[:-3], "didn't arrive whole"),
        (as_video, frame()[:40], "didn't arrive whole"),
        (as_video, b"", "up to 200 frames"),
        (as_video, frame(4000), "2,000 pixels"),
    ],
)
def test_what_is_broken_or_too_large_gets_a_message(make, content, message):
    with pytest.raises(InputError, match=message):
        make(content)
