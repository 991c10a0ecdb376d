"""The core's resource keys, object names, annotations and labels. Those that back ends need are in `backend_api`."""

from function.api import GROUP
from function.backend_api.names import Names

RECORD = "record"
PUBLISH_RECORD = "function-database-record"
"""Not `record`, because an earlier pipeline step may well use that key."""
ADMIN_SECRET = "administrator"
PROTECTION, CLAIM_PROTECTION = "protection", "claim-protection"
CONNECTION_PREFIX = "connection-"

EFFECTIVE_SPEC = f"{GROUP}/applied"
STATE = f"{GROUP}/memory"
TRUSTED_ADDRESS = f"{GROUP}/address"
"""On the server resource: the last `host:port` from a source that app teams cannot edit."""
SERVER_LABEL = f"{GROUP}/server"
"""On the server resource: a digest of its cloud name, so that an XR that adopts it can find the XR that manages it."""
CONTENT_VERSION = f"{GROUP}/content-version"
REPLACEMENTS = f"{GROUP}/replacements"
"""On the administrator's private Secret: the number of server replacements that its address reflects."""
PUSHES_VERSION = f"{GROUP}/pushes-version"
"""On a PushSecret: the resourceVersion of its Secret. A change makes External Secrets push at once."""
PUSHED_BEFORE = f"{GROUP}/pushed-before"
"""On a PushSecret: the synced version in its status before that change."""
APPLY_NOW = f"{GROUP}/apply-now"
"""Set by the app team on the XR or claim: a new value applies the changes that wait for the maintenance window."""

ADMINISTRATOR = ""
"""The administrator's key in a mapping of accounts."""


def record_name(names: Names) -> str:
    return f"{names.object}-record"


def publish_record_name(names: Names) -> str:
    return f"{names.object}-memory"


def admin_secret_name(names: Names) -> str:
    return f"{names.object}-administrator"


def push_key(user: str) -> str:
    return f"push-secret-{user}" if user else "push-secret"


def password_key(user: str, username: str) -> str:
    return f"password-{username}" if user else "password"
