"""Counts the reconciles in which the function waits for a provider to catch up.

Storing the count triggers the next reconcile at once, so a count alone would run out in less than a second. A time
alone would run out in one reconcile with a wrong clock, or after a pause.
"""

SECONDS_BETWEEN_COUNTS = 5


def count_reconcile(count: int, counted_at: int, now: int) -> tuple[int, int]:
    """Return the new count and its time. A reconcile that follows the last counted one too closely changes neither."""
    is_too_soon = count > 0 and abs(now - counted_at) < SECONDS_BETWEEN_COUNTS
    return (count, counted_at) if is_too_soon else (count + 1, now)
