import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { en } from "./en.js";
import { ja } from "./ja.js";
import { ko } from "./ko.js";

export type Messages = typeof en;

export const LANGUAGES = ["en", "ja", "ko"] as const;
export type Language = (typeof LANGUAGES)[number];
export const MESSAGES: Record<Language, Messages> = { en, ja, ko };

/** The first of the browser's languages that the page speaks. */
export function browserLanguage(): Language {
  const spoken = navigator.languages.map((tag) =>
    LANGUAGES.find((known) => known === tag.toLowerCase().split("-")[0]),
  );
  return spoken.find(Boolean) ?? "en";
}

export const Words = createContext(en);

export function useWords(): Messages {
  return useContext(Words);
}
