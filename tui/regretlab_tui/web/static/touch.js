// Makes a finger a mouse, and gives a tablet the keys that its keyboard lacks.
"use strict";

addEventListener("terminal-ready", () => {
  const screen = document.querySelector(".xterm-screen");
  const field = document.querySelector(".xterm textarea");
  field.inputMode = "none"; // or every tap would raise the keyboard

  function setKeyboard(mode) {
    field.inputMode = mode;
    field.blur();
    field.focus();
  }

  // The terminal keeps its field at the cursor, which the app puts in the text box that has the focus.
  screen.addEventListener("touchend", ({ changedTouches: [{ clientY }] }) => {
    const { top, height } = field.getBoundingClientRect();
    const isInABox = parseFloat(field.style.top) > 0;
    if (isInABox && clientY > top - height / 2 && clientY < top + 1.5 * height) setKeyboard("text");
  });

  const asMouse = { touchstart: "mousedown", touchmove: "mousemove", touchend: "mouseup" };
  for (const [touch, mouse] of Object.entries(asMouse)) {
    screen.addEventListener(touch, (event) => {
      const { clientX, clientY } = event.changedTouches[0];
      const buttons = mouse === "mouseup" ? 0 : 1;
      event.preventDefault();
      event.stopPropagation();
      screen.dispatchEvent(new MouseEvent(mouse, { clientX, clientY, buttons, bubbles: true, cancelable: true }));
    }, { passive: false });
  }

  for (const button of document.querySelectorAll("#keys button")) {
    button.addEventListener("mousedown", (event) => event.preventDefault()); // it keeps the focus
    button.addEventListener("click", () => {
      if (button.dataset.key) {
        for (const type of ["keydown", "keyup"]) {
          field.dispatchEvent(new KeyboardEvent(type, { keyCode: Number(button.dataset.key), bubbles: true }));
        }
      } else {
        setKeyboard(field.inputMode === "none" ? "text" : "none");
      }
    });
  }
});
