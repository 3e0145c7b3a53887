const token = document.getElementById("token");
const button = document.getElementById("copy-token");

if (token) {
  // The page answers a POST. Without this, a refresh would replace the token just copied.
  history.replaceState(null, "", "/me/agents/");
  token.addEventListener("focus", () => token.select());
  button.addEventListener("click", () => {
    token.select();
    // navigator.clipboard is missing on a plain-HTTP address.
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  });
}
