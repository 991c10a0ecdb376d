"""Reads the database's values: from its reader, from the Secrets next to the server, and from Publish.mapping."""

from collections.abc import Sequence

from function.api.publish import Publish, SecretSource, ValueSource
from function.backend_api.contents import Contents, Database, Login, SecretLayout
from function.backend_api.objects import Fields, Observed, ObservedResources
from function.backend_api.observation import SecretValue, ServerObservation
from function.backend_api.rules import as_text, text_problem
from function.core.connection import addresses
from function.core.observe.owner import Owner
from function.core.observe.resources import Resources
from function.core.publish import paths
from function.core.publish.checks import ROOT, is_object_name
from function.core.publish.choice import Choice, Standing, Wishes, choose
from function.core.publish.subject import Subject
from function.frozen import Struct, copy_with

_ONE_LINE = frozenset({"username", "password", "database"})
_NO_PASSWORD = f"the provider reports no password; if a Secret holds it, name that under {ROOT}.mapping.password"


class _Text(Struct, frozen=True):
    text: str = ""
    secret_names: frozenset[str] = frozenset()
    why_not: str = ""
    version: str = ""
    """The resourceVersion of the Secret that it was read from."""
    labels: Fields | None = None

    def __repr__(self) -> str:
        return f"_Text(why_not={self.why_not!r})"


class Read(Struct, frozen=True):
    seen: ServerObservation
    details_first: frozenset[str] = frozenset()
    """The mapped keys for which a connection detail is listed before any other source that has a value."""
    secret_names: frozenset[str] = frozenset()
    """The Secrets of the team's namespace that were read."""
    choice: Choice = Choice()
    refused: frozenset[str] = frozenset()
    """The keys whose current value cannot be published. An earlier value is not used instead."""
    unapplied: _Text | None = None
    """A password whose Secret has changed since the operator applied it."""


def _key_of(secret: Observed | None, key: str, names: frozenset[str]) -> _Text:
    if secret is None:
        return _Text("", names)
    metadata = secret.metadata
    return _Text(secret.data(key), names, version=metadata.text("resourceVersion"), labels=metadata.at("labels"))


