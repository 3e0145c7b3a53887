// Shows pushes, and does nothing else: no page is cached.

self.addEventListener("install", () => self.skipWaiting());

// Safari takes the permission away from a site that gets a push and shows nothing.
self.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const icon = "{% static 'img/icon-192.png' %}";
  event.waitUntil(self.registration.showNotification(title, { body, tag, icon, renotify: true, data: path }));
});

// In a window of its own, because an open page may be in a game.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
