// A member's waiting page. The server pushes its content, and names the member's table once one is dealt.

import { Connection } from "../room/connection.js";
import { morph } from "../room/morph.js";

const status = document.getElementById("group-status");

new Connection(status.dataset.code, {
  path: `/ws/groups/${status.dataset.code}/`,
  onView({ is_member, table, html }) {
    if (!is_member) return location.reload();
    morph(status, html);
    // Go only to a newly dealt table, so that someone who came here from theirs can stay.
    if (table && table !== status.dataset.table) {
      status.dataset.table = table;
      location.assign(table);
    }
  },
});
