// Fits the terminal to the window, and says why a connection ended.
"use strict";

const COLUMNS = 100, LEAST_COLUMNS = 82, ROWS = 30, LEAST_ROWS = 25, COMFORTABLE_PIXELS = 15;
const CELL_WIDTH = 0.603, CELL_HEIGHT = 1.2; // in font sizes
const terminal = document.querySelector(".textual-terminal");

function fontSizeFor(columns, rows) {
  const stage = document.querySelector("#stage");
  const across = Math.floor(stage.clientWidth / columns) / CELL_WIDTH; // cells are whole pixels
  return Math.floor(Math.min(across, stage.clientHeight / rows / CELL_HEIGHT));
}

function bestFontSize() {
  const roomy = Math.max(fontSizeFor(COLUMNS, ROWS), COMFORTABLE_PIXELS);
  return Math.max(Math.min(roomy, fontSizeFor(LEAST_COLUMNS, LEAST_ROWS), 20), 6);
}

function showNotice(code) {
  for (const notice of document.querySelectorAll(".notice")) {
    notice.hidden = notice.dataset.code !== String(code);
  }
}

async function reloadOnceReachable() {
  const reply = await fetch("/", { method: "HEAD" }).catch(() => null);
  if (reply?.ok) location.replace("/");
}

// The terminal would take the browser's keys for reloading.
addEventListener("keydown", (event) => {
  if (event.key === "F5" || (event.ctrlKey && event.key.toLowerCase() === "r")) event.stopPropagation();
}, { capture: true });

// The terminal's script keeps its socket to itself, so we listen as it is made.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => showNotice(null), { once: true });
    this.addEventListener("close", ({ code }) => {
      const isExplained = document.querySelector(`.notice[data-code="${code}"]`);
      showNotice(isExplained ? code : "lost");
      if (!isExplained) setInterval(reloadOnceReachable, 2000);
    });
  }

  send(message) {
    if (this.readyState === WebSocket.OPEN) super.send(message);
  }
};

// It opens a download in a new window, which browsers block as a pop-up.
window.open = (url) => {
  if (url?.startsWith(`${location.origin}/download/`)) {
    Object.assign(document.createElement("a"), { href: url, download: "" }).click();
  }
};

// Ctrl+V pastes, as it does on any other page.
addEventListener("keydown", (key) => key.ctrlKey && key.key === "v" && key.stopPropagation(), true);

document.querySelector("#bar").addEventListener("submit", (event) => {
  const code = document.querySelector("#code").textContent;
  if (!confirm(`To come back, you will need your personal code, ${code}. Sign out?`)) {
    event.preventDefault();
  }
});

for (const button of document.querySelectorAll(".notice button")) {
  button.addEventListener("click", () => location.replace("/"));
}

// A terminal's font cannot be changed later, so a window that no longer fits it starts again.
function refitLater() {
  clearTimeout(refitLater.timer);
  refitLater.timer = setTimeout(() => {
    const isTyping = terminal.querySelector("textarea")?.inputMode === "text";
    const isTooLarge = Number(terminal.dataset.fontSize) > Math.max(fontSizeFor(80, 24), 6);
    if (isTooLarge && !isTyping && !document.querySelector(".notice:not([hidden])")) {
      location.replace("/");
    }
  }, 1000);
}

const startTerminal = window.onload;
window.onload = async () => {
  history.replaceState(null, "", "/"); // the script would obey a query, such as ?ping=
  showNotice("loading");
  await Promise.allSettled(["", "bold "].map((weight) => document.fonts.load(`${weight}1em "Roboto Mono"`)));
  terminal.dataset.fontSize = bestFontSize();
  terminal.dataset.sessionWebsocketUrl = `${location.origin.replace("http", "ws")}/ws`;
  startTerminal();
  dispatchEvent(new Event("terminal-ready"));
  terminal.querySelector("textarea").focus();
  addEventListener("resize", refitLater);
};
