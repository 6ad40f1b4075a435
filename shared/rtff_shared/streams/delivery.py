"""What each stream is sent when its view changes, in the format that it asked for."""

import time
from collections.abc import Callable, Iterable, Mapping

import msgspec

from rtff_shared.streams import frames
from rtff_shared.streams.changes import change
from rtff_shared.streams.subscriber import Subscriber
from rtff_shared.streams.updates import Relay, Screen, Update, View, changed_members

GATHER_SECONDS = 7
"""With the pause between two looks at a stream, and a second to spare, this makes ten."""
_encode = msgspec.json.Encoder().encode


def opening(subscriber: Subscriber, view: View, relay: Relay | None, others: Iterable[Subscriber]) -> bytes:
    """The first event. `others` follow the same view."""
    _remember(subscriber, view, relay)
    if not (relay and subscriber.is_compact):
        return frames.state_frame(view["seq"], view)
    screen = relay.screen_of(view)
    subscriber.screen = next((each.screen for each in others if each.screen == screen), screen)
    return _compact_state(view, screen)


def send_view(subscriber: Subscriber, view: View, relay: Relay | None) -> None:
    had, shown, private = subscriber.seq, subscriber.shown, subscriber.private
    _remember(subscriber, view, relay)
    if (before := subscriber.screen) is None:
        changed = changed_members(shown, view)
        if view["seq"] != had or view["news"] or changed:
            news = _encode(view["news"])
            subscriber.send(frames.update_frame(view["seq"], frames.server_time(), changed, news))
        return
    subscriber.screen, changes = before.level_with(view)
    if changes is None:
        subscriber.send(_compact_state(view, subscriber.screen))
    elif changes or subscriber.private != private:
        latest, subscriber.private = subscriber.private, private
        _send_compact(subscriber, subscriber.screen, changes, latest, time.monotonic())


def send_updates(
    subscribers: Mapping[str, Iterable[Subscriber]],
    updates: Iterable[Update],
    shared: bytes,
    edition: int,
    catch_up: Callable[[str, Subscriber], None],
) -> None:
    """Runs for every phone at every event. Phones in step are sent the same bytes, made once."""
    sent_at, now = frames.server_time(), time.monotonic()
    for update in updates:
        since, seq, by_viewer = update.since, update.seq, update.private
        usual_frame = frame = b""
        before = level = None
        for subscriber in subscribers.get(update.code, ()):
            had, screen = subscriber.seq, subscriber.screen
            if not subscriber.is_open:
                subscriber.behind = True
                continue
            if had > seq or subscriber.edition is None:
                continue
            if had < since or subscriber.edition < edition or (screen is None and update.compact_only):
                catch_up(update.code, subscriber)
                continue
            subscriber.seq = seq
            private = by_viewer.get(subscriber.caller.id, b"") if by_viewer else b""
            if private == subscriber.private:
                private = b""
            if screen is not None:
                if screen is not before:
                    before, (after, changes) = screen, screen.after(update, shared, now)
                    if changes is not None:
                        # Whatever they had, all who are written to have the same from here on.
                        after = level = level or after
                        frame = frames.compact_frame(seq, changes)
                subscriber.screen = after
                if private:
                    _send_compact(subscriber, after, changes, private, now)
                elif changes is not None:
                    subscriber.send(frame)
            elif private:
                subscriber.private = private
                public = b"" if had == seq else shared + update.public
                subscriber.send(frames.update_frame(seq, sent_at, public + private, update.news_after(had)))
            elif had == since != seq:
                if not usual_frame:
                    usual_frame = frames.update_frame(seq, sent_at, shared + update.public, update.news)
                subscriber.send(usual_frame)
            elif had != seq:
                public = shared + update.public
                subscriber.send(frames.update_frame(seq, sent_at, public, update.news_after(had)))


def send_gathered(subscribers: Iterable[Subscriber]) -> None:
    """To those of one view for whom something has waited long enough."""
    now, before = time.monotonic(), None
    for subscriber in subscribers:
        screen = subscriber.screen
        if screen is not None and 0 < screen.waiting_since <= now - GATHER_SECONDS and subscriber.is_open:
            if screen is not before:
                before, (after, changes) = screen, screen.caught_up(now)
            subscriber.screen = after
            subscriber.send(frames.compact_frame(subscriber.seq, changes))


def _send_compact(
    subscriber: Subscriber, screen: Screen, changes: bytes | None, private: bytes, now: float
) -> None:
    if not changes:
        screen, changes = screen.caught_up(now)
    own = change(frames.read_members(subscriber.private), frames.read_members(private), screen.words)
    subscriber.screen, subscriber.private = screen, private
    subscriber.send(frames.compact_frame(subscriber.seq, changes + frames.item_if_any(own)))


def _compact_state(view: View, screen: Screen) -> bytes:
    return frames.state_frame(view["seq"], {**view, "words": screen.words.legend()})


def _remember(subscriber: Subscriber, view: View, relay: Relay | None) -> None:
    subscriber.seq = view["seq"]
    if relay:
        # Relayed updates are passed on as bytes, so no copy of the view would stay true.
        subscriber.private = frames.members({name: view[name] for name in relay.private_members})
        subscriber.edition = relay.edition_of(view)
    else:
        subscriber.shown = view
