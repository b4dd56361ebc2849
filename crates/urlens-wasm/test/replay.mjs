// Puts recorded rows to the package. It runs in Node.js and in a browser.

const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** The string that these bytes stand for, lone surrogates included, if there is one. */
export function stringOf(hex) {
  const surrogate = (_, high, low) =>
    String.fromCharCode(0xd000 | ((parseInt(high, 16) & 63) << 6) | (parseInt(low, 16) & 63));
  try {
    return decodeURIComponent(hex.replace(/../g, "%$&").replace(/%ed%([ab].)%([89ab].)/g, surrogate));
  } catch {
    return undefined;
  }
}

/** These runtimes have strings of UTF-16 or of code points; the others have bytes. */
const HAS_STRINGS = /^(js|node|qs|java|dotnet|python(?!\.unquote_to_bytes)|oauthlib|ecmascript|html|xml)/;

function answer(urlens, { op, dialect, charset, input, input_hex, output_hex }) {
  const hasStrings = HAS_STRINGS.test(dialect);
  const value = input ?? ((hasStrings && stringOf(input_hex)) || bytesOf(input_hex));
  switch (op) {
    case "encode":
      return urlens.encode(value, { dialect, charset });
    case "decode":
      if (output_hex === undefined || hasStrings) return urlens.decode(value, { dialect, charset });
      return [...urlens.decodeBytes(value, { dialect })];
    case "build":
      return urlens.buildQuery(value, { dialect });
    case "escape":
    case "unescape":
      return urlens[op](value, { format: dialect });
    default:
      return urlens.query(value, { dialect, kind: "query" });
  }
}

function expected({ dialect, output, output_hex, error }) {
  if (error) return "refused";
  if (output_hex === undefined) return output;
  return HAS_STRINGS.test(dialect) ? stringOf(output_hex) : [...bytesOf(output_hex)];
}

/** The rows that get another answer, each with that answer. */
export function disagreements(urlens, rows) {
  return rows.flatMap((row) => {
    let got;
    try {
      got = answer(urlens, row);
    } catch (error) {
      got =
        error instanceof urlens.UrlensError && error.code !== "invalid-option" ? "refused" : String(error);
    }
    return JSON.stringify(got) === JSON.stringify(expected(row)) ? [] : [JSON.stringify({ ...row, got })];
  });
}
