import { render } from "preact";
import { App } from "./App.js";

const root = document.getElementById("app") ?? document.body;
// A copy that a browser has saved holds what was on the screen.
root.replaceChildren();
render(<App />, root);
