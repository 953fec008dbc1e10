import { render } from "preact";
import { App } from "./app.tsx";
import "./style/base.css";
import "./style/layout.css";
import "./style/scene.css";
import "./style/views.css";
import icon from "./style/icon.svg";

// Set from here, the icon is part of the one-file build too.
(document.querySelector("link[rel=icon]") as HTMLLinkElement).href = icon;

render(<App />, document.getElementById("app") as HTMLElement);
