"""The substitutions that a provider had reported, and has since dropped or changed."""

from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.following.sent import ID_PREFIX
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.providers.snapshots import Snapshot


def withdrawn_substitutions(memory: Memory, snapshot: Snapshot, progress: Progress) -> list[str]:
    """Their ids, latest first. The operator's, and changes to an XI, are not the provider's to take back."""
    standing = dict(zip(progress.substitution_ids, map(frozenset, progress.substitutions), strict=True))
    reported = {id: pair for id, pair in standing.items() if id.startswith(ID_PREFIX)}
    # An empty list is a fault of the moment, unless it had nothing else to hold.
    could_be_empty = snapshot.score == (0, 0) and len(reported) <= 1 and not progress.incidents
    if not (snapshot.lists_events or could_be_empty):
        return []
    pairs = [(each.footballer, each.other) for each in snapshot.incidents if each.kind == "substitution"]
    listed = set(map(frozenset, pairs))
    if snapshot.lists_events:
        memory.undone_by_hand &= listed
    known = {*standing.values(), *memory.undone_by_hand}
    in_the_way = {
        who
        for one, other in pairs
        if frozenset((one, other)) not in known
        and not (progress.can_substitute(one, other) or progress.can_substitute(other, one))
        for who in (one, other)
    }
    unlisted = [id for id, pair in reversed(reported.items()) if pair not in listed]
    # Points that an undo reverses never come back, so one that is only missing gets a second reply.
    before, memory.unlisted_substitutions = memory.unlisted_substitutions, set(unlisted)
    return [id for id in unlisted if id in before or reported[id] & in_the_way]
