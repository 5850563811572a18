"""Writes and reads small GIS rasters, with no code in common with the program."""

import struct
import zlib

import numpy as np
from PIL import Image

SHORT, LONG, DOUBLE, TEXT = 3, 4, 12, 2
SCALE, TIE_POINT, MATRIX, KEYS, KEY_DOUBLES, KEY_TEXT = 33550, 33922, 34264, 34735, 34736, 34737
METADATA, NODATA = 42112, 42113
LEFT, TOP = 500_000.0, 4_400_000.0


def geo_keys(*pairs):
    entries = [number for key, value in pairs for number in (key, 0, 1, value)]
    return SHORT, [1, 1, 0, len(pairs), *entries]


def geo_tags(left=LEFT, top=TOP, cell=(10, 10), epsg=32613):
    return {
        SCALE: (DOUBLE, [*cell, 0]),
        TIE_POINT: (DOUBLE, [0, 0, 0, left, top, 0]),
        KEYS: geo_keys((1024, 1), (1025, 1), (3072, epsg)),
    }


def tiff_bytes(values, tags=None, *, tile=None, big=False, order="<", deflate=False):
    values = np.asarray(values)
    rows, cols = values.shape
    height, width = tile or (2, cols)
    padded = np.pad(values, ((0, -rows % height if tile else 0), (0, -cols % width)))
    padded = padded.astype(values.dtype.newbyteorder(order))
    blocks = [
        padded[r : r + height, c : c + width].tobytes()
        for r in range(0, rows, height)
        for c in range(0, cols, width)
    ]
    blocks = [zlib.compress(block) for block in blocks] if deflate else blocks
    sizes = [len(block) for block in blocks]
    starts = [16 + sum(sizes[:i]) for i in range(len(sizes))]
    layout = {322: [width], 323: [height], 324: starts, 325: sizes}
    layout = layout if tile else {273: starts, 278: [height], 279: sizes}
    kind = "uif".index(values.dtype.kind) + 1
    shorts = {258: values.itemsize * 8, 259: 8 if deflate else 1, 262: 1, 277: 1, 339: kind}
    entries = {tag: (LONG, v) for tag, v in {256: [cols], 257: [rows], **layout}.items()}
    entries |= {tag: (SHORT, [v]) for tag, v in shorts.items()}
    entries |= geo_tags() if tags is None else tags

    word, room = ("Q", 8) if big else ("I", 4)
    body = bytes(16) + b"".join(blocks)
    directory = struct.pack(order + ("Q" if big else "H"), len(entries))
    for tag, (type_, items) in sorted(entries.items()):
        items = [*items.encode(), 0] if type_ == TEXT else items
        code = {SHORT: "H", LONG: "I", DOUBLE: "d", TEXT: "B"}[type_]
        data = struct.pack(f"{order}{len(items)}{code}", *items)
        if len(data) > room:
            body, data = body + data, struct.pack(order + word, len(body))
        directory += struct.pack(f"{order}HH{word}{room}s", tag, type_, len(items), data)
    version = (43, 8, 0) if big else (42,)
    head = struct.pack(f"{order}{len(version)}H{word}", *version, len(body))
    head = (b"II" if order == "<" else b"MM") + head
    return head + body[len(head) :] + directory + bytes(room)


def asc_text(values, left=LEFT, top=TOP, cell=10):
    rows, cols = np.shape(values)
    header = f"ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {top - rows * cell}\n"
    lines = (" ".join(str(value) for value in row) + "\n" for row in values)
    return f"{header}cellsize {cell}\nNODATA_value -9999\n{''.join(lines)}"


def read_tiff(path):
    with Image.open(path) as image:
        return np.array(image), dict(image.tag_v2)


def read_asc(path):
    lines = [line.split() for line in path.read_text().splitlines()]
    header = {line[0]: float(line[1]) for line in lines if line[0][0].isalpha()}
    return np.array(lines[len(header) :], dtype=float), header


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
