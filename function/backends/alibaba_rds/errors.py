"""Makes the provider's errors safe and readable for an app team."""

import re

_CLOUDS_ANSWER = re.compile(r"SDK\.ServerError\nErrorCode: (?P<code>\S*)\n.*?\nMessage: ", re.DOTALL)
# The SDK quotes the whole request or signed string, including the access key ID and the password being set.
_QUOTED_REQUEST = re.compile(r'"?[^\s"]*AccessKeyId(=|%3D)[^\s"]*"?')
# After these errors an instance may exist, created by this request or by an earlier one whose response was lost.
_INCONCLUSIVE = ("Throttling", "InternalError", "ServiceUnavailable", "Idempotent")
_LAST_RELEASE_FAILS = "cloud resource is not supported"
_LAST_RELEASE_CURE = (
    "provider-alibaba v0.6.0 cannot create or observe an instance: install v0.5.0 instead, as "
    "docs/backends/alibaba-rds.md of function-database describes"
)


def readable(error: str) -> str:
    """Remove secrets, and the request ID, which differs at each retry. Add the fix where it is known."""
    text = " ".join(_QUOTED_REQUEST.sub("(request)", _CLOUDS_ANSWER.sub(r"\g<code>: ", error)).split())
    return f"{text}. {_LAST_RELEASE_CURE}" if text.endswith(_LAST_RELEASE_FAILS) else text


def may_hide_an_instance(error: str) -> bool:
    """Whether Create failed without a clear rejection from the cloud, as in a timeout."""
    answer = _CLOUDS_ANSWER.search(error)
    return error.startswith("create failed") and (answer is None or answer["code"].startswith(_INCONCLUSIVE))
