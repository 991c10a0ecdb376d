"""Chooses the Secret's login and database by the rules in docs/existing-compositions.md, or asks the user to."""

from collections.abc import Iterable, Sequence

from function.api.status import Reason
from function.backend_api.contents import Contents, Database, Login
from function.core.publish.checks import ROOT
from function.core.response import Condition
from function.frozen import Struct

_POSTGRES = Database("postgres", built_in=True)
_SET_USER = f"set {ROOT}.user to its username, or to its resource's name in the Composition"
_SET_DATABASE = f"set {ROOT}.database, or give its source under {ROOT}.mapping.database"
_MAP_LOGIN = f"give its sources under {ROOT}.mapping.username and {ROOT}.mapping.password"
_MOST_NAMED = 10


class Wishes(Struct, frozen=True):
    """What the input says."""

    user: str = ""
    mapped_username: str = ""
    database: str = ""
    has_login: bool = False
    """Both the username and the password come from elsewhere."""


class Standing(Struct, frozen=True):
    """What the Secret already has, or earlier steps set. An earlier choice is remembered only through this."""

    username: str = ""
    password: str = ""
    database: str = ""
    database_is_theirs: bool = False
    is_ours: bool = False
    """This step has published it."""
    binds: bool = True
    """False once the server has been replaced."""

    def __repr__(self) -> str:
        return f"Standing({self.username!r})"


class Choice(Struct, frozen=True):
    login: Login | None = None
    database: str | None = None
    hold: Condition | None = None
    """Why no new login may be published."""
    remark: Condition | None = None
    """The condition to report once the login is published."""


def choose(contents: Contents, wishes: Wishes, standing: Standing, *, has_postgres: bool) -> Choice:
    """`has_postgres` means that the server is sure to have a database named postgres."""
    logins = None if wishes.has_login else contents.logins
    databases = list(contents.databases or ())
    if has_postgres and not any(each.built_in or each.name == _POSTGRES.name for each in databases):
        databases.append(_POSTGRES)
    named = _named_database(databases, wishes, standing)
    login = None if logins is None else _login(logins, _owners(databases, named), wishes, standing)
    if isinstance(login, str):
        return Choice(hold=not_chosen(login))

    database, question = _database(databases, named, login, wishes, standing, lists_all=contents.databases is not None)
    if database and not database.exists and database.name != standing.database:
        waiting = _waiting_for(database)
        if not standing.is_ours:
            return Choice(login, hold=waiting)
        if database.error:
            remark = Condition(True, Reason.PREVIOUS_VALUES_STAND, waiting.message, warn=True)
            return Choice(login, standing.database or None, remark=remark)
        database = Database(standing.database) if standing.database else None

    name = database.name if database else None
    if question:
        return Choice(login, name, remark=Condition(True, Reason.DATABASE_NOT_CHOSEN, question, warn=True))
    return Choice(login, name, remark=_what_was_chosen(login, logins or (), database, databases))


def not_chosen(message: str) -> Condition:
    return Condition(False, Reason.LOGIN_NOT_CHOSEN, message, warn=True)


def other_than_asked(user: str, username: str) -> Condition:
    """The condition for a server whose only readable login is not Publish.user."""
    return not_chosen(f"{ROOT}.user is {user}, but the only login found is {username}; remove it, or {_MAP_LOGIN}")


def other_than_theirs(theirs: str, username: str) -> Condition:
    what = f"a different password for {theirs}" if theirs == username else f"the login {theirs}"
    return not_chosen(
        f"Earlier steps gave the Secret {what}, but this step found the login {username}, so the Secret is left "
        f"unchanged. To keep the earlier login, {_MAP_LOGIN}; to replace it, set {ROOT}.user to {username}"
    )


def _named_database(databases: Sequence[Database], wishes: Wishes, standing: Standing) -> str:
    stays = standing.binds or any(each.name == standing.database for each in databases)
    return wishes.database or (standing.database if stays else "")


def _declared_or_all(databases: Sequence[Database]) -> Sequence[Database]:
    return [each for each in databases if not each.built_in] or databases


def _owners(databases: Sequence[Database], named: str) -> set[str]:
    """Return the owners of the databases that the Secret may name."""
    candidates = [each for each in databases if each.name == named != ""] or _declared_or_all(databases)
    return {each.owner for each in candidates} - {""}


