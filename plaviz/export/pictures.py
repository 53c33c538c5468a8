"""A PDF of a picture that the browser has drawn, and a video of its frames."""

from base64 import b64decode
from collections.abc import Sequence
from io import BytesIO
from xml.etree import ElementTree

import av
import vl_convert
from PIL import Image

from plaviz.errors import InputError

_POINTS_IN_A_CM = 72 / 2.54
_FRAMES_A_SECOND = 30
_SECONDS = 12  # of a long run. In a short one each update stands for a second
_SECONDS_AT_THE_END = 2
_ENCODER_OPTIONS = {"crf": "20", "preset": "veryfast", "x264-params": "colormatrix=bt709"}
_MAX_FRAMES, _MAX_PIXELS = 200, 2_000


def as_pdf(svg: bytes) -> bytes:
    """Its text stays text. The converter would fetch any file or address that it names, so it may name none."""
    try:
        root = ElementTree.fromstring(svg)
        links = [value for each in root.iter() for name, value in each.items() if name.endswith("href")]
        if not all(link.startswith(("#", "data:image/png;base64,iVBOR")) for link in links):
            raise InputError("The picture refers to another file, so it can't become a PDF.")
        for side in ("width", "height"):  # the converter makes a point of each pixel
            root.set(side, str(float(root.get(side, "").removesuffix("cm")) * _POINTS_IN_A_CM))
        return vl_convert.svg_to_pdf(ElementTree.tostring(root, "unicode"))
    except InputError:
        raise
    except (ElementTree.ParseError, ValueError):
        raise InputError("The picture didn't arrive whole. Try again.") from None


def as_video(frames: bytes) -> bytes:
    """Encode Base64 images that have spaces between them. PowerPoint asks for H.264 in 4:2:0 at a constant rate."""
    try:
        images = [Image.open(BytesIO(b64decode(frame)), formats=["WEBP", "PNG"]) for frame in frames.split()]
        if not 0 < len(images) <= _MAX_FRAMES or max(side for image in images for side in image.size) > _MAX_PIXELS:
            raise InputError(f"A video has up to {_MAX_FRAMES} frames, of up to {_MAX_PIXELS:,} pixels a side.")
        return _encoded(images)
    except InputError:
        raise
    except (OSError, ValueError, Image.DecompressionBombError, av.FFmpegError):
        raise InputError("The frames didn't arrive whole. Try again.") from None


def _encoded(images: Sequence[Image.Image]) -> bytes:
    repeats = [round(_FRAMES_A_SECOND * min(1, _SECONDS / len(images)))] * len(images)
    repeats[-1] = _FRAMES_A_SECOND * _SECONDS_AT_THE_END
    with av.open(file := BytesIO(), "w", format="mp4") as video:
        stream = video.add_stream("libx264", _FRAMES_A_SECOND, _ENCODER_OPTIONS)
        stream.width, stream.height, stream.pix_fmt = *images[0].size, "yuv420p"
        time = 0
        for image, count in zip(images, repeats, strict=True):
            frame = av.VideoFrame.from_image(image.convert("RGB")).reformat(format="yuv420p", dst_colorspace="ITU709")
            image.close()
            for _ in range(count):
                frame.pts, time = time, time + 1
                video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return file.getvalue()
