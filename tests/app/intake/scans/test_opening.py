import struct
import zipfile
import zlib
from io import BytesIO

import numpy as np
import pypdf
import pytest
from PIL import Image

from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans.formats import is_scan
from chainmark.intake.scans.opening import page_count, pictures
from chainmark.intake.scans.pictures import LONGEST_SIDE, MAX_PAGES


def drawn(shade=40):
    """A white page whose top left quarter is shaded."""
    grey = np.full((120, 80), 255, np.uint8)
    grey[:60, :40] = shade
    return Image.fromarray(grey)


def saved(image, format, **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def quarters(picture):
    height, width = picture.grey.shape
    return [int(picture.grey[height * y // 4, width * x // 4]) for y in (1, 3) for x in (1, 3)]


def stream(header, data):
    return b"<<%b/Length %d>>stream\n%b\nendstream" % (header, len(data), data)


def image_object(header=b"", size=(8, 8), data=bytes(64)):
    return stream(
        b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8%b" % (*size, header), data
    )


def pdf(*objects, page=b"", size=(595, 842), kids=b"3 0 R 5 0 R"):
    """The first page draws object 6, and the second is empty."""
    start = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]" % size
    every = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%b]/Count %d>>" % (kids, kids.count(b"R")),
        start + b"/Resources<</XObject<</X 6 0 R>>>>/Contents 4 0 R%b>>" % page,
        stream(b"", b"%d 0 0 %d 0 0 cm /X Do" % size),
        start + b"/Resources<<>>>>",
        *objects,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(every, 1))
    return b"%PDF-1.7\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def transparent():
    black = Image.new("RGBA", (80, 120))
    black.putalpha(drawn().point(lambda shade: 255 - shade))
    return black


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(drawn().rotate(90, expand=True), "JPEG", exif=exif)


FILES = {
    "JPEG": lambda: saved(drawn().convert("RGB"), "JPEG"),
    "CMYK": lambda: saved(drawn().convert("CMYK"), "JPEG"),
    "EXIF rotation": sideways,
    "a photo with a preview": lambda: saved(drawn(), "MPO", save_all=True, append_images=[drawn(200)]),
    "transparent": lambda: saved(transparent(), "PNG"),
    "palette": lambda: saved(drawn().convert("P"), "PNG"),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(drawn()).astype(np.uint16) * 257), "PNG"),
    "HEIC": lambda: saved(drawn().convert("RGB"), "HEIF"),
    "TIFF": lambda: saved(drawn(), "TIFF", compression="tiff_lzw"),
    "fax": lambda: saved(drawn().resize((80, 60)), "TIFF", dpi=(200, 100)),
    "PDF": lambda: saved(drawn(), "PDF"),
    "PDF after a mail header": lambda: b"Content-Type: application/pdf\r\n\r\n" + saved(drawn(), "PDF"),
}


@pytest.mark.parametrize("form", FILES)
def test_every_format_gives_the_same_picture(form, tmp_path):
    path = tmp_path / "élève"
    path.write_bytes(FILES[form]())
    assert is_scan(path.read_bytes()[:2048])
    assert page_count("scan", path) == 1
    [picture] = pictures("scan", path)
    assert quarters(picture) == pytest.approx([40, 255, 255, 255], abs=4)
    assert picture.grey.shape[0] / picture.grey.shape[1] == pytest.approx(1.5, abs=0.01)
    assert not (picture.one_bit or picture.jbig2 or picture.fault)


def test_other_files_are_not_scans():
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.pdf", pdf())
    for head in (file.getvalue(), b"", b"name,1a\n", b"\0\0\0\x18ftypmp42"):
        assert not is_scan(head)
        with pytest.raises(ChainmarkError, match="must be a PDF"):
            page_count("file", head)


@pytest.mark.parametrize("format", ["TIFF", "PDF"])
def test_pages_come_in_order_from_any_start(format):
    data = saved(drawn(0), format, save_all=True, append_images=[drawn(8 * n) for n in range(1, 23)])
    assert page_count("scan", data) == 23
    assert [round(quarters(picture)[0] / 8) for picture in pictures("scan", data, 1)] == list(range(1, 23))


