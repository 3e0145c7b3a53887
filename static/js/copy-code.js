// Gives each block of code a Copy button. The clipboard API is missing on a plain-HTTP address, so it selects too.
for (const block of document.querySelectorAll("pre")) {
  const frame = Object.assign(document.createElement("div"), { className: "copyable" });
  const button = Object.assign(document.createElement("button"), { className: "button small", textContent: "Copy" });
  button.setAttribute("aria-live", "polite");
  block.replaceWith(frame);
  frame.append(block, button);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(block);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}
