// What the Node.js and Chromium drivers share. A plain script, so that both can load it.
/* global URLSearchParams */
"use strict";

globalThis.recorder = {
  builtins: {
    "encode js.encodeURI": encodeURI,
    "encode js.encodeURIComponent": encodeURIComponent,
    "encode js.escape": escape,
    "encode js.URLSearchParams": (s) => new URLSearchParams([["k", s]]).toString().slice(2),
    "decode js.decodeURI": decodeURI,
    "decode js.decodeURIComponent": decodeURIComponent,
    "decode js.unescape": unescape,
    "decode js.URLSearchParams.get": (s) => new URLSearchParams(`k=${s}`).get("k"),
  },

  // Both the line and the answer are UTF-16BE in hex.
  answer(call, line) {
    const units = (line.match(/.{4}/g) ?? []).map((hex) => parseInt(hex, 16));
    try {
      return call(String.fromCharCode(...units))
        .split("")
        .map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"))
        .join("");
    } catch (error) {
      if (error instanceof URIError) return "error";
      throw error;
    }
  },
};
