"""How each driver spells libpq's sslmode."""

# Columns: disable, allow and prefer, require, verify-ca, verify-full. An empty word leaves the driver's default.
# A driver that lacks verify-ca gets the stricter mode.
_WORDS = {
    "mysql": ("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY"),
    "mariadb": (
        "skip-ssl",
        "skip-ssl-verify-server-cert",
        "ssl\nskip-ssl-verify-server-cert",
        "ssl\nssl-verify-server-cert",
        "ssl\nssl-verify-server-cert",
    ),
    "mariadb-jdbc": ("disable", "", "trust", "verify-ca", "verify-full"),
    "go-mysql": ("false", "preferred", "skip-verify", "true", "true"),
    "node-postgres": ("disable", "require", "require", "verify-ca", "verify-full"),
    "npgsql": ("Disable", "Prefer", "Require", "VerifyCA", "VerifyFull"),
    "mysqlconnector": ("None", "Preferred", "Required", "VerifyCA", "VerifyFull"),
    "pymysql": (
        "ssl_disabled=true",
        "",
        "ssl_check_hostname=false",
        "ssl_verify_cert=true",
        "ssl_verify_cert=true&ssl_verify_identity=true",
    ),
}
_COLUMNS = {"disable": 0, "allow": 1, "prefer": 1, "require": 2, "verify-ca": 3, "verify-full": 4}


def word(driver: str, sslmode: str) -> str:
    """Translate an sslmode. One that libpq does not know becomes the strictest."""
    return _WORDS[driver][_COLUMNS.get(sslmode, -1)]
