"""Command lines and inputs to put to both programs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from . import tables, texts, whatwg
from .texts import Encode


@dataclass(frozen=True)
class Case:
    arguments: Sequence[str]
    # One goes to standard input; more are files.
    inputs: Sequence[bytes]


def _codec(name: str, mark: str = "") -> Encode:
    return lambda text: (mark + text).encode(name)


UTF_8_FLAGS = ("-W", "-W8", "--ic=UTF-8", "--ic=utf-8n")
SHIFT_JIS_FLAGS = ("-S", "--ic=Shift_JIS", "--ic=CP932", "--ic=Windows-31J")
EUC_JP_FLAGS = ("-E", "--ic=EUC-JP", "--ic=CP51932", "--ic=eucJP-ms")
ISO_2022_JP_FLAGS = ("-J", "--ic=ISO-2022-JP", "--ic=CP50220", "--ic=CP50221")

# A way to write text, the flags that name it, whether nkf can do without them, and its weight.
INPUTS: Sequence[tuple[Encode, Sequence[str], bool, int]] = (
    (str.encode, UTF_8_FLAGS, True, 12),
    (_codec("utf-8", "\ufeff"), (*UTF_8_FLAGS, "--ic=UTF-8-BOM"), True, 1),
    (texts.shift_jis, SHIFT_JIS_FLAGS, True, 8),
    (texts.euc_jp, EUC_JP_FLAGS, True, 8),
    (texts.iso_2022_jp, ISO_2022_JP_FLAGS, True, 5),
    (_codec("utf-16-be"), ("-W16", "-W16B", "--ic=UTF-16", "--ic=UTF-16BE"), False, 1),
    (_codec("utf-16-le"), ("-W16L", "--ic=UTF-16LE", "--ic=UTF-16LE-BOM"), False, 1),
    (_codec("utf-16-be", "\ufeff"), ("-W16", "-W16L"), True, 1),
    (_codec("utf-16-le", "\ufeff"), ("-W16", "--ic=UTF-16"), True, 1),
    (_codec("utf-32-le", "\ufeff"), (), True, 1),
)
LEGACY_OUTPUTS = (
    *("-j", "-e", "-s", "--oc=Shift_JIS", "--oc=CP932", "--oc=EUC-JP", "--oc=eucJP-nkf"),
    *("--oc=eucJP-ms", "--oc=CP51932", "--oc=ISO-2022-JP", "--oc=CP50220", "--oc=CP50221"),
)
OUTPUTS = (
    *LEGACY_OUTPUTS,
    *("-j", "-e", "-s", "-w") * 4,
    *("", "-w8", "-w80", "-w16", "-w160", "-w16B", "-w16B0", "-w16L", "-w16L0", "--oc=UTF-8"),
    *("--oc=UTF-8-BOM", "--oc=UTF-16", "--oc=UTF-16BE", "--oc=UTF-16LE", "--oc=UTF-16LE-BOM"),
)
ESCAPES = (("--url-input", "%{:02X}"), ("--url-input", "%{:02x}"), ("--cap-input", ":{:02X}"))


def random_case(random: Random, longest: int = 1500) -> Case:
    """`longest` counts words."""

    def sometimes(share: float) -> bool:
        return random.random() < share

    encode, names, is_detected, _ = random.choices(INPUTS, [entry[-1] for entry in INPUTS])[0]
    flags = [random.choice(OUTPUTS), random.choice(("", "", "", "-M", "-M", "-MB", "-MQ"))]
    if flags in (["-w8", "-MB"], ["--oc=UTF-8-BOM", "-MB"]):
        # For the mark's first digit nkf reads outside its table.
        flags.pop()
    if names and (not is_detected or sometimes(0.5)):
        flags.append(random.choice(names))
    flags += [flag for flag, share in (("-x", 0.2), ("-m0", 0.2), ("-g", 0.12)) if sometimes(share)]
    escapes = random.sample(ESCAPES, random.choice((0, 0, 0, 0, 1, 1, 1, 2)))

    def text() -> str:
        words = longest if sometimes(0.01) else random.choice((0, 1, 1, 2, 3, 6, 12, 25))
        pieces = [texts.random_text(random, min(words, longest))]
        while sometimes(0.12 if len(pieces) == 1 else 0.5):
            pieces.append(texts.random_encoded_word(random) + random.choice(texts.SEPARATORS))
        random.shuffle(pieces)
        return "".join(pieces)

    def data() -> bytes:
        # Detection starts again in the middle of a file that changes its charset.
        other = random.choice(texts.WORD_CHARSETS)[1]
        is_mixed = encode in (str.encode, texts.shift_jis, texts.euc_jp) and sometimes(0.1)
        written = encode(text())
        if is_mixed and not set(flags) & set(names):
            written += b"\n" + other(text())
        for _, form in escapes[:1]:
            written = texts.escaped(written, form, random.choice((b"", b"\n", b"\n =?/")))
        return written

    inputs = [data() for _ in range(random.randint(2, 3) if sometimes(0.05) else 1)]
    flags = [flag for flag in flags if flag] + [flag for flag, _ in escapes]
    random.shuffle(flags)
    return Case(_clustered(flags) if sometimes(0.5) else flags, inputs)


def _clustered(flags: list[str]) -> list[str]:
    long = [flag for flag in flags if flag.startswith("--")]
    letters = "".join(flag[1:] for flag in flags if flag not in long)
    return [f"-{letters}", *long] if letters else long


def repertoire() -> Iterator[Case]:
    """Every code of every charset, assigned or not, into every other."""
    leads = (*range(0x81, 0xA0), *range(0xE0, 0xFD))
    kana = range(0xA1, 0xE0)
    everything = (
        (UTF_8_FLAGS[:1], [chr(character).encode() for character in tables.CHARACTERS]),
        (
            SHIFT_JIS_FLAGS[1:3],
            [code.to_bytes(2) for code in whatwg.shift_jis_codes(leads)]
            + [*map(int.to_bytes, kana)],
        ),
        (
            EUC_JP_FLAGS[1:],
            [*map(texts.euc_jp_code, tables.JIS_CODES), *(bytes([0x8E, cell]) for cell in kana)],
        ),
        (ISO_2022_JP_FLAGS[1:3], [*map(tables.as_iso_2022_jp, tables.JIS_CODES)]),
    )
    for names, pieces in everything:
        for name in names:
            for output in ("-w", *LEGACY_OUTPUTS[3:]):
                yield Case([name, output], [b"\n".join(pieces)])
