import struct


def size_of(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n"), png[:300]
    return struct.unpack(">II", png[16:24])
