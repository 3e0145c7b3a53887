// The home page's lists of rooms, which the server pushes.

import { Connection } from "./room/connection.js";
import { morph } from "./room/morph.js";

new Connection(null, {
  path: "/ws/lobby/",
  onView(view) {
    morph(document.getElementById("my-seats"), view.mine.trim());
    morph(document.getElementById("public-rooms"), view.public);
  },
});