class Sources(Struct, frozen=True):
    xr: Observed
    resources: Resources
    owner: Owner
    subject: Subject

    def read(self, step: Publish, planned: ObservedResources, standing: Standing) -> Read:
        server = self.subject.manifest
        seen = self.subject.reader.read(server, self.resources)
        if not self.subject.observed:
            return Read(ServerObservation(seen.engine, available=False, extras=dict.fromkeys(seen.extras, "")))
        if step.identity_path:
            seen = copy_with(seen, identity=paths.text_at(server, paths.parse(step.identity_path)), created_at="")
        chosen = self._choose(step, seen, planned, standing)
        seen = _as_login(seen, chosen.login) if chosen.login else seen
        read = Read(seen) if "password" in step.mapping or chosen.hold else self._with_password(seen, chosen.login)
        for key, sources in step.mapping.items():
            read = self._with_mapped(read, key, sources)
        return _checked(
            copy_with(
                read, seen=copy_with(self._with_foreign_extras(read.seen), database=chosen.database), choice=chosen
            )
        )

    def _choose(self, step: Publish, seen: ServerObservation, planned: ObservedResources, standing: Standing) -> Choice:
        reader = self.subject.reader
        if reader.contents:
            contents = reader.contents(self.subject.manifest, planned)
        else:
            contents = Contents(databases=[Database(seen.database)] if seen.database else None)
            if seen.database and not standing.database_is_theirs:
                standing = copy_with(standing, database="")  # The server has one, so there is no choice to keep.
        maps_database = "database" in step.mapping
        wishes = Wishes(
            step.user or "",
            self._mapped(step, "username"),
            step.database or self._mapped(step, "database"),
            # If the reader already found a password, it belongs to the only login that can be read.
            has_login=bool(seen.login.password) or ("username" in step.mapping and "password" in step.mapping),
        )
        if maps_database and not wishes.database:
            contents = copy_with(contents, databases=None)
        is_postgres = (step.engine or seen.engine) == "postgres" and len(reader.server_kinds) > 0
        return choose(contents, wishes, standing, has_postgres=is_postgres and not maps_database)

    def _mapped(self, step: Publish, key: str) -> str:
        return next(filter(None, (self._read(source).text for source in step.mapping.get(key, ()))), "")

    def _with_password(self, seen: ServerObservation, chosen: Login | None) -> Read:
        """Add the login from the operator's Secret, or the password that the provider reports."""
        server, login = self.subject.manifest, seen.login
        if login.usable and not (login.error or seen.error):
            seen = copy_with(seen, never={"password": login.gone or _NO_PASSWORD, **seen.never})
        if login.password:
            return Read(
                copy_with(seen, provider={**seen.provider, "password": login.password}) if login.usable else seen
            )
        layout = chosen.layout if chosen else SecretLayout()
        if chosen and chosen.secret:
            pair = (SecretValue(chosen.secret, layout.username_key), SecretValue(chosen.secret, layout.password_key))
        elif found := self.subject.reader.login_secret(server):
            pair = found
        else:
            return Read(seen)
        username, password = (
            self._secret_value(server, each.name, each.key, layout.namespace, layout.marks) for each in pair
        )
        if chosen and not layout.username_key:
            username = _Text(chosen.username)
        names = username.secret_names | password.secret_names
        if not (username.text and password.text):
            wanted = " and ".join(each.key for each in pair if each.key)
            why_not = password.why_not or f"the Secret {pair[1].name} does not have the keys {wanted}"
            never = {**seen.never, "password": "; ".join(filter(None, (why_not, layout.fix)))}
            return Read(copy_with(seen, never=never), secret_names=names)
        if chosen and not chosen.has_username(username.text):
            wrong = text_problem(username.text) or f"is not {chosen.username}, so the operator ignores it; correct it"
            seen = copy_with(
                seen, never={**seen.never, "password": f"the username in the Secret {chosen.secret} {wrong}"}
            )
            return Read(seen, secret_names=names, refused=frozenset({"password"}))
        is_reloaded = password.labels is not None and password.labels.has(layout.reload_label)
        if not (login.applied_version in ("", password.version) or is_reloaded or text_problem(password.text)):
            return _with_unapplied(Read(seen, secret_names=names), password.text, pair[1].name)
        if chosen and not login.usable:
            return Read(seen, secret_names=names)
        both = {"username": username.text, "password": password.text}
        return Read(copy_with(seen, observed={**seen.observed, **both}), secret_names=names)

    def _with_mapped(self, read: Read, key: str, sources: Sequence[ValueSource]) -> Read:
        """Connection details count as the provider's values, so the merge can distrust them when the server changes."""
        seen, names, why_not = read.seen, read.secret_names, "check them against the resource"
        observed, provider, requested = (
            {name: text for name, text in each.items() if name != key}
            for each in (seen.observed, seen.provider, seen.requested)
        )
        for source in sources:
            found = self._read(source)
            names, why_not = names | found.secret_names, found.why_not or why_not
            if found.text and not as_text(found.text):
                why_not = "the value is not UTF-8 text"
            if not addresses.clean({key: found.text}).get(key):
                continue
            if source.connection_detail:
                provider.setdefault(key, found.text)
                continue
            (requested if source.value and len(sources) > 1 else observed)[key] = found.text
            break
        seen = copy_with(
            seen,
            observed=observed,
            provider=provider,
            requested=requested,
            extras={name: value for name, value in seen.extras.items() if name != key},
            never={**seen.never, key: f"no source of {ROOT}.mapping.{key} has a value: {why_not}"},
        )
        return copy_with(
            read, seen=seen, details_first=read.details_first | ({key} & provider.keys()), secret_names=names
        )

    def _with_foreign_extras(self, seen: ServerObservation) -> ServerObservation:
        """Outside the team's namespace, the Secrets behind additional keys get the same ownership check as the rest."""
        server = self.subject.manifest
        if server.metadata.text("namespace") in ("", self.owner.namespace):
            return seen
        extras = {
            key: self._secret_value(server, value.name, value.key).text if isinstance(value, SecretValue) else value
            for key, value in seen.extras.items()
        }
        return copy_with(seen, extras=extras)

    def _read(self, source: ValueSource) -> _Text:
        if source.value:
            return _Text(source.value)
        resource = self.resources.any(source.resource or self.subject.key)
        if resource is None:
            return _Text()
        if source.field_path:
            return _Text(paths.text_at(resource, paths.parse(source.field_path)))
        if source.secret_key:
            return self._secret_key(resource, source.secret_key)
        return _Text(resource.detail(source.connection_detail or ""))

    def _secret_key(self, resource: Observed, source: SecretSource) -> _Text:
        if source.name:
            name = source.name.replace("{name}", resource.metadata.text("name"))
            return self._secret_value(resource, name, source.key)
        if source.name_from:
            path = paths.parse(source.name_from)
            namespace = paths.text_at(resource, (*path[:-1], "namespace"))
            return self._secret_value(resource, paths.text_at(resource, path), source.key, namespace)
        return _Text(resource.data(source.key))

    def _secret_value(
        self, resource: Observed, name: str, key: str, namespace: str = "", marks: Sequence[tuple[str, str, str]] = ()
    ) -> _Text:
        """A Composition may let the team choose any Secret name, so check ownership outside the team's namespace."""
        owner, beside = self.owner, resource.metadata.text("namespace")
        namespace = namespace or beside or owner.namespace
        if not (is_object_name(name) and is_object_name(namespace)):
            return _Text()
        is_the_teams = namespace == owner.namespace
        reachable = is_the_teams or (owner.legacy and (marks or namespace in (beside, owner.private_namespace)))
        secret = self.resources.secret(name, namespace) if reachable else None
        names = frozenset({name} if is_the_teams else ())
        if marks and reachable:
            if secret and all(secret.metadata.text(field, mark) == value for field, mark, value in marks):
                return _key_of(secret, key, names)
            return _Text(
                "", names, f"there is no Secret {namespace}/{name} that belongs to the {resource.text('kind')}"
            )
        if is_the_teams:
            return _key_of(secret, key, names)
        uids = {resource.metadata.text("uid"), self.xr.metadata.text("uid")} - {""}
        if secret and any(each.text("uid") in uids for each in secret.metadata.each("ownerReferences")):
            return _key_of(secret, key, names)
        return _Text(
            why_not=f"the Secret {namespace}/{name} is outside the team's namespace, so it is used only if the XR or "
            "the resource owns it, and it is in the resource's namespace or in writeConnectionSecretsToNamespace"
        )


