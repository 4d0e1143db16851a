import { h } from "./dom.ts";
import { recall, remember } from "./preferences.ts";

const [LEAST, USUAL, MOST] = [25, 52, 75];

/** The line between the code and the board, which can be dragged, or moved with the arrow keys. */
export function divider(): HTMLElement {
  const element = h("div.divider", {
    role: "separator",
    tabIndex: 0,
    ariaLabel: "Width of the code",
    ariaOrientation: "vertical",
    ariaValueMin: `${LEAST}`,
    ariaValueMax: `${MOST}`,
  });
  const put = (wanted: number) => {
    const percent = Math.min(Math.max(wanted, LEAST), MOST).toFixed(1);
    element.ariaValueNow = percent;
    document.documentElement.style.setProperty("--split", `${percent}%`);
    return percent;
  };
  const move = (percent: number) => remember("split", put(percent));
  element.onpointerdown = (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = ({ pointerId, clientX }) => {
    if (element.hasPointerCapture(pointerId)) move((100 * clientX) / innerWidth);
  };
  element.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight")
      move(Number(element.ariaValueNow) + (key === "ArrowLeft" ? -5 : 5));
  };
  put(Number(recall("split")) || USUAL);
  return element;
}
