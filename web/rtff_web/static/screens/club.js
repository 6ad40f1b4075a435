import { ApiError, client } from "../core/api.js";
import { leaveFor } from "../core/router.js";
import { guest } from "../core/session.js";
import { recoveryLink } from "../ui/name-field.js";
import { failure } from "../ui/parts.js";
import { joinForm } from "./code.js";

/** The invitation is also the club's address: a member goes straight in. @param {Visit} visit */
export default async function club({ code, mode, signal }) {
  const found = await guest.get(`/v1/clubs/${code}/preview`).catch((error) => error);
  if (found instanceof ApiError) {
    const isLost = found.status === 404 || found.code === "invitation_renewed";
    return () => failure(found, isLost && [joinForm(true), recoveryLink()]);
  }
  document.title = `${found.name} · RTFF`;
  if (!found.you && !mode) return (await import("../club/invitation.js")).invitation(found);
  const spectator = !found.you && (await guest.post(`/v1/clubs/${code}/spectators`));
  const api = spectator ? client(() => spectator.token) : guest;
  if (mode === "tv") {
    /** @type {MyNextRound[]} */
    const rounds = (await api.get(`/v1/clubs/${code}/rounds?over=false`)).items;
    const [next] = rounds.sort((a, b) => a.draft_at.localeCompare(b.draft_at));
    return leaveFor(`/c/${found.code}/${next ? `r/${next.id}/tv` : "watch#season"}`, signal);
  }
  return (await import("../club/page.js")).clubPage(api, found, signal);
}