def _with_unapplied(read: Read, password: str, secret_name: str) -> Read:
    """As a requested value, the password is used only if none is remembered."""
    seen, login = read.seen, read.seen.login
    if login.usable:
        seen = copy_with(seen, requested={**seen.requested, "password": password})
    why = f"It says: {login.error}" if login.error else "If this lasts, check that it watches that Secret"
    why_not = f"The operator has not set the new password in the Secret {secret_name}. {why}"
    return copy_with(read, seen=seen, unapplied=_Text(password, why_not=why_not))


def _as_login(seen: ServerObservation, login: Login) -> ServerObservation:
    """The chosen login's username takes precedence over any that is remembered."""
    return copy_with(seen, observed={**seen.observed, "username": login.username}, login=login.seen)


def _checked(read: Read) -> Read:
    """Validate the values that were read, in the same way as a login from secretRef."""
    seen = read.seen
    texts = (*seen.provider.items(), *seen.observed.items(), ("database", seen.database or ""))
    problems = {key: problem for key, text in texts if (problem := _problem(key, text))}
    if not problems:
        return read
    observed, provider = (
        {key: text for key, text in each.items() if not _problem(key, text)} for each in (seen.observed, seen.provider)
    )
    never = {**seen.never, **{key: f"the {key} {problem}" for key, problem in problems.items()}}
    seen = copy_with(seen, observed=observed, provider=provider, never=never)
    refused = problems.keys() & _ONE_LINE
    return copy_with(read, seen=seen, refused=read.refused | refused)


def _problem(key: str, text: str) -> str | None:
    if key in _ONE_LINE:
        return text_problem(text)
    return None if text == as_text(text) else "is not UTF-8 text, and cannot be published"
