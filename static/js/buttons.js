// Buttons that ask first (data-confirm), and buttons that copy a link (data-copy).

const COPIED_MS = 1500;

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
  if (button?.dataset.copy) copy(button);
});

async function copy(button) {
  // There is no clipboard API on a plain-HTTP address, such as a friend's on the same network.
  if (!navigator.clipboard) return prompt("Copy this link:", button.dataset.copy);
  await navigator.clipboard.writeText(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), COPIED_MS);
}
