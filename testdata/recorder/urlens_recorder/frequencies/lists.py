"""Word lists to measure on. A line is a charset, a language and its words, with tabs between."""

import importlib
import re
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from xml.etree import ElementTree

from . import sources
from .sources import HAN, HANGUL, KANA

CYRILLIC = "\u0401-\u045f\u0490\u0491"
LATIN = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u00ff\u0153"
# For each language its charsets, Python's codec, its letters, and its name in Tesseract.
LANGUAGES = {
    "ja": ("Shift_JIS EUC-JP ISO-2022-JP", "euc_jp", HAN + KANA, "jpn"),
    "ko": ("EUC-KR", "cp949", HANGUL, "kor"),
    "zh-CN": ("GBK", "gbk", HAN, "chi_sim"),
    "zh-TW": ("Big5", "cp950", HAN, "chi_tra"),
    "ru": ("windows-1251", "cp1251", CYRILLIC, "rus"),
    "uk": ("windows-1251", "cp1251", CYRILLIC, "ukr"),
    "bg": ("windows-1251", "cp1251", CYRILLIC, "bul"),
    "fr": ("windows-1252", "cp1252", LATIN, "fra"),
    "de": ("windows-1252", "cp1252", LATIN, "deu"),
    "es": ("windows-1252", "cp1252", LATIN, "spa"),
    "pt": ("windows-1252", "cp1252", LATIN, "por"),
    "it": ("windows-1252", "cp1252", LATIN, "ita"),
    "sv": ("windows-1252", "cp1252", LATIN, "swe"),
    "da": ("windows-1252", "cp1252", LATIN, "dan"),
    "fi": ("windows-1252", "cp1252", LATIN, "fin"),
}
# Those whose charset is tried only on a hint.
HINTED = {
    "ru": ("KOI8-R", "koi8_r", CYRILLIC, "rus"),
    "pl": ("windows-1250", "cp1250", r"\w", "pol"),
    "cs": ("windows-1250", "cp1250", r"\w", "ces"),
    "hu": ("windows-1250", "cp1250", r"\w", "hun"),
    "el": ("windows-1253", "cp1253", r"\w", "ell"),
    "tr": ("windows-1254", "cp1254", r"\w", "tur"),
    "he": ("windows-1255", "cp1255", r"\w", "heb"),
    "ar": ("windows-1256", "cp1256", r"\w", "ara"),
    "th": ("windows-874", "cp874", "\u0e01-\u0e4e", "tha"),
}


def _lot(word: str) -> int:
    return zlib.crc32(b"lot " + word.encode())


def _commonest(folder: Path, language: str, half: int) -> Iterable[str]:
    """Half of wordfreq's 10,000 commonest words. One in four gets a capital, as names do."""
    words = importlib.import_module("wordfreq").top_n_list(language[:2], 10000)
    if language == "zh-TW":
        words = sources.in_taiwan_spelling(folder, dict.fromkeys(words, 1))
    chosen = (word for word in words if _lot(word) % 2 == half)
    return (word.capitalize() if _lot(word) % 8 < 2 else word for word in chosen)


def _emoji_keywords(folder: Path, language: str) -> Iterable[str]:
    locale = {"zh-CN": "zh", "zh-TW": "zh_Hant"}.get(language, language)
    tree = ElementTree.parse(sources.find(folder, f"common/annotations/{locale}.xml"))
    return (word for line in tree.iter("annotation") for word in re.split("[ |]", line.text or ""))


def _held_out(folder: Path, language: str) -> Iterable[str]:
    return filter(sources.is_held_out, sources.tesseract(folder, LANGUAGES[language][3]))


LISTS: dict[str, Callable[[Path, str], Iterable[str]]] = {
    "tuning": lambda folder, language: _commonest(folder, language, 0),
    "common": lambda folder, language: _commonest(folder, language, 1),
    "keywords": _emoji_keywords,
    "hinted": _emoji_keywords,
    "quick": _emoji_keywords,
    "held-out": _held_out,
}


def _unicode_notice(folder: Path) -> list[str]:
    terms = sources.find(folder, "unicode-cldr-core/copyright").read_text("utf-8")
    notice = terms[terms.index(" COPYRIGHT AND PERMISSION NOTICE") :].split("\n\n")[0]
    lines = [" Keywords of emoji from Unicode CLDR 41.", "", *notice.splitlines()]
    return [f"#{'' if line == ' .' else line}\n" for line in lines]


def render(name: str, folder: Path) -> str:
    lines = _unicode_notice(folder) if name == "quick" else []
    languages = HINTED if name == "hinted" else LANGUAGES
    for language, (charsets, codec, letters, _) in languages.items():
        pattern = re.compile(f"[{letters}]{{2,8}}")
        words = [
            word
            for word in sorted(set(LISTS[name](folder, language)), key=lambda w: (_lot(w), w))
            if pattern.fullmatch(word)
            and not word.isascii()
            and word.encode(codec, "ignore").decode(codec) == word
        ]
        if name == "quick":
            words = words[: 50 if codec.startswith("cp125") else 200]
        lines.append(f"{charsets}\t{language}\t{' '.join(words)}\n")
    return "".join(lines)
