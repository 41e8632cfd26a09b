/** The link and the QR code that bring friends to the table. */

import { el } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { linkBox, onlyHere } from "../../lib/link-box.js";
import { command } from "../commands.js";
import { contest } from "../contest.js";
import { TABLE_PATH } from "../state.js";
import { openPanel } from "./panel.js";

export async function showInvite() {
  const parts = await invitationParts();
  if (parts) openPanel("Invite friends", el("div", { class: "pile" }, parts));
}

/** Null if the link could not be had; the player has then been told why. */
export async function invitationParts() {
  const invitation = await command("GET", "invitation");
  if (!invitation) return null;
  const { url, local_only } = invitation;
  const share = () => navigator.share({ title: "Blackjack", url }).catch(() => {});
  const may = contest.canChangeSeats() ? "sit down, with just a name" : "watch";
  return [
    el("p", {}, `Anyone with this link can ${may}. The table is listed nowhere.`),
    local_only && onlyHere("table"),
    ...linkBox("Link to this table", url, "share" in navigator && button("Share", share)),
    el("img", { class: "qr", src: `/api${TABLE_PATH}/qr.svg`, alt: "The link as a QR code" }),
  ];
}
