"""Finds the one lie that the function cannot see through without `verifyLogin`.

A provider that has restarted takes the password in its spec for the one in force, and reports it without sending it.
"""


class FalseEchoes:
    def __init__(self, provider):
        self.provider = provider
        self.passwords = set()
        self._restarted = False
        self._seen = set()
        self._refused = set()
        self._seen_through = set()

    def note_restart(self):
        self._restarted, self._seen = True, set()

    def refusals_on_show(self, cluster):
        """The passwords whose refusal the function can read in a status now."""
        refused = [each for each in self._trackers().values() if each.last_refused and each.changes.get("password")]
        shown = (each for each in refused if each.record and _shows_failure(cluster.peek(each.record.manager)))
        return {each.changes["password"] for each in shown}

    def note_seen(self, refused):
        """An echo that follows a refusal is no evidence, so it is no excuse either."""
        self._refused |= refused

    def note_lost_record(self, wanted):
        """The record alone remembers the refusal of a password that is no longer wanted."""
        self._refused &= {wanted}
        self.passwords |= self._seen_through - {wanted}

    def look(self):
        # A password that the server has accepted since is no longer known as refused.
        for tracker in self._trackers().values() if self._refused else ():
            if tracker.record and tracker.record.storage:
                self._refused -= set(tracker.record.data.contents().logins.values())
        for uid, tracker in self._trackers().items() if self._restarted else ():
            if uid not in self._seen and tracker.record and (echo := tracker.state.get("password")):
                self._seen.add(uid)
                if echo in self._refused:
                    self._refused.discard(echo)
                    self._seen_through.add(echo)
                elif echo not in tracker.record.data.contents().logins.values():
                    self.passwords.add(echo)

    def _trackers(self):
        return getattr(self.provider, "trackers", {})


def _shows_failure(obj):
    conditions = ((obj or {}).get("status") or {}).get("conditions", ())
    return any((each["type"], each["status"]) == ("LastAsyncOperation", "False") for each in conditions)
