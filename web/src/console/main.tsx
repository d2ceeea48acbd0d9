// The console shares its origin with the players' page, so it imports nothing that loads a game or uses storage.
import "./console.css";
import { render } from "preact";
import { guardAgainstDoubleTaps } from "../shell/doubleTaps";
import { Console } from "./Console";

guardAgainstDoubleTaps();
render(<Console />, document.getElementById("app") as HTMLElement);
