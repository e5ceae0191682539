// The token tools, at the left of the screen.
import { element } from "../core/dom.js";
import { strict } from "../core/strict.js";

let activeTool = "select";

function toolButton(tool) {
  const button = element`<button type="button" class="control ui-control tool icon ${tool.icon}" data-action="tool" data-tool="${tool.name}" aria-label="${game.i18n.localize(tool.title)}" data-tooltip></button>`;
  if (!tool.button) button.ariaPressed = tool.name === activeTool;
  if (tool.onClick) throw new Error("A tool's onClick is deprecated. Use onChange.");
  button.addEventListener("click", (event) => {
    if (!tool.button) {
      activeTool = tool.name;
      render();
    }
    tool.onChange?.(event, true);
  });
  return button;
}

function render() {
  const tools = {
    select: { name: "select", order: 1, title: "Select Tokens", icon: "fa-solid fa-expand" },
    target: { name: "target", order: 2, title: "Select Targets", icon: "fa-solid fa-bullseye" },
  };
  Hooks.callAll("getSceneControlButtons", {
    tokens: { name: "tokens", order: 1, title: "Token Controls", activeTool, tools },
  });
  const shown = Object.values(tools)
    .filter(({ visible }) => visible !== false)
    .sort((a, b) => a.order - b.order);
  const buttons = shown.map(toolButton);
  // With no canvas, Foundry's tools do nothing.
  for (const button of buttons) button.disabled = !canvas.ready;
  document.querySelector("#scene-controls").replaceChildren(...buttons);
}

export function startControls() {
  ui.controls = strict("ui.controls", {
    get tool() {
      return { name: activeTool };
    },
    render: async () => render(),
  });
  render();
}