@pytest.mark.parametrize("format", ["TIFF", "PNG", "PDF"])
def test_black_and_white_is_noticed(format):
    [picture] = pictures("scan", saved(drawn(0).convert("1"), format))
    assert picture.one_bit


@pytest.mark.parametrize("size", [(20, 28), (10_000, 14_000)])
def test_a_page_of_any_stated_size_is_rendered_at_about_200_dpi(size):
    assert next(pictures("scan", pdf(image_object(), size=size))).grey.shape[0] == 2339


def test_a_large_image_is_reduced():
    [picture] = pictures("scan", saved(Image.new("L", (100, LONGEST_SIDE + 2)), "PNG"))
    assert picture.grey.shape == (LONGEST_SIDE // 2 + 1, 50)


def test_a_tablets_ink_is_rendered():
    ink = b"/Annots[<</Subtype/Ink/Rect[0 0 595 842]/C[0 0 0]/F 4/BS<</W 20>>/InkList[[100 631 200 631]]>>]"
    picture = next(pictures("scan", pdf(image_object(data=b"\xff" * 64), page=ink)))
    assert quarters(picture) == [0, 255, 255, 255]


PAGE_SEGMENT = struct.pack(">IBBBI4IBH", 0, 48, 0, 1, 19, 8, 8, 0, 0, 0, 0)
JBIG2 = stream(b"/Subtype/Image/Width 8/Height 8/ImageMask true/Filter/JBIG2Decode", PAGE_SEGMENT)
FORM = stream(b"/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<</Y 7 0 R>>>>", b"/Y Do")
STRIPES = bytes(range(0, 256, 4))


@pytest.mark.parametrize(
    "objects",
    [(JBIG2,), (FORM, JBIG2), (image_object(b"/Mask 7 0 R", data=STRIPES), JBIG2)],
    ids=["image", "form", "mask"],
)
def test_jbig2_is_noticed_on_the_page_that_has_it(objects):
    assert [picture.jbig2 for picture in pictures("scan", pdf(*objects))] == [True, False]


def test_a_damaged_page_is_named_and_the_rest_are_read():
    data = pdf(image_object(b"/Filter/DCTDecode"), kids=b"3 0 R 9 0 R 5 0 R")
    assert ["damaged" in picture.fault for picture in pictures("scan", data)] == [True, True, False]


def test_a_tiff_that_was_cut_short_keeps_its_first_pages():
    data = saved(drawn(), "TIFF", save_all=True, append_images=[drawn()] * 3)
    cut = data[: len(data) * 5 // 8]
    faults = [bool(picture.fault) for picture in pictures("scan", cut)]
    assert faults == [False, False, True, True]
    assert page_count("scan", cut) == 4


@pytest.mark.parametrize("data", [b"%PDF-1.4\nnothing", b"\xff\xd8\xff\xe0", b"II*\0\xff\xff", b"\0\0\0\x18ftypheic"])
def test_a_damaged_file_is_refused(data):
    with pytest.raises(ChainmarkError, match="scan: this file is damaged"):
        page_count("scan", data)


def test_a_password_is_named():
    writer, file = pypdf.PdfWriter(), BytesIO()
    writer.add_blank_page(595, 842)
    writer.encrypt("secret")
    writer.write(file)
    with pytest.raises(ChainmarkError, match="password"):
        page_count("scan", file.getvalue())


def png_claiming(size):
    data = saved(drawn(), "PNG")
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    "claiming",
    [
        png_claiming,
        lambda size: pdf(image_object(size=size)),
        lambda size: pdf(image_object(b"/SMask 7 0 R"), image_object(size=size)),
    ],
    ids=["PNG", "PDF", "mask"],
)
def test_the_limit_on_pixels_is_checked_from_headers(claiming):
    assert page_count("scan", claiming((8000, 10_000)))
    for size in (8000, 10_001), (90_000, 90_000):
        with pytest.raises(ChainmarkError, match="80 million pixels"):
            page_count("scan", claiming(size))


def test_the_limit_on_pages():
    assert page_count("scan", pdf(kids=b"5 0 R " * MAX_PAGES)) == MAX_PAGES
    with pytest.raises(ChainmarkError, match="at most 2,000 pages"):
        page_count("scan", pdf(kids=b"5 0 R " * (MAX_PAGES + 1)))
