"""Driver for libcurl's escape functions, called through ctypes."""

import ctypes
import sys
from ctypes import POINTER, c_char_p, c_int, c_void_p

from protocol import serve


class Libcurl:
    def __init__(self, path: str) -> None:
        self.lib = lib = ctypes.CDLL(path)
        lib.curl_version.restype = c_char_p
        lib.curl_easy_init.restype = c_void_p
        lib.curl_easy_escape.argtypes = [c_void_p, c_char_p, c_int]
        lib.curl_easy_escape.restype = c_void_p
        lib.curl_easy_unescape.argtypes = [c_void_p, c_char_p, c_int, POINTER(c_int)]
        lib.curl_easy_unescape.restype = c_void_p
        lib.curl_free.argtypes = [c_void_p]
        self.handle = lib.curl_easy_init()
        self.version: str = lib.curl_version().decode().split()[0].replace("/", " ")

    def escape(self, data: bytes) -> bytes | None:
        return self.take(self.lib.curl_easy_escape(self.handle, data, len(data)))

    def unescape(self, data: bytes) -> bytes | None:
        size = c_int()
        pointer = self.lib.curl_easy_unescape(self.handle, data, len(data), ctypes.byref(size))
        return self.take(pointer, size.value)

    def take(self, pointer: int | None, size: int = -1) -> bytes | None:
        if pointer is None:
            return None
        output = ctypes.string_at(pointer, size)
        self.lib.curl_free(pointer)
        return output


def main(library: str, op: str, dialect: str) -> None:
    curl = Libcurl(library)
    functions = {"encode curl.easy_escape": curl.escape, "decode curl.easy_unescape": curl.unescape}
    function = functions[f"{op} {dialect}"]
    serve(curl.version, lambda inputs: map(function, inputs))


if __name__ == "__main__":
    main(*sys.argv[1:])
