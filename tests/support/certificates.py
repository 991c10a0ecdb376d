"""A throw-away certificate authority."""

import datetime
import ipaddress
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from tests.support.processes import LOOPBACK


class Identity(NamedTuple):
    """A certificate, its key and its authority's certificate, each as PEM bytes."""

    certificate: bytes
    key: bytes
    ca: bytes

    def write(self, folder):
        """Write tls.crt, tls.key and ca.crt, as a Kubernetes TLS Secret is mounted, and return the folder."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "tls.crt").write_bytes(self.certificate)
        (folder / "ca.crt").write_bytes(self.ca)
        (folder / "tls.key").touch(mode=0o600)
        (folder / "tls.key").write_bytes(self.key)
        return folder


class Authority:
    """Signs server and client certificates. `pem` is its own certificate."""

    def __init__(self, name="test authority"):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._subject = _subject(name)
        usage = x509.KeyUsage(
            digital_signature=True,
            key_cert_sign=True,
            crl_sign=True,
            content_commitment=False,
            key_encipherment=False,
            data_encipherment=False,
            key_agreement=False,
            encipher_only=False,
            decipher_only=False,
        )
        self.pem = self._sign(self._subject, self._key, [x509.BasicConstraints(ca=True, path_length=0), usage])

    def server(self, *hosts):
        """Issue a server certificate for these names and addresses, or else for loopback."""
        hosts = hosts or (LOOPBACK, "localhost")
        names = x509.SubjectAlternativeName([_general_name(host) for host in hosts])
        return self._issue(_subject(hosts[0]), [x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), names])

    def client(self, name="client", group=None):
        """Issue a client certificate. Kubernetes reads the name as the user and the group as that user's group."""
        return self._issue(_subject(name, group), [x509.ExtendedKeyUsage([ExtendedKeyUsageOID.CLIENT_AUTH])])

    def _issue(self, subject, extensions):
        key = ec.generate_private_key(ec.SECP256R1())
        key_pem = key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        return Identity(self._sign(subject, key, extensions), key_pem, self.pem)

    def _sign(self, subject, key, extensions):
        now = datetime.datetime.now(datetime.UTC)
        builder = x509.CertificateBuilder(
            issuer_name=self._subject,
            subject_name=subject,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - datetime.timedelta(hours=1),
            not_valid_after=now + datetime.timedelta(days=7),
        )
        identifiers = [
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        ]
        for extension in [*extensions, *identifiers]:
            builder = builder.add_extension(extension, critical=isinstance(extension, x509.BasicConstraints))
        return builder.sign(self._key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)


def _subject(name, group=None):
    organization = [x509.NameAttribute(NameOID.ORGANIZATION_NAME, group)] if group else []
    return x509.Name([*organization, x509.NameAttribute(NameOID.COMMON_NAME, name)])


def _general_name(host):
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
