import { useLayoutEffect } from "preact/hooks";
import { LANGUAGES, MESSAGES, useWords, type Language } from "../i18n/index.js";
import { Icon } from "../parts/Icon.js";
import { usePreference } from "../preferences.js";

const THEMES = ["system", "light", "dark"] as const;

export function Header({
  language,
  setLanguage,
}: {
  language: Language;
  setLanguage: (language: Language) => void;
}) {
  const words = useWords();
  const [theme, setTheme] = usePreference("theme", THEMES, "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <header>
      <h1>
        <Icon name="logo" />
        urlens
      </h1>
      <p class="tagline">{words.tagline}</p>
      <div class="preferences">
        <select
          aria-label={words.language}
          value={language}
          onChange={(event) => setLanguage(event.currentTarget.value as Language)}
        >
          {LANGUAGES.map((tag) => (
            <option value={tag} lang={tag}>
              {MESSAGES[tag].ownName}
            </option>
          ))}
        </select>
        <select
          aria-label={words.theme.label}
          value={theme}
          onChange={(event) => setTheme(event.currentTarget.value as typeof theme)}
        >
          {THEMES.map((name) => (
            <option value={name}>{words.theme[name]}</option>
          ))}
        </select>
      </div>
    </header>
  );
}
