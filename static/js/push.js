// The switch that turns Web Push on and off for this device.

const form = document.getElementById("push");
const status = document.getElementById("push-status");
const button = form.querySelector("button");
let registration, subscription, isOn;

function show(on) {
  isOn = on;
  button.textContent = on ? "Turn off" : "Turn on";
  status.textContent = on ? "On, until you log out or change your password." : "Off. Turn it on to be told when you aren't on the site.";
}

async function post(fields) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const response = await fetch(form.action, { method: "POST", body, redirect: "error" });
  if (!response.ok) throw new Error((await response.json()).message);
}

async function turnOn() {
  // Safari asks only in direct answer to a tap, so nothing may be awaited before this.
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("Allow notifications for this site in your browser's settings, and try again.");
  }
  // An old subscription may be dead, or be that of someone else who used this device.
  await subscription?.unsubscribe();
  subscription = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  await post({ endpoint, ...keys });
}

async function turnOff() {
  await post({ off: "" });
  await subscription.unsubscribe();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  try {
    await (isOn ? turnOff() : turnOn());
    show(!isOn);
  } catch (error) {
    status.textContent = `That didn't work. ${error.message}`;
  }
  button.ariaDisabled = null;
});

if ("serviceWorker" in navigator && "PushManager" in window) {
  await navigator.serviceWorker.register(form.dataset.worker);
  registration = await navigator.serviceWorker.ready;
  subscription = await registration.pushManager.getSubscription();
  show(subscription?.endpoint === form.dataset.endpoint);
  form.hidden = false;
}