def _login(logins: Sequence[Login], owners: set[str], wishes: Wishes, standing: Standing) -> Login | str | None:
    """Return the login, or a message that asks the user to choose."""
    if not logins:
        kept = f"The Secret keeps the login {standing.username}, but the Composition declares none that may log in"
        is_kept = standing.is_ours and standing.binds and standing.username
        return f"{kept}. Declare one; for any other, {_MAP_LOGIN}" if is_kept else None
    if wishes.user:
        found = [each for each in logins if each.resource == wishes.user] or _called(logins, wishes.user, standing)
        trouble = f"{ROOT}.user is {wishes.user}, which matches {'several' if found else 'none'}"
    elif found := _called(logins, wishes.mapped_username, standing) or _called(logins, standing.username, standing):
        trouble = f"The Secret's username {found[0].username} matches several"
    elif standing.username and standing.binds and not wishes.mapped_username:
        trouble = f"The Secret keeps the login {standing.username}, which is not one"
    else:
        declared = [each for each in logins if not each.built_in]
        found = [each for each in logins if each.username in owners] or declared or ([] if owners else list(logins))
        trouble = "The function cannot choose one"
    if len(found) == 1:
        return found[0]
    offered = _names(f"{each.username} ({each.resource})" if each.resource else each.username for each in logins)
    return f"{trouble} of the logins {offered}. To choose one, {_SET_USER}; for any other, {_MAP_LOGIN}"


def _called(logins: Sequence[Login], username: str, standing: Standing) -> list[Login]:
    """There can be several matches: MySQL has a separate user of the same name for each host."""
    found = [each for each in logins if each.has_username(username)]
    return [each for each in found if each.seen.password == standing.password != ""][:1] or found


def _database(
    databases: Sequence[Database],
    named: str,
    login: Login | None,
    wishes: Wishes,
    standing: Standing,
    *,
    lists_all: bool,
) -> tuple[Database | None, str]:
    """Return the database, and any message that asks the user to choose."""
    is_prescribed = wishes.database or standing.database_is_theirs
    owned = [each for each in databases if login and each.owner == login.username != ""]
    # If the login changes to one that owns a database, do not keep the previous login's database.
    if owned and login and not (is_prescribed or login.has_username(standing.username)):
        named = named if any(each.name == named for each in owned) else ""
    if not named:
        return _only_one(_declared_or_all(owned or databases), standing)
    matching = [each for each in databases if each.name == named][:1]
    database, question = _only_one(matching or [Database(named)], standing)
    if lists_all and not (matching or is_prescribed):
        question = f"The Secret keeps the database {named}, which the Composition does not declare; {_SET_DATABASE}"
    return database, question


def _only_one(candidates: Sequence[Database], standing: Standing) -> tuple[Database | None, str]:
    if len(candidates) > 1:
        names = _names(each.name for each in candidates)
        return None, f"The Secret names no database, because the function cannot choose one of {names}; {_SET_DATABASE}"
    # With no database name, PostgreSQL clients open the database named after the user. An app may rely on that.
    if candidates == [_POSTGRES] and standing.is_ours and standing.binds and not standing.database:
        return (
            None,
            f"The Secret has never named a database, so none is added; to name one, such as postgres, {_SET_DATABASE}",
        )
    return next(iter(candidates), None), ""


def _waiting_for(database: Database) -> Condition:
    message = f"Waiting for the database {database.name}".rstrip()
    if database.error:
        return Condition(False, Reason.WAITING_FOR_KEYS, f"{message}: {database.error}", warn=True)
    return Condition(False, Reason.WAITING_FOR_KEYS, message)


def _what_was_chosen(
    login: Login | None, logins: Sequence[Login], database: Database | None, databases: Sequence[Database]
) -> Condition | None:
    said = []
    if login and len(logins) > 1:
        others = _names(each.username for each in logins if each is not login)
        said.append(f"The login is {login.username}, not {others}; to choose another, set {ROOT}.user")
    name, error = (database.name, database.error) if database else ("", "")
    if name and (unused := [each.name for each in databases if each.name != name and each is not _POSTGRES]):
        said.append(f"The database is {name}, not {_names(unused)}; to choose another, set {ROOT}.database")
    if error:
        said.append(f"There may be a problem with the database {name}: {error}")
    return Condition(True, Reason.PUBLISHED, ". ".join(said), warn=bool(error)) if said else None


def _names(names: Iterable[str]) -> str:
    ordered = sorted(name or "one that has no name yet" for name in names)
    return ", ".join(ordered[:_MOST_NAMED]) + (" and others" if len(ordered) > _MOST_NAMED else "")
