import { render } from "preact";
import { App } from "./app.tsx";
import "./style/base.css";
import "./style/layout.css";
import "./style/scene.css";
import "./style/views.css";
import icon from "./style/icon.svg";

// Set from here, the icon is part of the one-file build too.
(document.querySelector("link[rel=icon]") as HTMLLinkElement).href = icon;

// A browser would leave the page for a file that is dropped beside the editors.
for (const name of ["dragover", "drop"] as const) {
  addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

render(<App />, document.getElementById("app") as HTMLElement);
