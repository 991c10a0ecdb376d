"""Makes passwords that every back end accepts."""

import re
import secrets
import string

# 30 letters and digits are 178 bits, fit the shortest limit, and need escaping nowhere.
_LENGTH = 30
_ALPHABET = string.ascii_letters + string.digits
_SHARED_RUN = 3


def generate(username: str) -> str:
    """Some clouds want three classes of character, and no three in a row from the username."""
    name = username.lower()
    runs = {name[start : start + _SHARED_RUN] for start in range(len(name) - _SHARED_RUN + 1)}
    while True:
        password = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
        varied = all(re.search(kind, password) for kind in ("[a-z]", "[A-Z]", "[0-9]"))
        if varied and not any(run in password.lower() for run in runs):
            return password
