import { useWords } from "../i18n/index.js";

const LICENCES = document.querySelector<HTMLTemplateElement>("#licences")?.content.textContent;

export function Footer() {
  const words = useWords();
  return (
    <footer>
      <p>{words.footer.about}</p>
      <details>
        <summary>{words.footer.licences}</summary>
        <pre lang="en">{LICENCES}</pre>
      </details>
    </footer>
  );
}
