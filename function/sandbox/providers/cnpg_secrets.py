"""The contents of the Secrets that CloudNativePG generates."""

from datetime import UTC, datetime, timedelta
from urllib.parse import quote, urlencode

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from function.sandbox.providers.operator import PORT, new_password


def login(service: str, namespace: str, username: str, database: str) -> dict[str, str]:
    password = new_password()
    values = {
        "username": username,
        "user": username,
        "password": password,
        "dbname": database,
        "host": service,
        "port": str(PORT),
        "pgpass": f"{service}:{PORT}:{database}:{username}:{password}\n",
    }
    query = urlencode({"password": password, "user": username})
    for prefix, domain in (("", ""), ("fqdn-", ".svc.cluster.local")):
        address = f"{service}.{namespace}{domain}:{PORT}/{quote(database)}"
        values[f"{prefix}uri"] = f"postgresql://{quote(username, safe='')}:{password}@{address}"
        values[f"{prefix}jdbc-uri"] = f"jdbc:postgresql://{address}?{query}"
    return values


def certificate_authority(cluster: str) -> dict[str, str]:
    """Make a well-formed CA. It signs nothing: no simulated server presents a certificate from it."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, cluster)])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now)
        .not_valid_after(now + timedelta(days=90))
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption())
    return {"ca.crt": certificate.public_bytes(pem).decode(), "ca.key": private.decode()}
